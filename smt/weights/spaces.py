"""The unknown weights and the inequalities on them, with every block whole or cut into its cells."""

from itertools import groupby

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.binomial import basis
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.upper import Perceptron
from certificates.weights.statement import Parts, Weighted, masks, terms, twins
from certificates.weights.tallies import Tallied, votes
from smt.order.bound import sparse
from smt.weights.figures import ByCounts, ByTallies, EveryPoint, Figures
from symbolic.symmetry.reduction import Reduction

UNKNOWNS = 2**11
TABULATED = 2**16  # A voting rule with more points is searched by its tallies, if they are fewer.


class Space:
    """An unknown is the mean weight of a term's masks. The first is the constant."""

    def __init__(self, reduction: Reduction, order: int, cut: bool) -> None:
        self.order, self.votes = order, tallying(reduction.predicate) if order == 1 else None
        limits.require(
            "cells with a weight of their own", reduction.predicate.cells * cut, UNKNOWNS
        )
        sizes = tuple((1,) * size if cut else (size,) for size in reduction.box.sizes)
        self.parts = Parts(reduction.merges, sizes if cut else ())
        self.owners = np.array(
            [owner for owner, block in enumerate(sizes) for _ in block], np.int64
        )
        self.box = box = Box(tuple(size for block in sizes for size in block))
        self.terms = tuple(terms(box, order))
        limits.require("unknown weights", len(self.terms), UNKNOWNS)
        self.powers = box.points(self.terms)
        self.counts = masks(box, self.powers)
        self.twins = twins(self.parts, self.powers)
        self.sums = orbit_sums(self.powers, self.owners)
        self.figures: Figures
        if self.votes is not None:
            self.figures = ByTallies(
                self.votes[0], [self.votes[1 + owner] for owner in self.owners], box, self.powers
            )
        elif cut and order == 1:
            self.figures = ByCounts(reduction, self.owners, self.powers)
        else:
            self.figures = EveryPoint(reduction, box, self.owners, self.powers)

    def weight(self, weights: Array) -> int:
        return int(self.counts @ np.abs(weights))

    def violated(self, weights: Array, unit: int, slack: float) -> tuple[Array, Array]:
        """The points where weights / unit miss by most, and by more than the slack; and their signs."""
        signs, values = self.figures.signs, self.figures.worst(weights)
        misses = np.where(signs > 0, -values, values + unit)
        (classes,) = np.nonzero((misses > slack) & (signs != 0))
        if not len(classes):
            return np.zeros((0, len(self.box.sizes)), np.int64), classes
        most = len(weights) + 8
        if len(classes) > most:
            worst = classes[np.argpartition(-misses[classes], most // 2)[: most // 2]]
            classes = np.union1d(
                worst, classes[np.linspace(0, len(classes) - 1, most // 2).astype(int)]
            )
        return self.figures.points(weights, classes), signs[classes]

    def rows(self, points: Array, signs: Array) -> Array:
        return np.asarray(basis(points, self.powers).astype(object) * signs[:, None].astype(object))

    def completed(self, weights: Array) -> Array | None:
        """These integer weights with the least constant that makes them a perceptron, if any does."""
        weights = np.append(0, weights[1:]).astype(object)
        values = self.figures.worst(
            weights.astype(np.int64) if self.weight(weights) < 2**58 else weights
        )
        accepted, rejected = values[self.figures.signs > 0], values[self.figures.signs < 0]
        if len(accepted) and len(rejected) and accepted.min() <= rejected.max():
            return None
        weights[0] = -int(accepted.min() if len(accepted) else rejected.max() + 1)
        return weights

    def weighted(self, weights: Array) -> Weighted:
        """The upper bound's witness. At order 1, a block's cells of equal weight make one part."""
        parts, numbers = self.parts, self.terms
        if self.order == 1 and parts.sizes:
            cells = weights @ self.powers
            runs = [
                [
                    (weight, sum(size for _, size in run))
                    for weight, run in groupby(block, lambda pair: pair[0])
                ]
                for owner, sizes in enumerate(parts.sizes)
                for block in [
                    sorted(zip(cells[self.owners == owner], sizes, strict=True), reverse=True)
                ]
            ]
            parts = Parts(parts.merges, tuple(tuple(size for _, size in block) for block in runs))
            numbers = tuple(terms(Box(tuple(size for block in parts.sizes for size in block)), 1))
            weights = np.array(
                [weights[0], *(weight for block in runs for weight, _ in block)], object
            )
        polynomial = Perceptron(*sparse(numbers, weights))
        return Weighted(parts, polynomial if self.votes is None else Tallied(polynomial))


def orbit_sums(powers: Array, owners: Array) -> Array:
    """Sums over masks that swaps within blocks exchange. A branch on one does not have to be repeated for each swap."""
    counts = powers @ (owners[:, None] == np.unique(owners))
    _, orbit, sizes = np.unique(counts, axis=0, return_inverse=True, return_counts=True)
    return np.asarray(np.flatnonzero(sizes > 1)[:, None] == orbit.ravel(), np.int64)


def tallying(predicate: Predicate) -> list[int] | None:
    """The votes of a rule that has fewer tallies than points."""
    box = predicate.box
    if box.count <= TABULATED or (found := votes(predicate)) is None:
        return None
    tallies = sum(abs(factor) * size for factor, size in zip(found[1:], box.sizes, strict=True))
    return found if (tallies + 2**10) * sum(box.sizes) < box.count else None
