"""Rules for predicates that treat several blocks alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb, prod
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief
from certificates.meaning.binomial import basis, basis_work, gain, limb_cost, limbs, nonnegative
from certificates.meaning.box import Box
from certificates.meaning.formula import canonical, substitute
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import name_text
from certificates.order.lower import Dual, Factor, support, vanishes, walk
from certificates.order.upper import Perceptron, agree, somewhere, top_degree


@dataclass(frozen=True)
class Sorted:
    """A perceptron, and classes of blocks that can be swapped."""

    rule: ClassVar[str] = "sorted"
    polynomial: Perceptron
    classes: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Averaged:
    """A dual witness against symmetric polynomials, and classes of blocks that can be swapped."""

    rule: ClassVar[str] = "averaged"
    witness: Dual
    classes: tuple[tuple[str, ...], ...]


def swappable(predicate: Predicate, a: str, b: str) -> bool:
    """Whether the formulas are the same, up to the order of operands, with these blocks swapped."""
    same = (
        canonical(f) == canonical(substitute(f, {a: b, b: a}))
        for f in (predicate.formula, predicate.given)
    )
    return predicate.axes[a] == predicate.axes[b] and all(same)


def places(predicate: Predicate, classes: Sequence[Sequence[str]]) -> list[list[int]]:
    """The axes of each class."""
    axis = {name: i for i, name in enumerate(predicate.axes)}
    if sorted(name for names in classes for name in names) != sorted(axis) or not all(classes):
        raise Rejected("the classes must hold every block once")
    return [sorted(axis[name] for name in names) for names in classes]


def symmetric(predicate: Predicate, classes: Sequence[Sequence[str]]) -> list[list[int]]:
    """The axes of each class, once swapping neighbours in it is seen to leave the predicate unchanged."""
    axes, swaps = (
        places(predicate, classes),
        [pair for names in classes for pair in pairwise(names)],
    )
    each = len(predicate.parts) * (2 * limits.CALL + 8 * limits.cost(predicate.largest))
    limits.require("work to compare swaps", len(swaps) * each, limits.WORK)
    for a, b in swaps:
        if not swappable(predicate, a, b):
            raise Rejected(f"swapping {brief(a)} and {brief(b)} changes the formula")
    return axes


def averaged(predicate: Predicate, step: Averaged, order: int) -> int:
    """A perceptron summed over all swaps is still one, and is a polynomial in the power sums of each class."""
    classes, names = places(predicate, step.classes), list(predicate.axes)
    points = support(predicate, step.witness)
    work = points.size * (min(order, len(names)) + 4) ** 2 * limits.BIG
    limits.require("work for the power sums", work, limits.WORK)
    sums = [
        Factor(
            f"p{k}({name_text(names[axes[0]])}, ...)",
            (points[:, axes].astype(object) ** k).sum(axis=1),
            k,
            order,
        )
        for axes in classes
        for k in range(1, min(len(axes) + 1, order))
    ]
    limits.require(
        "work to sum the terms", walk(sums, step.witness.weights, order - 1), limits.WORK
    )
    symmetric(predicate, step.classes)
    vanishes(sums, step.witness.weights, order - 1)
    return order


def sorted_points(predicate: Predicate, step: Sorted) -> int:
    """If swaps change neither predicate nor polynomial, it suffices to visit points whose counts fall in each class."""
    classes, box, polynomial = places(predicate, step.classes), predicate.box, step.polynomial
    powers = polynomial.powers(box)
    predicate.afford(falling(box.sizes, classes))
    each = powers.size * limits.cost(box.count << 62) + 4 * len(box.sizes) * limits.CALL
    limits.require("work to compare swaps of the polynomial", len(box.sizes) * each, limits.WORK)
    symmetric(predicate, step.classes)
    weights = dict(zip(polynomial.terms, polynomial.weights, strict=True))
    for a, b in (pair for axes in classes for pair in pairwise(axes)):
        swapped = powers.copy()
        swapped[:, [a, b]] = powers[:, [b, a]]
        if dict(zip(box.numbers(swapped), polynomial.weights, strict=True)) != weights:
            raise Rejected("a swap changes the polynomial")
    batches = descend(predicate, powers, polynomial.weights, classes)
    somewhere(
        sum(agree(predicate, predicate.at(points), accepts, points) for points, accepts in batches)
        > 0
    )
    return top_degree(powers)


def falling(sizes: Sequence[int], classes: Sequence[Sequence[int]]) -> int:
    """How many points on these first axes have falling counts in each class."""
    lengths = {axes[0]: sum(axis < len(sizes) for axis in axes) for axes in classes}
    later = {axis for axes in classes for axis in axes[1:]}
    return prod(
        comb(size + lengths.get(i, 1), size) for i, size in enumerate(sizes) if i not in later
    )


def descend(
    predicate: Predicate, powers: Array, weights: Sequence[int], classes: Sequence[Sequence[int]]
) -> Iterator[tuple[Array, Array]]:
    """Batches of those points, and whether the polynomial is >= 0 at each, by fixing one count after another.

    With its first counts, a point carries the polynomial that is left: each limb's weights on the other axes' terms.
    """
    sizes, term_bound = predicate.box.sizes, gain(predicate.box, top_degree(powers))
    rows, bits = limbs(weights, term_bound)
    each, previous = (
        limb_cost(rows, term_bound),
        {b: a for axes in classes for a, b in pairwise(axes)},
    )
    work, levels = predicate.afford(falling(sizes, classes)), []
    for axis, size in enumerate(
        sizes
    ):  # A term is its own power of this axis, and the rest: one of `width` terms.
        own = powers[:, 0]
        powers, rest = np.unique(powers[:, 1:], axis=0, return_inverse=True)
        width, ks = len(powers), np.arange(own.max(initial=0) + 1)[:, None]
        entries = (size + 1) * (width * each + axis + 16)
        limits.require("entries for one point", entries, limits.POINTS)
        work += falling(sizes[: axis + 1], classes) * (width * len(ks) * each + 4 * axis)
        work += basis_work([size], size + 1, ks, gain(Box((size,)), len(ks) - 1))
        limits.require("work to visit the points", work, limits.WORK)
        levels.append(
            (
                own,
                rest.ravel(),
                width,
                entries,
                basis(np.arange(size + 1)[:, None], ks).astype(rows.dtype),
            )
        )
    pending = [(np.zeros((1, 0), np.int64), rows[None])]
    while pending:
        points, sums = pending.pop()
        if (axis := points.shape[1]) == len(sizes):
            yield points, nonnegative(sums.sum(axis=2).T, bits)
            continue
        own, rest, width, entries, pascal = levels[axis]
        if len(points) > 1 and len(points) * entries > 2**23:
            pending += zip(np.array_split(points, 2), np.array_split(sums, 2), strict=True)
            continue
        padded = np.zeros((len(points), len(rows), width, pascal.shape[1]), rows.dtype)
        padded[:, :, rest, own] = sums
        caps = points[:, previous[axis]] if axis in previous else np.full(len(points), sizes[axis])
        longer, grown = [], []
        for cap in np.unique(caps).tolist():
            chosen = np.flatnonzero(caps == cap)
            counts = np.tile(np.arange(cap + 1), len(chosen))
            longer.append(np.column_stack([np.repeat(points[chosen], cap + 1, axis=0), counts]))
            grown.append(
                np.moveaxis(padded[chosen] @ pascal[: cap + 1].T, 3, 1).reshape(
                    len(counts), len(rows), width
                )
            )
        pending.append((np.concatenate(longer), np.concatenate(grown)))
