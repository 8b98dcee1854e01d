"""What a predicate is, and its sign at a point."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from certificates import limits
from certificates.box import Box
from certificates.errors import InputError, brief
from certificates.formula import Formula, evaluate, integer_type, nodes, reach
from certificates.interval import Interval, bounds, truth
from certificates.picture import MEASURES, Array


@dataclass(frozen=True)
class Block:
    """Cells that a predicate sees only by their count; with a width, a grid, whose cells it sees one by one."""

    name: str
    size: int = 1
    width: int = 0

    def __post_init__(self) -> None:
        if not self.name or not self.name.isprintable():
            raise InputError(f"a name is printable text, found {brief(self.name)}")
        if self.size < 1 or self.width < 0 or self.size % (self.width or 1):
            raise InputError(f"{brief(self.name)} cannot have size {brief(self.size)} and width {brief(self.width)}")
        limits.require(f"cells in {brief(self.name)}", self.size, limits.AXES if self.width else limits.BLOCK_CELLS)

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
        if len(self.axes) < axes or len({b.name for b in self.retina} | set(self.axes)) < axes + len(self.grids):
            raise InputError("two parts of the retina have one name")
        parts = list(islice(chain(nodes(self.formula), nodes(self.given)), limits.FORMULA_NODES + 1))
        limits.require("parts of a formula", len(parts), limits.FORMULA_NODES)
        limits.require("work for one point", self.work, limits.WORK)
        for part in reversed(parts):  # Operands first, so that `extent` never divides by zero.
            if isinstance(part, tuple) and part[0] in ("div", "mod", "pow"):
                low, high = self.extent(part[2])
                if low < 0 if part[0] == "pow" else low <= 0 <= high:
                    raise InputError("an exponent may be negative" if part[0] == "pow" else "a divisor may be zero")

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
        return max(reach(self.formula, self.axes)[1], reach(self.given, self.axes)[1], *self.box.sizes)

    @cached_property
    def work(self) -> int:
        """Operations per point. A flood fill may take a step for each cell."""
        each = limits.cost(self.largest)
        parts = list(chain(nodes(self.formula), nodes(self.given)))
        pictures = [part for part in parts if isinstance(part, tuple) and part[0] in MEASURES]
        floods = sum(8 * len(part) * limits.cost(1 << (len(part) + len(part) // part[1] - 4)) for part in pictures)
        return (len(parts) + len(self.axes)) * each // (4 if self.largest < 2**15 else 1) + floods + 1

    def values(self, formula: Formula, columns: Sequence[Array]) -> Array:
        """A part of the predicate's formulas at many points, given as one vector per axis."""
        kind = integer_type(self.largest)
        counts: dict[str, Array] = {name: column.astype(kind) for name, column in zip(self.axes, columns, strict=True)}
        return np.broadcast_to(evaluate(formula, counts, kind), max(map(len, columns), default=1))

    def signs(self, columns: Sequence[Array]) -> Array:
        signs: Array = 2 * (self.values(self.formula, columns) != 0).view(np.int8) - 1
        return signs if self.given == 1 else signs * (self.values(self.given, columns) != 0)

    @property
    def batch(self) -> int:
        """How many points to evaluate at once, so that memory stays small."""
        return max(16, min(2**16, 2**26 // self.work))

    def at(self, points: Array) -> Array:
        """The sign at each point: +1 where the predicate holds, -1 where it fails, 0 where it is undefined."""
        limits.require("work to evaluate the predicate", len(points) * self.work, limits.WORK)
        batches = (points[start : start + self.batch] for start in range(0, len(points), self.batch))
        return np.concatenate([np.zeros(0, np.int8), *(np.resize(self.signs(list(b.T)), len(b)) for b in batches)])

    @cached_property
    def table(self) -> Array:
        """The sign at every point of the box, by number. It cannot be changed."""
        limits.require("points to visit", self.box.count, limits.POINTS)
        limits.require("work to evaluate the predicate", self.box.count * self.work, limits.WORK)
        return np.frombuffer(b"".join(self.signs(slab).tobytes() for slab in self.box.slabs(self.batch)), np.int8)

    def bounds(self, formula: Formula, low: Array, high: Array) -> Interval:
        """Bounds on a part of the predicate's formulas over the sub-boxes with these corners."""
        kind = integer_type(self.largest)
        used = {part for part in nodes(formula) if isinstance(part, str)}
        boxes: dict[str, Interval] = {
            a: (low[:, i].astype(kind), high[:, i].astype(kind)) for i, a in enumerate(self.axes) if a in used
        }
        least, most = bounds(formula, boxes, self.axes, kind)
        return np.broadcast_to(least, len(low)), np.broadcast_to(most, len(low))

    def extent(self, formula: Formula) -> tuple[int, int]:
        """Bounds on a part of the predicate's formulas over the whole box."""
        if isinstance(formula, int):
            return formula, formula
        if isinstance(formula, str):
            return 0, self.axes[formula]
        top = np.array([self.box.sizes], np.int64)
        low, high = self.bounds(formula, 0 * top, top)
        return int(low[0]), int(high[0])

    def over(self, low: Array, high: Array) -> tuple[Array, Array]:
        """For each sub-box: whether the predicate may hold somewhere in it, and whether it may fail."""
        surely, maybe = truth(self.bounds(self.formula, low, high))
        defined = truth(self.bounds(self.given, low, high))[1]
        return maybe & defined, ~surely & defined
