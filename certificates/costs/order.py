"""What each rule for an order costs. Each function refuses a step before its rule starts.

The arithmetic that a rule calls refuses its own work too. These functions see to it that a rule's
last piece of work is not refused only after its first has been done.
"""

from collections.abc import Sequence

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import limbs, term_bound, top_degree
from certificates.costs import arithmetic
from certificates.costs import cover as cover_costs
from certificates.meaning.predicate import Predicate
from certificates.order.cover import LEAF, Cover
from certificates.order.lower import Curve
from certificates.order.steps import Step
from certificates.order.swaps import Averaged, Sorted, class_axes
from certificates.order.upper import Perceptron

FEWER_BLOCKS = "try fewer blocks and single cells"


def nothing(predicate: Predicate, step: Step, claimed: int) -> None:
    """For a rule that only reads the step, or whose arithmetic refuses all in time."""


def every_point(predicate: Predicate, step: Step, claimed: int) -> None:
    predicate.afford(predicate.box.count)


def perceptron(predicate: Predicate, step: Perceptron, claimed: int) -> None:
    every_point(predicate, step, claimed)
    degree = top_degree(step.powers(predicate.box))
    largest_term = term_bound(predicate.box, degree)
    rows, _ = limbs(step.weights, largest_term)
    arithmetic.polynomial_signs(predicate.box, degree, rows, largest_term)


def curve(predicate: Predicate, step: Curve, claimed: int) -> None:
    predicate.afford(step.length + 1)


def cover(predicate: Predicate, step: Cover, claimed: int) -> None:
    cover_costs.corners(len(step.axes), len(predicate.axes))
    powers = step.polynomial.powers(predicate.box)
    weights = np.array(step.polynomial.weights, object)
    _, work = cover_costs.plan(predicate, powers, weights, step.bound, step.axes.count(LEAF))
    advice = "try smaller blocks, or a lower degree"
    limits.require("work to check the sub-boxes", work, limits.WORK, advice)


def sorted_points(predicate: Predicate, step: Sorted, claimed: int) -> None:
    box, axes = predicate.box, len(predicate.axes)
    predicate.afford(arithmetic.sorted_point_count(box.sizes, class_axes(predicate, step.classes)))
    powers = len(step.polynomial.terms) * axes
    each_swap = powers * limits.cost(limits.as_long(box.count)) + 4 * axes * limits.CALL
    what = "work to compare swaps of the polynomial"
    limits.require(what, axes * each_swap, limits.WORK, FEWER_BLOCKS)
    formula_swaps(predicate, step.classes)


def averaged(predicate: Predicate, step: Averaged, claimed: int) -> None:
    axes, classes = len(predicate.axes), class_axes(predicate, step.classes)
    counts = len(step.witness.points) * axes
    work = counts * (min(claimed, axes) + 4) ** 2 * limits.BIG
    limits.require("work for the power sums", work, limits.WORK, FEWER_BLOCKS)
    factors = [(k, claimed) for own in classes for k in range(1, min(len(own) + 1, claimed))]
    arithmetic.moments(arithmetic.products_work(factors, 0, step.witness.weights, claimed - 1))
    formula_swaps(predicate, step.classes)


def formula_swaps(predicate: Predicate, classes: Sequence[Sequence[str]]) -> None:
    swaps = sum(len(names) - 1 for names in classes)
    each = len(predicate.parts) * (2 * limits.CALL + 8 * limits.cost(predicate.largest))
    limits.require("work to compare swaps", swaps * each, limits.WORK, FEWER_BLOCKS)


def merges(pairs: Sequence[tuple[Predicate, Predicate]]) -> None:
    """The merges of one side that are compared at every point share one limit."""
    work = sum(
        old.afford(old.box.count) + new.afford(new.box.count) + 16 * old.box.count
        for old, new in pairs
    )
    limits.require("work to compare the merges", work, 2 * limits.WORK, limits.FEWER_POINTS)
