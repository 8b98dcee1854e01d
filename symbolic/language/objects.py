"""Python objects that stand for predicates: sequences of values, and functions."""

import re
from collections.abc import Callable
from inspect import Parameter, signature
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from symbolic.language.tables import CELLS, cell_count, from_signs

UNDEFINED, OTHER = 2, 3


def require_base(text: str) -> None:
    """Bare digits would be a formula: a constant, which is surely not what was meant."""
    digits = text.strip()
    if re.fullmatch(r"\d[\da-fA-F]+", digits) and digits[:2].lower() != "0b":
        raise InputError(f"{brief(digits)} is no predicate: a truth table starts with 0b or 0x")


def from_values(values: Any) -> Predicate:
    """Entry i is the value at the input whose bits are those of i."""
    if getattr(values, "ndim", 1) != 1:
        raise InputError(f"a truth table has one dimension, found the shape {values.shape}")
    cell_count(len(values))
    return from_signs(signs(values, lambda i: f"entry {i} of the truth table"))


def mark(value: Any) -> int:
    """-1, 0, 1, UNDEFINED or OTHER."""
    if value is None or (isinstance(value, float | np.floating) and value != value):
        return UNDEFINED
    try:
        return {-1: -1, 0: 0, 1: 1}.get(value, OTHER)
    except TypeError:
        return OTHER


def signs(values: Any, place: Callable[[int], str]) -> Array:
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        data = np.asarray(values)
        cases = [
            data == 1,
            data == 0,
            data < 0 if data.dtype.kind in "bu" else data == -1,
            data != data,
        ]
        marks = np.select(cases, np.array([1, 0, -1, UNDEFINED], np.int8), OTHER)
        marks[getattr(values, "mask", False)] = UNDEFINED
    else:
        values = list(values)
        marks = np.fromiter(map(mark, values), np.int8)
    if (marks == OTHER).any():
        i = int(np.argmax(marks == OTHER))
        value = brief(values[i].item() if isinstance(values[i], np.generic) else values[i])
        raise InputError(f"{place(i)}: expected 0, 1, -1, True, False, None or NaN, found {value}")
    if (marks == 0).any() and (marks == -1).any():
        zero, minus = (place(int(np.argmax(marks == value))) for value in (0, -1))
        cause = f"{zero} is 0 and {minus} is -1: only one means false"
        raise InputError(f"{cause}; write None where it is undefined")
    return np.asarray((marks == 1).view(np.int8) - (marks <= 0).view(np.int8))


def takes_a_bit(function: Callable[..., Any]) -> bool:
    try:
        function(0), function(1)
    except (TypeError, AttributeError):
        return False
    return True


def from_function(function: Callable[..., Any], cells: int | None) -> Predicate:
    """A function of one tuple of bits, or of one argument for each cell, which names the cell."""
    try:
        parameters = list(signature(function).parameters.values())
    except ValueError:  # Some built-in functions have no signature.
        parameters = [Parameter("x", Parameter.POSITIONAL_ONLY)]
    required = [
        p.name for p in parameters if p.kind < Parameter.VAR_POSITIONAL and p.default is p.empty
    ]
    starred = any(p.kind == Parameter.VAR_POSITIONAL for p in parameters)
    packed = len(required) == 1 and not starred
    if cells is None and (starred or packed):
        raise InputError("say how many cells the function takes, as in cells=4")
    cells = len(required) if cells is None else cells
    if not isinstance(cells, Integral) or isinstance(cells, bool) or not 0 <= int(cells) <= CELLS:
        raise InputError(f"cells is a whole number from 0 to {CELLS}, found {brief(cells)}")
    if not packed and (cells < len(required) or (cells > len(required) and not starred)):
        raise InputError(f"the function takes {len(required)} arguments, but cells={cells}")
    if packed and cells == 1:
        packed = not takes_a_bit(function)
    inputs = (bits[::-1] for bits in product((0, 1), repeat=cells))
    values = [function(bits) if packed else function(*bits) for bits in inputs]
    table = signs(values, lambda i: f"the value at {tuple(i >> cell & 1 for cell in range(cells))}")
    if not table.any():
        raise InputError("the function returns None at every input")
    return from_signs(table, () if packed or starred else required)
