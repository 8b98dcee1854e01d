"""CSV files as people and spreadsheets save them: the separator, the header, and the cells below it."""

import csv
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief, printable
from symbolic.readers.decimals import GROUPED, NUMBER

SEPARATORS = "\t;,|"  # On a tie the earlier wins, as commas may be decimal marks.
TRUTHS = {
    "true": True,
    "t": True,
    "yes": True,
    "y": True,
    "false": False,
    "f": False,
    "no": False,
    "n": False,
}
HEAD = 200  # The layout is found from so many rows.
FIELDS = 2**26


@dataclass(frozen=True)
class Sheet:
    """The cell in row i and column j is words[codes[i, j]], so each distinct word is interpreted once."""

    header: tuple[str, ...]  # empty if the file has none
    words: list[str]
    codes: Array
    lines: Array
    separator: str
    unit: str = "line"  # what `lines` counts

    @property
    def names(self) -> list[str]:
        return list(self.header) or [f"x{j}" for j in range(self.codes.shape[1] - 1)] + ["y"]

    def word(self, row: int, column: int) -> str:
        return str(self.words[self.codes[row, column]])

    def present(self, columns: Sequence[int]) -> list[int]:
        """The codes that occur in these columns."""
        seen = np.zeros(len(self.words), bool)
        seen[self.codes[:, columns]] = True
        return list(np.flatnonzero(seen).tolist())

    def place(self, row: int, column: int) -> str:
        return f"{self.unit} {self.lines[row]}, column {brief(self.names[column])}"

    def refuse(self, bad: Array, columns: Sequence[int], expected: str, advice: str = "") -> None:
        """Stop at the first cell of these columns whose code is marked as bad."""
        wrong = bad[self.codes[:, columns]]
        if wrong.any():
            row, j = divmod(int(wrong.argmax()), len(columns))
            found = brief(word) if (word := self.word(row, columns[j])) else "an empty cell"
            raise InputError(
                f"{self.place(row, columns[j])}: expected {expected}, found {found}{advice}"
            )


def read_sheet(text: str) -> Sheet:
    lines = text.split("\n")
    filled = [i for i, line in enumerate(lines) if line.strip()]
    if lines[filled[0]].startswith("```") and lines[filled[-1]].strip() == "```":
        lines[filled[0]] = lines[filled[-1]] = ""
    if declared := re.fullmatch(r'"?sep=([^"])"?[,;\t ]*', lines[filled[0]], re.IGNORECASE):
        lines[filled[0]] = ""
    separator = declared[1] if declared else likely_separator([lines[i] for i in filled[:HEAD]])
    words, codes, widths, numbers = fields(lines, separator)
    if not len(codes):
        raise InputError("the file has no rows")
    top, start = layout([[words[code] for code in row] for row in codes[:HEAD].tolist()], numbers)
    used = np.flatnonzero(codes[start if top is None else top :].any(axis=0))
    for row in start + np.flatnonzero(widths[start:] <= used[-1])[:1]:
        odd = (
            start + int(np.argmax(codes[start:, used[-1]] != 0))
            if top is None or not codes[top, used[-1]]
            else top
        )
        first = row if top is None or odd == top else top
        advice = "; is a comma both separator and decimal mark?" * bool(
            separator == "," and odd > first
        )
        raise InputError(
            f"line {numbers[first]} has {widths[first]} fields, line {numbers[odd]} has {widths[odd]}{advice}"
        )
    header = [] if top is None else [one_line(words[code]) for code in codes[top, used]]
    if header and header[0] in ("", "Unnamed: 0"):  # pandas and R write the rows' own names so.
        rows = {words[code] for code in codes[start:, used[0]].tolist()}
        if len(rows) < len(codes) - start or any(
            NUMBER.fullmatch(row) and not row.isdecimal() for row in rows
        ):
            raise InputError(f"line {numbers[top]}: the first column has no name")
        header, used = header[1:], used[1:]
    if header:
        header[0] = header[0].removeprefix("# ")  # as NumPy writes it
    if "" in header:
        column = used[header.index("")]
        row = start + int(np.argmax(codes[start:, column] != 0))
        raise InputError(
            f"line {numbers[row]} fills field {column + 1}, which has no name on line {numbers[top]}"
        )
    if len(used) < 2:
        raise InputError(
            "expected two columns or more, separated by commas, semicolons or tabs; found one"
        )
    return Sheet(tuple(header), words, codes[start:, used], numbers[start:], separator)


def one_line(word: str) -> str:
    return printable(" ".join(word.split()))


def likely_separator(lines: list[str]) -> str:
    """The one that splits the most lines into the same number of fields."""

    def agreement(separator: str) -> int:
        widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in lines)
        return max((rows for width, rows in widths.items() if width), default=0)

    best = max(SEPARATORS, key=agreement)
    return best if agreement(best) else " "


def fields(lines: list[str], separator: str) -> tuple[list[str], Array, Array, Array]:
    """The distinct words, the empty one first; and for each row that is not empty its codes, width and line."""
    vocabulary: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
    flat, ends, numbers = array("i"), array("i", [0]), array("i", [0])
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in lines), delimiter=separator, skipinitialspace=True
    )
    code = vocabulary.__getitem__
    try:
        for row in reader:
            flat.fromlist(list(map(code, row)))
            ends.append(len(flat))
            numbers.append(reader.line_num)
    except csv.Error as error:
        raise InputError(
            f"line {numbers[-1] + 1}: {error}; is a quotation mark left open?"
        ) from None
    widths, starts = np.diff(ends), np.array(numbers[:-1]) + 1
    for i in np.flatnonzero(np.diff(numbers) > 1).tolist():
        spanned = lines[numbers[i] : numbers[i + 1]]
        if (
            "".join(spanned).count('"') % 2
            or spanned[0].count(separator) + 1 >= widths[i] <= spanned[-1].count(separator) + 1
        ):
            raise InputError(f"line {starts[i]}: a quotation mark is left open")
    words = [
        word.strip() if word.isascii() else unicodedata.normalize("NFC", word.strip())
        for word in vocabulary
    ]
    starts, widths = starts[widths > 0], widths[widths > 0]
    widest = int(widths.max(initial=0))
    limits.require("fields in a sheet", len(widths) * widest, FIELDS)
    codes = np.zeros((len(widths), widest), np.int32)
    renumbered = np.arange(len(words), dtype=np.int32) * np.fromiter(map(bool, words), bool)
    codes[np.arange(widest) < widths[:, None]] = renumbered[np.frombuffer(flat, np.int32)]
    kept = codes.any(axis=1)
    return words, codes[kept], widths[kept], starts[kept]


def layout(rows: list[list[str]], lines: Array) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data. Above them may stand titles and notes."""
    start = next(data_rows(rows), None)
    if start is None:
        raise InputError("the file has no rows of data" + " below its header" * (len(rows) == 1))
    width = sum(map(any, zip(*rows[start:], strict=True)))
    named = [i for i in range(start) if 2 * sum(map(bool, rows[i])) > width]
    full = [i for i in named if sum(map(bool, rows[i])) >= width and not rows[i][0].startswith("#")]
    if full and full[0] != named[-1]:
        found = brief(", ".join(filter(None, rows[named[-1]])))
        raise InputError(
            f"lines {lines[full[0]]} and {lines[named[-1]]} ({found}) both look like a header; keep one"
        )
    if named:
        return named[-1], named[-1] + 1
    return None, next(
        (i for i in range(start) if NUMBER.fullmatch(rows[i][0])), start
    )  # A number is no title.


def data_rows(rows: list[list[str]]) -> Iterator[int]:
    """Rows with at least half as many values as any other. A value is a number, or a word that its column repeats."""
    repeats = [Counter(filter(None, column)) for column in zip(*rows, strict=True)]
    spelled = any(word.casefold() in TRUTHS for word in rows[-1])

    def values(row: list[str]) -> int:
        if spelled and all(word.casefold() in TRUTHS for word in row if word):
            return sum(map(bool, row))
        cells = zip(row, repeats, strict=True)
        return sum(
            bool(seen[word] > 1 or NUMBER.fullmatch(word) or GROUPED.fullmatch(word))
            for word, seen in cells
        )

    scores = list(map(values, rows[: HEAD // 4]))
    return (i for i, score in enumerate(scores) if score and 2 * score >= max(scores))
