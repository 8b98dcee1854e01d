"""The symmetric polynomials of one degree, as values at one point of each orbit."""

from functools import cached_property
from math import comb, lcm

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.binomial import basis
from smt.reduction import Essential
from symbolic.symmetry.group import symmetry

POINTS = 2**21
ENTRIES = 2**26


class Orbits:
    """The points of the box by degree and orbit. A term has the orbit of the point with the same counts."""

    def __init__(self, essential: Essential) -> None:
        limits.require("points for the search of an approximation", essential.box.count, POINTS)
        points = essential.box.points(np.arange(essential.box.count))
        first = symmetry(essential.predicate).orbits(points)
        self.essential, self.numbers = essential, np.lexsort((first, points.sum(axis=1)))
        self.all = points[self.numbers]
        self.starts = np.flatnonzero(np.diff(first[self.numbers], prepend=-1))
        self.sizes = np.diff(self.starts, append=len(points))
        self.points, self.signs = self.all[self.starts], essential.signs[self.numbers[self.starts]]
        (self.defined,) = np.nonzero(self.signs)

    def shared(self, weights: Array) -> Array:
        """Each orbit's weight shared out among its points, all times one factor."""
        return np.repeat(
            weights * (lcm(*self.sizes.tolist()) // self.sizes.astype(object)), self.sizes
        )


class Span:
    """A polynomial is known by its values on the corner: the first `low` orbits, whose counts add up to <= degree."""

    def __init__(self, orbits: Orbits, degree: int) -> None:
        self.orbits, self.degree = orbits, degree
        self.low = int((orbits.points.sum(axis=1) <= degree).sum())
        self.corner = orbits.all[: orbits.sizes[: self.low].sum()]

    def lagrange(self, rows: Array) -> Array:
        """The integer matrix from the values on the corner to those at these orbits.

        Corner point j counts at point t with the factor prod C(t_i, j_i) * C(degree - |t|, degree - |j|).
        """
        points, degree = self.orbits.points[rows], self.degree
        totals, place = np.unique(points.sum(axis=1), return_inverse=True)
        rests = [
            [choose(degree - total, degree - k) for k in range(degree + 1)]
            for total in totals.tolist()
        ]
        factors, products = (
            np.array(rests, object).reshape(-1, degree + 1),
            basis(points, self.corner),
        )
        largest = (
            np.abs(factors).max(initial=1)
            * int(products.max(initial=1))
            * int(self.orbits.sizes.max())
        )
        factors = factors.astype(np.int64 if largest < 2**62 else object)[
            np.ix_(place, self.corner.sum(axis=1))
        ]
        return np.add.reduceat(products * factors, self.orbits.starts[: self.low], axis=1)

    def waves(self, start: int, stop: int) -> Array:
        """At each orbit, the symmetric sums of orthogonal polynomials that these orbits of terms give."""
        orbits = self.orbits
        terms = orbits.all[orbits.sizes[:start].sum() : orbits.sizes[:stop].sum()]
        limits.require(
            "points times terms of an approximation", len(orbits.points) * len(terms), ENTRIES
        )
        product = np.ones((len(orbits.points), len(terms)))
        for size, counts, powers in zip(
            orbits.essential.box.sizes, orbits.points.T, terms.T, strict=True
        ):
            product *= orthogonal(size, int(powers.max(initial=0)))[:, powers][counts]
        if len(terms) > stop - start:
            product = np.add.reduceat(
                product, orbits.starts[start:stop] - orbits.starts[start], axis=1
            )
        return product

    @cached_property
    def columns(self) -> Array:
        """A well-conditioned basis, at the orbits where the predicate is defined."""
        from scipy.linalg import orth

        waves, defined = self.waves(0, self.low), self.orbits.defined
        return waves if len(defined) == len(waves) else np.asarray(orth(waves[defined], 1e-11))

    @cached_property
    def smaller(self) -> tuple[Array, bool]:
        """That basis, or one of its orthogonal complement; and whether it is the latter."""
        from scipy.linalg import null_space

        orbits = self.orbits
        if 2 * self.low <= len(orbits.points):
            return self.columns, False
        waves = self.waves(self.low, len(orbits.points)) * orbits.sizes[:, None]
        if len(orbits.defined) < len(waves) and waves.size:
            waves = waves @ null_space(waves[orbits.signs == 0], 1e-11)
        return waves[orbits.defined], True

    @property
    def dimension(self) -> int:
        columns, complement = self.smaller
        return int(len(columns) - columns.shape[1] if complement else columns.shape[1])


def choose(top: int, k: int) -> int:
    return comb(top, k) if top >= 0 else (1 - 2 * (k & 1)) * comb(k - top - 1, k)


def orthogonal(size: int, degree: int) -> Array:
    """The polynomials that are orthogonal on 0..size, as columns of mean square 1, by Arnoldi's process."""
    columns, place = np.ones((size + 1, degree + 1)), np.linspace(-1, 1, size + 1)
    for k in range(degree):
        column = place * columns[:, k]
        for _ in range(2):
            column -= columns[:, : k + 1] @ (column @ columns[:, : k + 1]) / (size + 1)
        columns[:, k + 1] = column / np.sqrt(np.mean(column**2))
    return columns
