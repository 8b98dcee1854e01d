"""DIMACS CNF files. Variable i is the cell xi."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, TooLarge, brief
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.tables import CELLS, from_signs
from symbolic.readers.connectives import joined, signed
from symbolic.readers.cubes import Cubes
from symbolic.readers.files import file_text
from symbolic.readers.outputs import Outputs, chosen_outputs, require_literals

READABLE = 24  # Up to so many clauses stay a formula in the certificate; more become a table.
HEADER = re.compile(r"p\s+cnf\s+(\d{1,18})\s+(\d{1,18})", re.IGNORECASE)
PROJECTION = re.compile(r"c\s+(?:ind|p\s+show)((?:\s+\d{1,18})+)", re.IGNORECASE)
LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
LITERALS = re.compile(rf"(?:{LITERAL.pattern}(?:\s+|$))*+")


@dataclass
class Contents:
    """What has been read of a file."""

    header_line: int = 0  # 0 if there is no header
    variables: int = 0
    announced_clauses: int = 0
    shown: set[int] = field(default_factory=set)  # the variables to project onto
    lines: dict[int, list[int]] = field(default_factory=dict)  # the literals on each


def read(path: Path, wanted: Sequence[str]) -> Outputs:
    chosen_outputs(["y0"], wanted)
    text = file_text(path)
    contents = parse(text)
    clauses = split_clauses(contents, may_be_cut=not text.endswith("\n"))
    used = {abs(literal) for literal in set(chain.from_iterable(clauses))}
    if contents.header_line:
        require_header_kept(contents, clauses, used)
    elif not clauses:
        raise InputError("expected p cnf VARIABLES CLAUSES, found only comments")
    if contents.shown:
        variables = sorted(used | contents.shown)
    else:
        declared = max([contents.variables, *used])
        variables = list(range(1, declared + 1)) if declared <= CELLS else sorted(used)
    if contents.shown and not used <= contents.shown:
        return [("", projected(clauses, variables, contents.shown))]
    names = cell_names(variables)
    if len(clauses) > READABLE and len(variables) <= CELLS:
        return [("", from_signs(2 * models(clauses, variables).view(np.int8) - 1, names))]
    require_literals(sum(map(len, clauses)), "try a smaller instance")
    return [("", Predicate(tuple(map(Block, names)), joined("and", map(disjunction, clauses))))]


def cell_names(variables: list[int]) -> list[str]:
    return [f"x{variable}" for variable in variables]


def parse(text: str) -> Contents:
    contents = Contents()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("%"):  # SATLIB's files end so.
            break
        if not line:
            continue
        if LITERALS.fullmatch(line):
            contents.lines[number] = list(map(int, line.split()))
        elif projection := PROJECTION.fullmatch(line):
            contents.shown |= set(map(int, projection[1].split())) - {0}
        elif (header := HEADER.fullmatch(line)) and not (contents.header_line or contents.lines):
            contents.header_line = number
            contents.variables, contents.announced_clauses = int(header[1]), int(header[2])
        elif line[0] not in "cC":
            begun = contents.header_line or contents.lines
            expected = "literals" if begun else "p cnf VARIABLES CLAUSES"
            raise InputError(f"line {number}: expected {expected}, found {brief(line)}")
    return contents


def split_clauses(contents: Contents, may_be_cut: bool) -> list[list[int]]:
    literals = list(chain.from_iterable(contents.lines.values()))
    if literals and literals[-1] != 0:
        if may_be_cut or not contents.header_line:
            raise InputError("the last clause has no closing 0: is the file cut off?")
        literals.append(0)
    clauses, start = [], 0
    while start < len(literals):
        end = literals.index(0, start)
        clauses.append(literals[start:end])
        start = end + 1
    return clauses


def require_header_kept(contents: Contents, clauses: list[list[int]], used: set[int]) -> None:
    most = contents.variables
    if max(used, default=0) > most:
        number, literal = next(
            (number, literal)
            for number, literals in contents.lines.items()
            for literal in literals
            if abs(literal) > most
        )
        raise InputError(
            f"line {number}: expected a literal from -{most} to {most}, found {literal}"
        )
    if len(clauses) != contents.announced_clauses:
        raise InputError(
            f"line {contents.header_line} announces {contents.announced_clauses:,} clauses, "
            f"found {len(clauses):,}; each ends with 0"
        )


def disjunction(clause: list[int]) -> Formula:
    literals = sorted(set(clause), key=lambda literal: (abs(literal), literal < 0))
    return joined("or", (signed(f"x{abs(literal)}", literal > 0) for literal in literals))


def models(clauses: list[list[int]], variables: list[int]) -> Array:
    """Whether each input satisfies the clauses."""
    literals = np.fromiter(chain.from_iterable(clauses), np.int64)
    owners = np.repeat(np.arange(len(clauses)), list(map(len, clauses)))
    bits = 1 << np.searchsorted(variables, abs(literals))
    positive, negative = np.zeros((2, len(clauses)), np.int64)
    np.bitwise_or.at(positive, owners, bits * (literals > 0))
    np.bitwise_or.at(negative, owners, bits * (literals < 0))
    # A clause fails on one cube, unless it holds a variable with both signs.
    absent = (2 ** len(variables) - 1) & ~(positive | negative)
    return ~Cubes(len(variables), negative, absent).union(positive & negative == 0)


def projected(clauses: list[list[int]], variables: list[int], shown: set[int]) -> Predicate:
    """True where some values of the variables that are not shown satisfy the clauses."""
    if len(variables) > CELLS:
        raise TooLarge(
            f"to project onto the variables after 'c ind' or 'c p show', a file may have {CELLS} "
            f"variables, found {len(variables):,}; delete those lines to ask about all of them"
        )
    table = models(clauses, variables).reshape((2,) * len(variables))
    hidden = tuple(axis for axis, variable in enumerate(variables[::-1]) if variable not in shown)
    holds = np.ravel(table.any(axis=hidden))
    return from_signs(2 * holds.view(np.int8) - 1, cell_names(sorted(shown)))
