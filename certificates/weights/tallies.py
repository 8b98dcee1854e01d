"""The rule `tallied`: two weighted voting rules compared without visiting the coalitions."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from certificates.arithmetic import knapsack
from certificates.arithmetic.binomial import top_degree
from certificates.arrays import Array, first_true
from certificates.errors import Rejected, brief
from certificates.meaning.formula import STRICT, inequality_degree, larger_and_smaller
from certificates.meaning.predicate import Predicate
from certificates.order.upper import Perceptron


@dataclass(frozen=True)
class Tallied:
    """A perceptron of order at most 1, for a predicate that is one linear inequality."""

    rule: ClassVar[str] = "tallied"
    polynomial: Perceptron


def tallied(predicate: Predicate, step: Tallied) -> int:
    """The polynomial is >= 0 throughout each winning tally, and < 0 throughout each losing one."""
    powers = step.polynomial.powers(predicate.box)
    form = votes(predicate)
    if form is None or top_degree(powers) > 1:
        raise Rejected(
            "the rule needs one linear inequality without a promise, "
            "and a polynomial of degree <= 1"
        )
    polynomial = linear_form(powers, step.polynomial.weights)
    if polynomial != form:
        lowest, above, least, greatest = knapsack.extremes(form, polynomial, predicate.box.sizes)
        winning = above >= -lowest
        if (i := first_true(np.where(winning, least < 0, greatest >= 0))) is not None:
            tally = brief(lowest + int(above[i]))
            raise Rejected(f"the polynomial has the wrong sign where the votes' form is {tally}")
    return top_degree(powers)


def votes(predicate: Predicate) -> list[int] | None:
    """A linear form that is >= 0 exactly where the predicate holds, if it is one inequality.

    A form is its constant, and then each count's factor.
    """
    formula = predicate.formula
    if predicate.given != 1 or not isinstance(formula, tuple):
        return None
    if inequality_degree(formula) not in (0, 1):
        return None
    larger, smaller = larger_and_smaller(formula)
    difference = predicate.at_unit_points(larger) - predicate.at_unit_points(smaller)
    at_origin, *at_units = difference
    constant = at_origin - 1 if formula[0] in STRICT else at_origin
    return [constant, *(value - at_origin for value in at_units)]


def linear_form(powers: Array, weights: tuple[int, ...]) -> list[int]:
    """A polynomial of degree <= 1 as such a form."""
    axes = powers.shape[1]
    places = powers @ np.arange(1, axes + 1)
    weight_at = dict(zip(places.tolist(), weights, strict=True))
    return [weight_at.get(place, 0) for place in range(axes + 1)]
