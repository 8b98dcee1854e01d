"""Weighted voting rules: [quota; weights]."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from certificates import limits
from certificates.errors import InputError
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate


def total(terms: Sequence[Formula]) -> Formula:
    return ("add", *terms) if terms[1:] else terms[0]


def voting_rule(quota: int, weights: Sequence[int]) -> Predicate:
    """Voters x0, x1, ... win when their weights reach the quota."""
    alike: dict[int, list[str]] = {}
    for i, weight in enumerate(weights):
        alike.setdefault(weight, []).append(f"x{i}")
    terms: list[Formula] = [("mul", w, total(names)) for w, names in alike.items()]
    return Predicate(
        tuple(Block(f"x{i}") for i in range(len(weights))), ("ge", total(terms), quota)
    )


def from_brackets(text: str) -> Predicate:
    parts = re.fullmatch(r"\[([^;:]*)[;:]([^;:]*)\]", text)
    if not parts or not parts[2].strip():
        raise InputError(
            "expected a voting rule such as [12; 4,4,4,2,2,1]: the quota, a semicolon, the weights"
        )
    words = [
        parts[1].strip(),
        *re.split(r"\s*,\s*|\s+", parts[2].strip().removesuffix(",").strip()),
    ]
    limits.require("voters", len(words) - 1, limits.AXES)
    for place, word in enumerate(words):
        if len(word) > 1000 or not re.fullmatch(r"[-+]?(\d+(/0*[1-9]\d*)?|\d*\.\d+)", word):
            raise InputError(
                f"{f'weight {place}' if place else 'the quota'}: expected a number, found {word[:30]!r}"
            )
    if re.search(r"\d,\d", parts[2]) and re.search(r"\d\s+[-+.\d]", parts[2]):
        raise InputError(
            "the weights are separated by blanks and hold commas: write 1000 or 1.5, not 1,000 or 1,5"
        )
    numbers = [Fraction(word) for word in words]
    scale = 1
    for number in numbers:
        scale = lcm(scale, number.denominator)
        limits.require(
            "bits in the weights' common denominator", scale.bit_length(), limits.VALUE_BITS
        )
    quota, *weights = (int(number * scale) for number in numbers)
    return voting_rule(quota, weights)
