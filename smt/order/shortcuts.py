"""Bounds that a predicate's shape gives without any linear program."""

from collections.abc import Iterator
from contextlib import suppress
from math import isqrt

import numpy as np

from certificates import limits
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Curve
from certificates.order.upper import Comparison, Perceptron, Roots, comparison
from smt.order import scans
from smt.order.bound import Bound, perceptron_bound
from smt.order.walsh import mask_sizes, mask_weights
from symbolic.constructions.curves import box_curve
from symbolic.symmetry.blocks import shaped_table

ROOTS = 2**21  # The certificate lists them all.
LEAST_LINE_CHANGES = 3  # A lesser bound is left to a linear program, whose dual reads better.
PRODUCT_BLOCKS = 512  # The product's cover has a level for each block, and each tries them all.
PRODUCT_BEAM = 4  # The product's cover is a path, so a wider level means another predicate.


def inequality(predicate: Predicate) -> Iterator[Bound]:
    """A formula that compares two polynomials is its own perceptron."""
    with suppress(Rejected):
        yield Bound("upper", comparison(predicate), (Comparison(),))


def sign_changes(predicate: Predicate) -> Iterator[Bound]:
    """On one block, the order is the number of sign changes."""
    counts = np.flatnonzero(predicate.table)
    signs = predicate.table[counts]
    roots = counts[:-1][signs[1:] != signs[:-1]]
    limits.require("sign changes along the block", len(roots), ROOTS, advice="try a smaller block")
    yield Bound("upper", len(roots), (Roots(int(signs[0]), tuple(roots.tolist())),))
    yield Bound("lower", len(roots), (Curve(("t",), predicate.cells),))


def lines(predicate: Predicate) -> Iterator[Bound]:
    """Along each block, the line on which a predicate with no promise changes sign most often."""
    if predicate.given != 1 or max(predicate.box.sizes, default=0) < LEAST_LINE_CHANGES:
        return
    table = shaped_table(predicate)
    for axis, size in enumerate(predicate.box.sizes):
        if size < LEAST_LINE_CHANGES:
            continue
        changes = np.count_nonzero(np.diff(table, axis=axis), axis=axis, keepdims=True)
        if changes.max() >= LEAST_LINE_CHANGES:
            start = np.unravel_index(changes.argmax(), changes.shape)
            line = tuple("t" if other == axis else int(count) for other, count in enumerate(start))
            yield Bound("lower", int(changes.max()), (Curve(line, size),))


def interpolation(predicate: Predicate, degree: int) -> Iterator[Bound]:
    """The polynomial that is 0 where a table holds and -1 elsewhere, if within this degree."""
    weights = mask_weights((predicate.table > 0).astype(np.int32) - 1)
    real_degree = int(mask_sizes(len(weights))[weights != 0].max(initial=0))
    if real_degree <= degree:
        yield perceptron_bound(real_degree, weights)


def every_block(predicate: Predicate) -> Iterator[Bound]:
    """For a cell in every block: the product of the counts, and the book's curve."""
    sizes, blocks = predicate.box.sizes, len(predicate.axes)
    if not 1 < blocks <= PRODUCT_BLOCKS or max(sizes) == 1:  # On single cells it says nothing.
        return
    one_in_each = np.ones((1, blocks), np.int64)
    one_block_empty = np.array(sizes) * (1 - np.eye(blocks, dtype=int))
    if predicate.at(one_in_each)[0] <= 0 or (predicate.at(one_block_empty) >= 0).any():
        return
    product = Perceptron((0, *predicate.box.numbers(one_in_each)), (-1, 1))
    try:
        cover = scans.subdivide(predicate, product, "terms", PRODUCT_BEAM, np.random.default_rng(0))
    except TooLarge:
        return
    if cover is None or isinstance(cover, np.ndarray):
        return
    yield Bound("upper", blocks, (cover,))
    if predicate.given == 1:
        # The curve through m blocks needs (2m - 1)^2 cells in each. The others keep one black cell.
        used = min(blocks, (isqrt(min(sizes)) + 1) // 2)
        curve = box_curve(used)
        coordinates = (*curve.coordinates, *[1] * (blocks - used))
        yield Bound("lower", used, (Curve(coordinates, curve.length),))
