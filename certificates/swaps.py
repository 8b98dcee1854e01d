"""Rules for predicates that treat several blocks alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb, prod
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.binomial import basis, gain, limbs, nonnegative
from certificates.errors import Rejected, brief
from certificates.formula import canonical, substitute
from certificates.lower import Dual, Factor, support, vanishes
from certificates.picture import Array
from certificates.predicate import Predicate
from certificates.upper import Perceptron, agree, somewhere, top_degree
from certificates.wording import name_text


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
    same = (canonical(f) == canonical(substitute(f, {a: b, b: a})) for f in (predicate.formula, predicate.given))
    return predicate.axes[a] == predicate.axes[b] and all(same)


def symmetric(predicate: Predicate, classes: Sequence[Sequence[str]]) -> list[list[int]]:
    """The axes of each class, once swapping neighbours in it is seen to leave the predicate unchanged."""
    axis = {name: i for i, name in enumerate(predicate.axes)}
    if sorted(name for names in classes for name in names) != sorted(axis) or not all(classes):
        raise Rejected("the classes must hold every block once")
    limits.require("work to compare swaps", len(axis) * predicate.work * 2**12, limits.WORK)
    for a, b in (pair for names in classes for pair in pairwise(names)):
        if not swappable(predicate, a, b):
            raise Rejected(f"swapping {brief(a)} and {brief(b)} changes the formula")
    return [sorted(axis[name] for name in names) for names in classes]


def averaged(predicate: Predicate, step: Averaged, order: int) -> int:
    """A perceptron summed over all swaps is still one, and is a polynomial in the power sums of each class."""
    classes, names = symmetric(predicate, step.classes), list(predicate.axes)
    points = support(predicate, step.witness).astype(object)
    limits.require("work for the power sums", points.size * min(order, len(names)) ** 2 * limits.BIG, limits.WORK)
    sums = [
        Factor(f"p{k}({name_text(names[axes[0]])}, ...)", (points[:, axes] ** k).sum(axis=1), k, order)
        for axes in classes
        for k in range(1, min(len(axes) + 1, order))
    ]
    vanishes(sums, step.witness.weights, order - 1)
    return order


def sorted_points(predicate: Predicate, step: Sorted) -> int:
    """If swaps change neither predicate nor polynomial, it suffices to visit points whose counts fall in each class."""
    classes, box = symmetric(predicate, step.classes), predicate.box
    powers = step.polynomial.powers(box)
    limits.require("work to compare swaps", len(box.sizes) * powers.size * limits.BIG, limits.WORK)
    weights = dict(zip(step.polynomial.terms, step.polynomial.weights, strict=True))
    for a, b in (pair for axes in classes for pair in pairwise(axes)):
        swapped = powers.copy()
        swapped[:, [a, b]] = powers[:, [b, a]]
        if dict(zip(box.numbers(swapped), step.polynomial.weights, strict=True)) != weights:
            raise Rejected("a swap changes the polynomial")
    batches = descend(predicate, powers, step.polynomial.weights, classes)
    somewhere(sum(agree(predicate, predicate.at(points), accepts, points) for points, accepts in batches) > 0)
    return top_degree(powers)


def falling(sizes: Sequence[int], classes: Sequence[Sequence[int]]) -> int:
    """How many points on these first axes have falling counts in each class."""
    lengths = {axes[0]: sum(axis < len(sizes) for axis in axes) for axes in classes}
    later = {axis for axes in classes for axis in axes[1:]}
    return prod(comb(size + lengths.get(i, 1), size) for i, size in enumerate(sizes) if i not in later)


def descend(
    predicate: Predicate, powers: Array, weights: Sequence[int], classes: Sequence[Sequence[int]]
) -> Iterator[tuple[Array, Array]]:
    """Batches of those points, and whether the polynomial is >= 0 at each, by fixing one count after another."""
    sizes = predicate.box.sizes
    limits.require("points to visit", falling(sizes, classes), limits.POINTS)
    term_bound = gain(predicate.box, top_degree(powers))
    rows, bits = limbs(weights, term_bound)
    each = limits.cost(sum(map(abs, weights)) * term_bound) if rows.dtype == object else len(rows)
    previous = {b: a for axes in classes for a, b in pairwise(axes)}
    work, levels = falling(sizes, classes) * predicate.work, []
    for axis, size in enumerate(sizes):
        own = powers[:, 0]
        powers, rest = np.unique(powers[:, 1:], axis=0, return_inverse=True)
        pascal = basis(np.arange(size + 1)[:, None], np.arange(own.max(initial=0) + 1)[:, None]).astype(rows.dtype)
        levels.append((own, rest.ravel(), len(powers), pascal))
        work += falling(sizes[: axis + 1], classes) * len(powers) * pascal.shape[1] * each
        limits.require("work to visit the points", work, limits.WORK)
    pending = [(np.zeros((1, 0), np.int64), rows[None])]
    while pending:
        points, sums = pending.pop()
        if (axis := points.shape[1]) == len(sizes):
            yield points, nonnegative(sums.sum(axis=2).T, bits)
            continue
        own, rest, width, pascal = levels[axis]
        if len(points) > 1 and len(points) * len(pascal) * (width * each + axis) > 2**22:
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
            grown.append(np.moveaxis(padded[chosen] @ pascal[: cap + 1].T, 3, 1).reshape(len(counts), len(rows), width))
        pending.append((np.concatenate(longer), np.concatenate(grown)))
