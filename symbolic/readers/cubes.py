"""Cubes: sets of inputs in which some cells are fixed and the rest are free.

A row of a PLA or a truth table is a cube, and so are the inputs at which a clause fails.
"""

from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from certificates.errors import TooLarge

WORDS = 2**29  # written while filling one table
BATCH = 2**18  # words written at once
WORD_CELLS = 6  # The lowest cells number the 64 inputs of one word.
# For each of those cells, the inputs of a word where it is 1.
STRIPES = [
    np.uint64(sum(1 << point for point in range(64) if point >> cell & 1))
    for cell in range(WORD_CELLS)
]


@dataclass(frozen=True)
class Cubes:
    """Cube i holds the inputs that equal ones[i] outside the bits of free[i]."""

    cells: int
    ones: Array
    free: Array

    def union(self, chosen: Array) -> Array:
        """Whether each input lies in a chosen cube. The table is filled a word at a time."""
        ones, free = self.ones[chosen], self.free[chosen]
        patterns = np.full(len(ones), 2**64 - 1, np.uint64)
        for cell, stripe in enumerate(STRIPES[: self.cells]):
            fixed = np.where(ones >> cell & 1, stripe, ~stripe)
            patterns &= np.where(free >> cell & 1, patterns, fixed)
        ends = np.cumsum(1 << np.bitwise_count(free >> WORD_CELLS).astype(np.int64))
        if ends.max(initial=0) > WORDS:
            raise TooLarge(
                f"{len(ones):,} rows with so many free inputs are too much work to expand; "
                "minimise the file first, as with espresso"
            )
        table = np.zeros(max(1, 2**self.cells // 64), "<u8")
        batch_starts = np.flatnonzero(np.diff(ends // BATCH)) + 1
        for rows in np.split(np.arange(len(ones)), batch_starts):
            words = ones[rows] >> WORD_CELLS
            for cell in range(WORD_CELLS, self.cells):
                split = free[rows] >> cell & 1 == 1
                words = np.concatenate([words, words[split] | 1 << (cell - WORD_CELLS)])
                rows = np.concatenate([rows, rows[split]])
            np.bitwise_or.at(table, words, patterns[rows])
        bits = np.unpackbits(table.view(np.uint8), count=2**self.cells, bitorder="little")
        return bits.view(bool)

    def clash(self, some: Array, others: Array, both: Array) -> tuple[int, int]:
        """A cube from each choice, such that both hold the first input that `both` marks."""
        holding = int(both.argmax()) & ~self.free == self.ones
        return int(np.argmax(some & holding)), int(np.argmax(others & holding))


def from_columns(ones: Array, free: Array) -> Cubes:
    """From two Boolean matrices with a row for each cube and a column for each cell."""
    return Cubes(ones.shape[1], row_numbers(ones), row_numbers(free))


def row_numbers(bits: Array) -> Array:
    """Each row of a Boolean matrix as a number whose lowest bit is the first column."""
    numbers = np.zeros(len(bits), np.int32)
    for cell in np.flatnonzero(bits.any(axis=0)).tolist():
        numbers |= bits[:, cell].astype(np.int32) << cell
    return numbers
