"""The classes in a data set's label column."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, TooLarge, brief
from certificates.separability import CLASSES, number_text
from symbolic.readers.decimals import GROUPED, value
from symbolic.readers.files import choose, listed
from symbolic.readers.sheets import Sheet, one_line

MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null", "<na>")
ADVICE = "--label names the column of classes"


def class_name(word: str) -> str:
    """1, 1.0 and +1 are one class; so are true and TRUE."""
    if (
        len(word) < 30
        and (number := value(word)) is not None
        and not ("," in word and GROUPED.fullmatch(word))
    ):
        return number_text(number)
    return word.lower() if word.lower() in ("true", "false", "yes", "no") else one_line(word)


def rank(name: str) -> tuple[object, ...]:
    """Numbers by value, then words by the alphabet; so 1, true and yes come after 0, -1, false and no."""
    number = value(name)
    return number is None, number or 0, name.casefold(), name


def classified(
    sheet: Sheet, column: int, wanted: Sequence[str], positive: str | None
) -> tuple[tuple[str, ...], Array]:
    """The classes, and each row's place among them, or -1 if it is left out. Of two, the second is the positive one."""
    names = {code: class_name(sheet.words[code]) for code in sheet.present([column])}
    classes = sorted(set(names.values()), key=rank)
    if (
        not sheet.header
        and len(classes) > 2
        and (sheet.codes[:, column] == sheet.codes[0, column]).sum() == 1
    ):
        raise InputError(
            f"line {sheet.lines[0]} may be a header or data: start the file with names that are no numbers"
        )
    if wanted:
        classes = picked(classes, wanted)
    else:
        absent = [code for code, name in names.items() if name.casefold() in MISSING]
        sheet.refuse(
            np.isin(np.arange(len(sheet.words)), absent),
            [column],
            "a class",
            "; --classes says which to keep",
        )
    spelled_alike(sheet, column, names, classes if wanted else [])
    places = {name: place for place, name in enumerate(classes)}
    if positive is not None:
        chosen = picked(classes, [positive])
        places = {name: int(name in chosen) for name in classes}
        rest, name = [name for name in classes if name not in chosen], " or ".join(chosen)
        classes = [f"not {name}", name] if len(rest) > 1 else [*rest, name]
    found = f"found {len(classes):,} in column {brief(sheet.names[column])}: {listed(classes)}; {ADVICE}"
    if len(classes) < 2:
        raise InputError(f"expected two classes or more, {found}")
    if len(classes) > CLASSES:
        raise TooLarge(f"the limit is {CLASSES} classes, {found}")
    if (
        not wanted
        and len(classes) > 2
        and any((value(name) or 1).denominator > 1 for name in classes)
    ):
        raise InputError(
            f"expected classes and not measurements, {found}, and --classes confirms them"
        )
    lookup = np.full(len(sheet.words), -1)
    lookup[list(names)] = [places.get(name, -1) for name in names.values()]
    return tuple(classes), lookup[sheet.codes[:, column]]


def picked(classes: list[str], wanted: Sequence[str]) -> list[str]:
    words = [part for word in wanted for part in ([word] if word in classes else word.split(","))]
    asked = [word if word in classes else class_name(word.strip()) for word in words]
    return [classes[place] for place in choose(classes, asked, "class", numbered=False)]


def spelled_alike(
    sheet: Sheet, column: int, names: dict[int, str], confirmed: Sequence[str]
) -> None:
    """Setosa and setosa may be one class, but AA and Aa may be two."""
    spellings: dict[str, int] = {}
    for code, name in names.items():
        other = spellings.setdefault(
            unicodedata.normalize("NFKC", name).casefold().rstrip("."), code
        )
        if names[other] != name and not {names[other], name} <= set(confirmed):
            places = {
                names[c]: sheet.lines[np.argmax(sheet.codes[:, column] == c)] for c in (other, code)
            }
            both = " and ".join(
                f"{brief(word)} ({sheet.unit} {line})" for word, line in places.items()
            )
            raise InputError(
                f"the classes {both} look alike: spell them the same, or name both with --classes"
            )
