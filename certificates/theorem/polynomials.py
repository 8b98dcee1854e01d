"""Polynomials with integer coefficients, whose unknowns are formulas."""

from collections.abc import Iterable
from typing import TypeAlias

from certificates.costs import theorem as costs
from certificates.meaning.formula import Formula, canonical

Monomial: TypeAlias = tuple[Formula, ...]  # its unknowns, sorted, with repeats
Polynomial: TypeAlias = dict[Monomial, int]  # No coefficient is 0.


def constant(number: int) -> Polynomial:
    return {(): number} if number else {}


def unknown(formula: Formula) -> Polynomial:
    return {(formula,): 1}


def is_constant(polynomial: Polynomial) -> bool:
    return not any(polynomial)


def collected(terms: Iterable[tuple[Monomial, int]]) -> Polynomial:
    sums: Polynomial = {}
    for monomial, coefficient in terms:
        sums[monomial] = sums.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in sums.items() if coefficient}


def plus(*polynomials: Polynomial) -> Polynomial:
    return collected(term for polynomial in polynomials for term in polynomial.items())


def negative(polynomial: Polynomial) -> Polynomial:
    return {monomial: -coefficient for monomial, coefficient in polynomial.items()}


def minus(a: Polynomial, b: Polynomial) -> Polynomial:
    return plus(a, negative(b))


def opposite(polynomial: Polynomial) -> Polynomial:
    """-1 - p, which for integers is >= 0 exactly where p is not."""
    return minus(constant(-1), polynomial)


def times(a: Polynomial, b: Polynomial) -> Polynomial:
    costs.product(a, b)
    return collected(
        (tuple(sorted(first + second, key=canonical)), a[first] * b[second])
        for first in a
        for second in b
    )


def monomial_order(monomial: Monomial) -> tuple[int, list[str]]:
    return -len(monomial), [*map(canonical, monomial)]


def as_formula(polynomial: Polynomial) -> Formula:
    """Equal polynomials give equal formulas. The constant comes last."""
    terms: list[Formula] = []
    for monomial in sorted(polynomial, key=monomial_order):
        coefficient = polynomial[monomial]
        factors = monomial if coefficient == 1 and monomial else (coefficient, *monomial)
        terms.append(factors[0] if len(factors) == 1 else ("mul", *factors))
    if not terms:
        return 0
    return terms[0] if len(terms) == 1 else ("add", *terms)
