"""Bounds that a predicate's shape gives without any linear program."""

from collections.abc import Iterator
from contextlib import suppress
from math import isqrt

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Curve
from certificates.order.upper import Comparison, Perceptron, Roots, comparison
from smt.order import scans
from smt.order.bound import Bound, above
from smt.order.walsh import levels, masks
from symbolic.constructions.curves import box_curve

ROOTS = 2**21


def inequality(predicate: Predicate) -> Iterator[Bound]:
    """A formula that compares two polynomials is its own perceptron."""
    with suppress(Rejected):
        yield Bound("upper", comparison(predicate), (Comparison(),))


def sign_changes(predicate: Predicate) -> Iterator[Bound]:
    """On one block, the order is the number of sign changes."""
    signs = predicate.table[predicate.table != 0]
    changes = signs[1:] != signs[:-1]
    limits.require("sign changes", int(changes.sum()), ROOTS)
    roots = tuple(np.flatnonzero(predicate.table)[:-1][changes].tolist())
    yield Bound("upper", len(roots), (Roots(int(signs[0]), roots),))
    yield Bound("lower", len(roots), (Curve(("t",), predicate.cells),))


def lines(predicate: Predicate) -> Iterator[Bound]:
    """The line along one block on which a total predicate changes sign most often."""
    box = predicate.box
    table = predicate.table.reshape([size + 1 for size in box.sizes], order="F")
    for axis, size in enumerate(box.sizes):
        if size > 2 and predicate.given == 1:
            changes = np.count_nonzero(np.diff(table, axis=axis), axis=axis, keepdims=True)
            start = np.unravel_index(changes.argmax(), changes.shape)
            path = Curve(
                tuple("t" if i == axis else int(count) for i, count in enumerate(start)), size
            )
            if changes.max() > 2:
                yield Bound("lower", int(changes.max()), (path,))


def interpolated(signs: Array, degree: int) -> Bound | None:
    """The polynomial that is 0 where a table holds and -1 elsewhere, if it has at most this degree."""
    weights = masks((signs > 0).astype(np.int32) - 1)
    exact = int(levels(len(signs))[weights != 0].max(initial=0))
    return above(exact, weights) if exact <= degree else None


def every_block(predicate: Predicate) -> Iterator[Bound]:
    """A predicate that asks for a cell in every block: the product of the counts, and the book's curve."""
    sizes = predicate.box.sizes
    if not 1 < len(sizes) <= 512:
        return
    ones = np.ones((1, len(sizes)), np.int64)
    if (
        predicate.at(ones)[0] <= 0
        or (predicate.at(np.array(sizes) * (1 - np.eye(len(sizes), dtype=int))) >= 0).any()
    ):
        return
    product = Perceptron((0, *predicate.box.numbers(ones)), (-1, 1))
    with suppress(TooLarge):
        step = scans.tree(predicate, product, "terms", 4, np.random.default_rng(0))
        if step is not None and not isinstance(step, np.ndarray):
            yield Bound("upper", len(sizes), (step,))
            m = min(len(sizes), (isqrt(min(sizes)) + 1) // 2)
            path = box_curve(m)
            if predicate.given == 1:
                yield Bound(
                    "lower", m, (Curve((*path.coordinates, *[1] * (len(sizes) - m)), path.length),)
                )
