"""Retinas for claims: single cells, grids, and figures on a grid."""

from collections.abc import Collection, Iterable, Sequence

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block
from symbolic.constructions.figures import Cell


def single_cells(names: Iterable[str]) -> tuple[Block, ...]:
    return tuple(map(Block, names))


def grid(width: int, height: int, name: str = "X") -> Block:
    return Block(name, width * height, width)


def grid_height(block: Block) -> int:
    return block.size // block.width


def positions(block: Block) -> dict[Cell, str]:
    """The name of each cell (x, y) of a grid, row by row."""
    return {(i % block.width, i // block.width): name for i, name in enumerate(block.axes)}


def cell_names(block: Block, cells: Iterable[Cell]) -> list[str]:
    """The names of these cells (x, y) of a grid, row by row."""
    names = list(block.axes)
    return [names[place] for place in sorted(y * block.width + x for x, y in cells)]


def grid_rows(block: Block) -> list[list[str]]:
    names = list(block.axes)
    return [names[start : start + block.width] for start in range(0, block.size, block.width)]


def one_of(block: Block, figures: Iterable[Collection[str]]) -> Formula:
    """The figure on the grid is exactly one of these, none of which is empty."""
    by_size: dict[int, list[Formula]] = {}
    for cells in figures:
        by_size.setdefault(len(cells), []).append(("and", *cells))
    count = ("add", *block.axes)
    cases = [("and", ("eq", count, size), any_of(by_size[size])) for size in sorted(by_size)]
    return any_of(cases)


def any_of(cases: Sequence[Formula]) -> Formula:
    return ("or", *cases) if len(cases) > 1 else cases[0]
