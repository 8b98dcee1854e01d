"""Rules that bound an order from above. Each returns the bound that it proves."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from certificates.arrays import Array
from certificates.errors import Rejected, brief
from certificates.meaning.binomial import accepted
from certificates.meaning.box import Box
from certificates.meaning.formula import INEQUALITIES, degree
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import point_text


@dataclass(frozen=True)
class Perceptron:
    """Integer weights on terms of the binomial basis, each term given by the number of its point."""

    rule: ClassVar[str] = "perceptron"
    terms: tuple[int, ...]
    weights: tuple[int, ...]

    def powers(self, box: Box) -> Array:
        return box.weighted(self.terms, self.weights)


@dataclass(frozen=True)
class Roots:
    """The polynomial sign * product of (2r + 1 - 2t), on a single block."""

    rule: ClassVar[str] = "roots"
    sign: int
    roots: tuple[int, ...]


@dataclass(frozen=True)
class Comparison:
    rule: ClassVar[str] = "comparison"


def top_degree(powers: Array) -> int:
    return int(powers.sum(axis=1).max(initial=0))


def agree(predicate: Predicate, signs: Array, accepts: Array, points: Array | None = None) -> bool:
    """Reject a wrong sign at these points (by default, all). Return whether any of them is inside the promise."""
    for i in np.flatnonzero(np.where(accepts, signs < 0, signs > 0))[:1]:
        figure = point_text(
            predicate, predicate.box.points([i])[0] if points is None else points[i]
        )
        verb, other = ("accepts", "rejects") if accepts[i] else ("rejects", "accepts")
        raise Rejected(f"the polynomial {verb} figure {figure}, but the predicate {other} it")
    return bool(signs.any())


def somewhere(defined: bool) -> None:
    if not defined:
        raise Rejected("the promise holds nowhere")


def perceptron(predicate: Predicate, step: Perceptron) -> int:
    """The polynomial has the predicate's sign at every point."""
    order = top_degree(step.powers(predicate.box))
    predicate.afford(predicate.box.count)
    accepts = accepted(predicate.box, step.terms, step.weights, order)
    somewhere(agree(predicate, predicate.table, accepts))
    return order


def roots(predicate: Predicate, step: Roots) -> int:
    """Each factor is positive up to its root and negative after it."""
    if len(predicate.axes) != 1:
        raise Rejected(f"the rule needs one block, found {len(predicate.axes)}")
    if step.sign not in (1, -1):
        raise Rejected(f"the sign is 1 or -1, found {brief(step.sign)}")
    signs = predicate.table
    flips = np.zeros(len(signs) + 1, bool)
    flips[predicate.box.weighted(step.roots, [1] * len(step.roots))[:, 0] + 1] = True
    somewhere(agree(predicate, signs, np.logical_xor.accumulate(flips[:-1]) != (step.sign > 0)))
    return len(step.roots)


def comparison(predicate: Predicate) -> int:
    """For integer polynomials, p >= q is the perceptron p - q, and p > q is p - q - 1."""
    formula = predicate.formula
    if isinstance(formula, tuple) and formula[0] in INEQUALITIES:
        order = degree(("add", *formula[1:]))
        if order is not None:
            return order
    raise Rejected("the formula is not one inequality between polynomials")
