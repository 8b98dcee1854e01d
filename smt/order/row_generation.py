"""Deciding one degree on a few points at a time.

Solve on the points so far, look for points that the solution gets wrong, add them, and repeat.
"""

from functools import cached_property

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.costs.arithmetic import sorted_point_count
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.swaps import Averaged
from certificates.order.upper import Perceptron
from smt.lp.integers import primitive
from smt.lp.simplex import Multipliers
from smt.lp.systems import ScaledSystem, System, system_for
from smt.order import scans
from smt.order.all_figures import AllFigures, is_worthwhile
from smt.order.bound import Bound, sparse
from smt.order.polish import polished
from smt.order.sampling import landmarks, levelled, neighbours
from symbolic.symmetry.blocks import odd_stride, tabulable
from symbolic.symmetry.group import Columns, Symmetry

# Limits.
TABLE_UNKNOWNS = 9000  # The Gram matrix and the rows then take about 4 GB.
UNLISTED_UNKNOWNS = 1125  # Without a table, entries are long integers and scans are slower.
COVER_DEGREE = 16  # A cover of higher degree needs more sub-boxes than the checker accepts.
COVER_POINT_WORK = 2**18  # A cover evaluates the formula on thousands of sub-boxes.
SMALLER = "try fewer cells, or give interchangeable cells as one block"

# Points at a time. A dual needs about one for each unknown, so each count grows with the unknowns.
LEAST_FIRST_POINTS = 300
LEAST_NEW_ROWS = 100
LEAST_CANDIDATE_ROWS = 2000  # from which the new rows are chosen
LEAST_NEIGHBOURS = 1000

RARE_PROMISE = 8  # A promise is rare if it holds at fewer than one in so many sampled points.
PROMISE_SEARCH_WORK = 2**22
CHEAP_SCAN_POINTS = 2**19  # Up to here a scan of the whole table costs less than neighbours do;
CHEAP_SORTED_POINTS = 2**16  # the same for a walk over sorted points.
TABLE_SCAN_COST = 8  # of one point of a table, in values of terms at neighbours
SORTED_TRIES = 4  # Rows are cheap beside a long walk over sorted points, so more are tried.
LISTED_CLASS = 5  # The orbit of a point under a larger class of axes is too long to list.


class RowGeneration:
    """The points that ruled out one degree are the start for the next."""

    def __init__(self, predicate: Predicate, group: Symmetry) -> None:
        self.predicate, self.group = predicate, group
        self.rule = scans.cheapest_rule(predicate, group)
        self.random = np.random.default_rng(0)
        self.active_points = np.zeros((0, len(predicate.axes)), np.int64)

    @cached_property
    def all_figures(self) -> AllFigures:
        return AllFigures(self.predicate)

    def decide(self, columns: Columns) -> Bound:
        self.require_within_limits(columns)
        seen: set[bytes] = set()
        if self.rule == "table" and is_worthwhile(columns):
            start = self.all_figures.solve(columns)
            if isinstance(start, Bound):
                return start
        else:
            start = np.concatenate([self.active_points, self.first_points(len(columns))])
        points, rows = self.unseen_rows(columns, start, seen)
        system = system_for(rows)
        while not isinstance(solution := system.solve(), dict):
            outcome = self.scan(columns, solution, points, system)
            if not isinstance(outcome, np.ndarray):
                return polished(self.predicate, Bound("upper", columns.degree, (outcome,)))
            points = np.concatenate([points, self.add_worst(columns, outcome, system, seen)])
        self.active_points = points[system.hinge.active]
        witness = self.dual(points, solution)
        return polished(self.predicate, Bound("lower", columns.degree + 1, (witness,)))

    def require_within_limits(self, columns: Columns) -> None:
        most = TABLE_UNKNOWNS if self.rule == "table" else UNLISTED_UNKNOWNS
        unknowns = f"unknown weights at degree {columns.degree}"
        limits.require(unknowns, len(columns), most, advice=SMALLER)
        if self.rule == "cover":
            where = "where the figures are too many to list"
            limits.require(f"the degree, {where}", columns.degree, COVER_DEGREE, advice=SMALLER)
            work = f"operations to evaluate the formula once, {where}"
            limits.require(work, self.predicate.work, COVER_POINT_WORK, advice=SMALLER)

    def first_points(self, unknowns: int) -> Array:
        predicate, box = self.predicate, self.predicate.box
        count = max(LEAST_FIRST_POINTS, 2 * unknowns)
        if box.count <= 2 * count:
            return box.points(np.arange(box.count))
        points = landmarks(predicate, self.random, count)
        rare_promise = np.count_nonzero(predicate.at(points)) < count // RARE_PROMISE
        if self.rule == "table" or (rare_promise and tabulable(predicate)):
            return np.concatenate([points, *self.of_each_sign(count // 4)])
        return self.inside_promise(count) if rare_promise else points

    def of_each_sign(self, count: int) -> list[Array]:
        """Random accepted points, and as many rejected ones."""
        box = self.predicate.box
        stride = odd_stride(box.count) if self.predicate.given == 1 else 1
        signs = self.predicate.table[::stride]
        sides = [stride * np.flatnonzero(signs == sign) for sign in (1, -1)]
        return [box.points(self.random.choice(side, count)) for side in sides if len(side)]

    def inside_promise(self, count: int) -> Array:
        tries = PROMISE_SEARCH_WORK // max(len(self.predicate.axes), self.predicate.work)
        points = landmarks(self.predicate, self.random, tries)
        points = points[self.predicate.at(points) != 0]
        if not len(points):
            raise TooLarge(
                "the figures are too many to list, and no sampled one is inside the promise; "
                "try smaller blocks"
            )
        return np.asarray(points[:count])

    def unseen_rows(self, columns: Columns, points: Array, seen: set[bytes]) -> tuple[Array, Array]:
        """The points inside the promise whose rows are new, and those rows, which become seen."""
        points = self.group.sort(points)
        signs = self.predicate.at(points)
        points, signs = points[signs != 0], signs[signs != 0]
        rows = columns.at(points) * signs[:, None]
        new = []
        for place, row in enumerate(map(row_key, rows)):
            if row not in seen:
                seen.add(row)
                new.append(place)
        return points[new], rows[new]

    def add_worst(self, columns: Columns, wrong: Array, system: System, seen: set[bytes]) -> Array:
        """Give the system the rows of least margin among these points, and return their points."""
        candidates = self.random.permutation(wrong)[: LEAST_CANDIDATE_ROWS + 2 * len(columns)]
        points, rows = self.unseen_rows(columns, candidates, seen)
        if not len(rows):
            raise ArithmeticError("the weights fail only on rows that they were solved for")
        worst_first = np.argsort(system.margins(rows))
        chosen, dropped = np.split(worst_first, [max(LEAST_NEW_ROWS, len(columns))])
        seen.difference_update(map(row_key, rows[dropped]))
        system.add(rows[chosen])
        return np.asarray(points[chosen])

    def scan(
        self, columns: Columns, weights: Array, points: Array, system: System
    ) -> scans.Outcome:
        """Where a scan of the whole box is costly, look near the tightest points first."""
        if not self.is_cheap_to_scan(columns):
            wrong = self.wrong_neighbours(columns, weights, points, system)
            # A few are not worth another solve with many unknowns, if the table can give more.
            costly_solve = isinstance(system, ScaledSystem) and self.rule == "table"
            if len(wrong) > (len(columns) // 8 if costly_solve else 0):
                return wrong
        terms = columns.box.numbers(columns.terms)
        candidate = Perceptron(*sparse(terms, columns.term_weights(weights)))
        if self.rule == "table":
            wanted = max(LEAST_NEW_ROWS, len(columns))
            return scans.table(self.predicate, candidate, self.random, wanted)
        if self.rule == "sorted":
            return scans.sorted_points(self.predicate, self.group, candidate, self.random)
        return scans.cover(self.predicate, candidate, self.random)

    def is_cheap_to_scan(self, columns: Columns) -> bool:
        box = columns.box
        if box.count <= CHEAP_SCAN_POINTS:
            return True
        if self.rule == "table":
            return box.count * TABLE_SCAN_COST <= len(columns.terms) * neighbour_count(columns)
        return (
            self.rule == "sorted"
            and sorted_point_count(box.sizes, self.group.classes) <= CHEAP_SORTED_POINTS
        )

    def wrong_neighbours(
        self, columns: Columns, weights: Array, points: Array, system: System
    ) -> Array:
        tight = points[np.argsort(system.hinge.margins)[: 2 * len(columns)]]
        for _ in range(SORTED_TRIES if self.rule == "sorted" else 1):
            near = self.neighbours(tight, neighbour_count(columns))
            rows = columns.at(near) * self.predicate.at(near)[:, None]
            wrong = near[system.values(rows, weights) < 0]
            if len(wrong):
                break
        return np.asarray(wrong)

    def neighbours(self, points: Array, count: int) -> Array:
        sizes = self.predicate.box.sizes
        near = neighbours(points, sizes, self.random, count)
        if self.rule != "sorted":
            return near
        level = points[self.random.integers(len(points), size=count)]
        for members in self.group.classes:
            if len(members) > 1:
                level = levelled(level, members, sizes[members[0]], self.random)
        return np.concatenate([near, level])

    def dual(self, points: Array, multipliers: Multipliers) -> Dual | Averaged:
        """Spread each multiplier evenly over its point's orbit, unless the checker can do that."""
        box, group = self.predicate.box, self.group
        support = points[list(multipliers)]
        weights = np.array(list(multipliers.values()), object) * self.predicate.at(support)
        long_orbits = max(map(len, group.classes), default=0) > LISTED_CLASS
        if not group.permutations and (self.rule == "sorted" or long_orbits):
            witness = Dual(*sparse(box.numbers(support), weights))
            return Averaged(witness, scans.class_names(self.predicate, group))
        orbits = [group.orbit(tuple(point)) for point in support.tolist()]
        lengths = np.array([len(orbit) for orbit in orbits])
        shares = primitive(weights * (np.lcm.reduce(lengths) // lengths).astype(object))
        numbers = box.numbers([point for orbit in orbits for point in orbit])
        return Dual(*sparse(numbers, np.repeat(np.array(shares, object), lengths)))


def neighbour_count(columns: Columns) -> int:
    return max(LEAST_NEIGHBOURS, 4 * len(columns))


def row_key(row: Array) -> bytes:
    return repr(row.tolist()).encode() if row.dtype == object else row.tobytes()
