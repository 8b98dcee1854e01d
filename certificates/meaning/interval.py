"""Bounds on a formula over sub-boxes, many at a time."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.formula import (
    INEQUALITIES,
    OPERATORS,
    Formula,
    magnitude,
    operands_of,
    operate,
)

Interval: TypeAlias = tuple[Array, Array]


def truth(value: Interval) -> Interval:
    """Where a value is surely true, and where it may be."""
    low, high = value
    return (low > 0) | (high < 0), (low != 0) | (high != 0)


def hull(*values: Array) -> Interval:
    return reduce(np.minimum, values), reduce(np.maximum, values)


def bounds(
    formula: Formula, boxes: Mapping[str, Interval], sizes: Mapping[str, int], kind: type
) -> tuple[Interval, int]:
    """An interval that holds the formula's value throughout each box, and is exact on single points; and its reach.

    A smaller box has an interval inside that of a larger one, so what does not raise on the whole box never does.
    """
    if isinstance(formula, str):
        return boxes[formula], sizes[formula]
    if isinstance(formula, int):
        return (np.array([formula], kind),) * 2, abs(formula)
    found = [bounds(operand, boxes, sizes, kind) for operand in operands_of(formula)]
    name, parts = formula[0], [part for part, _ in found]
    reach = magnitude(name, [own for _, own in found])
    if name in ("div", "mod") and not truth(parts[1])[0].all():
        raise InputError("a divisor may be zero")
    if name == "pow" and (parts[1][0] < 0).any():
        raise InputError("an exponent may be negative")
    low, high = usual(name, parts) or coarse(formula, parts, np.array([reach], kind))
    return (
        (low + 0).astype(kind),
        (high + 0).astype(kind),
    ), reach  # Adding 0 turns truth values into integers.


def usual(name: str, parts: list[Interval]) -> Interval | None:
    """The rules of interval arithmetic, for the operators that have one."""
    if name not in OPERATORS:
        return None
    value = OPERATORS[name].value
    lows, highs = zip(*(map(truth, parts) if name in ("and", "or", "not") else parts), strict=True)
    if name in ("add", "min", "max", "and", "or"):
        return value(*lows), value(*highs)
    if name == "not":
        return value(*highs), value(*lows)
    if name in (
        "mul",
        "div",
        *INEQUALITIES,
    ):  # Each is monotone in one operand while the other is fixed.
        return reduce(lambda a, b: hull(*(value(x, y) for x in a for y in b)), parts)
    if name in ("eq", "ne"):
        may_agree = (lows[0] <= highs[1]) & (lows[1] <= highs[0])
        may_differ = (lows[0] != highs[1]) | (lows[1] != highs[0])
        return (~may_differ, may_agree) if name == "eq" else (~may_agree, may_differ)
    if name == "abs":
        return np.maximum(np.maximum(lows[0], -highs[0]), 0), np.maximum(-lows[0], highs[0])
    if name == "if":
        return hull(
            *(
                np.where(test, ends[1], ends[2])
                for test in truth(parts[0])
                for ends in (lows, highs)
            )
        )
    return None


def coarse(formula: tuple[Any, ...], parts: list[Interval], reach: Array) -> Interval:
    """The exact value where every operand is fixed. Elsewhere the reach, and 0 if the value cannot be negative."""
    name, lows = formula[0], [low for low, _ in parts]
    known = iter(lows)
    exact = operate(formula, lambda _: next(known), reach.dtype.type)
    fixed = reduce(np.logical_and, (low == high for low, high in parts), np.array([True]))
    signed = lows[1:] if name == "mod" else lows
    natural = reduce(np.logical_and, (low >= 0 for low in signed), np.array([name != "euler"]))
    low, high = np.where(fixed, exact, np.where(natural, 0, -reach)), np.where(fixed, exact, reach)
    if name == "pow":  # From a base of 1 on, a power grows with both operands.
        return np.where(lows[0] >= 1, exact, low), np.where(
            lows[0] >= 1, parts[0][1] ** parts[1][1], high
        )
    return low, high
