"""The classes in a data set's label column."""

from collections.abc import Sequence

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, TooLarge, brief
from certificates.separability import CLASSES
from symbolic.readers.data.categories import is_categorical
from symbolic.readers.data.words import (
    class_name,
    class_names,
    rank,
    require_one_spelling,
    require_values,
)
from symbolic.readers.decimals import value
from symbolic.readers.names import choose, listed
from symbolic.readers.sheets import Sheet

ADVICE = "--label names the column of classes"
FEW_CLASSES = 4  # More are suspect in a column that nobody named as the label.


def classified(
    sheet: Sheet, column: int, wanted: Sequence[str], positive: str | None
) -> tuple[tuple[str, ...], Array]:
    """The classes, and each row's place among them, or -1 if it is left out.

    Of two classes, the second is the positive one.
    """
    names = class_names(sheet, column)
    classes = sorted(set(names.values()), key=rank)
    if wanted:
        classes = picked(classes, wanted)
    else:
        require_values(sheet, column, "a class")
    confirmed = classes if wanted else []
    require_one_spelling(sheet, column, names, confirmed, "name both with --classes")
    places = {name: place for place, name in enumerate(classes)}
    if positive is not None:
        chosen = picked(classes, [positive])
        places = {name: int(name in chosen) for name in classes}
        classes = against_the_rest(classes, chosen)
    require_classes(classes, sheet.names[column], confirmed=bool(wanted))
    lookup = np.full(len(sheet.words), -1)
    lookup[list(names)] = [places.get(name, -1) for name in names.values()]
    return tuple(classes), lookup[sheet.codes[:, column]]


def picked(classes: list[str], wanted: Sequence[str]) -> list[str]:
    words = [part for word in wanted for part in ([word] if word in classes else word.split(","))]
    asked = [word if word in classes else class_name(word.strip()) for word in words]
    return [classes[place] for place in choose(classes, asked, "class", numbered=False)]


def against_the_rest(classes: list[str], chosen: list[str]) -> list[str]:
    others = [name for name in classes if name not in chosen]
    positive = " or ".join(chosen)
    return [f"not {positive}", positive] if len(others) > 1 else [*others, positive]


def require_classes(classes: list[str], column: str, confirmed: bool) -> None:
    seen = f"found {len(classes):,} in column {brief(column)}: {listed(classes)}; {ADVICE}"
    if len(classes) < 2:
        raise InputError(f"expected two classes or more, {seen}")
    if len(classes) > CLASSES:
        raise TooLarge(f"the limit is {CLASSES} classes, {seen}")
    has_fractions = any((value(name) or 1).denominator > 1 for name in classes)
    if has_fractions and len(classes) > 2 and not confirmed:
        raise InputError(
            f"expected classes and not measurements, {seen}, and --classes confirms them"
        )


def require_plausible(sheet: Sheet, column: int, first_feature: int) -> None:
    """Question a column that is the label only for being the last."""
    classes = set(class_names(sheet, column).values())
    if len(classes) <= 2:
        return
    are_many = len(classes) > FEW_CLASSES
    are_numbers = all(value(name) is not None for name in classes)
    name, first_name = brief(sheet.names[column]), brief(sheet.names[first_feature])
    if (are_many or are_numbers) and 2 * len(classes) > len(sheet.codes):
        doubt = f"in only {len(sheet.codes):,} rows"
    elif are_numbers and are_many and len(sheet.present([first_feature])) == 2:
        doubt = f"that are numbers, where the first, {first_name}, has 2"
    elif are_numbers and is_categorical(sheet, first_feature, confirmed=False):
        doubt = f"that are numbers, where the first, {first_name}, has words"
    else:
        return
    raise InputError(
        f"the last column, {name}, would give {len(classes):,} classes {doubt}: "
        "name the column of classes with --label, even if it is this one"
    )


def require_data_first(sheet: Sheet, column: int) -> None:
    """In a file that seems to have no header, stop if the first row may be one after all."""
    width = sheet.codes.shape[1]
    counts_columns = [sheet.word(0, j) for j in range(width)] == list(map(str, range(width)))
    labels = sheet.codes[:, column]
    has_own_class = np.count_nonzero(labels == labels[0]) == 1 and len(sheet.present([column])) > 2
    if counts_columns or has_own_class:
        raise InputError(
            f"{sheet.unit} {sheet.lines[0]} may be a header or data: replace it by names that are "
            "no numbers if it is a header, and put such names above it if it is data"
        )
