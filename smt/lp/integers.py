"""From floats and fractions to Python integers, and from those to the shortest in proportion."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import SupportsInt

import numpy as np

from certificates.arithmetic.binomial import limbs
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


def times(matrix: Array, factors: Array) -> Array:
    """The product with a vector or a matrix. Integers give Python's integers.

    They never overflow, if the matrix has 64-bit or Python integers.
    Machine integers are multiplied by a few digits of the factors at a time.
    """
    if matrix.dtype != np.int64:
        return np.asarray(matrix @ factors)
    largest = int(max(matrix.max(initial=1), -matrix.min(initial=0)))
    digits, bits = limbs(factors.ravel().tolist(), largest)
    highest, *lower = (matrix @ row.reshape(factors.shape) for row in digits[::-1])
    product = highest.astype(object)
    for part in lower:
        product = (product << bits) + part
    return np.asarray(product)


def over_common_denominator(fractions: Sequence[Fraction]) -> tuple[list[int], int]:
    """The numerators, and the least common denominator."""
    denominator = lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * denominator) for fraction in fractions], denominator
