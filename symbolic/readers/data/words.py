"""What a word in a data set is: missing, a number, or the name of a class or category."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np

from certificates.errors import InputError, brief
from certificates.meaning.wording import number_text
from symbolic.readers.decimals import GROUPED, is_numeral, value
from symbolic.readers.names import one_line
from symbolic.readers.sheets import Sheet
from symbolic.readers.truth_words import TRUTH_VALUES

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"}
DROP_ADVICE = "; --drop-incomplete leaves such rows out"
LONGEST_NUMBER = 30  # characters in a class that is named by its value
# 5 kg, $5, 5%, a date and #DIV/0! are quantities that were not understood. A5 is a name.
QUANTITY = re.compile(r"(?<!\w)\d|^#[A-Z]")


def is_missing(word: str) -> bool:
    return word.casefold() in MISSING


def is_number(word: str) -> bool:
    return is_numeral(word) or word.lower() in TRUTH_VALUES


def is_name(word: str) -> bool:
    return not QUANTITY.search(word) and word.lower() not in TRUTH_VALUES


def class_name(word: str) -> str:
    """1, 1.0 and +1 are one class; so are true and TRUE."""
    is_plain = len(word) < LONGEST_NUMBER and not ("," in word and GROUPED.fullmatch(word))
    if is_plain and (number := value(word)) is not None:
        return number_text(number)
    return word.lower() if word.lower() in ("true", "false", "yes", "no") else one_line(word)


def class_names(sheet: Sheet, column: int) -> dict[int, str]:
    """For each code in a column."""
    return {code: class_name(sheet.words[code]) for code in sheet.present([column])}


def rank(name: str) -> tuple[object, ...]:
    """Numbers by value, then words by the alphabet; so 1, true and yes follow 0, false and no."""
    number = value(name)
    return number is None, number or 0, name.casefold(), name


def require_values(sheet: Sheet, column: int, expected: str) -> None:
    missing = np.zeros(len(sheet.words), bool)
    missing[[code for code in sheet.present([column]) if is_missing(sheet.words[code])]] = True
    sheet.refuse(missing, [column], expected, DROP_ADVICE)


def require_one_spelling(
    sheet: Sheet, column: int, names: dict[int, str], confirmed: Collection[str], advice: str
) -> None:
    """Setosa and setosa may be one class, but AA and Aa may be two."""
    first_codes: dict[str, int] = {}
    for code, name in names.items():
        plain = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        other = first_codes.setdefault(plain, code)
        if names[other] != name and not (names[other] in confirmed and name in confirmed):
            lines = [sheet.lines[np.argmax(sheet.codes[:, column] == one)] for one in (other, code)]
            raise InputError(
                f"in column {brief(sheet.names[column])}, {brief(names[other])} "
                f"({sheet.unit} {lines[0]}) and {brief(name)} ({sheet.unit} {lines[1]}) "
                f"look alike: spell them the same, or {advice}"
            )
