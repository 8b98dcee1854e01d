"""Integer expressions in named counts: their form, their values, and their degree.

A formula is an integer, a name, or a tuple (operator, operand, ...). Zero is false and all else is true.
The first operand of `table` is its bits, and that of a picture's measure is its width; both are constants.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np

from certificates import limits
from certificates.errors import InputError, brief
from certificates.picture import MEASURES, Array

Formula: TypeAlias = int | str | tuple[Any, ...]


@dataclass(frozen=True)
class Operator:
    arity: int  # 0: one operand or more, in any order
    value: Callable[..., Any]
    reach: Callable[..., int] = lambda *_: 1  # bounds |value| and every partial result, given bounds on |operands|


def fold(step: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda *operands: reduce(step, operands)


def logical(step: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda *operands: reduce(step, (operand != 0 for operand in operands))


def power_reach(base: int, exponent: int) -> int:
    limits.require("bits in a power", (base.bit_length() - 1) * exponent, limits.VALUE_BITS)
    return int(max(base, 1) ** exponent)


def product_reach(*factors: int) -> int:
    limits.require("bits in a product", sum(factor.bit_length() - 1 for factor in factors), limits.VALUE_BITS)
    return prod(max(factor, 1) for factor in factors)


def bitwise_reach(*operands: int) -> int:
    return 1 << max(operands).bit_length()


OPERATORS = {
    "add": Operator(0, fold(np.add), lambda *terms: sum(terms)),
    "mul": Operator(0, fold(np.multiply), product_reach),
    "pow": Operator(2, np.power, power_reach),
    "div": Operator(2, np.floor_divide, max),
    "mod": Operator(2, np.mod, lambda _, modulus: modulus),
    "abs": Operator(1, np.abs, abs),
    "min": Operator(0, fold(np.minimum), lambda *operands: max(operands)),
    "max": Operator(0, fold(np.maximum), lambda *operands: max(operands)),
    "bitand": Operator(0, fold(np.bitwise_and), bitwise_reach),
    "bitor": Operator(0, fold(np.bitwise_or), bitwise_reach),
    "xor": Operator(0, fold(np.bitwise_xor), bitwise_reach),
    "if": Operator(3, lambda test, then, otherwise: np.where(test != 0, then, otherwise), lambda _, a, b: max(a, b)),
    "not": Operator(1, lambda operand: operand == 0),
    "and": Operator(0, logical(np.logical_and)),
    "or": Operator(0, logical(np.logical_or)),
    "eq": Operator(2, np.equal),
    "ne": Operator(2, np.not_equal),
    "lt": Operator(2, np.less),
    "le": Operator(2, np.less_equal),
    "gt": Operator(2, np.greater),
    "ge": Operator(2, np.greater_equal),
}
INEQUALITIES = ("lt", "le", "gt", "ge")


def nodes(formula: Formula) -> Iterator[Formula]:
    """The formula and all its parts."""
    pending = [(formula, 0)]
    while pending:
        part, depth = pending.pop()
        limits.require("nesting of a formula", depth, limits.NESTING)
        yield part
        if isinstance(part, tuple):
            pending.extend((operand, depth + 1) for operand in part[:0:-1])


def reach(formula: Formula, sizes: Mapping[str, int]) -> tuple[int, int]:
    """Check the form. Bound the formula's absolute value, and that of everything computed on the way to it."""
    if isinstance(formula, str):
        if formula not in sizes:
            raise InputError(f"the name {brief(formula)} is not on the retina")
        return sizes[formula], sizes[formula]
    if isinstance(formula, int):
        limits.require("bits in a constant", formula.bit_length(), limits.VALUE_BITS)
        return abs(formula), abs(formula)
    name, *operands = formula
    if name == "table" or name in MEASURES:
        constant, *cells = operands or [None]
        if not isinstance(constant, int) or constant < 0:
            raise InputError(f"{name} starts with a constant >= 0, found {brief(constant)}")
        if name == "table":
            limits.require("rows of a table", 1 << len(cells), limits.POINTS)
            if constant.bit_length() > 1 << len(cells):
                raise InputError(f"a table of {len(cells)} cells has {1 << len(cells)} bits, found more")
        elif not constant or not cells or len(cells) % constant:
            raise InputError(f"{len(cells)} cells do not fill rows of width {brief(constant)}")
        own = 1 if name in ("table", "connected") else len(cells)
        return own, max([own, *(reach(cell, sizes)[1] for cell in cells)])
    if name not in OPERATORS:
        raise InputError(f"unknown operator {brief(name)}")
    operator = OPERATORS[name]
    if not operands or operator.arity not in (0, len(operands)):
        raise InputError(f"{name} takes {operator.arity or 'one or more'} operands, found {len(operands)}")
    values, partial = zip(*(reach(operand, sizes) for operand in operands), strict=True)
    own = operator.reach(*values)
    limits.require("bits in a value", own.bit_length(), limits.VALUE_BITS)
    return own, max(own, *partial)


def integer_type(largest: int) -> type:
    """The narrowest NumPy type that cannot overflow below `largest`; past 64 bits, Python's integers."""
    return next((kind for kind in (np.int8, np.int16, np.int32, np.int64) if largest < np.iinfo(kind).max), object)


def lookup(bits: int, cells: Sequence[Array]) -> Array:
    row = np.zeros(1, np.int32)
    for i, cell in enumerate(cells):
        row = row | (cell != 0).astype(np.int32) << i
    table = np.frombuffer(bits.to_bytes((1 << len(cells)) // 8 + 1, "little"), np.uint8)
    return np.asarray(table[row >> 3] >> (row & 7) & 1)


def operate(formula: tuple[Any, ...], value: Callable[[Formula], Array], kind: type) -> Array:
    """Apply a formula's outermost operator to the values of its operands."""
    name, *operands = formula
    if name in OPERATORS:
        result = OPERATORS[name].value(*map(value, operands))
    else:
        result = MEASURES.get(name, lookup)(operands[0], [value(cell) for cell in operands[1:]])
    return np.asarray(result.view(np.int8) if result.dtype == bool else result).astype(kind, copy=False)


def evaluate(formula: Formula, counts: Mapping[str, Array], kind: type) -> Array:
    """The values at many points. Each count is a vector of type `kind`; one of length 1 holds for all points."""
    if isinstance(formula, str):
        return counts[formula]
    if isinstance(formula, int):
        return np.array([formula], kind)
    return operate(formula, lambda operand: evaluate(operand, counts, kind), kind)


def degree(formula: Formula) -> int | None:
    """A bound on the degree of a formula made of sums, products and constant powers; otherwise None."""
    if not isinstance(formula, tuple):
        return int(isinstance(formula, str))
    name, *operands = formula
    degrees = [found for found in map(degree, operands) if found is not None]
    if len(degrees) < len(operands):
        return None
    if name == "pow" and isinstance(operands[1], int):
        return degrees[0] * operands[1]
    return max(degrees) if name == "add" else sum(degrees) if name == "mul" else None


def substitute(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    if isinstance(formula, tuple):
        return (formula[0], *(substitute(operand, values) for operand in formula[1:]))
    return values.get(formula, formula) if isinstance(formula, str) else formula


def canonical(formula: Formula) -> str:
    """A text that two formulas share only if they differ in the order of commuting operands at most."""
    if not isinstance(formula, tuple):
        return repr(formula) if isinstance(formula, str) else hex(formula)
    name, operands = formula[0], [canonical(operand) for operand in formula[1:]]
    if name in ("gt", "ge"):
        name, operands = name.replace("g", "l"), operands[::-1]
    commutes = name in ("eq", "ne") or (name in OPERATORS and OPERATORS[name].arity == 0)
    return f"{name}({','.join(sorted(operands) if commutes else operands)})"
