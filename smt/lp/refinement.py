"""Exact solutions of large systems with small entries, by iterative refinement (Wan's method).

Each round solves for a few more binary digits with an inverse in doubles, and keeps the residual
exactly. Twice the determinant's digits determine the fractions. The rounds run in BLAS, so on a
thousand unknowns this is several times faster than FLINT.
"""

from fractions import Fraction
from math import frexp

import numpy as np

from certificates.arrays import Array

EXACT_BITS = 52  # Doubles hold every integer of so many bits.
LEAST_GAIN = 8  # bits in a round; with fewer, FLINT is faster
SPARE_BITS = 64  # for the errors in the determinant and in the last digits


def refined_solution(square: Array, target: Array) -> tuple[Array, int] | None:
    """The numerators and denominator of x with square . x = target; None if doubles fail."""
    matrix = square.astype(float)
    sign, log_determinant = np.linalg.slogdet(matrix)
    norm = int(np.abs(matrix).sum(axis=1).max())
    digit_bits = EXACT_BITS - norm.bit_length()
    if not sign or log_determinant < -1 or digit_bits < LEAST_GAIN:
        return None
    denominator_bits = int(log_determinant / np.log(2)) + SPARE_BITS
    expansion = binary_expansion(matrix, target, digit_bits, 2 * denominator_bits + SPARE_BITS)
    if expansion is None:
        return None
    scaled, scale, residual = expansion
    denominator = 1
    while denominator.bit_length() <= denominator_bits:
        numerators = (scaled * denominator + scale // 2) // scale
        errors = np.abs(scaled * denominator - numerators * scale)
        # Then square . numerators - denominator * target, which is whole, is less than 1.
        if norm * errors.max() + denominator * np.abs(residual).max() < scale:
            return numerators, denominator
        fraction = Fraction(errors.max(), scale).limit_denominator(2**denominator_bits)
        if fraction.denominator == 1:
            break
        denominator *= fraction.denominator
    return None


def binary_expansion(
    matrix: Array, target: Array, digit_bits: int, bits: int
) -> tuple[Array, int, Array] | None:
    """Integers with matrix . scaled + residual = scale * target. scaled / scale has these bits."""
    inverse = np.linalg.inv(matrix)
    scaled, scale, residual = np.zeros(len(matrix), object), 1, target.astype(object)
    known_bits = -np.inf
    while known_bits < bits and residual.any():
        estimate = inverse @ residual.astype(float)
        _, size = frexp(np.abs(estimate).max())
        earlier_bits, known_bits = known_bits, scale.bit_length() - size
        if known_bits < earlier_bits + LEAST_GAIN:
            return None
        digits = np.rint(np.ldexp(estimate, digit_bits - size))
        up, down = max(size - digit_bits, 0), max(digit_bits - size, 0)
        scaled = (scaled << down) + (whole(digits) << up)
        residual = (residual << down) - (whole(matrix @ digits) << up)
        scale <<= down
    return scaled, scale, residual


def whole(floats: Array) -> Array:
    return floats.astype(np.int64).astype(object)
