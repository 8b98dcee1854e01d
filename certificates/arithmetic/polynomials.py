"""Polynomials with rational coefficients in real unknowns, expanded by FLINT."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from certificates.costs.relations import Expansion
from certificates.errors import InputError, brief
from certificates.meaning.formula import Formula
from certificates.meaning.relations import against_zero

Row: TypeAlias = tuple[Any, str]  # A polynomial, and how it compares with zero.


class Ring:
    """Polynomials in the unknowns, the last one leading."""

    def __init__(self, unknowns: Sequence[str]) -> None:
        self.budget = Expansion(len(unknowns))
        self.places = {name: place for place, name in enumerate(reversed(unknowns))}
        # FLINT wants one unknown at least, so there is a spare one.
        self.context: Any = fmpq_mpoly_ctx.get(("x", len(unknowns) + 1), "lex")

    def times(self, a: Any, b: Any) -> Any:
        self.budget.product(a, b)
        return a * b

    def total(self, parts: Sequence[Any]) -> Any:
        """Their sum. It goes by halves, so that a long sum copies each term only a few times."""
        if len(parts) < 2:
            return parts[0] if parts else self.context.constant(0)
        a, b = self.total(parts[::2]), self.total(parts[1::2])
        self.budget.addition(a, b)
        return a + b

    def expand(self, formula: Formula) -> Any:
        """The polynomial that a formula denotes."""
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
                self.budget.power(exponent)
                return reduce(self.times, [self.expand(base)] * exponent, self.context.constant(1))
            case ("derivative", inner, str(name)):
                polynomial = self.expand(inner)
                self.budget.derivative(polynomial)
                return polynomial.derivative(self.places[name])
        wanted = "a sum, product, whole power or derivative"
        raise InputError(f"expected {wanted}, found a malformed {brief(formula[0])}")

    def row(self, relation: Formula) -> Row:
        formula, sense = against_zero(relation)
        return self.expand(formula), sense

    def at(self, polynomial: Any, values: Sequence[Fraction]) -> Any:
        """A polynomial's value, given one for each unknown in turn."""
        self.budget.value(polynomial, values)
        rationals = [fmpq(value.numerator, value.denominator) for value in reversed(values)]
        return polynomial(*rationals, fmpq(0))
