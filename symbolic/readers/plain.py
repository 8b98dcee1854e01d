"""Text files, which hold a truth table's rows or what could be typed on the command line."""

import re

from certificates.errors import InputError
from symbolic.language.objects import require_base
from symbolic.readers.truth_words import is_entry

LAST_LINES = 8  # enough to get past a table's closing rule and a note


def content(text: str) -> list[str]:
    lines = (line.strip() for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def holds_rows(text: str) -> bool:
    """Whether the text ends with rows of truth values, as no formula or voting rule does."""
    lines = [line for line in content(text)[-LAST_LINES:] if re.search(r"\w|[⊤⊥]", line)]
    rows = [re.findall(r'[^\s|│║,;"]+', line) for line in lines[-2:]]
    if len(rows) < 2 or lines[-1].count("|") != lines[-2].count("|"):
        return False
    # A row's first word may be its number or its name.
    return all(len(row) > 1 and all(map(is_entry, row[1:])) for row in rows)


def holds_bit_strings(text: str) -> bool:
    """Whether the text is several hexadecimal tables, one to a line."""
    lines = content(text)
    return len(lines) > 1 and all(re.fullmatch(r"0[xX][\da-fA-F_]+", line) for line in lines)


def predicate_text(text: str, hexadecimal: bool) -> str:
    """Without comment lines. A table may be wrapped, and in a .hex file it needs no 0x."""
    words = " ".join(content(text)).split()
    unwrapped = "".join(words)
    if not words:
        raise InputError("the file holds only comments")
    if re.fullmatch(r"0[xX][\da-fA-F_]*|0[bB][01_]{3,}", unwrapped):
        return unwrapped
    if not hexadecimal:
        require_base(unwrapped)
        return "\n".join(content(text))
    if len(words) > 1:
        raise InputError(f"found {len(words)} words: start each table with 0x")
    if not unwrapped.strip("01"):
        raise InputError(
            "the digits are all 0 and 1: start the table with 0x if it is hexadecimal, 0b if binary"
        )
    return unwrapped if unwrapped[:2].lower() == "0x" else "0x" + unwrapped
