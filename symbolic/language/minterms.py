"""Lists of minterms or maxterms, with don't-cares: F(A, B, C) = Σm(1, 3, 5) + d(7)."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from symbolic.language.tables import CELLS, from_signs

LISTS = re.compile(
    r"(?P<sign>[Σ∑Π∏]|(?i:sum|sigma|prod|pi))?\s*(?P<letter>(?i:minterms?|maxterms?|m))?\s*"
    r"[({](?P<terms>[\d\s,.–-]*)[)}]"
    r"(?:[\s+*·.,;&]*[Σ∑Π∏]?\s*(?i:dc?|x|φ)\s*[({](?P<free>[\d\s,.–-]*)[)}])?"
)
SUMS, PRODUCTS = ("σ", "∑", "sum", "sigma"), ("π", "∏", "prod", "pi")


def from_minterms(text: str, cells: Sequence[str]) -> Predicate | None:
    """None if the text is a formula. The first of the named cells is the highest bit."""
    lists = LISTS.fullmatch(text)
    if not lists:
        return None
    sign, letter = (lists["sign"] or "").lower(), lists["letter"] or ""
    if sign in ("sum", "prod") and not (letter or cells or lists["free"]):
        return None
    are_maxterms = letter == "M" or letter.lower().startswith("max")
    if letter and sign in (SUMS if are_maxterms else PRODUCTS):
        raise InputError("write Σm(...) for the rows that are true, or ΠM(...) for the false ones")
    listed_sign = -1 if are_maxterms or sign in PRODUCTS else 1
    listed, free = rows(lists["terms"]), rows(lists["free"] or "")
    needed = max((run[-1].bit_length() for run in (*listed, *free)), default=0)
    if cells and needed > len(cells):
        raise InputError(f"{len(cells)} cells have the rows 0..{2 ** len(cells) - 1}, found more")
    count = len(cells) or max(needed, 1)
    limits.require("cells of a truth table", count, CELLS)
    limits.require("rows listed", sum(map(len, (*listed, *free))), 2**CELLS)
    signs = np.full(1 << count, -listed_sign, np.int8)
    for run in listed:
        signs[run.start : run.stop] = listed_sign
    for run in free:
        if (signs[run.start : run.stop] == listed_sign).any():
            raise InputError("a row is listed both as a term and as a don't-care")
        signs[run.start : run.stop] = 0
    predicate = from_signs(signs, cells[::-1])
    return replace(predicate, retina=predicate.retina[::-1]) if cells else predicate


def rows(text: str) -> list[range]:
    """1, 3, 8-11."""
    runs = []
    for item in re.sub(r"(\d)\s*(?:-|–|\.\.)\s*", r"\1-", text).replace(",", " ").split():
        ends = re.fullmatch(r"(\d{1,18})(?:-(\d{1,18}))?", item)
        run = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not run:
            raise InputError(f"expected a row's number, or FIRST-LAST, found {brief(item)}")
        runs.append(run)
    return runs
