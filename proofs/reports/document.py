"""The one description of a report, which every format renders."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar

from proofs.explanations.exhibits import Exhibit, Listing
from proofs.notation import Span, Text, clip, plain

Item = TypeVar("Item")
Row: TypeAlias = tuple[Text | int | Fraction, ...]
NUMBER = re.compile(r"[+-]?\d[\d,/]*(….*)?")  # as `notation.number` writes one, or with commas


class Facts(NamedTuple):
    """Labelled lines: the verdict, what it rests on, how to recheck it."""

    rows: tuple[tuple[Text, Text], ...]


class Verbatim(Span):
    """Text that is meant to be copied, and so is never broken across a terminal's lines."""


class Attachment(NamedTuple):
    """A file that an HTML page carries."""

    name: str
    text: str


class Contents(NamedTuple):
    links: tuple[Span, ...]


class Section(NamedTuple):
    title: Text
    body: Sequence["Block"]
    anchor: str = ""
    verdict: Span | None = None


Block: TypeAlias = Text | Exhibit | Facts | Attachment | Contents | Section


def contents(sections: Sequence[Section]) -> Contents:
    links = [Span("link", clip(plain(section.title), 60), section.anchor) for section in sections]
    return Contents(tuple(links))


def abridged(items: Sequence[Item], most: int) -> tuple[Sequence[Item], int]:
    """All of at most so many items, or else the first half as many; and how many are left out."""
    shown = items[:most] if len(items) <= most else items[: max(1, most // 2)]
    return shown, len(items) - len(shown)


def shown_rows(listing: Listing, most: int) -> tuple[Sequence[Row], int]:
    return abridged(listing.rows, len(listing.rows) if listing.whole else most)


def numeric(listing: Listing) -> list[bool]:
    """Which columns hold numbers, and so stand flush right. The first few rows decide."""
    rows = listing.rows[:8]

    def holds_numbers(column: int) -> bool:
        entries = [plain(row[column]) for row in rows if plain(row[column])]
        return bool(entries) and all(map(NUMBER.fullmatch, entries))

    return [holds_numbers(column) for column in range(len(listing.header))]


def black_runs(rows: Sequence[str]) -> list[tuple[int, int, int]]:
    """The start (x, y) and the length of each run of black cells in a picture."""
    return [
        (run.start(), y, len(run[0]))
        for y, row in enumerate(rows)
        for run in re.finditer("#+", row)
    ]
