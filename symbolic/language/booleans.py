"""SymPy's Boolean expressions as predicates. The tree is walked: SymPy's parser sees no text."""

from functools import cache
from typing import Any

import sympy
from sympy.logic import boolalg

from certificates import limits
from certificates.errors import InputError, brief, within
from certificates.meaning.predicate import Predicate
from symbolic.language.ambiguities import forgotten_size
from symbolic.language.arithmetic import Number, calculate, ratio, read_number
from symbolic.language.cells import Cells
from symbolic.language.functions import FUNCTIONS, Workspace
from symbolic.language.sizes import Sizes, read_sizes
from symbolic.language.text import Given, promised

ARITHMETIC = {
    sympy.Add: "add", sympy.Mul: "mul", sympy.Pow: "pow", sympy.Mod: "mod",
    sympy.Abs: "abs", sympy.Min: "min", sympy.Max: "max",
    sympy.Eq: "eq", sympy.Ne: "ne", sympy.Lt: "lt", sympy.Le: "le", sympy.Gt: "gt", sympy.Ge: "ge",
}  # fmt: skip
CONNECTIVES = {
    sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.Xor: "xor", sympy.ITE: "if",
    sympy.Implies: "implies", sympy.Equivalent: "equivalent",
}  # fmt: skip
ROUNDINGS = {sympy.floor: "floor", sympy.ceiling: "ceil"}


def from_sympy(expression: Any, sizes: Sizes = "", given: Given = "") -> Predicate:
    """Each symbol is a cell or, with a size, the count of a block."""
    if not isinstance(expression, boolalg.Boolean):
        kind = type(expression).__name__
        raise InputError(f"expected a SymPy Boolean expression or comparison, found {kind}")
    with within("sizes"):
        blocks = read_sizes(sizes, {})
    space = Workspace(Cells(blocks))
    symbols: dict[str, Any] = {}

    @cache
    def walk(part: Any, depth: int) -> Number:
        limits.require("nesting of a formula", depth, limits.NESTING)
        if not isinstance(part, sympy.Symbol):
            return translated(space, part, [walk(operand, depth + 1) for operand in part.args])
        if symbols.setdefault(part.name, part) != part:
            raise InputError(f"two different symbols are named {brief(part.name)}")
        block = blocks.get(part.name)
        return space.number(block if block and block.width else part.name)

    formula = space.formula(walk(expression, 0))
    if unused := sorted(blocks.keys() - symbols.keys()):
        raise InputError(f"sizes: the expression has no symbol {brief(unused[0])}")
    return promised(Predicate(space.cells.retina(set(symbols) - set(blocks)), formula), given)


def translated(space: Workspace, part: Any, operands: list[Number]) -> Number:
    """A constant or an operator, with the meaning that it has in text."""
    kind = type(part)
    if isinstance(part, boolalg.BooleanAtom):
        return int(bool(part))
    if isinstance(part, sympy.Rational):
        return ratio(int(part.p), int(part.q))
    if isinstance(part, sympy.Float):  # As it is printed, so that 0.1 + 0.2 is 0.3.
        return calculate(space.build, "mul", int(sympy.sign(part)), read_number(str(abs(part))))
    if kind in CONNECTIVES:
        return space.connective(CONNECTIVES[kind], *map(space.formula, operands))
    if kind in ROUNDINGS:
        return space.number(FUNCTIONS[ROUNDINGS[kind]](space, *operands))
    if kind not in ARITHMETIC:
        raise InputError(f"SymPy's {kind.__name__} cannot stand in a predicate")
    number = calculate(space.build, ARITHMETIC[kind], *operands)
    if part.is_Relational and (cause := forgotten_size(space, space.formula(number))):
        raise InputError(cause)
    return number
