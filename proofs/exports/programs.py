"""The linear program that decides whether a predicate has a perceptron of a given degree: rows . w >= 1, w free."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from proofs.exports.text import comment, digits, numeral
from symbolic.symmetry.group import deciding_rows

ENTRIES = 2**26  # that are not zero
BATCH = 2**20  # entries spelled at once
PER_LINE = 8  # terms; readers of the LP format refuse long lines


def program(predicate: Predicate, degree: int, notes: Sequence[str] = ()) -> str:
    """In CPLEX LP format."""
    rows = checked_rows(predicate, degree)

    def term(column: int, factor: int) -> str:
        return f"{'-' if factor < 0 else '+'} {digits(abs(factor))} w{column}"

    lines = [comment("\\", [*notes, *meaning(degree)]), "Minimize", " obj: 0 w0", "Subject To"]
    for number, terms in enumerate(spelled(rows, term)):
        wrapped = "\n  ".join(
            [" ".join(terms[i : i + PER_LINE]) for i in range(0, len(terms), PER_LINE)]
        )
        lines.append(f" r{number}: {wrapped} >= 1")
    lines += ["Bounds", *(f" w{column} free" for column in used(rows)), "End", ""]
    return "\n".join(lines)


def program_smt(
    predicate: Predicate, degree: int, notes: Sequence[str] = (), status: str = "unknown"
) -> str:
    """The same rows in SMT-LIB."""
    rows = checked_rows(predicate, degree)

    def term(column: int, factor: int) -> str:
        return f"w{column}" if factor == 1 else f"(* {numeral(factor)} w{column})"

    lines = [
        comment(";", [*notes, *meaning(degree)]),
        "(set-info :smt-lib-version 2.6)",
        "(set-logic QF_LRA)",
    ]
    lines += [
        f"(set-info :status {status})",
        *(f"(declare-const w{column} Real)" for column in used(rows)),
    ]
    for terms in spelled(rows, term):
        lines.append(
            f"(assert (>= (+ {' '.join(terms)}) 1))" if terms[1:] else f"(assert (>= {terms[0]} 1))"
        )
    return "\n".join([*lines, "(check-sat)", ""])


def meaning(degree: int) -> list[str]:
    return [
        f"This program is feasible exactly if the predicate has order <= {degree}.",
        "Each row is an orbit of points, times the predicate's sign there; each w weighs an orbit of terms.",
    ]


def checked_rows(predicate: Predicate, degree: int) -> Array:
    if type(degree) is not int or not 0 <= degree <= predicate.cells:
        raise InputError(
            f"the degree is a whole number from 0 to {predicate.cells}, found {brief(degree)}"
        )
    rows = deciding_rows(predicate, degree)
    if not len(rows):
        raise InputError("the promise holds nowhere")
    limits.require("non-zero entries of the program", int(np.count_nonzero(rows)), ENTRIES)
    return rows


def used(rows: Array) -> list[int]:
    """Under a promise a term may be zero at every point, and readers refuse bounds on a variable that no row has."""
    return [int(column) for column in np.flatnonzero((rows != 0).any(axis=0))]


def spelled(rows: Array, term: Callable[[int, int], str]) -> Iterator[list[str]]:
    """Each row's non-zero terms. A column has few distinct factors, and each is spelled once per batch."""
    step = max(256, BATCH // rows.shape[1])
    for start in range(0, len(rows), step):
        batch = rows[start : start + step]
        words = np.empty(batch.shape, object)
        for column, factors in enumerate(batch.T):
            distinct, place = np.unique(factors, return_inverse=True)
            words[:, column] = np.array([f and term(column, f) for f in distinct.tolist()], object)[
                place
            ]
        for row in words.tolist():
            yield list(filter(None, row))
