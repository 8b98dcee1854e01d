"""High degree on a few small blocks, in products of discrete Chebyshev polynomials.

These products are orthogonal on the box, so doubles hold the linear program at any degree, and the
interior-point method solves it on all points at once. They have integer values, so rounding
coefficients gives exact witnesses: a perceptron from the products of degree <= d, and a dual from
those of higher degree. A dual that must be zero at some points is repaired by an exact solve.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import gcd

import numpy as np

from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from smt.differences import differences
from smt.lp import interior
from smt.lp.integers import primitive, proportional
from smt.lp.matrices import product
from smt.lp.repair import repair_in_order
from smt.lp.systems import NUMERICAL_FAILURES
from smt.order.bound import Bound, dual_bound, perceptron_bound
from symbolic.symmetry.group import Columns, Symmetry, representatives

ENTRIES = 2**24  # of the program: one step of the interior-point method then takes a second or two
BLOCK_CELLS = 400  # On a larger block, the polynomials' values pass the range of doubles.
NORM_BITS = 64  # Coefficients are divided by norms with this much precision to spare.


def bisect(predicate: Predicate, group: Symmetry, lower: int, upper: int) -> Iterator[Bound]:
    """Finds the order in floating point, and makes only the last dual exact, as that is costly.

    Programs grow with the degree, so the steps up from `lower` start short and double.
    """
    if max(predicate.box.sizes) > BLOCK_CELLS:
        return
    points, signs = representatives(predicate, group)
    duals, stride = [], 1
    while True:
        degree = min(lower + stride - 1, (lower + upper) // 2)
        columns = Columns(group, degree)
        if len(points) * len(columns) > ENTRIES:
            break
        outcome = None
        with suppress(*NUMERICAL_FAILURES), np.errstate(all="ignore"):
            outcome = interior.solve(orthonormal_rows(columns, points) * signs[:, None])
        if isinstance(outcome, interior.NearDual):
            duals.append((columns, outcome))
            lower, stride = degree + 1, 2 * stride
        elif outcome is not None and (bound := perceptron(predicate, columns, outcome)):
            yield bound
            upper = degree
        else:
            break
        if lower >= upper:
            break
    for columns, near_dual in reversed(duals):
        if bound := dual(predicate, columns, points[near_dual.rows], near_dual.multipliers):
            yield bound
            return


@cache
def polynomials(size: int) -> Array:
    """Column k holds the values at 0..size of the polynomial of degree k, as coprime integers."""
    centred = np.array([2 * count - size for count in range(size + 1)], object)
    columns = [0 * centred, 0 * centred + 1]
    for k in range(size):
        raised = (2 * k + 1) * centred * columns[-1]
        columns.append((raised - k * ((size + 1) ** 2 - k**2) * columns[-2]) // (k + 1))
    return np.array([primitive(column) for column in columns[1:]], object).T


@cache
def norms(size: int) -> Array:
    squares = (polynomials(size) ** 2).sum(axis=0)
    return np.asarray(np.sqrt(squares.astype(float)))


@cache
def orthonormal(size: int) -> Array:
    return np.asarray(polynomials(size).astype(float) / norms(size))


def orthonormal_rows(columns: Columns, points: Array) -> Array:
    """As `Columns.at`, with each term replaced by the orthonormal product of the same degrees."""
    values = np.ones((len(columns.terms), len(points)))
    for size, counts, powers in zip(columns.box.sizes, points.T, columns.terms.T, strict=True):
        values *= orthonormal(size).T[np.ix_(powers, counts)]
    return columns.orbit_sums(values, columns.starts)


def integer_values(box: Box, coefficients: Array) -> Array:
    """Nearly a multiple of this sum of orthonormal products, and exactly a sum of the same ones."""
    values = proportional(coefficients)
    for size in box.sizes:
        inverse_norms = [int(2.0**NORM_BITS * ratio) for ratio in norms(size).max() / norms(size)]
        matrix = polynomials(size) * np.array(inverse_norms, object)
        # The first axis varies fastest. Transforming it makes it the slowest.
        values = product(matrix, values.reshape(-1, size + 1).T).ravel()
    return np.asarray(values // gcd(*values))


def coefficients_of(box: Box, values: Array) -> Array:
    for size in box.sizes:
        values = (values.reshape(-1, size + 1) @ orthonormal(size)).T.ravel()
    return values


def perceptron(predicate: Predicate, columns: Columns, weights: Array) -> Bound | None:
    box = predicate.box
    coefficients = np.zeros(box.count)
    coefficients[list(box.numbers(columns.terms))] = columns.term_weights(weights)
    values = integer_values(box, coefficients)
    if (values * predicate.table <= 0)[predicate.table != 0].any():
        return None
    return perceptron_bound(columns.degree, differences(values, box))


def dual(predicate: Predicate, columns: Columns, points: Array, multipliers: Array) -> Bound | None:
    """From multipliers on one point of each of some orbits."""
    box, signs = predicate.box, predicate.table
    labels = columns.group.orbits(box.points(np.arange(box.count)))
    orbit_sizes = np.bincount(labels)[labels]

    def on_all_points(multipliers: Array) -> Array:
        by_label = np.zeros(box.count, multipliers.dtype)
        by_label[labels[list(box.numbers(points))]] = multipliers
        return np.asarray(by_label[labels] * signs)

    weights = on_all_points(multipliers) / orbit_sizes
    if weights.all():
        high = box.totals([1] * len(box.sizes)) > columns.degree
        values = integer_values(box, coefficients_of(box, weights) * high)
        if (values * signs > 0).all():
            return dual_bound(columns.degree, values)
    exact = repair_in_order(columns.at(points) * predicate.at(points)[:, None], multipliers)
    if exact is None:
        return None
    shares = np.lcm.reduce(orbit_sizes) // orbit_sizes
    return dual_bound(columns.degree, on_all_points(exact) * shares)
