"""Polynomials in the binomial basis. The term with powers k is the product of all C(t_i, k_i)."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import comb

import numpy as np

from certificates.arrays import Array, exact_type
from certificates.costs import arithmetic as costs
from certificates.meaning.box import Box

MOST_LIMBS = 32  # Past so many, Python's own integers are faster.


def top_degree(powers: Array) -> int:
    """The greatest degree of these terms, each a row of powers; 0 if there is none."""
    return int(powers.sum(axis=1).max(initial=0))


def term_bound(box: Box, degree: int) -> int:
    """A bound on every term of at most this degree, at every point.

    A term counts some of the sets of its degree among the cells. Single cells only give 0 or 1.
    """
    cells = sum(size for size in box.sizes if size > 1)
    peak = max(0, min(degree, cells // 2))
    costs.term_bits(cells, peak)
    return comb(cells, peak)


def terms_up_to(box: Box, degree: int) -> list[int]:
    """The numbers of all terms of at most this degree, in rising order."""
    terms, stride = [(0, degree)], 1  # each term on the axes so far, and the degree that is left
    for size in box.sizes:
        costs.term_list(sum(min(size, left) + 1 for _, left in terms), len(box.sizes))
        terms = [
            (number + k * stride, left - k)
            for number, left in terms
            for k in range(min(size, left) + 1)
        ]
        stride *= size + 1
    return sorted(number for number, _ in terms)


def basis(points: Array, terms: Array) -> Array:
    """Each term (a column) at each point (a row)."""
    tops = points.max(axis=0, initial=0).tolist()
    largest = term_bound(Box(tuple(tops)), top_degree(terms))
    costs.basis(tops, len(points), terms, largest)
    kind = exact_type(largest)
    product: Array = np.ones((len(terms), len(points)), kind)
    for counts, powers in zip(points.T, terms.T, strict=True):
        if powers.any():
            distinct, place = np.unique(counts, return_inverse=True)
            for k in set(powers.tolist()) - {0}:
                binomials: Array = np.array([comb(t, k) for t in distinct.tolist()], kind)
                product[powers == k] *= binomials[place]
    return product.T


def accepted(box: Box, terms: Sequence[int], weights: Sequence[int], degree: int) -> Array:
    """Whether the sum of weight * term is >= 0, at every point by number."""
    largest_term = term_bound(box, degree)
    rows, bits = limbs(weights, largest_term)
    costs.polynomial_signs(box, degree, rows, largest_term)
    return nonnegative((transform(spread(box, terms, row), box, degree) for row in rows), bits)


def spread(box: Box, numbers: Sequence[int], weights: Array) -> Array:
    """An entry for every point: its weight, or 0."""
    array = np.zeros(box.count, weights.dtype)
    array[np.array(numbers, np.int64)] = weights
    return array


def transform(array: Array, box: Box, degree: int, transposed: bool = False) -> Array:
    """In place, turn the weights of terms of at most this degree into the polynomial's values.

    Transposed, turn weights on points into each such term's weighted sum.
    Both go axis by axis, by Pascal's rule: C(t, k) is the running sum of C(t, k - 1).
    """
    stride = 1
    for size in box.sizes:
        lines = array.reshape(-1, size + 1, stride)
        if size == 1:
            source, target = (1, 0) if transposed else (0, 1)
            lines[:, target] += lines[:, source]
        else:
            starts = range(min(size, degree) + 1)
            for k in starts if transposed else reversed(starts):
                tail = lines[:, k:][:, ::-1] if transposed else lines[:, k:]
                np.cumsum(tail, axis=1, out=tail)
        stride *= size + 1
    return array


def limbs(weights: Sequence[int], largest_term: int) -> tuple[Array, int]:
    """The weights as rows of digits, lowest first, and the number of bits in a digit.

    Digits are so short that no sum of digit * term overflows. Only the last row has signs.
    """
    whole = np.array(weights, object)
    total = sum(map(abs, weights))
    if exact_type(total * largest_term) is np.int64:
        return whole.astype(np.int64)[None], 0
    bits = 61 - (len(weights) * largest_term).bit_length()
    if bits < 1 or total.bit_length() > MOST_LIMBS * bits:
        return whole[None], 0
    last = max(map(abs, weights)).bit_length() // bits
    digit = (1 << bits) - 1
    rows = [((whole >> (i * bits)) & digit).astype(np.int64) for i in range(last)]
    return np.array([*rows, whole >> (last * bits)], np.int64), bits


def nonnegative(sums: Iterable[Array], bits: int) -> Array:
    """Whether each value is >= 0, from its sums over each limb: the carries decide."""
    return np.asarray(reduce(lambda carry, part: (carry >> bits) + part, sums) >= 0)
