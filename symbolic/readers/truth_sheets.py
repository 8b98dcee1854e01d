"""Truth tables in CSV files. Rows are read by their values, so they may come in any order."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief
from symbolic.language.tables import from_signs
from symbolic.readers.cubes import Cubes, from_columns
from symbolic.readers.decimals import value
from symbolic.readers.files import Outputs, chosen_outputs, distinct, require_tables
from symbolic.readers.sheets import TRUTHS, Sheet, read_sheet

TRUE, FALSE, ZERO, MINUS, FREE, EMPTY, OTHER = range(7)


def read(text: str, wanted: Sequence[str]) -> Outputs:
    sheet = read_sheet(text)
    names = sheet.names
    outputs = chosen_outputs(names, wanted) if wanted else [len(names) - 1]
    inputs = [j for j in range(len(names)) if j not in outputs]
    require_tables(len(inputs), len(outputs))
    distinct(names, "column")
    meanings = np.array([meaning(word) for word in sheet.words], np.int8)
    advice = "; for a labelled data set, use learn" * (
        int((meanings == OTHER).sum()) > 2 * len(names)
    )
    last = "" if wanted else "; the last column is the output unless --output names others"
    sheet.refuse(meanings >= EMPTY, inputs, "0, 1, -1, true, false or -", advice)
    sheet.refuse(
        meanings == OTHER, outputs, "0, 1, -1, true, false, -, x or nothing", advice or last
    )
    table = meanings[sheet.codes]
    for j in np.flatnonzero((table == ZERO).any(axis=0) & (table == MINUS).any(axis=0))[
        :1
    ].tolist():
        zero, minus = (sheet.lines[np.argmax(table[:, j] == mark)] for mark in (ZERO, MINUS))
        raise InputError(
            f"column {brief(names[j])} has 0 on line {zero} and -1 on line {minus}: only one means false"
        )
    cubes = from_columns(table[:, inputs] == TRUE, table[:, inputs] == FREE)
    cells = [names[j] for j in inputs]
    named = bool(sheet.header or wanted)
    return [
        (names[j] * named, from_signs(signs(sheet, cubes, table[:, j], j, last), cells))
        for j in outputs
    ]


def meaning(word: str) -> int:
    word = word.casefold()
    if word in TRUTHS:
        return TRUE if TRUTHS[word] else FALSE
    if word in ("", "-", "x", "–", "*"):
        return FREE if word else EMPTY
    number = value(word)
    return TRUE if number == 1 else ZERO if number == 0 else MINUS if number == -1 else OTHER


def signs(sheet: Sheet, cubes: Cubes, marks: Array, column: int, advice: str) -> Array:
    name = brief(sheet.names[column])
    if (marks >= FREE).all():
        raise InputError(f"the output column {name} has no values")
    rows = [marks == TRUE, (marks > TRUE) & (marks < FREE), marks >= FREE]
    sets = [cubes.union(chosen) for chosen in rows]
    for pair in combinations(range(3), 2):
        for point in np.flatnonzero(sets[pair[0]] & sets[pair[1]])[:1].tolist():
            both = sorted(cubes.first(rows[i], point) for i in pair)
            lines = " and ".join(str(sheet.lines[row]) for row in both)
            words = " and ".join(sheet.word(row, column) or "nothing" for row in both)
            raise InputError(
                f"lines {lines}: the same inputs give {words} in column {name}{advice}"
            )
    return np.asarray(sets[0].view(np.int8) - sets[1].view(np.int8))
