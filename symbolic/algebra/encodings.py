"""Theorems as polynomial constraints in SymPy. Z3 solves these, and the reports print them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import sympy

from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Curve
from symbolic.algebra.polynomials import expression, symbols, term
from symbolic.symmetry.group import terms_up_to

# The usual ones first. Reports keep f, P and Q for polynomials, and t for a curve's parameter.
WEIGHT_LETTERS = "bwuvcadeghklmnrsxyz"


@dataclass(frozen=True)
class Encoding:
    """A polynomial in the counts, whose unknown weights must give it the predicate's signs."""

    predicate: Predicate
    terms: Array
    weights: tuple[sympy.Symbol, ...]
    polynomial: sympy.Expr

    @property
    def counts(self) -> list[sympy.Symbol]:
        return list(symbols(self.predicate).values())

    def at(self, counts: Iterable[sympy.Expr]) -> sympy.Expr:
        return self.polynomial.xreplace(dict(zip(self.counts, counts, strict=True)))

    def constraints(self, points: Array) -> list[sympy.Rel]:
        """Scaled so that a rejected figure has a value of at most -1."""
        values = [self.at(map(sympy.Integer, point)) for point in points]
        signs = self.predicate.at(points)
        return [
            sympy.Ge(v, 0, evaluate=False) if sign > 0 else sympy.Le(v, -1, evaluate=False)
            for v, sign in zip(values, signs, strict=True)
        ]

    def along(self, curve: Curve) -> sympy.Expr:
        """The polynomial on a curve, in its parameter t."""
        return self.at(coordinates(curve))


def encoding(predicate: Predicate, degree: int) -> Encoding:
    """The general polynomial of this degree, in the binomial basis."""
    terms = terms_up_to(predicate.box, degree)
    terms = terms[np.argsort(terms.sum(axis=1), kind="stable")]
    counts = list(symbols(predicate).values())
    letter = free_letter(predicate.axes)
    weights = tuple(sympy.Symbol(f"{letter}_{subscript(powers)}") for powers in terms.tolist())
    polynomial = sympy.Add(
        *(b * term(counts, k) for b, k in zip(weights, terms.tolist(), strict=True))
    )
    return Encoding(predicate, terms, weights, polynomial)


def free_letter(names: Iterable[str]) -> str:
    """A letter for the weights with which no block's name starts, in either case."""
    initials = {name[0].lower() for name in names}
    unused = (letter for letter in WEIGHT_LETTERS if letter not in initials)
    return next(unused, "β")


def subscript(powers: Sequence[int]) -> str:
    separator = "," if max(powers, default=0) > 9 else ""
    return separator.join(map(str, powers)) or "0"


def coordinates(curve: Curve) -> Iterable[sympy.Expr]:
    return [expression(coordinate, {"t": sympy.Symbol("t")}) for coordinate in curve.coordinates]
