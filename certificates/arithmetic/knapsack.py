"""The extremes of one linear form at each value of another, by dynamic programming."""

from collections.abc import Iterator, Sequence

import numpy as np

from certificates.arrays import Array, exact_type
from certificates.costs import arithmetic as costs


def extremes(
    votes: Sequence[int], polynomial: Sequence[int], sizes: Sequence[int]
) -> tuple[int, Array, Array, Array]:
    """The least and greatest value of `polynomial` at each tally that `votes` takes in the box.

    Each form is its constant, and then each count's factor. Returns the lowest tally, and then for
    each tally: how far above the lowest it is, the least value, and the greatest.
    """
    constant = polynomial[0]
    span, total = spread_of(votes, sizes), spread_of(polynomial, sizes)
    largest = 4 * total + abs(constant)  # `least_sums` stays within 3 * total + 1.
    costs.tallies(span + 1, sum(sizes), largest)
    factors = np.repeat(np.array(votes[1:], object), sizes).tolist()
    weights: Array = np.repeat(np.array(polynomial[1:], exact_type(largest)), sizes)
    *_, least = least_sums(factors, weights)
    *_, least_negated = least_sums(factors, -weights)
    taken = np.flatnonzero(least <= total)
    lowest = votes[0] + sum(factor for factor in factors if factor < 0)
    return lowest, taken, constant + least[taken], constant - least_negated[taken]


def spread_of(form: Sequence[int], sizes: Sequence[int]) -> int:
    """A form's greatest value in the box, less its least."""
    return sum(abs(factor) * size for factor, size in zip(form[1:], sizes, strict=True))


def least_sums(factors: Sequence[int], weights: Array) -> Iterator[Array]:
    """After 0, 1, 2, ... voters: the least sum of weights at each tally.

    Tallies start from the lowest that all the voters can give. At one that no set of them gives,
    the entry exceeds the sum of all |weights|.
    """
    least = np.full(sum(map(abs, factors)) + 1, 2 * np.abs(weights).sum() + 1, weights.dtype)
    nobody = -sum(factor for factor in factors if factor < 0)
    least[nobody] = 0
    yield least
    for factor, weight in zip(factors, weights, strict=True):
        lower, higher = slice(0, len(least) - abs(factor)), slice(abs(factor), None)
        source, target = (lower, higher) if factor > 0 else (higher, lower)
        least[target] = np.minimum(least[target], least[source] + weight)
        yield least
