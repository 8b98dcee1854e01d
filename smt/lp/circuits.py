"""Duals on the fewest rows, for few unknowns: doubles choose the rows, and a kernel is exact."""

import numpy as np

from certificates.arrays import Array, batches
from smt.lp.matrices import left_kernel
from smt.lp.simplex import Multipliers, by_row, positive_solution

RANK_TOLERANCE = 1e-12  # of a singular value, as a share of the largest


def sparse_dual(rows: Array, floats: Array, multipliers: Array) -> Multipliers | None:
    """From multipliers that nearly sum `floats` to zero: the rows, scaled and in any unknowns."""
    places = caratheodory_rows(floats, multipliers)
    while len(places):
        # A dual is a positive vector in the kernel, which has few dimensions.
        kernel = left_kernel(rows[places])
        used = (kernel != 0).any(axis=1)
        places, kernel = places[used], kernel[used]
        if not len(places):
            break
        outcome = positive_solution(kernel)
        if not isinstance(outcome, dict):
            return by_row(places.tolist(), kernel @ outcome)
        places = np.delete(places, list(outcome))  # These are zero in every dual.
    return None


def caratheodory_rows(rows: Array, multipliers: Array) -> Array:
    """Rows, one more than their rank, that other multipliers >= 0 give the same sum."""
    order = np.argsort(-multipliers)[: np.count_nonzero(multipliers > 0)]
    batch, multipliers = rows.shape[1] + 1, multipliers.copy()
    places = order[:0]
    for part in batches(len(order), batch):
        places = np.r_[places, order[part]]
        multipliers[places], needed = thinned(rows[places], multipliers[places])
        places = places[needed]
    return places


def thinned(rows: Array, multipliers: Array) -> tuple[Array, Array]:
    """Follow each direction that changes no sum until a multiplier is zero, and keep it zero.

    Returns the new multipliers, and which rows are still needed.
    """
    left, singular, _ = np.linalg.svd(np.c_[rows, np.ones(len(rows))])
    rank = np.count_nonzero(singular > RANK_TOLERANCE * singular[0])
    directions, needed = left[:, rank:].T, np.ones(len(rows), bool)
    while len(directions):
        rates = np.where(needed, directions[0] / multipliers, 0)
        leaving = int(np.abs(rates).argmax())
        multipliers = np.maximum(multipliers * (1 - rates / rates[leaving]), 1e-100)
        needed[leaving] = False
        pivot = int(np.abs(directions[:, leaving]).argmax())
        factors = directions[:, leaving] / directions[pivot, leaving]
        directions = np.delete(directions - np.outer(factors, directions[pivot]), pivot, axis=0)
    return multipliers, needed
