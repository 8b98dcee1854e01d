"""Permutations of the axes that keep a predicate, and its linear programs reduced by them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from math import factorial, prod

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import basis, term_bound
from certificates.arithmetic.groups import Permutation, strides
from certificates.arithmetic.orbit_sums import least_in_orbits
from certificates.arrays import Array, exact_type
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.swaps import swappable
from symbolic.symmetry.blocks import (
    COMPARED_POINTS,
    equivalence_classes,
    interchangeable,
    rare_sample,
    tabulable,
)
from symbolic.symmetry.reduction import reduced

COMPARED_PARTS = 2**20  # the most work to compare the formula with itself under every swap
BATCH_ENTRIES = 2**21  # values of terms at points, held at a time


@dataclass(frozen=True)
class Symmetry:
    """A group of permutations of the axes.

    The formula itself shows that the axes in each of `classes` can be swapped. The table shows that
    the further `permutations` keep the predicate.
    """

    box: Box
    classes: tuple[tuple[int, ...], ...] = ()
    permutations: tuple[Permutation, ...] = ()

    @cached_property
    def generators(self) -> list[Permutation]:
        axes = len(self.box.sizes)
        swaps = [swap(axes, a, b) for members in self.classes for a, b in pairwise(members)]
        return [*swaps, *self.permutations]

    @property
    def size(self) -> int:
        """Roughly: each further permutation is taken to double it."""
        return prod(factorial(len(members)) for members in self.classes) << len(self.permutations)

    def sort(self, points: Array) -> Array:
        """Each point with the counts in every class falling."""
        points = points.copy()
        for members in self.classes:
            if len(members) > 1:
                points[:, members] = -np.sort(-points[:, members], axis=1)
        return points

    def orbits(self, points: Array) -> Array:
        """For a set of points that the group keeps: the place of one point in each one's orbit."""
        numbers: Array = np.array(self.box.numbers(points), self.box.kind)
        order = np.argsort(numbers)

        def places(images: Array) -> Array:
            return np.asarray(order[np.searchsorted(numbers[order], self.box.numbers(images))])

        in_order = places(self.sort(points))
        if not self.permutations:
            return in_order
        moves = [places(points[:, generator]) for generator in self.generators]
        return np.asarray(in_order[least_in_orbits(len(points), [in_order, *moves])])

    def orbit(self, point: tuple[int, ...]) -> list[tuple[int, ...]]:
        seen, orbit = {point}, [point]
        for current in orbit:
            images = {tuple(current[axis] for axis in generator) for generator in self.generators}
            orbit += images - seen
            seen |= images
        return orbit


def swap(axes: int, a: int, b: int) -> Permutation:
    permutation = list(range(axes))
    permutation[a], permutation[b] = b, a
    return tuple(permutation)


def symmetry(predicate: Predicate) -> Symmetry:
    """Swaps of equal blocks, and the reflections of grids."""
    box, classes = predicate.box, swappable_classes(predicate)
    candidates = reflections(predicate)
    if box.count <= COMPARED_POINTS:
        blocks = [members[0] for members in classes if box.sizes[members[0]] > 1]
        pairs = [(a, b) for a, b in combinations(blocks, 2) if box.sizes[a] == box.sizes[b]]
        candidates += [swap(len(box.sizes), a, b) for a, b in pairs]
    permutations = [one for one in candidates if tabulable(predicate) and keeps(predicate, one)]
    return Symmetry(box, tuple(map(tuple, classes)), tuple(permutations))


def swappable_classes(predicate: Predicate) -> list[list[int]]:
    names = list(predicate.axes)
    has_blocks = max(predicate.box.sizes, default=0) > 1
    if not has_blocks or len(names) ** 2 * predicate.work > COMPARED_PARTS:
        return [[axis] for axis in range(len(names))]
    return equivalence_classes(
        range(len(names)), lambda a, b: swappable(predicate, names[a], names[b])
    )


def reflections(predicate: Predicate) -> list[Permutation]:
    """Of each grid: top to bottom, left to right, and in the diagonal of a square."""
    permutations, axes = [], list(range(len(predicate.axes)))
    for grid in predicate.grids:
        start = list(predicate.axes).index(next(iter(grid.axes)))
        end = start + grid.size
        cells = np.arange(start, end).reshape(-1, grid.width)
        for image in (cells[::-1], cells[:, ::-1], cells.T):
            if image.shape == cells.shape and (image != cells).any():
                permutations.append((*axes[:start], *image.ravel().tolist(), *axes[end:]))
    return permutations


def keeps(predicate: Predicate, permutation: Permutation) -> bool:
    box, table, sample = predicate.box, predicate.table, rare_sample(predicate)
    images = list(box.numbers(box.points(sample)[:, permutation]))
    if (table[sample] != table[images]).any():
        return False
    factors = strides(box.sizes)[list(permutation)]
    return np.array_equal(table, table[box.totals(factors.tolist())])


def terms_up_to(box: Box, degree: int) -> Array:
    """The exponents of all terms of at most this degree, by rising number.

    The checker lists their numbers in plain Python, which takes ten times as long.
    """
    degrees, steps = np.zeros(1, np.int64), []
    for size in box.sizes:  # Each term so far is continued with every power that it has room for.
        powers, earlier = np.nonzero(np.arange(min(size, degree) + 1)[:, None] <= degree - degrees)
        limits.require(
            f"terms of degree up to {degree}, times blocks and cells",
            len(powers) * len(box.sizes),
            limits.POINTS // 4,
            advice="try fewer cells, or give interchangeable cells as one block",
        )
        degrees = degrees[earlier] + powers
        steps.append((powers, earlier))
    terms, places = np.zeros((len(degrees), len(box.sizes)), np.int64), np.arange(len(degrees))
    for axis, (powers, earlier) in reversed(list(enumerate(steps))):
        terms[:, axis] = powers[places]
        places = earlier[places]
    return terms


class Columns:
    """The columns of a linear program: the sum of each orbit of terms, up to a degree.

    They span the polynomials that the group keeps. `terms` lists the orbits one after another.
    """

    def __init__(self, group: Symmetry, degree: int, terms: Array | None = None) -> None:
        """Given `terms` must have every part of each, so that they span as their Walsh terms do."""
        terms = terms_up_to(group.box, degree) if terms is None else terms
        labels = group.orbits(terms)
        order = np.lexsort((labels, terms.sum(axis=1)))
        self.group, self.box, self.degree = group, group.box, degree
        self.terms = terms[order]
        self.starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
        self.lengths = np.diff(self.starts, append=len(terms))

    def __len__(self) -> int:
        return len(self.starts)

    def term_weights(self, weights: Array) -> Array:
        """From a weight for each column, a weight for each term."""
        return np.repeat(weights, self.lengths)

    def at(self, points: Array) -> Array:
        """A row for each point: each column's value there."""
        if self.box.count == 2 ** len(self.box.sizes) <= 2**32:
            rows, terms = self.rows_of_masks, len(self.terms)
        elif max(map(len, self.group.classes), default=0) > 2:
            rows, terms = self.rows_by_classes, len(self.sorted_places)
        else:
            rows, terms = self.rows_by_terms, len(self.terms)
        batch = max(1, BATCH_ENTRIES // terms)
        starts = range(0, max(len(points), 1), batch)
        return np.concatenate([rows(points[start : start + batch]) for start in starts])

    def rows_by_terms(self, points: Array) -> Array:
        return self.orbit_sums(basis(points, self.terms).T, self.starts)

    @cached_property
    def masks(self) -> Array:
        return np.array(self.box.numbers(self.terms), np.uint32)

    def rows_of_masks(self, points: Array) -> Array:
        """On single cells, a mask is 1 where none of its cells is white."""
        white = ~np.array(self.box.numbers(points), np.uint32)
        values = (self.masks[:, None] & white) == 0
        return self.orbit_sums(values.view(np.int8), self.starts)

    @cached_property
    def sorted_places(self) -> Array:
        """The terms whose powers fall in every class."""
        return np.flatnonzero((self.group.sort(self.terms) == self.terms).all(axis=1))

    def rows_by_classes(self, points: Array) -> Array:
        """Sums each sorted term over all its arrangements, without listing them."""
        terms = self.terms[self.sorted_places]
        kind = exact_type(term_bound(self.box, self.degree))
        values: Array = np.ones((len(terms), len(points)), kind)
        for members in self.group.classes:
            values *= arrangement_sums(points[:, members], terms[:, members], kind)
        return self.orbit_sums(values, np.searchsorted(self.sorted_places, self.starts))

    @staticmethod
    def orbit_sums(values: Array, starts: Array) -> Array:
        """From a row for each term, a column for each run of them. NumPy's reduceat is slower."""
        lengths = np.diff(starts, append=len(values))
        sums = values[starts]
        if sums.dtype == np.int8 and lengths.max() > np.iinfo(np.int8).max:
            sums = sums.astype(np.int64)
        for offset in range(1, lengths.max()):
            longer = lengths > offset
            sums[longer] += values[starts[longer] + offset]
        return np.asarray(sums.T)


def arrangement_sums(points: Array, terms: Array, kind: type) -> Array:
    """A row for each term with falling powers: its distinct arrangements, summed at each point.

    The last axis takes one of the powers, and the others are arranged on the axes before it.
    """
    powers = np.arange(terms.max() + 1)[:, None]
    binomials: list[Array] = [basis(counts[:, None], powers).T.astype(kind) for counts in points.T]
    sums: dict[tuple[int, ...], Array] = {(): np.ones(len(points), kind)}

    def summed(term: tuple[int, ...]) -> Array:
        if term not in sums:
            last_axis = binomials[len(term) - 1]
            places = {power: place for place, power in enumerate(term)}
            parts = [
                last_axis[power] * summed(term[:i] + term[i + 1 :]) for power, i in places.items()
            ]
            sums[term] = np.sum(parts, axis=0)
        return sums[term]

    return np.array([summed(tuple(term)) for term in terms.tolist()])


def representatives(predicate: Predicate, group: Symmetry) -> tuple[Array, Array]:
    """One point of each orbit inside the promise, and its sign."""
    defined = np.flatnonzero(predicate.table)
    points = predicate.box.points(defined)
    chosen = np.unique(group.orbits(points))
    return points[chosen], predicate.table[defined[chosen]].astype(np.int64)


def deciding_rows(predicate: Predicate, degree: int) -> Array:
    """A row for each orbit. The order is at most `degree` just when rows . w >= 1 is solvable."""
    predicate = reduced(predicate, interchangeable).predicate
    group = symmetry(predicate)
    points, signs = representatives(predicate, group)
    columns = Columns(group, degree)
    limits.require(
        "entries of the program",
        len(points) * len(columns),
        2 * limits.POINTS,
        advice="try a lower degree or fewer cells",
    )
    return np.asarray(columns.at(points) * signs[:, None])
