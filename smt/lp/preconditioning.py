"""Unknowns in which integer rows of any size make a well-conditioned floating-point problem."""

import numpy as np

from certificates.arrays import Array
from smt.lp.integers import proportional
from smt.lp.matrices import independent_columns, product

ENTRY_BITS = 400  # so that the squares of entries fit in a double
SAMPLE_ROWS = 20  # per unknown: enough to show the directions in which the rows point

# Condition numbers of the change of unknowns.
BALANCED = 3  # of the changed rows: a further round gains little
FLOATS_SUFFICE = 1e9  # leaves seven digits
AFTER_EXACT_PART = 1e6  # leaves ten; one more exact round costs little
LAST_ROUND = 1e11  # beyond it, the next singular values are mostly rounding error
GREATEST_STRETCH = 1e12

BALANCING_ROUNDS = 8
EXACT_ROUNDS = 40  # Each takes up about 36 bits of the entries' range.
REFINING_STRETCH = 1e5  # the most in one refinement, so that the other rows stay distinct


class Preconditioner:
    """A change of unknowns after which the rows, at length 1, point evenly in all directions.

    This is Forster's transform. Where doubles cannot hold the change, its first part is an integer
    matrix that is applied exactly.
    """

    def __init__(self, rows: Array) -> None:
        unknowns = rows.shape[1]
        sample = rows[:: len(rows) // (SAMPLE_ROWS * unknowns) + 1]
        self.exact: Array | None = None
        self.floating, condition = balancing(unit_rows(sample))
        if condition < FLOATS_SUFFICE:
            return
        columns = independent_columns(sample)
        if len(columns) < unknowns:
            sample, columns = rows, independent_columns(rows)
        self.exact = np.eye(unknowns, dtype=np.int64)[:, columns].astype(object)
        for _ in range(EXACT_ROUNDS):
            self.floating, condition = balancing(unit_rows(product(sample, self.exact)))
            if condition < AFTER_EXACT_PART:
                return
            self.exact = self.whole_change()
        self.floating = np.eye(len(columns))

    def whole_change(self) -> Array:
        floating = proportional(self.floating)
        return floating if self.exact is None else product(self.exact, floating)

    def refine(self, floats: Array) -> None:
        """These changed rows only seemed to sum to zero: stretch them where they are short."""
        singular, directions = singular_directions(floats)
        self.exact = self.whole_change()
        self.floating = directions / np.maximum(singular, singular[0] / REFINING_STRETCH)

    def floats(self, rows: Array) -> Array:
        """The rows in the new unknowns, at length 1."""
        if self.exact is not None:
            rows = product(rows, self.exact)
        return unit_rows(unit_rows(rows) @ self.floating)

    def weights(self, solution: Array) -> Array:
        """Integer weights for the original rows, from a solution in the new unknowns."""
        weights = proportional(self.floating @ solution)
        return weights if self.exact is None else np.asarray(self.exact @ weights)


def balancing(rows: Array) -> tuple[Array, float]:
    """A change of unknowns that spreads these unit rows evenly, and its condition number."""
    change, condition = np.eye(rows.shape[1]), 1.0
    for _ in range(BALANCING_ROUNDS):
        singular, directions = singular_directions(unit_rows(rows @ change))
        floor = singular[0] * condition / GREATEST_STRETCH
        stretches = singular[0] / np.maximum(singular, floor)
        change = change @ (directions * stretches)
        condition = float(np.linalg.cond(change))
        if stretches[-1] < BALANCED or condition > LAST_ROUND:
            break
    return change, condition


def unit_rows(rows: Array) -> Array:
    """As floats, each scaled to length 1."""
    if rows.dtype == object:
        excess = [max(0, largest.bit_length() - ENTRY_BITS) for largest in np.abs(rows).max(axis=1)]
        rows = rows >> np.array(excess, object)[:, None]
    floats = rows.astype(float)
    lengths = np.linalg.norm(floats, axis=1, keepdims=True)
    return np.asarray(floats / np.maximum(lengths, 1e-300))


def singular_directions(rows: Array) -> tuple[Array, Array]:
    """The singular values, one for each unknown, and their directions as columns."""
    _, singular, directions = np.linalg.svd(np.linalg.qr(rows, mode="r"))
    return np.pad(singular, (0, len(directions) - len(singular))), directions.T
