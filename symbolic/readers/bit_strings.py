"""ABC's .truth files: a table on each line, which starts with the value at the all-ones input."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from certificates.errors import InputError, within
from certificates.meaning.predicate import Predicate
from symbolic.language.tables import cell_count, from_literal, from_signs
from symbolic.readers.files import file_text
from symbolic.readers.outputs import Outputs, chosen_outputs, require_tables

HEX_ONLY = re.compile("[2-9a-fA-F]")
SAMPLE = 2**12  # characters of each table that show its base


def read(path: Path, wanted: Sequence[str]) -> Outputs:
    stripped = (line.partition("#")[0].strip() for line in file_text(path).split("\n"))
    tables = {number: line for number, line in enumerate(stripped, 1) if line}
    if not tables:
        raise InputError("the file holds no table")
    hexadecimal = is_hexadecimal(list(tables.values()))
    if hexadecimal:
        tables = {number: re.sub("^0[xX]|_", "", line) for number, line in tables.items()}
    cells = common_cells(tables, hexadecimal)
    digits = list(tables.values())
    chosen = chosen_outputs([f"y{i}" for i in range(len(digits))], wanted)
    require_tables([cells] * len(chosen))
    return [(f"y{i}" if len(digits) > 1 else "", predicate(digits[i], hexadecimal)) for i in chosen]


def is_hexadecimal(tables: list[str]) -> bool:
    """Without 0x, half the digits must show it: a few would be slips in a binary table."""
    if tables[0][:2].lower() == "0x":
        return True
    sample = "".join(table[:SAMPLE] for table in tables)
    return 2 * len(HEX_ONLY.findall(sample)) >= len(sample)


def common_cells(tables: dict[int, str], hexadecimal: bool) -> int:
    """The number of cells of the tables, once each is seen to be well formed."""
    first = min(tables)
    length = len(tables[first])
    stray, expected = ("[^0-9a-fA-F]", "a hex digit") if hexadecimal else ("[^01-]", "0, 1 or -")
    for number, table in tables.items():
        if wrong := re.search(stray, table):
            advice = "; start a hexadecimal table with 0x" if HEX_ONLY.match(wrong[0]) else ""
            place = f"line {number}, digit {wrong.start() + 1}"
            raise InputError(f"{place}: expected {expected}, found {wrong[0]!r}{advice}")
        if len(table) != length:
            raise InputError(
                f"line {number}: expected {length:,} digits as on line {first}, "
                f"found {len(table):,}"
            )
    with within(f"line {first}"):
        return cell_count(4 * length if hexadecimal else length)


def predicate(digits: str, hexadecimal: bool) -> Predicate:
    if hexadecimal:
        return from_literal("0x" + digits)
    codes = np.frombuffer(digits.encode(), np.uint8)[::-1]
    return from_signs((codes == ord("1")).view(np.int8) - (codes == ord("0")).view(np.int8))
