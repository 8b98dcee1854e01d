"""An output that is given by lists of cubes, as a table or, on many inputs, as a formula."""

from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.tables import from_signs
from symbolic.readers.connectives import joined, signed
from symbolic.readers.cubes import Cubes

COMPARISONS = 2**32  # of a true row, a false row and a cell, in looking for rows that disagree


@dataclass(frozen=True)
class Cover:
    """Which rows make an output true, false and undefined. Undefined wins over the others."""

    true: Array
    false: Array
    undefined: Array
    default: bool | None  # the value at the inputs that are in no row
    lines: list[int]

    @property
    def rows(self) -> Array:
        return np.asarray(self.true | self.false | self.undefined)

    def disagreement(self, true_row: int, false_row: int) -> InputError:
        lines = f"{self.lines[true_row]} and {self.lines[false_row]}"
        return InputError(f"lines {lines}: the same inputs give 1 and 0")


def as_table(cover: Cover, cubes: Cubes, cells: list[str]) -> Predicate:
    holds, fails = cubes.union(cover.true), cubes.union(cover.false)
    if (both := holds & fails).any():
        raise cover.disagreement(*cubes.clash(cover.true, cover.false, both))
    if cover.default is False:
        fails = ~holds
    if cover.default is True:
        holds = ~fails
    signs = holds.view(np.int8) - fails.view(np.int8)
    return from_signs(signs * ~cubes.union(cover.undefined), cells)


def as_formula(cover: Cover, ones: Array, free: Array, cells: list[str]) -> Predicate:
    """`ones` and `free` are Boolean matrices with a column for each cell."""
    require_agreement(cover, ones, ~ones & ~free)

    def terms(rows: Array, inside: bool) -> list[Formula]:
        """For each of these rows, that the input is inside its cube, or outside it."""
        return [
            joined(
                "and" if inside else "or",
                (signed(cells[j], ones[row, j] == inside) for j in np.flatnonzero(~free[row])),
            )
            for row in np.flatnonzero(rows)
        ]

    if cover.default is True:
        formula = joined("and", terms(cover.false, inside=False))
    else:
        formula = joined("or", terms(cover.true, inside=True))
    promises = terms(cover.undefined, inside=False)
    if cover.default is None:
        promises.append(joined("or", terms(cover.true | cover.false, inside=True)))
    return Predicate(tuple(map(Block, cells)), formula, joined("and", promises))


def require_agreement(cover: Cover, ones: Array, zeros: Array) -> None:
    """Two cubes meet unless some cell is 1 in one and 0 in the other."""
    true_rows, false_rows = np.flatnonzero(cover.true), np.flatnonzero(cover.false)
    if len(true_rows) * len(false_rows) * ones.shape[1] > COMPARISONS:
        raise TooLarge(
            f"{len(true_rows):,} true and {len(false_rows):,} false rows are too many to compare; "
            "minimise the file first, as with espresso"
        )
    fixed = np.packbits(np.hstack([ones, zeros]), axis=1)
    opposed = np.packbits(np.hstack([zeros, ones])[false_rows], axis=1)
    for row in true_rows.tolist():
        meets = ~(opposed & fixed[row]).any(axis=1)
        if meets.any():
            raise cover.disagreement(row, false_rows[meets.argmax()])
