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
    names_in,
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
    """An interval that holds the formula's value throughout each sub-box, and the formula's reach.

    The interval is exact on a single point. A smaller sub-box has an interval inside that of a
    larger one, so what does not raise on the whole box never does.
    """
    if isinstance(formula, str):
        return boxes[formula], sizes[formula]
    if isinstance(formula, int):
        return (np.array([formula], kind),) * 2, abs(formula)
    name = formula[0]
    operands = [bounds(operand, boxes, sizes, kind) for operand in operands_of(formula)]
    intervals = [interval for interval, _ in operands]
    reach = magnitude(name, [own for _, own in operands])
    require_defined(name, intervals)
    low, high = usual(name, intervals) or coarse(formula, intervals, np.array([reach], kind))
    # Adding 0 turns truth values into integers.
    return ((low + 0).astype(kind), (high + 0).astype(kind)), reach


def require_defined(name: str, operands: list[Interval]) -> None:
    if name in ("div", "mod"):
        surely_nonzero, _ = truth(operands[1])
        if not surely_nonzero.all():
            raise InputError("a divisor may be zero")
    if name == "pow":
        least_exponent, _ = operands[1]
        if (least_exponent < 0).any():
            raise InputError("an exponent may be negative")


def usual(name: str, operands: list[Interval]) -> Interval | None:
    """The rules of interval arithmetic, for the operators that have one."""
    if name not in OPERATORS:
        return None
    value = OPERATORS[name].value
    if name in ("and", "or", "not"):
        operands = [truth(operand) for operand in operands]
    lows, highs = zip(*operands, strict=True)
    if name in ("add", "min", "max", "and", "or"):  # These grow with every operand.
        return value(*lows), value(*highs)
    if name == "not":
        return value(*highs), value(*lows)
    if name in ("mul", "div", *INEQUALITIES):
        # Each is monotone in one operand while the other is fixed, so its extremes are at corners.
        return reduce(lambda a, b: hull(*(value(x, y) for x in a for y in b)), operands)
    if name in ("eq", "ne"):
        may_agree = (lows[0] <= highs[1]) & (lows[1] <= highs[0])
        may_differ = (lows[0] != highs[1]) | (lows[1] != highs[0])
        return (~may_differ, may_agree) if name == "eq" else (~may_agree, may_differ)
    if name == "abs":
        return np.maximum(np.maximum(lows[0], -highs[0]), 0), np.maximum(-lows[0], highs[0])
    if name == "if":
        tests = truth(operands[0])
        return hull(*(np.where(test, *ends[1:]) for test in tests for ends in (lows, highs)))
    return None


def coarse(formula: tuple[Any, ...], operands: list[Interval], reach: Array) -> Interval:
    """The exact value where every operand is fixed.

    Elsewhere -reach..reach, or 0..reach if the value cannot be negative.
    """
    name, lows = formula[0], [low for low, _ in operands]
    remaining = iter(lows)
    at_lows = operate(formula, lambda _: next(remaining), reach.dtype.type)
    fixed = reduce(np.logical_and, (low == high for low, high in operands), np.array([True]))
    # A remainder has the sign of its modulus. An Euler number may be negative on any operands.
    signed = lows[1:] if name == "mod" else lows
    natural = reduce(np.logical_and, (low >= 0 for low in signed), np.array([name != "euler"]))
    low = np.where(fixed, at_lows, np.where(natural, 0, -reach))
    high = np.where(fixed, at_lows, reach)
    if name == "pow":  # From a base of 1 on, a power grows with both operands.
        (least_base, greatest_base), (_, greatest_exponent) = operands
        grows = least_base >= 1
        low = np.where(grows, at_lows, low)
        high = np.where(grows, greatest_base**greatest_exponent, high)
    return low, high


def whole_range(formula: Formula, sizes: Mapping[str, int], kind: type) -> tuple[int, int]:
    """Bounds on a formula over the whole box."""
    box: dict[str, Interval] = {
        name: (np.zeros(1, kind), np.array([sizes[name]], kind)) for name in names_in(formula)
    }
    (low, high), _ = bounds(formula, box, sizes, kind)
    return int(low[0]), int(high[0])
