"""A table of weights in a text: typed, saved by a spreadsheet, or in one of our reports."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from certificates.errors import InputError
from symbolic.witnesses.spelling import rational, unquoted, without_tex

WEIGHT_HEADINGS = ("weight", "coefficient", "w", "psi", "ψ", "phi", "φ", "mu", "μ", "value", "dual")
GROUP = r'"(?:[^"\\]|\\.)*"|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}'  # Nothing in it separates fields.
DECORATION = re.compile(r"[-=_+|:\s─-╿]*|\s*(#|```|sep=|\\(top|mid|bottom)rule|\\hline).*")
MARKDOWN = re.compile(r"`|\*\*(?=weight)|(?<=weight)\*\*|\\(?=[-+*\[\]|])")
DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(\d{1,2}|\d{4,}))")  # 1,000 may be a thousand.
ABRIDGED = re.compile(r"…|\\ldots|\\cdots")
UNABRIDGED = "the witness is abridged; --witnesses prints it whole"


class Row(NamedTuple):
    line: int
    fields: list[str]  # but for the weight
    weight: str


class Table(NamedTuple):
    headings: list[str]  # but for the weight's
    rows: list[Row]


def fields(line: str) -> list[str]:
    """Beside semicolons or tabs, a comma is a decimal mark."""
    line = without_tex(MARKDOWN.sub("", line))
    has_decimal_commas = bool(re.search("[;\t]", re.sub(GROUP, "", line).strip()))
    separators = r"\s;|&:│" if has_decimal_commas else r"\s;|&:│,"
    words = map(unquoted, re.findall(rf"(?:{GROUP}|[^{separators}])+", line))
    return [word.replace(",", ".") if DECIMAL_COMMA.fullmatch(word) else word for word in words]


def last_table(text: str, is_heading: Callable[[Sequence[str]], bool]) -> Table | None:
    """The last table with a column of weights, and other headings that pass the test."""
    lines = text.split("\n")
    for number in reversed(range(len(lines))):
        headings = fields(lines[number]) if re.search(r"[^\W\d]", lines[number]) else []
        for column in weight_columns(headings):
            others = headings[:column] + headings[column + 1 :]
            if others and is_heading(others):
                place = column if column < len(others) else -1
                return Table(others, list(rows(lines, number + 1, place)))
    return None


def weight_columns(headings: Sequence[str]) -> list[int]:
    """The last first, as a cell too may be named w."""
    columns = reversed(range(len(headings)))
    return [column for column in columns if headings[column].lower() in WEIGHT_HEADINGS]


def rows(lines: Sequence[str], start: int, column: int) -> Iterator[Row]:
    """The table ends with its environment, or at prose that follows a blank line."""
    for number in range(start, len(lines)):
        line = lines[number]
        if line.lstrip().startswith(r"\end"):
            return
        if DECORATION.fullmatch(line) or not (words := fields(line)):
            continue
        if ABRIDGED.search(line):
            raise InputError(f"line {number + 1}: {UNABRIDGED}")
        weight = words.pop(column) if column < len(words) else ""
        starts_paragraph = number > start and not lines[number - 1].strip()
        if starts_paragraph and re.search(r"[^\W\d]{3,} [^\W\d]{2,}", line):
            return
        if rational(weight) is None:
            raise InputError(f"line {number + 1}: expected a weight such as -2, 1/4 or 0.25")
        yield Row(number + 1, words, weight)
