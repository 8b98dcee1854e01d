"""Polynomials in the counts of a retina, in the binomial basis.

A term is a product of binomials C(t, k), each the sum of a block's masks of k cells. As C(t, k) is
zero past the block's size, equal functions have equal weights, and x*x is x for a cell.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import comb, gcd, lcm, prod
from typing import TypeAlias, TypeVar

from certificates import limits

Term: TypeAlias = tuple[tuple[int, int], ...]  # (axis, k) for each factor, by rising axis
Polynomial: TypeAlias = Mapping[Term, Fraction]  # no weight is zero
Key = TypeVar("Key")

# Past these, one step of the arithmetic takes more than a few seconds.
TERMS = 2**19
PRODUCTS = 2**20
FEWER_TERMS = "try a lower degree, or blocks in place of interchangeable cells"


def constant(value: int | Fraction) -> Polynomial:
    return {(): Fraction(value)} if value else {}


def constant_value(polynomial: Polynomial) -> Fraction | None:
    return None if any(polynomial) else polynomial.get((), Fraction(0))


def degree(term: Term) -> int:
    return sum(k for _, k in term)


def term_of(powers: Iterable[int]) -> Term:
    return tuple((axis, k) for axis, k in enumerate(powers) if k)


def powers_of(term: Term, axes: int) -> list[int]:
    powers = [0] * axes
    for axis, k in term:
        powers[axis] = k
    return powers


def collected(weighted: Iterable[tuple[Key, Fraction]]) -> dict[Key, Fraction]:
    """Equal keys have their weights added, and those that cancel are left out."""
    sums: defaultdict[Key, Fraction] = defaultdict(Fraction)
    for key, weight in weighted:
        sums[key] += weight
        limits.require("terms of the polynomial", len(sums), TERMS, FEWER_TERMS)
    return {key: weight for key, weight in sums.items() if weight}


def least_integers(weights: Mapping[Key, Fraction]) -> dict[Key, int]:
    """The weights times a positive number."""
    denominator = lcm(*(weight.denominator for weight in weights.values()))
    divisor = gcd(*(weight.numerator for weight in weights.values()))
    return {key: weight * denominator // divisor for key, weight in weights.items()}


def added(summands: Iterable[Polynomial]) -> Polynomial:
    return collected(pair for summand in summands for pair in summand.items())


def scaled(polynomial: Polynomial, factor: int | Fraction) -> Polynomial:
    return collected((term, weight * factor) for term, weight in polynomial.items())


def multiplied(factors: Iterable[Polynomial], sizes: Sequence[int]) -> Polynomial:
    result, work = constant(1), 0
    for factor in factors:
        work += len(result) * len(factor)
        limits.require("products of terms", work, PRODUCTS, FEWER_TERMS)
        pairs = product(result.items(), factor.items())
        result = collected(
            (term, left_weight * right_weight * times)
            for (left, left_weight), (right, right_weight) in pairs
            for term, times in term_product(left, right, sizes)
        )
        bits = max(map(length, result.values()), default=0)
        limits.require("bits in a weight", bits, limits.WEIGHT_BITS, limits.SHORTER_NUMBERS)
    return result


def length(weight: Fraction) -> int:
    return max(weight.numerator.bit_length(), weight.denominator.bit_length())


def term_product(left: Term, right: Term, sizes: Sequence[int]) -> Iterable[tuple[Term, int]]:
    """Sets of i and of j cells have a given union of k cells in C(k, i) * C(i, k - j) ways."""
    on_left, on_right = dict(left), dict(right)
    axes = sorted(on_left | on_right)
    unions = []
    for axis in axes:
        i, j = on_left.get(axis, 0), on_right.get(axis, 0)
        possible = range(max(i, j), min(i + j, sizes[axis]) + 1)
        unions.append([(k, comb(k, i) * comb(i, k - j)) for k in possible])
    for chosen in product(*unions):
        term = tuple((axis, k) for axis, (k, _) in zip(axes, chosen, strict=True))
        yield term, prod(ways for _, ways in chosen)


def binomial(top: Polynomial, k: int, sizes: Sequence[int]) -> Polynomial:
    """C(top, k) is the product of (top - i) / (i + 1), for i < k."""
    if len(top) == 1 and 1 in top.values() and degree(term := next(iter(top))) == 1:
        ((axis, _),) = term
        return {term_of([0] * axis + [k]): Fraction(1)} if k <= sizes[axis] else {}
    factors = (scaled(added([top, constant(-i)]), Fraction(1, i + 1)) for i in range(k))
    return multiplied(factors, sizes)


def substituted(
    polynomial: Polynomial, sizes: Sequence[int], offset: Fraction, slope: Fraction
) -> Polynomial:
    """Put offset + slope * cell for each cell.

    Here (axis, k) is the sum of all products of k of the block's n cells. A given product of j
    cells lies in C(n - j, k - j) of them.
    """
    if offset == 0 and slope == 1:
        return polynomial

    def expanded(term: Term, weight: Fraction, axis: int) -> Iterable[tuple[Term, Fraction]]:
        k = dict(term).get(axis, 0)
        others = [factor for factor in term if factor[0] != axis]
        for j in range(k + 1):
            lower = tuple(sorted([*others, (axis, j)] if j else others))
            yield lower, weight * offset ** (k - j) * slope**j * comb(sizes[axis] - j, k - j)

    for axis in sorted({axis for term in polynomial for axis, _ in term}):
        pairs = polynomial.items()
        polynomial = collected(part for pair in pairs for part in expanded(*pair, axis))
    return polynomial
