"""The sign of a polynomial on whole sub-boxes, each given by its lowest and highest corner.

Both methods return where the polynomial is surely >= 0, and where it is surely < 0.
"""

from math import factorial

import numpy as np

from certificates.arithmetic.binomial import basis
from certificates.arrays import Array


def termwise(powers: Array, weights: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """Every term grows with every count, so it is least and greatest at the two corners."""
    least, greatest = basis(low, powers), basis(high, powers)
    positive, negative = np.maximum(weights, 0), np.minimum(weights, 0)
    return least @ positive + greatest @ negative >= 0, greatest @ positive + least @ negative < 0


def bernstein(powers: Array, weights: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """On a sub-box, a polynomial is a weighted mean of its Bernstein coefficients."""
    tensor = power_form(powers, weights)
    accepts, rejects = np.zeros(len(low), bool), np.zeros(len(low), bool)
    # Sub-boxes are taken together if they have more than one count on the same axes.
    shapes, shape_of = np.unique(low < high, axis=0, return_inverse=True)
    for number, wide in enumerate(shapes):
        chosen = np.flatnonzero(shape_of.ravel() == number)
        coefficients, row_of = bernstein_coefficients(tensor, wide, low[chosen], high[chosen])
        accepts[chosen] = (coefficients.min(axis=1) >= 0)[row_of]
        rejects[chosen] = (coefficients.max(axis=1) < 0)[row_of]
    return accepts, rejects


def bernstein_coefficients(
    tensor: Array, wide: Array, low: Array, high: Array
) -> tuple[Array, Array]:
    """Rows of positive multiples of the coefficients, and the row of each sub-box.

    The axes are converted one by one, the narrow ones first as they shrink the tensor. Sub-boxes
    that agree on the axes so far share one tensor.
    """
    tensors, tensor_of = tensor[None], np.zeros(len(low), np.int64)
    for axis in np.argsort(wide, kind="stable"):
        keys = np.column_stack([tensor_of, low[:, axis], high[:, axis]])
        distinct, places = np.unique(keys, axis=0, return_inverse=True)
        tensor_of = places.ravel()
        start, end = distinct[:, 1:].astype(object).T.reshape(2, -1, *[1] * (tensor.ndim - 1))
        rows = list(np.moveaxis(tensors[distinct[:, 0]], axis + 1, 0))
        if wide[axis]:  # Put t = start + (end - start) / (1 + s), and clear the denominator.
            scaled = [row * (end - start) ** k for k, row in enumerate(shift(rows, start))]
            rows = shift(scaled[::-1])
        else:
            rows = shift(rows, start, kept=1)
        tensors = np.stack(rows, axis=axis + 1)
    return tensors.reshape(len(tensors), -1), tensor_of


def shift(rows: list[Array], by: Array | None = None, kept: int | None = None) -> list[Array]:
    """The first `kept` coefficients of p(t + by) from those of p(t), by Horner's rule.

    By default `by` is 1, and all are kept.
    """
    for done in range(kept or len(rows)):
        for k in reversed(range(done, len(rows) - 1)):
            rows[k] = rows[k] + (rows[k + 1] if by is None else rows[k + 1] * by)
    return rows[:kept]


def power_form(powers: Array, weights: Array) -> Array:
    """The coefficients, in powers of the counts, of a positive multiple of the polynomial."""
    tops = powers.max(axis=0, initial=0).tolist()
    tensor = np.zeros([top + 1 for top in tops], object)
    tensor[tuple(powers.T)] = weights
    for top in tops:
        change = np.zeros((top + 1, top + 1), object)  # Row k is top! * C(t, k).
        change[0, 0] = factorial(top)
        for k in range(top):
            change[k + 1] = (np.roll(change[k], 1) - k * change[k]) // (k + 1)
        tensor = np.tensordot(tensor, change, (0, 0))
    return tensor
