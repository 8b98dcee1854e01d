"""Numbers and comments, as every target spells them."""

from collections.abc import Iterable
from textwrap import wrap

from flint import fmpz


def digits(number: int) -> str:
    """Decimal, past the length at which Python's `str` refuses."""
    return str(number if number.bit_length() < 2000 else fmpz(number))


def numeral(number: int) -> str:
    """An integer in SMT-LIB."""
    return digits(number) if number >= 0 else f"(- {digits(-number)})"


def comment(mark: str, paragraphs: Iterable[str]) -> str:
    """Line comments in printable ASCII, which no text can end early."""
    escaped = (paragraph.encode("unicode_escape").decode() for paragraph in paragraphs)
    return "\n".join(f"{mark} {line}" for paragraph in escaped for line in wrap(paragraph, 110))
