"""The perceptron learning rule in exact arithmetic: after a mistake on (x, y), add rate * y * x to the weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any, Literal

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief
from symbolic.constructions.examples import (
    Number,
    count,
    exact,
    exact_rows,
    exact_vector,
    positive_rate,
)

LARGEST = 2**63 - 1


@dataclass(frozen=True)
class Update:
    """The mistake on this row in this epoch, both counted from 0, and the weights after it."""

    epoch: int
    row: int
    weights: tuple[Number, ...]


@dataclass(frozen=True)
class Training:
    """converged: an epoch had no mistake. cycles: an epoch began with an earlier one's weights. capped: neither."""

    outcome: Literal["converged", "cycles", "capped"]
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

    With `bias`, every row gets a leading 1, so weight 0 is the bias. The unit says +1 where its sum is >= 0; with
    `strict`, a sum of 0 is a mistake for either label. The weights start at zero, or at `start`.
    """
    table, denominator = integers(rows, bias)
    signs, cap = label_signs(labels, len(table)), count("max_updates", max_updates)
    # In units of `unit`, the weights are integers and an update adds `stretch` times a row of the table.
    unit = Fraction(positive_rate(rate)) / denominator
    begin = [0] * table.shape[1] if start is None else exact_vector("start", start, table.shape[1])
    stretch = lcm(*((weight / unit).denominator for weight in begin))
    unit /= stretch
    steps = (table if stretch == 1 else table.astype(object) * stretch) * signs[:, None]
    scan = Scan(
        steps, np.where(strict | (signs < 0), 1, 0), [int(weight / unit) for weight in begin]
    )

    def weights() -> tuple[Number, ...]:
        return (
            tuple(scan.weights())
            if unit == 1
            else tuple(exact(weight * unit) for weight in scan.weights())
        )

    mistakes, log, updates, epoch, earlier = [0] * len(table), list[Update](), 0, 0, None
    while (now := scan.weights()) != earlier:
        if (
            epoch & (epoch - 1) == 0
        ):  # Brent's method: a cycle of any length is found, in constant memory.
            earlier = now
        before = updates
        for row in scan.mistakes():
            if updates == cap:
                return Training(
                    "capped", weights(), updates, epoch + 1, tuple(mistakes), tuple(log)
                )
            scan.update(row)
            mistakes[row] += 1
            updates += 1
            if trace:
                log.append(Update(epoch, row, weights()))
        epoch += 1
        if updates == before:
            return Training("converged", weights(), updates, epoch, tuple(mistakes), tuple(log))
    return Training("cycles", weights(), updates, epoch, tuple(mistakes), tuple(log))


def reachable(
    rows: Sequence[Sequence[int]], labels: Any, limit: int = 100_000
) -> frozenset[tuple[int, ...]]:
    """All weights that the rule can reach from zero at the rate 1, in any order. The rows include any bias."""
    table, denominator = integers(rows, bias=False)
    if denominator != 1:
        raise InputError("expected rows of integers")
    examples = list(zip(table.tolist(), label_signs(labels, len(table)).tolist(), strict=True))
    pending = [(0,) * table.shape[1]]
    found = set(pending)
    while pending:
        weights = pending.pop()
        for row, label in examples:
            if (sum(map(mul, weights, row)) >= 0) != (label > 0):
                after = tuple(weight + label * x for weight, x in zip(weights, row, strict=True))
                if after not in found:
                    found.add(after)
                    pending.append(after)
        limits.require("weights within reach", len(found), limit)
    return frozenset(found)


def integers(rows: Any, bias: bool) -> tuple[Array, int]:
    """The rows times their common denominator, and that."""
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "iub" and rows.ndim == 2 and len(rows):
        table, denominator = rows, 1
    else:
        found = exact_rows(rows)
        denominator = lcm(*{value.denominator for row in found for value in row})
        if denominator > 1:
            found = [
                [value.numerator * (denominator // value.denominator) for value in row]
                for row in found
            ]
        table = np.array(found, object)
    largest = max(denominator, int(table.max(initial=0)), -int(table.min(initial=0)))
    kind = np.int64 if largest <= LARGEST else object
    return np.hstack(
        [np.full((len(table), int(bias)), denominator, kind), table.astype(kind)]
    ), denominator


def label_signs(labels: Any, length: int) -> Array:
    found = labels.tolist() if hasattr(labels, "tolist") else list(labels)
    if len(found) != length:
        raise InputError(f"there are {length} rows, but {len(found)} labels")
    negative = -1 if -1 in found else 0
    for number, label in enumerate(found):
        if label != 1 and label != negative:
            raise InputError(
                f"label {number}: expected +1 and -1, or 1 and 0, found {brief(label)}"
            )
    return np.array([1 if label == 1 else -1 for label in found], np.int64)


class Scan:
    """Integer weights, and the rows on which step . weights < need.

    With c the largest size in each column, no partial sum exceeds c . |weights|, and an update adds at most c . c to
    that. So a known number of updates is safe in 64 bits. When none is, the weights become Python integers.
    """

    def __init__(self, steps: Array, needs: Array, weights: list[int]) -> None:
        self.tops: list[int] = [max(top, 1) for top in np.abs(steps).max(axis=0).tolist()]
        self.steps, self.needs = steps, needs
        self.vector: Array = np.array(weights, object)
        self.rough: Array | None = None
        self.span = 16
        self.safe = self.room()
        if self.safe > 0:
            self.steps, self.vector = (
                steps.astype(np.int64, copy=False),
                self.vector.astype(np.int64),
            )
        else:
            self.widen()

    def weights(self) -> list[int]:
        return list(self.vector.tolist())

    def reach(self) -> int:
        return int(sum(map(mul, self.tops, map(abs, self.weights()))))

    def room(self) -> int:
        return (LARGEST - self.reach()) // (1 + sum(top * top for top in self.tops))

    def widen(self) -> None:
        self.safe = -1
        self.steps, self.vector = self.steps.astype(object), self.vector.astype(object)
        if (
            max(self.tops, default=0) < 2**400 and self.reach() < 2**800
        ):  # No run is long enough to reach 2^1024.
            self.rough = self.steps.astype(np.float64)

    def update(self, row: int) -> None:
        self.vector += self.steps[row]
        self.safe -= 1
        if self.safe == 0 and (room := self.room()) > 0:
            self.safe = room
        elif self.safe == 0:
            self.widen()

    def mistakes(self) -> Iterator[int]:
        """One epoch. The rows are tried in spans about as long as the recent gaps between mistakes."""
        first, end = 0, len(self.steps)
        while first < end:
            last = first + self.span
            if self.rough is None:
                wrong = self.steps[first:last].dot(self.vector) < self.needs[first:last]
            else:
                wrong = self.screened(self.rough, first, last)
            gap = int(wrong.argmax())
            if wrong[gap]:
                self.span = self.span // 2 + gap + 8
                yield first + gap
                first += gap + 1
            else:
                first, self.span = last, min(2 * self.span, 2**12)

    def screened(self, rough: Array, first: int, last: int) -> Array:
        """In doubles, a sum of d products is off by less than (d + 3) 2^-52 c . |weights|. Closer calls are redone."""
        sums = np.einsum("ij,j->i", rough[first:last], self.vector.astype(np.float64))
        wrong: Array = sums < 0
        close = np.flatnonzero(
            np.abs(sums) <= float((self.reach() * (len(self.tops) + 3) >> 52) + 1)
        )
        if len(close):
            wrong[close] = self.steps[first + close].dot(self.vector) < self.needs[first + close]
        return wrong
