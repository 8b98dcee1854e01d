"""Any verified proof of an order, as one plain dual witness and one plain polynomial on the predicate's own box.

Nothing here is trusted: the target checks both against the predicate.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import comb, gcd, lcm, prod
from operator import add, sub
from typing import TypeAlias

import numpy as np

from certificates import limits
from certificates.meaning.formula import INEQUALITIES, Formula, degree
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover, power_form
from certificates.order.lower import Curve, Dual
from certificates.order.reductions import Merge, Restriction, restriction, rewritten
from certificates.order.statement import Step
from certificates.order.swaps import Averaged, Sorted, symmetric
from certificates.order.upper import Comparison, Perceptron, Roots
from symbolic.symmetry.group import terms_up_to

Point: TypeAlias = tuple[int, ...]
Weights: TypeAlias = dict[Point, int]

AXES = 2**9
ENTRIES = 2**14  # points of the dual witness, or terms of the polynomial
DEGREE = 2**9
BITS = 2**16


def plain_dual(predicate: Predicate, steps: Sequence[Step], order: int) -> Weights:
    """Weights with the predicate's signs that sum every polynomial of degree < order to zero. The order is >= 1."""
    limits.require("blocks and grid cells", len(predicate.axes), AXES)
    limits.require("the lower bound", order, DEGREE)
    step, *rest = steps
    match step:
        case Dual():
            return listed(predicate, step.points, step.weights)
        case Curve():
            return differences(predicate, step, order)
        case Averaged():
            orbit = arrangements(symmetric(predicate, step.classes))
            return averaged(listed(predicate, step.witness.points, step.witness.weights), orbit)
        case Merge():
            return unmerged(predicate, step, plain_dual(rewritten(predicate, step)[0], rest, order))
        case Restriction():
            inner = plain_dual(restriction(predicate, step), rest, order)
            source, columns = (
                Predicate(step.retina, ("max", 0, *step.values)),
                list(np.array(list(inner)).T),
            )
            images = np.array([source.values(value, columns) for value in step.values]).T.tolist()
            return integral(zip(map(tuple, images), map(Fraction, inner.values()), strict=True))
    raise TypeError(f"the rule {step.rule} gives no dual witness")


def plain_polynomial(predicate: Predicate, steps: Sequence[Step]) -> Weights:
    """The weight of each product of powers of the counts. The polynomial is >= 0 where the predicate holds."""
    terms = binomial_terms(predicate, steps)
    powers = np.array(list(terms), np.int64).reshape(len(terms), len(predicate.axes))
    if powers.max(initial=0) <= 1:
        return terms
    limits.require(
        "terms of the polynomial",
        prod(top + 1 for top in powers.max(axis=0).tolist()),
        limits.POINTS >> 6,
    )
    tensor = power_form(powers, np.array(list(terms.values()), object))
    return integral(
        (tuple(term), Fraction(tensor[tuple(term)])) for term in np.argwhere(tensor).tolist()
    )


def binomial_terms(predicate: Predicate, steps: Sequence[Step]) -> Weights:
    limits.require("blocks and grid cells", len(predicate.axes), AXES)
    step, *rest = steps
    match step.polynomial if isinstance(step, Cover | Sorted) else step:
        case Perceptron(terms, weights):
            found = listed(predicate, terms, weights)
            limits.require("the degree of the polynomial", max(map(sum, found), default=0), DEGREE)
            return found
        case Roots(sign, roots):
            limits.require("the degree of the polynomial", len(roots), DEGREE)
            counts = range(min(len(roots), predicate.cells) + 1)
            return interpolated(
                {(t,): sign * prod(2 * root + 1 - 2 * t for root in roots) for t in counts}
            )
        case Comparison() if polynomial := difference(predicate.formula, predicate.cells):
            return expanded(predicate, polynomial)
        case Merge() as merge:  # Vandermonde: C(s + t, k) is the sum of all C(s, i) * C(t, k - i).
            found = {}
            for totals, weight in binomial_terms(rewritten(predicate, merge)[0], rest).items():
                found |= dict.fromkeys(shares(predicate.axes, merge, totals), weight)
                require_entries(len(found))
            return found
    raise TypeError(f"the rule {step.rule} gives no polynomial")


def require_entries(count: int) -> None:
    limits.require("points or terms of the witness on the predicate's own retina", count, ENTRIES)


def listed(predicate: Predicate, numbers: Sequence[int], weights: Sequence[int]) -> Weights:
    require_entries(len(numbers))
    return dict(zip(map(tuple, predicate.box.points(numbers).tolist()), weights, strict=True))


def integral(weights: Iterable[tuple[Point, Fraction]]) -> Weights:
    """Add up the weights of equal points, and scale them to the least integers."""
    sums: dict[Point, Fraction] = {}
    for point, weight in weights:
        sums[point] = sums.get(point, 0) + weight
    scale = Fraction(
        lcm(*(w.denominator for w in sums.values())), gcd(*(w.numerator for w in sums.values()))
    )
    return {point: int(weight * scale) for point, weight in sums.items()}


def differences(predicate: Predicate, curve: Curve, order: int) -> Weights:
    """A divided difference on n + 2 times annihilates degree n, and its weights alternate like the predicate."""
    needed = (order - 1) * max(
        1, *(degree(coordinate) or 0 for coordinate in curve.coordinates)
    ) + 2
    limits.require("points on the curve", needed, 2 * DEGREE)
    points = curve.points()
    signs = predicate.at(points)
    defined = np.flatnonzero(signs)
    times = defined[np.flatnonzero(np.diff(signs[defined], prepend=0))][:needed].tolist()
    spans = (int(signs[t]) * prod(abs(t - other) for other in times if other != t) for t in times)
    return integral(
        zip(map(tuple, points[times].tolist()), (Fraction(1, span) for span in spans), strict=True)
    )


def averaged(weights: Weights, parts: Callable[[Point], Mapping[Point, int]]) -> Weights:
    """Divide each weight among several points, in the given proportions."""
    divided: list[tuple[Point, Fraction]] = []
    for point, weight in weights.items():
        found = parts(point)
        require_entries(len(divided) + len(found))
        whole = sum(found.values())
        divided += [(image, Fraction(weight * share, whole)) for image, share in found.items()]
    return integral(divided)


def arrangements(classes: Sequence[Sequence[int]]) -> Callable[[Point], Weights]:
    """A point's orbit, when the counts within each class may be permuted."""

    def orbit(point: Point) -> Weights:
        found: list[Point] = [()]
        for axes in classes:
            counts = Counter(point[axis] for axis in axes)
            for done in range(len(axes)):
                found = [
                    (*head, t) for head in found for t in counts - Counter(head[len(head) - done :])
                ]
                require_entries(len(found))
        places = np.argsort([axis for axes in classes for axis in axes]).tolist()
        return {tuple(head[place] for place in places): 1 for head in found}

    return orbit


def unmerged(predicate: Predicate, merge: Merge, weights: Weights) -> Weights:
    """Spread each weight evenly over the figures with its totals, on as few cells as the totals range over.

    The other cells stay black or white: that restriction shifts the totals, and keeps the witness short.
    """
    lows, black, free = [], dict.fromkeys(predicate.axes, 0), dict.fromkeys(predicate.axes, 0)
    for group, totals in zip(merge.groups, zip(*weights, strict=True), strict=True):
        low, high = min(totals), max(totals)
        lows.append(low)
        for name in group.members:
            size = predicate.axes[name]
            black[name], free[name] = min(low, size), min(high, size) - min(low, size)
            low, high = max(0, low - size), max(0, high - size)
    spread = averaged(weights, lambda totals: shares(free, merge, tuple(map(sub, totals, lows))))
    return {tuple(map(add, point, black.values())): weight for point, weight in spread.items()}


def shares(sizes: Mapping[str, int], merge: Merge, totals: Point) -> Weights:
    """The points with these totals, each with the number of figures that it stands for, up to a common factor."""
    found: list[tuple[Point, int, int]] = [
        ((), 0, 1)
    ]  # counts so far, the rest of the total, figures
    for group, total in zip(merge.groups, totals, strict=True):
        room = sum(sizes[name] for name in group.members)
        alone = any(sizes[name] == room for name in group.members)
        if not alone:
            limits.require(
                "bits in a weight", min(room, min(total, room - total) * room.bit_length()), BITS
            )
        found = [(head, total, figures) for head, _, figures in found]
        for size in map(sizes.__getitem__, group.members):
            room -= size
            choices = [range(max(0, rest - room), min(size, rest) + 1) for _, rest, _ in found]
            require_entries(sum(map(len, choices)))
            found = [
                ((*head, t), rest - t, figures if alone else figures * comb(size, t))
                for (head, rest, figures), counts in zip(found, choices, strict=True)
                for t in counts
            ]
    members = [name for group in merge.groups for name in group.members]
    white = dict.fromkeys(sizes, 0)  # Axes in no group stay so.
    return {
        tuple((white | dict(zip(members, head, strict=True))).values()): figures
        for head, _, figures in found
    }


def difference(formula: Formula, most: int) -> Formula | None:
    """If the formula is one inequality of at most this degree: p - q for p >= q, and p - q - 1 for p > q."""
    if not isinstance(formula, tuple) or formula[0] not in INEQUALITIES:
        return None
    name, p, q = formula if formula[0] in ("gt", "ge") else (formula[0], formula[2], formula[1])
    found = ("add", p, ("mul", -1, q), -int(name in ("gt", "lt")))
    return found if (top := degree(found)) is not None and top <= most else None


def expanded(predicate: Predicate, polynomial: Formula) -> Weights:
    """A polynomial formula's terms in the binomial basis."""
    top = degree(polynomial) or 0
    limits.require("the degree of the polynomial", top, DEGREE)
    points = terms_up_to(predicate.box, top)
    require_entries(len(points))
    values = Predicate(predicate.retina, polynomial).values(polynomial, list(points.T))
    return interpolated(dict(zip(map(tuple, points.tolist()), values.tolist(), strict=True)))


def interpolated(values: Weights) -> Weights:
    """Newton's differences: weights in the binomial basis, from the values at all points of at most their degree."""
    for axis in range(len(next(iter(values)))):
        falling = sorted((point for point in values if point[axis]), key=lambda point: -point[axis])
        below = {point: (*point[:axis], point[axis] - 1, *point[axis + 1 :]) for point in falling}
        while falling:
            for point in falling:
                values[point] -= values[below[point]]
            falling = [point for point in falling if point[axis] > falling[-1][axis]]
    return {term: weight for term, weight in values.items() if weight}


def horner(
    terms: Weights, leaf: Callable[[int], str], level: Callable[[int, str, str], str]
) -> str:
    """Spell a polynomial by level(axis, p, q) = p + t_axis * q, where p has only later axes and q may be empty."""

    def spell(part: list[tuple[Point, int]], axis: int) -> str:
        if not any(any(term[axis:]) for term, _ in part):
            return leaf(sum(weight for _, weight in part))
        by_power = {k: list(group) for k, group in groupby(part, lambda entry: entry[0][axis])}
        text = ""
        for k in range(max(by_power), -1, -1):
            own = by_power.get(k, [])
            constant = not text and not any(own[-1][0][axis + 1 :])
            text = leaf(own[0][1]) if constant else level(axis, spell(own, axis + 1), text)
        return text

    return spell(sorted(terms.items()), 0)
