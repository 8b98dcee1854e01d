"""Exact numbers: as options, and as JSON values."""

from fractions import Fraction
from typing import Any

from certificates.errors import InputError, brief
from certificates.meaning.wording import number_text
from certificates.numerals import decimal

NUMBER_BITS = 2**13  # Python writes no JSON number past 4,300 digits.
LARGEST_FLOAT = 10**300


def whole_number(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < 0:
        raise InputError(f"the {name} is a whole number >= 0, found {brief(value)}")
    return int(value)


def ratio(number: Fraction) -> str:
    if number.denominator == 1:
        return decimal(number.numerator)
    return f"{decimal(number.numerator)}/{decimal(number.denominator)}"


def whole(number: int) -> int | str:
    return number if number.bit_length() < NUMBER_BITS else decimal(number)


def interval(bounds: tuple[Fraction, Fraction]) -> dict[str, float | str]:
    return {"lower": exactly(bounds[0]), "upper": exactly(bounds[1])}


def exactly(number: Fraction) -> float | str:
    """A JSON number, if that is written with exactly its digits."""
    if number < LARGEST_FLOAT and Fraction(repr(float(number))) == number:
        return float(number)
    return number_text(number)
