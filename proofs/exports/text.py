"""Numbers, comments and polynomials, as every target spells them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from textwrap import wrap

from certificates.numerals import decimal

COMMENT_WIDTH = 110


def numeral(number: int) -> str:
    """An integer in SMT-LIB."""
    return decimal(number) if number >= 0 else f"(- {decimal(-number)})"


def comment(mark: str, paragraphs: Iterable[str]) -> str:
    """Line comments in printable ASCII, which no text can end early."""
    escaped = (paragraph.encode("unicode_escape").decode() for paragraph in paragraphs)
    lines = (line for paragraph in escaped for line in wrap(paragraph, COMMENT_WIDTH))
    return "\n".join(f"{mark} {line}" for line in lines)


def horner(
    terms: Mapping[tuple[int, ...], int],
    constant: Callable[[int], str],
    level: Callable[[int, str, str], str],
) -> str:
    """Spell a polynomial, given as the weight of each tuple of exponents, by Horner's scheme.

    level(axis, p, q) spells p + t_axis * q, where p has only later axes and q may be empty.
    """

    def spell(part: list[tuple[tuple[int, ...], int]], axis: int) -> str:
        if not any(any(exponents[axis:]) for exponents, _ in part):
            return constant(sum(weight for _, weight in part))
        by_power = {k: list(group) for k, group in groupby(part, lambda term: term[0][axis])}
        text = ""
        for k in range(max(by_power), -1, -1):
            factor = by_power.get(k, [])
            if not text and not any(any(exponents[axis + 1 :]) for exponents, _ in factor):
                text = spell(factor, axis + 1)
            else:
                text = level(axis, spell(factor, axis + 1), text)
        return text

    return spell(sorted(terms.items()), 0)
