"""Growing systems of rows . w > 0, solved in floating point and answered in integers.

Newton's method comes first. Where its answer cannot be made exact, as for a degenerate dual, the
preconditioner is refined or the interior-point method takes over. The last resort is the simplex
method, so a numerical failure costs time, never the answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from smt.lp.circuits import sparse_dual
from smt.lp.integers import rounded
from smt.lp.newton import NUMERICAL_FAILURES, Hinge, analytic_centre
from smt.lp.preconditioning import Preconditioner
from smt.lp.repair import repair, repair_in_order
from smt.lp.simplex import Multipliers, by_row, positive_solution

Outcome: TypeAlias = Array | Multipliers  # weights that make every row positive, or a dual

FEW_UNKNOWNS = 48  # Exact work on so many takes milliseconds, and gives the sparsest duals.
SMALL_ENTRY = 2**12  # With larger ones, scaling the columns is not enough for doubles.
PRECONDITIONED_UNKNOWNS = 1500  # the most for which an exact change of unknowns is affordable

SCALED_RIDGE, PRECONDITIONED_RIDGE = 1e-2, 1e-3  # Preconditioned rows have length 1, so less.
REFINEMENTS = 20
TIGHT_ROWS = 400  # on which shortened weights are tried before they are tried on all
ROUNDING_SHARE = 8  # Rounding the weights may change a row's value by one part in so many.
ZERO_RESIDUAL = 1e-9
STEPS_PER_PROBE = 30  # Newton's method seldom needs more, unless a dual is degenerate.
PROBES = 10
PROBED_UNKNOWNS = 300  # On fewer, all the steps cost less than loading SciPy for a probe.


class System(ABC):
    """`hinge` holds the rows as `floats` gives them."""

    rows: Array
    hinge: Hinge

    @abstractmethod
    def floats(self, rows: Array) -> Array:
        """Each row, times a positive number, in the unknowns of the floating-point problem."""

    @abstractmethod
    def methods(self) -> list[Callable[[], Outcome | None]]:
        """In the order to try them. Each gives None if its answer could not be made exact."""

    @abstractmethod
    def values(self, rows: Array, weights: Array) -> Array:
        """Numbers that have, nearly always, the signs of the last solution on other rows."""

    def add(self, rows: Array) -> None:
        self.rows = np.concatenate([self.rows, rows])
        self.hinge.add(self.floats(rows))

    def margins(self, rows: Array) -> Array:
        return np.asarray(self.floats(rows) @ self.hinge.weights)

    def solve(self) -> Outcome:
        for method in self.methods():
            with suppress(*NUMERICAL_FAILURES), np.errstate(all="ignore"):
                if (outcome := method()) is not None:
                    return outcome
        return positive_solution(self.rows, -self.hinge.margins)


def system_for(rows: Array) -> System:
    unknowns = rows.shape[1]
    large_entries = int(np.abs(rows).max()) > SMALL_ENTRY
    if unknowns <= FEW_UNKNOWNS or (large_entries and unknowns <= PRECONDITIONED_UNKNOWNS):
        return PreconditionedSystem(rows)
    return ScaledSystem(rows)


class PreconditionedSystem(System):
    """For few unknowns and entries of any size."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.preconditioner = rows, Preconditioner(rows)
        self.hinge = Hinge(self.floats(rows), PRECONDITIONED_RIDGE)

    def floats(self, rows: Array) -> Array:
        return self.preconditioner.floats(rows)

    def values(self, rows: Array, weights: Array) -> Array:
        return np.asarray(rows @ weights)

    def methods(self) -> list[Callable[[], Outcome | None]]:
        return [self.by_newton]

    def by_newton(self) -> Outcome | None:
        for _ in range(REFINEMENTS):
            residuals = self.hinge.solve()
            if residuals is None:
                return self.integer_weights()
            if dual := sparse_dual(self.rows, self.hinge.rows, residuals):
                return dual
            self.preconditioner.refine(self.hinge.rows[residuals > 0])
            self.hinge = Hinge(self.floats(self.rows), 0)
        return None

    def integer_weights(self) -> Array | None:
        weights = self.preconditioner.weights(analytic_centre(self.hinge.rows, self.hinge.weights))
        tight = self.rows[np.argsort(self.hinge.margins)[:TIGHT_ROWS]]
        for trial in (shortened(tight, weights), weights):
            if (self.rows @ trial > 0).all():
                return trial
        return None


class ScaledSystem(System):
    """For many unknowns and small entries: only the columns are scaled."""

    def __init__(self, rows: Array) -> None:
        largest = np.abs(rows).max(axis=0).astype(float)
        self.rows, self.scales = rows, 1 / np.sqrt(np.maximum(largest, 1))
        self.hinge = Hinge(self.floats(rows), SCALED_RIDGE)

    def floats(self, rows: Array) -> Array:
        return np.asarray(rows * self.scales, float)

    def values(self, rows: Array, weights: Array) -> Array:
        return self.margins(rows)

    def margins(self, rows: Array) -> Array:
        return np.asarray(rows @ (self.scales * self.hinge.weights))

    def methods(self) -> list[Callable[[], Outcome | None]]:
        return [self.by_newton, self.by_interior_point]

    def by_newton(self) -> Outcome | None:
        """It nears a degenerate dual slowly, but that dual's rows soon have large residuals."""
        unknowns = self.rows.shape[1]
        for _ in range(PROBES):
            residuals = self.hinge.solve(STEPS_PER_PROBE)
            if residuals is None:
                return self.integer_weights()
            if self.hinge.at_minimum:
                support = np.flatnonzero(residuals > ZERO_RESIDUAL)
                return self.repaired(repair, support, residuals[support])
            if unknowns >= PROBED_UNKNOWNS:
                outcome = self.interior_point(np.argsort(-residuals)[: unknowns // 2])
                if isinstance(outcome, dict):
                    return outcome
        return None

    def by_interior_point(self) -> Outcome | None:
        """First on the rows that Newton's method left active, which usually hold a dual."""
        hinge = self.hinge
        chosen = np.flatnonzero(hinge.active) if hinge.active.any() else np.arange(len(self.rows))
        while isinstance(outcome := self.interior_point(chosen), np.ndarray):
            margins = hinge.rows @ outcome
            violated = np.setdiff1d(np.flatnonzero(margins <= 0), chosen)
            if not len(violated):
                hinge.weights = outcome / margins.min()
                return self.integer_weights()
            chosen = np.r_[chosen, violated]
        return outcome

    def interior_point(self, places: Array) -> Array | Multipliers | None:
        """Floating-point weights for these rows, or an exact dual among them."""
        from smt.lp import interior

        outcome = interior.solve(self.hinge.rows[places])
        if not isinstance(outcome, interior.NearDual):
            return outcome
        return self.repaired(repair_in_order, places[outcome.rows], outcome.multipliers)

    def repaired(
        self, method: Callable[[Array, Array], Array | None], support: Array, multipliers: Array
    ) -> Multipliers | None:
        exact = method(self.rows[support], multipliers)
        return None if exact is None else by_row(support.tolist(), exact)

    def integer_weights(self) -> Array | None:
        """The coarsest rounding that changes the margins little."""
        weights, margins = self.hinge.weights * self.scales, self.hinge.margins
        for factor in 2.0 ** np.arange(6, 50, 3):
            trial = np.rint(weights * factor)
            errors = self.hinge.rows @ (trial / self.scales) / factor - margins
            if (np.abs(errors) < margins / ROUNDING_SHARE).all():
                return rounded(trial)
        return None


def shortened(rows: Array, weights: Array) -> Array:
    """The weights with as many low bits dropped as changes the rows' values little."""

    def without(bits: int) -> Array:
        half = (1 << bits) // 2
        return np.asarray((weights + half) >> bits)

    rows = rows.astype(object)
    values = rows @ weights
    harmless, harmful = 0, max(map(abs, weights)).bit_length()
    while harmful - harmless > 2:
        bits = (harmless + harmful) // 2
        errors = (rows @ without(bits) << bits) - values
        if (np.abs(errors) * ROUNDING_SHARE < values).all():
            harmless = bits
        else:
            harmful = bits
    return without(harmless)
