"""Groups that permute the axes and negate cells, and a point of each of their orbits."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from operator import mul
from typing import TypeAlias

import numpy as np

from certificates import limits
from certificates.arrays import Array, batches
from certificates.costs import groups as costs
from certificates.meaning.box import Box
from certificates.meaning.formula import integer_type

# For each axis of a point's image, the axis j whose count it takes; or ~j, to take 1 minus that.
Permutation: TypeAlias = tuple[int, ...]

NUMBERED_POINTS = 2**61  # Three numbers of points still add up in 64 bits.


def source(entry: int) -> int:
    return ~entry if entry < 0 else entry


def composed(first: Permutation, second: Permutation) -> Permutation:
    return tuple(~first[~entry] if entry < 0 else first[entry] for entry in second)


def inverse(permutation: Permutation) -> Permutation:
    places = {source(entry): ~i if entry < 0 else i for i, entry in enumerate(permutation)}
    return tuple(places[axis] for axis in range(len(permutation)))


def negates(permutations: Sequence[Permutation]) -> bool:
    return any(entry < 0 for permutation in permutations for entry in permutation)


def moved_axes(permutation: Permutation) -> int:
    return sum(entry != axis for axis, entry in enumerate(permutation))


def strides(sizes: Sequence[int]) -> Array:
    """What one more on each axis adds to a point's number."""
    count = Box(tuple(sizes)).count
    limits.guard("points that a group permutes", count, NUMBERED_POINTS, limits.FEWER_POINTS)
    return np.array([*accumulate((size + 1 for size in sizes), mul, initial=1)][:-1], np.int64)


def image_total(permutation: Permutation, factors: Array) -> tuple[Array, int]:
    """The sum of factor_i * (count i of the image of t), as slopes . t + constant."""
    negated = np.array(permutation, np.int64) < 0
    slopes = np.zeros_like(factors)
    slopes[[*map(source, permutation)]] = np.where(negated, -factors, factors)
    return slopes, int(factors[negated].sum())


def elements(generators: Sequence[Permutation]) -> Iterator[Permutation]:
    """The group, with a preference for elements that move few axes. They prune the most."""
    seen = set(generators)
    pending = [(moved_axes(one), one) for one in seen]
    heapify(pending)
    inverses = [*map(inverse, generators)]
    while pending:
        _, element = heappop(pending)
        yield element
        for generator, undone in zip(generators, inverses, strict=True):
            product = composed(element, generator)
            for new in {product, composed(undone, product)} - seen:
                seen.add(new)
                heappush(pending, (moved_axes(new), new))


def least_points(box: Box, generators: Sequence[Permutation]) -> Array:
    """Points in dictionary order, among which is the first of every orbit.

    The counts are fixed one after another. A prefix is dropped once some element of the group is
    seen to take every point with that prefix to an earlier point.
    """
    tests = prefix_tests(box, costs.pruning_elements(elements(generators), box))
    kind = integer_type(max(box.sizes, default=0))
    points: Array = np.zeros((1, 0), kind)
    work = 0
    for size, (slopes, constants) in zip(box.sizes, tests, strict=True):
        work = costs.extension(work, len(points) * (size + 1), slopes.shape)
        counts: Array = np.arange(size + 1, dtype=kind)
        kept = []
        for batch in batches(len(points), costs.prefix_batch(size)):
            prefixes = np.repeat(points[batch], size + 1, axis=0)
            longer = np.column_stack([prefixes, np.resize(counts, len(prefixes))])
            for some in batches(len(slopes), costs.TESTS_AT_ONCE):
                longer = longer[(longer @ slopes[some].T + constants[some] >= 0).all(axis=1)]
            kept.append(longer)
        points = np.concatenate(kept)
    return points


def prefix_tests(box: Box, permutations: Sequence[Permutation]) -> list[tuple[Array, Array]]:
    """For each axis, affine functions of the counts so far, which are >= 0 at an orbit's first point.

    Each is an image's place in the dictionary minus the point's, on the first axes that are known
    in both.
    """
    places = strides(box.sizes[::-1])[::-1]
    axes = np.arange(len(places))
    tests: list[list[list[int]]] = [[] for _ in axes]
    for permutation in permutations:
        moved = np.array(permutation) != axes
        last_needed = np.maximum(axes, [*map(source, permutation)])
        known_at = np.maximum.accumulate(last_needed * moved)
        for axis in set(known_at[moved].tolist()):
            compared = places * (moved & (known_at <= axis))
            slopes, constant = image_total(permutation, compared)
            tests[axis].append([*(slopes - compared)[: axis + 1].tolist(), constant])
    tables = [np.array(rows, np.int64).reshape(-1, axis + 2) for axis, rows in enumerate(tests)]
    return [(table[:, :-1], table[:, -1]) for table in tables]
