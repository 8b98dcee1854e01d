"""Building the checker's formulas: flat, with constants worked out, and within the limits."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import NamedTuple

from certificates import limits
from certificates.errors import InputError, TooLarge
from certificates.meaning.formula import (
    INEQUALITIES,
    Formula,
    magnitude,
    names_in,
    operands_of,
)
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.tokens import TOO_DEEP, TOO_LONG

STEPS = 2**19  # of expansion, beyond a few for each symbol typed: about a second's work
STEPS_PER_SYMBOL = 4
TOO_MUCH = (
    f"written out, the formula takes more than the limit of {STEPS:,} steps;"
    " try smaller sizes, and look for a recursion that does not end"
)
NUMPY_STEPS = 64  # One operator takes the checker as long as this many steps take here.
LONGEST_CHAIN = limits.NESTING - 10  # of conditionals, which leaves room for their tests

ASSOCIATIVE = ("add", "mul", "and", "or", "xor", "bitand", "bitor", "min", "max")
TRUTH_VALUED = ("and", "or", "not", "eq", "ne", "connected", "table", *INEQUALITIES)
NEUTRAL = {"add": 0, "mul": 1, "and": 1, "or": 0, "xor": 0, "bitor": 0}
ABSORBING = {"mul": 0, "and": 0, "or": 1}
# The checker's operators on Python's integers, as NumPy is too slow for a comprehension's indices.
ON_CONSTANTS: dict[str, Callable[..., int]] = {
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: prod(factors),
    "and": lambda *operands: all(operands),
    "or": lambda *operands: any(operands),
    "min": lambda *operands: min(operands),
    "max": lambda *operands: max(operands),
    "xor": lambda *operands: reduce(operator.xor, operands),
    "bitand": lambda *operands: reduce(operator.and_, operands),
    "bitor": lambda *operands: reduce(operator.or_, operands),
    "not": operator.not_,
    "div": operator.floordiv,
    **{name: getattr(operator, name) for name in ("mod", "pow", "abs", "eq", "ne", *INEQUALITIES)},
}


@dataclass
class Budget:
    steps: int  # that are left


SHARED_BUDGET: ContextVar[Budget] = ContextVar("shared budget")


@contextmanager
def one_budget() -> Iterator[None]:
    """All the formulas that are read inside this share one limit of steps."""
    token = SHARED_BUDGET.set(Budget(STEPS))
    try:
        yield
    finally:
        SHARED_BUDGET.reset(token)


class Shape(NamedTuple):
    formula: Formula  # Held, so that no other object takes its id.
    parts: int
    depth: int
    is_truth: bool


class Builder:
    """`sizes` gives the size of each name that is a block's count; any other name is a cell."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self.sizes, self.budget = sizes, SHARED_BUDGET.get(Budget(STEPS))
        # By id. A formula may hold one part many times, so walking it may take exponential time.
        self.shapes: dict[int, Shape] = {}

    def allow(self, symbols: int) -> None:
        """A text that is written out already is limited by its length alone."""
        self.budget.steps += STEPS_PER_SYMBOL * symbols

    def spend(self, steps: int) -> None:
        self.budget.steps -= steps
        if self.budget.steps < 0:
            raise TooLarge(TOO_MUCH)

    def shape(self, formula: tuple[Formula, ...]) -> Shape:
        if known := self.shapes.get(id(formula)):
            return known
        inner = [self.shape(part) for part in formula if isinstance(part, tuple)]
        parts = len(formula) + sum(shape.parts - 1 for shape in inner)
        depth = 1 + max((shape.depth for shape in inner), default=0)
        if parts > limits.FORMULA_NODES or depth > limits.NESTING:
            raise TooLarge(TOO_DEEP if depth > limits.NESTING else TOO_LONG)
        shape = Shape(formula, parts, depth, self.gives_truth(formula))
        self.shapes[id(formula)] = shape
        return shape

    def gives_truth(self, formula: tuple[Formula, ...]) -> bool:
        name = formula[0]
        if name in ("xor", "mul", "min", "max"):
            return all(map(self.is_truth, formula[1:]))
        if name == "if":
            return all(map(self.is_truth, formula[2:]))
        return name in TRUTH_VALUED or (name, formula[-1]) in (("mod", 2), ("bitand", 1))

    def is_truth(self, formula: Formula) -> bool:
        """Whether its form shows that the formula is 0 or 1."""
        if isinstance(formula, tuple):
            return self.shape(formula).is_truth
        return self.sizes.get(formula, 1) == 1 if isinstance(formula, str) else formula in (0, 1)

    def truth(self, formula: Formula) -> Formula:
        return formula if self.is_truth(formula) else self.build("ne", formula, 0)

    def build(self, name: str, *operands: Formula) -> Formula:
        """The operator as it was typed, but that nested sums and the like are made one."""
        if all(type(operand) is int for operand in operands):
            return self.constant(name, operands)
        if name in ("bitand", "bitor") and all(map(self.is_truth, operands)):
            name = name.removeprefix("bit")
        if name in ASSOCIATIVE:
            operands = flattened(name, operands)
            if len(operands) == 1:
                return self.truth(operands[0]) if name in ("and", "or") else operands[0]
        formula = (name, *operands)
        operands_of(formula)  # The checker's test of the number of operands.
        if name in ("div", "mod", "pow") and not (isinstance(operands[1], int) and operands[1] > 0):
            self.alone((name, 1, operands[1]))  # And of a divisor or an exponent.
        self.spend(3 + len(operands) // 2)
        self.shape(formula)
        return formula

    def constant(self, name: str, operands: Sequence[Formula]) -> int:
        if not operands and name in NEUTRAL:
            return NEUTRAL[name]
        formula = (name, *operands)
        numbers = [number for number in operands_of(formula) if isinstance(number, int)]
        if name not in ON_CONSTANTS or (name in ("div", "mod", "pow") and numbers[1] <= 0):
            return int(self.alone(formula).values(formula, [])[0])
        if name in ("mul", "pow"):
            magnitude(name, [abs(number) for number in numbers])  # It refuses a huge result.
        value = int(ON_CONSTANTS[name](*numbers))
        limits.require("bits in a value", value.bit_length(), limits.VALUE_BITS)
        self.spend(2 + max(value.bit_length(), numbers[0].bit_length()) // 64)
        return value

    def alone(self, formula: tuple[Formula, ...]) -> Predicate:
        """The formula as a predicate of its own names."""
        self.spend(NUMPY_STEPS * self.shape(formula).parts)
        retina = (Block(name, self.sizes.get(name, 1)) for name in names_in(formula))
        return Predicate(tuple(retina), formula)

    def simplified(self, name: str, *operands: Formula) -> Formula:
        """The operator without the idle constants that a comprehension or a definition leaves."""
        if name in NEUTRAL:
            operands = flattened(name, operands)
            self.spend(len(operands) // 16)
            variables = [operand for operand in operands if not isinstance(operand, int)]
            if 0 < len(variables) < len(operands):
                constants = [operand for operand in operands if isinstance(operand, int)]
                return self.with_constant(name, variables, self.constant(name, constants))
        match name, *operands:
            case "not", ("not", inner):
                return self.truth(inner)
            case "eq" | "ne", str() | tuple() as test, 0 | 1 as bit if self.is_truth(test):
                return test if bit == (name == "eq") else self.simplified("not", test)
        return self.build(name, *operands)

    def with_constant(self, name: str, variables: Sequence[Formula], constant: int) -> Formula:
        if constant == ABSORBING.get(name):
            return constant
        if constant == NEUTRAL[name]:
            return self.build(name, *variables)
        if name == "mul":
            return self.build(name, constant, *variables)
        return self.build(name, *variables, constant)

    def conditional(
        self, branches: Sequence[tuple[Formula, Formula]], otherwise: Formula
    ) -> Formula:
        """The value at the first test that holds. A chain too long to nest is cut in halves."""
        if len(branches) > LONGEST_CHAIN:
            early, late = branches[: len(branches) // 2], branches[len(branches) // 2 :]
            is_early = self.build("or", *(test for test, _ in early))
            early_value = self.conditional(early[:-1], early[-1][1])
            return self.build("if", is_early, early_value, self.conditional(late, otherwise))
        for test, value in reversed(branches):
            otherwise = self.build("if", test, value, otherwise)
        return otherwise

    def connective(self, name: str, *operands: Formula) -> Formula:
        """A connective of logic on its operands' truth values: a count is true unless it is 0."""
        if name in ("nand", "nor", "xnor"):
            positive = {"nand": "and", "nor": "or", "xnor": "xor"}[name]
            return self.build("not", self.connective(positive, *operands))
        if name == "implies":
            if len(operands) != 2:
                raise InputError(f"implies takes 2 operands, found {len(operands)}")
            return self.build("or", self.build("not", operands[0]), operands[1])
        if name == "equivalent":
            none = self.build("not", self.build("or", *operands))
            return self.build("or", self.build("and", *operands), none)
        return self.build(name, *(map(self.truth, operands) if name == "xor" else operands))


def flattened(name: str, operands: Sequence[Formula]) -> tuple[Formula, ...]:
    flat: list[Formula] = []
    for operand in operands:
        if isinstance(operand, tuple) and operand[0] == name:
            flat += operand[1:]
            if len(flat) > limits.FORMULA_NODES:
                raise TooLarge(TOO_LONG)
        else:
            flat.append(operand)
    return tuple(flat)
