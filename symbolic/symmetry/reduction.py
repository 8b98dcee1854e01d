"""Merging a predicate's interchangeable cells, and dropping idle ones, until nothing changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Merge, rewritten
from certificates.weights.parts import MERGES
from symbolic.symmetry.blocks import evident_merge, idle_axes_dropped, interchangeable, tabulable

SCANNED_POINTS = 2**24  # the most on which a pass over the table for each axis is worth its time


@dataclass(frozen=True)
class Reduction:
    """Each merge leads from one stage to the next. All stages have the same order."""

    stages: tuple[Predicate, ...]
    merges: tuple[Merge, ...] = ()

    @property
    def original(self) -> Predicate:
        return self.stages[0]

    @property
    def predicate(self) -> Predicate:
        return self.stages[-1]

    @property
    def box(self) -> Box:
        return self.predicate.box

    @cached_property
    def signs(self) -> Array:
        """The last stage's table."""
        require_defined(self.predicate)
        return self.predicate.table

    def then(self, merge: Merge | None) -> "Reduction":
        if merge is None:
            return self
        merged, _ = rewritten(self.predicate, merge)
        return Reduction((*self.stages, merged), (*self.merges, merge))

    def to_fixed_point(self, next_merge: Callable[[Predicate], Merge | None]) -> "Reduction":
        """Merge until there is no next merge, or a certificate holds no more."""
        reduction = self
        while len(reduction.merges) < MERGES and (merge := next_merge(reduction.predicate)):
            reduction = reduction.then(merge)
        return reduction


def any_merge(predicate: Predicate) -> Merge | None:
    """The cheapest to find first: from the formula, then idle axes, then from the table."""
    if merge := evident_merge(predicate):
        return merge
    scannable = predicate.box.count <= SCANNED_POINTS and tabulable(predicate)
    if scannable and predicate.axes and predicate.table.any():
        merge = idle_axes_dropped(predicate)
    return merge or interchangeable(predicate)


def reduced(
    predicate: Predicate, next_merge: Callable[[Predicate], Merge | None] = any_merge
) -> Reduction:
    """With `evident_merge`, no table is listed. With `interchangeable`, no axis is dropped."""
    return Reduction((predicate,)).to_fixed_point(next_merge)


def require_defined(predicate: Predicate) -> None:
    require_defined_at(predicate.table)


def require_defined_at(signs: Array) -> None:
    """The signs stand for all points."""
    if not signs.any():
        raise InputError("the predicate is undefined everywhere: the promise holds nowhere")
