"""Labelled data, from a CSV file or from arrays. Numbers are exact decimals."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from certificates import limits
from certificates.errors import InputError, TooLarge, brief
from certificates.picture import Array
from certificates.separability import CLASSES, NUMBERS, Data, number_text
from symbolic.readers.decimals import GROUPED, decimal, evidence, ungrouped, value
from symbolic.readers.files import choose, distinct, listed
from symbolic.readers.sheets import Sheet, printable

MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null", "<na>")
COUNTERS = ("id", "index", "row", "no", "no.", "nr", "#")


@dataclass(frozen=True)
class Selection:
    """Which part of a sheet to learn from."""

    label: str | None = None  # the column of classes; by default the last
    ignore: Sequence[str] = ()  # columns
    classes: Sequence[str] = ()  # only the rows of these
    positive: str | None = None  # this class against all others
    decimal: str | None = None  # the decimal mark, where the numbers leave it open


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
    codes = [[vocabulary.setdefault(word, len(vocabulary)) for word in words(part)] for part in cells]
    names = [printable(str(name)) for name in getattr(rows, "columns", ())] or [f"x{j}" for j in range(table.shape[1])]
    label = next(name for name in ("label" + "_" * k for k in range(len(cells))) if name not in names)
    return Sheet((*names, label), list(vocabulary), np.array(codes, np.int32).T, np.arange(len(table)), "", "row")


def words(column: Array) -> list[str]:
    if column.dtype.kind == "f" and column.dtype != float:
        return list(column.astype(str).tolist())
    cells = column.tolist()
    try:
        return ["" if cell is None else str(cell).strip() for cell in cells]
    except ValueError:
        raise TooLarge("a number has more than 4,300 digits") from None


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
    classes, labels = classified(sheet, chosen[0], selection)
    sheet = replace(sheet, codes=sheet.codes[labels >= 0], lines=sheet.lines[labels >= 0]) if -1 in labels else sheet
    denominator, columns = numbers(sheet, features, selection.decimal)
    for j, column in zip(features, columns, strict=True):
        if names[j].casefold() in COUNTERS and len(set(column)) == len(column):
            raise InputError(f"column {brief(names[j])} seems to number the rows: pass it to --ignore, or rename it")
    return Data(tuple(names[j] for j in features), classes, denominator, columns, tuple(labels[labels >= 0].tolist()))


def class_name(word: str) -> str:
    """1, 1.0 and +1 are one class; so are true and TRUE."""
    if (number := value(word)) is not None and not GROUPED.fullmatch(word) and len(word) < 30:
        return number_text(number)
    return word.lower() if word.lower() in ("true", "false", "yes", "no") else printable(word)


def classified(sheet: Sheet, column: int, selection: Selection) -> tuple[tuple[str, ...], Array]:
    """The classes, and each row's place among them, or -1 if it is left out. Of two, the second is the positive one."""
    codes = sheet.present([column])
    names = {code: class_name(sheet.words[code]) for code in codes}
    found = sorted(set(names.values()), key=lambda name: (value(name) is None, value(name) or 0, name.casefold(), name))
    asked = [part for word in selection.classes for part in ([word] if word in found else word.split(","))]
    classes = [found[i] for i in choose(found, [class_name(word.strip()) for word in asked], "class", False)] or found
    named = classes if asked else []
    absent = [code for code in codes if names[code].casefold() in MISSING and not named]
    sheet.refuse(np.isin(np.arange(len(sheet.words)), absent), [column], "a class", "; --classes says which to keep")
    first = dict(zip(*np.unique(sheet.codes[:, column], return_index=True), strict=True))
    spellings: dict[str, int] = {}
    for code in codes:
        other = spellings.setdefault(unicodedata.normalize("NFKC", names[code]).casefold().rstrip("."), code)
        if names[other] != names[code] and not {names[other], names[code]} <= set(named):
            both = " and ".join(f"{brief(names[c])} ({sheet.unit} {sheet.lines[first[c]]})" for c in (other, code))
            raise InputError(f"the classes {both} look alike: spell them the same, or name both with --classes")
    places = {name: place for place, name in enumerate(classes)}
    if selection.positive is not None:
        positive = [classes[i] for i in choose(classes, [class_name(selection.positive)], "class", False)]
        places = {name: int(name in positive) for name in classes}
        rest = [name for name in classes if name not in positive]
        classes = [rest[0] if len(rest) == 1 else f"not {' or '.join(positive)}"] * bool(rest) + [" or ".join(positive)]
    about = f"the label column {brief(sheet.names[column])} has {len(classes):,}"
    if len(classes) < 2:
        raise InputError(f"expected two classes or more, but {about}: {listed(classes)}")
    if len(classes) > CLASSES:
        raise TooLarge(f"the limit is {CLASSES} classes, but {about}; name the right column with --label")
    lookup = np.full(len(sheet.words), -1)
    lookup[codes] = [places.get(names[code], -1) for code in codes]
    if not sheet.header and len(found) > 2 and (sheet.codes[:, column] == sheet.codes[0, column]).sum() == 1:
        raise InputError(
            f"line {sheet.lines[0]} may be a header or data: start the file with names that are no numbers"
        )
    return tuple(classes), lookup[sheet.codes[:, column]]


def decimal_mark(words: list[str], separator: str) -> str:
    """The mark that the numbers show. 1,200 shows none, and neither does 1.200 between semicolons."""
    point, comma = evidence(words, "."), evidence(words, ",")
    if point and comma:
        raise InputError(f"{brief(point)} has a decimal point and {brief(comma)} a decimal comma; use one throughout")
    doubtful = (word for word in words if ("," in word or (separator == ";" and "." in word)) and decimal(word))
    if not point and not comma and (word := next(doubtful, None)):
        raise InputError(f"{brief(word)} may have a decimal mark or a thousands mark: say which with --decimal")
    return "," if comma else "."


def numbers(sheet: Sheet, features: list[int], mark: str | None) -> tuple[int, tuple[tuple[int, ...], ...]]:
    """A common denominator, and the columns times it."""
    if mark not in (None, ".", ","):
        raise InputError(f"the decimal mark is '.' or ',', found {brief(mark)}")
    codes = sheet.present(features)
    present = [sheet.words[code] for code in codes]
    mark = mark or decimal_mark(present, sheet.separator)
    other = "," if mark == "." else "."
    parsed = [(other not in word and decimal(word)) or unusual(word, mark, other) for word in present]
    bad = np.zeros(len(sheet.words), bool)
    bad[codes] = [number is None for number in parsed]
    for j in (j for j in features if bad[sheet.codes[:, j]].all()):
        sheet.refuse(bad, [j], "a number", "; name the classes' column with --label, and other text with --ignore")
    sheet.refuse(bad, features, "a number")
    return scaled(sheet, features, codes, [number for number in parsed if number])


def unusual(word: str, mark: str, other: str) -> tuple[int, int] | None:
    """A truth value, or a number with separators between its thousands."""
    word = {"true": "1", "false": "0"}.get(word.lower(), ungrouped(word, mark))
    return None if other in word else decimal(word)


def scaled(
    sheet: Sheet, features: list[int], codes: list[int], parsed: list[tuple[int, int]]
) -> tuple[int, tuple[tuple[int, ...], ...]]:
    exponents = {exponent for _, exponent in parsed}
    places = -min(0, *exponents)
    limits.require("digits in the data", len(sheet.codes) * len(features) * (places + max(exponents)), 2**28)
    factors = {exponent: 10 ** (exponent + places) for exponent in exponents}
    values = np.zeros(len(sheet.words), object)
    values[codes] = [mantissa * factors[exponent] for mantissa, exponent in parsed]
    return 10**places, tuple(tuple(values[sheet.codes[:, j]].tolist()) for j in features)
