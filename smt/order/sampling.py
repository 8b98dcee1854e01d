"""Points worth trying first, in a box that is too large to try whole."""

from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from certificates.meaning.formula import INEQUALITIES, Formula, degree, nodes
from certificates.meaning.predicate import Predicate


@dataclass(frozen=True)
class Wall:
    """A linear comparison: it changes between slopes . t + constant <= 0 and >= 1."""

    slopes: Array
    constant: int


def linear(formula: Formula, axis: dict[str, int]) -> Array:
    """The slopes of a formula of degree 1, and then its constant."""
    form = np.zeros(len(axis) + 1, object)
    if not isinstance(formula, tuple):
        form[axis.get(formula, -1) if isinstance(formula, str) else -1] = (
            1 if isinstance(formula, str) else formula
        )
        return form
    parts = sorted(
        (linear(operand, axis) for operand in formula[1:]), key=lambda part: part[:-1].any()
    )
    if formula[0] == "pow":
        return (
            linear(formula[1], axis)
            if formula[2] == 1
            else linear(linear(formula[1], axis)[-1] ** formula[2], axis)
        )
    return np.asarray(
        sum(parts)
        if formula[0] == "add"
        else parts[-1] * np.prod([1, *(p[-1] for p in parts[:-1])], dtype=object)
    )


def walls(predicate: Predicate) -> list[Wall]:
    axis, found = {name: i for i, name in enumerate(predicate.axes)}, []
    for part in nodes(("max", predicate.formula, predicate.given)):
        if (
            isinstance(part, tuple)
            and part[0] in (*INEQUALITIES, "eq", "ne")
            and degree(("add", *part[1:])) == 1
        ):
            form = linear(part[1], axis) - linear(part[2], axis)
            shifts = {"gt": (0,), "le": (0,), "ge": (1,), "lt": (1,)}.get(part[0], (0, 1))
            if np.abs(form[:-1]) @ np.array(predicate.box.sizes, object) + abs(form[-1]) < 2**61:
                found += [Wall(form[:-1].astype(np.int64), form[-1] + shift) for shift in shifts]
        if len(found) >= 256:
            break
    return found


def shared_first(predicate: Predicate, found: list[Wall]) -> list[int]:
    """The axes, those in the most walls first."""
    return sorted(
        range(len(predicate.axes)), key=lambda axis: -sum(bool(wall.slopes[axis]) for wall in found)
    )


def crossing(wall: Wall, points: Array, axis: int) -> Array:
    """With the other counts as at each point, the last count on this axis before the wall."""
    slope = int(wall.slopes[axis])
    rest = points @ wall.slopes - points[:, axis] * slope + wall.constant
    return np.asarray(-rest // slope if slope > 0 else (rest - 1) // -slope)


def offsets(random: np.random.Generator, size: int | Array, count: int) -> Array:
    """Distances 0..size, as likely in one octave as in another."""
    return np.asarray(np.exp(random.random(count) * np.log(size + 2.0) * 1.0).astype(np.int64) - 1)


def landmarks(predicate: Predicate, random: np.random.Generator, count: int) -> Array:
    """Points at geometric distances from the faces of the box and from the predicate's walls."""
    sizes = predicate.box.sizes
    if max(sizes, default=1) == 1:
        return (random.random((count, len(sizes))) < random.beta(0.8, 0.8, (count, 1))).astype(
            np.int64
        )
    found, points = walls(predicate), np.zeros((count, len(sizes)), np.int64)
    order = shared_first(predicate, found)
    for place, axis in enumerate(order):
        closing = [
            wall
            for wall in found
            if wall.slopes[axis] and not wall.slopes[order[place + 1 :]].any()
        ]
        cuts = [
            np.full(count, -1),
            np.full(count, sizes[axis]),
            *(crossing(wall, points, axis) for wall in closing * 3),
        ]
        cut, away = (
            np.array(cuts)[random.integers(len(cuts), size=count), np.arange(count)],
            offsets(random, sizes[axis], count),
        )
        up = (cut < 0) | ((cut < sizes[axis]) & (random.random(count) < 0.5))
        points[:, axis] = np.clip(np.where(up, cut + 1 + away, cut - away), 0, sizes[axis])
    return points


def neighbours(
    points: Array, sizes: tuple[int, ...], random: np.random.Generator, count: int
) -> Array:
    """Random moves from these points: one step on a few axes, or on all at once, which keeps their differences."""
    start = points[random.integers(len(points), size=count)]
    step = (1 + offsets(random, max(sizes), count) // 2) * random.choice([-1, 1], count)
    moving = random.random(start.shape) < random.choice(
        [1 / len(sizes), 2 / len(sizes), 1], (count, 1)
    )
    return np.asarray(np.clip(start + moving * step[:, None], 0, sizes))
