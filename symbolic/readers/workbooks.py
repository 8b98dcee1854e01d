"""Excel workbooks. A formula stands for the value that was saved with it."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from certificates.errors import InputError, TooLarge, brief
from symbolic.readers.grids import Grid, from_rows

UNPACKED_BYTES = 2**25  # The library takes some ten seconds for so much XML.
CELLS = 2**22  # empty ones too, up to the last in each row
DIGITS = 15  # that Excel shows and compares

Rows = list[tuple[int, list[str]]]


def read_grids(content: bytes) -> dict[str, Grid]:
    """The visible worksheets that are not empty, by name."""
    try:
        worksheets = dict(visible_rows(content))
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in the library in many ways.
        raise InputError(
            f"this is no readable .xlsx workbook ({brief(str(error))}); save it again, or as CSV"
        ) from None
    return {name: from_rows(rows, unit="row") for name, rows in worksheets.items() if rows}


def visible_rows(content: bytes) -> Iterator[tuple[str, Rows]]:
    # ZipFile unpacks no more of a member than the size that it states.
    if sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()) > UNPACKED_BYTES:
        raise TooLarge(
            f"the workbook unpacks past the limit of {UNPACKED_BYTES >> 20} MiB; save it as CSV"
        )
    cells = 0
    for worksheet in load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets:
        if worksheet.sheet_state != "visible":
            continue
        worksheet.reset_dimensions()  # Some programs state them wrongly.
        rows: Rows = []
        for number, values in enumerate(worksheet.iter_rows(values_only=True), 1):
            cells += len(values) + 1
            if cells > CELLS:
                raise TooLarge(f"the workbook is past the limit of {CELLS:,} cells; save it as CSV")
            words = list(map(cell_text, values))
            if any(word and not word.isspace() for word in words):
                rows.append((number, words))
        width = max((len(words) for _, words in rows), default=0)
        if width * len(rows) > CELLS:
            raise TooLarge(f"a worksheet is past the limit of {CELLS:,} cells; save it as CSV")
        yield worksheet.title, [(number, pad(words, width)) for number, words in rows]


def pad(words: list[str], width: int) -> list[str]:
    return words + [""] * (width - len(words))


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.{DIGITS}g}"
    return "" if value is None else str(value)
