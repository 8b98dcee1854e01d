"""The linear program at a node of the tree.

HiGHS proposes; a bound counts only once it is confirmed in integers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.weights.tree import implied
from smt.differences import differences
from smt.lp import z3_programs
from smt.lp.integers import primitive, rounded
from smt.lp.simplex import Program
from smt.lp.simplex import minimise as by_simplex
from smt.weights.floating import TOLERANCE, Floating
from smt.weights.spaces import Space

# (form, +1) -> b says that form . v >= b, and (form, -1) -> b that -form . v >= b.
Path: TypeAlias = Mapping[tuple[int, int], int]

LARGEST = 2**26  # With entries or weights past this, doubles do not tell integers from fractions.
# Small denominators divide these, so that simple multipliers come out exact.
SCALES = (720720, 720720 << 22)
ZERO_MULTIPLIER = 1e-11


@dataclass(frozen=True, slots=True)
class Outcome:
    """`multipliers` on `forms` prove `bound`, or infeasibility if that is None.

    A negative multiplier is on an upper limit.
    """

    bound: int | None
    forms: tuple[int, ...]
    multipliers: tuple[int, ...]
    point: Array | None = None  # times the denominator
    denominator: int = 1


class Relaxation:
    """Its rows are forms in the mean weights.

    First come each term's total, the symmetry breaking and the sums over orbits; then figures, as
    they are needed.
    """

    def __init__(self, space: Space, engine: str, totals: Array) -> None:
        """`totals` are the factors that make each unknown an integer."""
        self.space, self.engine, unknowns = space, engine, len(space.counts)
        self.forms = np.zeros((0, unknowns), object)
        self.floors: dict[tuple[int, int], int] = {}
        self.figures: dict[int, int] = {}  # the number of a figure's point -> its form
        usable = engine == "auto" and max(space.counts) < LARGEST
        self.floating = Floating(space.counts) if usable else None
        self.add(np.diag(totals), [None] * unknowns)
        self.add(space.symmetry_breaking.astype(object), [0] * len(space.symmetry_breaking))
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
        return (None if path else self.all_tight()) or self.by_highs(path) or self.exactly(path)

    def all_tight(self) -> Outcome | None:
        """With a term for every point, all figures may be tight at once, as for parity."""
        space, box, signs = self.space, self.space.box, self.space.figures.signs
        interpolates = space.order >= 2 and len(space.terms) == box.count and signs.all()
        if self.engine != "auto" or not interpolates:
            return None
        point = differences(np.where(signs < 0, -1, 0).astype(object), box)
        multipliers = differences(np.sign(point) * space.counts, box, transposed=True) * signs
        if min(multipliers) < 0:
            return None
        self.include(box.points(np.arange(box.count)), signs)
        bound, used = space.weight(point), np.flatnonzero(multipliers)
        if not bound:
            return None
        forms = tuple(self.figures[number] for number in used.tolist())
        return Outcome(bound, forms, tuple(primitive(multipliers[used])), point)

    def by_highs(self, path: Path) -> Outcome | None:
        """None unless its answer is confirmed."""
        if self.floating is None:
            return None
        while True:
            value = self.floating.solve(path)
            if value is None or LARGEST < value < inf:
                return None
            point, duals = self.floating.point, self.floating.multipliers
            if point is None or not self.tightened(point, 1, TOLERANCE):
                break
        forms = np.flatnonzero(np.abs(duals) > ZERO_MULTIPLIER)
        for scale in SCALES:
            used, multipliers, bound = self.confirmed(path, forms, rounded(duals[forms] * scale))
            if point is None and (bound is None or bound > LARGEST):
                return Outcome(bound, used, multipliers)
            if point is not None and bound is not None and bound >= ceil(value - TOLERANCE):
                return Outcome(bound, used, multipliers, point)
        return None

    def confirmed(
        self, path: Path, forms: Array, multipliers: Array
    ) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
        """Mend rounded multipliers so that the constant term cancels, and find what they prove."""
        constants = self.forms[forms, 0]
        if excess := multipliers @ constants:
            largest = np.abs(multipliers * constants).argmax()
            multipliers[largest] -= excess * constants[largest]
        used, factors, bounds = [], [], []
        for form, multiplier in zip(forms.tolist(), multipliers, strict=True):
            side = 1 if multiplier > 0 else -1
            bound = path.get((form, side), self.floors.get((form, side)))
            if multiplier and bound is not None:
                used.append(form)
                factors.append(multiplier)
                bounds.append(bound * side)  # Two signs turned leave the product as it was.
        if not used:
            return (), (), 0
        factors = primitive(factors)
        proved = implied(self.forms[used], bounds, factors, self.space.counts)
        return tuple(used), tuple(factors), proved

    def program(self, path: Path, limits: list[tuple[int, int]]) -> Program:
        """Each unknown is a difference of two that are >= 0. The rows that say so come first."""
        width = 2 * len(self.space.counts)
        forms, sides = np.array(limits, np.int64).reshape(-1, 2).T
        rows = self.forms[forms] * sides[:, None].astype(object)
        matrix = np.vstack([np.eye(width, dtype=int).astype(object), np.hstack([rows, -rows])])
        bounds = [path[limit] if limit in path else self.floors[limit] for limit in limits]
        return Program(
            matrix, np.array([0] * width + bounds, object), np.tile(self.space.counts, 2)
        )

    def exactly(self, path: Path) -> Outcome:
        unknowns = len(self.space.counts)
        limits = [*(limit for limit in path if limit not in self.floors), *self.floors]
        start = tuple(range(2 * unknowns))
        while True:
            program, known = self.program(path, limits), len(self.forms)
            best = (
                z3_programs.minimise(program) if self.engine == "z3" else by_simplex(program, start)
            )
            point = None if best.point is None else best.point[:unknowns] - best.point[unknowns:]
            if point is None or not self.tightened(point, best.denominator, 0):
                break
            limits += [(form, 1) for form in range(known, len(self.forms))]
            start = best.basis
        net = np.zeros(len(self.forms), object)
        for row, multiplier in best.multipliers.items():
            if row >= 2 * unknowns:
                form, side = limits[row - 2 * unknowns]
                net[form] += multiplier * side
        forms = np.flatnonzero(net)
        used, multipliers, bound = self.confirmed(path, forms, net[forms])
        return Outcome(bound, used, multipliers, point, best.denominator)
