"""Ways to find the figures on which given weights do worst, by classes of figures of one sign."""

from typing import Protocol

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import spread, transform
from certificates.arithmetic.knapsack import least_sums
from certificates.arrays import Array
from certificates.meaning.box import Box
from symbolic.symmetry.reduction import Reduction

VISITED = 2**24  # at every node of the tree
VOTER_OVERHEAD = 2**10  # what NumPy's calls for one voter cost, in tallies
FEWER = "try fewer cells, or give interchangeable cells as one block"


class Figures(Protocol):
    """Weights are one for each term, the constant first, and are floats or Python integers."""

    signs: Array

    def worst(self, weights: Array) -> Array:
        """The polynomial's least value in each accepted class, and its greatest in the others."""

    def points(self, weights: Array, classes: Array) -> Array:
        """Where it takes those values."""


class EveryPoint:
    """Each point is a class of its own. `owners` gives the block that each axis is a part of."""

    def __init__(self, reduction: Reduction, box: Box, owners: Array, powers: Array) -> None:
        limits.require("points for the search of weights", box.count, VISITED, advice=FEWER)
        self.box, self.terms, self.order = box, box.numbers(powers), int(powers.sum(axis=1).max())
        strides = [Box(reduction.box.sizes[:owner]).count for owner in owners]
        self.signs = reduction.signs[box.totals(strides)]

    def worst(self, weights: Array) -> Array:
        return transform(spread(self.box, self.terms, weights), self.box, self.order)

    def points(self, weights: Array, classes: Array) -> Array:
        return self.box.points(classes)


class ByCounts:
    """At order 1, with a weight for each cell: the figures with given counts are a class."""

    def __init__(self, reduction: Reduction, owners: Array, powers: Array) -> None:
        limits.require(
            "points for the search of weights", reduction.box.count, VISITED, advice=FEWER
        )
        self.box, self.signs, self.powers = reduction.box, reduction.signs, powers
        owner = owners[powers[1:].argmax(axis=1)]
        self.blocks = [1 + np.flatnonzero(owner == block) for block in range(len(self.box.sizes))]

    def worst(self, weights: Array) -> Array:
        least = most = weights[:1]
        for terms in self.blocks:
            rising = np.sort(weights[terms])
            least = np.add.outer(np.append(0, np.cumsum(rising)), least).ravel()
            most = np.add.outer(np.append(0, np.cumsum(rising[::-1])), most).ravel()
        return np.where(self.signs > 0, least, most)

    def points(self, weights: Array, classes: Array) -> Array:
        chosen = np.zeros((len(classes), len(weights)), np.int64)
        accepted = self.signs[classes, None] > 0
        for terms, counts in zip(self.blocks, self.box.points(classes).T, strict=True):
            rank = np.arange(len(terms))
            rising = terms[np.lexsort((-rank, weights[terms]))]
            chosen[:, rising] = np.where(accepted, rank, rank[::-1]) < counts[:, None]
        return np.asarray(chosen @ self.powers)


def knapsack_work(factors: list[int], box: Box) -> int:
    tallies = sum(abs(factor) * size for factor, size in zip(factors, box.sizes, strict=True))
    return (tallies + VOTER_OVERHEAD) * sum(box.sizes)


class ByTallies:
    """At order 1, for a voting rule: one tally is a class, whose worst is a knapsack's best."""

    def __init__(self, constant: int, factors: list[int], box: Box, powers: Array) -> None:
        """`factors` are the votes of a cell on each axis."""
        work, advice = knapsack_work(factors, box), "try votes rounded to fewer digits"
        limits.require("tallies times voters", work, 2 * VISITED, advice=advice)
        self.axes, self.powers = np.repeat(np.arange(len(factors)), box.sizes), powers
        self.factors = [factors[axis] for axis in self.axes]
        *_, least = least_sums(self.factors, np.zeros(len(self.axes), np.int64))
        lowest = constant + sum(factor for factor in self.factors if factor < 0)
        self.signs = np.where(np.arange(len(least)) >= -lowest, 1, -1) * (least == 0)

    def cells(self, weights: Array) -> Array:
        return np.asarray((weights @ self.powers)[self.axes])

    def worst(self, weights: Array) -> Array:
        *_, least = least_sums(self.factors, self.cells(weights))
        *_, most = least_sums(self.factors, -self.cells(weights))
        return np.asarray(weights[0] + np.where(self.signs > 0, least, -most))

    def points(self, weights: Array, classes: Array) -> Array:
        points = np.zeros((len(classes), self.powers.shape[1]), np.int64)
        for sign in (1, -1):
            (side,) = np.nonzero(self.signs[classes] == sign)
            stages = [
                least.copy() for least in least_sums(self.factors, sign * self.cells(weights))
            ]
            tallies = classes[side]
            for voter in reversed(range(len(self.axes))):
                taken = stages[voter + 1][tallies] < stages[voter][tallies]
                points[side, self.axes[voter]] += taken
                tallies = tallies - taken * self.factors[voter]
        return points
