"""Spectra: all that masks of one size see of a figure, if their weights are the same everywhere."""

from collections import Counter
from itertools import combinations
from math import comb

from certificates import limits
from symbolic.constructions.figures import Figure, figure, shape
from symbolic.language.families import positive

# Every subset, shape and polyomino is listed in Python, which takes seconds at these limits.
MAX_SUBSET_CELLS = 2**20
MAX_PICTURE_CELLS = 2**23
MAX_POLYOMINO_CELLS = 10


def spectrum(picture: str | Figure, points: int = 2) -> dict[str, int]:
    """How often each shape of this many cells occurs in the figure, up to translation."""
    cells = figure(picture).cells
    positive(points=points)
    if points > len(cells):
        return {}
    subset_cells = comb(len(cells), points) * points
    limits.require("cells in all subsets of the figure", subset_cells, MAX_SUBSET_CELLS)
    counts = Counter(map(shape, combinations(cells, points)))
    picture_cells = sum(piece.width * piece.height for piece in counts)
    limits.require("cells in the shapes' pictures", picture_cells, MAX_PICTURE_CELLS)
    return dict(sorted((str(piece), count) for piece, count in counts.items()))


def polyominoes(cells: int) -> list[Figure]:
    """The connected figures of this many cells, up to translation."""
    positive(cells=cells)
    limits.require("cells of a polyomino", cells, MAX_POLYOMINO_CELLS)
    pieces = {figure("#")}
    for _ in range(cells - 1):
        pieces = {
            shape(piece.cells | {neighbour})
            for piece in pieces
            for x, y in piece.cells
            for neighbour in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - piece.cells
        }
    return sorted(pieces, key=str)
