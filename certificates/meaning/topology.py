"""The topology of figures on a grid: black cells join at sides, white cells at sides and corners.

A figure is one integer. Cell (x, y) is bit y * (width + 1) + x; the spare bit keeps rows apart.
"""

from collections.abc import Sequence

import numpy as np

from certificates.arrays import Array


def pack(width: int, cells: Sequence[Array]) -> Array:
    bits = (width + 1) * (len(cells) // width)
    kind = np.uint32 if bits <= 32 else np.uint64 if bits <= 64 else object
    figures = np.zeros(1, kind)
    for i, cell in sorted(enumerate(cells), key=lambda pair: len(pair[1])):
        figures = figures | (cell != 0).astype(np.uint8).astype(kind) << (i + i // width)
    return figures


def grow(seeds: Array, width: int, corners: bool) -> Array:
    """The seeds and their neighbours, and some spare bits."""
    wide = seeds | seeds << 1 | seeds >> 1
    tall = wide if corners else seeds
    return np.asarray(wide | tall << (width + 1) | tall >> (width + 1))


def flood(seeds: Array, region: Array, width: int, corners: bool = False) -> Array:
    """The components of `region` that hold a seed."""
    while not np.array_equal(grown := grow(seeds, width, corners) & region, seeds):
        seeds = grown
    return seeds


def first(region: Array) -> Array:
    """The lowest cell of each figure."""
    return np.asarray(region & (~region + 1))


def pieces(region: Array, width: int, corners: bool) -> Array:
    """Flood the lowest component, count it and remove it. Each figure goes at its own pace, so needs a step a cell."""
    count, seeds = np.zeros(len(region), np.int32), first(region)
    while (left := region != 0).any():
        grown = grow(seeds, width, corners) & region
        whole = grown == seeds
        count += whole & left
        region = region ^ seeds * whole
        seeds = grown & region | first(region)
    return count


def connected(width: int, cells: Sequence[Array]) -> Array:
    """Whether there is at most one component."""
    figures = pack(width, cells)
    return np.asarray(flood(first(figures), figures, width) == figures)


def components(width: int, cells: Sequence[Array]) -> Array:
    return pieces(pack(width, cells), width, corners=False)


def holes(width: int, cells: Sequence[Array]) -> Array:
    """The number of white components that do not reach the grid's edge."""
    white = pack(width, [cell == 0 for cell in cells])
    on_edge = [
        i % width in (0, width - 1) or not width <= i < len(cells) - width
        for i in range(len(cells))
    ]
    edge = pack(width, list(np.array(on_edge)[:, None]))
    return pieces(white ^ flood(white & edge, white, width, corners=True), width, corners=True)


def euler(width: int, cells: Sequence[Array]) -> Array:
    return np.asarray(components(width, cells) - holes(width, cells))


MEASURES = {measure.__name__: measure for measure in (connected, components, holes, euler)}
