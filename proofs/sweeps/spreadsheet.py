"""A sweep's rows in columns, and as CSV."""

import csv
from collections.abc import Sequence
from io import StringIO
from typing import TypeAlias

from proofs.sweeps.rows import Row

Fields: TypeAlias = tuple[int | str, ...]

# A spreadsheet runs text that starts with one of these, unless an apostrophe comes first.
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def header(row: Row) -> tuple[str, ...]:
    return (*row.parameters, "order", "lower", "upper", "rests_on")


def fields(row: Row) -> Fields:
    order = "" if row.order is None else row.order
    bounds = (row.lower, row.upper) if row.defined else ("", "")
    return (*row.parameters.values(), order, *bounds, row.rests_on)


def inert(field: int | str) -> int | str:
    if isinstance(field, str) and field.lstrip().startswith(FORMULA_SIGNS):
        return f"'{field}"
    return field


def csv_text(title: str, rows: Sequence[Row]) -> str:
    title = title.replace(";", ",")  # Some spreadsheets would start a field at a semicolon.
    lines = [(*header(rows[0]), "predicate"), *((*fields(row), title) for row in rows)]
    text = StringIO()
    csv.writer(text).writerows(map(inert, line) for line in lines)
    return text.getvalue()
