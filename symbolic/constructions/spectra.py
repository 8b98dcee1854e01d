"""Spectra: all that masks of a given size see of a figure, if their weights are the same everywhere."""

from collections import Counter
from itertools import combinations
from math import comb

from certificates import limits
from symbolic.constructions.figures import Figure, figure, shape
from symbolic.language.families import positive

LISTED = 2**20
DRAWN = 2**23


def spectrum(picture: str | Figure, points: int = 2) -> dict[str, int]:
    """How often each shape of this many cells occurs in the figure, up to translation."""
    drawn = figure(picture)
    positive(points=points)
    limits.require(
        "cells in all subsets of the figure", comb(len(drawn.cells), points) * points, LISTED
    )
    counts = Counter(map(shape, combinations(drawn.cells, min(points, len(drawn.cells) + 1))))
    limits.require(
        "cells in the shapes' pictures", sum(found.width * found.height for found in counts), DRAWN
    )
    return dict(sorted((str(found), count) for found, count in counts.items()))


def polyominoes(cells: int) -> list[Figure]:
    """The connected figures of this many cells, up to translation."""
    positive(cells=cells)
    limits.require("cells of a polyomino", cells, 10)
    found = {figure("#")}
    for _ in range(cells - 1):
        found = {
            shape(smaller.cells | {near})
            for smaller in found
            for x, y in smaller.cells
            for near in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - smaller.cells
        }
    return sorted(found, key=str)
