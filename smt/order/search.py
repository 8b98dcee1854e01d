"""The search for a predicate's order: reduce it, then choose a method for each degree by its structure."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from certificates.errors import InputError
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Merge, rewritten
from certificates.order.statement import Step
from smt.order import shortcuts, walsh
from smt.order.bound import Bound
from smt.order.parities import embedded_parity
from symbolic.symmetry.blocks import idle_axes_dropped, interchangeable, tabulable
from symbolic.symmetry.group import Columns, Symmetry, symmetry

TINY = 16  # points: a witness on the cells themselves reads better than one on merged blocks
LISTED = 2**22  # points: passes over the whole table are cheap


@dataclass(frozen=True)
class View:
    """A predicate of the same order, and the reductions that lead to it."""

    predicate: Predicate
    reductions: tuple[Step, ...] = ()

    def then(self, step: Merge | None) -> "View":
        return View(rewritten(self.predicate, step)[0], (*self.reductions, step)) if step else self

    @cached_property
    def merged(self) -> "View":
        step = (
            interchangeable(self.predicate)
            if self.predicate.box.count > TINY and not self.reductions[3:]
            else None
        )
        return self.then(step).merged if step else self

    @cached_property
    def kept(self) -> Symmetry:
        return symmetry(self.predicate)

    @property
    def listed(self) -> bool:
        return self.predicate.box.count <= LISTED and tabulable(self.predicate)

    @property
    def cube(self) -> bool:
        """Whether it is a truth table that fits in memory several times."""
        count = self.predicate.box.count
        return count == 1 << len(self.predicate.axes) <= 4 * LISTED and tabulable(self.predicate)


def bounds(predicate: Predicate, engine: str = "auto") -> Iterator[Bound]:
    """Ever better bounds, until they meet. Raises TooLarge where no method applies."""
    view = View(predicate)
    if (
        view.listed or (predicate.given != 1 and tabulable(predicate))
    ) and not predicate.table.any():
        raise InputError("the predicate is undefined everywhere: the promise holds nowhere")
    search = Search(
        view.then(idle_axes_dropped(predicate)) if view.listed and predicate.box.count > TINY else view
    )
    for bound in search.with_z3() if engine == "z3" else search.candidates():
        if bound.side == "lower" and bound.order > search.lower:
            search.lower = bound.order
            yield bound
        elif bound.side == "upper" and (
            bound.order < search.upper or (bound.order == search.upper and search.bare)
        ):
            search.upper, search.bare = bound.order, False
            yield bound
        if search.lower == search.upper and not (search.bare and view.listed):
            return


class Search:
    """`bounds` keeps `lower` and `upper` up to date. While `bare`, the upper bound has no polynomial."""

    def __init__(self, view: View) -> None:
        self.view, self.lower, self.upper, self.bare = view, 0, view.predicate.cells, True

    def with_z3(self) -> Iterator[Bound]:
        from smt.order.z3_engine import decide
        from symbolic.algebra.encodings import encoding

        merged = self.view.merged
        while True:
            yield decide(encoding(merged.predicate, self.lower)).after(merged.reductions)

    def candidates(self) -> Iterator[Bound]:
        view, merged = self.view, self.view.merged
        small = view.cube and view.predicate.box.count <= 2**9 and merged is view
        if small:
            yield from self.table_shortcuts(2**20)
            yield from self.interpolated(self.lower)
        yield from (bound.after(view.reductions) for bound in shortcuts.inequality(view.predicate))
        if len(merged.predicate.axes) == 1 and tabulable(merged.predicate):
            yield from (
                bound.after(merged.reductions) for bound in shortcuts.sign_changes(merged.predicate)
            )
        if merged.listed:
            yield from (
                bound.after(merged.reductions) for bound in shortcuts.lines(merged.predicate)
            )
        if merged.predicate.box.count > TINY:
            yield from (
                bound.after(merged.reductions) for bound in shortcuts.every_block(merged.predicate)
            )
        yield from self.dense()
        yield from self.ascending(tried_shortcuts=small)

    def table_shortcuts(self, effort: int) -> Iterator[Bound]:
        if found := embedded_parity(self.view.predicate.table, effort):
            yield found.after(self.view.reductions)

    def interpolated(self, degree: int) -> Iterator[Bound]:
        if found := shortcuts.interpolated(self.view.predicate.table, degree):
            yield found.after(self.view.reductions)

    def dense(self) -> Iterator[Bound]:
        """A table whose spectrum is spread like a random one's: start at the likely degree, with no matrix."""
        view, cells = self.view, len(self.view.predicate.axes)
        if (
            not view.cube
            or cells < 7
            or view.merged.predicate.box.count * 3 < view.predicate.box.count
        ):
            return
        signs = view.predicate.table
        likely = walsh.likely_order(signs)
        while True:
            degree = min(max(likely, self.lower), self.upper - 1)
            if (
                16 * sum(comb(cells, k) for k in range(degree + 1)) < np.count_nonzero(signs)
                or degree < self.lower
            ):
                return
            if not (
                found := walsh.decide(
                    signs, degree, max(200, len(signs) // 2 if cells % 2 else 1100)
                )
            ):
                return
            yield found.after(view.reductions)

    def ascending(self, tried_shortcuts: bool) -> Iterator[Bound]:
        from smt.order.polish import polished
        from smt.order.row_generation import Lazy

        view, merged = self.view, self.view.merged
        lazy = Lazy(merged.predicate, merged.kept)
        while True:
            degree = self.lower
            columns = Columns(merged.kept, degree)
            if view.cube and (
                len(columns) > 500 or len(columns.terms) > 20_000 or degree == self.upper
            ):
                if not tried_shortcuts:
                    tried_shortcuts = True
                    yield from self.table_shortcuts(min(400 * view.predicate.box.count, 2**30))
                yield from self.interpolated(self.lower)
                if self.lower > degree:
                    continue
                steps = len(columns) ** 3 // (40 * view.predicate.box.count)
                if steps > 64 and (
                    found := walsh.decide(view.predicate.table, degree, min(steps, 2**15 + 1))
                ):
                    yield found.after(view.reductions)
                    continue
            yield polished(merged.predicate, lazy.decide(columns)).after(merged.reductions)
