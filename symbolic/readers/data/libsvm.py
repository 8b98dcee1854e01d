"""LIBSVM and SVMlight files: a label, then index:value for each feature that is not zero."""

import re

from certificates.errors import InputError, TooLarge, brief
from certificates.separability import NUMBERS
from symbolic.readers.grids import from_rows
from symbolic.readers.sheets import Sheet

FIRST_PAIR = re.compile(r"^[ \t]*[-+]?[\d.]+[ \t]+(?:qid:\d+[ \t]+)?\d+:[-+.\d]", re.MULTILINE)
PAIR = re.compile(r"(\d{1,9}):([^:,]+)")
SAMPLE = 2**12  # characters that show the format


def is_libsvm(text: str) -> bool:
    """The format has no suffix of its own. Unlike a table with times of day, it has only pairs."""
    first = FIRST_PAIR.search(text, 0, SAMPLE)
    if not first:
        return False
    line = text[first.start() :].partition("\n")[0]
    return all(":" in word for word in line.partition("#")[0].split()[1:])


def read_libsvm(text: str) -> Sheet:
    """Feature i is named xi. One that no row mentions is left out, being zero throughout."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.partition("#")[0].split():
            if ":" in words[0] or "," in words[0]:
                raise InputError(f"line {number}: expected one label, found {brief(words[0])}")
            rows.append((number, words[0], pairs(words[1:], number)))
    indices = sorted({index for _, _, values in rows for index in values})
    if len(rows) * len(indices) > NUMBERS:
        raise TooLarge(
            f"{len(rows):,} rows of {len(indices):,} features are past the limit of "
            f"{NUMBERS:,} numbers, zeros included; use fewer rows"
        )
    grid = from_rows(
        (number, [*(values.get(index, "0") for index in indices), label])
        for number, label, values in rows
    )
    header = (*(f"x{index}" for index in indices), "y")
    label, features = len(indices), frozenset(range(len(indices)))
    return Sheet(header, grid.words, grid.codes, grid.lines, "", label=label, features=features)


def pairs(words: list[str], line: int) -> dict[int, str]:
    values = {}
    for word in words:
        pair = PAIR.fullmatch(word)
        if pair and int(pair[1]) not in values:
            values[int(pair[1])] = pair[2]
        elif not word.startswith("qid:"):
            raise InputError(
                f"line {line}: expected index:value with a new index, found {brief(word)}"
            )
    return values
