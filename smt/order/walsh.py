"""Truth tables without a matrix.

A perceptron and a dual are both vectors with the predicate's signs: one among the Walsh sums of degree <= d, the other
among those of degree > d. The two spaces are orthogonal complements, so one iteration looks for both: reflect in the
first, then fold back into the predicate's orthant (the Douglas-Rachford method). Rounding Walsh coefficients keeps a
vector in its space exactly.
"""

from functools import cache
from math import comb

import numpy as np

from certificates.arrays import Array
from certificates.meaning.binomial import transform
from certificates.meaning.box import Box
from smt.lp.repair import repair
from smt.order.bound import Bound, above, below

REPAIRABLE = 4500  # equations in one exact solve


@cache
def hadamard(cells: int, kind: str) -> Array:
    index = np.arange(1 << cells)
    return np.asarray(np.where(np.bitwise_count(index[:, None] & index) & 1, -1, 1).astype(kind))


def walsh(vector: Array) -> Array:
    """The transform with entries +-1, as a few products with small matrices. On integers below 2^53 it is exact."""
    cells = len(vector).bit_length() - 1
    stages = -(-cells // 5)
    for stage in range(stages):
        part = (cells + stage) // stages
        vector = vector.reshape(1 << part, -1).T @ hadamard(part, vector.dtype.char)
    return vector.ravel()


def levels(points: int) -> Array:
    return np.bitwise_count(np.arange(points, dtype=np.uint32))


def likely_order(signs: Array) -> int:
    """The degree that holds half of the spectrum. For a random table this is Cover's threshold."""
    energy = np.bincount(levels(len(signs)), walsh(signs.astype(np.float32)) ** 2).cumsum()
    return int(np.searchsorted(energy, energy[-1] * np.count_nonzero(signs) / len(signs) / 2))


def masks(values: Array) -> Array:
    """In place, the weights of the masks that add up to these values (Moebius inversion)."""
    for axis in range(len(values).bit_length() - 1):
        halves = values.reshape(-1, 2, 1 << axis)
        halves[:, 1] -= halves[:, 0]
    return values


def decide(signs: Array, degree: int, steps: int) -> Bound | None:
    low = levels(len(signs)) <= degree
    keep, y = (low / len(signs)).astype(np.float32), signs.astype(np.float32)
    free, point, patience = np.flatnonzero(signs == 0), y.copy(), 64
    for step in range(steps):
        inside = walsh(walsh(point) * keep)
        outside = point - inside
        if margin(inside, y, free) > 0 and (values := whole(inside, low, y, free)) is not None:
            return above(degree, masks(values))
        if (
            not len(free)
            and margin(outside, y, free) > 0
            and (values := whole(outside, ~low, y, free)) is not None
        ):
            return below(degree, values)
        if step == patience:
            patience *= 2
            if found := partial_dual(signs, degree, y * outside, y * inside, 2 * step):
                return found
        reflected = inside - outside
        folded = np.abs(reflected) * y
        folded[free] = reflected[free]
        point = 0.1 * point + 0.9 * folded
        if step % 16 == 15:
            point /= np.abs(point).max()
    return None


def margin(vector: Array, y: Array, free: Array) -> float:
    products = vector * y
    products[free] = np.inf
    return float(products.min())


def whole(vector: Array, keep: Array, y: Array, free: Array) -> Array | None:
    """The vector with its kept Walsh coefficients rounded, as coarsely as leaves its signs right."""
    coefficients = walsh(vector.astype(float)) * keep / len(vector)
    scale = np.sqrt(np.count_nonzero(keep)) / 8 / margin(vector, y, free)
    while (
        scale * np.abs(coefficients).sum() < 2.0**62 / len(vector)
        and scale * np.abs(coefficients).sum() < 2.0**52
    ):
        if margin(values := walsh(np.rint(coefficients * scale)), y, free) > 0:
            return values.astype(np.int64)
        scale *= 4
    return None


def partial_dual(signs: Array, degree: int, dual: Array, primal: Array, steps: int) -> Bound | None:
    """Where a dual has to vanish on some points, guess on which, make it vanish there, and then make it exact."""
    low, support = levels(len(signs)) <= degree, (dual > np.abs(primal)) & (signs != 0)
    if dual.max() <= 0 or dual.min() < -0.02 * dual.max():
        return None
    vector = dual.astype(float) * signs / dual.max()
    for _ in range(6):
        if (nearest := projected(vector * support, support, low, steps)) is None:
            return None
        vector = nearest
        if not (wrong := support & (vector * signs < 1e-5)).any():
            return exact_dual(signs, degree, vector * signs) if support.any() else None
        support &= ~wrong
    return None


def projected(vector: Array, support: Array, low: Array, steps: int) -> Array | None:
    """The nearest vector on this support with no low Walsh coefficient, by conjugate gradients."""
    residual = walsh(vector) * low
    direction, size = residual, residual @ residual
    for _ in range(steps):
        if vector @ vector < 1e-6:
            break
        if size < 1e-29 * len(vector) * (vector @ vector):
            return vector
        change = walsh(direction) * support
        vector = vector - size / (change @ change) * change
        residual = walsh(vector) * low
        previous, size = size, residual @ residual
        direction = residual + size / previous * direction
    return None


def exact_dual(signs: Array, degree: int, weights: Array) -> Bound | None:
    """Around a centre, the weights on figures of more than d cells determine the rest.

    So the only equations left to solve are those of the small figures on which the dual is zero.
    """
    count, size = len(signs), levels(len(signs))
    centre = int(walsh(walsh((weights > 0) * 1.0) * walsh((size <= degree) * 1.0)).argmax())
    moved = np.arange(count) ^ centre
    signs, weights = signs[moved], weights[moved]
    large, zero = (
        np.flatnonzero((weights > 0) & (size > degree)),
        np.flatnonzero((weights <= 0) & (size <= degree)),
    )
    box = Box((1,) * (count.bit_length() - 1))
    zero = zero[transform((weights > 0).astype(np.int32), box, 1, transposed=True)[zero] > 0]
    if len(zero) > REPAIRABLE or not 0 < len(large) * (len(zero) + 1) <= 2**26:
        return None
    share = np.array(
        [
            [comb(max(x - z - 1, 0), degree - z) for z in range(degree + 1)]
            for x in range(size[-1] + 1)
        ]
    )
    rows = (
        share[np.ix_(size[large], size[zero])] * (zero & ~large[:, None] == 0) * signs[large, None]
    )
    if (multipliers := repair(rows, weights[large], bits=48)) is None:
        return None
    dual = np.zeros(count, object)
    dual[large] = multipliers * signs[large]
    sums = transform(dual.copy(), box, 1, transposed=True) * (size <= degree)
    dual -= masks(sums[::-1].copy())[::-1]
    if (dual * signs < 0).any() or dual[signs == 0].any() or not dual.any():
        return None
    return below(degree, dual[moved] // np.gcd.reduce(dual))
