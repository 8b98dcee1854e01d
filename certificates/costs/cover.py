"""What it costs to bound a polynomial, and a predicate, on sub-boxes."""

from math import prod

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import term_bound, top_degree
from certificates.arrays import Array
from certificates.costs.arithmetic import basis_work
from certificates.meaning.predicate import Predicate

BERNSTEIN_AXES = 16  # A sub-box has a coefficient for each corner at least.
BERNSTEIN_ENTRIES = 2**20
BATCH_WORK = 2**27  # bounds the memory of one batch of sub-boxes


def corners(nodes: int, axes: int) -> None:
    what = "coordinates of the sub-boxes in a cover"
    limits.require(what, 2 * nodes * axes, limits.POINTS, "try fewer or smaller blocks")


def depth(levels: int) -> None:
    limits.require("levels of a cover", levels, limits.LEVELS, "try smaller blocks")


def plan(
    predicate: Predicate, powers: Array, weights: Array, bound: str, boxes: int
) -> tuple[int, int]:
    """How many sub-boxes to take at once, and the work for them all."""
    sizes, tops = predicate.box.sizes, powers.max(axis=0, initial=0).tolist()
    total, largest_term = np.abs(weights).sum(), term_bound(predicate.box, top_degree(powers))
    if bound == "bernstein":
        each = bernstein_work(sizes, tops, total)
    else:
        each = (powers.size + 1) * limits.product_cost(limits.as_long(total * largest_term))
    batch = max(1, min(boxes, predicate.batch // 2, BATCH_WORK // each))
    if bound == "bernstein":
        shapes = min(batch, 2 ** len(tops))
        setup = 8 * each + shapes * sum(top * top + 64 for top in tops) * limits.CALL
    else:
        factors = int(np.count_nonzero(powers))
        setup = 2 * basis_work(sizes, batch, powers, largest_term) + 8 * limits.CALL * factors
    setup += 8 * limits.CALL * len(predicate.parts)
    batches = -(-boxes // batch)
    return batch, boxes * (each + 4 * predicate.work) + batches * setup


def bernstein_work(sizes: tuple[int, ...], tops: list[int], total_weight: int) -> int:
    """The work for one sub-box, of a polynomial with these highest powers of the counts."""
    what = "blocks and single cells, in a box with too many points to visit"
    limits.require(what, len(sizes), BERNSTEIN_AXES, limits.FEWER_POINTS)
    coefficients = prod(top + 1 for top in tops)
    entries = coefficients * (max(tops, default=0) + 1)
    what = "coefficients to bound the polynomial on a sub-box"
    limits.require(what, entries, BERNSTEIN_ENTRIES, "try fewer blocks, or a lower degree")
    steps = coefficients * (sum(tops) + 1) // 4 + 1
    # Each power of a count brings a factor of the block's size, and one of a factorial.
    bits = sum(top * (top * size).bit_length() for top, size in zip(tops, sizes, strict=True))
    return steps * limits.cost(limits.as_long(total_weight << bits))
