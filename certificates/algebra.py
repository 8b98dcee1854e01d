"""Polynomial equations and inequalities that hold for all real values of the unknowns, perhaps under premises."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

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

UNKNOWNS, DEGREE = 2**9, 2**12
Row = tuple[Any, str]  # A polynomial, and how it compares with zero.


@dataclass(frozen=True)
class Statement:
    """The premises can hold, and imply each conclusion. Without premises, an equation is an identity."""

    unknowns: tuple[str, ...]
    premises: tuple[Formula, ...]
    conclusions: tuple[Formula, ...]


@dataclass(frozen=True)
class Term:
    """factor * square^2 * the premises with these numbers, counted from 0."""

    factor: Formula = 1
    square: Formula = 1
    premises: tuple[int, ...] = ()


@dataclass(frozen=True)
class Derivation:
    """scale * the conclusion's polynomial = the sum of the terms."""

    terms: tuple[Term, ...] = ()
    scale: Term = Term()


@dataclass(frozen=True)
class Proof:
    """A derivation for each conclusion. With premises, a solution of them."""

    derivations: tuple[Derivation, ...]
    example: tuple[Fraction, ...] = ()


def describe(statement: Statement) -> str:
    return implication_text(statement.unknowns, statement.premises, statement.conclusions)


class Ring:
    """Polynomials in the unknowns, the last one leading. Every operation is paid for first, out of one budget."""

    def __init__(self, unknowns: Sequence[str]) -> None:
        limits.require("unknowns", len(unknowns), UNKNOWNS)
        self.places = {name: place for place, name in enumerate(reversed(unknowns))}
        self.context: Any = fmpq_mpoly_ctx.get(
            ("x", len(unknowns) + 1), "lex"
        )  # FLINT wants one at least.
        self.spent = 0

    def pay(self, terms: int, bits: int) -> None:
        words = (
            bits // 64
        )  # Keeping fractions in lowest terms takes a time that grows with their length squared.
        self.spent += limits.BIG + terms * (2 + len(self.places) // 4 + words + words**2 // 16)
        limits.require("work to expand the polynomials", self.spent, limits.POINTS)

    def bits(self, polynomial: Any) -> int:
        self.pay(4 * len(polynomial), 0)
        return int(
            max((coefficient.height_bits() for coefficient in polynomial.coeffs()), default=0)
        )

    def times(self, a: Any, b: Any) -> Any:
        bits = self.bits(a) + self.bits(b)
        limits.require("bits in a coefficient", bits, limits.VALUE_BITS)
        limits.require("degree of a polynomial", int(a.total_degree() + b.total_degree()), DEGREE)
        self.pay(len(a) * len(b), bits)
        return a * b

    def total(self, parts: Sequence[Any]) -> Any:
        """By halves, so that a long sum copies each term only a few times."""
        if len(parts) < 2:
            return parts[0] if parts else self.context.constant(0)
        a, b = self.total(parts[::2]), self.total(parts[1::2])
        self.pay(len(a) + len(b), max(self.bits(a), self.bits(b)))
        return a + b

    def expand(self, formula: Formula) -> Any:
        match formula:
            case int():
                return self.context.constant(formula)
            case str():
                return self.context.gen(self.places[formula])
            case ("add", _, *_):
                return self.total([self.expand(part) for part in formula[1:]])
            case ("mul", _, *_):
                return reduce(self.times, map(self.expand, formula[1:]))
            case ("pow", base, int(exponent)) if exponent >= 0:
                limits.require("an exponent", exponent, DEGREE)
                return reduce(self.times, [self.expand(base)] * exponent, self.context.constant(1))
            case ("derivative", inner, str(name)):
                polynomial = self.expand(inner)
                self.pay(len(polynomial), self.bits(polynomial))
                return polynomial.derivative(self.places[name])
        raise InputError(
            f"expected a sum, product, whole power or derivative, found a malformed {brief(formula[0])}"
        )

    def row(self, relation: Formula) -> Row:
        formula, sense = against_zero(relation)
        return self.expand(formula), sense

    def at(self, polynomial: Any, values: Sequence[Fraction]) -> Any:
        bits = sum(
            value.numerator.bit_length() + value.denominator.bit_length() for value in values
        )
        bits = self.bits(polynomial) + max(1, int(polynomial.total_degree())) * bits
        limits.require("bits in a value", bits, limits.VALUE_BITS)
        self.pay((1 + len(polynomial)) * (1 + len(values)), bits)
        return polynomial(
            *(fmpq(value.numerator, value.denominator) for value in reversed(values)), fmpq(0)
        )


def check(statement: Statement, proof: Proof) -> None:
    terms = [
        term for derivation in proof.derivations for term in (derivation.scale, *derivation.terms)
    ]
    factors = [part for term in terms for part in (term.factor, term.square)]
    well_formed(statement.unknowns, [*statement.premises, *statement.conclusions, *factors])
    if not statement.conclusions:
        raise Rejected("the statement has no conclusion")
    same_length("derivations", proof.derivations, len(statement.conclusions))
    same_length(
        "values in the example", proof.example, len(statement.unknowns) if statement.premises else 0
    )
    ring = Ring(statement.unknowns)
    premises = list(map(ring.row, statement.premises))
    for number, (conclusion, derivation) in enumerate(
        zip(statement.conclusions, proof.derivations, strict=True), 1
    ):
        with within(f"conclusion {number}"):
            derive(ring, premises, ring.row(conclusion), derivation)
    for number, (polynomial, sense) in enumerate(premises, 1):
        if not holds(ring.at(polynomial, proof.example), sense):
            raise Rejected(f"the example breaks premise {number}")


def signed(ring: Ring, premises: Sequence[Row], term: Term) -> Row:
    """A term's polynomial, and its sign wherever the premises hold."""
    if not all(0 <= number < len(premises) for number in term.premises):
        raise Rejected(f"a term cites a premise that is not among the {len(premises)}")
    root, used = ring.expand(term.square), [premises[number] for number in term.premises]
    product = reduce(
        ring.times, [ring.expand(term.factor), root, root, *(polynomial for polynomial, _ in used)]
    )
    senses = {sense for _, sense in used}
    if "eq" in senses:
        return product, "eq"
    if not isinstance(term.factor, int) or term.factor <= 0:
        raise Rejected("a term that cites no equation needs a positive integer as its factor")
    return product, "gt" if term.square == 1 and "ge" not in senses else "ge"


def derive(ring: Ring, premises: Sequence[Row], conclusion: Row, derivation: Derivation) -> None:
    """A positive multiple of a polynomial is a sum of terms with known signs, so it has the sign of that sum."""
    (polynomial, wanted), (scale, sense) = conclusion, signed(ring, premises, derivation.scale)
    if sense != "gt":
        raise Rejected("the scale is not known to be positive")
    terms = [signed(ring, premises, term) for term in derivation.terms]
    if ring.times(scale, polynomial) != ring.total([product for product, _ in terms]):
        raise Rejected("the two sides are different polynomials")
    senses = {sense for _, sense in terms}
    if wanted == "eq" and senses - {"eq"}:
        raise Rejected("an equation follows from equations only")
    if wanted == "gt" and "gt" not in senses:
        raise Rejected("a strict inequality needs a term that is known to be positive")
