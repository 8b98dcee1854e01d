"""Exact numbers as JSON values."""

from fractions import Fraction

from certificates.numerals import decimal


def ratio(number: Fraction) -> str:
    if number.denominator == 1:
        return decimal(number.numerator)
    return f"{decimal(number.numerator)}/{decimal(number.denominator)}"
