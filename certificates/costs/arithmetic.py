"""What it costs to evaluate polynomials, and to sum a witness's weights against terms."""

from collections.abc import Sequence
from math import comb, prod

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.costs.meaning import visit
from certificates.meaning.box import Box

RUNNING_SUM = 6  # A step of a running sum is so much slower than NumPy's other operations.
COUNTED_PRODUCTS = 2**20  # Past so many factors times degrees, even counting products is too slow.
BATCH_ENTRIES = 2**23  # in the arrays of one batch of sorted points
ENTRIES = 2**23  # of a list of terms, or of inequalities with an entry for each term
FEWEST_ROWS = 2**6  # A term takes as much memory as so many entries.


def term_bits(cells: int, degree: int) -> None:
    bits = degree * cells.bit_length()
    limits.require("bits in a term", bits, limits.WEIGHT_BITS, limits.LOWER_DEGREE)


def term_list(terms: int, axes: int) -> None:
    entries = terms * max(axes, FEWEST_ROWS)
    limits.require("coordinates of terms", entries, ENTRIES, limits.LOWER_DEGREE)


def additions_per_point(box: Box, degree: int) -> int:
    """In `binomial.transform`."""
    return sum(1 if size == 1 else min(size, degree) + 1 for size in box.sizes) // 2 + 1


def limb_work(limbs: Array, term_bound: int) -> int:
    """The work of one step of a sum, over all the limbs of the weights."""
    if limbs.dtype == object:
        return limits.cost(np.abs(limbs).sum() * term_bound)
    return len(limbs)


def polynomial_signs(box: Box, degree: int, limbs: Array, term_bound: int) -> None:
    """A polynomial at every point. Long values take more memory, so fewer points are allowed."""
    each = limb_work(limbs, term_bound)
    visit(box.count if each == 1 else box.count * max(2, each // 8))
    step = each if limbs.dtype == object else RUNNING_SUM * each
    work = box.count * additions_per_point(box, degree) * step
    limits.require("work to evaluate the polynomial", work, limits.WORK, limits.LOWER_DEGREE)


def basis_work(tops: Sequence[int], points: int, terms: Array, largest: int) -> int:
    """The work of `binomial.basis`, with counts up to `tops` and values up to `largest`."""
    binomials = sum(
        min(points, top + 1) * len(set(powers) - {0})
        for top, powers in zip(tops, terms.T.tolist(), strict=True)
    )
    bits = largest.bit_length()
    each = 4 * limits.BIG * (1 + bits // 32) * (1 + bits // 1024)
    products = points * int(np.count_nonzero(terms))
    return binomials * each + products * limits.product_cost(largest)


def basis(tops: Sequence[int], points: int, terms: Array, largest: int) -> None:
    entries = points * len(terms) * (1 + limits.cost(largest) // 16)
    limits.require("terms at points", entries, limits.POINTS, limits.LOWER_DEGREE)
    work = basis_work(tops, points, terms, largest)
    limits.require("work to evaluate terms", work, limits.WORK, limits.LOWER_DEGREE)


def moments(work: int) -> None:
    limits.require("work to sum the terms", work, limits.WORK, limits.LOWER_DEGREE)


def dense_moments_work(box: Box, degree: int, largest: int) -> int | None:
    """The work of finding every moment by one transform, or None if its array would not fit."""
    each = limits.cost(largest)
    if box.count * max(1, each // 8) > limits.POINTS:
        return None
    return box.count * additions_per_point(box, degree) * max(RUNNING_SUM, each)


def products_work(
    factors: Sequence[tuple[int, int]], value_bits: int, weights: Sequence[int], top: int
) -> int:
    """The work of summing, one by one, the products of degree <= top.

    Each factor is given by its degree and its highest power.
    """
    if (len(factors) + 1) * top > COUNTED_PRODUCTS:
        return limits.WORK + 1
    by_degree = [1] + [0] * top
    for degree, highest in factors:
        # Multiply the generating function by (1 - z^excluded) / (1 - z^degree).
        excluded = (highest + 1) * degree
        for d in range(degree, top + 1):
            by_degree[d] += by_degree[d - degree]
        for d in range(top, excluded - 1, -1):
            by_degree[d] -= by_degree[d - excluded]
    bits = max(map(abs, weights), default=0).bit_length() + top * value_bits
    only_masks = all(highest == 1 for _, highest in factors)
    points = len(weights) // 8 if only_masks else len(weights)  # Most masks miss most figures.
    return sum(by_degree) * ((points + 1) * limits.BIG * (1 + bits // 2048) + 2 * limits.CALL)


def tallies(count: int, cells: int, largest: int) -> None:
    """Two arrays with an entry for each tally are updated once for each voter."""
    each, advice = limits.cost(largest), "try smaller numbers of votes"
    limits.require("tallies", (count + cells) * each, limits.POINTS // 4, advice)
    work = (count + 2 * limits.CALL) * cells * 4 * each
    limits.require("work to add up the votes", work, limits.WORK, advice)


def sorted_point_count(sizes: Sequence[int], classes: Sequence[Sequence[int]]) -> int:
    """How many points on these first axes have counts that do not rise within any class."""
    lengths = {axes[0]: sum(axis < len(sizes) for axis in axes) for axes in classes}
    later = {axis for axes in classes for axis in axes[1:]}
    return prod(
        comb(size + lengths.get(axis, 1), size)
        for axis, size in enumerate(sizes)
        if axis not in later
    )


class SortedVisit:
    """The work of visiting the sorted points, added up axis by axis."""

    def __init__(self, box: Box, classes: Sequence[Sequence[int]], each: int, work: int) -> None:
        """`each` is the work of a step of a sum, and `work` is the predicate's share."""
        self.sizes, self.classes, self.each, self.work = box.sizes, classes, each, work

    def add_axis(self, axis: int, terms_left: int, powers: Array, term_bound: int) -> int:
        """Pay for fixing one more count. Returns how many points may be extended at once."""
        size = self.sizes[axis]
        entries = (size + 1) * (terms_left * self.each + axis + 16)
        what = "numbers to hold for one line of points"
        limits.require(what, entries, limits.POINTS, "try smaller blocks")
        points = sorted_point_count(self.sizes[: axis + 1], self.classes)
        self.work += points * (terms_left * len(powers) * self.each + 4 * axis)
        self.work += basis_work([size], size + 1, powers, term_bound)
        limits.require("work to visit the points", self.work, limits.WORK, limits.LOWER_DEGREE)
        return max(1, BATCH_ENTRIES // entries)
