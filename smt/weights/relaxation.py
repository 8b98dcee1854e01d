"""The linear program at a node of the tree. HiGHS proposes; a bound counts only once it is confirmed in integers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, gcd, inf
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.weights.statement import implied
from smt.differences import differences
from smt.lp.optima import Program, by_simplex, by_z3, rounded
from smt.weights.floating import TOLERANCE, Floating
from smt.weights.spaces import Space

# (form, +1) -> b says that form . v >= b, and (form, -1) -> b that -form . v >= b.
Path: TypeAlias = Mapping[tuple[int, int], int]

LARGEST = 2**26  # With entries or weights past this, doubles do not tell integers from fractions.
SCALES = (
    720720,
    720720 << 22,
)  # Small denominators divide these, so that simple multipliers come out exact.


@dataclass(frozen=True, slots=True)
class Outcome:
    """`multipliers` on `forms` prove `bound`; a negative one is on an upper limit. `bound` is None if infeasible."""

    bound: int | None
    forms: tuple[int, ...]
    multipliers: tuple[int, ...]
    point: Array | None = None  # times the denominator
    denominator: int = 1


class Relaxation:
    """Its rows are forms in the mean weights: each term's total, twins, sums, then figures as they are needed."""

    def __init__(self, space: Space, engine: str, totals: Array) -> None:
        """`totals` are the factors that make each unknown an integer."""
        self.space, self.engine, unknowns = space, engine, len(space.counts)
        self.forms = np.zeros((0, unknowns), object)
        self.floors: dict[tuple[int, int], int] = {}
        self.figures: dict[int, int] = {}  # the number of a figure's point -> its form
        usable = engine == "auto" and max(space.counts) < LARGEST
        self.floating = Floating(space.counts) if usable else None
        self.add(np.diag(totals), [None] * unknowns)
        self.add(space.twins.astype(object), [0] * len(space.twins))
        self.add(space.sums.astype(object), [None] * len(space.sums))

    def add(self, forms: Array, floors: Sequence[int | None]) -> None:
        self.floors |= {
            (i, 1): floor for i, floor in enumerate(floors, len(self.forms)) if floor is not None
        }
        self.forms = np.concatenate([self.forms, forms])
        if self.floating:
            self.floating.add(forms, [-inf if floor is None else floor for floor in floors])

    def tightened(self, point: Array, denominator: int, slack: float) -> bool:
        """Add figures that the point gets wrong, and say whether there were new ones."""
        return self.include(*self.space.violated(point, denominator, slack))

    def include(self, points: Array, signs: Array) -> bool:
        if not len(points):
            return False
        new = {
            number: i
            for i, number in enumerate(self.space.box.numbers(points))
            if number not in self.figures
        }
        self.figures |= {number: form for form, number in enumerate(new, len(self.forms))}
        chosen = list(new.values())
        self.add(
            self.space.rows(points[chosen], signs[chosen]),
            [int(sign < 0) for sign in signs[chosen]],
        )
        return bool(new)

    def solve(self, path: Path) -> Outcome:
        return (None if path else self.throughout()) or self.quickly(path) or self.exactly(path)

    def throughout(self) -> Outcome | None:
        """With a term for every point, all figures may be tight at once, as for parity. That needs no pivots."""
        box, signs = self.space.box, self.space.figures.signs
        if (
            self.engine != "auto"
            or self.space.order < 2
            or len(self.space.terms) < box.count
            or not signs.all()
        ):
            return None
        point = differences(-(signs < 0).astype(int).astype(object), box)
        multipliers = differences(np.sign(point) * self.space.counts, box, transposed=True) * signs
        if min(multipliers) < 0:
            return None
        self.include(box.points(np.arange(box.count)), signs)
        bound, used = self.space.weight(point), np.flatnonzero(multipliers)
        forms = tuple(self.figures[number] for number in used.tolist())
        return (
            Outcome(bound, forms, tuple(multipliers[used] // gcd(*multipliers)), point)
            if bound
            else None
        )

    def quickly(self, path: Path) -> Outcome | None:
        while self.floating:
            value = self.floating.solve(path)
            if value is None or LARGEST < value < inf:
                break
            point, duals = self.floating.point, self.floating.multipliers
            if point is not None and self.tightened(point, 1, TOLERANCE):
                continue
            (forms,) = np.nonzero(np.abs(duals) > 1e-11)
            for scale in SCALES:
                forms_used, multipliers, bound = self.confirmed(
                    path, forms, rounded(duals[forms] * scale)
                )
                if point is None and (bound is None or bound > LARGEST):
                    return Outcome(bound, forms_used, multipliers)
                if point is not None and bound is not None and bound >= ceil(value - TOLERANCE):
                    return Outcome(bound, forms_used, multipliers, point)
            break
        return None

    def confirmed(
        self, path: Path, forms: Array, multipliers: Array
    ) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
        """Mend rounded multipliers so that the constant term cancels, and find what they prove."""
        constants = self.forms[forms, 0]
        if excess := multipliers @ constants:
            largest = np.abs(multipliers * constants).argmax()
            multipliers[largest] -= excess * constants[largest]
        limits = [
            (form, 1 if m > 0 else -1) for form, m in zip(forms.tolist(), multipliers, strict=True)
        ]
        bounds = [path.get(limit, self.floors.get(limit)) for limit in limits]
        kept = [i for i, bound in enumerate(bounds) if bound is not None and multipliers[i]]
        if not kept:
            return (), (), 0
        forms, multipliers = forms[kept], multipliers[kept] // gcd(*multipliers[kept])
        signed = [
            (bounds[i] or 0) * limits[i][1] for i in kept
        ]  # Two signs turned leave every product as it was.
        bound = implied(self.forms[forms], signed, multipliers.tolist(), self.space.counts)
        return tuple(forms.tolist()), tuple(multipliers), bound

    def exactly(self, path: Path) -> Outcome:
        """Each unknown is a difference of two that are >= 0."""
        counts = self.space.counts
        width = 2 * len(counts)
        limits = [*(limit for limit in path if limit not in self.floors), *self.floors]
        start: tuple[int, ...] = tuple(range(width))
        while True:
            forms, sides = np.array(limits, np.int64).reshape(-1, 2).T
            rows = self.forms[forms] * sides[:, None].astype(object)
            bounds = [0] * width + [
                path[limit] if limit in path else self.floors[limit] for limit in limits
            ]
            matrix = np.vstack([np.eye(width, dtype=int).astype(object), np.hstack([rows, -rows])])
            program = Program(matrix, np.array(bounds, object), np.tile(counts, 2))
            found = by_z3(program) if self.engine == "z3" else by_simplex(program, start)
            point = (
                None
                if found.point is None
                else found.point[: len(counts)] - found.point[len(counts) :]
            )
            known = len(self.forms)
            if point is None or not self.tightened(point, found.denominator, 0):
                break
            limits += [(form, 1) for form in range(known, len(self.forms))]
            start = found.basis
        net = np.zeros(len(self.forms), object)
        for row, multiplier in found.multipliers.items():
            if row >= width:
                net[forms[row - width]] += multiplier * int(sides[row - width])
        (used,) = np.nonzero(net)
        forms_used, multipliers, bound = self.confirmed(path, used, net[used])
        return Outcome(bound, forms_used, multipliers, point, found.denominator)
