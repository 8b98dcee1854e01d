"""A cheap lower bound: a part of a truth table on which the predicate is a parity."""

import numpy as np

from certificates.arrays import Array
from smt.order.bound import Bound, below


def embedded_parity(signs: Array, effort: int) -> Bound | None:
    """The largest parity found in about `effort` table entries.

    Fold the table along an axis: an entry survives where its two ends have opposite signs. After k folds, each survivor
    is a subcube that is a parity. Two survivors of opposite signs make a parity of k + 1 cells, the last of which
    stands for all the cells in which the two subcubes differ.
    """
    cells = len(signs).bit_length() - 1
    best: tuple[tuple[int, ...], int, int] | None = None
    pending: list[tuple[Array, tuple[int, ...]]] = [(signs, ())]
    while pending and effort > 0:
        table, folded = pending.pop()
        if folded:
            if best and len(folded) + folded[-1] <= len(best[0]):
                continue
            halves = table.reshape(-1, 2, 1 << folded[-1])
            table = (halves[:, 0] * (halves[:, 0] == -halves[:, 1])).ravel()
        effort -= len(table) + 5000
        plus, minus = int(table.argmax()), int(table.argmin())
        if table[plus] > 0 > table[minus]:
            if not best or len(folded) > len(best[0]):
                best = folded, plus, minus
            pending += [(table, (*folded, axis)) for axis in range(folded[-1] if folded else cells)]
    if not best:
        return None
    folded, *ends = best
    points = np.array(ends)
    for axis in reversed(folded):
        points = (points >> axis << (axis + 1)) | (points & ((1 << axis) - 1))
        points = np.concatenate([points, points | 1 << axis])
    dual = np.zeros_like(signs)
    dual[points] = signs[points]
    return below(len(folded), dual)
