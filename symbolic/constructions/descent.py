"""Batch and sequential gradient descent in exact arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from certificates import limits
from certificates.errors import InputError, brief, within
from symbolic.constructions.examples import (
    Number,
    count,
    exact,
    exact_rows,
    exact_vector,
    positive_rate,
)


@dataclass(frozen=True)
class Step:
    """The weights, in the order of `start`, and the whole error there."""

    weights: tuple[Number, ...]
    error: Number


def squared_errors(
    rows: Any, targets: Sequence[Any], bias: bool = True
) -> tuple[list[Any], list[Any]]:
    """A linear unit's error (t - w . x)^2 / 2 on each example; and its weights w0, w1, ..., of which w0 is the bias."""
    table = [[1] * bias + row for row in exact_rows(rows)]
    weights = [sympy.Symbol(f"w{i + (not bias)}") for i in range(len(table[0]))]
    sums = [sympy.Add(*(x * w for x, w in zip(row, weights, strict=True))) for row in table]
    return [
        (t - s) ** 2 / 2
        for t, s in zip(exact_vector("targets", targets, len(table)), sums, strict=True)
    ], weights


def descend(
    errors: Any, start: Mapping[Any, Any], rate: Any, epochs: int, *, sequential: bool = False
) -> list[Step]:
    """The start, and the point after each step against the gradient.

    `errors` is a rational function of the symbols of `start` in SymPy, or a list of them with one for each example.
    An epoch is one step on their sum or, if `sequential`, one step on each in turn.
    """
    parts = list(errors) if isinstance(errors, list | tuple) else [errors]
    if (
        not isinstance(start, Mapping)
        or not start
        or not all(isinstance(key, sympy.Symbol) for key in start)
    ):
        raise InputError("start maps each weight, a SymPy symbol, to a number")
    if not parts:
        raise InputError("there are no errors to descend")
    for part in parts:
        if (
            not isinstance(part, sympy.Expr)
            or part.has(sympy.Float)
            or not part.is_rational_function(*start)
        ):
            raise InputError(
                f"expected a SymPy rational function of the weights, without floats, found {brief(part)}"
            )
        for symbol in sorted(part.free_symbols - start.keys(), key=str):
            raise InputError(f"start gives no value to {brief(symbol)}")
    total, size = sympy.Add(*parts), positive_rate(rate)
    gradients = [
        [part.diff(symbol) for symbol in start] for part in (parts if sequential else [total])
    ]
    weights = exact_vector("start", list(start.values()), len(start))

    def at(expression: Any) -> Number:
        value = expression.xreplace(
            {symbol: sympy.Rational(w) for symbol, w in zip(start, weights, strict=True)}
        )
        if not value.is_Rational:
            raise InputError("the error or its gradient has no rational value at these weights")
        return exact(value)

    with within("start"):
        trace = [Step(tuple(weights), at(total))]
    for number in range(count("epochs", epochs) * len(gradients)):
        with within(f"step {number + 1}"):
            slopes = gradients[number % len(gradients)]
            weights = [
                exact(weight - size * at(slope))
                for weight, slope in zip(weights, slopes, strict=True)
            ]
            bits = max(
                max(abs(weight.numerator), weight.denominator).bit_length() for weight in weights
            )
            limits.require("bits in an exact weight", bits, limits.VALUE_BITS)
            trace.append(Step(tuple(weights), at(total)))
    return trace
