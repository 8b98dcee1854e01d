"""Minimising the objective in floating point, under changing limits."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from smt.lp.integers import rounded
from smt.weights.neighbours import neighbours
from smt.weights.tableau import BATCH, Program, Solution, Tableau, Vertex
from smt.weights.widths import widths

# With the bound b, (form, +1) says that form . v >= b, and (form, -1) that -form . v >= b.
# In a basis, (i, 0) says that column or tie number i is >= 0.
Limit: TypeAlias = tuple[int, int]
Path: TypeAlias = Mapping[Limit, int]

PIVOTS = 40  # per unknown; a program that needs more is left to the exact method
WHOLE = 1e-4  # A point whose forms are all so near to integers is taken for an integer point.


class InDoubles:
    """The first forms are the totals. For "greatest", a last unknown exceeds every |weight|.

    That unknown and its ties are forms of the tableau, between the totals and the other forms.
    """

    def __init__(self, objective: str, counts: Array, totals: Array) -> None:
        self.unknowns = unknowns = len(counts)
        units, costs = totals.astype(float), (counts / totals).astype(float)
        if objective == "quota":
            costs = np.eye(1, unknowns)[0]
        if objective == "greatest":
            units, costs = np.append(units, 1), np.eye(1, unknowns + 1, unknowns)[0]
        self.tableau, self.costs, self.floors = Tableau(units), costs, np.full(len(units), -inf)
        every = np.arange(len(units))
        self.origin = Vertex(every, np.zeros(len(units)), np.ones(len(units), np.int8))
        if objective == "greatest":
            *_, greatest = each = np.eye(len(units))
            ties = np.vstack([greatest - each[1:-1], greatest + each[1:-1]])
            self.add(ties, [0] * len(ties))
        self.hidden = len(self.floors) - unknowns  # forms that callers do not number

    def add(self, forms: Array, floors: Sequence[float]) -> None:
        padded = np.zeros((len(forms), len(self.tableau.units)))
        padded[:, : forms.shape[1]] = forms
        self.tableau.add(padded)
        self.floors = np.append(self.floors, floors)
        self.costs = np.append(self.costs, np.zeros(len(forms)))

    def shown(self, of_forms: Array) -> Array:
        """The entries for the caller's forms, from those for the tableau's."""
        return np.concatenate([of_forms[: self.unknowns], of_forms[self.unknowns + self.hidden :]])

    def program(self, path: Path) -> Program:
        lows, highs = self.floors.copy(), np.full(len(self.floors), inf)
        for (form, side), bound in path.items():
            place = form if form < self.unknowns else form + self.hidden
            (lows if side > 0 else highs)[place] = side * bound
        return Program(self.costs, lows, highs)

    def solve(self, path: Path, start: Vertex | None, ceiling: float) -> Solution | None:
        """`start` is the minimum of a node above. None if the method fails."""
        batches = 2 + PIVOTS * self.unknowns // BATCH
        program, start = self.program(path), start or self.origin
        with np.errstate(all="ignore"):
            solution = self.tableau.minimise(program, start, ceiling, batches)
        if solution is None or not np.isfinite(solution.multipliers).all():
            return None
        return solution

    def multipliers(self, solution: Solution) -> tuple[Array, Array]:
        """The caller's forms that have one, and theirs."""
        places, first = solution.forms, self.unknowns + self.hidden
        kept = (places < self.unknowns) | (places >= first)
        return (places - self.hidden * (places >= first))[kept], solution.multipliers[kept]

    def tight(self, solution: Solution) -> list[Limit]:
        """The vertex as a basis of the exact method, which its caller tests.

        Unknown k is column k less column k + unknowns. Then come the last column, and the ties.
        """
        vertex, unknowns = solution.vertex, self.unknowns
        multipliers = dict(zip(solution.forms.tolist(), solution.multipliers, strict=True))
        levels = np.zeros(len(vertex.signs)) if solution.point is None else solution.point
        signs = np.where(self.costs[: len(levels)] > 0, vertex.signs, levels)[:unknowns]
        basis = {(k + unknowns * int(sign > 0), 0) for k, sign in enumerate(signs)}
        for place, value in zip(vertex.held.tolist(), vertex.values, strict=True):
            side = -1 if multipliers[place] < 0 else 1
            if place < unknowns and not value and not multipliers[place]:
                basis |= {(place, 0), (place + unknowns, 0)}
            elif place < unknowns:
                basis.add((place, side))
            elif place >= unknowns + self.hidden:
                basis.add((place - self.hidden, side))
            elif place > unknowns:
                basis.add((2 * unknowns + 1 + (place - unknowns - 1) % (unknowns - 1), 0))
        if not self.hidden:
            basis.add((2 * unknowns, 0))
        return sorted(basis)

    def levels(self, point: Array) -> Array:
        """The value of each of the caller's forms."""
        return self.shown(self.tableau.forms[:, : self.unknowns] @ point)

    def widths(self, path: Path, vertex: Vertex, room: float) -> Array:
        """How far each of the caller's forms can move while the objective rises by `room`."""
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
            return self.shown(widths(self.tableau, self.program(path), vertex, room))
        return self.shown(np.ones(len(self.floors)))

    def near(self, path: Path, vertex: Vertex, room: float) -> Array | None:
        """Integer weights a few steps from the vertex, if any are found. They may leave the path.

        Here and in `on_face`, every form must be an integer at integer points.
        """
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
            return self.lightest(neighbours(self.tableau, self.program(path), vertex, room))
        return None

    def on_face(self, vertex: Vertex) -> Array | None:
        """Integer weights on a face through the minimum at the root, if any are found."""
        from smt.weights.faces import inside_face

        failures = suppress(np.linalg.LinAlgError, FloatingPointError)
        with np.errstate(all="raise", under="ignore"), failures:
            for levels in inside_face(self.tableau, self.program({}), vertex):
                if (weights := self.lightest(levels)) is not None:
                    return weights
        return None

    def lightest(self, levels: Array) -> Array | None:
        """The best of these values of the forms that are integers, and keep the floors."""
        whole = np.rint(levels)
        is_right = (np.abs(levels - whole) < WHOLE) & (whole >= self.floors)
        if not len(right := whole[is_right.all(axis=1)]):
            return None
        return rounded(right[(np.abs(right) @ self.costs).argmin(), : self.unknowns])
