"""Cubes: sets of inputs in which some cells are fixed and the rest are free. PLA, CNF and CSV rows are all cubes."""

from dataclasses import dataclass

import numpy as np

from certificates import limits
from certificates.arrays import Array

WORDS = 2**29  # written while filling one table
BATCH = 2**18
# For each of the six lowest cells, the inputs among 64 consecutive ones where it is 1.
STRIPES = [
    np.uint64(sum(1 << point for point in range(64) if point >> cell & 1)) for cell in range(6)
]


@dataclass(frozen=True)
class Cubes:
    """Cube i holds the inputs that equal ones[i] outside the bits of free[i]."""

    cells: int
    ones: Array
    free: Array

    def union(self, chosen: Array) -> Array:
        """Whether each input lies in a chosen cube. The table is filled 64 inputs at a time."""
        ones, free = self.ones[chosen], self.free[chosen]
        patterns = np.full(len(ones), 2**64 - 1, np.uint64)
        for cell, stripe in enumerate(STRIPES[: self.cells]):
            patterns &= np.where(
                free >> cell & 1, patterns, np.where(ones >> cell & 1, stripe, ~stripe)
            )
        ends = np.cumsum(1 << np.bitwise_count(free >> 6).astype(np.int64))
        limits.require("work to expand the rows", int(ends.max(initial=0)), WORDS)
        table = np.zeros(max(1, 2**self.cells // 64), "<u8")
        for rows in np.split(np.arange(len(ones)), np.flatnonzero(np.diff(ends // BATCH)) + 1):
            words = ones[rows] >> 6
            for cell in range(6, self.cells):
                split = free[rows] >> cell & 1 == 1
                words = np.concatenate([words, words[split] | 1 << (cell - 6)])
                rows = np.concatenate([rows, rows[split]])
            np.bitwise_or.at(table, words, patterns[rows])
        return np.unpackbits(table.view(np.uint8), count=2**self.cells, bitorder="little").view(
            bool
        )

    def first(self, chosen: Array, point: int) -> int:
        """The first chosen cube that holds this input."""
        return int(np.argmax(chosen & (point & ~self.free == self.ones)))


def from_columns(ones: Array, free: Array) -> Cubes:
    """From two Boolean matrices with a row for each cube and a column for each cell."""

    def numbers(bits: Array) -> Array:
        packed = np.zeros((len(bits), 4), np.uint8)
        packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1, bitorder="little")
        return packed.view("<i4")[:, 0]

    return Cubes(ones.shape[1], numbers(ones), numbers(free))
