"""A column of categories becomes a feature for each, which is 1 in its rows and 0 in the others."""

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief
from symbolic.readers.data.words import (
    class_names,
    is_missing,
    is_name,
    is_number,
    rank,
    require_one_spelling,
    require_values,
)
from symbolic.readers.names import listed
from symbolic.readers.sheets import Sheet

FEW_CATEGORIES = 8  # More are suspect if most rows have their own.


def is_categorical(sheet: Sheet, column: int, confirmed: bool) -> bool:
    """Whether a column holds only names; or, if the user confirms it, anything but numbers."""
    if column in sheet.categorical:
        return True
    if not confirmed and is_number(sheet.word(0, column)):
        return False
    present = (sheet.words[code] for code in sheet.present([column]))
    words = [word for word in present if not is_missing(word)]
    if sheet.fractions:
        words = [word.replace("/", "", 1) if word[-1].isdecimal() else word for word in words]
    if confirmed:
        return not all(map(is_number, words))
    return bool(words) and all(map(is_name, words))


def categories_of(sheet: Sheet, column: int, confirmed: bool) -> tuple[list[str], Array]:
    """The categories, and each row's place among them."""
    names = class_names(sheet, column)
    require_values(sheet, column, "a category")
    categories = sorted(set(names.values()), key=rank)
    if not confirmed and column not in sheet.categorical:
        require_one_spelling(sheet, column, names, (), "confirm the column with --keep")
        rows = len(sheet.codes)
        if len(categories) == rows or (FEW_CATEGORIES < len(categories) > rows // 2):
            raise InputError(
                f"column {brief(sheet.names[column])} has {len(categories):,} categories in "
                f"{rows:,} rows ({listed(categories)}): leave it out with --ignore, name it as "
                "the classes' column with --label, or make it a feature with --keep"
            )
    places = {name: place for place, name in enumerate(categories)}
    lookup = np.zeros(len(sheet.words), np.int32)
    lookup[list(names)] = [places[name] for name in names.values()]
    return categories, lookup[sheet.codes[:, column]]
