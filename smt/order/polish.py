"""Small witnesses for small problems: people read those."""

import numpy as np

from certificates.arrays import Array
from certificates.meaning.binomial import basis
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from smt.lp.systems import exact_solution
from smt.order.bound import Bound, sparse
from symbolic.symmetry.group import terms_up_to

POINTS, TERMS = 2200, 140


def polished(predicate: Predicate, bound: Bound) -> Bound:
    """The same bound, with fewer points or smaller weights if a little search finds them."""
    (step,), box = bound.steps, predicate.box
    if (
        box.count > POINTS
        or not isinstance(step, Perceptron | Dual)
        or max(map(abs, step.weights), default=0) <= 1
    ):
        return bound
    terms = terms_up_to(box, bound.order - (bound.side == "lower"))
    if len(terms) > (TERMS if isinstance(step, Perceptron) else TERMS // 3):
        return bound
    defined = np.flatnonzero(predicate.table)
    values, signs = basis(box.points(defined), terms), predicate.table[defined]
    if isinstance(step, Dual):
        return Bound("lower", bound.order, (sparser(step, defined, values, signs),))
    found = dict(zip(step.terms, step.weights, strict=True))
    weights = smaller(
        np.array([found.get(term, 0) for term in box.numbers(terms)], object), values, signs
    )
    return Bound("upper", bound.order, (Perceptron(*sparse(box.numbers(terms), weights)),))


def sparser(step: Dual, points: Array, values: Array, signs: Array) -> Dual:
    """Vertices from a few starts, each among the points that are nearest to one of the witness's."""
    trials = [step]
    for centre in np.searchsorted(points, step.points[:: len(step.points) // 4 + 1]):
        found = exact_solution(
            values * signs[:, None], -np.abs(values - values[centre]).sum(axis=1).astype(float)
        )
        if isinstance(found, dict):
            trials.append(
                Dual(
                    *sparse(points[list(found)], (m * int(signs[row]) for row, m in found.items()))
                )
            )
    return min(
        trials, key=lambda trial: sum(8 + abs(weight).bit_length() for weight in trial.weights)
    )


def smaller(weights: Array, values: Array, signs: Array) -> Array:
    """The coarsest rounding that still leaves room for a threshold. The constant term comes first."""
    largest = max(map(abs, weights[1:]), default=0)
    if not largest or not (signs > 0).any() or not (signs < 0).any():
        return np.append(-int(signs[0] < 0), 0 * weights[1:])
    if values.max() > 2**24:
        return weights
    scales = np.unique(np.geomspace(1, min(largest, 2**20), 150).astype(np.int64))
    trials = np.rint(np.outer((weights[1:] / largest).astype(float), scales))
    sums = values[:, 1:].astype(float) @ trials
    least = sums[signs > 0].min(axis=0)
    for trial in np.flatnonzero(least > sums[signs < 0].max(axis=0))[:1]:
        return np.append(-least[trial], trials[:, trial]).astype(np.int64)
    return weights
