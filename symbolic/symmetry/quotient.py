"""A predicate on the orbits of a group: the rows and columns of its linear programs."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from certificates.arithmetic.groups import Permutation, least_points
from certificates.arithmetic.orbit_sums import TermOrbits, term_orbits
from certificates.arithmetic.prefixes import PrefixTree
from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from certificates.order.upper import Perceptron


@dataclass(frozen=True)
class Quotient:
    """The points are those that the checker visits: one of each orbit, and some more."""

    predicate: Predicate
    symmetries: tuple[Permutation, ...]
    by_degree: dict[int, TermOrbits] = field(default_factory=dict, compare=False)

    @cached_property
    def tree(self) -> PrefixTree:
        return PrefixTree(least_points(self.predicate.box, self.symmetries))

    @property
    def points(self) -> Array:
        return self.tree.points

    @cached_property
    def signs(self) -> Array:
        return self.predicate.at(self.points)

    def terms(self, degree: int) -> TermOrbits:
        if degree not in self.by_degree:
            self.by_degree[degree] = term_orbits(self.predicate.box, self.symmetries, degree)
        return self.by_degree[degree]

    def values(self, degree: int, weights: Array) -> Array:
        """At every point, the polynomial with these weights on the orbits of terms."""
        terms = self.terms(degree)
        return terms.values(terms.leaders, [*map(int, weights)], self.tree)

    def polynomial(self, degree: int, weights: Array) -> Perceptron:
        """That polynomial as a certificate holds it."""
        terms, used = self.terms(degree), np.flatnonzero(weights)
        numbers = terms.numbers[terms.leaders[used]]
        return Perceptron(tuple(numbers.tolist()), tuple(map(int, weights[used])))
