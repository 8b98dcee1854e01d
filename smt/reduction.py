"""A predicate with its interchangeable cells merged, and without those that do not matter."""

from functools import cached_property

from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Merge, rewritten
from certificates.weights.statement import MERGES
from symbolic.symmetry.blocks import by_form, essential, interchangeable, merging, tabulable

LISTED = 2**24


class Essential:
    """`stages` are the predicate before each merge. With `unlisted`, only the formula's form is consulted."""

    def __init__(self, predicate: Predicate, unlisted: bool = False) -> None:
        self.original = self.predicate = predicate
        self.merges: tuple[Merge, ...] = ()
        self.stages: list[Predicate] = []
        while len(self.merges) < MERGES and (
            step := self.evident() or (None if unlisted else self.listed())
        ):
            self.merges += (step,)
            self.stages.append(self.predicate)
            self.predicate = rewritten(self.predicate, step)[0]
        self.box = self.predicate.box

    def evident(self) -> Merge | None:
        step = merging(list(self.predicate.axes), by_form(self.predicate))
        return step if step and rewritten(self.predicate, step)[1] else None

    def listed(self) -> Merge | None:
        small = (
            self.predicate.box.count <= LISTED
            and tabulable(self.predicate)
            and self.predicate.table.any()
        )
        return (
            essential(self.predicate) if small and self.predicate.axes else None
        ) or interchangeable(self.predicate)

    @cached_property
    def signs(self) -> Array:
        if not self.predicate.table.any():
            raise InputError("the predicate is undefined everywhere: the promise holds nowhere")
        return self.predicate.table
