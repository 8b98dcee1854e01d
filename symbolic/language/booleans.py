"""SymPy's Boolean expressions as predicates. The tree is walked: no text goes through SymPy's parser."""

from functools import cache
from typing import Any

import sympy
from sympy.logic import boolalg

from certificates import limits
from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.text import NONE, Sizes, natural, promised, read_sizes

OPERATORS = {
    sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.ITE: "if",
    sympy.Eq: "eq", sympy.Ne: "ne", sympy.Lt: "lt", sympy.Le: "le", sympy.Gt: "gt", sympy.Ge: "ge",
    sympy.Add: "add", sympy.Mul: "mul", sympy.Pow: "pow", sympy.Mod: "mod",
    sympy.Abs: "abs", sympy.Min: "min", sympy.Max: "max",
}  # fmt: skip


def from_sympy(expression: Any, sizes: Sizes = "", given: str = "") -> Predicate:
    """Each symbol is a cell or, with a size, the count of a block."""
    if not isinstance(expression, boolalg.Boolean):
        raise InputError(
            f"expected a SymPy Boolean expression or comparison, found {type(expression).__name__}"
        )
    with within("sizes"):
        blocks = read_sizes(sizes, NONE)
    symbols: dict[str, Any] = {}

    @cache
    def walk(part: Any, depth: int) -> Formula:
        limits.require("nesting of a formula", depth, limits.NESTING)
        if isinstance(part, sympy.Symbol):
            if symbols.setdefault(part.name, part) != part:
                raise InputError(f"two different symbols are named {brief(part.name)}")
            block = blocks.setdefault(part.name, Block(part.name))
            return ("add", *block.axes) if block.width else block.name
        if isinstance(part, boolalg.BooleanAtom):
            return int(bool(part))
        if isinstance(part, sympy.Integer):
            return int(part)
        if isinstance(part, sympy.Number):
            raise InputError(
                f"expected integers, found {part}: multiply both sides by a common denominator"
            )
        operands = [walk(operand, depth + 1) for operand in part.args]
        if type(part) in OPERATORS:
            return (OPERATORS[type(part)], *operands)
        if isinstance(part, sympy.Implies):
            return ("or", ("not", operands[0]), operands[1])
        if isinstance(part, sympy.Equivalent):
            return ("or", ("and", *operands), ("not", ("or", *operands)))
        if isinstance(part, sympy.Xor):
            counts = [isinstance(o, sympy.Symbol) and blocks[o.name].size > 1 for o in part.args]
            return (
                "xor",
                *(("ne", o, 0) if count else o for o, count in zip(operands, counts, strict=True)),
            )
        raise InputError(f"SymPy's {type(part).__name__} cannot stand in a predicate")

    formula = walk(expression, 0)
    for name in sorted(blocks.keys() - symbols.keys()):
        raise InputError(f"sizes: the expression has no symbol {brief(name)}")
    return promised(Predicate(tuple(sorted(blocks.values(), key=natural)), formula), given)
