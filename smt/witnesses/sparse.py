"""A dual witness on few points, with small weights.

The duals of one degree form a cone, whose extreme rays have the fewest points. Reweighted linear
programs (Candès, Wakin and Boyd) lead to sparse rays, and an integer program to light duals that
need not be rays. Doubles only choose the points or propose weights, and each is checked exactly.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from scipy.optimize import LinearConstraint, linprog, milp
from scipy.sparse import csr_array

from certificates.arithmetic.binomial import basis, terms_up_to
from certificates.arrays import Array
from certificates.errors import TooLarge
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from smt.lp.integers import primitive
from smt.lp.matrices import left_kernel
from smt.order.bound import sparse
from smt.order.parities import embedded_parity
from smt.order.polish import length
from smt.order.state import is_truth_table

ENTRIES = 2**21  # points times terms in a program, which then takes about a second
POINTS = 2**13  # in a program
PARITY_ENTRIES = 2**27  # of a truth table, visited in search of a parity
# The starts of the reweighting share so many entries, and are between 2 and 24.
STARTS_ENTRIES, FEWEST_STARTS, MOST_STARTS = 2**20, 2, 24
REWEIGHTINGS = 5
SMOOTHING = 0.1  # of the mean multiplier, so that a point that was left out can come back
NEGLIGIBLE = 1e-9  # of the largest multiplier
# An integer program is tried on so few entries, each small enough for its tolerances.
INTEGER_ENTRIES, INTEGER_VALUE, INTEGER_NODES = 2**13, 2**12, 300


def sparsest(predicate: Predicate, order: int, dual: Dual) -> Dual:
    """The shortest dual for this order that a bounded search finds, or else the given one."""
    best = dual
    with suppress(TooLarge):
        for candidate in candidates(predicate, order, dual):
            best = min(best, candidate, key=length)
            if is_least(predicate, order, best):
                break
    return best


def is_least(predicate: Predicate, order: int, dual: Dual) -> bool:
    """On single cells a dual has at least 2^order points, as in a Reed-Muller code's words."""
    fewest = 2**order if max(predicate.box.sizes) == 1 else order + 1
    return len(dual.points) <= fewest and max(map(abs, dual.weights)) == 1


def candidates(predicate: Predicate, order: int, dual: Dual) -> Iterator[Dual]:
    yield dual
    if is_truth_table(predicate):
        for bound in embedded_parity(predicate, PARITY_ENTRIES):
            if bound.order >= order and isinstance(parity := bound.steps[0], Dual):
                yield parity
    for points in supports(predicate.box, predicate.box.points(dual.points)):
        signs = predicate.at(points)
        points, signs = points[signs != 0], signs[signs != 0]
        shifted = points - points.min(axis=0)  # A shift keeps degrees, and shortens the values.
        spanned = Box(tuple(shifted.max(axis=0).tolist()))
        with suppress(TooLarge):
            numbers = terms_up_to(spanned, order - 1)
            if len(numbers) * len(points) > ENTRIES:
                continue
            rows = basis(shifted, spanned.points(numbers)).astype(object) * signs[:, None]
            for multipliers in (*rays(rows), *lightest(rows)):
                yield Dual(*sparse(predicate.box.numbers(points), primitive(multipliers) * signs))


def supports(box: Box, points: Array) -> Iterator[Array]:
    """Sets of points to choose from: the witness's, the sub-box around them, and the whole box."""
    yield points
    low, high = points.min(axis=0), points.max(axis=0)
    around = Box(tuple((high - low).tolist()))
    if len(points) < around.count <= POINTS:
        yield around.points(np.arange(around.count)) + low
    if around.count < box.count <= POINTS:
        yield box.points(np.arange(box.count))


def rays(rows: Array) -> Iterator[Array]:
    """Integer multipliers >= 0 that sum the rows to zero, from random starts."""
    scales = np.maximum(np.abs(rows).max(axis=0), 1)
    equations = csr_array(np.vstack([(rows / scales).astype(float).T, np.ones(len(rows))]))
    target = np.append(np.zeros(rows.shape[1]), len(rows))
    random = np.random.default_rng(0)
    for _ in range(min(max(STARTS_ENTRIES // rows.size, FEWEST_STARTS), MOST_STARTS)):
        costs, previous = random.random(len(rows)), np.arange(0)
        for _ in range(REWEIGHTINGS):
            solved = linprog(costs, A_eq=equations, b_eq=target, method="highs-ds")
            if not solved.success:
                return
            chosen = np.flatnonzero(solved.x > NEGLIGIBLE * solved.x.max())
            if np.array_equal(chosen, previous):
                break
            yield from ray_on(rows, chosen)
            costs, previous = 1 / (solved.x + SMOOTHING * solved.x[chosen].mean()), chosen


def ray_on(rows: Array, chosen: Array) -> Iterator[Array]:
    kernel = left_kernel(rows[chosen])
    if kernel.shape[1] == 1 and ((kernel >= 0).all() or (kernel <= 0).all()):
        multipliers = np.zeros(len(rows), object)
        multipliers[chosen] = np.abs(kernel[:, 0])
        yield multipliers


def lightest(rows: Array) -> Iterator[Array]:
    """The integer multipliers of least sum that a few nodes of branch and bound find."""
    if rows.size > INTEGER_ENTRIES or np.abs(rows).max() > INTEGER_VALUE:
        return
    ones = np.ones(len(rows))
    constraints = [LinearConstraint(rows.astype(float).T, 0, 0), LinearConstraint(ones, lb=2)]
    options = {"node_limit": INTEGER_NODES}
    solved = milp(ones, constraints=constraints, integrality=ones, options=options)
    if solved.x is not None:
        multipliers = np.array([round(value) for value in solved.x.tolist()], object)
        if multipliers.any() and not (multipliers @ rows).any():
            yield multipliers
