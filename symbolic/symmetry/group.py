"""Permutations of the axes that keep a predicate, and its linear programs reduced by them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from operator import mul

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.binomial import basis
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import rewritten
from certificates.order.swaps import swappable
from symbolic.symmetry.blocks import interchangeable, tabulable, rare_sample


@dataclass(frozen=True)
class Symmetry:
    """Classes of axes that the formula itself shows can be swapped, and further permutations seen in the table."""

    box: Box
    classes: tuple[tuple[int, ...], ...] = ()
    further: tuple[tuple[int, ...], ...] = ()

    @cached_property
    def generators(self) -> list[tuple[int, ...]]:
        axes = len(self.box.sizes)
        return [
            *(swap(axes, a, b) for members in self.classes for a, b in pairwise(members)),
            *self.further,
        ]

    def sort(self, points: Array) -> Array:
        """Each point with the counts in every class falling."""
        points = points.copy()
        for members in self.classes:
            if len(members) > 1:
                points[:, members] = -np.sort(-points[:, members], axis=1)
        return points

    def orbits(self, points: Array) -> Array:
        """For a set of points that the symmetry keeps: the place of the first point in each one's orbit."""
        numbers: Array = np.array(self.box.numbers(points), self.box.kind)
        order = np.argsort(numbers)
        images = [
            self.sort(points),
            *(points[:, permutation] for permutation in self.generators if self.further),
        ]
        places = [
            order[np.searchsorted(numbers[order], self.box.numbers(image))] for image in images
        ]
        first = places[0]
        while self.further:
            previous = first
            for place in places:
                first = np.minimum(first, first[place])
            if np.array_equal(first, previous):
                break
        return np.asarray(first)

    def orbit(self, point: tuple[int, ...]) -> list[tuple[int, ...]]:
        found, pending = {point}, [point]
        for current in pending:
            images = {
                tuple(map(current.__getitem__, permutation)) for permutation in self.generators
            } - found
            found |= images
            pending += images
        return pending


def swap(axes: int, a: int, b: int) -> tuple[int, ...]:
    return tuple(b if axis == a else a if axis == b else axis for axis in range(axes))


def symmetry(predicate: Predicate) -> Symmetry:
    """Swaps of equal blocks, and the reflections of grids."""
    names, box = list(predicate.axes), predicate.box
    classes: list[list[int]] = []
    comparable = len(names) ** 2 * predicate.work <= 2**20 and max(box.sizes, default=0) > 1
    for axis, name in enumerate(names):
        found = next(
            (c for c in (classes if comparable else ()) if swappable(predicate, names[c[0]], name)),
            None,
        )
        if found is None:
            classes.append([axis])
        else:
            found.append(axis)
    candidates = reflections(predicate)
    if box.count <= 2**22:
        firsts = [members[0] for members in classes if box.sizes[members[0]] > 1]
        candidates += [
            swap(len(names), a, b)
            for a in firsts
            for b in firsts
            if a < b and box.sizes[a] == box.sizes[b]
        ]
    further = [one for one in candidates if tabulable(predicate) and keeps(predicate, one)]
    return Symmetry(box, tuple(map(tuple, classes)), tuple(further))


def reflections(predicate: Predicate) -> list[tuple[int, ...]]:
    found, axes = [], list(range(len(predicate.axes)))
    for grid in predicate.grids:
        start = list(predicate.axes).index(next(iter(grid.axes)))
        cells = np.arange(start, start + grid.size).reshape(-1, grid.width)
        for image in (cells[::-1], cells[:, ::-1], cells.T):
            if image.shape == cells.shape and (image != cells).any():
                found.append((*axes[:start], *image.ravel().tolist(), *axes[start + grid.size :]))
    return found


def keeps(predicate: Predicate, permutation: tuple[int, ...]) -> bool:
    box, table, sample = predicate.box, predicate.table, rare_sample(predicate)
    if (table[sample] != table[list(box.numbers(box.points(sample)[:, permutation]))]).any():
        return False
    strides = list(accumulate((size + 1 for size in box.sizes), mul, initial=1))
    return np.array_equal(table, table[box.totals([strides[axis] for axis in permutation])])


def terms_up_to(box: Box, degree: int) -> Array:
    """The exponents of all terms of at most this degree."""
    degrees, steps = np.zeros(1, np.int64), []
    for size in box.sizes:  # Each term so far is continued with every power that it has room for.
        powers, earlier = np.nonzero(np.arange(min(size, degree) + 1)[:, None] <= degree - degrees)
        limits.require("exponents of terms", len(powers) * len(box.sizes), limits.POINTS // 4)
        degrees = degrees[earlier] + powers
        steps.append((powers, earlier))
    terms, places = np.zeros((len(degrees), len(box.sizes)), np.int64), np.arange(len(degrees))
    for axis, (powers, earlier) in reversed(list(enumerate(steps))):
        terms[:, axis], places = powers[places], earlier[places]
    return terms


class Columns:
    """The polynomials of at most a degree that a symmetry keeps: one unknown weight for each orbit of terms."""

    def __init__(self, kept: Symmetry, degree: int) -> None:
        terms = terms_up_to(kept.box, degree)
        first = kept.orbits(terms)
        order = np.lexsort((first, terms.sum(axis=1)))
        self.box, self.degree, self.terms = kept.box, degree, terms[order]
        self.starts = np.flatnonzero(np.diff(first[order], prepend=-1))
        self.lengths = np.diff(self.starts, append=len(terms))

    def __len__(self) -> int:
        return len(self.starts)

    def at(self, points: Array) -> Array:
        """Each column's polynomial at each point."""
        batch = max(1, 2**21 // len(self.terms))
        parts = [
            self.summed(points[start : start + batch])
            for start in range(0, max(len(points), 1), batch)
        ]
        return np.concatenate(parts)

    @cached_property
    def masks(self) -> Array:
        return np.array(self.box.numbers(self.terms), np.uint32)

    def summed(self, points: Array) -> Array:
        if self.box.count == 1 << len(self.box.sizes) <= 2**32:
            white = ~np.array(self.box.numbers(points), np.uint32)
            values = ((self.masks[:, None] & white) == 0).view(np.int8)
            total = values[self.starts].astype(np.int8 if self.lengths.max() < 128 else np.int64)
            for i in range(1, self.lengths.max()):
                longer = self.lengths > i
                total[longer] += values[self.starts[longer] + i]
            return np.asarray(total.T)
        return np.add.reduceat(basis(points, self.terms).T, self.starts).T

    def spread(self, weights: Array) -> Array:
        """A weight for each term."""
        return np.repeat(weights, self.lengths)


def deciding_rows(predicate: Predicate, degree: int) -> Array:
    """The order is at most `degree` exactly when rows . w >= 1 has a solution. There is a row for each orbit."""
    while step := interchangeable(predicate):
        predicate = rewritten(predicate, step)[0]
    kept = symmetry(predicate)
    defined = np.flatnonzero(predicate.table)
    points = predicate.box.points(defined)
    chosen = np.unique(kept.orbits(points))
    columns = Columns(kept, degree)
    limits.require("entries of the program", len(chosen) * len(columns), 2 * limits.POINTS)
    return np.asarray(
        columns.at(points[chosen]) * predicate.table[defined[chosen], None].astype(np.int64)
    )
