"""Predicates on at most five cells, each as a 32-bit number whose bit x is its value on figure x.

A move permutes the cells, negates some of them, and perhaps negates the predicate.
"""

import numpy as np

from certificates.arrays import Array, batches
from certificates.costs.census import TABLES_AT_ONCE

FIGURES = 32


def truth(cells: int, tables: Array) -> Array:
    """A row for each table: whether it accepts each figure."""
    figures = np.arange(2**cells, dtype=np.uint32)
    return np.asarray((tables[:, None] >> figures) & 1 == 1)


def masks(cells: int, order: int) -> Array:
    """A row for each mask of at most `order` cells, by number: its value on each figure."""
    figures = np.arange(2**cells)
    chosen = figures[np.bitwise_count(figures) <= order, None]
    return np.asarray(figures & chosen == chosen, np.int64)


def orbits(cells: int, tables: Array) -> tuple[Array, Array]:
    """For each table: the least that a move takes it to, and how many different ones there are.

    That number is the number of moves, divided by the number of those that fix the least table.
    """
    least, sizes = np.empty_like(tables), np.empty(len(tables), np.int64)
    for batch in batches(len(tables), TABLES_AT_ONCE):
        moved = images(cells, tables[batch])
        least[batch] = moved.min(axis=0)
        fixing = (moved == least[batch]).sum(axis=0, dtype=np.uint16)
        sizes[batch] = 2 * len(moved) // fixing
    return least, sizes


def images(cells: int, tables: Array) -> Array:
    """A row for each way to permute and negate cells: the lesser of each image and its negation."""
    moved = tables[None, :]
    # A permutation of cells 0..j is one of 0..j-1, and then at most one swap with j.
    for j in range(cells):
        moved = np.concatenate([moved, *(exchanged(moved, 1 << i, 1 << j) for i in range(j))])
    for j in range(cells):
        moved = np.concatenate([moved, exchanged(moved, 0, 1 << j)])
    return np.asarray(np.minimum(moved, moved ^ (2**2**cells - 1)))


def exchanged(tables: Array, low: int, high: int) -> Array:
    """Swap the cells whose bits are low < high; with low = 0, negate the cell `high`."""
    moving_up = sum(1 << figure for figure in range(FIGURES) if figure & (low | high) == low)
    distance = high - low
    differing = (tables ^ (tables >> distance)) & moving_up
    return np.asarray(tables ^ differing ^ (differing << distance))
