"""High degree on a few small blocks, in products of orthogonal polynomials (`hahn`).

These products are orthogonal on the box, so doubles hold the linear program at any degree, and the
interior-point method solves it on all points at once. They have integer values, so rounding
coefficients gives exact witnesses: a perceptron from the products of degree <= d, and a dual from
those of higher degree. A dual that must be zero at some points is repaired by an exact solve.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import gcd

import numpy as np

from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from smt.differences import differences
from smt.lp import interior
from smt.lp.integers import proportional
from smt.lp.matrices import product
from smt.lp.newton import NUMERICAL_FAILURES
from smt.lp.repair import repair_in_order
from smt.order.bound import Bound, dual_bound, perceptron_bound
from smt.order.hahn import Hahn, hahn
from smt.outer import over_axes
from symbolic.symmetry.group import Columns, Symmetry, representatives

ENTRIES = 2**24  # of the program: one step of the interior-point method then takes a second or two
BLOCK_CELLS = 400  # On a larger block, the polynomials' values pass the range of doubles.
CONCENTRATION = 4  # times the size of a block, at full degree; the masses are then nearly binomial


def bisect(predicate: Predicate, group: Symmetry, lower: int, upper: int) -> Iterator[Bound]:
    """Finds the order in floating point, and makes only the last dual exact, as that is costly.

    Programs grow with the degree, so the steps up from `lower` start short and double.
    """
    if max(predicate.box.sizes) > BLOCK_CELLS:
        return
    if bound := least_squares(predicate, lower):
        yield bound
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
        elif outcome is not None and (bound := from_weights(predicate, columns, outcome)):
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


def least_squares(predicate: Predicate, degree: int) -> Bound | None:
    """The polynomial nearest to the signs needs no program, and is often a perceptron."""
    box = predicate.box
    even = [hahn(size, 0) for size in box.sizes]
    coefficients = coefficients_of(even, predicate.table.astype(float))
    low = box.totals([1] * len(box.sizes)) <= degree
    return perceptron(predicate, degree, integer_values(even, coefficients * low))


def bases_for(columns: Columns) -> list[Hahn]:
    """For each block, polynomials whose masses are spread about as a dual of this degree is.

    Up to degree sqrt(size) a dual can be even. At full degree it is binomial. A good guess saves
    most of the steps, and keeps the witnesses within the range that doubles resolve.
    """
    sizes = columns.box.sizes
    share = columns.degree / sum(sizes)
    return [hahn(size, int(CONCENTRATION * size * share**2)) for size in sizes]


def orthonormal_rows(columns: Columns, points: Array) -> Array:
    """As `Columns.at`, with each term replaced by the orthonormal product of the same degrees."""
    bases, values = bases_for(columns), np.ones((len(columns.terms), len(points)))
    for basis, counts, powers in zip(bases, points.T, columns.terms.T, strict=True):
        values *= basis.orthonormal.T[np.ix_(powers, counts)]
    return columns.orbit_sums(values, columns.starts)


def integer_values(bases: list[Hahn], coefficients: Array) -> Array:
    """Nearly a multiple of this sum of orthonormal products, and exactly a sum of the same ones."""
    values = proportional(coefficients)
    for basis in bases:
        # The first axis varies fastest. Transforming it makes it the slowest.
        values = product(basis.integers, values.reshape(-1, len(basis.masses)).T).ravel()
    return np.asarray(values // (gcd(*values) or 1))


def coefficients_of(bases: list[Hahn], values: Array) -> Array:
    for basis in bases:
        values = (values.reshape(-1, len(basis.masses)) @ basis.orthonormal).T.ravel()
    return values


def point_masses(bases: list[Hahn]) -> Array:
    """Of all points, by number."""
    return over_axes(np.multiply, [basis.masses for basis in bases])


def from_weights(predicate: Predicate, columns: Columns, weights: Array) -> Bound | None:
    coefficients = np.zeros(predicate.box.count)
    coefficients[list(predicate.box.numbers(columns.terms))] = columns.term_weights(weights)
    return perceptron(predicate, columns.degree, integer_values(bases_for(columns), coefficients))


def perceptron(predicate: Predicate, degree: int, values: Array) -> Bound | None:
    """If these values of a polynomial have the predicate's signs."""
    if (values * predicate.table <= 0)[predicate.table != 0].any():
        return None
    return perceptron_bound(degree, differences(values, predicate.box))


def dual(predicate: Predicate, columns: Columns, points: Array, multipliers: Array) -> Bound | None:
    """From multipliers on one point of each of some orbits."""
    box, signs, bases = predicate.box, predicate.table, bases_for(columns)
    labels = columns.group.orbits(box.points(np.arange(box.count)))
    orbit_sizes, masses = np.bincount(labels)[labels], point_masses(bases)

    def on_all_points(multipliers: Array) -> Array:
        by_label = np.zeros(box.count, multipliers.dtype)
        by_label[labels[list(box.numbers(points))]] = multipliers
        return np.asarray(by_label[labels] * signs)

    weights = on_all_points(multipliers) / orbit_sizes
    if weights.all():
        high = box.totals([1] * len(box.sizes)) > columns.degree
        values = integer_values(bases, coefficients_of(bases, weights) * high) * masses
        if (values * signs > 0).all():
            return dual_bound(columns.degree, values)
    row_scales = np.sqrt((masses[list(box.numbers(points))] / masses.max()).astype(float))
    rows = columns.at(points) * predicate.at(points)[:, None]
    exact = repair_in_order(rows, multipliers * row_scales)
    if exact is None:
        return None
    shares = np.lcm.reduce(orbit_sizes) // orbit_sizes
    return dual_bound(columns.degree, on_all_points(exact) * shares)
