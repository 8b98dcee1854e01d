"""DIMACS CNF files. Variable i is the cell xi."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.tables import from_signs
from symbolic.readers.cubes import Cubes
from symbolic.readers.files import Outputs, chosen_outputs, require_tables

READABLE = 24  # Up to so many clauses stay a formula in the certificate; more become a table.


def read(text: str, wanted: Sequence[str]) -> Outputs:
    chosen_outputs(["y0"], wanted)
    lines = content(text)
    number, words = next(lines, (1, []))
    header = re.fullmatch(r"p cnf (\d{1,18}) (\d{1,18})", " ".join(words), re.IGNORECASE)
    if not header:
        raise InputError(
            f"line {number}: expected p cnf VARIABLES CLAUSES, found {brief(' '.join(words))}"
        )
    cells, announced = int(header[1]), int(header[2])
    with within(f"line {number}"):
        require_tables(cells)
    masks = clauses(lines, cells, cut=not text.endswith("\n"))
    if len(masks) != announced:
        raise InputError(
            f"line {number} announces {announced:,} clauses, found {len(masks):,}; each ends with 0"
        )
    names = [f"x{i + 1}" for i in range(cells)]
    if len(masks) <= READABLE:
        formula = ("and", *(clause(mask, names) for mask in masks)) if masks else 1
        return [("", Predicate(tuple(map(Block, names)), formula))]
    # A clause fails on one cube, unless it holds a variable with both signs.
    negative, positive = np.divmod(np.array(masks), 2**cells)
    fails = Cubes(cells, negative, (2**cells - 1) & ~(positive | negative)).union(
        positive & negative == 0
    )
    return [("", from_signs(1 - 2 * fails.view(np.int8), names))]


def content(text: str) -> Iterator[tuple[int, list[str]]]:
    """The words of each line that is no comment, up to SATLIB's closing %."""
    for number, line in enumerate(text.split("\n"), 1):
        words = line.split()
        if words and words[0][0] == "%":
            return
        if words and words[0][0] not in "cC":
            yield number, words


def clauses(lines: Iterator[tuple[int, list[str]]], cells: int, cut: bool) -> list[int]:
    """Each clause as a number: a bit for each positive literal, and above those a bit for each negative one."""
    bits = {
        f"{sign}{i + 1}": 1 << (i + cells * (sign == "-"))
        for i in range(cells)
        for sign in ("", "+", "-")
    }
    masks, mask = [], 0
    for number, words in lines:
        for word in words:
            if word == "0":
                masks.append(mask)
                mask = 0
            elif word in bits:
                mask |= bits[word]
            else:
                raise InputError(
                    f"line {number}: expected a literal from -{cells} to {cells}, found {brief(word)}"
                )
    if mask and cut:
        raise InputError("the last clause has no closing 0: is the file cut off?")
    return masks + [mask] * (mask > 0)


def clause(mask: int, names: list[str]) -> Formula:
    literals: list[Formula] = []
    for i, name in enumerate(names):
        literals += [name] * (mask >> i & 1) + [("not", name)] * (mask >> (i + len(names)) & 1)
    return ("or", *literals) if literals[1:] else literals[0] if literals else 0
