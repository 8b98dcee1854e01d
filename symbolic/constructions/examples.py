"""Training examples as exact numbers."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from certificates import limits
from certificates.errors import InputError, brief, within

Number: TypeAlias = int | Fraction


def exact(value: Any) -> Number:
    """A float stands for the decimal that it prints as, so 0.1 is 1/10."""
    if type(value) is int or isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return (
            int(value.numerator)
            if value.denominator == 1
            else Fraction(int(value.numerator), int(value.denominator))
        )
    if not isinstance(value, Real | Decimal) or not (decimal := Decimal(str(value))).is_finite():
        raise InputError(f"expected a finite number, found {brief(value)}")
    limits.require("digits in a number", abs(decimal.adjusted()), limits.VALUE_BITS // 4)
    return exact(Fraction(decimal))


def exact_rows(rows: Iterable[Iterable[Any]]) -> list[list[Number]]:
    found: list[list[Number]] = []
    for number, row in enumerate(rows.tolist() if hasattr(rows, "tolist") else rows):
        with within(f"row {number}"):
            if not isinstance(row, Iterable):
                raise InputError(f"expected a list of numbers, found {brief(row)}")
            found.append([value if type(value) is int else exact(value) for value in row])
            if len(found[-1]) != len(found[0]):
                raise InputError(
                    f"expected {len(found[0])} numbers as in row 0, found {len(found[-1])}"
                )
    if not found:
        raise InputError("there are no examples")
    return found


def exact_vector(what: str, values: Sequence[Any], length: int) -> list[Number]:
    with within(what):
        if len(values) != length:
            raise InputError(f"expected {length} numbers, found {len(values)}")
        return list(map(exact, values))


def positive_rate(rate: Any) -> Number:
    with within("rate"):
        if (found := exact(rate)) <= 0:
            raise InputError(f"expected a positive number, found {brief(rate)}")
        return found


def count(what: str, value: Any) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{what} is a whole number >= 0, found {brief(value)}")
    return int(value)
