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


@dataclass(frozen=True)
class Encoding:
    """A polynomial in the counts with unknown weights, which must have the predicate's sign at every point."""

    predicate: Predicate
    terms: Array
    weights: tuple[sympy.Symbol, ...]
    polynomial: sympy.Expr

    @property
    def counts(self) -> list[sympy.Symbol]:
        return list(symbols(self.predicate).values())

    def constraints(self, points: Array) -> list[sympy.Rel]:
        """Scaled so that a rejected figure has a value of at most -1."""
        value = [
            self.polynomial.xreplace(dict(zip(self.counts, map(sympy.Integer, p), strict=True)))
            for p in points
        ]
        signs = self.predicate.at(points)
        return [
            sympy.Ge(v, 0, evaluate=False) if sign > 0 else sympy.Le(v, -1, evaluate=False)
            for v, sign in zip(value, signs, strict=True)
        ]

    def along(self, curve: Curve) -> sympy.Expr:
        """The polynomial on a curve, in its parameter t."""
        return self.polynomial.xreplace(dict(zip(self.counts, coordinates(curve), strict=True)))


def encoding(predicate: Predicate, degree: int) -> Encoding:
    """The general polynomial of this degree in the binomial basis: f(t) for parity, P for several blocks."""
    terms = terms_up_to(predicate.box, degree)
    terms = terms[np.argsort(terms.sum(axis=1), kind="stable")]
    counts = list(symbols(predicate).values())
    letter = "b"
    while any(name.startswith(f"{letter}_") for name in predicate.axes):
        letter += "b"
    weights = tuple(sympy.Symbol(f"{letter}_{subscript(powers)}") for powers in terms.tolist())
    polynomial = sympy.Add(
        *(b * term(counts, k) for b, k in zip(weights, terms.tolist(), strict=True))
    )
    return Encoding(predicate, terms, weights, polynomial)


def subscript(powers: Sequence[int]) -> str:
    return ("," if max(powers, default=0) > 9 else "").join(map(str, powers)) or "0"


def coordinates(curve: Curve) -> Iterable[sympy.Expr]:
    return [expression(coordinate, {"t": sympy.Symbol("t")}) for coordinate in curve.coordinates]
