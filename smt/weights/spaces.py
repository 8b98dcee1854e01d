"""The unknown weights and the inequalities on them, with blocks whole or cut into cells."""

from collections import Counter

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import basis, terms_up_to
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.upper import Perceptron
from certificates.weights.parts import Parts, masks
from certificates.weights.perceptrons import Weighted
from certificates.weights.tallies import Tallied, votes
from certificates.weights.tree import symmetry_breaking
from smt.order.bound import sparse
from smt.weights.figures import ByCounts, ByTallies, EveryPoint, Figures, knapsack_work
from symbolic.symmetry.reduction import Reduction

UNKNOWNS = 2**11  # The forms are dense, and each node of the tree solves a program in all of them.
TABULATED = 2**16  # A voting rule with more points is searched by its tallies, if they are fewer.


class Space:
    """An unknown is the mean weight of a term's masks. The first is the constant."""

    def __init__(self, reduction: Reduction, order: int, cut: bool) -> None:
        self.order, self.votes = order, tallying(reduction.predicate) if order == 1 else None
        if cut:
            limits.require("cells with a weight of their own", reduction.predicate.cells, UNKNOWNS)
        sizes = tuple((1,) * size if cut else (size,) for size in reduction.box.sizes)
        self.parts = Parts(reduction.merges, sizes if cut else ())
        self.owners = np.array(
            [owner for owner, block in enumerate(sizes) for _ in block], np.int64
        )
        self.box = box = Box(tuple(size for block in sizes for size in block))
        self.terms = tuple(terms_up_to(box, order))
        limits.require("unknown weights", len(self.terms), UNKNOWNS, advice="try a lower order")
        self.powers = box.points(self.terms)
        self.counts = masks(box, self.powers)
        self.symmetry_breaking = symmetry_breaking(self.parts, self.powers)
        self.sums = orbit_sums(self.powers, self.owners)
        self.figures: Figures
        if self.votes is not None:
            factors = [self.votes[1 + owner] for owner in self.owners]
            self.figures = ByTallies(self.votes[0], factors, box, self.powers)
        elif cut and order == 1:
            self.figures = ByCounts(reduction, self.owners, self.powers)
        else:
            self.figures = EveryPoint(reduction, box, self.owners, self.powers)

    def weight(self, weights: Array) -> int:
        return int(self.counts @ np.abs(weights))

    def violated(self, weights: Array, unit: int, slack: float) -> tuple[Array, Array]:
        """The points where weights / unit miss by most, and by more than the slack; their signs."""
        signs, values = self.figures.signs, self.figures.worst(weights)
        misses = np.where(signs > 0, -values, values + unit)
        (classes,) = np.nonzero((misses > slack) & (signs != 0))
        if not len(classes):
            return np.zeros((0, len(self.box.sizes)), np.int64), classes
        most = len(weights) + 8
        if len(classes) > most:
            worst = classes[np.argpartition(-misses[classes], most // 2)[: most // 2]]
            evenly_spread = classes[np.linspace(0, len(classes) - 1, most // 2).astype(int)]
            classes = np.union1d(worst, evenly_spread)
        return self.figures.points(weights, classes), signs[classes]

    def rows(self, points: Array, signs: Array) -> Array:
        return np.asarray(basis(points, self.powers).astype(object) * signs[:, None].astype(object))

    def completed(self, weights: Array) -> Array | None:
        """These weights with the least constant that makes them a perceptron, if any does."""
        weights = np.append(0, weights[1:]).astype(object)
        fits_64_bits = self.weight(weights) < 2**58
        values = self.figures.worst(weights.astype(np.int64) if fits_64_bits else weights)
        accepted, rejected = values[self.figures.signs > 0], values[self.figures.signs < 0]
        if len(accepted) and len(rejected) and accepted.min() <= rejected.max():
            return None
        weights[0] = -int(accepted.min() if len(accepted) else rejected.max() + 1)
        return weights

    def weighted(self, weights: Array) -> Weighted:
        """The upper bound's witness. At order 1, a block's cells of equal weight make one part."""
        parts, numbers = self.parts, self.terms
        if self.order == 1 and parts.sizes:
            cell_weights = weights @ self.powers
            sizes, part_weights = [], [weights[0]]
            for owner in range(len(parts.sizes)):
                cells_by_weight = Counter(sorted(cell_weights[self.owners == owner], reverse=True))
                sizes.append(tuple(cells_by_weight.values()))
                part_weights += cells_by_weight.keys()
            parts = Parts(parts.merges, tuple(sizes))
            numbers = tuple(terms_up_to(Box(tuple(size for block in sizes for size in block)), 1))
            weights = np.array(part_weights, object)
        polynomial = Perceptron(*sparse(numbers, weights))
        return Weighted(parts, polynomial if self.votes is None else Tallied(polynomial))


def orbit_sums(powers: Array, owners: Array) -> Array:
    """Sums over masks that swaps within blocks exchange. A branch on one serves for every swap."""
    counts = powers @ (owners[:, None] == np.unique(owners))
    _, orbit, sizes = np.unique(counts, axis=0, return_inverse=True, return_counts=True)
    return np.asarray(np.flatnonzero(sizes > 1)[:, None] == orbit.ravel(), np.int64)


def tallying(predicate: Predicate) -> list[int] | None:
    """The votes of a rule that has fewer tallies than points."""
    box = predicate.box
    if box.count <= TABULATED or (rule := votes(predicate)) is None:
        return None
    return rule if knapsack_work(rule[1:], box) < box.count else None
