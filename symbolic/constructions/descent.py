"""Batch and sequential gradient descent in exact arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from certificates import limits
from certificates.errors import InputError, brief, within
from symbolic.constructions.examples import (
    Number,
    exact,
    exact_rows,
    exact_vector,
    positive_rate,
    whole_number,
)


@dataclass(frozen=True)
class Step:
    """The weights, in the order of `start`, and the whole error there."""

    weights: tuple[Number, ...]
    error: Number


def squared_errors(
    rows: Any, targets: Sequence[Any], bias: bool = True
) -> tuple[list[Any], list[Any]]:
    """A linear unit's error (t - w . x)^2 / 2 on each example, and its weights.

    The weights are w1, w2, ..., after w0 if there is a bias.
    """
    table = exact_rows(rows)
    weights = [sympy.Symbol(f"w{i}") for i in range(1, len(table[0]) + 1)]
    if bias:
        table = [[1, *row] for row in table]
        weights.insert(0, sympy.Symbol("w0"))
    errors = []
    for row, target in zip(table, exact_vector("targets", targets, len(table)), strict=True):
        output = sympy.Add(*(x * w for x, w in zip(row, weights, strict=True)))
        errors.append((target - output) ** 2 / 2)
    return errors, weights


def require_rational_functions(errors: Sequence[Any], start: Mapping[Any, Any]) -> None:
    """Each error must be a rational function of the symbols of `start`, so that steps are exact."""
    symbols = list(start) if isinstance(start, Mapping) else []
    if not symbols or not all(isinstance(symbol, sympy.Symbol) for symbol in symbols):
        raise InputError("start maps each weight, a SymPy symbol, to a number")
    if not errors:
        raise InputError("there are no errors to descend")
    for error in errors:
        is_exact = isinstance(error, sympy.Expr) and not error.has(sympy.Float)
        if not is_exact or not error.is_rational_function(*symbols):
            raise InputError(
                "expected a SymPy rational function of the weights, without floats, found "
                f"{brief(error)}"
            )
        if unknown := error.free_symbols - set(symbols):
            raise InputError(f"start gives no value to {brief(min(unknown, key=str))}")


def value_at(expression: Any, point: Mapping[Any, Number]) -> Number:
    value = expression.xreplace({symbol: sympy.Rational(w) for symbol, w in point.items()})
    if not value.is_Rational:
        raise InputError("the error or its gradient has no rational value at these weights")
    return exact(value)


def gradient_step(
    point: Mapping[Any, Number], gradient: Mapping[Any, Any], rate: Number
) -> dict[Any, Number]:
    moved = {w: exact(value - rate * value_at(gradient[w], point)) for w, value in point.items()}
    largest = max(max(abs(value.numerator), value.denominator) for value in moved.values())
    limits.require(
        "bits in an exact weight", largest.bit_length(), limits.VALUE_BITS, "take fewer epochs"
    )
    return moved


def descend(
    errors: Any, start: Mapping[Any, Any], rate: Any, epochs: int, *, sequential: bool = False
) -> list[Step]:
    """The start, and the point after each step against the gradient.

    `errors` is a rational function of the symbols of `start` in SymPy, or a list of them with one
    for each example. An epoch is one step on their sum or, if `sequential`, one on each in turn.
    """
    parts = list(errors) if isinstance(errors, list | tuple) else [errors]
    require_rational_functions(parts, start)
    exact_rate = positive_rate(rate)
    total = sympy.Add(*parts)
    descended = parts if sequential else [total]
    gradients = [{symbol: error.diff(symbol) for symbol in start} for error in descended]
    weights = exact_vector("start", list(start.values()), len(start))
    point = dict(zip(start, weights, strict=True))
    with within("start"):
        trace = [Step(tuple(weights), value_at(total, point))]
    for _ in range(whole_number("epochs", epochs)):
        for gradient in gradients:
            with within(f"step {len(trace)}"):
                point = gradient_step(point, gradient, exact_rate)
                trace.append(Step(tuple(point.values()), value_at(total, point)))
    return trace
