"""Systems of vectors, on all of which a separator is positive. They work alike on floats and on Python's integers."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.separability import Data


def least(values: Array, count: int) -> Array:
    """The places of the least values, in rising order."""
    places = (
        np.argpartition(values, count)[:count] if count < len(values) else np.arange(len(values))
    )
    return np.asarray(places[np.argsort(values[places])])


@dataclass(frozen=True)
class Leads:
    """Vector row * classes + rival gives a machine's lead at that row over that rival. Classes count from 0."""

    points: Array
    own: Array
    classes: int

    @property
    def unknowns(self) -> int:
        return int(self.points.shape[1] * (1 if self.classes == 2 else self.classes))

    @property
    def numbers(self) -> Array:
        return np.flatnonzero(self.own[:, None] != np.arange(self.classes))

    def vectors(self, numbers: Array) -> Array:
        rows, rivals = np.divmod(numbers, self.classes)
        blocks = np.zeros((len(rows), self.classes, self.points.shape[1]), self.points.dtype)
        blocks[np.arange(len(rows)), self.own[rows]] = self.points[rows]
        blocks[np.arange(len(rows)), rivals] = -self.points[rows]
        return blocks.reshape(len(rows), -1)[:, -self.unknowns :]

    def lowest(self, weights: Array, count: int) -> tuple[Array, Array]:
        """The numbers of some vectors on which the weights are low, the lowest first, and the values there."""
        scores = self.points @ weights.reshape(-1, self.points.shape[1]).T
        if self.classes == 2:
            scores = np.hstack([np.zeros_like(scores), scores])
        numbers = self.numbers
        rows, rivals = np.divmod(numbers, self.classes)
        values = scores[rows, self.own[rows]] - scores[rows, rivals]
        places = least(values, count)
        return numbers[places], values[places]


@dataclass(frozen=True)
class Differences:
    """Vector i * rows + j is row i, of the second class, less row j, of the first. No bias takes part."""

    points: Array
    own: Array

    @property
    def unknowns(self) -> int:
        return int(self.points.shape[1])

    def vectors(self, numbers: Array) -> Array:
        above, below = np.divmod(numbers, len(self.points))
        return np.asarray(self.points[above] - self.points[below])

    def lowest(self, weights: Array, count: int) -> tuple[Array, Array]:
        scores = self.points @ weights
        above, below = np.flatnonzero(self.own == 1), np.flatnonzero(self.own == 0)
        above, below = above[least(scores[above], count)], below[least(-scores[below], count)]
        # Each low row meets the other class's worst row, and its row of the same rank.
        both = min(len(above), len(below))
        i = np.concatenate([above, np.full(len(below) - 1, above[0]), above[1:both]])
        j = np.concatenate([np.full(len(above), below[0]), below[1:], below[1:both]])
        return i * len(self.points) + j, scores[i] - scores[j]


System: TypeAlias = Leads | Differences


def leads(data: Data, classes: tuple[int, ...]) -> tuple[Leads, Array]:
    """The system on the rows of these classes, in the data's order, and those rows."""
    places = np.full(len(data.labels), -1)
    for place, label in enumerate(classes):
        places[data.members[label]] = place
    rows = np.flatnonzero(places >= 0)
    return Leads(data.points[rows], places[rows], len(classes)), rows
