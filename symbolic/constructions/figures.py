"""Figures on a grid, written as rows of # and . with / between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from certificates import limits
from certificates.errors import InputError, brief

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True, repr=False)
class Figure:
    """The black cells (x, y), counted from the top left."""

    width: int
    height: int
    cells: frozenset[Cell]

    @property
    def bits(self) -> list[int]:
        """Row by row: 1 for black, 0 for white."""
        return [int((x, y) in self.cells) for y in range(self.height) for x in range(self.width)]

    def __str__(self) -> str:
        bits = self.bits
        return draw(bits[y * self.width : (y + 1) * self.width] for y in range(self.height))

    def __repr__(self) -> str:
        return f"<figure: {self}>"


def figure(picture: str | Figure) -> Figure:
    """Read a picture. Slashes, line breaks or blanks separate its rows."""
    if isinstance(picture, Figure):
        return picture
    rows = picture.replace("/", " ").split() if isinstance(picture, str) else []
    if not rows:
        raise InputError(f"expected a picture such as '##./.##', found {brief(picture)}")
    limits.require("cells in a picture", sum(map(len, rows)), limits.AXES)
    for number, row in enumerate(rows, 1):
        if wrong := row.lstrip("#."):
            column = len(row) - len(wrong) + 1
            raise InputError(f"row {number}, column {column}: expected # or ., found {wrong[0]!r}")
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {number}: expected {len(rows[0])} cells, as in row 1, found {len(row)}"
            )
    black = frozenset(
        (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"
    )
    return Figure(len(rows[0]), len(rows), black)


def draw(rows: Iterable[Iterable[object]]) -> str:
    """The picture that is black where these rows are true."""
    return "/".join("".join("#" if black else "." for black in row) for row in rows)


def shape(cells: Iterable[Cell]) -> Figure:
    """The cells in their bounding box, so that translates give one value."""
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    moved = frozenset((x - left, y - top) for x, y in zip(xs, ys, strict=True))
    return Figure(max(xs) - left + 1, max(ys) - top + 1, moved)
