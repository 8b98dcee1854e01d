"""What both sides of an order's proof share: retinas, reductions and pictures, in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby
from math import prod
from string import ascii_lowercase

import numpy as np

from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.meaning.formula import evaluate
from certificates.meaning.predicate import Block, Predicate
from certificates.order.reductions import Merge, Restriction
from certificates.order.statement import Step
from proofs.explanations.exhibits import Exhibit, Figures, Lazy
from proofs.notation import Prose, Span, Text, counted, elided, formula, joined, listed, say, symbol

COMPARED_CELLS = (
    2**17
)  # Past this many cells in all, pictures are not compared with their mirror images.
DRAWN_CELLS = 2**11  # A larger grid is not drawn.


def axes(blocks: Sequence[Block]) -> dict[str, int]:
    return {name: size for block in blocks for name, size in block.axes.items()}


def named(names: Sequence[str]) -> Prose:
    return listed(Lazy(len(names), lambda i: symbol(names[i])), 8 if len(names) <= 8 else 5)


def retina(blocks: Sequence[Block]) -> Text:
    """Neighbours of one shape are named together."""
    parts = []
    for (size, width), run in groupby(blocks, lambda block: (block.size, block.width)):
        names = [block.name for block in run]
        many = f"{len(names):,} " * (len(names) > 8) + "{}" + "s" * (len(names) > 1)
        if width:
            parts.append(
                say("the {}×{} {} {}", width, size // width, many.format("grid"), named(names))
            )
        elif size == 1:
            parts.append(say("the {} {}", many.format("cell"), named(names)))
        else:
            each = " each" * (len(names) > 1)
            parts.append(
                say(
                    "the {} {} of {}{}",
                    many.format("block"),
                    named(names),
                    counted(size, "cell"),
                    each,
                )
            )
    return listed(parts, 6, " and " if len(parts) == 2 else "; ") if parts else "no cells"


def noun(blocks: Sequence[Block]) -> str:
    """A point of the box is one figure only where every count is of one cell."""
    return "figure" if all(block.width or block.size == 1 for block in blocks) else "point"


def everywhere(blocks: Sequence[Block]) -> str:
    count = prod(size + 1 for size in axes(blocks).values())
    if count >= 10**15 or count == 1:
        return f"every {noun(blocks)}"
    return f"{'both' if count == 2 else f'all {count:,}'} {noun(blocks)}s"


def swaps(classes: Sequence[Sequence[str]]) -> Text:
    return listed(
        [named(names) for names in classes if len(names) > 1] or ["no blocks"], 4, ", or of "
    )


def picture(grid: Block, cells: Sequence[int | str]) -> str:
    text = "".join(cell if isinstance(cell, str) else ".#"[cell] for cell in cells)
    return "/".join(text[start : start + grid.width] for start in range(0, grid.size, grid.width))


class Reduced:
    """A predicate after the reductions of one side. Only the retinas are worked out, as the formulas may be huge."""

    def __init__(self, predicate: Predicate, steps: Sequence[Step]) -> None:
        self.predicate, self.retina = predicate, predicate.retina
        self.stages: list[tuple[dict[str, int], Merge | Restriction]] = []
        for step in steps:
            sizes = axes(self.retina)
            if isinstance(step, Merge):
                self.retina = tuple(
                    Block(g.name, sum(sizes[name] for name in g.members)) for g in step.groups
                )
                self.stages.append((sizes, step))
            elif isinstance(step, Restriction):
                self.retina = step.retina
                self.stages.append((sizes, step))
        self.axes = axes(self.retina)
        self.names, self.box = list(self.axes), Predicate(self.retina, 1).box

    @property
    def grid(self) -> Block | None:
        """The predicate's retina, if that is one grid that can be drawn."""
        blocks = self.predicate.retina
        return (
            blocks[0]
            if len(blocks) == 1 and blocks[0].width and blocks[0].size <= DRAWN_CELLS
            else None
        )

    @property
    def names_kept(self) -> bool:
        """Whether the reductions only drop counts, so that the others mean what they did."""
        steps = [step for _, step in self.stages]
        return all(
            isinstance(s, Merge) and all(g.members == (g.name,) for g in s.groups) for s in steps
        )

    def lift(self, points: Array) -> Array:
        """For each reduced point, a point of the predicate's own box that it stands for."""
        counts = dict(zip(self.names, points.T, strict=True))
        for sizes, step in reversed(self.stages):
            if isinstance(step, Restriction):
                exact = {name: column.astype(object) for name, column in counts.items()}
                values = [
                    np.resize(evaluate(value, exact, object), len(points)) for value in step.values
                ]
                counts = dict(zip(sizes, values, strict=True))
                continue
            totals, counts = counts, dict.fromkeys(sizes, np.zeros(len(points), np.int64))
            for group in step.groups:
                left = totals[group.name]
                for name in group.members:
                    counts[name] = np.minimum(left, sizes[name])
                    left = left - counts[name]
        return (
            np.array([counts[name] for name in self.predicate.axes], np.int64)
            .reshape(-1, len(points))
            .T
        )

    def told(self, start: int = 0, stop: int | None = None) -> Iterator[Exhibit]:
        for number, (sizes, step) in enumerate(self.stages[start:stop], start):
            if isinstance(step, Merge):
                yield from merge(sizes, step)
            else:
                yield from restriction(list(sizes), step, None if number else self.grid)


def merge(names: Iterable[str], step: Merge) -> Iterator[Prose]:
    kept = {name for group in step.groups for name in group.members}
    if dropped := [name for name in names if name not in kept]:
        yield say("The predicate does not depend on {}.", named(dropped))
    groups = [group for group in step.groups if group.members != (group.name,)]

    def total(i: int) -> Span:
        members = groups[i].members
        parts = elided(Lazy(len(members), lambda j: symbol(members[j])), 4)
        return joined([symbol(groups[i].name), joined(parts, " + ")], " = ")

    if groups:
        yield say(
            "The predicate sees only the {} {}, so by group invariance a perceptron need see no more.",
            "totals" if len(groups) > 1 else "total",
            listed(Lazy(len(groups), total), 5),
        )


def restriction(names: Sequence[str], step: Restriction, grid: Block | None) -> Iterator[Exhibit]:
    changed = [
        (name, value) for name, value in zip(names, step.values, strict=True) if name != value
    ]
    opening = "Substitution cannot raise order (the collapsing theorem), so "
    if grid:
        free = list(dict.fromkeys(value for value in step.values if not isinstance(value, int)))
        own = [
            value
            for value in free
            if isinstance(value, str) and len(value) == 1 and value in ascii_lowercase
        ]
        letters = dict(
            zip(
                free,
                own if own == free else ascii_lowercase if len(free) <= 6 else cycle("?"),
                strict=False,
            )
        )
        key = [
            say("{} is {}", sign, formula(value))
            for value, sign in letters.items()
            if sign not in ("?", value)
        ]
        yield say(
            opening + "fix cells as shown, which leaves {}.{}",
            retina(step.retina),
            say(" Here {}.", listed(key)) if key else "",
        )
        yield Figures(
            "",
            (("", picture(grid, [v if isinstance(v, int) else letters[v] for v in step.values])),),
        )
        return
    values = Lazy(
        len(changed), lambda i: joined([symbol(changed[i][0]), formula(changed[i][1])], " = ")
    )
    yield say(
        opening + "put {}, on {}.",
        listed(values, 6) if changed else "each count for itself",
        retina(step.retina),
    )


def point(box: Box, number: int) -> list[int]:
    counts = []
    for size in box.sizes:
        number, count = divmod(number, size + 1)
        counts.append(count)
    return counts


def up_to_symmetry(
    grid: Block, numbers: Sequence[int], weights: Sequence[int], places: Sequence[int]
) -> tuple[Sequence[int], str]:
    """If the grid's symmetries keep these pictures' weights, the place of one in each orbit, and a note on that."""
    if len(numbers) * grid.size > COMPARED_CELLS:
        return places, ""
    box, square = Box((1,) * grid.size), grid.size == grid.width**2
    cells = box.points(numbers).reshape(len(numbers), -1, grid.width)
    images = [cells, cells[:, ::-1], cells[:, :, ::-1], cells[:, ::-1, ::-1]]
    images += [image.transpose(0, 2, 1) for image in images if square]
    moved = [box.numbers(image.reshape(len(numbers), -1)) for image in images]
    weighted = [dict(zip(image, weights, strict=True)) for image in moved]
    firsts = [i for i in places if numbers[i] == min(image[i] for image in moved)]
    if len(firsts) == len(places) or any(other != weighted[0] for other in weighted):
        return places, ""
    return firsts, f" Mirror images{' and turns' * square} weigh alike, and are left out."
