"""Comparing two weighted voting rules by their tallies, without visiting the coalitions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief
from certificates.meaning.formula import INEQUALITIES, degree
from certificates.meaning.predicate import Predicate
from certificates.order.upper import Perceptron, top_degree


@dataclass(frozen=True)
class Tallied:
    """A perceptron of order at most 1, for a predicate that is one linear inequality."""

    rule: ClassVar[str] = "tallied"
    polynomial: Perceptron


def votes(predicate: Predicate) -> list[int] | None:
    """The constant and each axis's factor in a linear form that is >= 0 exactly where the predicate holds."""
    formula, axes = predicate.formula, len(predicate.axes)
    if predicate.given != 1 or not isinstance(formula, tuple) or formula[0] not in INEQUALITIES:
        return None
    if degree(("add", *formula[1:])) not in (0, 1):
        return None
    limits.require("work to read the votes", axes * predicate.work, limits.POINTS)
    units = list(np.eye(axes, axes + 1, 1, np.int8))
    left, right = (predicate.values(side, units).astype(object) for side in formula[1:])
    start, *ends = left - right if formula[0][0] == "g" else right - left
    return [start - (formula[0][1] == "t"), *(end - start for end in ends)]


def least_sums(factors: Sequence[int], weights: Array) -> Iterator[Array]:
    """After 0, 1, 2, ... voters: the least sum of weights at each tally, from the lowest tally that all can give.

    At a tally that no set of them gives, the entry exceeds the sum of all |weights|.
    """
    least = np.full(sum(map(abs, factors)) + 1, 2 * np.abs(weights).sum() + 1, weights.dtype)
    least[-sum(factor for factor in factors if factor < 0)] = 0
    yield least
    for factor, weight in zip(factors, weights, strict=True):
        before, after = slice(0, len(least) - abs(factor)), slice(abs(factor), None)
        source, target = (before, after) if factor > 0 else (after, before)
        least[target] = np.minimum(least[target], least[source] + weight)
        yield least


def tallied(predicate: Predicate, step: Tallied) -> int:
    """The polynomial's least value at each winning tally is >= 0, and its greatest at each losing one is < 0."""
    powers, given = step.polynomial.powers(predicate.box), votes(predicate)
    if given is None or top_degree(powers) > 1:
        raise Rejected(
            "the rule needs one linear inequality without a promise, and a polynomial of degree <= 1"
        )
    weights = dict(
        zip((powers @ np.arange(1, len(given))).tolist(), step.polynomial.weights, strict=True)
    )
    found, sizes = [weights.get(place, 0) for place in range(len(given))], predicate.box.sizes
    if found == given:
        return top_degree(powers)
    tallies = sum(abs(factor) * size for factor, size in zip(given[1:], sizes, strict=True)) + 1
    total = sum(abs(weight) * size for weight, size in zip(found[1:], sizes, strict=True))
    each = limits.cost(4 * total + abs(found[0]))
    limits.require("tallies", (tallies + predicate.cells) * each, limits.POINTS // 4)
    limits.require(
        "work to add up the votes", (tallies + 2**12) * predicate.cells * 4 * each, limits.WORK
    )
    factors = np.repeat(given[1:], sizes).tolist()
    cells = np.repeat(np.array(found[1:], np.int64 if each == 1 else object), sizes)
    lowest = given[0] + sum(factor for factor in factors if factor < 0)
    winning = np.arange(tallies) >= -lowest
    for sign, side in ((1, winning), (-1, ~winning)):
        *_, least = least_sums(factors, sign * cells)
        for i in np.flatnonzero(
            side & (least <= total) & (least + sign * found[0] < int(sign < 0))
        )[:1]:
            raise Rejected(
                f"the polynomial has the wrong sign where the votes' form is {brief(lowest + int(i))}"
            )
    return top_degree(powers)
