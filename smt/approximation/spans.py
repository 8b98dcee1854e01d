"""The symmetric polynomials of one degree, as values at one point of each orbit."""

from functools import cached_property
from math import comb, lcm

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import basis
from certificates.arrays import Array, exact_type
from smt.approximation.fits import FEWER_CELLS, Target, require_listable
from smt.approximation.interior import Space
from smt.lp.dense import column_space, null_space
from symbolic.symmetry.group import symmetry

ENTRIES = 2**26


class Orbits:
    """The points of the box by degree and orbit. A term has the orbit of the point with its counts.

    `numbers` and `members` list all points in that order, and `starts` says where each orbit
    begins. `banded` lists the orbits with a band, and `ends` has their bands. The other arrays
    have an entry for each orbit.
    """

    def __init__(self, target: Target) -> None:
        require_listable(target)
        points = target.box.points(np.arange(target.box.count))
        labels = symmetry(target.reduction.predicate).orbits(points)
        self.target = target
        self.numbers = np.lexsort((labels, points.sum(axis=1)))
        self.members = points[self.numbers]
        self.starts = np.flatnonzero(np.diff(labels[self.numbers], prepend=-1))
        self.sizes = np.diff(self.starts, append=len(points))
        representatives = self.numbers[self.starts]
        self.points = points[representatives]
        self.banded = np.flatnonzero(target.banded[representatives])
        self.ends = target.ends[representatives[self.banded]]

    def shared(self, weights: Array) -> Array:
        """Each orbit's weight shared out among its members, all times one factor."""
        factors = lcm(*self.sizes.tolist()) // self.sizes.astype(object)
        return np.repeat(weights * factors, self.sizes)


class Span:
    """A polynomial is known by its values on the corner, where the counts add up to <= degree.

    The corner is the first `unknowns` orbits.
    """

    def __init__(self, orbits: Orbits, degree: int) -> None:
        self.orbits, self.degree = orbits, degree
        self.unknowns = int((orbits.points.sum(axis=1) <= degree).sum())
        self.corner = orbits.members[: orbits.sizes[: self.unknowns].sum()]

    @property
    def width(self) -> int:
        """The dimension of the span, or of its complement if that is less."""
        return min(self.unknowns, len(self.orbits.points) - self.unknowns)

    def lagrange(self, rows: Array) -> Array:
        """The integer matrix from the values on the corner to those at these orbits.

        Corner point j counts at point t with the factor
        prod C(t_i, j_i) * C(degree - |t|, degree - |j|).
        """
        points, degree = self.orbits.points[rows], self.degree
        totals, places = np.unique(points.sum(axis=1), return_inverse=True)
        by_totals = np.zeros((len(totals), degree + 1), object)
        for row, total in zip(by_totals, totals.tolist(), strict=True):
            row[:] = [choose(degree - total, degree - k) for k in range(degree + 1)]
        products = basis(points, self.corner)
        largest = np.abs(by_totals).max(initial=1) * int(products.max(initial=1))
        by_totals = by_totals.astype(exact_type(largest * int(self.orbits.sizes.max())))
        factors = by_totals[np.ix_(places, self.corner.sum(axis=1))]
        return np.add.reduceat(products * factors, self.orbits.starts[: self.unknowns], axis=1)

    def orthogonal_sums(self, start: int, stop: int) -> Array:
        """At each orbit, the symmetric sums of orthogonal polynomials for these orbits of terms."""
        orbits = self.orbits
        terms = orbits.members[orbits.sizes[:start].sum() : orbits.sizes[:stop].sum()]
        entries = len(orbits.points) * len(terms)
        limits.require("points times terms of an approximation", entries, ENTRIES, FEWER_CELLS)
        product = np.ones((len(orbits.points), len(terms)))
        axes = zip(orbits.target.box.sizes, orbits.points.T, terms.T, strict=True)
        for size, counts, powers in axes:
            product *= orthogonal(size, int(powers.max(initial=0)))[:, powers][counts]
        if len(terms) == stop - start:
            return product
        return np.add.reduceat(product, orbits.starts[start:stop] - orbits.starts[start], axis=1)

    @cached_property
    def columns(self) -> Array:
        """A well-conditioned basis, at the orbits that have a band."""
        columns, banded = self.orthogonal_sums(0, self.unknowns), self.orbits.banded
        if len(banded) == len(columns):
            return columns
        return column_space(columns[banded])

    @cached_property
    def space(self) -> Space:
        """By that basis, or by one of the orthogonal complement if that is smaller."""
        orbits = self.orbits
        if self.width == self.unknowns:
            return Space(self.columns)
        columns = self.orthogonal_sums(self.unknowns, len(orbits.points)) * orbits.sizes[:, None]
        at_free_points = np.delete(columns, orbits.banded, axis=0)
        if at_free_points.size:
            columns = columns @ null_space(at_free_points)
        return Space(columns[orbits.banded], complement=True)

    @property
    def dimension(self) -> int:
        """Of the polynomials as functions on the orbits that have a band."""
        rows, columns = self.space.columns.shape
        return int(rows - columns if self.space.complement else columns)


def choose(top: int, k: int) -> int:
    """The binomial coefficient, for a negative top too."""
    if top >= 0:
        return comb(top, k)
    size = comb(k - top - 1, k)
    return -size if k % 2 else size


def orthogonal(size: int, degree: int) -> Array:
    """The polynomials that are orthogonal on 0..size, as columns of mean square 1 (Arnoldi)."""
    columns, place = np.ones((size + 1, degree + 1)), np.linspace(-1, 1, size + 1)
    for k in range(degree):
        column = place * columns[:, k]
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            column -= columns[:, : k + 1] @ (column @ columns[:, : k + 1]) / (size + 1)
        columns[:, k + 1] = column / np.sqrt(np.mean(column**2))
    return columns
