"""ABC's .truth files: a binary table on each line, whose first character is the value at the all-ones input."""

import re
from collections.abc import Sequence

import numpy as np

from certificates.errors import InputError, within
from symbolic.language.tables import cell_count, from_signs
from symbolic.readers.files import Outputs, chosen_outputs, require_tables


def read(text: str, wanted: Sequence[str]) -> Outputs:
    stripped = (line.partition("#")[0].strip() for line in text.split("\n"))
    tables = [(number, line) for number, line in enumerate(stripped, 1) if line]
    if not tables:
        raise InputError("the file holds no table")
    first, rows = tables[0][0], len(tables[0][1])
    for number, line in tables:
        with within(f"line {number}"):
            if wrong := re.search("[^01-]", line):
                advice = "; a hexadecimal table belongs in a .hex file" * (
                    wrong[0] in "23456789abcdefxABCDEFX"
                )
                raise InputError(
                    f"expected 0, 1 or -, found {wrong[0]!r} in column {wrong.start() + 1}{advice}"
                )
            if len(line) != rows:
                raise InputError(
                    f"expected {rows:,} values as on line {first}, found {len(line):,}"
                )
            cells = cell_count(rows)
    chosen = chosen_outputs([f"y{i}" for i in range(len(tables))], wanted)
    require_tables(cells, len(chosen))
    outputs = []
    for i in chosen:
        codes = np.frombuffer(tables[i][1].encode(), np.uint8)[::-1]
        signs = (codes == ord("1")).view(np.int8) - (codes == ord("0")).view(np.int8)
        outputs.append((f"y{i}" * (len(tables) > 1), from_signs(signs)))
    return outputs
