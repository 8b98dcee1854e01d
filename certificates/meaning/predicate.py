"""What a predicate is, and its sign at a point."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import cast

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, brief
from certificates.meaning.box import Box
from certificates.meaning.formula import Formula, effort, evaluate, integer_type, nodes, reach
from certificates.meaning.interval import Interval, bounds, truth


@dataclass(frozen=True)
class Block:
    """Cells that a predicate sees only by their count; with a width, a grid, whose cells it sees one by one."""

    name: str
    size: int = 1
    width: int = 0

    def __post_init__(self) -> None:
        if not self.name or not self.name.isprintable():
            raise InputError(f"a name is printable text, found {brief(self.name)}")
        limits.require("characters in a name", len(self.name), limits.NAME_LENGTH)
        if self.size < 1 or self.width < 0 or self.size % (self.width or 1):
            raise InputError(
                f"{brief(self.name)} cannot have size {brief(self.size)} and width {brief(self.width)}"
            )
        limits.require(
            f"cells in {brief(self.name)}",
            self.size,
            limits.AXES if self.width else limits.BLOCK_CELLS,
        )

    @cached_property
    def axes(self) -> dict[str, int]:
        """The block's counts and their largest values. A grid has NAME[x,y], row by row from the top left."""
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
        limits.require("blocks and grid cells", axes, limits.AXES)
        if len({*self.axes, *(grid.name for grid in self.grids)}) < axes + len(self.grids):
            raise InputError("two parts of the retina have one name")
        limits.require("parts of a formula", len(self.parts), limits.FORMULA_NODES)
        limits.require("work for one point", self.work, limits.WORK)
        pending = [self.formula, self.given]
        while pending:
            match pending.pop():
                case ("div" | "mod" | "pow", operand, int(constant)) if constant > 0:
                    pending.append(operand)
                case ("div" | "mod" | "pow", _, _) as part:
                    self.extent(
                        cast(Formula, part)
                    )  # It raises on a bad divisor or exponent anywhere inside.
                case (_, *operands):
                    pending += operands

    @cached_property
    def parts(self) -> list[Formula]:
        return list(islice(chain(nodes(self.formula), nodes(self.given)), limits.FORMULA_NODES + 1))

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
        return max(
            reach(self.formula, self.axes)[1], reach(self.given, self.axes)[1], *self.box.sizes
        )

    @cached_property
    def work(self) -> int:
        """Operations per point. A long formula is evaluated in short batches, where the calls of NumPy count."""
        steps = (len(self.parts) + len(self.axes)) * limits.cost(self.largest)
        extra = sum(effort(part, self.largest) for part in self.parts if isinstance(part, tuple))
        plain = steps // (4 if self.largest < 2**15 else 1) + 1
        return (
            plain
            + plain * (len(self.parts) + len(self.axes)) * limits.CALL // limits.POINTS
            + extra
        )

    def afford(self, points: int) -> int:
        """The work of evaluating the predicate at so many points, if that is within the limits."""
        limits.require("points to visit", points, limits.POINTS)
        limits.require("work to evaluate the predicate", points * self.work, limits.WORK)
        return points * self.work

    def values(self, formula: Formula, columns: Sequence[Array]) -> Array:
        """A part of the predicate's formulas at many points, given as one vector per axis."""
        kind = integer_type(self.largest)
        counts: dict[str, Array] = {
            name: column.astype(kind) for name, column in zip(self.axes, columns, strict=True)
        }
        return np.broadcast_to(evaluate(formula, counts, kind), max(map(len, columns), default=1))

    def signs(self, columns: Sequence[Array]) -> Array:
        signs: Array = 2 * (self.values(self.formula, columns) != 0).view(np.int8) - 1
        return signs if self.given == 1 else signs * (self.values(self.given, columns) != 0)

    @property
    def batch(self) -> int:
        """How many points to evaluate at once, so that memory stays small."""
        return max(
            16,
            min(
                2**16,
                limits.POINTS // (len(self.parts) + len(self.axes)) // limits.cost(self.largest),
            ),
        )

    def at(self, points: Array) -> Array:
        """The sign at each point: +1 where the predicate holds, -1 where it fails, 0 where it is undefined."""
        self.afford(len(points))
        batches = (
            points[start : start + self.batch] for start in range(0, len(points), self.batch)
        )
        return np.concatenate(
            [np.zeros(0, np.int8), *(np.resize(self.signs(list(b.T)), len(b)) for b in batches)]
        )

    @cached_property
    def table(self) -> Array:
        """The sign at every point of the box, by number. It cannot be changed."""
        self.afford(self.box.count)
        return np.frombuffer(
            b"".join(self.signs(slab).tobytes() for slab in self.box.slabs(self.batch)), np.int8
        )

    def extent(self, formula: Formula) -> tuple[int, int]:
        """Bounds on a part of the predicate's formulas over the whole box."""
        kind, names = (
            integer_type(self.largest),
            (part for part in nodes(formula) if isinstance(part, str)),
        )
        box: dict[str, Interval] = {
            name: (np.zeros(1, kind), np.array([self.axes[name]], kind)) for name in names
        }
        low, high = bounds(formula, box, self.axes, kind)[0]
        return int(low[0]), int(high[0])

    def over(self, low: Array, high: Array) -> tuple[Array, Array]:
        """For each sub-box with these corners: whether the predicate may hold in it, and whether it may fail."""
        kind = integer_type(self.largest)
        boxes = dict(
            zip(self.axes, zip(low.T.astype(kind), high.T.astype(kind), strict=True), strict=True)
        )
        (surely, maybe), (_, defined) = (
            truth(bounds(f, boxes, self.axes, kind)[0]) for f in (self.formula, self.given)
        )
        return np.broadcast_to(maybe & defined, len(low)), np.broadcast_to(
            ~surely & defined, len(low)
        )
