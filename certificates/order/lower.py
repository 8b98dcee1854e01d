"""Rules that bound an order from below. Each returns the bound that it proves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief
from certificates.meaning.binomial import gain, passes, spread, transform
from certificates.meaning.formula import Formula, degree
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import abridge, name_text, point_text


@dataclass(frozen=True)
class Dual:
    rule: ClassVar[str] = "dual"
    points: tuple[int, ...]
    weights: tuple[int, ...]


@dataclass(frozen=True)
class Curve:
    """One polynomial in `t` for each axis, followed for t = 0..length."""

    rule: ClassVar[str] = "curve"
    coordinates: tuple[Formula, ...]
    length: int

    def points(self) -> Array:
        """The points in turn. A count outside every box is cut short, and stays outside."""
        limits.require(
            "coordinates on the curve", (self.length + 1) * len(self.coordinates), limits.POINTS
        )
        path = Predicate((Block("t", self.length),), ("max", 0, *self.coordinates))
        limits.require("work to follow the curve", (self.length + 1) * path.work, limits.WORK)
        points = np.empty((len(self.coordinates), self.length + 1), np.int64)
        for start in range(0, self.length + 1, path.batch):
            t = np.arange(start, min(start + path.batch, self.length + 1))
            for column, coordinate in zip(points, self.coordinates, strict=True):
                values = path.values(coordinate, [t])
                column[start : start + len(t)] = (
                    values.clip(-1, 2**62) if values.dtype == object else values
                )
        return points.T


def dual(predicate: Predicate, step: Dual, order: int) -> int:
    """Weights with the predicate's signs sum P + 1/2 to a positive number, if P is a perceptron for it.

    So no polynomial that they sum to zero is one.
    """
    annihilates(predicate, step, support(predicate, step), order - 1)
    return order


def support(predicate: Predicate, step: Dual) -> Array:
    """The witness's points, once each weight is seen to have the predicate's sign."""
    points = predicate.box.weighted(step.points, step.weights)
    if not step.points:
        raise Rejected("the witness has no points")
    signs = predicate.at(points)
    for i in np.flatnonzero(signs != np.where(np.array(step.weights, object) > 0, 1, -1))[:1]:
        state = {
            1: "accepted by the predicate",
            -1: "rejected by the predicate",
            0: "outside the promise",
        }[signs[i]]
        raise Rejected(
            f"figure {point_text(predicate, points[i])} is {state} but has weight {brief(step.weights[i])}"
        )
    return points


def annihilates(predicate: Predicate, step: Dual, points: Array, top: int) -> None:
    """Reject unless the weights sum every polynomial of degree <= top to zero. The cheaper of two sums decides."""
    box, names = predicate.box, list(predicate.axes)
    largest = sum(map(abs, step.weights)) * gain(box, top)
    # An axis on which the points are constant, or repeat another axis, adds no polynomial.
    axes = {
        column.tobytes(): i for i, column in enumerate(points.T) if column.min() < column.max()
    }.values()
    factors = [Factor(name_text(names[i]), points[:, i], 1, box.sizes[i]) for i in axes]
    work = box.count * passes(box, top) * max(6, limits.cost(largest))
    if box.count * max(1, limits.cost(largest) // 8) > limits.POINTS or work > walk(
        factors, step.weights, top
    ):
        vanishes(factors, step.weights, top)
        return
    limits.require("work to sum the terms", work, limits.WORK)
    weights = np.array(step.weights, np.int64 if largest < 2**62 else object)
    sums = transform(spread(box, step.points, weights), box, top, transposed=True)
    for term in box.points(
        np.flatnonzero((sums != 0) & (box.totals([1] * len(box.sizes)) <= top))[:1]
    ):
        raise Rejected(f"the weights do not sum the term {point_text(predicate, term)} to zero")


@dataclass(frozen=True)
class Factor:
    """A polynomial's values at the witness's points. Its powers above `most` are sums of lower ones."""

    name: str
    values: Array
    degree: int
    most: int


def walk(factors: Sequence[Factor], weights: Sequence[int], top: int) -> int:
    """The work of `vanishes`."""
    if (len(factors) + 1) * top > 2**20:
        return limits.WORK + 1
    products = [1] + [0] * top  # by degree
    for factor in factors:
        for d in range(factor.degree, top + 1):
            products[d] += products[d - factor.degree]
        for d in range(top, (factor.most + 1) * factor.degree - 1, -1):
            products[d] -= products[d - (factor.most + 1) * factor.degree]
    bits = max(map(abs, weights)).bit_length() + top * max(
        [int(f.values.max()).bit_length() for f in factors] + [0]
    )
    share = 8 if all(factor.most == 1 for factor in factors) else 1  # Most masks miss most figures.
    return sum(products) * (
        (len(weights) // share + 1) * limits.BIG * (1 + bits // 2048) + 2 * limits.CALL
    )


def vanishes(factors: Sequence[Factor], weights: Sequence[int], top: int) -> None:
    """Reject unless the weights sum to zero every product of the factors that has degree <= top."""
    limits.require("work to sum the terms", walk(factors, weights, top), limits.WORK)
    pending: list[
        tuple[tuple[int, ...], int, Array, Array]
    ]  # factors chosen, degree left, where and what they weigh
    pending = [((), top, np.arange(len(weights)), np.array(weights, object))] if top >= 0 else []
    while pending:
        chosen, room, rows, products = pending.pop()
        if products.sum() != 0:
            term = abridge("*".join(factors[i].name for i in chosen)) or "1"
            raise Rejected(f"the weights do not sum the term {term} to zero")
        for i in range(max(chosen, default=0), len(factors) if room else 0):
            factor = factors[i]
            if (
                factor.degree <= room
                and chosen.count(i) < factor.most
                and (on := factor.values[rows] != 0).any()
            ):
                values = factor.values[rows[on]]
                grown = (
                    products[on] if (values == 1).all() else products[on] * values.astype(object)
                )
                pending.append(((*chosen, i), room - factor.degree, rows[on], grown))


def curve(predicate: Predicate, step: Curve) -> int:
    """A polynomial of degree d has degree <= d*e along a curve of degree e, so it changes sign at most d*e times."""
    if len(step.coordinates) != len(predicate.axes) or not step.coordinates:
        raise Rejected(f"the box has {len(predicate.axes)} axes, the curve {len(step.coordinates)}")
    predicate.afford(step.length + 1)
    points = step.points()
    degrees = [found for found in map(degree, step.coordinates) if found is not None]
    if len(degrees) < len(step.coordinates):
        raise Rejected("a coordinate is not a polynomial")
    for t in np.flatnonzero(((points < 0) | (points > np.array(predicate.box.sizes))).any(axis=1))[
        :1
    ]:
        raise Rejected(f"the curve leaves the box at t = {t}")
    signs = predicate.at(points)
    changes = int(np.count_nonzero(np.diff(signs[signs != 0])))
    return -(-changes // max(1, *degrees))
