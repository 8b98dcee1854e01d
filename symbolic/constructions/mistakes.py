"""The learning rule's inner loop: finding the next mistake quickly, and exactly."""

from collections.abc import Iterator
from operator import mul

import numpy as np

from certificates.arrays import Array

INT64_MAX = 2**63 - 1
# From below these, no run is long enough for a sum to overflow a double at 2^1024.
FLOAT_ENTRY_LIMIT = 2**400
FLOAT_SUM_LIMIT = 2**800
MANTISSA_BITS = 52

# Rows are tested in batches. A smaller batch costs as much as this, in NumPy's overhead.
MIN_BATCH = 16
MAX_BATCH = 2**12  # A larger one is no quicker for each row, and all after a mistake is wasted.


class MistakeFinder:
    """Integer weights, which are wrong on row i if rows[i] . weights < thresholds[i].

    With c the largest magnitude in each column, no partial sum exceeds c . |weights|, and an update
    adds at most c . c to that. So a known number of updates is safe in 64 bits. When none is, the
    weights become Python integers, and doubles settle the rows whose sums are far from zero.
    """

    def __init__(self, rows: Array, thresholds: Array, weights: list[int]) -> None:
        self.column_bounds: list[int] = [max(c, 1) for c in np.abs(rows).max(axis=0).tolist()]
        self.rows = rows
        self.thresholds = thresholds
        self.vector: Array = np.array(weights, object)
        self.float_rows: Array | None = None
        self.batch = MIN_BATCH
        self.safe_updates = 0
        self.choose_arithmetic()

    def weights(self) -> list[int]:
        return list(self.vector.tolist())

    def sum_bound(self) -> int:
        """c . |weights|"""
        return int(sum(map(mul, self.column_bounds, map(abs, self.weights()))))

    def choose_arithmetic(self) -> None:
        """Use 64 bits for as many updates as are safe or, if none is, long integers for good."""
        growth = 1 + sum(c * c for c in self.column_bounds)
        self.safe_updates = (INT64_MAX - self.sum_bound()) // growth
        dtype = np.int64 if self.safe_updates > 0 else object
        self.rows = self.rows.astype(dtype, copy=False)
        self.vector = self.vector.astype(dtype)
        if self.safe_updates <= 0 and self.fits_doubles():
            self.float_rows = self.rows.astype(np.float64)

    def fits_doubles(self) -> bool:
        largest_entry = max(self.column_bounds, default=0)
        return largest_entry < FLOAT_ENTRY_LIMIT and self.sum_bound() < FLOAT_SUM_LIMIT

    def update(self, row: int) -> None:
        self.vector += self.rows[row]
        self.safe_updates -= 1
        if self.safe_updates == 0:  # With long integers the count is negative, and stays so.
            self.choose_arithmetic()

    def epoch(self) -> Iterator[int]:
        """The rows that are wrong when their turn comes. The caller updates in between.

        A batch is about twice as long as the recent gaps between mistakes.
        """
        first, end = 0, len(self.rows)
        while first < end:
            last = first + self.batch
            if self.float_rows is None:
                wrong = self.rows[first:last].dot(self.vector) < self.thresholds[first:last]
            else:
                wrong = self.wrong_by_doubles(self.float_rows, first, last)
            gap = int(wrong.argmax())
            if wrong[gap]:
                self.batch = (self.batch + MIN_BATCH) // 2 + gap
                yield first + gap
                first += gap + 1
            else:
                self.batch = min(2 * self.batch, MAX_BATCH)
                first = last

    def wrong_by_doubles(self, float_rows: Array, first: int, last: int) -> Array:
        """In doubles, a sum of d products is off by less than (d + 3) 2^-52 c . |weights|.

        Sums that are nearer to a threshold, which is 0 or 1, are redone exactly.
        """
        sums = np.einsum("ij,j->i", float_rows[first:last], self.vector.astype(np.float64))
        error = self.sum_bound() * (len(self.column_bounds) + 3) >> MANTISSA_BITS
        wrong: Array = sums < 0
        close = np.flatnonzero(np.abs(sums) <= float(error + 1))
        if len(close):
            exact_sums = self.rows[first + close].dot(self.vector)
            wrong[close] = exact_sums < self.thresholds[first + close]
        return wrong
