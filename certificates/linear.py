"""Linear relations between real unknowns imply some inequalities, or have no solution (Farkas's lemma)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from certificates import limits
from certificates.errors import InputError, Rejected, brief, within
from certificates.meaning.formula import Formula
from certificates.meaning.relations import (
    against_zero,
    holds,
    implication_text,
    same_length,
    well_formed,
)

ONE = ""  # The constant term's key: no unknown has this name.
Row = tuple[
    dict[str, int], str
]  # An affine function's coefficients, and how it compares with zero.


@dataclass(frozen=True)
class Statement:
    """The premises can hold, and imply each conclusion. With no conclusions: the premises cannot hold."""

    unknowns: tuple[str, ...]
    premises: tuple[Formula, ...]
    conclusions: tuple[Formula, ...] = ()


@dataclass(frozen=True)
class Proof:
    """For each system that is refuted, a multiplier for each row. With conclusions, a solution of the premises."""

    multipliers: tuple[tuple[int, ...], ...]
    example: tuple[Fraction, ...] = ()


def describe(statement: Statement) -> str:
    return implication_text(statement.unknowns, statement.premises, statement.conclusions)


def collect(formula: Formula, factor: int, into: dict[str, int]) -> None:
    """Add a multiple of a linear formula to the coefficients."""
    if isinstance(formula, int):
        into[ONE] += factor * formula
    elif isinstance(formula, str):
        into[formula] += factor
    elif formula[0] == "add" and formula[1:]:
        limits.require("bits in a multiple of a sum", factor.bit_length(), 2**10)
        for term in formula[1:]:
            collect(term, factor, into)
    elif (
        formula[0] == "mul"
        and formula[1:]
        and sum(not isinstance(part, int) for part in formula[1:]) <= 1
    ):
        *constants, rest = sorted(formula[1:], key=lambda part: not isinstance(part, int))
        for constant in constants:
            factor *= constant
            limits.require("bits in a coefficient", factor.bit_length(), limits.VALUE_BITS)
        collect(rest, factor, into)
    else:
        raise InputError(
            f"expected a sum, or a product with integers, found {brief(formula[0])} of other operands"
        )


def row(relation: Formula) -> Row:
    formula, sense = against_zero(relation)
    coefficients: dict[str, int] = Counter()
    collect(formula, 1, coefficients)
    return coefficients, sense


def denial(conclusion: Formula) -> Row:
    coefficients, sense = row(conclusion)
    if sense == "eq":
        raise InputError("a conclusion is an inequality: state an equation as two")
    return {name: -value for name, value in coefficients.items()}, "gt" if sense == "ge" else "ge"


def systems(statement: Statement) -> list[list[Row]]:
    """What must be refuted: the premises with each conclusion's denial in turn, or else the premises alone."""
    well_formed(statement.unknowns, statement.premises + statement.conclusions)
    limits.require(
        "multipliers", len(statement.premises) * len(statement.conclusions), limits.POINTS // 8
    )
    premises = list(map(row, statement.premises))
    return [[*premises, denial(conclusion)] for conclusion in statement.conclusions] or [premises]


def check(statement: Statement, proof: Proof) -> None:
    refuted = systems(statement)
    same_length("lists of multipliers", proof.multipliers, len(refuted))
    same_length(
        "values in the example",
        proof.example,
        len(statement.unknowns) if statement.conclusions else 0,
    )
    work, premises = 0, refuted[0][: len(statement.premises)]
    shared = list(map(size, premises))
    for rows, multipliers in zip(refuted, proof.multipliers, strict=True):
        same_length("multipliers", multipliers, len(rows))
        sizes = [*shared, *map(size, rows[len(shared) :])]
        work += sum(
            effort(own, m.bit_length()) for own, m in zip(sizes, multipliers, strict=True) if m
        )
    limits.require("work to sum the rows", work, limits.WORK)
    if statement.conclusions:
        solves(premises, dict(zip(statement.unknowns, proof.example, strict=True)))
    for number, (rows, multipliers) in enumerate(zip(refuted, proof.multipliers, strict=True), 1):
        with within(f"conclusion {number}" if statement.conclusions else "the premises"):
            farkas(rows, multipliers)


def size(row: Row) -> int:
    return sum(1 + value.bit_length() // 512 for value in row[0].values())


def effort(total: int, bits: int) -> int:
    """The work of multiplying rows of this total size by numbers of so many bits."""
    return 8 * limits.BIG * (1 + bits // 512) * total


def farkas(rows: Sequence[Row], multipliers: Sequence[int]) -> None:
    """At a solution, a sum of the rows is >= 0, and > 0 if a strict row is used. So it is no constant that is not."""
    total: dict[str, int] = Counter()
    strict = False
    for number, ((coefficients, sense), multiplier) in enumerate(
        zip(rows, multipliers, strict=True), 1
    ):
        if multiplier < 0 and sense != "eq":
            raise Rejected(
                f"row {number} is an inequality, but its multiplier is {brief(multiplier)}"
            )
        strict |= multiplier > 0 and sense == "gt"
        for name, value in coefficients.items() if multiplier else ():
            total[name] += multiplier * value
    for name, value in total.items():
        if name != ONE and value:
            raise Rejected(
                f"the unknown {brief(name)} does not cancel: the sum has it {brief(value)} times"
            )
    if holds(total[ONE], "gt" if strict else "ge"):
        raise Rejected(
            f"the sum is {brief(total[ONE])} {'>' if strict else '>='} 0, which is no contradiction"
        )


def solves(rows: Sequence[Row], example: dict[str, Fraction]) -> None:
    """Premises that cannot hold would imply anything."""
    denominators = {value.denominator for value in example.values()}
    bits = sum(map(int.bit_length, denominators)) + max(
        (v.numerator.bit_length() for v in example.values()), default=0
    )
    limits.require("bits in the example", bits, limits.VALUE_BITS)
    limits.require("work to try the example", effort(sum(map(size, rows)), bits), limits.WORK)
    scale = lcm(*denominators)
    values = {name: int(value * scale) for name, value in example.items()} | {ONE: scale}
    for number, (coefficients, sense) in enumerate(rows, 1):
        if not holds(sum(value * values[name] for name, value in coefficients.items()), sense):
            raise Rejected(f"the example breaks premise {number}")
