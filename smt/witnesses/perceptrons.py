"""The steps by which the checker can confirm a given polynomial."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from math import prod

import numpy as np

from certificates import limits, messages
from certificates.arithmetic.binomial import basis
from certificates.arrays import Array, first_true
from certificates.costs.cover import plan
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Merge
from certificates.order.steps import Step
from certificates.order.upper import Perceptron
from smt.order import scans
from smt.order.bound import sparse
from symbolic.symmetry.blocks import evident_merge, tabulable
from symbolic.symmetry.reduction import reduced
from symbolic.witnesses import terms
from symbolic.witnesses.terms import Term


def perceptron_steps(
    predicate: Predicate, weights: Mapping[Term, int], cover_work: int | None = None
) -> tuple[Step, ...]:
    """A visit to every point. With too many, merges that the polynomial allows, or a cover.

    Raises Rejected if the search for a cover meets a wrong point, and TooLarge if it needs more
    than `cover_work`, or than the checker accepts.
    """
    merges: list[Step] = []
    if not tabulable(predicate):
        reduction = reduced(predicate, evident_merge)
        for merge, stage in zip(reduction.merges, reduction.stages[1:], strict=True):
            in_totals = merged(predicate, merge, weights)
            if in_totals is None:
                break
            predicate, weights = stage, in_totals
            merges.append(merge)
    powers = [terms.powers_of(term, len(predicate.axes)) for term in weights]
    perceptron = Perceptron(*sparse(predicate.box.numbers(powers), weights.values()))
    if tabulable(predicate):
        return (*merges, perceptron)
    random = np.random.default_rng(0)
    if cover_work is None:
        outcome = scans.cover(predicate, perceptron, random)
    else:
        outcome = narrow_cover(predicate, perceptron, cover_work, random)
    if isinstance(outcome, Step):
        return (*merges, outcome)
    raise Rejected(wrong_point(predicate, perceptron, outcome))


def narrow_cover(
    predicate: Predicate, perceptron: Perceptron, work: int, random: np.random.Generator
) -> scans.Outcome:
    """The work is shared among the levels that halving every axis down to a point takes."""
    powers, weights = perceptron.powers(predicate.box), np.array(perceptron.weights, object)
    levels = sum(size.bit_length() for size in predicate.box.sizes)

    def cost(beam: int) -> int:
        return levels * plan(predicate, powers, weights, "bernstein", beam)[1]

    beam = bisect_right(range(1, limits.POINTS), work, key=cost)
    outcome = scans.subdivide(predicate, perceptron, "bernstein", beam, random) if beam else None
    if outcome is None:
        raise TooLarge(scans.TOO_MANY_SUB_BOXES)
    return outcome


def wrong_point(predicate: Predicate, perceptron: Perceptron, points: Array) -> str:
    values = basis(points, perceptron.powers(predicate.box)).astype(object)
    accepts = (values @ np.array(perceptron.weights, object) >= 0).astype(bool)
    place = first_true(scans.disagrees(accepts, predicate.at(points)))
    if place is None:
        raise RuntimeError("the search for a cover stopped, but met no wrong point")
    return messages.wrong_sign(predicate, points[place], accepts[place])


def merged(
    predicate: Predicate, merge: Merge, weights: Mapping[Term, int]
) -> dict[Term, int] | None:
    """The polynomial in the groups' totals; None if it is no function of them.

    By Vandermonde's identity, it is one if all terms with the same totals have one weight.
    """
    group_of = {name: place for place, group in enumerate(merge.groups) for name in group.members}
    groups = [group_of.get(name) for name in predicate.axes]
    in_totals: dict[Term, int] = {}
    present: Counter[Term] = Counter()
    for term, weight in weights.items():
        totals = [0] * len(merge.groups)
        for axis, k in term:
            if (group := groups[axis]) is None:
                return None
            totals[group] += k
        image = terms.term_of(totals)
        if in_totals.setdefault(image, weight) != weight:
            return None
        present[image] += 1
    sizes = [[predicate.axes[name] for name in group.members] for group in merge.groups]
    for image, count in present.items():
        if count != prod(splits(k, sizes[group]) for group, k in image):
            return None
    return in_totals


def splits(total: int, sizes: list[int]) -> int:
    """In how many ways counts up to these sizes add up to the total."""
    ways = [1] + [0] * total
    for size in sizes:
        ways = [sum(ways[max(0, t - size) : t + 1]) for t in range(total + 1)]
    return ways[total]
