"""A cheap lower bound: a part of a truth table on which the predicate is a parity."""

from collections.abc import Iterator

import numpy as np

from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from smt.order.bound import Bound, dual_bound

FOLD_OVERHEAD = 5000  # what NumPy's calls for one fold cost, in table entries


def embedded_parity(predicate: Predicate, effort: int) -> Iterator[Bound]:
    """The largest parity found in about `effort` table entries.

    Fold the table along an axis: an entry survives where its two ends have opposite signs. After k
    folds, each survivor is a subcube that is a parity. Two survivors of opposite signs make a
    parity of k + 1 cells, the last of which stands for all the cells in which the subcubes differ.
    """
    signs, cells = predicate.table, len(predicate.axes)
    best_axes: tuple[int, ...] = ()
    survivors: tuple[int, ...] = ()
    # Axes fall, and each table has been folded along all of its axes but the last.
    pending: list[tuple[Array, tuple[int, ...]]] = [(signs, ())]
    while pending and effort > 0:
        table, axes = pending.pop()
        axes_left = axes[-1] if axes else cells
        if axes:
            if len(axes) + axes_left <= len(best_axes):
                continue
            table = folded(table, axes[-1])
        effort -= len(table) + FOLD_OVERHEAD
        positive, negative = int(table.argmax()), int(table.argmin())
        if table[positive] > 0 > table[negative]:
            if not survivors or len(axes) > len(best_axes):
                best_axes, survivors = axes, (positive, negative)
            pending += [(table, (*axes, axis)) for axis in range(axes_left)]
    if survivors:
        figures = unfolded(np.array(survivors), best_axes)
        dual = np.zeros_like(signs)
        dual[figures] = signs[figures]
        yield dual_bound(len(best_axes), dual)


def folded(table: Array, axis: int) -> Array:
    ends = table.reshape(-1, 2, 1 << axis)
    white, black = ends[:, 0], ends[:, 1]
    return np.asarray(white * (white == -black)).ravel()


def unfolded(entries: Array, axes: tuple[int, ...]) -> Array:
    """The figures that these entries of a folded table stand for."""
    for axis in reversed(axes):
        high, low = np.divmod(entries, 1 << axis)
        white = high << (axis + 1) | low
        entries = np.concatenate([white, white | 1 << axis])
    return entries
