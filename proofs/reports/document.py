"""The one description of a report, which every format renders."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar

from proofs.explanations.exhibits import Exhibit, Listing
from proofs.notation import Span, Text, clip, plain

Item = TypeVar("Item")


class Facts(NamedTuple):
    """Labelled lines: the verdict, what it rests on, how to recheck it."""

    rows: tuple[tuple[Text, Text], ...]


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


Block: TypeAlias = str | Exhibit | Facts | Attachment | Contents | Section


def contents(sections: Sequence[Section]) -> Contents:
    return Contents(
        tuple(Span("link", clip(plain(section.title), 60), section.anchor) for section in sections)
    )


def abridged(items: Sequence[Item], most: int) -> tuple[Sequence[Item], int]:
    """All the items if they are few, or else the first half as many; and how many are left out."""
    shown = items[: most if len(items) <= most else max(1, most // 2)]
    return shown, len(items) - len(shown)


def shown_rows(
    listing: Listing, most: int
) -> tuple[Sequence[tuple[Text | int | Fraction, ...]], int]:
    return abridged(listing.rows, len(listing.rows) if listing.whole else most)


def numeric(listing: Listing) -> list[bool]:
    """Which columns hold numbers, and so stand flush right."""
    rows = listing.rows[:8]
    starts = [
        [plain(row[i]).lstrip("+-").partition("…")[0] for row in rows]
        for i in range(len(listing.header))
    ]
    return [
        any(column) and all(s.replace("/", "").replace(",", "").isdigit() for s in column if s)
        for column in starts
    ]


def visible(text: str) -> str:
    """Control characters become their escapes, so that no text can steer a terminal or break a line."""
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    )


def black_runs(rows: Sequence[str]) -> list[tuple[int, int, int]]:
    """The start (x, y) and the length of each run of black cells in a picture."""
    return [
        (run.start(), y, len(run[0]))
        for y, row in enumerate(rows)
        for run in re.finditer("#+", row)
    ]
