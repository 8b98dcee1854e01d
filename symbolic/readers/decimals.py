"""Numbers as spreadsheets write them, read exactly."""

import re
from collections.abc import Iterable
from fractions import Fraction

DIGITS = 400  # in a number, and the largest exponent
TENS = [10**power for power in range(2 * DIGITS + 1)]
NUMBER = re.compile(
    rf"([-+−]?)(?=[.,]?\d)(\d{{0,{DIGITS}}})(?:[.,](\d{{0,{DIGITS}}}))?(?:[eE]([-+]?\d{{1,4}}))?"
)
# A number with separators between its thousands.
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,'’ \xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def decimal(word: str) -> tuple[int, int] | None:
    """The number as a numerator and a power of ten. A point or a comma is the decimal mark."""
    parts = NUMBER.fullmatch(word)
    if not parts:
        return None
    sign, whole, fraction, exponent = parts.groups("")
    fraction, power = fraction.rstrip("0"), int(exponent or 0)
    if abs(power) > DIGITS:
        return None
    digits, places = int(whole + fraction or 0), len(fraction) - power
    if sign not in ("", "+"):
        digits = -digits
    return (digits, TENS[places]) if digits and places > 0 else (digits * TENS[abs(places)], 1)


def value(word: str) -> Fraction | None:
    parts = decimal(word)
    return Fraction(*parts) if parts else None


def ungrouped(word: str, mark: str) -> str:
    """Without the separators between thousands, given the decimal mark."""
    groups = GROUPED.fullmatch(word)
    return word.replace(groups[1], "") if groups and groups[1] != mark else word


def evidence(words: Iterable[str], mark: str) -> str | None:
    """A number in which this can only be the decimal mark: 1,5 or 0,125 or 1.200,5; not 1,200."""
    for word in words:
        if mark in word:
            groups = GROUPED.fullmatch(word)
            if groups[1] != mark if groups else NUMBER.fullmatch(word):
                return word
    return None
