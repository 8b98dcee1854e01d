"""What all readers share: a file's text, and choosing among its names."""

from collections.abc import Sequence
from pathlib import Path

from certificates import limits
from certificates.errors import InputError, TooLarge, brief
from certificates.meaning.predicate import Predicate
from symbolic.language.tables import CELLS

FILE_BYTES = 2**27
TABLE_BITS = 2**30  # in all the chosen outputs of one file

Outputs = list[tuple[str, Predicate]]  # A file's only output may have no name.


def file_text(path: Path) -> str:
    """Every line ends in a line feed, however the file was saved."""
    try:
        limits.require("bytes in a file", path.stat().st_size, FILE_BYTES)
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(error.strerror) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line}: the text is not UTF-8; save the file with the encoding UTF-8"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"line {line} holds a NUL character; save the file as plain text with the encoding UTF-8"
        )
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(brief, names[:12])) + f" and {len(names) - 12:,} more" * (len(names) > 12)


def choose(
    names: Sequence[str], wanted: Sequence[str], what: str, numbered: bool = True
) -> list[int]:
    """The places of the wanted names, in the order asked. A name beats a list with commas, and a number from 0."""
    places: list[int] = []
    for word in (word.strip() for word in wanted):
        found = [i for i, name in enumerate(names) if name == word]
        found = found or [i for i, name in enumerate(names) if name.casefold() == word.casefold()]
        if len(found) > 1:
            raise InputError(
                f"more than one {what} is named {brief(word)}"
                + "; give its number, from 0" * numbered
            )
        if found:
            places += found
        elif "," in word:
            places += choose(names, word.split(","), what, numbered)
        elif numbered and word.isdecimal() and len(word) < 10 and int(word) < len(names):
            places.append(int(word))
        else:
            numbers = f", numbered 0 to {len(names) - 1}" * numbered
            raise InputError(
                f"there is no {what} {brief(word)}; there are {listed(names)}{numbers}"
            )
    return list(dict.fromkeys(places))


def chosen_outputs(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """In the file's order; all of them by default."""
    return sorted(choose(names, wanted, "output")) if wanted else list(range(len(names)))


def require_tables(cells: int, outputs: int = 1) -> None:
    if cells > CELLS:
        raise TooLarge(f"{cells:,} inputs are past the limit of {CELLS} for a truth table")
    if outputs << max(cells, 14) > TABLE_BITS:
        raise TooLarge(
            f"{outputs:,} outputs of {cells} inputs are past the limit; pick some with --output"
        )


def distinct(names: Sequence[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"two {what}s are named {brief(name)}")
        seen.add(name)
