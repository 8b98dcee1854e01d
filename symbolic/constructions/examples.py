"""Training examples as exact numbers."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from certificates import limits
from certificates.errors import InputError, brief, within

Number: TypeAlias = int | Fraction


# A decimal digit takes less than four bits, so a number of this many fits the checker's limit.
MAX_DIGITS = limits.VALUE_BITS // 4


def exact(value: Any) -> Number:
    """A float stands for the decimal that it prints as, so 0.1 is 1/10."""
    if type(value) is int or isinstance(value, Integral):  # The first test is much the quicker.
        return int(value)
    if isinstance(value, Rational):
        numerator, denominator = int(value.numerator), int(value.denominator)
        return numerator if denominator == 1 else Fraction(numerator, denominator)
    if not isinstance(value, Real | Decimal) or not (decimal := Decimal(str(value))).is_finite():
        raise InputError(f"expected a finite number, found {brief(value)}")
    limits.require("digits in a number", abs(decimal.adjusted()), MAX_DIGITS)
    return exact(Fraction(decimal))


def as_list(values: Any) -> list[Any]:
    """A NumPy array becomes lists of Python's own numbers."""
    return list(values.tolist() if hasattr(values, "tolist") else values)


def exact_rows(rows: Iterable[Iterable[Any]]) -> list[list[Number]]:
    table: list[list[Number]] = []
    for number, row in enumerate(as_list(rows)):
        with within(f"row {number}"):
            if not isinstance(row, Iterable):
                raise InputError(f"expected a list of numbers, found {brief(row)}")
            values = [value if type(value) is int else exact(value) for value in row]
            if table and len(values) != len(table[0]):
                raise InputError(
                    f"expected {len(table[0])} numbers as in row 0, found {len(values)}"
                )
            table.append(values)
    if not table:
        raise InputError("there are no examples")
    return table


def exact_vector(what: str, values: Sequence[Any], length: int) -> list[Number]:
    with within(what):
        if len(values) != length:
            raise InputError(f"expected {length} numbers, found {len(values)}")
        return list(map(exact, values))


def positive_rate(rate: Any) -> Number:
    with within("rate"):
        value = exact(rate)
        if value <= 0:
            raise InputError(f"expected a positive number, found {brief(rate)}")
        return value


def whole_number(what: str, value: Any) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{what} is a whole number >= 0, found {brief(value)}")
    return int(value)
