"""What a predicate is, and its sign at a point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import cast

import numpy as np

from certificates import limits
from certificates.arrays import Array, batches
from certificates.costs import meaning as costs
from certificates.errors import InputError, Rejected, brief
from certificates.meaning.box import Box
from certificates.meaning.formula import (
    Formula,
    canonical,
    evaluate,
    integer_type,
    nodes,
    reach,
    substitute,
)
from certificates.meaning.interval import bounds, truth, whole_range


@dataclass(frozen=True)
class Block:
    """Cells that a predicate sees only by their count.

    With a width it is a grid, whose cells the predicate sees one by one.
    """

    name: str
    size: int = 1
    width: int = 0

    def __post_init__(self) -> None:
        name = brief(self.name)
        if not self.name or not self.name.isprintable():
            raise InputError(f"a name is printable text, found {name}")
        limits.require("characters in a name", len(self.name), limits.NAME_LENGTH)
        if self.size < 1 or self.width < 0 or self.size % (self.width or 1):
            shape = f"size {brief(self.size)} and width {brief(self.width)}"
            raise InputError(f"{name} cannot have {shape}")
        most = limits.AXES if self.width else limits.BLOCK_CELLS
        limits.guard(f"cells in {name}", self.size, most, "try a smaller size")

    @cached_property
    def axes(self) -> dict[str, int]:
        """Each count and its largest value. A grid has NAME[x,y], row by row from the top left."""
        if not self.width:
            return {self.name: self.size}
        return {f"{self.name}[{i % self.width},{i // self.width}]": 1 for i in range(self.size)}


@dataclass(frozen=True)
class Predicate:
    """True where `formula` is not zero; undefined where the promise `given` is zero."""

    retina: tuple[Block, ...]
    formula: Formula
    given: Formula = 1

    def __post_init__(self) -> None:
        axes = sum(block.size if block.width else 1 for block in self.retina)
        limits.guard("blocks and grid cells", axes, limits.AXES, limits.FEWER_POINTS)
        if len({*self.axes, *(grid.name for grid in self.grids)}) < axes + len(self.grids):
            raise InputError("two parts of the retina have one name")
        parts = len(self.parts)
        limits.guard("parts of a formula", parts, limits.FORMULA_NODES, limits.SHORTER_FORMULA)
        _ = self.largest  # Finding it checks the form and the names of the formulas.
        costs.one_point(self.work)
        self.require_defined_operators()

    def require_defined_operators(self) -> None:
        """Over the whole box, no divisor is zero and no exponent is negative."""
        pending = [self.formula, self.given]
        while pending:
            match pending.pop():
                case ("div" | "mod" | "pow", operand, int(constant)) if constant > 0:
                    pending.append(operand)
                case ("div" | "mod" | "pow", _, _) as part:
                    # Its interval raises on a bad divisor or exponent anywhere inside.
                    self.extent(cast(Formula, part))
                case (_, *operands):
                    pending += operands

    @cached_property
    def parts(self) -> list[Formula]:
        """Every operator, name and constant of the formula and the promise."""
        both = chain(nodes(self.formula), nodes(self.given))
        return list(islice(both, limits.FORMULA_NODES + 1))

    @cached_property
    def axes(self) -> dict[str, int]:
        """The name and largest value of each coordinate of a point."""
        return {name: size for block in self.retina for name, size in block.axes.items()}

    @property
    def grids(self) -> list[Block]:
        return [block for block in self.retina if block.width]

    @cached_property
    def box(self) -> Box:
        return Box(tuple(self.axes.values()))

    @property
    def cells(self) -> int:
        return sum(block.size for block in self.retina)

    @cached_property
    def largest(self) -> int:
        """A bound on every number met in evaluating the predicate."""
        _, in_formula = reach(self.formula, self.axes)
        _, in_promise = reach(self.given, self.axes)
        return max(in_formula, in_promise, *self.box.sizes)

    def values(self, formula: Formula, columns: Sequence[Array]) -> Array:
        """A part of the predicate's formulas at many points, given as one vector per axis."""
        kind = integer_type(self.largest)
        counts: dict[str, Array] = {
            name: column.astype(kind) for name, column in zip(self.axes, columns, strict=True)
        }
        return np.broadcast_to(evaluate(formula, counts, kind), max(map(len, columns), default=1))

    def at_unit_points(self, formula: Formula) -> Array:
        """A part of the formulas at the origin, and then with a 1 on each axis in turn."""
        axes = len(self.axes)
        costs.unit_points(axes, self.work)
        return self.values(formula, list(np.eye(axes, axes + 1, 1, np.int8))).astype(object)

    def signs(self, columns: Sequence[Array]) -> Array:
        """+1 where the predicate holds, -1 where it fails, and 0 outside its promise."""
        holds = self.values(self.formula, columns) != 0
        signs: Array = 2 * holds.view(np.int8) - 1
        return signs if self.given == 1 else signs * (self.values(self.given, columns) != 0)

    def at(self, points: Array) -> Array:
        """The sign at each of these points."""
        self.afford(len(points))
        signs = np.zeros(len(points), np.int8)
        for batch in batches(len(points), self.batch):
            signs[batch] = self.signs(list(points[batch].T))
        return signs

    @cached_property
    def table(self) -> Array:
        """The sign at every point of the box, by number. It cannot be changed."""
        self.afford(self.box.count)
        slabs = (self.signs(slab).tobytes() for slab in self.box.slabs(self.batch))
        return np.frombuffer(b"".join(slabs), np.int8)

    def extent(self, formula: Formula) -> tuple[int, int]:
        """Bounds on a part of the predicate's formulas over the whole box."""
        return whole_range(formula, self.axes, integer_type(self.largest))

    def over(self, low: Array, high: Array) -> tuple[Array, Array]:
        """Whether the predicate may hold, and may fail, in each sub-box with these corners."""
        kind = integer_type(self.largest)
        ranges = zip(low.T.astype(kind), high.T.astype(kind), strict=True)
        boxes = dict(zip(self.axes, ranges, strict=True))
        formula, _ = bounds(self.formula, boxes, self.axes, kind)
        promise, _ = bounds(self.given, boxes, self.axes, kind)
        surely_true, maybe_true = truth(formula)
        _, maybe_defined = truth(promise)
        may_hold = np.broadcast_to(maybe_true & maybe_defined, len(low))
        may_fail = np.broadcast_to(~surely_true & maybe_defined, len(low))
        return may_hold, may_fail

    def substituted(self, retina: tuple[Block, ...], values: dict[str, Formula]) -> "Predicate":
        """The predicate on a new retina, with a formula put in for each old count, all at once."""
        costs.substitution(self.parts, values)
        return Predicate(retina, substitute(self.formula, values), substitute(self.given, values))

    def keeps_form(self, renaming: Mapping[str, str]) -> bool:
        """Whether renaming the counts, all at once, only reorders commuting operands."""
        return all(
            canonical(formula) == canonical(substitute(formula, renaming))
            for formula in (self.formula, self.given)
        )

    # What evaluation costs. No sign depends on these three.

    @cached_property
    def work(self) -> int:
        """Estimated operations for each point."""
        return costs.point_work(self.parts, len(self.axes), self.largest)

    @property
    def batch(self) -> int:
        """How many points to evaluate at once."""
        return costs.batch_size(len(self.parts) + len(self.axes), self.largest)

    def afford(self, points: int) -> int:
        """The work of evaluating the predicate at so many points, if that is within the limits."""
        return costs.evaluation(points, self.work)


def require_nonempty_promise(holds_somewhere: bool | np.bool_) -> None:
    """Reject a statement about a promise that never holds, as anything is true of it."""
    if not holds_somewhere:
        raise Rejected("the promise holds nowhere")


def curve_points(coordinates: Sequence[Formula], length: int) -> Array:
    """The values of formulas in `t`, a row for each t = 0..length.

    A value too long for 64 bits is cut short, and stays outside every box.
    """
    path = formulas_on((Block("t", length),), coordinates)
    costs.curve_points(length + 1, len(coordinates), path.work)
    columns = np.empty((len(coordinates), length + 1), np.int64)
    for batch in batches(length + 1, path.batch):
        t = np.arange(batch.start, batch.stop)
        for column, coordinate in zip(columns, coordinates, strict=True):
            values = path.values(coordinate, [t])
            column[batch] = values.clip(-1, 2**62) if values.dtype == object else values
    return columns.T


def formulas_on(retina: tuple[Block, ...], formulas: Sequence[Formula]) -> Predicate:
    """Check that some formulas are well formed and defined on a retina, so as to evaluate them.

    The result is a predicate that has them all as operands. Its own sign means nothing: it is there
    for `values` and `extent`, whose integer type is only wide enough for a predicate's own parts.
    """
    return Predicate(retina, ("max", 0, *formulas))
