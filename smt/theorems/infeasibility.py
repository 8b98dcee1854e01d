"""Why some polynomial inequalities have no solution in integers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import floor
from typing import TypeAlias

import numpy as np
from flint import fmpq, fmpq_mat

from certificates.meaning.formula import Formula
from certificates.theorem.branches import Branch
from certificates.theorem.cases import Farkas
from certificates.theorem.polynomials import (
    Monomial,
    Polynomial,
    as_formula,
    collected,
    constant,
    monomial_order,
    negative,
    plus,
    times,
)
from smt.lp.simplex import Basis

Point: TypeAlias = dict[Monomial, Fraction]
Product: TypeAlias = tuple[Polynomial, ...]

MOST_PRODUCTS = 1500  # rows of one linear program: about a second
UNBOUNDED_WIDTH = 2**40  # stands in for the width of a half-space


def assumptions(branch: Branch) -> list[Polynomial]:
    return [plus(dict(form), constant(offset)) for form, offset in branch.offsets.items()]


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def monomials_of(polynomials: Sequence[Polynomial]) -> list[Monomial]:
    return sorted(
        {monomial for one in polynomials for monomial in one if monomial}, key=monomial_order
    )


def relaxation(products: Sequence[Product]) -> Farkas | Point:
    """With each monomial as a real unknown: why not all the products are >= 0, or a solution."""
    polynomials = [reduce(times, factors) for factors in products]
    monomials = monomials_of(polynomials)
    if not monomials:
        return {}
    rows = np.array([[one.get(own, 0) for own in monomials] for one in polynomials], object)
    bounds = np.array([-one.get((), 0) for one in polynomials], object)
    basis = Basis.empty(len(monomials))
    outcome = basis.satisfy(rows, bounds, positive_suffices=False)
    if isinstance(outcome, dict):
        terms = ((int(factor), *map(as_formula, products[row])) for row, factor in outcome.items())
        return Farkas(tuple(terms))
    scale = int(basis.determinant)
    return {own: Fraction(int(top), scale) for own, top in zip(monomials, outcome, strict=True)}


def by_products(facts: Sequence[Polynomial]) -> Farkas | None:
    """Handelman's method, with products up to the degree of the facts themselves."""
    products: list[Product] = []
    for product in products_of(facts, max(map(degree, facts))):
        if len(products) == MOST_PRODUCTS:
            return None
        products.append(product)
    outcome = relaxation(products)
    return outcome if isinstance(outcome, Farkas) else None


def products_of(facts: Sequence[Polynomial], room: int) -> Iterator[Product]:
    for place, fact in enumerate(facts):
        if degree(fact) <= room:
            yield (fact,)
            for others in products_of(facts[place:], room - degree(fact)):
                yield (fact, *others)


def cut(facts: Sequence[Polynomial], point: Point) -> Formula | None:
    """Where to split linear facts so that neither case has the point. None if it is integral."""
    if all(value.denominator == 1 for value in point.values()):
        return None
    for direction in thin_directions(facts):
        height = sum(factor * point[own] for own, factor in direction.items())
        if height != floor(height):
            return as_formula(plus(direction, constant(-floor(height) - 1)))
    return None


def thin_directions(facts: Sequence[Polynomial]) -> list[Polynomial]:
    """A basis of the integer forms, reduced by LLL so that the first vary least (Lenstra).

    Splitting on single unknowns need never end, as in 3x = 3y + 1.
    """
    monomials = monomials_of(facts)
    offsets = {as_formula(homogeneous(fact)): fact.get((), 0) for fact in facts}
    size = len(monomials)
    ellipsoid = fmpq_mat(size, size)
    for fact in facts:
        other_side = offsets.get(as_formula(negative(homogeneous(fact))))
        width = UNBOUNDED_WIDTH if other_side is None else fact.get((), 0) + other_side
        row = fmpq_mat(1, size, [fact.get(own, 0) for own in monomials]) / (4 * width + 1)
        ellipsoid += row.transpose() * row
    for place in range(size):
        ellipsoid[place, place] += fmpq(1, UNBOUNDED_WIDTH**4)
    gram, _ = ellipsoid.inv().numer_denom()
    _, transform = gram.lll(transform=True, rep="gram", gram="exact")
    return [collected(zip(monomials, map(int, row), strict=True)) for row in transform.tolist()]


def homogeneous(polynomial: Polynomial) -> Polynomial:
    return {monomial: factor for monomial, factor in polynomial.items() if monomial}
