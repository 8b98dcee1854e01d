"""A polynomial's signs at the sorted points: those whose counts do not rise within any class."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from certificates.arithmetic.binomial import basis, limbs, nonnegative, term_bound, top_degree
from certificates.arrays import Array
from certificates.costs import arithmetic as costs
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate


class Axis(NamedTuple):
    """How to fix one count. Each term is C(count, power) times a term in the later counts."""

    powers: Array
    later_terms: Array  # for each term, the place of its later term
    later_count: int  # the number of different later terms
    binomials: Array  # C(count, power), a row for each count
    batch: int


def sorted_signs(
    predicate: Predicate, powers: Array, weights: Sequence[int], classes: Sequence[Sequence[int]]
) -> Iterator[tuple[Array, Array]]:
    """Every sorted point once, in batches, and whether the polynomial is >= 0 at each.

    The counts are fixed one after another. With its first counts, a point carries the polynomial
    that is left in the later ones: a weight for each limb and term.
    """
    sizes, largest_term = predicate.box.sizes, term_bound(predicate.box, top_degree(powers))
    rows, bits = limbs(weights, largest_term)
    predicate_work = predicate.afford(costs.sorted_point_count(sizes, classes))
    each = costs.limb_work(rows, largest_term)
    budget = costs.SortedVisit(predicate.box, classes, each, predicate_work)
    axes = list(split_terms(sizes, powers, rows.dtype, budget))
    previous = {later: earlier for own in classes for earlier, later in pairwise(own)}
    pending: list[tuple[Array, Array]] = [(np.zeros((1, 0), np.int64), rows[None])]
    while pending:
        points, polynomials = pending.pop()
        fixed = points.shape[1]
        if fixed == len(sizes):
            yield points, nonnegative(polynomials.sum(axis=2).T, bits)
        elif len(points) > axes[fixed].batch:
            pending += zip(np.array_split(points, 2), np.array_split(polynomials, 2), strict=True)
        elif fixed in previous:
            pending.append(extended(points, polynomials, axes[fixed], points[:, previous[fixed]]))
        else:
            caps = np.full(len(points), sizes[fixed])
            pending.append(extended(points, polynomials, axes[fixed], caps))


def split_terms(
    sizes: Sequence[int], terms: Array, kind: np.dtype, budget: costs.SortedVisit
) -> Iterator[Axis]:
    for axis, size in enumerate(sizes):
        powers = terms[:, 0]
        terms, places = np.unique(terms[:, 1:], axis=0, return_inverse=True)
        highest = int(powers.max(initial=0))
        every_power = np.arange(highest + 1)[:, None]
        batch = budget.add_axis(axis, len(terms), every_power, term_bound(Box((size,)), highest))
        binomials = basis(np.arange(size + 1)[:, None], every_power).astype(kind)
        yield Axis(powers, places.ravel(), len(terms), binomials, batch)


def extended(points: Array, polynomials: Array, axis: Axis, caps: Array) -> tuple[Array, Array]:
    """Each point with every next count from 0 to its cap, and the polynomials that are left."""
    shape = (polynomials.shape[1], axis.later_count)
    by_power = np.zeros((len(points), *shape, axis.binomials.shape[1]), polynomials.dtype)
    by_power[:, :, axis.later_terms, axis.powers] = polynomials
    longer_points, left = [], []
    for cap in np.unique(caps).tolist():
        chosen = np.flatnonzero(caps == cap)
        counts = np.tile(np.arange(cap + 1), len(chosen))
        longer_points.append(np.column_stack([np.repeat(points[chosen], cap + 1, axis=0), counts]))
        by_count = by_power[chosen] @ axis.binomials[: cap + 1].T
        left.append(np.moveaxis(by_count, 3, 1).reshape(len(counts), *shape))
    return np.concatenate(longer_points), np.concatenate(left)
