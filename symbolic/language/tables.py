"""Predicates given by their truth tables."""

import re
from collections.abc import Sequence

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.arithmetic import verilog_literal

CELLS = 24


def cell_count(rows: int) -> int:
    if rows < 1 or rows & (rows - 1):
        raise InputError(f"a truth table has a power of two of rows, found {rows}")
    limits.require("cells of a truth table", rows.bit_length() - 1, CELLS)
    return rows.bit_length() - 1


def numbered_cells(rows: int) -> list[str]:
    return [f"x{i}" for i in range(cell_count(rows))]


def from_signs(signs: Array, names: Sequence[str] = ()) -> Predicate:
    """Entry i is +1, -1 or 0 (undefined) at the input i. The first name is its lowest bit."""
    rows, cells = len(signs), cell_count(len(signs))
    names = names or numbered_cells(rows)
    if len(names) != cells:
        raise InputError(f"a table of {rows} rows has {cells} cells, found {len(names)} names")

    def table(bits: Array) -> Formula:
        packed = np.packbits(bits, bitorder="little").tobytes()
        return ("table", int.from_bytes(packed, "little"), *names)

    given = 1 if signs.all() else table(signs != 0)
    return Predicate(tuple(map(Block, names)), table(signs > 0), given)


def from_literal(text: str) -> Predicate:
    """0xe8, 0b11101000 or Verilog's 8'hE8."""
    rows, bits = verilog_literal(text) if "'" in text else prefixed_literal(text)
    names = numbered_cells(rows)
    return Predicate(tuple(map(Block, names)), ("table", bits, *names))


def prefixed_literal(text: str) -> tuple[int, int]:
    """The number of rows, for which leading zeros count, and the value."""
    is_hexadecimal, digits = text[1] in "xX", text[2:].replace("_", "")
    kind, other = ("hexadecimal", "[^0-9a-fA-F]") if is_hexadecimal else ("binary", "[^01]")
    if wrong := re.search(other, digits):
        raise InputError(f"expected a {kind} digit, found {wrong[0]!r}")
    bits_per_digit = 4 if is_hexadecimal else 1
    return len(digits) * bits_per_digit, int(digits or "0", 2**bits_per_digit)
