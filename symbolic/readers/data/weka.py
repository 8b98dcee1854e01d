"""Weka's ARFF files. As in Weka, numbers are doubles; each stands for the decimal it prints as."""

import re
from collections.abc import Iterator
from typing import Any

import arff

from certificates.errors import InputError, TooLarge, brief
from certificates.separability import NUMBERS
from symbolic.readers.grids import from_rows
from symbolic.readers.names import one_line
from symbolic.readers.sheets import Sheet

NAME = r"""^([ \t]*@attribute[ \t]+(?:'[^'\n]*'|"[^"\n]*"|\S+)[ \t]+)"""
# The library would round an integer attribute's values, which Weka does not, and knows no dates.
INTEGER = re.compile(NAME + r"integer\b.*", re.IGNORECASE | re.MULTILINE)
DATE = re.compile(NAME + r"date\b.*", re.IGNORECASE | re.MULTILINE)
KEYWORD = re.compile(r"^[ \t]*(@\w+)[ \t]+", re.MULTILINE)  # It wants one blank after these.


def read_arff(text: str) -> Sheet:
    text = KEYWORD.sub(r"\1 ", DATE.sub(r"\1string", INTEGER.sub(r"\1numeric", text)))
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for content in text.split("\n"):
            line += 1
            yield content.strip()

    def rows(records: Iterator[list[Any]]) -> Iterator[tuple[int, list[str]]]:
        for count, record in enumerate(records, 1):
            if count * (len(record) - 1) > NUMBERS:
                raise TooLarge(f"the limit is {NUMBERS:,} numbers; use fewer rows")
            yield line, ["?" if entry is None else str(entry) for entry in record]

    try:
        contents = arff.load(lines(), return_type=arff.DENSE_GEN)
        grid = from_rows(rows(contents["data"]))
    except InputError:
        raise
    except (arff.ArffException, ValueError, LookupError) as error:
        cause = re.sub(r"(?<=.)(?=[A-Z])", " ", type(error).__name__).lower()
        shown = brief(text.split("\n")[line - 1].strip())
        raise InputError(f"line {line}: {shown} is not valid ARFF here ({cause})") from None
    names, types = zip(*contents["attributes"], strict=True)
    nominal = frozenset(j for j, kind in enumerate(types) if isinstance(kind, list))
    header = tuple(map(one_line, names))
    return Sheet(header, grid.words, grid.codes, grid.lines, "", categorical=nominal)
