"""The linear program at a node of the tree.

Doubles propose; a bound counts only once it is confirmed in integers.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from math import ceil, inf
from typing import TYPE_CHECKING

import numpy as np

from certificates.arrays import Array
from certificates.weights.tree import implied, narrowed
from smt.differences import differences
from smt.lp.integers import primitive, rounded
from smt.weights.columns import Columns, on_columns
from smt.weights.doubles import InDoubles, Limit, Path
from smt.weights.spaces import Space
from smt.weights.tableau import Solution, Vertex, tolerance

if TYPE_CHECKING:  # The exact method loads FLINT, which most searches never need.
    from smt.lp.simplex import Optimum, Program

LARGEST_ENTRY = 2**26  # Past this, the tolerances do not tell integers from fractions.
LARGEST_VALUE = 2**32  # Past this, nor do doubles.
ROUGH_FROM = 2**16  # A larger minimum is seldom confirmed to the unit by rounded multipliers.
ROUGHNESS = 2**-12  # The share of it that they may then lose.
MARGIN = 1e-4  # A minimum so little above an integer may be that integer.
REPORTED_ROUNDS = 8  # At the root, the bound is confirmed once in so many rounds.
WORKING_ROWS = 2  # per unknown, which the exact method keeps beside its basis
# Small denominators divide these, so that simple multipliers come out exact.
SCALES = (720720, 720720 << 16, 720720 << 32)
ZERO_MULTIPLIER = 1e-11


@dataclass(frozen=True, slots=True)
class Outcome:
    """`multipliers` on `forms` prove `bound`, or infeasibility if that is None.

    A negative multiplier is on an upper limit. Until they are confirmed, there are none.
    """

    bound: int | None
    forms: tuple[int, ...] = ()
    multipliers: tuple[int, ...] = ()
    point: Array | None = None  # times the denominator
    denominator: int = 1
    basis: tuple[Limit, ...] = ()  # of the exact method
    solution: Solution | None = None  # in doubles
    is_confirmed: bool = True

    @property
    def least(self) -> float:
        return inf if self.bound is None else self.bound

    @property
    def vertex(self) -> Vertex | None:
        return self.solution.vertex if self.solution else None


class Relaxation:
    """Its rows are forms in the mean weights.

    First come each term's total, the symmetry breaking, the sums over orbits and the sum of all
    weights; then figures and forms to branch on, as they are needed.
    """

    def __init__(self, space: Space, engine: str, totals: Array) -> None:
        """`totals` are the factors that make each unknown an integer."""
        self.space, self.engine, self.totals = space, engine, totals
        self.forms = narrowed(np.diag(totals))
        self.integer_forms = np.arange(len(totals))  # It starts with a basis of them all.
        self.numbers: dict[tuple[int, ...], int] = {}  # of the forms, for finding their images
        self.number(self.forms, 0)
        self.floors: dict[Limit, int] = {}
        self.figures: dict[int, int] = {}  # the number of a figure's point -> its form
        usable = engine == "auto" and max(space.counts) < LARGEST_ENTRY
        self.columns = Columns.of(space.objective, space.counts)
        self.doubles = InDoubles(space.objective, space.counts, totals) if usable else None
        self.latest: Solution | None = None  # in doubles
        self.add(space.symmetry_breaking.astype(object), [0] * len(space.symmetry_breaking))
        self.add(space.sums.astype(object), [None] * len(space.sums))
        self.signed_sum: int | None = None  # the form of the sum of all weights
        # At order 1 the signs are known, so parity adds nothing to the relaxation.
        if space.objective == "sum" and space.order > 1:
            self.signed_sum = len(self.forms)
            self.add(space.counts[None, :], [None])

    def parity(self, path: Path) -> int | None:
        """That of the sum of |weights|, if the path holds their signed sum to one value."""
        if self.signed_sum is None or (floor := path.get((self.signed_sum, 1))) is None:
            return None
        return floor % 2 if path.get((self.signed_sum, -1)) == -floor else None

    def add(self, forms: Array, floors: Sequence[int | None]) -> None:
        if not len(forms):
            return
        self.floors |= {
            (i, 1): floor for i, floor in enumerate(floors, len(self.forms)) if floor is not None
        }
        forms = narrowed(forms)
        is_integer = ~(forms % narrowed(self.totals)).astype(bool).any(axis=1)
        integer_forms = len(self.forms) + np.flatnonzero(is_integer)
        self.integer_forms = np.append(self.integer_forms, integer_forms)
        self.number(forms, len(self.forms))
        self.forms = np.concatenate([self.forms, forms])
        if self.doubles:
            self.doubles.add(forms, [-inf if floor is None else floor for floor in floors])

    def number(self, forms: Array, first: int) -> None:
        if self.space.symmetries:
            self.numbers |= {tuple(form): i for i, form in enumerate(forms.tolist(), first)}

    def add_integer_forms(self, basis: Array) -> None:
        """A better basis of the integer forms, which comes first among them from now on."""
        self.add(basis, [None] * len(basis))
        self.integer_forms = np.roll(self.integer_forms, len(basis))

    def places(self, forms: Sequence[Array]) -> list[int]:
        """Their numbers among the forms, to which the new ones are added."""
        keys = [tuple(form.tolist()) for form in forms]
        if new := [key for key in keys if key not in self.numbers]:
            self.add(np.array(new, object), [None] * len(new))
        return [self.numbers[key] for key in keys]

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

    def solve(
        self,
        path: Path,
        vertex: Vertex | None = None,
        basis: tuple[Limit, ...] = (),
        ceiling: float = inf,
    ) -> Outcome:
        """The vertex and the basis are a node's above. It may stop once it is past the ceiling."""
        return self.in_doubles(path, vertex, ceiling) or self.exactly(path, basis)

    def confirm(self, path: Path, outcome: Outcome, basis: tuple[Limit, ...] = ()) -> Outcome:
        if outcome.is_confirmed or outcome.solution is None:
            return outcome
        self.latest = outcome.solution
        return self.rounded(path, outcome.solution) or self.exactly(path, basis)

    def root(self) -> Iterator[Outcome]:
        """Ever better bounds while figures are being added. The last is the minimum."""
        if outcome := self.all_tight():
            yield outcome
            return
        for number, (solution, is_last) in enumerate(self.floating_rounds({}, None, inf)):
            if is_last or number % REPORTED_ROUNDS == 1:
                if outcome := self.rounded({}, solution):
                    yield outcome
                if outcome and is_last:
                    return
        yield from self.exact_rounds({}, ())

    def all_tight(self) -> Outcome | None:
        """With a term for every point, all figures may be tight at once, as for parity."""
        space, box, signs = self.space, self.space.box, self.space.figures.signs
        interpolates = space.order >= 2 and len(space.terms) == box.count and signs.all()
        if self.engine != "auto" or space.objective != "sum" or not interpolates:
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

    def in_doubles(self, path: Path, start: Vertex | None, ceiling: float) -> Outcome | None:
        """None if doubles fail. A small bound seldom does, so it is confirmed only when needed."""
        for solution, is_last in self.floating_rounds(path, start, ceiling):
            if is_last and solution.value > ROUGH_FROM:
                return self.rounded(path, solution)
            if is_last:
                bound, point = ceil(solution.value - MARGIN), self.weights(solution)
                return Outcome(bound, point=point, solution=solution, is_confirmed=False)
        return None

    def weights(self, solution: Solution) -> Array | None:
        return None if solution.point is None else solution.point[: len(self.space.counts)]

    def floating_rounds(
        self, path: Path, start: Vertex | None, ceiling: float
    ) -> Iterator[tuple[Solution, bool]]:
        """Each minimum, and whether it gets every figure right. They end early if doubles fail."""
        ceiling = ceiling + 2 * MARGIN if ceiling < ROUGH_FROM else inf
        while self.doubles and (solution := self.doubles.solve(path, start, ceiling)):
            self.latest, point = solution, self.weights(solution)
            if LARGEST_VALUE < solution.value < inf:
                return
            is_last = point is None or not self.tightened(point, 1, tolerance(point))
            yield solution, is_last
            if is_last:
                return
            start = solution.vertex

    def rounded(self, path: Path, solution: Solution) -> Outcome | None:
        """What its multipliers prove, if that is about its value."""
        if self.doubles is None:
            return None
        value, (forms, duals) = solution.value, self.doubles.multipliers(solution)
        kept = np.abs(duals) > ZERO_MULTIPLIER
        forms, duals = forms[kept], duals[kept]
        for scale in SCALES[-1:] if ROUGH_FROM < value < inf else SCALES:
            used, multipliers, bound = self.confirmed(path, forms, rounded(duals * scale))
            if value == inf and (bound is None or bound > LARGEST_VALUE):
                return Outcome(bound, used, multipliers)
            if value < inf and bound is not None and bound >= expected_bound(value):
                return Outcome(bound, used, multipliers, self.weights(solution), solution=solution)
        return None

    def confirmed(
        self, path: Path, forms: Array, multipliers: Array
    ) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
        """Mend rounded multipliers so that the constant term cancels, and find what they prove."""
        constants = self.forms[forms, 0].astype(object)
        if self.space.objective != "quota" and (excess := multipliers @ constants):
            largest = np.abs(multipliers * (np.abs(constants) == 1)).argmax()
            multipliers[largest] -= excess * constants[largest]
        sides = np.where(multipliers > 0, 1, -1)
        in_force = {**self.floors, **path}
        wanted = zip(forms.tolist(), sides.tolist(), strict=True)
        limits = np.array([in_force.get(limit, -inf) for limit in wanted], object)
        kept = (multipliers != 0) & (limits > -inf)
        if not kept.any():
            return (), (), 0
        used, factors = forms[kept].tolist(), primitive(multipliers[kept])
        bounds = (limits[kept] * sides[kept]).tolist()  # Two signs turned leave the product alone.
        proved = implied(self.forms[used], bounds, factors, self.space.counts, self.space.objective)
        return tuple(used), tuple(factors), proved

    def program(self, path: Path, limits: Sequence[Limit]) -> "Program":
        """The columns' own limits and the ties must come first among the limits."""
        from smt.lp.simplex import Program

        costs, ties = self.columns.costs, self.columns.ties
        standing = np.vstack([np.eye(len(costs), dtype=np.int64), ties]).astype(object)
        on_forms = limits[len(standing) :]
        forms, sides = np.array(on_forms, np.int64).reshape(-1, 2).T
        rows = on_columns(self.forms[forms].astype(object) * sides[:, None].astype(object))
        bounds = [path[limit] if limit in path else self.floors[limit] for limit in on_forms]
        all_bounds = np.array([0] * len(standing) + bounds, object)
        return Program(np.vstack([standing, rows]), all_bounds, costs)

    def working(self, path: Path, *wanted: Sequence[Limit]) -> list[Limit]:
        """The limits of a program: those that always hold, the path's, and these."""
        standing = [(i, 0) for i in range(len(self.columns.costs) + len(self.columns.ties))]
        return list(dict.fromkeys(chain(standing, path, *wanted)))

    def warm_start(self, path: Path, start: tuple[Limit, ...]) -> tuple[Limit, ...]:
        """The last basis in doubles, if the exact method can start there; else the given one."""
        from smt.lp.simplex import Basis

        width = len(self.columns.costs)
        if self.doubles and self.latest:
            basis = self.doubles.tight(self.latest)
            in_force = all(not limit[1] or limit in path or limit in self.floors for limit in basis)
            if in_force and len(basis) == width:
                limits = self.working(path, basis)
                with suppress(ZeroDivisionError):
                    exact = Basis.of(self.program(path, limits), [*map(limits.index, basis)])
                    if min(exact.multipliers) >= 0:
                        return tuple(basis)
        return start or tuple((i, 0) for i in range(width))

    def exactly(self, path: Path, start: tuple[Limit, ...] = ()) -> Outcome:
        *_, outcome = self.exact_rounds(path, start)
        return outcome

    def exact_rounds(self, path: Path, start: tuple[Limit, ...]) -> Iterator[Outcome]:
        """Each minimum over some of the figures. The last one gets them all right."""
        unknowns, basis = len(self.space.counts), self.warm_start(path, start)
        limits, reached = self.working(path, basis), -1
        while True:
            best = self.minimum(self.program(path, limits), [*map(limits.index, basis)])
            outcome = self.exact_outcome(path, limits, best)
            yield outcome
            if outcome.point is None or outcome.bound is None:
                return
            missed = self.missed(outcome.point, outcome.denominator)[: WORKING_ROWS * unknowns]
            if not missed:
                return
            basis = outcome.basis
            # Rows are dropped only after progress, so the rounds cannot cycle.
            may_drop = basis and outcome.bound > reached
            limits = self.working(path, basis if may_drop else limits, missed)
            reached = outcome.bound

    def minimum(self, program: "Program", start: Sequence[int]) -> "Optimum":
        if self.engine == "z3":
            from smt.lp import z3_programs

            return z3_programs.minimise(program)
        from smt.lp import simplex

        return simplex.minimise(program, start)

    def missed(self, point: Array, denominator: int) -> list[Limit]:
        """Known limits that the point violates, worst first; failing those, new figures."""
        limits = list(self.floors)
        floors = np.array(list(self.floors.values()), object)
        misses = floors * denominator - self.forms[[form for form, _ in limits]] @ point
        if violated := np.count_nonzero(misses > 0):
            return [limits[i] for i in np.argsort(-misses)[:violated]]
        known = len(self.forms)
        self.tightened(point, denominator, 0)
        return [(form, 1) for form in range(known, len(self.forms))]

    def exact_outcome(self, path: Path, limits: Sequence[Limit], best: "Optimum") -> Outcome:
        net = np.zeros(len(self.forms), object)
        for row, multiplier in best.multipliers.items():
            form, side = limits[row]
            if side:
                net[form] += multiplier * side
        forms = np.flatnonzero(net)
        used, multipliers, bound = self.confirmed(path, forms, net[forms])
        point = None
        if best.point is not None:
            plus, minus = best.point[:-1].reshape(2, -1)
            point = plus - minus
        basis = tuple(limits[row] for row in best.basis)
        return Outcome(bound, used, multipliers, point, best.denominator, basis)


def expected_bound(minimum: float) -> float:
    """What rounded multipliers should prove."""
    return minimum * (1 - ROUGHNESS) if minimum > ROUGH_FROM else ceil(minimum - MARGIN)
