"""A few terms at all points of a box, by products with small matrices.

A term is a product of one factor for each run of axes, so its values follow one run at a time.
Until the last runs, only the few terms that occur need a row, which saves most of the work.
"""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from certificates.arithmetic.binomial import basis
from certificates.arrays import Array
from certificates.meaning.box import Box

RUN_POINTS = 16  # Longer runs take more arithmetic, and shorter ones more passes over memory.


class Transform:
    """`matrices` has one for each run, with a row for each point and a column for each factor."""

    def __init__(self, terms: Array, matrices: Sequence[Array]) -> None:
        """The terms are distinct numbers, in which the first run varies fastest."""
        self.stages = []
        for matrix in matrices:
            later_factors, factors = np.divmod(terms, len(matrix))
            terms, groups = np.unique(later_factors, return_inverse=True)
            self.stages.append((matrix, len(terms), groups * len(matrix) + factors))

    def values(self, weights: Array) -> Array:
        """Of the sum of weight * term, at every point by number."""
        rows = weights[:, None]
        for matrix, groups, places in self.stages:
            spread = np.zeros((groups * len(matrix), rows.shape[1]), rows.dtype)
            spread[places] = rows
            rows = times(matrix, spread).reshape(groups, -1)
        return rows.ravel()

    def sums(self, vector: Array) -> Array:
        """The transpose: for each term, the sum of its values times these weights on points."""
        rows = vector
        for matrix, groups, places in reversed(self.stages):
            rows = times(matrix.T, rows.reshape(groups * len(matrix), -1))[places]
        return rows.ravel()


def times(matrix: Array, rows: Array) -> Array:
    """The matrix times each run of as many rows as it has columns."""
    matrix = matrix.astype(rows.dtype)
    if rows.shape[1] == 1:
        return np.asarray(rows.reshape(-1, len(matrix)) @ matrix.T).reshape(rows.shape)
    return np.asarray(matrix @ rows.reshape(-1, len(matrix), rows.shape[1])).reshape(rows.shape)


def runs(sizes: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The sizes of the axes, in runs of at most RUN_POINTS points where the blocks allow it."""
    parts: list[tuple[int, ...]] = [()]
    for size in reversed(sizes):  # The last runs save the most, so they are the full ones.
        if (size + 1) * prod(other + 1 for other in parts[0]) > RUN_POINTS:
            parts.insert(0, ())
        parts[0] = (size, *parts[0])
    return parts


def binomial_transform(box: Box, terms: Array) -> Transform:
    """For blocks of fewer than RUN_POINTS cells."""
    return Transform(terms, [binomials(run) for run in runs(box.sizes)])


def walsh_transform(cells: int, masks: Array) -> Transform:
    return Transform(masks, [hadamard(len(run), "d") for run in runs((1,) * cells)])


@cache
def binomials(sizes: tuple[int, ...]) -> Array:
    box = Box(sizes)
    points = box.points(np.arange(box.count))
    return basis(points, points).astype(float)


@cache
def hadamard(cells: int, kind: str) -> Array:
    index = np.arange(1 << cells)
    odd = np.bitwise_count(index[:, None] & index) & 1
    return np.asarray(np.where(odd, -1, 1).astype(kind))
