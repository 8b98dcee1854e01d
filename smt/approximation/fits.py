"""What the methods of approximation are given, and what they return."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import Protocol, TypeAlias

import numpy as np

from certificates import limits
from certificates.approximation import Bands, shown, values
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.order.lower import Dual
from certificates.order.orbits import Invariant, OrbitDual
from certificates.order.upper import Perceptron
from smt.differences import differences
from smt.order.bound import sparse
from symbolic.symmetry.reduction import Reduction

Refutation: TypeAlias = Dual | OrbitDual

POINTS = 2**21  # of a box with several axes
FEWER_CELLS = "try fewer cells, or smaller blocks"


@dataclass(frozen=True)
class Target:
    """What to approximate. The arrays have an entry for each point of the box, by number."""

    reduction: Reduction
    bands: Bands

    @property
    def box(self) -> Box:
        return self.reduction.box

    @cached_property
    def banded(self) -> Array:
        """Whether the point has a band. Elsewhere the polynomial is free."""
        return np.isin(self.reduction.signs, list(self.bands))

    @cached_property
    def lows(self) -> Array:
        return by_sign(self.reduction.signs, {sign: band.low for sign, band in self.bands.items()})

    @cached_property
    def highs(self) -> Array:
        return by_sign(self.reduction.signs, {sign: band.high for sign, band in self.bands.items()})


def by_sign(signs: Array, entries: dict[int, int]) -> Array:
    array = np.zeros(len(signs), np.int8)
    for sign, entry in entries.items():
        array[signs == sign] = entry
    return array


@dataclass(frozen=True)
class Bound:
    """No polynomial of some degree errs by less than `error`, as the dual shows."""

    error: Fraction = Fraction(0)
    dual: Refutation | None = None


@dataclass(frozen=True)
class Fit:
    """A polynomial and its error. It is the best of its degree if the bound has that error too."""

    numerator: Perceptron | Invariant
    denominator: int
    error: Fraction
    bound: Bound = Bound()


class Method(Protocol):
    top: int  # a degree that needs no error

    def refute(self, degree: int, error: Fraction) -> Refutation | None:
        """A dual which shows that this degree errs by more. None if it probably does not."""

    def fit(self, degree: int, error: Fraction) -> Fit:
        """The best polynomial; or one so near it that either it or its bound decides this error."""


def require_listable(target: Target) -> None:
    what = "points for the search of an approximation"
    limits.require(what, target.box.count, POINTS, FEWER_CELLS)


def bound_from(target: Target, numbers: Array, weights: Array) -> Bound:
    """What weights on these points show, or their negatives. They must cancel the degree."""
    support = weights != 0
    numbers, weights = numbers[support], weights[support]
    if not len(numbers) or not target.banded[numbers].all():
        return Bound()
    signs = target.reduction.signs[numbers]
    error, turn = max((shown(target.bands, signs, turn * weights), turn) for turn in (1, -1))
    if error <= 0:
        return Bound()
    return Bound(error, Dual(*sparse(numbers, turn * weights // gcd(*weights))))


def interpolated(
    target: Target, degree: int, corner: Array, heights: Array, denominator: int
) -> tuple[Fit, Array]:
    """The polynomial with the values heights / denominator on the corner, with no bound yet.

    The corner is all points whose counts add up to at most the degree. Also returns the
    numerator's value at every point.
    """
    small = Box(tuple(min(size, degree) for size in target.box.sizes))
    numbers = list(small.numbers(corner))
    table = np.zeros(small.count, object)
    table[numbers] = heights
    weights = differences(table, small)[numbers]
    common = gcd(denominator, *weights)
    weights, denominator = weights // common, denominator // common
    numerator = Perceptron(*sparse(target.box.numbers(corner), weights))
    everywhere = values(target.box, numerator, degree)
    error = greatest_error(target.bands, target.reduction.signs, everywhere, denominator)
    return Fit(numerator, denominator, error), everywhere


def greatest_error(bands: Bands, signs: Array, heights: Array, denominator: int) -> Fraction:
    """Of the values heights / denominator, at points with these signs."""
    worst = 0
    for sign, band in bands.items():
        here = heights[signs == sign]
        if len(here):
            below = band.low * denominator - here.min()
            above = here.max() - band.high * denominator
            worst = max(worst, below, above)
    return Fraction(worst, denominator)
