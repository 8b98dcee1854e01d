"""Small witnesses for small problems: people read those."""

import numpy as np

from certificates.arithmetic.binomial import basis
from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from smt.lp.simplex import positive_solution
from smt.order.bound import Bound, sparse
from symbolic.symmetry.group import terms_up_to

# Polishing must cost little beside the search. A dual needs the simplex method, so fewer terms.
POINTS, PERCEPTRON_TERMS, DUAL_TERMS = 2200, 140, 46

LARGEST_DUAL_VALUE = 2**10  # With larger terms, pivots are slow and no dual is short.
STARTS = 4  # of the simplex method
POINT_BITS = 8  # One more point in a dual costs a reader as much as so many bits of weights.
# With values and weights up to these, doubles hold every sum exactly.
LARGEST_VALUE, LARGEST_WEIGHT = 2**24, 2**20
ROUNDINGS = 150


def polished(predicate: Predicate, bound: Bound) -> Bound:
    """The same bound, with fewer points or smaller weights if a little search finds them."""
    (step,), box = bound.steps, predicate.box
    if box.count > POINTS or not isinstance(step, Perceptron | Dual):
        return bound
    if max(map(abs, step.weights), default=0) <= 1:
        return bound
    is_dual = isinstance(step, Dual)
    terms = terms_up_to(box, bound.order - 1 if is_dual else bound.order)
    if len(terms) > (DUAL_TERMS if is_dual else PERCEPTRON_TERMS):
        return bound
    defined = np.flatnonzero(predicate.table)
    values, signs = basis(box.points(defined), terms), predicate.table[defined]
    if isinstance(step, Dual):
        return Bound("lower", bound.order, (sparser(step, defined, values, signs),))
    numbers = box.numbers(terms)
    weight_of = dict(zip(step.terms, step.weights, strict=True))
    weights = np.array([weight_of.get(number, 0) for number in numbers], object)
    perceptron = Perceptron(*sparse(numbers, smaller(weights, values, signs)))
    return Bound("upper", bound.order, (perceptron,))


def sparser(dual: Dual, numbers: Array, values: Array, signs: Array) -> Dual:
    """Vertices from a few starts, each among the points nearest to one of the witness's."""
    if values.max() > LARGEST_DUAL_VALUE:
        return dual
    trials = [dual]
    starts = dual.points[:: len(dual.points) // STARTS + 1]
    for start in np.searchsorted(numbers, starts):
        distances = np.abs(values - values[start]).sum(axis=1).astype(float)
        multipliers = positive_solution(values * signs[:, None], -distances)
        if isinstance(multipliers, dict):
            weights = [multiplier * int(signs[row]) for row, multiplier in multipliers.items()]
            trials.append(Dual(*sparse(numbers[list(multipliers)], weights)))
    return min(trials, key=length)


def length(dual: Dual) -> int:
    return sum(POINT_BITS + abs(weight).bit_length() for weight in dual.weights)


def smaller(weights: Array, values: Array, signs: Array) -> Array:
    """The coarsest rounding that leaves room for a threshold. The constant term comes first."""
    largest = max(map(abs, weights[1:]), default=0)
    if not largest or (signs == signs[0]).all():
        constant = 0 if signs[0] > 0 else -1
        return np.append(constant, 0 * weights[1:])
    if values.max() > LARGEST_VALUE:
        return weights
    scales = np.unique(np.geomspace(1, min(largest, LARGEST_WEIGHT), ROUNDINGS).astype(np.int64))
    trials = np.rint(np.outer((weights[1:] / largest).astype(float), scales))
    sums = values[:, 1:].astype(float) @ trials
    least_accepted = sums[signs > 0].min(axis=0)
    separates = least_accepted > sums[signs < 0].max(axis=0)
    if not separates.any():
        return weights
    coarsest = separates.argmax()
    return np.append(-least_accepted[coarsest], trials[:, coarsest]).astype(np.int64)
