"""What it costs to work on the orbits of a group.

The number of orbits is not known in advance, so a walk pays for each stage before it takes it.
"""

from collections.abc import Sequence

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.box import Box

GENERATORS = 2**7  # A group on 61 axes needs fewer.
TERMS = 2**23
FACTORS = 2**20  # values of binomials, for all the axes
COUNTS = 2**28  # in the list of points; most take a byte
BATCH_ENTRIES = 2**22
GATHER = 8  # An access to a random place in memory is so much slower than an addition.

# More elements of the group prune more points, but each costs a test at every prefix.
ELEMENTS_PER_AXIS = 16
CACHED_ENTRIES = 2**16  # So many stay in the processor's cache.

MORE_SYMMETRY = "try fewer cells, or a predicate with more symmetries"


def pruning_elements(box: Box) -> int:
    """How many elements of the group to test each prefix with."""
    return ELEMENTS_PER_AXIS * len(box.sizes)


def prefix_batch(sizes: Sequence[int], advances: int) -> int:
    """How many prefixes to extend at once, if the free axes have these sizes."""
    counts = sizes[0] + 1 if sizes else 1
    return max(1, CACHED_ENTRIES // (counts * (advances + GATHER)))


class Walk:
    """The work and memory of listing the least points, added up as they are spent."""

    def __init__(self, axes: int) -> None:
        self.axes, self.work, self.points = axes, 0, 0

    def extend(self, prefixes: int, advances: int) -> None:
        entries = prefixes * (advances + GATHER)
        limits.require(
            "numbers to hold for one line of points", entries, limits.POINTS, "try smaller blocks"
        )
        self.work += 4 * entries + prefixes * self.axes + 32 * limits.CALL
        limits.require("work to list the orbits", self.work, limits.WORK, MORE_SYMMETRY)

    def keep(self, points: int) -> None:
        self.points += points
        what = "counts in the points that stand for the orbits"
        limits.require(what, self.points * self.axes, COUNTS, MORE_SYMMETRY)


def term_count(box: Box, degree: int) -> int:
    """The number of terms up to this degree."""
    by_degree = np.array([1] + [0] * degree, object)
    for size in box.sizes:
        by_degree = np.cumsum(by_degree)
        by_degree[size + 1 :] = by_degree[size + 1 :] - by_degree[: -size - 1]
    return int(by_degree.sum())


def term_orbits(box: Box, degree: int, generators: int) -> None:
    factors = (degree + 1) * sum((size + 1 for size in box.sizes), 1)
    limits.require("counts times powers", factors, FACTORS, "try smaller blocks")
    terms = term_count(box, degree)
    limits.require(f"terms of degree up to {degree}", terms, TERMS, limits.LOWER_DEGREE)
    what = "terms times symmetries"
    limits.require(what, terms * generators, 2 * limits.POINTS, limits.LOWER_DEGREE)


def labelling(work: int, count: int, moves: int) -> int:
    """The work so far, with one more round."""
    work += (count * GATHER + limits.CALL) * (moves + 1)
    limits.require("work to find the orbits of terms", work, limits.WORK, limits.LOWER_DEGREE)
    return work


def orbit_sums(points: int, terms: int, orbits: int, degree: int, largest: int) -> None:
    entries = points * orbits * (1 + limits.cost(largest * terms) // 16)
    limits.require("orbits of terms at points", entries, limits.POINTS, limits.LOWER_DEGREE)
    at_once = 4 if largest < 2**15 else 1  # NumPy takes several short integers in one step.
    work = points * terms * (degree + 1) * limits.product_cost(largest * terms) // at_once
    limits.require("work to sum the orbits of terms", work, limits.WORK, limits.LOWER_DEGREE)


def term_batch(points: int, largest: int) -> int:
    """Each term takes an entry for each point, and a power for each of up to 61 axes."""
    return max(1, 2 * BATCH_ENTRIES // ((points + 64) * limits.cost(largest)))


def tree_cuts(shared: Array, terms: Sequence[int], largest: int) -> list[int]:
    """Where to cut the points into runs, each with few prefixes times terms on every axis."""
    each = limits.cost(largest)
    pending, cuts, work = [slice(0, len(shared))], [], 0
    while pending:
        run = pending.pop()
        branches = np.bincount(shared[run][1:], minlength=len(terms))[: len(terms)]
        entries = (1 + np.cumsum(branches)) * np.array(terms, np.int64)
        middle = (run.start + run.stop) // 2
        if entries.max(initial=0) * (1 + each // 16) > BATCH_ENTRIES and middle > run.start:
            pending += [slice(middle, run.stop), slice(run.start, middle)]
            continue
        cuts.append(run.start)
        work += 2 * int(entries.sum()) * each
        limits.require("work to evaluate the polynomial", work, limits.WORK, limits.LOWER_DEGREE)
    return cuts


def comparison(symmetries: int, parts: int, largest: int) -> None:
    """Of the formula with itself under each symmetry."""
    limits.require("symmetries", symmetries, GENERATORS, "give only generators of the group")
    each = parts * (2 * limits.CALL + 8 * limits.cost(largest))
    what = "work to compare the formula with its images"
    limits.require(what, symmetries * each, limits.WORK, limits.SHORTER_FORMULA)


def table_comparison(symmetries: int, points: int) -> None:
    what = "figures to compare, as the formula's form does not show the symmetry"
    limits.require(
        what, points, limits.POINTS, "write the formula so that it only reorders operands"
    )
    what = "work to compare the table with its images"
    limits.require(what, symmetries * points * 2 * GATHER, limits.WORK, limits.FEWER_POINTS)


def moments(weights: Sequence[int], orbits: int) -> None:
    work = len(weights) * orbits * limits.cost(limits.as_long(max(map(abs, weights))))
    limits.require("work to sum the terms", work, limits.WORK, limits.LOWER_DEGREE)
