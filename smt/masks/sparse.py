"""Perceptrons with few terms, by reweighted L1 minimisation with random restarts.

The linear programs hold only the points and terms that have mattered so far. Fast transforms
over the whole box find the others.
"""

from collections.abc import Iterator
from math import comb, inf

import numpy as np

from certificates.arrays import Array
from certificates.masks.polynomials import Polynomial, values
from certificates.masks.terms import along_axes, layer_sum
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.weights.parts import Parts
from smt.effort import Effort
from smt.lp.highs import Model
from smt.lp.integers import primitive, rounded
from smt.order.bound import sparse
from smt.outer import over_axes

LAYER_TERMS = 2**30  # A layer of a block with more terms is not tried.
PENALTY = 1e7  # for each unit by which a point's margin falls short
NEW_AT_ONCE = 32  # points, and terms; or as many as the program has already, up to
MOST_AT_ONCE = 256
REWEIGHTINGS, PRUNINGS = 4, 8
SMALL_WEIGHT = 0.1  # as a share of the mean: weights below it cost nearly the same
ZERO = 1e-7
SCALES = (*range(1, 8), *(2**bits for bits in range(3, 50, 2)))  # for the smallest weight

# The first try has the least order, if that is low. The next make a term dearer with each cell.
LOW_DEGREES, GROWTHS = 3, (4.0, 1.0, 2.0)
FIRST_TRIES = 1 + len(GROWTHS)
BARRED_COST = 1e3
KEPT_COST = 0.1
NOISE = 0.4  # of the logarithm of a cost


class SparseSearch:
    """The unknown of a point of the box is the weight of the mean of the terms that it stands for.

    HiGHS has the dual program, with a column for each point and a row for each term.
    """

    def __init__(
        self, parts: Parts, predicate: Predicate, basis: str, order: int, effort: Effort
    ) -> None:
        """The predicate is in the parts' counts."""
        self.parts, self.basis, self.effort = parts, basis, effort
        self.box, self.signs = predicate.box, predicate.table
        self.sizes = [layer_sizes(cells, order) for cells in self.box.sizes]
        axes = list(zip(self.box.sizes, self.sizes, strict=True))
        self.means = [layer_means(basis, cells, sizes) for cells, sizes in axes]
        self.layers = Box(tuple(len(sizes) - 1 for sizes in self.sizes))
        counts = [np.array([comb(cells, k) for k in sizes], float) for cells, sizes in axes]
        self.counts = over_axes(np.multiply, counts)
        self.degrees = over_axes(np.add, self.sizes)
        self.charges = np.where(self.degrees > order, inf, self.counts)
        self.charges[0] = basis == "parity"
        self.model = Model(np.zeros(0), np.zeros(0))
        self.points, self.terms = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self.random, self.tries = np.random.default_rng(0), 0
        self.current = np.zeros(0, np.int64)  # the terms from which the next try strays

    def attempt(self, bound: float) -> Iterator[tuple[int, Polynomial]]:
        """One more try: ever sparser perceptrons with fewer terms than the bound, and how many."""
        for weights in self.ever_sparser():
            terms = np.flatnonzero(weights)
            count = self.charges[terms].sum()
            if not len(self.current) or count <= self.charges[self.current].sum():
                self.current = terms
            if count < bound and (polynomial := self.polynomial(terms, weights[terms])):
                bound = count
                yield int(count), polynomial

    def ever_sparser(self) -> Iterator[Array]:
        """Make small weights dearer a few times. Then try to do without the smallest."""
        costs = self.next_costs()
        factors = np.where(costs >= BARRED_COST * self.charges, BARRED_COST, 1)
        weights = np.zeros(len(costs))
        for _ in range(REWEIGHTINGS):
            last, solution = weights, self.minimise(costs)
            if solution is None:
                return
            yield (weights := solution)
            if np.array_equal(weights != 0, last != 0):
                break
            sizes = np.abs(weights) / np.abs(weights[weights != 0]).mean()
            costs = factors * self.charges / (sizes + SMALL_WEIGHT)
        terms = np.flatnonzero((weights != 0) & (self.charges > 0))
        if self.charges[terms].sum() > self.charges[self.current].sum():
            return
        for term in terms[np.argsort(np.abs(weights[terms]))[:PRUNINGS]]:
            costs = np.where((weights != 0) | (self.charges == 0), self.charges > 0, inf)
            costs[term] = inf
            if weights[term] and (solution := self.minimise(costs)) is not None:
                yield (weights := solution)

    def next_costs(self) -> Array:
        """After the first tries: keep most of the current terms, and bar a few."""
        self.tries += 1
        if self.tries == 1:
            return self.least_degree_costs()
        if self.tries <= FIRST_TRIES or not len(self.current):
            growth = GROWTHS[self.tries % len(GROWTHS)]
            factors = np.minimum(growth ** np.minimum(self.degrees, 20), BARRED_COST / 2)
            return np.asarray(self.charges * factors)
        factors = np.exp(NOISE * self.random.standard_normal(len(self.charges)))
        factors[self.current] *= KEPT_COST
        factors[self.random.choice(self.current, self.random.integers(1, 4))] = BARRED_COST
        return np.asarray(self.charges * factors)

    def least_degree_costs(self) -> Array:
        for degree in np.unique(self.degrees)[1 : 1 + LOW_DEGREES]:
            costs = np.where(self.degrees <= degree, self.charges, inf)
            if self.minimise(costs) is not None:
                return costs
        return self.charges

    def entries(self, points: Array, terms: Array) -> Array:
        """The mean of each layer of terms (a column) at each point, times the point's sign."""
        product = self.signs[points, None] * np.ones(len(terms))
        pairs = zip(self.box.points(points).T, self.layers.points(terms).T, strict=True)
        for means, (counts, places) in zip(self.means, pairs, strict=True):
            product *= means[np.ix_(counts, places)]
        return np.asarray(product)

    def minimise(self, costs: Array) -> Array | None:
        """Weights of least cost with margin 1 at every point, or None if none were found."""
        weights, multipliers = np.zeros(self.layers.count), np.zeros(self.box.count)
        while True:
            if len(self.points):
                self.model.bound_rows(-costs[self.terms], costs[self.terms])
                solution = self.model.solve(self.effort)
                if solution is None:
                    return None
                weights[self.terms], multipliers[self.points] = (
                    -solution.row_duals,
                    solution.columns,
                )
            self.effort.spend(100 + self.box.count * sum(map(len, self.sizes)) / 200)
            margins = self.signs * along_axes(self.means, weights)
            shortfalls = np.where(self.signs != 0, 1 - margins, 0)
            sums = along_axes([means.T for means in self.means], self.signs * multipliers)
            if self.add_terms(np.abs(sums) / (costs + ZERO) - 1):
                continue
            if multipliers.max() > PENALTY / 2:
                return None
            if not self.add_points(shortfalls):
                weights[np.abs(weights) < ZERO] = 0
                return weights if shortfalls.max() < 1 / 2 else None

    def add_terms(self, gains: Array) -> bool:
        terms = most_urgent(gains, self.terms)
        self.model.add_rows(self.entries(self.points, terms).T)
        self.terms = np.r_[self.terms, terms]
        return len(terms) > 0

    def add_points(self, shortfalls: Array) -> bool:
        noise = 1 + self.random.random(len(shortfalls)) / 100  # Ties would fall in one corner.
        points = most_urgent(shortfalls * noise, self.points)
        ones = np.ones(len(points))
        self.model.add_columns(self.entries(points, self.terms), -ones, PENALTY * ones)
        self.points = np.r_[self.points, points]
        if not len(self.terms):  # HiGHS does not solve a program without rows.
            self.terms = np.zeros(1, np.int64)
            self.model.add_rows(self.entries(self.points, self.terms).T)
        return len(points) > 0

    def polynomial(self, terms: Array, weights: Array) -> Polynomial | None:
        places = self.layers.points(terms)
        powers = np.zeros_like(places)
        for axis, sizes in enumerate(self.sizes):
            powers[:, axis] = sizes[places[:, axis]]
        each = weights / self.counts[terms]
        return in_small_integers(self.parts, self.box, self.signs, self.basis, powers, each)


def layer_sizes(cells: int, order: int) -> Array:
    """The numbers of a block's cells that a term may have."""
    narrow = 0
    while narrow < cells // 2 and comb(cells, narrow + 1) <= LAYER_TERMS:
        narrow += 1
    sizes = np.union1d(np.arange(narrow + 1), cells - np.arange(narrow + 1))
    return sizes[sizes <= order]


def layer_means(basis: str, cells: int, sizes: Array) -> Array:
    """The mean of a block's terms of each size (a column), for each count of black cells."""
    ks = sizes.tolist()
    means = [[layer_sum(basis, cells, k, t) / comb(cells, k) for k in ks] for t in range(cells + 1)]
    return np.array(means)


def most_urgent(urgencies: Array, present: Array) -> Array:
    urgencies[present] = 0
    candidates = np.flatnonzero(urgencies > 100 * ZERO)
    most = min(max(NEW_AT_ONCE, len(present) // 2), MOST_AT_ONCE)
    if len(candidates) <= most:
        return candidates
    return candidates[np.argpartition(-urgencies[candidates], most)[:most]]


def in_small_integers(
    parts: Parts, box: Box, signs: Array, basis: str, powers: Array, weights: Array
) -> Polynomial | None:
    """The coarsest rounding of the weights that the checker accepts."""
    counted = powers.any(axis=1) | (basis == "parity")
    powers, weights = powers[counted], weights[counted].astype(float)
    unit = np.abs(weights[weights != 0]).min(initial=inf)
    for scale in SCALES:
        integers = primitive(rounded(weights / unit * scale))
        sums = values(basis, box, powers, integers)
        accepted, rejected = sums[signs > 0], sums[signs < 0]
        if basis == "parity" and (accepted > 0).all() and (rejected < 0).all():
            return Polynomial(parts, *sparse(box.numbers(powers), integers))
        quota = accepted.min() if len(accepted) else rejected.max() + 1
        if basis == "mask" and (rejected < quota).all():
            return Polynomial(parts, *sparse([0, *box.numbers(powers)], [-quota, *integers]))
    return None
