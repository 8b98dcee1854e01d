"""Bounds on a formula over sub-boxes, many at a time."""

from collections.abc import Mapping
from functools import reduce
from typing import TypeAlias

import numpy as np

from certificates.formula import OPERATORS, Formula, operate, reach
from certificates.picture import Array

Interval: TypeAlias = tuple[Array, Array]


def truth(value: Interval) -> Interval:
    """Where a value is surely true, and where it may be."""
    low, high = value
    return (low > 0) | (high < 0), (low != 0) | (high != 0)


def hull(*values: Array) -> Interval:
    return reduce(np.minimum, values), reduce(np.maximum, values)


def bounds(formula: Formula, boxes: Mapping[str, Interval], sizes: Mapping[str, int], kind: type) -> Interval:
    """An interval that holds the formula's value at every point of each box. It is exact on single points."""
    if isinstance(formula, str):
        return boxes[formula]
    if isinstance(formula, int):
        return np.array([formula], kind), np.array([formula], kind)
    name = formula[0]
    operands = formula[1:] if name in OPERATORS else formula[2:]
    parts = [bounds(operand, boxes, sizes, kind) for operand in operands]
    if name in ("and", "or", "not"):
        parts = [truth(part) for part in parts]
    lows, highs = [part[0] for part in parts], [part[1] for part in parts]
    value = OPERATORS[name].value if name in OPERATORS else np.add
    if name in ("add", "min", "max", "and", "or"):
        low, high = value(*lows), value(*highs)
    elif name == "not":
        low, high = value(*highs), value(*lows)
    elif name in ("lt", "le", "gt", "ge"):
        low, high = hull(value(lows[0], highs[1]), value(highs[0], lows[1]))
    elif name in ("mul", "div"):
        low, high = reduce(lambda a, b: hull(*(value(x, y) for x in a for y in b)), parts)
    elif name in ("eq", "ne"):
        may_agree = (lows[0] <= highs[1]) & (lows[1] <= highs[0])
        may_differ = (lows[0] != highs[1]) | (lows[1] != highs[0])
        low, high = (~may_differ, may_agree) if name == "eq" else (~may_agree, may_differ)
    elif name == "pow" and (lows[0] >= 1).all():
        low, high = value(*lows), value(*highs)
    elif name == "abs":
        low, high = np.maximum(np.maximum(lows[0], -highs[0]), 0), np.maximum(-lows[0], highs[0])
    elif name == "if":
        surely, maybe = truth(parts[0])
        low = np.minimum(np.where(maybe, lows[1], lows[2]), np.where(surely, lows[1], lows[2]))
        high = np.maximum(np.where(maybe, highs[1], highs[2]), np.where(surely, highs[1], highs[2]))
    else:
        fixed = reduce(np.logical_and, (a == b for a, b in parts), np.ones(1, bool))
        exact = operate(formula, dict(zip(operands, lows, strict=True)).__getitem__, kind)
        largest: Array = np.array([reach(formula, sizes)[0]], kind)
        natural = reduce(np.logical_and, (a >= 0 for a in lows[name == "mod" :]), np.array([name != "euler"]))
        low, high = np.where(fixed, exact, np.where(natural, 0, -largest)), np.where(fixed, exact, largest)
    return (low + np.zeros(1, np.int8)).astype(kind), (high + np.zeros(1, np.int8)).astype(kind)
