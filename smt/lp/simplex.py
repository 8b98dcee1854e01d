"""The dual simplex method in integers. It cannot fail, but suits few unknowns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from flint import fmpz, fmpz_mat

from certificates.arrays import Array
from smt.lp.integers import primitive
from smt.lp.matrices import entries, to_flint

Multipliers: TypeAlias = dict[int, int]  # positive, by the place of their row

# After so many pivots per unknown without progress, the least-index rule rules out a cycle.
STALLED_PIVOTS = 4
BATCH_ROWS = 4  # per unknown: enough that a batch often holds a dual, and few enough to scan


@dataclass(frozen=True)
class Program:
    """Minimise cost . x where rows . x >= bounds, all Python integers. The minimum is bounded."""

    rows: Array
    bounds: Array
    cost: Array


@dataclass(frozen=True)
class Optimum:
    """The multipliers sum the rows to a multiple of the cost; if there is no point, to zero."""

    point: Array | None  # times the denominator
    denominator: int
    multipliers: Multipliers
    basis: tuple[int, ...] = ()


def minimise(program: Program, start: Sequence[int]) -> Optimum:
    """Starts from independent rows of which the cost is a combination with factors >= 0."""
    basis = Basis.of(program, start)
    outcome = basis.satisfy(program.rows, program.bounds, positive_suffices=False)
    if isinstance(outcome, dict):
        return Optimum(None, 1, outcome)
    multipliers = by_row(basis.rows, basis.multipliers)
    return Optimum(outcome, int(basis.determinant), multipliers, tuple(basis.rows))


def positive_solution(rows: Array, priorities: Array | None = None) -> Array | Multipliers:
    """Integer weights that make every row positive, or else multipliers that sum rows to zero.

    By Gordan's theorem exactly one of them exists. Rows of high priority are taken first, and the
    others only if the weights so far fail on them.
    """
    unknowns = rows.shape[1]
    order = np.arange(len(rows)) if priorities is None else np.argsort(-priorities, kind="stable")
    basis, taken, waiting = Basis.empty(unknowns), order[:0], order
    while len(waiting):
        taken = np.r_[taken, waiting[: BATCH_ROWS * unknowns]]
        ones = np.ones(len(taken), object)
        outcome = basis.satisfy(rows[taken].astype(object), ones, positive_suffices=True)
        if isinstance(outcome, dict):
            return {int(taken[place]): multiplier for place, multiplier in outcome.items()}
        weights = np.array(primitive(outcome), object)
        waiting = order[rows[order] @ weights <= 0]
    return weights


def by_row(rows: Iterable[int], multipliers: Iterable[int]) -> Multipliers:
    """The non-zero multipliers, divided by their gcd."""
    pairs = zip(rows, primitive(multipliers), strict=True)
    return {row: multiplier for row, multiplier in pairs if multiplier}


FREE = -1  # in a basis, a slot that no row has taken yet: it holds its unknown at zero


@dataclass
class Basis:
    """One tight row for each unknown, of which the cost is a combination with multipliers >= 0.

    A row that takes a free slot is added to the cost, so an empty basis needs no cost to start.
    """

    rows: list[int]
    determinant: fmpz  # positive
    inverse: fmpz_mat  # times the determinant
    multipliers: list[fmpz]  # times the determinant

    @staticmethod
    def empty(unknowns: int) -> "Basis":
        identity = to_flint(np.eye(unknowns, dtype=int))
        return Basis([FREE] * unknowns, fmpz(1), identity, [fmpz(0)] * unknowns)

    @staticmethod
    def of(program: Program, rows: Sequence[int]) -> "Basis":
        square = to_flint(program.rows[list(rows)])
        determinant = abs(square.det())
        inverse, _ = (square.inv() * determinant).numer_denom()
        multipliers = (to_flint(program.cost[None]) * inverse).entries()
        return Basis(list(rows), determinant, inverse, multipliers)

    def satisfy(self, rows: Array, bounds: Array, positive_suffices: bool) -> Array | Multipliers:
        """Pivot to a vertex that violates no row, and return it times the determinant.

        If there is none, return multipliers that sum the rows to zero.
        """
        matrix, all_bounds = to_flint(rows), to_flint(bounds)
        row_bits = [int(length).bit_length() for length in np.abs(rows).sum(axis=1)]
        stalled = 0
        while True:
            tight = fmpz_mat([[0 if row == FREE else bounds[row]] for row in self.rows])
            vertex = self.inverse * tight
            floor = all_bounds if positive_suffices else all_bounds * self.determinant
            gaps = (floor - matrix * vertex).entries()
            violations = {
                row: gap.bit_length() - row_bits[row] for row, gap in enumerate(gaps) if gap > 0
            }
            if not violations:
                return entries(vertex)
            may_cycle = stalled > STALLED_PIVOTS * len(self.rows)
            entering = min(violations) if may_cycle else max(violations, key=violations.__getitem__)
            shares = (to_flint(rows[entering][None]) * self.inverse).entries()
            slot = self.leaving(shares)
            if slot is None:
                factors = [self.determinant, *(-share for share in shares)]
                return by_row([entering, *self.rows], factors)
            progress = self.multipliers[slot] or self.rows[slot] == FREE
            stalled = 0 if progress else stalled + 1
            self.pivot(entering, slot, shares)

    def leaving(self, shares: list[fmpz]) -> int | None:
        """A free slot that the new row can take; else the slot whose multiplier is zero first."""
        best = None
        for slot, (row, share) in enumerate(zip(self.rows, shares, strict=True)):
            if row == FREE and share:
                return slot
            if share > 0 and (best is None or self.leaves_before(slot, best, shares)):
                best = slot
        return best

    def leaves_before(self, slot: int, other: int, shares: list[fmpz]) -> bool:
        """The ratio test, with ties going to the lesser row."""
        ratio = self.multipliers[slot] * shares[other]
        other_ratio = self.multipliers[other] * shares[slot]
        return bool((ratio, self.rows[slot]) < (other_ratio, self.rows[other]))

    def pivot(self, row: int, slot: int, shares: list[fmpz]) -> None:
        """Bareiss's step: every division by the old determinant is exact."""
        pivot = shares[slot]
        divisor = self.determinant if pivot > 0 else -self.determinant
        step = list(shares)
        step[slot] = pivot - self.determinant
        column = fmpz_mat([[self.inverse[i, slot]] for i in range(len(self.rows))])
        self.inverse = (self.inverse * pivot - column * fmpz_mat([step])) / divisor
        leaving = self.multipliers[slot]
        self.multipliers = [
            (multiplier * pivot - leaving * share) // divisor
            for multiplier, share in zip(self.multipliers, step, strict=True)
        ]
        self.determinant = abs(pivot)
        if self.rows[slot] == FREE:
            self.multipliers[slot] = self.determinant
        self.rows[slot] = row
