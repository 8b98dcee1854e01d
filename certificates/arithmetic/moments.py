"""The moments of weighted points: the sum of weight * term(point), for each term of low degree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from certificates.arithmetic.binomial import spread, term_bound, transform
from certificates.arrays import Array, exact_type, first_true
from certificates.costs import arithmetic as costs
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import abridge, name_text, point_text


class Factor(NamedTuple):
    """A polynomial's values at the points. Its powers above `highest` are sums of lower ones."""

    name: str
    values: Array
    degree: int
    highest: int


def nonzero_moment(
    predicate: Predicate, numbers: Sequence[int], points: Array, weights: Sequence[int], top: int
) -> str | None:
    """The name of a term of degree <= top that the weights do not sum to zero, if there is one.

    Binomial terms and products of counts span the same polynomials, so the cheaper sum decides.
    """
    box = predicate.box
    largest = sum(map(abs, weights)) * term_bound(box, top)
    factors = count_factors(predicate, points)
    work = costs.dense_moments_work(box, top, largest)
    if work is None or work > products_work(factors, weights, top):
        return nonzero_product(factors, weights, top)
    costs.moments(work)
    masses = spread(box, numbers, np.array(weights, exact_type(largest)))
    moments = transform(masses, box, top, transposed=True)
    degrees = box.totals([1] * len(box.sizes))
    term = first_true((moments != 0) & (degrees <= top))
    return None if term is None else point_text(predicate, box.points([term])[0])


def count_factors(predicate: Predicate, points: Array) -> list[Factor]:
    """The counts. One that is constant on the points, or repeats another, adds no polynomial."""
    distinct = {
        counts.tobytes(): Factor(name_text(name), counts, 1, size)
        for (name, size), counts in zip(predicate.axes.items(), points.T, strict=True)
        if counts.min() < counts.max()
    }
    return list(distinct.values())


def nonzero_product(factors: Sequence[Factor], weights: Sequence[int], top: int) -> str | None:
    """The name of a product of factors, of degree <= top, that the weights do not sum to zero."""
    costs.moments(products_work(factors, weights, top))
    if top < 0:
        return None
    # For each product to come: its factors, the degree that is left, the points where it is not
    # zero, and weight * product at each of them.
    pending: list[tuple[tuple[int, ...], int, Array, Array]]
    pending = [((), top, np.arange(len(weights)), np.array(weights, object))]
    while pending:
        chosen, room, rows, summands = pending.pop()
        if summands.sum() != 0:
            return abridge("*".join(factors[i].name for i in chosen)) or "1"
        if room == 0:
            continue
        for i in range(max(chosen, default=0), len(factors)):
            factor = factors[i]
            if factor.degree > room or chosen.count(i) == factor.highest:
                continue
            nonzero = factor.values[rows] != 0
            if nonzero.any():
                kept = rows[nonzero]
                longer = times(summands[nonzero], factor.values[kept])
                pending.append(((*chosen, i), room - factor.degree, kept, longer))
    return None


def times(summands: Array, values: Array) -> Array:
    """Their exact product. A cell's values are all 1, and cost nothing."""
    return summands if (values == 1).all() else summands * values.astype(object)


def products_work(factors: Sequence[Factor], weights: Sequence[int], top: int) -> int:
    value_bits = max((int(factor.values.max()).bit_length() for factor in factors), default=0)
    shapes = [(factor.degree, factor.highest) for factor in factors]
    return costs.products_work(shapes, value_bits, weights, top)
