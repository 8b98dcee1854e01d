"""The perceptron learning rule in exact arithmetic.

After a mistake on (x, y), it adds rate * y * x to the weights.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any, Literal, TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError, brief
from symbolic.constructions.closure import closure
from symbolic.constructions.examples import (
    Number,
    as_list,
    exact,
    exact_rows,
    exact_vector,
    positive_rate,
    whole_number,
)
from symbolic.constructions.mistakes import INT64_MAX, MistakeFinder

Outcome: TypeAlias = Literal[
    "converged",  # An epoch had no mistake.
    "cycles",  # An epoch began with an earlier one's weights.
    "capped",  # Neither happened within the allowed updates.
]


@dataclass(frozen=True)
class Update:
    """The mistake on this row in this epoch, both counted from 0, and the weights after it."""

    epoch: int
    row: int
    weights: tuple[Number, ...]


@dataclass(frozen=True)
class Training:
    """A run of the rule, up to the point where its outcome was known."""

    outcome: Outcome
    weights: tuple[Number, ...]
    updates: int
    epochs: int  # begun, the one without a mistake included
    mistakes: tuple[int, ...]  # for each row
    trace: tuple[Update, ...] = ()

    @property
    def converged(self) -> bool:
        return self.outcome == "converged"


def train(
    rows: Any,
    labels: Any,
    *,
    bias: bool = True,
    start: Sequence[Any] | None = None,
    rate: Any = 1,
    strict: bool = False,
    max_updates: int = 1_000_000,
    trace: bool = False,
) -> Training:
    """Present the rows in their order, again and again. Labels are +1 and -1, or 1 and 0.

    With `bias`, every row gets a leading 1, so weight 0 is the bias. The unit says +1 where its sum
    is >= 0; with `strict`, a sum of 0 is a mistake for either label. The weights start at zero, or
    at `start`.
    """
    table, denominator = integer_rows(rows, bias)
    signs = label_signs(labels, len(table))
    cap = whole_number("max_updates", max_updates)
    step_size = Fraction(positive_rate(rate)) / denominator
    columns = table.shape[1]
    first_weights = [0] * columns if start is None else exact_vector("start", start, columns)

    # As multiples of `unit`, the weights are integers and an update adds `scale` times a row.
    scale = lcm(*((weight / step_size).denominator for weight in first_weights))
    unit = step_size / scale
    if scale > 1:
        table = table.astype(object) * scale
    # Times its label, a row's sum must be at least 0, or at least 1 where 0 is a mistake.
    thresholds = np.where(strict | (signs < 0), 1, 0)
    multiples = [int(weight / unit) for weight in first_weights]
    finder = MistakeFinder(table * signs[:, None], thresholds, multiples)
    return run_epochs(finder, unit, cap, trace)


def run_epochs(finder: MistakeFinder, unit: Fraction, cap: int, trace: bool) -> Training:
    """The finder's weights are in multiples of `unit`."""
    mistakes = [0] * len(finder.rows)
    log: list[Update] = []
    updates = epoch = 0

    def weights() -> tuple[Number, ...]:
        if unit == 1:
            return tuple(finder.weights())
        return tuple(exact(multiple * unit) for multiple in finder.weights())

    def result(outcome: Outcome, epochs: int) -> Training:
        return Training(outcome, weights(), updates, epochs, tuple(mistakes), tuple(log))

    # Brent's method: weights saved at each power of two reveal a cycle of any length.
    saved = None
    while finder.weights() != saved:
        if epoch.bit_count() <= 1:
            saved = finder.weights()
        updates_before = updates
        for row in finder.epoch():
            if updates == cap:
                return result("capped", epoch + 1)
            finder.update(row)
            mistakes[row] += 1
            updates += 1
            if trace:
                log.append(Update(epoch, row, weights()))
        epoch += 1
        if updates == updates_before:
            return result("converged", epoch)
    return result("cycles", epoch)


def reachable(
    rows: Sequence[Sequence[int]], labels: Any, limit: int = 100_000
) -> frozenset[tuple[int, ...]]:
    """All weights that the rule can reach from zero at the rate 1, in any order.

    The rows include any bias.
    """
    table, denominator = integer_rows(rows, bias=False)
    if denominator != 1:
        raise InputError("expected rows of integers")
    examples = list(zip(table.tolist(), label_signs(labels, len(table)).tolist(), strict=True))

    def after_a_mistake(weights: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        for row, label in examples:
            accepts = sum(map(mul, weights, row)) >= 0
            if accepts != (label > 0):
                yield tuple(weight + label * x for weight, x in zip(weights, row, strict=True))

    zero = (0,) * table.shape[1]
    return frozenset(closure(zero, after_a_mistake, "weights within reach", limit))


def integer_rows(rows: Any, bias: bool) -> tuple[Array, int]:
    """The rows, after any 1 for the bias, times their common denominator; and that denominator."""
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "iub" and rows.ndim == 2 and len(rows):
        table, denominator = rows, 1
    else:
        values = exact_rows(rows)
        denominator = lcm(*{x.denominator for row in values for x in row})
        if denominator > 1:
            values = [[x.numerator * (denominator // x.denominator) for x in row] for row in values]
        table = np.array(values, object)
    largest = max(denominator, int(table.max(initial=0)), -int(table.min(initial=0)))
    table = table.astype(np.int64 if largest <= INT64_MAX else object)
    if bias:
        table = np.insert(table, 0, denominator, axis=1)
    return table, denominator


def label_signs(labels: Any, length: int) -> Array:
    given = as_list(labels)
    if len(given) != length:
        raise InputError(f"there are {length} rows, but {len(given)} labels")
    negative = -1 if -1 in given else 0
    for number, label in enumerate(given):
        if label != 1 and label != negative:
            raise InputError(
                f"label {number}: expected +1 and -1, or 1 and 0, found {brief(label)}"
            )
    return np.array([1 if label == 1 else -1 for label in given], np.int64)
