"""Witnesses on orbits, written out in full for those who know no group."""

from collections.abc import Sequence
from math import gcd, lcm

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import top_degree
from certificates.arithmetic.groups import Permutation, image_total, strides
from certificates.arithmetic.orbit_sums import term_orbits
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.orbits import Invariant, OrbitDual
from certificates.order.upper import Perceptron

WRITTEN_ENTRIES = 2**20  # points of a dual, or terms of a polynomial
ON_ORBITS = "the certificate has the witness on orbits"


def plain_perceptron(predicate: Predicate, step: Invariant) -> Perceptron:
    """The same polynomial, with every term listed, in the binomial basis."""
    box, polynomial = predicate.box, step.polynomial
    orbits = term_orbits(box, step.symmetries, top_degree(polynomial.powers(box)))
    limits.require("terms to write out", len(orbits.numbers), WRITTEN_ENTRIES, ON_ORBITS)
    leaders = np.searchsorted(orbits.numbers, np.array(polynomial.terms, np.int64))
    numbers, by_term = orbits.expanded(leaders, polynomial.weights)
    weights = np.zeros(len(orbits.numbers), object)
    weights[np.searchsorted(orbits.numbers, numbers)] = by_term.tolist()
    if orbits.negates:
        weights = in_masks(box, orbits.numbers, weights)
    used = weights != 0
    return Perceptron(tuple(orbits.numbers[used].tolist()), tuple(weights[used]))


def in_masks(box: Box, terms: Array, weights: Array) -> Array:
    """Multiply out each cell's factor 1 - 2t. With a term, the list has all that divide it."""
    weights = weights.copy()
    for size, stride in zip(box.sizes, strides(box.sizes), strict=True):
        if size == 1:
            with_cell = np.flatnonzero(terms // stride % 2)
            weights[np.searchsorted(terms, terms[with_cell] - stride)] += weights[with_cell]
            weights[with_cell] *= -2
    return weights


def plain_dual(predicate: Predicate, step: OrbitDual) -> Dual:
    """Each weight is spread evenly over its point's orbit."""
    orbits, listed = [], 0
    for number in step.witness.points:
        orbits.append(orbit(predicate.box, step.symmetries, number))
        listed += len(orbits[-1])
        limits.require("points to write out", listed, WRITTEN_ENTRIES, ON_ORBITS)
    common = lcm(*map(len, orbits))
    weights: dict[int, int] = {}
    for members, weight in zip(orbits, step.witness.weights, strict=True):
        for number in members.tolist():
            weights[number] = weights.get(number, 0) + weight * (common // len(members))
    numbers = sorted(number for number, weight in weights.items() if weight)
    divisor = gcd(*weights.values())
    return Dual(tuple(numbers), tuple(weights[number] // divisor for number in numbers))


def orbit(box: Box, symmetries: Sequence[Permutation], number: int) -> Array:
    """The numbers of the points in this one's orbit."""
    maps = [image_total(symmetry, strides(box.sizes)) for symmetry in symmetries]
    members = new = np.array([number], np.int64)
    while len(new) and maps:
        points = box.points(new)
        new = np.setdiff1d([points @ slopes + constant for slopes, constant in maps], members)
        members = np.append(members, new)
        limits.require("points to write out", len(members), WRITTEN_ENTRIES, ON_ORBITS)
    return members
