"""From floats and fractions to Python integers, and from those to the shortest in proportion."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import SupportsInt

import numpy as np

from certificates.arrays import Array

PRECISION = 2.0**60  # more than a double holds, so that rounding loses nothing of the largest entry


def rounded(floats: Array) -> Array:
    """The nearest integers, of any size, in an array of the same shape."""
    return np.asarray(np.frompyfunc(int, 1, 1)(np.rint(floats)), object)


def proportional(floats: Array) -> Array:
    """Integers in nearly the same proportions."""
    largest = np.abs(floats).max(initial=1e-300)
    return rounded(floats / largest * PRECISION)


def primitive(vector: Iterable[SupportsInt]) -> list[int]:
    """The shortest integer vector in the direction of this integer vector."""
    entries = [int(entry) for entry in vector]
    divisor = gcd(*entries) or 1
    return [entry // divisor for entry in entries]


def over_common_denominator(fractions: Sequence[Fraction]) -> tuple[list[int], int]:
    """The numerators, and the least common denominator."""
    denominator = lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * denominator) for fraction in fractions], denominator
