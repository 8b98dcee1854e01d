"""Predicates given by their truth tables."""

import re
from collections.abc import Sequence

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.predicate import Block, Predicate

CELLS = 24


def cell_count(rows: int) -> int:
    if rows < 1 or rows & (rows - 1):
        raise InputError(f"a truth table has a power of two of rows, found {rows}")
    limits.require("cells of a truth table", rows.bit_length() - 1, CELLS)
    return rows.bit_length() - 1


def from_signs(signs: Array, names: Sequence[str] = ()) -> Predicate:
    """Entry i is +1, -1 or 0 (undefined) for the input whose bits are those of i. The first name is the lowest bit."""
    names = names or [f"x{i}" for i in range(cell_count(len(signs)))]
    if len(names) != cell_count(len(signs)):
        raise InputError(
            f"a table of {len(signs)} rows has {cell_count(len(signs))} cells, found {len(names)} names"
        )

    def table(bits: Array) -> tuple[object, ...]:
        return (
            "table",
            int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little"),
            *names,
        )

    return Predicate(
        tuple(map(Block, names)), table(signs > 0), 1 if signs.all() else table(signs != 0)
    )


def from_literal(text: str) -> Predicate:
    """0xe8 or 0b11101000. Leading zeros count: the number of digits gives the number of cells."""
    base, digits = text[1].lower(), text[2:].replace("_", "")
    if wrong := re.search("[^0-9a-fA-F]" if base == "x" else "[^01]", digits):
        raise InputError(
            f"expected a {'hexadecimal' if base == 'x' else 'binary'} digit, found {wrong[0]!r}"
        )
    names = [f"x{i}" for i in range(cell_count(len(digits) * (4 if base == "x" else 1)))]
    return Predicate(
        tuple(map(Block, names)), ("table", int(digits, 16 if base == "x" else 2), *names)
    )
