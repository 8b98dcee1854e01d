"""The least degree of a real polynomial that is within `error` of a predicate's values 0 and 1 where it is defined."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief, within
from certificates.meaning.binomial import gain, passes, spread, transform
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import abridge, point_text, predicate_text
from certificates.order.lower import Dual, annihilates
from certificates.order.reductions import Merge
from certificates.order.upper import Perceptron, somewhere, top_degree
from certificates.weights.statement import merged


@dataclass(frozen=True)
class Statement:
    """`best` is the least error of any polynomial of degree <= upper."""

    predicate: Predicate
    error: Fraction
    lower: int
    upper: int
    best: Fraction


@dataclass(frozen=True)
class Proof:
    """The polynomial is numerator / denominator. The duals `lower` and `best` are for degrees lower - 1 and upper."""

    merges: tuple[Merge, ...] = ()
    numerator: Perceptron | None = None
    denominator: int = 1
    lower: Dual | None = None
    best: Dual | None = None


def fraction_text(value: Fraction) -> str:
    """A fraction in 0..1. A long one is given by its first digits, and a digest."""
    if value.denominator < 10**24:
        return str(value)
    gap = value.denominator.bit_length() - value.numerator.bit_length()
    shift = 24 + gap * 30103 // 100000  # log10(2), so about 24 digits are left.
    digits = str(value.numerator * 10**shift // value.denominator)
    digest = abridge(f"{value.numerator:#0200x}/{value.denominator:x}").rpartition(" [")[2]
    exponent = len(digits) - shift - 1
    start = (
        f"0.{'0' * (-exponent - 1)}{digits[:12]}..."
        if exponent > -7
        else f"{digits[0]}.{digits[1:12]}...e{exponent}"
    )
    return f"{start} [{digest}"


def describe(statement: Statement) -> str:
    lower, upper, best = statement.lower, statement.upper, fraction_text(statement.best)
    bounds = f"= {lower}" if lower == upper else f"is between {lower} and {upper}"
    subject = f"the degree within {fraction_text(statement.error)} of {predicate_text(statement.predicate)}"
    return f"{subject} {bounds}, and the best error at degree {upper} = {best}"


def check(statement: Statement, proof: Proof) -> None:
    predicate, lower, upper = statement.predicate, statement.lower, statement.upper
    if not 0 <= lower <= upper <= predicate.cells:
        found = f"{brief(lower)} and {brief(upper)}"
        raise Rejected(f"expected 0 <= lower <= upper <= {predicate.cells} cells, found {found}")
    if not 0 <= statement.best <= statement.error <= 1:
        raise Rejected("expected 0 <= best <= error <= 1")
    with within("merges"):
        predicate = merged(predicate, proof.merges)
    with within("upper bound"):
        if proof.numerator is not None:
            approximates(predicate, proof.numerator, proof.denominator, upper, statement.best)
        elif upper < predicate.cells:  # Every function is a sum of masks.
            raise Rejected("there is no polynomial")
    with within("best error"):
        if unavoidable(predicate, proof.best, upper) < statement.best:
            raise Rejected(
                f"the dual does not show that degree {upper} errs by {fraction_text(statement.best)}"
            )
    with within("lower bound"):
        if lower and unavoidable(predicate, proof.lower, lower - 1) <= statement.error:
            raise Rejected(
                f"the dual does not show that degree {lower - 1} errs by more than is allowed"
            )


def values(box: Box, polynomial: Perceptron, degree: int) -> Array:
    """The polynomial at every point, by number."""
    each = limits.cost(sum(map(abs, polynomial.weights)) * gain(box, degree) << 62)
    limits.require("points to visit", box.count * each // 8, limits.POINTS)
    limits.require(
        "work to evaluate the polynomial", box.count * passes(box, degree) * each, limits.WORK
    )
    return transform(
        spread(box, polynomial.terms, np.array(polynomial.weights, object)), box, degree
    )


def approximates(
    predicate: Predicate, numerator: Perceptron, denominator: int, degree: int, error: Fraction
) -> None:
    if (found := top_degree(numerator.powers(predicate.box))) > degree:
        raise Rejected(f"the polynomial has degree {found}, but {degree} is claimed")
    if denominator < 1:
        raise Rejected(f"the denominator is positive, found {brief(denominator)}")
    limits.require("bits in the denominator", denominator.bit_length(), limits.WEIGHT_BITS)
    limits.require(
        "points to visit", predicate.box.count * limits.cost(denominator) // 8, limits.POINTS
    )
    predicate.afford(predicate.box.count)  # Both limits come before either's work.
    misses, signs = values(predicate.box, numerator, found), predicate.table
    misses[signs > 0] -= denominator
    allowed = error.numerator * denominator // error.denominator
    for point in predicate.box.points(
        np.flatnonzero((np.abs(misses) > allowed) & (signs != 0))[:1]
    ):
        raise Rejected(
            f"the error at figure {point_text(predicate, point)} exceeds {fraction_text(error)}"
        )
    somewhere(bool(signs.any()))


def unavoidable(predicate: Predicate, step: Dual | None, degree: int) -> Fraction:
    """An error that every polynomial p of this degree makes somewhere.

    If weights w sum p to zero, then sum(w * f) = sum(w * (f - p)) <= sum(|w|) * max|f - p|.
    """
    if step is None:
        return Fraction(0)
    points = predicate.box.weighted(step.points, step.weights)
    if not step.points:
        raise Rejected("the witness has no points")
    signs = predicate.at(points)
    for i in np.flatnonzero(signs == 0)[:1]:
        raise Rejected(f"figure {point_text(predicate, points[i])} is outside the promise")
    annihilates(
        predicate, step, points, min(degree, predicate.cells)
    )  # A merge may have dropped cells.
    return Fraction(sum(np.array(step.weights, object)[signs > 0]), sum(map(abs, step.weights)))
