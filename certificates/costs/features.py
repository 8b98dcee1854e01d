"""What it costs to check a dual witness against windows, or against listed features."""

from collections.abc import Sequence
from math import comb, prod

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.predicate import Predicate

FEWER_FEATURES = "try a smaller grid or window, or fewer features"
HOPELESS_DEGREE = 64  # Where there are masks so large, those below are already past the limit.


def addition(weights: Sequence[int]) -> int:
    """The work of adding one of them to a total, in Python's integers."""
    return limits.cost(limits.as_long(max(map(abs, weights))))


def views(cells: Array, window: tuple[int, int], weights: Sequence[int]) -> None:
    """Each window picks out its cells, and sorts the figures by their colours there."""
    corners = prod(len(np.unique(line)) for line in cells.T)
    each_figure = min(len(cells), prod(window)) + 4 * addition(weights)
    work = corners * (len(cells) + len(weights) * each_figure + 8 * limits.CALL)
    limits.require("work to place the windows", work, limits.WORK, FEWER_FEATURES)


def sums(features: int, weights: Sequence[int]) -> None:
    work = features * len(weights) * addition(weights)
    limits.require("work to sum the features", work, limits.WORK, FEWER_FEATURES)


def truths(together: Predicate, features: int, points: int) -> None:
    together.afford(points)
    what = "values to list (points times features)"
    limits.require(what, points * features, limits.POINTS, FEWER_FEATURES)


class Moments:
    """The windows whose patterns do not cancel share one limit for the sums of their masks."""

    def __init__(self, degree: int, weights: Sequence[int]) -> None:
        self.degree, self.work = degree, 0
        self.addition = addition(weights)

    def spend(self, patterns: Array) -> None:
        """Cells that agree in every pattern count once."""
        cells = len({column.tobytes() for column in patterns.T})
        masks = sum(comb(cells, size) for size in range(min(self.degree, HOPELESS_DEGREE) + 1))
        mask_by_mask = masks * (len(patterns) * self.addition + limits.CALL)
        all_at_once = patterns.shape[1] * self.addition << patterns.shape[1]
        self.work += min(mask_by_mask, all_at_once)
        limits.require("work to sum the masks", self.work, limits.WORK, FEWER_FEATURES)
