"""Berkeley PLA files, as espresso(5) defines them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief, within
from certificates.meaning.predicate import Predicate
from symbolic.language.tables import CELLS, from_signs
from symbolic.readers.cubes import Cubes, from_columns
from symbolic.readers.files import Outputs, chosen_outputs, distinct, require_tables

TYPES = ("f", "fd", "fr", "fdr", "r", "dr")
SETTINGS = (".i", ".o", ".p", ".type", ".ilb", ".ob")
HINTS = (".phase", ".pair")  # These steer a minimiser, and leave the function alone.
REFUSED = (".mv", ".kiss", ".symbolic", ".symbolic-output", ".label")
BLANKS = str.maketrans("", "", " \t|\f\v\xa0")
WRAPPED = 60  # Rows longer than this may run over several lines.
WIDEST = 2**16


@dataclass(frozen=True)
class Plane:
    """A file's rows, as character codes, and their lines."""

    kind: str
    inputs: Array
    outputs: Array
    lines: list[int]


def read(text: str, wanted: Sequence[str]) -> Outputs:
    settings, rows, lines = sections(text)
    inputs, outputs = count(settings, ".i", 0), count(settings, ".o", 1)
    cells, names = labels(settings, ".ilb", inputs, "x"), labels(settings, ".ob", outputs, "y")
    distinct(cells, "input")
    kind = " ".join(settings.get(".type", ["fd"])).lower()
    if kind not in TYPES:
        raise InputError(f".type: expected one of {', '.join(TYPES)}, found {brief(kind)}")
    rows, lines = whole_rows(rows, lines, inputs, outputs)
    if (
        ".p" in settings
        and ".e" not in settings
        and len(rows) < (announced := count(settings, ".p", 0, 2**40))
    ):
        raise InputError(
            f".p announces {announced:,} rows, found {len(rows):,} and no .e: is the file cut off?"
        )
    codes = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8).reshape(
        len(rows), inputs + outputs
    )
    for part, start, allowed in (
        (codes[:, :inputs], 0, "01-2xX"),
        (codes[:, inputs:], inputs, "01-~234xX"),
    ):
        for row, place in np.argwhere(~among(part, allowed))[:1]:
            what = "0, 1, - or ~ for an output" if start else "0, 1 or - for an input"
            raise InputError(
                f"line {lines[row]}: expected {what}, found {rows[row][start + place]!r}"
            )
    plane = Plane(kind, codes[:, :inputs], codes[:, inputs:], lines)
    chosen = chosen_outputs(names, wanted)
    found = predicates(plane, cells, {i: names[i] for i in chosen})
    return [
        (names[i] * (outputs > 1 or ".ob" in settings), one)
        for i, one in zip(chosen, found, strict=True)
    ]


def sections(text: str) -> tuple[dict[str, list[str]], list[str], list[int]]:
    """The words after each keyword; the other lines without their blanks; and their numbers."""
    settings: dict[str, list[str]] = {}
    rows, lines = [], []
    text = re.sub(r"#.*", "", text)
    for number, (line, row) in enumerate(
        zip(text.split("\n"), text.translate(BLANKS).split("\n"), strict=True), 1
    ):
        if not row:
            continue
        if row[0] != ".":
            if ".e" not in settings:
                rows.append(row)
                lines.append(number)
            elif not row.strip("01-~234"):
                raise InputError(f"line {number}: a row stands after .e, which ends the table")
            continue
        keyword, *words = line.split()
        keyword = ".e" if keyword.lower() == ".end" else keyword.lower()
        if keyword in REFUSED:
            raise InputError(
                f"line {number}: {keyword} is for multiple-valued functions; only binary ones are read"
            )
        if keyword not in (*SETTINGS, *HINTS, ".e"):
            raise InputError(f"line {number}: unknown keyword {brief(keyword)}")
        if ".e" in settings and keyword != ".e":
            raise InputError(f"line {number}: {keyword} stands after .e, which ends the table")
        if settings.setdefault(keyword, words) != words and keyword in SETTINGS:
            raise InputError(f"line {number}: {keyword} is given twice")
    return settings, rows, lines


def count(settings: dict[str, list[str]], keyword: str, least: int, most: int = WIDEST) -> int:
    if keyword not in settings:
        raise InputError(f"the line {keyword} is missing: a PLA gives .i INPUTS and .o OUTPUTS")
    word = " ".join(settings[keyword])
    if not word.isdecimal() or len(word) > 20 or not least <= int(word) <= most:
        raise InputError(
            f"{keyword}: expected a number from {least} to {most:,}, found {brief(word)}"
        )
    return int(word)


def labels(settings: dict[str, list[str]], keyword: str, size: int, stem: str) -> list[str]:
    names = settings.get(keyword, [])
    if len(names) > size:
        raise InputError(f"{keyword}: expected at most {size} names, found {len(names)}")
    return names + [f"{stem}{i}" for i in range(len(names), size)]


def whole_rows(
    pieces: list[str], lines: list[int], inputs: int, outputs: int
) -> tuple[list[str], list[int]]:
    width = inputs + outputs
    if set(map(len, pieces)) <= {width}:
        return pieces, lines
    rows: list[str] = []
    starts = []
    for piece, line in zip(pieces, lines, strict=True):
        if width > WRAPPED and rows and len(rows[-1]) + len(piece) <= width:
            rows[-1] += piece
        else:
            rows.append(piece)
            starts.append(line)
    for row, line in zip(rows, starts, strict=True):
        if len(row) != width:
            raise InputError(
                f"line {line}: expected {inputs} + {outputs} characters, found {len(row)} in {brief(row)}"
            )
    return rows, starts


def among(codes: Array, characters: str) -> Array:
    allowed = np.zeros(256, bool)
    allowed[list(characters.encode())] = True
    return np.asarray(allowed[codes])


def predicates(plane: Plane, cells: list[str], chosen: dict[int, str]) -> list[Predicate]:
    """Where a file has too many inputs for a table, each output is read on the inputs that its rows fix."""
    ones, free = among(plane.inputs, "1"), among(plane.inputs, "-2xX")
    sets, used = {}, {}
    require_tables(0, len(chosen))
    for i, name in chosen.items():
        marks = {"f": "14", "r": "0", "d": "-2xX"}
        sets[i] = [
            among(plane.outputs[:, i], marks[letter] * (letter in plane.kind)) for letter in "frd"
        ]
        wide = len(cells) > CELLS
        used[i] = (
            np.flatnonzero(~free[np.any(sets[i], axis=0)].all(axis=0))
            if wide
            else np.arange(len(cells))
        )
        with within(f"output {name}"):
            require_tables(len(used[i]), len(chosen))
    shared = None if len(cells) > CELLS else from_columns(ones, free)
    found = []
    for i, name in chosen.items():
        cubes = shared or from_columns(ones[:, used[i]], free[:, used[i]])
        with within(f"output {name}"):
            found.append(from_signs(signs(plane, cubes, *sets[i]), [cells[j] for j in used[i]]))
    return found


def signs(plane: Plane, cubes: Cubes, true: Array, false: Array, undefined: Array) -> Array:
    holds, fails = cubes.union(true), cubes.union(false)
    for point in np.flatnonzero(holds & fails)[:1].tolist():
        one, zero = (plane.lines[cubes.first(rows, point)] for rows in (true, false))
        raise InputError(f"lines {one} and {zero}: the same inputs give 1 and 0")
    if "r" not in plane.kind:
        fails = ~holds
    if "f" not in plane.kind:
        holds = ~fails
    return np.asarray((holds.view(np.int8) - fails.view(np.int8)) * ~cubes.union(undefined))
