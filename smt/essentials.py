"""A predicate with its interchangeable cells merged, and its table without the blocks that do not matter."""

from functools import cached_property

import numpy as np

from certificates.box import Box
from certificates.errors import InputError
from certificates.picture import Array
from certificates.predicate import Predicate
from certificates.reductions import Merge, rewritten
from certificates.weights import MERGES
from symbolic.blocks import interchangeable


class Essential:
    """A block that does not matter keeps its axis, with size 0, so that points mean the same in both boxes."""

    def __init__(self, predicate: Predicate) -> None:
        self.original = self.predicate = predicate
        self.merges: tuple[Merge, ...] = ()
        while len(self.merges) < MERGES and (step := interchangeable(self.predicate)):
            self.merges += (step,)
            self.predicate = rewritten(self.predicate, step)[0]

    @cached_property
    def grid(self) -> Array:
        """The signs, indexed by the counts."""
        table = self.predicate.table
        if not table.any():
            raise InputError("the promise holds nowhere")
        grid = table.reshape([size + 1 for size in self.predicate.box.sizes], order="F")
        for axis in range(grid.ndim):
            if (grid == (first := np.take(grid, [0], axis))).all():
                grid = first
        return grid

    @cached_property
    def box(self) -> Box:
        return Box(tuple(length - 1 for length in self.grid.shape))

    @cached_property
    def signs(self) -> Array:
        """By the points' numbers in `box`."""
        return self.grid.ravel(order="F")
