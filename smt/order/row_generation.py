"""Deciding one degree on a few points at a time: solve, look for points that the solution gets wrong, and add them."""

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.swaps import Averaged, falling
from certificates.order.upper import Perceptron
from smt.lp.systems import Few, Many, Multipliers, solution
from smt.order import scans
from smt.order.bound import Bound, sparse
from smt.order.sampling import landmarks, neighbours
from symbolic.symmetry.blocks import tabulable
from symbolic.symmetry.group import Columns, Symmetry

FEW, FRAMED = 48, 1500  # unknowns, where entries are small and where they are large
UNKNOWNS = 9000
DEGREE, POINT_WORK = 16, 2**18  # where points cannot be listed


class Lazy:
    """The points that ruled out one degree are the start for the next."""

    def __init__(self, predicate: Predicate, kept: Symmetry) -> None:
        self.predicate, self.kept, self.method = predicate, kept, scans.method(predicate, kept)
        self.random = np.random.default_rng(0)
        self.hard = np.zeros((0, len(predicate.axes)), np.int64)

    def decide(self, columns: Columns) -> Bound:
        limits.require(
            "unknown weights", len(columns), UNKNOWNS if self.method == "table" else UNKNOWNS // 8
        )
        limits.require(
            "the degree in so large a box", columns.degree * (self.method == "cover"), DEGREE
        )
        limits.require(
            "work for one point", self.predicate.work * (self.method == "cover"), POINT_WORK
        )
        seen: set[bytes] = set()
        points, rows = self.fresh(
            columns, np.concatenate([self.hard, self.first_points(len(columns))]), seen
        )
        large = int(np.abs(rows).max()) > 2**12
        system = (
            Few(rows) if len(columns) <= FEW or (large and len(columns) <= FRAMED) else Many(rows)
        )
        while not isinstance(found := solution(system), dict):
            wrong = self.scan(columns, found, points, system)
            if not isinstance(wrong, np.ndarray):
                return Bound("upper", columns.degree, (wrong,))
            more, rows = self.fresh(
                columns, self.random.permutation(wrong)[: 2000 + 2 * len(columns)], seen
            )
            if not len(rows):
                raise ArithmeticError("the weights fail only on rows that they were solved for")
            worst = np.argsort(system.margins(rows))
            chosen, dropped = np.split(worst, [max(100, len(columns))])
            seen.difference_update(map(key, rows[dropped]))
            points = np.concatenate([points, more[chosen]])
            system.add(rows[chosen])
        self.hard = points[system.hinge.active]
        return Bound("lower", columns.degree + 1, (self.dual(points, found),))

    def first_points(self, unknowns: int) -> Array:
        box, count = self.predicate.box, max(300, 2 * unknowns)
        if box.count <= 2 * count:
            return box.points(np.arange(box.count))
        points = landmarks(self.predicate, self.random, count)
        rare = np.count_nonzero(self.predicate.at(points)) < count // 8
        if self.method == "table" or (rare and tabulable(self.predicate)):
            stride = box.count >> 20 | 1 if self.predicate.given == 1 else 1
            each = (
                np.flatnonzero(self.predicate.table[::stride] == sign) * stride for sign in (1, -1)
            )
            return np.concatenate(
                [points, *(box.points(self.random.choice(n, count // 4)) for n in each if len(n))]
            )
        if rare:
            points = landmarks(
                self.predicate, self.random, 2**22 // max(len(box.sizes), self.predicate.work)
            )
            if not len(points := points[self.predicate.at(points) != 0][:count]):
                raise TooLarge(
                    "the box is too large to list, and no sampled point is inside the promise"
                )
        return points

    def fresh(self, columns: Columns, points: Array, seen: set[bytes]) -> tuple[Array, Array]:
        """The points inside the promise whose rows are new, and those rows."""
        signs = self.predicate.at(points := self.kept.sort(points))
        points, signs = points[signs != 0], signs[signs != 0]
        rows, new = columns.at(points) * signs[:, None], []
        for place, row in enumerate(map(key, rows)):
            if row not in seen:
                seen.add(row)
                new.append(place)
        return points[new], rows[new]

    def scan(
        self, columns: Columns, weights: Array, points: Array, system: Few | Many
    ) -> scans.Outcome:
        candidate = Perceptron(*sparse(columns.box.numbers(columns.terms), columns.spread(weights)))
        if columns.box.count > 2**19 and (
            self.method != "sorted" or falling(columns.box.sizes, self.kept.classes) > 2**16
        ):
            tight = points[np.argsort(system.hinge.rows @ system.hinge.weights)[: 2 * len(columns)]]
            near = neighbours(tight, columns.box.sizes, self.random, max(1000, 4 * len(columns)))
            rows = columns.at(near) * self.predicate.at(near)[:, None]
            values = rows @ weights if isinstance(system, Few) else system.margins(rows)
            if len(wrong := near[values < 0]) > (
                len(columns) // 8 if isinstance(system, Many) and self.method == "table" else 0
            ):
                return wrong
        if self.method == "table":
            return scans.table(self.predicate, candidate, self.random, max(100, len(columns)))
        if self.method == "sorted":
            return scans.sorted_points(self.predicate, self.kept, candidate, self.random)
        return scans.cover(self.predicate, candidate, self.random)

    def dual(self, points: Array, multipliers: Multipliers) -> Dual | Averaged:
        """Spread each multiplier evenly over its point's orbit, unless the checker can do without that."""
        box, support = self.predicate.box, points[list(multipliers)]
        weights = np.array(list(multipliers.values()), object) * self.predicate.at(support)
        if not self.kept.further and (
            self.method == "sorted" or max(map(len, self.kept.classes), default=0) > 5
        ):
            return Averaged(
                Dual(*sparse(box.numbers(support), weights)),
                scans.class_names(self.predicate, self.kept),
            )
        orbits = [self.kept.orbit(tuple(point)) for point in support.tolist()]
        lengths = np.array(list(map(len, orbits)))
        weights = weights * (np.lcm.reduce(lengths) // lengths).astype(object)
        numbers = box.numbers([point for orbit in orbits for point in orbit])
        return Dual(*sparse(numbers, np.repeat(weights // abs(np.gcd.reduce(weights)), lengths)))


def key(row: Array) -> bytes:
    return repr(row.tolist()).encode() if row.dtype == object else row.tobytes()
