"""The integer points 0 <= t_i <= size_i, and their numbering."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief


@dataclass(frozen=True)
class Box:
    """Point t has the number t_0 + (size_0 + 1) * (t_1 + (size_1 + 1) * ...). Arrays of points have a row for each."""

    sizes: tuple[int, ...]

    @cached_property
    def count(self) -> int:
        return prod(size + 1 for size in self.sizes)

    @property
    def kind(self) -> type:
        """A type that holds every point's number."""
        return np.int64 if self.count < 2**63 else object

    @cached_property
    def runs(self) -> list["Box"]:
        """The axes in consecutive runs, each of which numbers its own points in 64 bits."""
        runs: list[list[int]] = [[]]
        count = 1
        for size in self.sizes:
            if (count := count * (size + 1)) >= 2**63:
                runs.append([])
                count = size + 1
            runs[-1].append(size)
        return [Box(tuple(run)) for run in runs]

    def points(self, numbers: Sequence[int] | Array) -> Array:
        limits.require("coordinates", len(numbers) * len(self.sizes), limits.POINTS)
        rest: Array = np.array(numbers, self.kind)
        if self.kind is object:
            work = len(rest) * len(self.runs) * limits.cost(int(rest.max(initial=0)) << 62)
            limits.require("work to read the points", work, limits.WORK)
            parts = []
            for run in self.runs:
                parts.append(run.points(rest % run.count).T)
                rest = rest // run.count
            return np.concatenate(parts).T
        columns = np.empty((len(self.sizes), len(rest)), np.int64)
        for column, size in zip(columns, self.sizes, strict=True):
            quotient = rest // (size + 1)
            column[:] = rest - quotient * (size + 1)
            rest = quotient
        return columns.T

    def numbers(self, points: Sequence[Sequence[int]] | Array) -> tuple[int, ...]:
        columns = np.asarray(points, np.int64).reshape(len(points), len(self.sizes)).T
        total: Array = np.zeros(len(points), self.kind)
        for column, size in zip(columns[::-1], self.sizes[::-1], strict=True):
            total = total * (size + 1) + column.astype(self.kind)
        return tuple(total.tolist())

    def weighted(self, numbers: Sequence[int], weights: Sequence[int]) -> Array:
        """The points of a witness: distinct, inside the box, and each with one non-zero weight."""
        if len(numbers) != len(weights):
            raise Rejected(f"{len(numbers)} entries have {len(weights)} weights")
        for number in (min(numbers, default=0), max(numbers, default=0)):
            if not 0 <= number < self.count:
                raise Rejected(
                    f"number {brief(number)} is outside the box, 0..{brief(self.count - 1)}"
                )
        if len(set(numbers)) < len(numbers):
            raise Rejected("an entry is repeated")
        if 0 in weights:
            raise Rejected("a weight is zero")
        bits = max(map(int.bit_length, weights), default=0)
        limits.require("bits in a weight", bits, limits.WEIGHT_BITS)
        limits.require(
            "weights times the bits of the largest", len(weights) * bits, limits.WITNESS_BITS
        )
        return self.points(numbers)

    def totals(self, factors: Sequence[int]) -> Array:
        """The sum of factor_i * t_i at every point, by number. The caller keeps it below 2^31."""
        limits.require("points to visit", self.count, limits.POINTS)
        totals = np.zeros(1, np.int32)
        for factor, size in zip(factors, self.sizes, strict=True):
            totals = np.add.outer(factor * np.arange(size + 1, dtype=np.int32), totals).ravel()
        return totals

    def slabs(self, most: int) -> Iterator[list[Array]]:
        """All points in order, at most `most` at a time, as one vector per axis; of length 1 where it is constant."""
        limits.require("points to visit", self.count, limits.POINTS)
        whole = next(i for i in range(len(self.sizes), -1, -1) if Box(self.sizes[:i]).count <= most)
        inner, outer = Box(self.sizes[:whole]), Box(self.sizes[whole:])
        step = min(outer.count, most // inner.count)
        columns = inner.points(np.arange(inner.count * step) % inner.count).T.astype(np.int32)
        for start in range(0, outer.count, step):
            rest = outer.points(np.arange(start, min(start + step, outer.count))).T
            length = inner.count * rest.shape[1]
            yield [
                *columns[:, :length],
                *(rest if step == 1 else np.repeat(rest, inner.count, axis=1)),
            ]
