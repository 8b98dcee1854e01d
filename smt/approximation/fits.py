"""What the methods of approximation exchange with the search."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import Protocol

import numpy as np

from certificates.approximation import values
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from smt.differences import differences
from smt.order.bound import sparse
from smt.reduction import Essential


@dataclass(frozen=True)
class Fit:
    """A polynomial, its error, and a dual which shows that none of its degree does better."""

    numerator: Perceptron
    denominator: int
    error: Fraction
    dual: Dual | None


class Method(Protocol):
    top: int  # a degree that needs no error

    def refute(self, degree: int, error: Fraction) -> Dual | None:
        """A dual which shows that this degree errs by more. None means only that it probably does not."""

    def best(self, degree: int) -> Fit: ...


def dual_at(essential: Essential, points: Array, weights: Array) -> Dual:
    return Dual(*sparse(essential.box.numbers(points), weights // (gcd(*weights) or 1)))


def shown(weights: Array, accepted: Array) -> Fraction:
    """The error that a dual with these weights shows."""
    return Fraction(int(weights[accepted].sum()), int(np.abs(weights).sum()) or 1)


def interpolated(
    essential: Essential, degree: int, corner: Array, heights: Array, denominator: int
) -> tuple[Fit, Array]:
    """The polynomial with the values heights / denominator at all points whose counts add up to at most the degree.

    Also its misses at every point, times its denominator. It has no dual yet.
    """
    small = Box(tuple(min(size, degree) for size in essential.box.sizes))
    numbers, array = list(small.numbers(corner)), np.zeros(small.count, object)
    array[numbers] = heights
    weights = differences(array, small)[numbers]
    common = gcd(denominator, *weights)
    weights, denominator = weights // common, denominator // common
    numerator = Perceptron(*sparse(essential.box.numbers(corner), weights))
    misses = -values(essential.box, numerator, degree)
    misses[essential.signs > 0] += denominator
    misses[essential.signs == 0] = 0
    return Fit(numerator, denominator, Fraction(np.abs(misses).max(), denominator), None), misses
