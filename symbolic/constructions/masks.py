"""Machines as sums of masks, and the conversion of any two-layer machine to that form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm
from types import MappingProxyType
from typing import TypeAlias

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief
from certificates.meaning.formula import INEQUALITIES, STRICT, Formula, larger_and_smaller, names_in
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import name_text
from certificates.numerals import decimal
from certificates.order.upper import Perceptron
from symbolic.language.cells import natural
from symbolic.language.text import Sizes, read

Weight: TypeAlias = int | Fraction

MAX_UNIT_CELLS = 16  # A unit is expanded from its table, which doubles with each cell.
MAX_MASKS = 2**20  # Each is a set of names, so these already take hundreds of megabytes.
# These are multiplied out, on any number of cells. Higher powers soon have too many products.
SMALL_POWERS = range(1, 5)


def cell_set(cells: Iterable[str]) -> frozenset[str]:
    listed = list(cells) if isinstance(cells, Iterable) and not isinstance(cells, str) else None
    if listed is None or not all(isinstance(cell, str) for cell in listed):
        raise InputError(
            f"expected a collection of cells' names such as ['x', 'y'], found {brief(cells)}"
        )
    return frozenset(listed)


def natural_order(cells: Iterable[str]) -> list[str]:
    return sorted(cells, key=lambda cell: (natural(Block(cell)), cell))


@dataclass(frozen=True, init=False, repr=False)
class Machine:
    """A weight for each mask.

    It accepts a figure where the masks inside the figure weigh 0 or more.
    """

    weights: Mapping[frozenset[str], Weight]

    def __init__(self, terms: Iterable[tuple[Iterable[str], Weight]]) -> None:
        """Pairs of a mask's cells and a weight. The weights of equal masks add up."""
        total: dict[frozenset[str], Weight] = {}
        for term in terms if isinstance(terms, Iterable) else [terms]:
            is_pair = isinstance(term, tuple | list) and len(term) == 2
            if not is_pair or not isinstance(term[1], int | Fraction):
                raise InputError(
                    "expected pairs of a mask and an integer or Fraction, such as (['x', 'y'], -2)"
                )
            cells, weight = term
            mask = cell_set(cells)
            total[mask] = total.get(mask, 0) + weight
        exact = {mask: int(w) if w.denominator == 1 else w for mask, w in total.items() if w}
        object.__setattr__(self, "weights", MappingProxyType(exact))

    @property
    def cells(self) -> list[str]:
        return natural_order(frozenset().union(*self.weights))

    @property
    def order(self) -> int:
        """The size of the largest mask. The predicate's own order may be lower."""
        return max(map(len, self.weights), default=0)

    def value(self, figure: Iterable[str]) -> Weight:
        black = cell_set(figure)
        return sum(weight for mask, weight in self.weights.items() if mask <= black)

    def accepts(self, figure: Iterable[str]) -> bool:
        return self.value(figure) >= 0

    def terms(self) -> list[tuple[list[str], Weight]]:
        """The masks and their weights, small masks first."""
        place = {cell: i for i, cell in enumerate(self.cells)}
        terms = [(sorted(mask, key=place.__getitem__), w) for mask, w in self.weights.items()]
        return sorted(terms, key=lambda term: (len(term[0]), [place[cell] for cell in term[0]]))

    def integer_terms(self) -> list[tuple[list[str], int]]:
        """The terms times their common denominator, which changes no sign."""
        scale = lcm(*(weight.denominator for weight in self.weights.values()))
        return [(mask, int(weight * scale)) for mask, weight in self.terms()]

    def formula(self) -> Formula:
        """The sum of `integer_terms`."""
        products = [
            ("mul", weight, *mask) if mask else weight for mask, weight in self.integer_terms()
        ]
        if len(products) > 1:
            return ("add", *products)
        return products[0] if products else 0

    def predicate(self) -> Predicate:
        return Predicate(tuple(map(Block, self.cells)), ("ge", self.formula(), 0))

    def perceptron(self, predicate: Predicate) -> Perceptron:
        """The machine as a witness for an upper bound on this predicate's order."""
        has_blocks = any(size != 1 for size in predicate.axes.values())
        if has_blocks or not predicate.axes.keys() >= set(self.cells):
            raise InputError("expected a predicate on single cells that include the machine's")
        bit = {cell: 1 << i for i, cell in enumerate(predicate.axes)}
        terms = self.integer_terms()
        masks = tuple(sum(bit[cell] for cell in mask) for mask, _ in terms)
        return Perceptron(masks, tuple(weight for _, weight in terms))

    def __str__(self) -> str:
        text = ""
        for mask, weight in self.terms():
            if text:
                text += " - " if weight < 0 else " + "
            elif weight < 0:
                text = "-"
            text += term_text(mask, -weight if weight < 0 else weight)
        return f"{text or 0} >= 0"

    def __repr__(self) -> str:
        return f"<machine: {self}>"


def term_text(mask: list[str], weight: Weight) -> str:
    number = decimal(weight.numerator)
    if weight.denominator != 1:
        number += f"/{decimal(weight.denominator)}"
    factors = [name_text(cell) for cell in mask]
    return "*".join(factors if factors and weight == 1 else [number, *factors])


def require_machine(machine: object) -> None:
    if not isinstance(machine, Machine):
        raise InputError(f"expected a machine, as to_masks gives, found {brief(machine)}")


def to_masks(machine: str | Predicate, sizes: Sizes = "") -> Machine:
    """The sum of masks for one inequality, such as "2*(x + y >= 1) - 3*(x + y >= 2) >= 1"."""
    if not isinstance(machine, str | Predicate):
        raise InputError(f"expected a formula or a predicate, found {brief(machine)}")
    predicate = read(machine, sizes) if isinstance(machine, str) else machine
    for name, size in predicate.axes.items():
        if size > 1:
            raise InputError(
                f"masks are made of single cells, but {brief(name)} is a block of {size}"
            )
    if not isinstance(predicate.formula, tuple) or predicate.formula[0] not in INEQUALITIES:
        raise InputError("expected one inequality, such as 2*(x + y >= 1) - 3*(x + y >= 2) >= 1")
    larger, smaller = larger_and_smaller(predicate.formula)
    gap = 1 if predicate.formula[0] in STRICT else 0
    return expand(("add", larger, ("mul", -1, smaller), -gap))


def expand(formula: Formula) -> Machine:
    """The one sum of masks that has the formula's value on every figure."""
    if isinstance(formula, int):
        return Machine([((), formula)])
    if isinstance(formula, str):
        return Machine([((formula,), 1)])
    name, *operands = formula
    if name == "add":
        return Machine(term for operand in operands for term in expand(operand).weights.items())
    if name == "mul":
        return reduce(multiply, map(expand, operands))
    if name == "pow" and operands[1] in SMALL_POWERS:
        return reduce(multiply, [expand(operands[0])] * operands[1])
    return expand_by_table(formula)


def multiply(left: Machine, right: Machine) -> Machine:
    """A product of masks is the mask of their union."""
    limits.require("products of masks", len(left.weights) * len(right.weights), MAX_MASKS)
    return Machine(
        (a | b, v * w) for a, v in left.weights.items() for b, w in right.weights.items()
    )


def cells_at_bits(cells: Iterable[str], number: int) -> list[str]:
    """The figure or mask with this number, whose lowest bit is the first cell."""
    return [cell for i, cell in enumerate(cells) if number >> i & 1]


def expand_by_table(formula: Formula) -> Machine:
    """Any function of k cells, as at most 2^k masks on those cells."""
    cells = sorted(names_in(formula))
    limits.require("cells that one unit sees", len(cells), MAX_UNIT_CELLS)
    unit = Predicate(tuple(map(Block, cells)), formula)
    figures = unit.box.points(np.arange(unit.box.count))
    weights = moebius(unit.values(formula, list(figures.T)))
    return Machine((cells_at_bits(cells, number), w) for number, w in enumerate(weights) if w)


def moebius(values: Array) -> Array:
    """Moebius inversion: from a row of values for each figure to a row of weights for each mask."""
    weights = values.astype(object)
    for cell in range(len(values).bit_length() - 1):
        by_cell = weights.reshape(len(values) >> (cell + 1), 2, -1)
        by_cell[:, 1] -= by_cell[:, 0]  # the rows with this cell black, less those with it white
    return weights
