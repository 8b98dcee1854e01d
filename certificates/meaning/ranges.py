"""What a formula's form shows of its values on a whole box: their range, and their degree."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import TypeAlias

import numpy as np

from certificates.meaning.formula import TRUTH_VALUED, Formula, evaluate, names_in, operands_of
from certificates.meaning.interval import whole_range

Sizes: TypeAlias = Mapping[str, int]

TRUTH_OPERATORS = {*TRUTH_VALUED, "table", "connected"}
EULER_MASK_CELLS = 4
TABULATED_CELLS = 5  # The degree of a formula on so few single cells is exact.


def is_bit(formula: Formula, sizes: Sizes) -> bool:
    """Whether its form shows that the formula has no values but 0 and 1."""
    if not isinstance(formula, tuple):
        return sizes[formula] == 1 if isinstance(formula, str) else formula in (0, 1)
    name, *operands = formula
    if name in ("xor", "if"):
        values = operands[1:] if name == "if" else operands
        return all(is_bit(value, sizes) for value in values)
    return name in TRUTH_OPERATORS or (name == "mod" and operands[1] == 2)


def value_range(formula: Formula, sizes: Sizes) -> tuple[int, int]:
    """Bounds on the formula over the whole box."""
    if isinstance(formula, int):
        return formula, formula
    if is_bit(formula, sizes):
        return 0, 1
    if isinstance(formula, tuple) and formula[0] == "add":
        lows, highs = zip(*(value_range(term, sizes) for term in formula[1:]), strict=True)
        return sum(lows), sum(highs)
    return whole_range(formula, sizes, object)


def stride(formula: Formula) -> int:
    """Its values, and the ends of its range, differ by multiples of this; 0 for a constant."""
    match formula:
        case int():
            return 0
        case ("add", *terms):
            return gcd(*map(stride, terms))
        case ("mul", int(factor), other) | ("mul", other, int(factor)):
            return abs(factor) * stride(other)
    return 1


def degree_by_table(formula: Formula, cells: Sequence[str]) -> int:
    """The size of the largest mask with a weight, by Möbius inversion of all the values."""
    figures = np.arange(2 ** len(cells))
    colours = [figures >> i & 1 for i in range(len(cells))]
    counts = {cell: own.astype(object) for cell, own in zip(cells, colours, strict=True)}
    weights = np.resize(evaluate(formula, counts, object), len(figures))
    for i in range(len(cells)):
        halves = weights.reshape(-1, 2, 2**i)
        halves[:, 1] -= halves[:, 0]
    return int(np.sum(colours, axis=0)[weights != 0].max(initial=0))


class RealDegrees:
    """For each formula, the degree of a polynomial in the counts that equals it on the box."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self.known: dict[Formula, int] = {}

    def of(self, formula: Formula) -> int:
        """Any function of some cells is a sum of masks on them."""
        if not isinstance(formula, tuple):
            return 1 if isinstance(formula, str) else 0
        if formula not in self.known:
            names = sorted(names_in(formula))
            cells = sum(self.sizes[name] for name in names)
            if 0 < len(names) == cells <= TABULATED_CELLS:
                self.known[formula] = degree_by_table(formula, names)
            else:
                self.known[formula] = min(cells, self.by_operator(formula))
        return self.known[formula]

    def by_operator(self, formula: tuple[Formula, ...]) -> int:
        match formula:
            case ("add", *terms):
                return max(map(self.of, terms))
            case ("mul", *factors):
                return sum(map(self.of, factors))
            case ("pow", base, int(exponent)):
                return min(self.of(base) * exponent, self.of_any_function(base))
            case ("if", test, then, otherwise):
                return self.of_any_function(test) + max(self.of(then), self.of(otherwise))
            case ("euler", _, *cells):
                # Theorem 5.8.1: black cells, less black pairs side by side, plus black squares.
                return EULER_MASK_CELLS * max(map(self.of_any_function, cells))
        return sum(map(self.of_any_function, operands_of(formula)))

    def of_any_function(self, formula: Formula) -> int:
        """A function of an integer in low..high is a polynomial in it, of degree high - low."""
        low, high = value_range(formula, self.sizes)
        return (high - low) * self.of(formula)
