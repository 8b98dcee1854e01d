"""Exact sums over the binomial basis. The term at point k of the box is the product of all C(t_i, k_i)."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import comb

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.box import Box


def gain(box: Box, degree: int) -> int:
    """A bound on every term of at most this degree, at every point."""
    cells = sum(size for size in box.sizes if size > 1)
    limits.require(
        "bits in a term", min(degree, cells // 2) * cells.bit_length(), limits.WEIGHT_BITS
    )
    return comb(cells, max(0, min(degree, cells // 2)))


def passes(box: Box, degree: int) -> int:
    """Additions per point in `transform`."""
    return sum(1 if size == 1 else min(size, degree) + 1 for size in box.sizes) // 2 + 1


def transform(array: Array, box: Box, degree: int, transposed: bool = False) -> Array:
    """In place, turn the weights of terms of at most this degree into the polynomial's values, by Pascal's rule.

    Transposed, turn weights on points into each such term's weighted sum.
    """
    inner = 1
    for size in box.sizes:
        lines = array.reshape(-1, size + 1, inner)
        top = min(size, degree)
        if size == 1:
            lines[:, int(not transposed)] += lines[:, int(transposed)]
        else:
            for k in range(top + 1) if transposed else range(top, -1, -1):
                tail = lines[:, k:][:, ::-1] if transposed else lines[:, k:]
                np.cumsum(tail, axis=1, out=tail)
        inner *= size + 1
    return array


def limbs(weights: Sequence[int], term_bound: int) -> tuple[Array, int]:
    """Cut weights into rows of digits, lowest first, so short that no sum of terms overflows; and the digits' bits."""
    whole = np.array(weights, object)
    total = sum(map(abs, weights))
    if total * term_bound < 2**62:
        return whole.astype(np.int64)[None], 0
    bits = 61 - (len(weights) * term_bound).bit_length()
    if bits < 1 or total.bit_length() > 32 * bits:
        return whole[None], 0
    top = max(map(abs, weights)).bit_length() // bits
    digits = [(whole >> (i * bits) & ((1 << bits) - 1)).astype(np.int64) for i in range(top)]
    return np.array([*digits, whole >> (top * bits)], np.int64), bits


def limb_cost(rows: Array, term_bound: int) -> int:
    """The work of one step of a sum, over all the limbs."""
    return limits.cost(np.abs(rows).sum() * term_bound) if rows.dtype == object else len(rows)


def nonnegative(sums: Iterable[Array], bits: int) -> Array:
    """Whether each value is >= 0, from its sums over each limb: the carries decide."""
    return np.asarray(reduce(lambda carry, part: (carry >> bits) + part, sums) >= 0)


def accepted(box: Box, terms: Sequence[int], weights: Sequence[int], degree: int) -> Array:
    """Whether the polynomial is >= 0, at every point by number."""
    term_bound = gain(box, degree)
    rows, bits = limbs(weights, term_bound)
    each = limb_cost(rows, term_bound)
    limits.require(
        "points to visit", box.count * (1 if each == 1 else max(2, each // 8)), limits.POINTS
    )
    step = (
        each if rows.dtype == object else 6 * each
    )  # Running sums are slower than NumPy's other operations.
    limits.require(
        "work to evaluate the polynomial", box.count * passes(box, degree) * step, limits.WORK
    )
    return nonnegative((transform(spread(box, terms, row), box, degree) for row in rows), bits)


def spread(box: Box, numbers: Sequence[int], weights: Array) -> Array:
    array = np.zeros(box.count, weights.dtype)
    array[np.array(numbers, np.int64)] = weights
    return array


def basis_work(tops: Sequence[int], points: int, terms: Array, largest: int) -> int:
    """The work of `basis` for so many points, with counts up to `tops` and values up to `largest`."""
    binomials = sum(
        min(points, top + 1) * len(set(k) - {0})
        for top, k in zip(tops, terms.T.tolist(), strict=True)
    )
    each = 4 * limits.BIG * (1 + largest.bit_length() // 32) * (1 + largest.bit_length() // 1024)
    return binomials * each + points * int(np.count_nonzero(terms)) * limits.product_cost(largest)


def basis(points: Array, terms: Array) -> Array:
    """Each term (a column) at each point (a row)."""
    tops = points.max(axis=0, initial=0).tolist()
    largest = gain(Box(tuple(tops)), int(terms.sum(axis=1).max(initial=0)))
    kind = np.int64 if largest < 2**62 else object
    limits.require(
        "terms at points",
        len(points) * len(terms) * (1 + limits.cost(largest) // 16),
        limits.POINTS,
    )
    limits.require(
        "work to evaluate terms", basis_work(tops, len(points), terms, largest), limits.WORK
    )
    product = np.ones((len(terms), len(points)), kind)
    for counts, powers in zip(points.T, terms.T, strict=True):
        if powers.any():
            distinct, place = np.unique(counts, return_inverse=True)
            for k in set(powers.tolist()) - {0}:
                product[powers == k] *= np.array([comb(t, k) for t in distinct.tolist()], kind)[
                    place
                ]
    return product.T
