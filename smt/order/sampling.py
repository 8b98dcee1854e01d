"""Points worth trying first, in a box that is too large to try whole."""

from __future__ import annotations  # so that numpy.random loads on first use

from dataclasses import dataclass
from math import prod

import numpy as np

from certificates.arrays import Array
from certificates.meaning.formula import Formula, degree, nodes
from certificates.meaning.predicate import Predicate

HYPERPLANES = 256  # Each costs a pass over the sub-boxes of a cover, so later ones are ignored.
HYPERPLANE_WEIGHT = 3  # A landmark is so much likelier to lie near a hyperplane than near a face.
DENSITY_SHAPE = 0.8  # of a beta distribution: sparse and dense figures are a little more likely

# A comparison of x with 0 changes between x + shift <= 0 and x + shift >= 1, for these shifts.
SHIFTS = {"gt": (0,), "le": (0,), "ge": (1,), "lt": (1,), "eq": (0, 1), "ne": (0, 1)}


@dataclass(frozen=True)
class Hyperplane:
    """Where a linear comparison changes: between slopes . t + constant <= 0 and >= 1."""

    slopes: Array
    constant: int


def linear_form(formula: Formula, axes: dict[str, int]) -> Array:
    """The slopes of a formula of degree at most 1, and then its constant."""
    form = np.zeros(len(axes) + 1, object)
    if isinstance(formula, str):
        form[axes[formula]] = 1
        return form
    if isinstance(formula, int):
        form[-1] = formula
        return form
    operator, *operands = formula
    forms = [linear_form(operand, axes) for operand in operands]
    if operator == "add":
        return np.asarray(sum(forms))
    if operator == "pow":
        base, exponent = forms[0], operands[1]
        return base if exponent == 1 else linear_form(base[-1] ** exponent, axes)
    *constants, varying = sorted(forms, key=lambda factor: factor[:-1].any())
    return np.asarray(varying * prod(factor[-1] for factor in constants))


def hyperplanes(predicate: Predicate) -> list[Hyperplane]:
    """Of the linear comparisons in the formula and the promise, where 64 bits hold their values."""
    axes = {name: axis for axis, name in enumerate(predicate.axes)}
    sizes = np.array(predicate.box.sizes, object)
    planes: list[Hyperplane] = []
    for part in nodes(("max", predicate.formula, predicate.given)):
        if len(planes) >= HYPERPLANES:
            break
        if not isinstance(part, tuple) or part[0] not in SHIFTS or degree(("add", *part[1:])) != 1:
            continue
        operator, left, right = part
        form = linear_form(left, axes) - linear_form(right, axes)
        slopes, constant = form[:-1], form[-1]
        if np.abs(slopes) @ sizes + abs(constant) < 2**61:
            slopes = slopes.astype(np.int64)
            planes += [Hyperplane(slopes, constant + shift) for shift in SHIFTS[operator]]
    return planes


def most_shared_first(predicate: Predicate, planes: list[Hyperplane]) -> list[int]:
    """The axes, those in the most hyperplanes first."""

    def uses(axis: int) -> int:
        return sum(bool(plane.slopes[axis]) for plane in planes)

    return sorted(range(len(predicate.axes)), key=uses, reverse=True)


def crossing(plane: Hyperplane, points: Array, axis: int) -> Array:
    """With the other counts as at each point, the last count on this axis before the hyperplane."""
    slope = int(plane.slopes[axis])
    rest = points @ plane.slopes - points[:, axis] * slope + plane.constant
    return np.asarray(-rest // slope if slope > 0 else (rest - 1) // -slope)


def distances(random: np.random.Generator, size: int, count: int) -> Array:
    """From 0 to size, as likely in one octave as in another."""
    logarithms = random.random(count) * np.log(size + 2.0)
    return np.asarray(np.exp(logarithms).astype(np.int64) - 1)


def landmarks(predicate: Predicate, random: np.random.Generator, count: int) -> Array:
    """Points at geometric distances from the faces of the box and from the hyperplanes."""
    sizes = predicate.box.sizes
    if max(sizes, default=1) == 1:
        draws = random.random((count, len(sizes)))
        densities = random.beta(DENSITY_SHAPE, DENSITY_SHAPE, (count, 1))
        return np.asarray(draws < densities, np.int64)
    planes = hyperplanes(predicate)
    order = most_shared_first(predicate, planes)
    points = np.zeros((count, len(sizes)), np.int64)
    for place, axis in enumerate(order):
        size, later = sizes[axis], order[place + 1 :]
        closing = [
            plane for plane in planes if plane.slopes[axis] and not plane.slopes[later].any()
        ]
        faces = [np.full(count, -1), np.full(count, size)]
        crossings = [crossing(plane, points, axis) for plane in closing]
        cuts = np.array(faces + crossings * HYPERPLANE_WEIGHT)
        cut = cuts[random.integers(len(cuts), size=count), np.arange(count)]
        distance = distances(random, size, count)
        above = (cut < 0) | ((cut < size) & (random.random(count) < 0.5))
        points[:, axis] = np.clip(np.where(above, cut + 1 + distance, cut - distance), 0, size)
    return points


def neighbours(
    points: Array, sizes: tuple[int, ...], random: np.random.Generator, count: int
) -> Array:
    """Random moves from these points: on a few axes, or on all, which keeps their differences."""
    starts = points[random.integers(len(points), size=count)]
    lengths = 1 + distances(random, max(sizes), count) // 2
    steps = lengths * random.choice([-1, 1], count)
    draws = random.random(starts.shape)
    moving = draws < random.choice([1 / len(sizes), 2 / len(sizes), 1], (count, 1))
    return np.asarray(np.clip(starts + moving * steps[:, None], 0, sizes))


def levelled(
    points: Array, members: tuple[int, ...], size: int, random: np.random.Generator
) -> Array:
    """These sorted points, each with a random run of the axes of a class set to one count.

    A symmetric polynomial of low degree is extreme where the counts take few different values.
    """
    first, last = np.sort(random.integers(len(members), size=(2, len(points), 1)), axis=0)
    in_run = (first <= np.arange(len(members))) & (np.arange(len(members)) <= last)
    distance = distances(random, size, len(points))
    counts = np.where(random.random(len(points)) < 0.5, distance, size - distance)
    points = points.copy()
    points[:, members] = np.where(in_run, counts[:, None], points[:, members])
    return points
