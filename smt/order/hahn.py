"""Orthogonal polynomials on the counts of a block, with integer values.

Hahn's polynomials are orthogonal for masses that can be drawn towards the middle count. With no
concentration they are the discrete Chebyshev polynomials, and with ever more they tend to
Krawtchouk's, whose masses are binomial.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, isqrt

import numpy as np

from certificates.arrays import Array
from smt.lp.integers import primitive

NORM_BITS = 64  # The polynomials are divided by their norms with this much precision.


@dataclass(frozen=True)
class Hahn:
    """Each matrix has a row for each count, and a column for each degree."""

    masses: Array  # an integer for each count
    integers: Array  # the polynomials' values, times such factors that their norms nearly agree
    orthonormal: Array  # in doubles: the values of norm 1, times the roots of the masses


@lru_cache(maxsize=16)
def hahn(size: int, concentration: int) -> Hahn:
    rising = np.array([comb(count + concentration, count) for count in range(size + 1)], object)
    masses = rising * rising[::-1]
    values = polynomials(size, concentration)
    squares = masses[:, None] * values**2
    squared_norms = squares.sum(axis=0)
    scale = squared_norms.max() << 2 * NORM_BITS
    factors = np.array([isqrt(scale // square) for square in squared_norms], object)
    magnitudes = np.sqrt((squares / squared_norms).astype(float))
    return Hahn(masses, values * factors, np.where(values < 0, -magnitudes, magnitudes))


def polynomials(size: int, concentration: int) -> Array:
    """Column k holds the values at 0..size of the polynomial of degree k, as coprime integers."""
    centred = np.array([2 * count - size for count in range(size + 1)], object)
    columns, shift = [0 * centred, 0 * centred + 1], 2 * concentration
    for k in range(size):
        raised = (2 * k + shift + 1) * centred * columns[-1]
        lowered = k * (k + shift) * (size + 1 - k) * (size + 1 + k + shift) * columns[-2]
        columns.append(raised - lowered)
    return np.array([primitive(column) for column in columns[1:]], object).T
