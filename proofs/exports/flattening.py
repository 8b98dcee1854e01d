"""Any verified proof of an order, as one dual witness and one polynomial on the predicate's box.

Nothing here is trusted: the target checks both against the predicate.

A rule is flattened by one function, listed in DUALS or POLYNOMIALS at the end of this file. It is
given the predicate, its own step and the steps after it. A rule that has proofs inside it calls
`plain_dual` or `binomial_terms` on them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb, factorial, gcd, lcm, prod
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from certificates import limits
from certificates.arithmetic.enclosures import power_form
from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.formula import INEQUALITIES, Formula, degree
from certificates.meaning.predicate import Predicate
from certificates.meaning.relations import against_zero
from certificates.order.cascade import Cascade, remainder
from certificates.order.cover import Cover
from certificates.order.gates import Gates, Reader
from certificates.order.lower import Curve, Dual
from certificates.order.orbits import Invariant, OrbitDual
from certificates.order.parts import Composition, Lemma, Lift, lifted, on_own_counts, outer_function
from certificates.order.reductions import Merge, Restriction, restriction, rewritten
from certificates.order.simplifying import Simplify, simplify
from certificates.order.statement import Trivial
from certificates.order.steps import Step
from certificates.order.swaps import Averaged, Sorted, symmetric
from certificates.order.upper import Comparison, Perceptron, Roots
from proofs.exports.assembling import (
    Values,
    assembled,
    first_nonzero,
    formula_values,
    signed_values,
)
from symbolic.symmetry import expansion
from symbolic.symmetry.group import Symmetry, terms_up_to

Point: TypeAlias = tuple[int, ...]
Weights: TypeAlias = dict[Point, int]
Steps: TypeAlias = Sequence[Step]

# Past these, neither Lean nor an SMT solver checks the file in reasonable time.
AXES = 2**9
ENTRIES = 2**14  # points of the dual witness, or terms of the polynomial
DEGREE = 2**9
BITS = 2**16
ALL_BITS = 2**23  # in the numbers of figures of one total; more take seconds to compute
DENSE_TERMS = 2**20  # in the array that converts binomials to powers
SAMPLED_POINTS = 2**17  # at which a polynomial is evaluated, to find its terms
TRY_A_PROGRAM = "an .lp export needs no witness"


def plain_dual(predicate: Predicate, steps: Steps, order: int) -> Weights:
    """Weights with the predicate's signs that sum every polynomial of degree < order to zero.

    The order is at least 1.
    """
    require_axes(predicate)
    limits.require("the lower bound", order, DEGREE, TRY_A_PROGRAM)
    step, *rest = steps
    if type(step) not in DUALS:
        raise InputError(f"the rule {step.rule} gives no dual witness; {TRY_A_PROGRAM}")
    return DUALS[type(step)](predicate, step, rest, order)


def binomial_terms(predicate: Predicate, steps: Steps) -> Weights:
    """A perceptron for the predicate: the weight of each product of binomials of the counts."""
    require_axes(predicate)
    step, *rest = steps
    if type(step) not in POLYNOMIALS:
        raise InputError(f"the rule {step.rule} gives no polynomial; {TRY_A_PROGRAM}")
    return POLYNOMIALS[type(step)](predicate, step, rest)


def plain_polynomial(predicate: Predicate, steps: Steps) -> Weights:
    """The same perceptron as the weight of each product of powers of the counts."""
    terms = binomial_terms(predicate, steps)
    powers = np.array(list(terms), np.int64).reshape(len(terms), len(predicate.axes))
    if powers.max(initial=0) <= 1:
        return terms
    dense = prod(top + 1 for top in powers.max(axis=0).tolist())
    limits.require("terms of the polynomial", dense, DENSE_TERMS, TRY_A_PROGRAM)
    tensor = power_form(powers, np.array(list(terms.values()), object))
    present = map(tuple, np.argwhere(tensor).tolist())
    return integral((term, Fraction(tensor[term])) for term in present)


def require_axes(predicate: Predicate) -> None:
    limits.require("blocks and grid cells", len(predicate.axes), AXES)


def require_entries(count: int) -> None:
    what = "points or terms of the witness on the predicate's own retina"
    limits.require(what, count, ENTRIES, TRY_A_PROGRAM)


def require_degree(top: int) -> None:
    limits.require("the degree of the polynomial", top, DEGREE, TRY_A_PROGRAM)


def by_point(predicate: Predicate, numbers: Sequence[int], weights: Sequence[int]) -> Weights:
    require_entries(len(numbers))
    points = map(tuple, predicate.box.points(numbers).tolist())
    return dict(zip(points, weights, strict=True))


def integral(weights: Iterable[tuple[Point, Fraction]]) -> Weights:
    """Add up the weights of equal points, and scale them to the least integers."""
    sums: dict[Point, Fraction] = {}
    for point, weight in weights:
        sums[point] = sums.get(point, 0) + weight
    denominator = lcm(*(weight.denominator for weight in sums.values()))
    divisor = gcd(*(weight.numerator for weight in sums.values()))
    return {point: weight * denominator // divisor for point, weight in sums.items()}


def spread(weights: Weights, shares: Callable[[Point], Mapping[Point, int]]) -> Weights:
    """Divide each point's weight among several points, in the proportions that `shares` gives."""
    divided: list[tuple[Point, Fraction]] = []
    for point, weight in weights.items():
        parts = shares(point)
        require_entries(len(divided) + len(parts))
        whole = sum(parts.values())
        divided += [(image, Fraction(weight * part, whole)) for image, part in parts.items()]
    return integral(divided)


class Filling(NamedTuple):
    """Counts for the first members of a merge, and what is left of their group's total."""

    counts: Point
    left: int
    figures: int


def preimages(sizes: Mapping[str, int], merge: Merge, totals: Point) -> Weights:
    """The points with these totals, each with its number of figures, up to a common factor."""
    fillings = [Filling((), 0, 1)]
    for group, total in zip(merge.groups, totals, strict=True):
        room = sum(sizes[name] for name in group.members)
        # If one member has all the cells, its binomial is a common factor, and may be huge.
        alone = any(sizes[name] == room for name in group.members)
        bits = 0 if alone else min(room, min(total, room - total) * room.bit_length())
        limits.require("bits in a weight", bits, BITS, TRY_A_PROGRAM)
        fillings = [filling._replace(left=total) for filling in fillings]
        for name in group.members:
            size = sizes[name]
            room -= size
            choices = [range(max(0, left - room), min(size, left) + 1) for _, left, _ in fillings]
            entries = sum(map(len, choices))
            require_entries(entries)
            limits.require("bits in all the weights", entries * bits, ALL_BITS, TRY_A_PROGRAM)
            fillings = [
                Filling((*counts, t), left - t, figures if alone else figures * comb(size, t))
                for (counts, left, figures), choice in zip(fillings, choices, strict=True)
                for t in choice
            ]
    members = [name for group in merge.groups for name in group.members]

    def point(counts: Point) -> Point:
        chosen = dict(zip(members, counts, strict=True))
        return tuple(chosen.get(name, 0) for name in sizes)  # An axis in no group stays white.

    return {point(counts): figures for counts, _, figures in fillings}


# Lower bounds


def listed_dual(predicate: Predicate, dual: Dual, rest: Steps, order: int) -> Weights:
    return by_point(predicate, dual.points, dual.weights)


def curve_dual(predicate: Predicate, curve: Curve, rest: Steps, order: int) -> Weights:
    """A divided difference on n + 2 times annihilates degree n, and its weights alternate."""
    curve_degree = max(1, *(degree(coordinate) or 0 for coordinate in curve.coordinates))
    needed = (order - 1) * curve_degree + 2
    limits.require("points on the curve", needed, 2 * DEGREE, TRY_A_PROGRAM)
    points = curve.points()
    signs = predicate.at(points)
    defined = np.flatnonzero(signs)
    changes = np.flatnonzero(np.diff(signs[defined], prepend=0))
    times = defined[changes][:needed].tolist()

    def weight(t: int) -> Fraction:
        return Fraction(int(signs[t]), prod(abs(t - other) for other in times if other != t))

    return integral((tuple(points[t].tolist()), weight(t)) for t in times)


def averaged_dual(predicate: Predicate, step: Averaged, rest: Steps, order: int) -> Weights:
    """Each weight is spread evenly over its point's orbit."""
    classes = tuple(map(tuple, symmetric(predicate, step.classes)))
    swaps = Symmetry(predicate.box, classes)

    def orbit(point: Point) -> Weights:
        require_entries(prod(arrangements([point[axis] for axis in axes]) for axes in classes))
        return dict.fromkeys(swaps.orbit(point), 1)

    return spread(listed_dual(predicate, step.witness, rest, order), orbit)


def arrangements(counts: Sequence[int]) -> int:
    """In how many orders these counts can stand."""
    return factorial(len(counts)) // prod(map(factorial, Counter(counts).values()))


def spread_dual(predicate: Predicate, step: OrbitDual, rest: Steps, order: int) -> Weights:
    return listed_dual(predicate, expansion.plain_dual(predicate, step), rest, order)


def merged_dual(predicate: Predicate, merge: Merge, rest: Steps, order: int) -> Weights:
    """Each weight is spread evenly over the figures with its totals.

    Only as many cells vary as the totals range over, and the others stay black or white. That
    restriction shifts the totals, and keeps the witness short.
    """
    weights = plain_dual(rewritten(predicate, merge)[0], rest, order)
    least_totals = []
    black, free = dict.fromkeys(predicate.axes, 0), dict.fromkeys(predicate.axes, 0)
    for group, totals in zip(merge.groups, zip(*weights, strict=True), strict=True):
        low, high = min(totals), max(totals)
        least_totals.append(low)
        for name in group.members:
            size = predicate.axes[name]
            black[name] = min(low, size)
            free[name] = min(high, size) - black[name]
            low, high = max(0, low - size), max(0, high - size)

    def on_free_cells(totals: Point) -> Weights:
        return preimages(free, merge, tuple(map(sub, totals, least_totals)))

    shifted = spread(weights, on_free_cells)
    return {tuple(map(add, point, black.values())): weight for point, weight in shifted.items()}


def restricted_dual(predicate: Predicate, step: Restriction, rest: Steps, order: int) -> Weights:
    """Each weight moves to its point's image under the substitution."""
    weights = plain_dual(restriction(predicate, step), rest, order)
    # This formula holds all the values, so it is evaluated in integers wide enough for each.
    source = Predicate(step.retina, ("max", 0, *step.values))
    columns = list(np.array(list(weights)).T)
    images = np.array([source.values(value, columns) for value in step.values]).T.tolist()
    return integral(zip(map(tuple, images), map(Fraction, weights.values()), strict=True))


def simplified_dual(predicate: Predicate, step: Simplify, rest: Steps, order: int) -> Weights:
    return plain_dual(simplify(predicate, step), rest, order)


def composed_dual(predicate: Predicate, step: Composition, rest: Steps, order: int) -> Weights:
    """Each outer weight is spread over the points that the parts' duals have on its sides."""
    outer = outer_function(predicate, step.parts)
    inner = {}
    for name, lemma in zip(step.names, step.lemmas, strict=True):
        own = on_own_counts(predicate, lemma.formula)
        inner[name] = own, plain_dual(own, lemma.steps, lemma.order)

    def on_sides(point: Point) -> Weights:
        values = dict(zip(outer.axes, point, strict=True))
        figures = [(values, 1)]
        for name, (own, dual) in inner.items():
            side = {at: abs(weight) for at, weight in dual.items() if (weight > 0) == values[name]}
            require_entries(len(figures) * len(side))
            figures = [
                (counts | dict(zip(own.axes, at, strict=True)), share * weight)
                for counts, share in figures
                for at, weight in side.items()
            ]
        return {tuple(own.get(name, 0) for name in predicate.axes): n for own, n in figures}

    return spread(plain_dual(outer, step.steps, step.order), on_sides)


# Upper bounds


def listed_terms(predicate: Predicate, perceptron: Perceptron, rest: Steps) -> Weights:
    terms = by_point(predicate, perceptron.terms, perceptron.weights)
    require_degree(max(map(sum, terms), default=0))
    return terms


def inner_terms(predicate: Predicate, step: Cover | Sorted, rest: Steps) -> Weights:
    return listed_terms(predicate, step.polynomial, rest)


def invariant_terms(predicate: Predicate, step: Invariant, rest: Steps) -> Weights:
    return listed_terms(predicate, expansion.plain_perceptron(predicate, step), rest)


def root_terms(predicate: Predicate, step: Roots, rest: Steps) -> Weights:
    require_degree(len(step.roots))

    def value(t: int) -> int:
        return step.sign * prod(2 * root + 1 - 2 * t for root in step.roots)

    counts = range(min(len(step.roots), predicate.cells) + 1)
    return interpolated({(t,): value(t) for t in counts})


def comparison_terms(predicate: Predicate, step: Comparison, rest: Steps) -> Weights:
    polynomial = difference(predicate.formula, predicate.cells)
    if polynomial is None:
        raise InputError(f"the inequality's degree is above the number of cells; {TRY_A_PROGRAM}")
    top = degree(polynomial) or 0
    require_degree(top)
    points = terms_up_to(predicate.box, top)
    require_entries(len(points))
    values = Predicate(predicate.retina, polynomial).values(polynomial, list(points.T))
    return interpolated(dict(zip(map(tuple, points.tolist()), values.tolist(), strict=True)))


def merged_terms(predicate: Predicate, merge: Merge, rest: Steps) -> Weights:
    """Vandermonde's identity: C(s + t, k) is the sum of all C(s, i) * C(t, k - i)."""
    terms: Weights = {}
    for totals, weight in binomial_terms(rewritten(predicate, merge)[0], rest).items():
        terms |= dict.fromkeys(preimages(predicate.axes, merge, totals), weight)
        require_entries(len(terms))
    return terms


def simplified_terms(predicate: Predicate, step: Simplify, rest: Steps) -> Weights:
    return binomial_terms(simplify(predicate, step), rest)


def gate_terms(predicate: Predicate, step: Gates, rest: Steps) -> Weights:
    polynomial = Reader(predicate, step.lemmas).read(predicate.formula).sign
    points, counts = low_points(predicate, polynomial.degree)

    def of_lemma(lemma: Lemma) -> Values:
        own = on_own_counts(predicate, lemma.formula)
        return signed_values(own, binomial_terms(own, lemma.steps), counts)

    return terms_from(points, assembled(predicate, polynomial, points, of_lemma))


def lifted_terms(predicate: Predicate, step: Lift, rest: Steps) -> Weights:
    outer = lifted(predicate, step.parts, step.relations)
    points, counts = low_points(predicate, step.order * step.part_degree(predicate))
    for part in step.parts:
        counts[part.name] = formula_values(predicate, part.formula, points).at - part.low
    return terms_from(points, signed_values(outer, binomial_terms(outer, step.steps), counts))


def cascade_terms(predicate: Predicate, step: Cascade, rest: Steps) -> Weights:
    left = remainder(predicate, step.tests)
    points, counts = low_points(predicate, step.degree(predicate))
    tests = [formula_values(predicate, test, points) for test in step.tests]
    last = signed_values(left, binomial_terms(left, step.steps), counts)
    return terms_from(points, first_nonzero([*tests, last]))


def trivial_terms(predicate: Predicate, step: Trivial, rest: Steps) -> Weights:
    """The polynomial whose values are the predicate's signs."""
    points, _ = low_points(predicate, predicate.cells)
    return terms_from(points, Values(predicate.at(points).astype(object), 1))


def low_points(predicate: Predicate, top: int) -> tuple[Array, dict[str, Array]]:
    """The points that fix a polynomial of this degree, and each axis's counts at them."""
    require_degree(top)
    points = terms_up_to(predicate.box, top)
    limits.require("terms that the polynomial may have", len(points), SAMPLED_POINTS, TRY_A_PROGRAM)
    return points, dict(zip(predicate.axes, points.T, strict=True))


def terms_from(points: Array, values: Values) -> Weights:
    terms = interpolated(dict(zip(map(tuple, points.tolist()), values.at.tolist(), strict=True)))
    require_entries(len(terms))
    divisor = gcd(*terms.values())
    return {term: weight // divisor for term, weight in terms.items()}


def difference(formula: Formula, most: int) -> Formula | None:
    """For an inequality of at most this degree, a polynomial that is >= 0 just where it holds.

    On integers, f > 0 says that f - 1 >= 0.
    """
    if not isinstance(formula, tuple) or formula[0] not in INEQUALITIES:
        return None
    gap, sense = against_zero(formula)
    polynomial = ("add", gap, -1) if sense == "gt" else gap
    top = degree(polynomial)
    return polynomial if top is not None and top <= most else None


def interpolated(values: Weights) -> Weights:
    """Newton's differences: a polynomial's weights in the binomial basis.

    It is given by its values at all the points whose counts add up to at most its degree.
    """
    for axis in range(len(next(iter(values)))):
        falling = sorted((point for point in values if point[axis]), key=lambda point: -point[axis])
        below = {point: (*point[:axis], point[axis] - 1, *point[axis + 1 :]) for point in falling}
        while falling:
            for point in falling:
                values[point] -= values[below[point]]
            falling = [point for point in falling if point[axis] > falling[-1][axis]]
    return {term: weight for term, weight in values.items() if weight}


DUALS: Mapping[type, Callable[[Predicate, Any, Steps, int], Weights]] = {
    Dual: listed_dual,
    Curve: curve_dual,
    Averaged: averaged_dual,
    OrbitDual: spread_dual,
    Merge: merged_dual,
    Restriction: restricted_dual,
    Simplify: simplified_dual,
    Composition: composed_dual,
}
POLYNOMIALS: Mapping[type, Callable[[Predicate, Any, Steps], Weights]] = {
    Perceptron: listed_terms,
    Cover: inner_terms,
    Sorted: inner_terms,
    Invariant: invariant_terms,
    Roots: root_terms,
    Comparison: comparison_terms,
    Merge: merged_terms,
    Simplify: simplified_terms,
    Gates: gate_terms,
    Lift: lifted_terms,
    Cascade: cascade_terms,
    Trivial: trivial_terms,
}
