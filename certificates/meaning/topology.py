"""The topology of figures on a grid: black cells join at sides, white cells at sides and corners.

A figure is one integer. Cell (x, y) is bit y * (width + 1) + x; the spare bit keeps rows apart.
"""

from collections.abc import Sequence

import numpy as np

from certificates.arrays import Array


def unsigned_type(bits: int) -> type:
    if bits <= 32:
        return np.uint32
    return np.uint64 if bits <= 64 else object


def pack(width: int, cells: Sequence[Array]) -> Array:
    """The figures, from a vector for each cell."""
    bits = (width + 1) * (len(cells) // width)
    kind = unsigned_type(bits)
    figures: Array = np.zeros(1, kind)
    # Constant cells come first, while `figures` is still short.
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


def lowest_cell(region: Array) -> Array:
    """The lowest cell of each figure."""
    return np.asarray(region & (~region + 1))


def pieces(region: Array, width: int, corners: bool) -> Array:
    """The number of components: flood the lowest, count it and remove it.

    Each figure goes at its own pace, so the loop takes at most a step for each cell.
    """
    count, seeds = np.zeros(len(region), np.int32), lowest_cell(region)
    while (left := region != 0).any():
        grown = grow(seeds, width, corners) & region
        whole = grown == seeds
        count += whole & left
        region = region ^ seeds * whole
        seeds = grown & region | lowest_cell(region)
    return count


def connected(width: int, cells: Sequence[Array]) -> Array:
    """Whether there is at most one component."""
    figures = pack(width, cells)
    return np.asarray(flood(lowest_cell(figures), figures, width) == figures)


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
