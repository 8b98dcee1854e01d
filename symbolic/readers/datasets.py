"""Labelled data, from a CSV file or from arrays. Numbers are exact decimals."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import lcm
from pathlib import Path
from typing import Any

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, TooLarge, brief, within
from certificates.separability import DATA_BITS, NUMBERS, Data
from symbolic.readers.decimals import decimal, evidence, ungrouped
from symbolic.readers.files import choose, distinct, file_text
from symbolic.readers.labels import classified
from symbolic.readers.sheets import Sheet, one_line, read_sheet

BITS = 2**30
COUNTERS = ("id", "index", "row", "no", "no.", "nr", "#")


@dataclass(frozen=True)
class Selection:
    """Which part of a sheet to learn from."""

    label: str | None = None  # the column of classes; by default the last
    ignore: Sequence[str] = ()  # columns
    classes: Sequence[str] = ()  # only the rows of these
    positive: str | None = None  # this class against all others
    decimal: str | None = None  # the decimal mark, where the numbers leave it open
    drop_incomplete: bool = False  # leave out the rows that lack a value
    keep: Sequence[str] = ()  # columns that are features although they look like row counters


def read_dataset(path: Path, selection: Selection) -> Data:
    return read_dataset_with_notes(path, selection)[0]


def read_dataset_with_notes(path: Path, selection: Selection) -> tuple[Data, list[str]]:
    """The data, and a sentence for the user on each thing that was left out or expanded."""
    with within(str(path)):
        return dataset_with_notes(read_sheet(file_text(path)), selection)


def dataset_with_notes(sheet: Sheet, selection: Selection) -> tuple[Data, list[str]]:
    return dataset(sheet, selection), []


def file_holds(path: Path, data: Data) -> bool:
    with within(str(path)):
        return holds(read_sheet(file_text(path)), data)


def from_arrays(rows: Any, labels: Any) -> Sheet:
    """A float stands for the decimal that it prints as, so 0.1 is one tenth."""
    table = np.asarray(rows, None if hasattr(rows, "dtype") else object)
    column = np.asarray(labels, None if hasattr(labels, "dtype") else object)
    if table.ndim != 2 or not table.size or column.shape != table.shape[:1]:
        raise InputError(
            f"expected rows of equal length and a label for each, found shapes {table.shape} and {column.shape}"
        )
    if np.ma.is_masked(rows) or np.ma.is_masked(labels):
        raise InputError("expected a value in every entry, found a masked one")
    limits.require("numbers in the data", table.size, NUMBERS)
    vocabulary = {"": 0}
    cells = [*table.T, column]
    codes = [
        [vocabulary.setdefault(word, len(vocabulary)) for word in words(part)] for part in cells
    ]
    names = [one_line(str(name)) for name in getattr(rows, "columns", ())] or [
        f"x{j}" for j in range(table.shape[1])
    ]
    label = next(
        name for name in ("label" + "_" * k for k in range(len(cells))) if name not in names
    )
    return Sheet(
        (*names, label),
        list(vocabulary),
        np.array(codes, np.int32).T,
        np.arange(len(table)),
        "",
        "row",
    )


def words(column: Array) -> list[str]:
    if column.dtype.kind == "f" and column.dtype != float:
        return list(column.astype(str).tolist())
    cells = column.tolist()
    try:
        return ["" if cell is None else str(cell).strip() for cell in cells]
    except ValueError:
        raise TooLarge("a number has more than 4,300 digits") from None


def holds(sheet: Sheet, data: Data) -> bool:
    """Whether some selection from the sheet gives exactly these data."""
    others = [name for name in sheet.names if name not in data.features]
    choices = (
        Selection(classes=data.classes),
        Selection(positive=data.classes[-1].replace(" or ", ",")),
    )
    for label, choice, mark in product(others, choices, ".,"):
        with suppress(InputError):
            ignore = [name for name in others if name != label]
            if dataset(sheet, replace(choice, label=label, ignore=ignore, decimal=mark)) == data:
                return True
    return False


def dataset(sheet: Sheet, selection: Selection) -> Data:
    names = sheet.names
    ignored = choose(names, selection.ignore, "column")
    kept = [j for j in range(len(names)) if j not in ignored]
    chosen = kept[-1:] if selection.label is None else choose(names, [selection.label], "column")
    features = [j for j in kept if j not in chosen]
    if len(chosen) != 1 or chosen[0] in ignored or not features:
        raise InputError("expected one label column and at least one feature, none of them ignored")
    distinct([names[j] for j in features], "column")
    limits.require("numbers in the data", len(sheet.codes) * len(features), NUMBERS)
    classes, labels = classified(sheet, chosen[0], selection.classes, selection.positive)
    sheet = (
        replace(sheet, codes=sheet.codes[labels >= 0], lines=sheet.lines[labels >= 0])
        if -1 in labels
        else sheet
    )
    denominator, columns = numbers(sheet, features, selection.decimal)
    for j, column in zip(features, columns, strict=True):
        if names[j].casefold() in COUNTERS and len(set(column)) == len(column):
            raise InputError(
                f"column {brief(names[j])} seems to number the rows: pass it to --ignore, or rename it"
            )
    return Data(
        tuple(names[j] for j in features),
        classes,
        denominator,
        columns,
        tuple(labels[labels >= 0].tolist()),
    )


def decimal_mark(words: list[str], separator: str) -> str:
    """The mark that the numbers show. 1,200 shows none, and neither does 1.200 between semicolons."""
    point, comma = evidence(words, "."), evidence(words, ",")
    if point and comma:
        raise InputError(
            f"{brief(point)} has a decimal point and {brief(comma)} a decimal comma; use one throughout"
        )
    doubtful = (
        word
        for word in words
        if ("," in word or (separator == ";" and "." in word)) and decimal(word)
    )
    if not point and not comma and (word := next(doubtful, None)):
        raise InputError(
            f"{brief(word)} may have a decimal mark or a thousands mark: say which with --decimal"
        )
    return "," if comma else "."


def numbers(
    sheet: Sheet, features: list[int], mark: str | None
) -> tuple[int, tuple[tuple[int, ...], ...]]:
    """A common denominator, and the columns times it."""
    if mark not in (None, ".", ","):
        raise InputError(f"the decimal mark is '.' or ',', found {brief(mark)}")
    codes = sheet.present(features)
    present = [sheet.words[code] for code in codes]
    mark = mark or decimal_mark(present, sheet.separator)
    other = "," if mark == "." else "."
    parsed = [
        (other not in word and decimal(word)) or unusual(word, mark, sheet.unit) for word in present
    ]
    bad = np.zeros(len(sheet.words), bool)
    bad[codes] = [number is None for number in parsed]
    for j in (j for j in features if bad[sheet.codes[:, j]].all()):
        sheet.refuse(
            bad,
            [j],
            "a number",
            "; name the classes' column with --label, and other text with --ignore",
        )
    sheet.refuse(bad, features, "a number")
    ratios = [ratio for ratio in parsed if ratio]
    divisors, denominator = {divisor for _, divisor in ratios}, 1
    for divisor in divisors:
        denominator = lcm(denominator, divisor)
        limits.require(
            "bits in the numbers' common denominator", denominator.bit_length(), DATA_BITS
        )
    limits.require(
        "bits in the data", len(sheet.codes) * len(features) * denominator.bit_length(), BITS
    )
    factors = {divisor: denominator // divisor for divisor in divisors}
    values = np.zeros(len(sheet.words), object)
    values[codes] = [numerator * factors[divisor] for numerator, divisor in ratios]
    return denominator, tuple(tuple(values[sheet.codes[:, j]].tolist()) for j in features)


def unusual(word: str, mark: str, unit: str) -> tuple[int, int] | None:
    """A truth value, or a number with separators between its thousands. In a file, 1/2 might be a date."""
    if unit == "row" and (parts := re.fullmatch(r"(-?\d{1,999})/([1-9]\d{0,999})", word)):
        return int(parts[1]), int(parts[2])
    word = {"true": "1", "false": "0"}.get(word.lower(), ungrouped(word, mark))
    return None if ("," if mark == "." else ".") in word else decimal(word)
