"""Integer expressions in named counts: their form, their values, and their degree.

A formula is an integer, a name, or a tuple (operator, operand, ...). Zero is false and all else is true.
The first operand of `table` is its bits, and that of a picture's measure is its width; both are constants.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief
from certificates.meaning.topology import MEASURES

Formula: TypeAlias = int | str | tuple[Any, ...]


@dataclass(frozen=True)
class Operator:
    arity: int  # 0: one operand or more, in any order
    value: Callable[..., Any]
    reach: Callable[..., int] = lambda *_: (
        1
    )  # bounds |value| and every partial result, given bounds on |operands|


def fold(step: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda *operands: reduce(step, operands)


def logical(step: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda *operands: reduce(step, (operand != 0 for operand in operands))


@lru_cache
def power_reach(base: int, exponent: int) -> int:
    limits.require("bits in a power", (base.bit_length() - 1) * exponent, limits.VALUE_BITS)
    return int(max(base, 1) ** exponent)


def product_reach(*factors: int) -> int:
    limits.require(
        "bits in a product", sum(f.bit_length() - 1 for f in factors if f), limits.VALUE_BITS
    )
    return prod(
        filter(None, factors)
    )  # A zero may come last, after the others have been multiplied.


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
    "if": Operator(
        3,
        lambda test, then, otherwise: np.where(test != 0, then, otherwise),
        lambda _, a, b: max(a, b),
    ),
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


def operands_of(formula: tuple[Any, ...]) -> tuple[Formula, ...]:
    """The operands that are evaluated, once the operator is seen to take them."""
    name, operands = formula[0], formula[1:]
    if name in OPERATORS:
        arity = OPERATORS[name].arity
        if not operands or arity not in (0, len(operands)):
            raise InputError(
                f"{name} takes {arity or 'one or more'} operands, found {len(operands)}"
            )
        return operands
    if name != "table" and name not in MEASURES:
        raise InputError(f"unknown operator {brief(name)}")
    constant, cells = operands[0] if operands else None, operands[1:]
    if not isinstance(constant, int) or constant < 0:
        raise InputError(f"{name} starts with a constant >= 0, found {brief(constant)}")
    if name == "table":
        limits.require("rows of a table", 1 << len(cells), limits.POINTS)
        if constant.bit_length() > 1 << len(cells):
            raise InputError(
                f"a table of {len(cells)} cells has {1 << len(cells)} bits, found more"
            )
    elif not constant or not cells or len(cells) % constant:
        raise InputError(f"{len(cells)} cells do not fill rows of width {brief(constant)}")
    return cells


def magnitude(name: str, operands: Sequence[int]) -> int:
    """Bound an operator's absolute value, given bounds on its operands'."""
    if name in OPERATORS:
        return OPERATORS[name].reach(*operands)
    return 1 if name in ("table", "connected") else len(operands)


def reach(formula: Formula, sizes: Mapping[str, int]) -> tuple[int, int]:
    """Check the form. Bound the formula's absolute value, and that of everything computed on the way to it."""
    if isinstance(formula, str):
        if formula not in sizes:
            raise InputError(f"the name {brief(formula)} is not on the retina")
        return sizes[formula], sizes[formula]
    if isinstance(formula, int):
        limits.require("bits in a constant", formula.bit_length(), limits.VALUE_BITS)
        return abs(formula), abs(formula)
    parts = [reach(operand, sizes) for operand in operands_of(formula)]
    own = magnitude(formula[0], [value for value, _ in parts])
    limits.require("bits in a value", own.bit_length(), limits.VALUE_BITS)
    return own, max([own, *(partial for _, partial in parts)])


def integer_type(largest: int) -> type:
    """The narrowest NumPy type that cannot overflow below `largest`; past 64 bits, Python's integers."""
    return next(
        (kind for kind in (np.int8, np.int16, np.int32, np.int64) if largest < np.iinfo(kind).max),
        object,
    )


def lookup(bits: int, cells: Sequence[Array]) -> Array:
    row = np.zeros(1, np.int32)
    for i, cell in enumerate(cells):
        row = row | (cell != 0).astype(np.int32) << i
    table = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 2, "little"), np.uint8)
    return np.asarray(
        table.take(row >> 3, mode="clip") >> (row & 7) & 1
    )  # Later rows fall on the last byte, a 0.


def operate(formula: tuple[Any, ...], value: Callable[[Formula], Array], kind: type) -> Array:
    """Apply a formula's outermost operator to the values of its operands."""
    name, *operands = formula
    if name in OPERATORS:
        result = OPERATORS[name].value(*map(value, operands))
    else:
        result = MEASURES.get(name, lookup)(operands[0], [value(cell) for cell in operands[1:]])
    return np.asarray(result.view(np.int8) if result.dtype == bool else result).astype(
        kind, copy=False
    )


def effort(formula: Formula, largest: int) -> int:
    """The work of the outermost operator at one point, beyond a step for each operand."""
    match formula:
        case ("mul", *factors):
            return (limits.product_cost(largest) - limits.cost(largest)) * (len(factors) - 1)
        case (
            "div" | "mod" | "pow" as name,
            *_,
        ):  # A power takes a step for each bit of its exponent.
            bits, each = largest.bit_length(), limits.cost(largest)
            return each * (8 + bits // 512) + (bits * min(each, 16) if name == "pow" else 0)
        case (name, width, *cells) if name in MEASURES:  # A flood may take a step for each cell.
            floods = {"connected": 8, "components": 16, "holes": 24, "euler": 40}[name]
            return (
                floods * len(cells) * limits.cost(1 << max(0, len(cells) + len(cells) // width - 3))
            )
    return 0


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
