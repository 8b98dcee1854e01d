"""A sheet as a table of truth values, with one bit to a column."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief
from symbolic.readers.decimals import value
from symbolic.readers.grids import require_shape
from symbolic.readers.sheets import Sheet
from symbolic.readers.truth_words import BITS, DONT_CARES, TRUTHS

FALSE, TRUE, FREE, EMPTY = range(4)  # the marks of a table
ZERO, MINUS, OTHER = range(4, 7)  # what else a word may be
EXPECTED = "0, 1, -1, true, false or -"
ROW_NUMBER = re.compile(r"\D{0,9}?(\d{1,9})(?:\.0*)?")  # as in 5, 5.0 or m5
ROWS_TO_NUMBER = 4  # In fewer, 0, 1 and 2 may be a slip.
BEYOND_A_BIT = 3  # So many distinct words cannot be just true and false.
BUS = re.compile(r"(.+)\[(\d{1,9})(?:\.\.|:)(\d{1,9})\]")


def meaning(word: str) -> int:
    word = word.casefold()
    if not word:
        return EMPTY
    if word in TRUTHS:
        return TRUE if TRUTHS[word] else FALSE
    if word in DONT_CARES:
        return FREE
    number = value(word)
    return TRUE if number == 1 else ZERO if number == 0 else MINUS if number == -1 else OTHER


def bit_columns(sheet: Sheet) -> Sheet:
    """Without remarks and columns that number the rows, and with strings of bits split."""
    width = sheet.codes.shape[1]
    words = [*sheet.words, *"01-"]
    names: list[str] = []
    parts, ends = [], [0]
    for column, name in enumerate(sheet.names):
        if bits := bit_count(sheet, column):
            require_shape(len(sheet.codes), len(names) + bits)
            characters = np.frombuffer("".join(sheet.column(column)).encode(), np.uint8)
            places = np.select([characters == ord("0"), characters == ord("1")], [0, 1], 2)
            parts.append(len(sheet.words) + places.reshape(-1, bits))
            names += bit_names(name, bits)
        elif not is_remarks(sheet, column) and not numbers_rows(sheet, column):
            parts.append(sheet.codes[:, column : column + 1])
            names.append(name)
        ends.append(len(names))
    if ends == list(range(width + 1)) or len(names) < 2:
        return sheet

    def moved(dividers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(ends[place] for place in dividers if 0 < ends[place] < len(names))

    return replace(
        sheet,
        header=tuple(names) if sheet.header else (),
        words=words,
        codes=np.hstack(parts),
        bars=moved(sheet.bars),
        gaps=moved(sheet.gaps),
    )


def bit_count(sheet: Sheet, column: int) -> int:
    """The length of the strings of bits that fill a column, or 0 if it holds anything else."""
    first = sheet.word(0, column)
    if len(first) < 2 or not BITS.fullmatch(first):
        return 0
    words = {sheet.words[code] for code in sheet.present([column])}
    is_bits = all(len(word) == len(first) and BITS.fullmatch(word) for word in words)
    return len(first) if is_bits and words != {"-1"} else 0


def bit_names(name: str, bits: int) -> list[str]:
    """A[2..0] stands for A[2], A[1] and A[0], and ABC for A, B and C."""
    bus = BUS.fullmatch(name)
    if bus and abs(int(bus[2]) - int(bus[3])) == bits - 1:
        step = 1 if int(bus[2]) < int(bus[3]) else -1
        return [f"{bus[1]}[{int(bus[2]) + step * bit}]" for bit in range(bits)]
    for parts in (name.split(), re.findall(r"[^\W\d]\d*", name)):
        if len(set(parts)) == len(parts) == bits:
            return parts
    return [f"{name}[{bit}]" for bit in reversed(range(bits))]


def is_remarks(sheet: Sheet, column: int) -> bool:
    """Whether a named column holds only text. Two words that fill it may stand for 0 and 1."""
    if not sheet.header or meaning(sheet.word(0, column)) not in (OTHER, EMPTY, FREE):
        return False
    words = [sheet.words[code] for code in sheet.present([column])]
    texts = [word for word in words if meaning(word) not in (EMPTY, FREE)]
    is_text = all(meaning(word) == OTHER and word[0].isalpha() for word in texts)
    return bool(texts) and is_text and (len(texts) != 2 or "" in words)


def numbers_rows(sheet: Sheet, column: int) -> bool:
    """Whether a column holds consecutive numbers in any order; the first may also skip some."""
    if column and len(sheet.codes) < ROWS_TO_NUMBER:
        return False
    head = sheet.column(column, BEYOND_A_BIT)
    is_short = len(sheet.codes) < BEYOND_A_BIT
    has_other_word = is_short and OTHER in map(meaning, head)
    if len(set(head)) < BEYOND_A_BIT and not has_other_word:
        return False
    matches = [ROW_NUMBER.fullmatch(word) for word in sheet.column(column)]
    numbers = [int(match[1]) for match in matches if match]
    if len(set(numbers)) < len(matches):
        return False
    rising = all(earlier < later for earlier, later in pairwise(numbers))
    return max(numbers) - min(numbers) == len(numbers) - 1 or (column == 0 and rising)


def table_of(sheet: Sheet) -> Array:
    """Each cell as FALSE, TRUE, FREE or EMPTY."""
    meanings = np.array([meaning(word) for word in sheet.words], np.int8)
    table = meanings[sheet.codes]
    if (table == OTHER).any():
        is_data = len(np.unique(sheet.codes[table == OTHER])) > 2
        advice = "; for labelled data, use learn, and for members, --rule" if is_data else ""
        sheet.refuse(meanings == OTHER, range(table.shape[1]), EXPECTED, advice)
    if MINUS in meanings:
        require_one_false(sheet, table)
    return np.asarray(table * (table < ZERO))


def require_one_false(sheet: Sheet, table: Array) -> None:
    mixed = (table == ZERO).any(axis=0) & (table == MINUS).any(axis=0)
    if mixed.any():
        column = int(mixed.argmax())
        zero, minus = (sheet.lines[np.argmax(table[:, column] == mark)] for mark in (ZERO, MINUS))
        raise InputError(
            f"column {brief(sheet.names[column])} has 0 on {sheet.unit} {zero} "
            f"and -1 on {sheet.unit} {minus}: only one means false"
        )
