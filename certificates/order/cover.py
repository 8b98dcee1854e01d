"""An upper bound that visits sub-boxes instead of points."""

from collections.abc import Callable
from dataclasses import dataclass
from math import factorial, prod
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief
from certificates.meaning.binomial import basis, basis_work, gain
from certificates.meaning.interval import Interval
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import point_text
from certificates.order.upper import Perceptron, somewhere, top_degree


@dataclass(frozen=True)
class Cover:
    """A tree of sub-boxes, level by level. A leaf has axis -1; any other box is cut into t <= cut and t > cut."""

    rule: ClassVar[str] = "cover"
    polynomial: Perceptron
    bound: str
    axes: tuple[int, ...]
    cuts: tuple[int, ...]


def termwise(powers: Array, weights: Array, low: Array, high: Array) -> Interval:
    """Where the polynomial is surely >= 0, and surely < 0: every term grows with every count."""
    least, most = basis(low, powers), basis(high, powers)
    plus, minus = np.maximum(weights, 0), np.minimum(weights, 0)
    return least @ plus + most @ minus >= 0, most @ plus + least @ minus < 0


def bernstein(powers: Array, weights: Array, low: Array, high: Array) -> Interval:
    """The same: on a box, a polynomial is a weighted mean of its Bernstein coefficients."""
    tensor = power_form(powers, weights)
    accepts, rejects = np.zeros(len(low), bool), np.zeros(len(low), bool)
    shapes, shape_of = np.unique(low < high, axis=0, return_inverse=True)
    for number, wide in enumerate(shapes):
        chosen = np.flatnonzero(shape_of.ravel() == number)
        tensors, owner = tensor[None], np.zeros(len(chosen), np.int64)
        for axis in np.argsort(wide, kind="stable"):  # Boxes that agree so far share one tensor.
            keys = np.column_stack([owner, low[chosen, axis], high[chosen, axis]])
            distinct, owner = np.unique(keys, axis=0, return_inverse=True)
            owner = owner.ravel()
            start, end = distinct[:, 1:].astype(object).T.reshape(2, -1, *[1] * (tensor.ndim - 1))
            rows = list(np.moveaxis(tensors[distinct[:, 0]], axis + 1, 0))
            if wide[axis]:  # Put t = start + (end - start) / (1 + s), and clear the denominator.
                rows = shift(
                    [row * (end - start) ** k for k, row in enumerate(shift(rows, start))][::-1]
                )
            else:
                rows = shift(rows, start, kept=1)
            tensors = np.stack(rows, axis=axis + 1)
        flat = tensors.reshape(len(tensors), -1)
        accepts[chosen], rejects[chosen] = (
            (flat.min(axis=1) >= 0)[owner],
            (flat.max(axis=1) < 0)[owner],
        )
    return accepts, rejects


def shift(rows: list[Array], by: Array | None = None, kept: int | None = None) -> list[Array]:
    """The first `kept` coefficients of p(t + by) from those of p(t), by Horner's rule; `by` is 1 by default."""
    for done in range(kept or len(rows)):
        for k in range(len(rows) - 2, done - 1, -1):
            rows[k] = rows[k] + (rows[k + 1] if by is None else rows[k + 1] * by)
    return rows[:kept]


def power_form(powers: Array, weights: Array) -> Array:
    """The coefficients, in powers of the counts, of a positive multiple of the polynomial."""
    tops = powers.max(axis=0, initial=0).tolist()
    tensor = np.zeros([top + 1 for top in tops], object)
    tensor[tuple(powers.T)] = weights
    for top in tops:
        change = np.zeros((top + 1, top + 1), object)  # Row k is top! * C(t, k).
        change[0, 0] = factorial(top)
        for k in range(top):
            change[k + 1] = (np.roll(change[k], 1) - k * change[k]) // (k + 1)
        tensor = np.tensordot(tensor, change, (0, 0))
    return tensor


BOUNDS: dict[str, Callable[[Array, Array, Array, Array], Interval]] = {
    "terms": termwise,
    "bernstein": bernstein,
}


def box_work(predicate: Predicate, powers: Array, bound: str) -> int:
    """Operations on large integers for one box."""
    if bound == "terms":
        return powers.size + 1
    tops = powers.max(axis=0, initial=0).tolist()
    limits.require("axes for Bernstein coefficients", len(predicate.axes), 16)
    limits.require("Bernstein coefficients", prod(top + 1 for top in tops) * (max(tops) + 1), 2**20)
    return prod(top + 1 for top in tops) * (sum(tops) + 1) // 4 + 1


def plan(
    predicate: Predicate, powers: Array, weights: Array, bound: str, boxes: int
) -> tuple[int, int]:
    """How many boxes to take at once, and the work for them all."""
    box, tops, steps = (
        predicate.box,
        powers.max(axis=0, initial=0).tolist(),
        box_work(predicate, powers, bound),
    )
    term_bound = gain(box, top_degree(powers))
    if bound == "terms":
        each = steps * limits.product_cost(np.abs(weights).sum() * term_bound << 62)
    else:  # Each power of a count brings a factor of the block's size, and one of a factorial.
        bits = sum(
            top * (top * size).bit_length() for top, size in zip(tops, box.sizes, strict=True)
        )
        each = steps * limits.cost(np.abs(weights).sum() << bits + 62)
    batch = max(1, min(boxes, predicate.batch // 2, 2**27 // each))
    if bound == "terms":
        setup = 2 * basis_work(box.sizes, batch, powers, term_bound) + 8 * limits.CALL * int(
            (powers > 0).sum()
        )
    else:
        shapes = min(batch, 2 ** len(tops))
        setup = 8 * each + shapes * sum(top * top + 64 for top in tops) * limits.CALL
    setup += 8 * limits.CALL * len(predicate.parts)
    return batch, boxes * (each + 4 * predicate.work) + -(-boxes // batch) * setup


def settled(
    predicate: Predicate, powers: Array, weights: Array, bound: str, low: Array, high: Array
) -> Array:
    """Whether the polynomial surely has the predicate's sign throughout each box."""
    batch, done = plan(predicate, powers, weights, bound, len(low))[0], []
    for start in range(0, len(low), batch):
        lows, highs = low[start : start + batch], high[start : start + batch]
        holds, fails = predicate.over(lows, highs)
        good, constant = ~holds & ~fails, np.flatnonzero(holds != fails)
        accepts, rejects = BOUNDS[bound](powers, weights, lows[constant], highs[constant])
        good[constant] = np.where(holds[constant], accepts, rejects)
        done.append(good)
    return np.concatenate(done)


def halves(low: Array, high: Array, axes: Array, cuts: Array) -> tuple[Array, Array]:
    """The two parts of each box, the lower one first."""
    low, high, rows = (
        np.repeat(low, 2, axis=0),
        np.repeat(high, 2, axis=0),
        2 * np.arange(len(axes)),
    )
    high[rows, axes], low[rows + 1, axes] = cuts, cuts + 1
    return low, high


def leaves(sizes: tuple[int, ...], step: Cover) -> tuple[Array, Array]:
    """The corners of the tree's leaves, which tile the box."""
    if not all(-1 <= axis < len(sizes) for axis in step.axes) or not sizes:
        raise Rejected("a cut names no axis of the box")
    if len(step.cuts) != len(step.axes) - step.axes.count(-1):
        raise Rejected(
            f"{len(step.axes) - step.axes.count(-1)} boxes are cut, but there are {len(step.cuts)} cuts"
        )
    limits.require("coordinates of boxes", 2 * len(step.axes) * len(sizes), limits.POINTS)
    axes, cuts = np.array(step.axes, np.int64), np.array(step.cuts, object)
    low, high = np.zeros((1, len(sizes)), np.int64), np.array([sizes], np.int64)
    levels: list[tuple[Array, Array]] = []
    while len(low):
        if len(axes) < len(low):
            raise Rejected("the tree ends early and leaves a gap")
        limits.require("levels of a cover", len(levels) + 1, limits.LEVELS)
        level, axes = axes[: len(low)], axes[len(low) :]
        levels.append((low[level < 0], high[level < 0]))
        low, high, level = low[level >= 0], high[level >= 0], level[level >= 0]
        here, cuts, rows = cuts[: len(level)], cuts[len(level) :], np.arange(len(level))
        if ((here < low[rows, level]) | (here >= high[rows, level])).any():
            raise Rejected("a cut lies outside its box")
        low, high = halves(low, high, level, here.astype(np.int64))
    if len(axes):
        raise Rejected("the tree goes on after its last leaf")
    return np.concatenate([low for low, _ in levels]), np.concatenate([high for _, high in levels])


def cover(predicate: Predicate, step: Cover) -> int:
    """The leaves tile the box, and on each the predicate is constant and the polynomial has its sign."""
    if step.bound not in BOUNDS:
        raise Rejected(f"the bound is 'terms' or 'bernstein', found {brief(step.bound)}")
    powers, weights = (
        step.polynomial.powers(predicate.box),
        np.array(step.polynomial.weights, object),
    )
    low, high = leaves(predicate.box.sizes, step)
    limits.require(
        "work to check the boxes",
        plan(predicate, powers, weights, step.bound, len(low))[1],
        limits.WORK,
    )
    for i in np.flatnonzero(~settled(predicate, powers, weights, step.bound, low, high))[:1]:
        corners = f"{point_text(predicate, low[i])} to {point_text(predicate, high[i])}"
        raise Rejected(
            f"the polynomial is not shown to have the predicate's sign on the box from {corners}"
        )
    somewhere(bool(predicate.at(low).any()))
    return top_degree(powers)
