"""The least table of every class under permutations and negations."""

import numpy as np

from certificates.arrays import Array
from certificates.census import exchanged, images, truth


def least(cells: int, tables: Array) -> Array:
    """The least table in the class of each."""
    step = 64 << 3 * (5 - cells)  # so that the images stay in the processor's cache
    return np.concatenate(
        [images(cells, tables[i : i + step]).min(axis=0) for i in range(0, len(tables) + 1, step)]
    )


def classes(cells: int) -> Array:
    """In increasing order.

    Fixing one cell leaves a table on the others, and any such half can be moved to the top. So the top half of a least
    table is itself least, and no other half's class is less. Unless another half ties, only a move that keeps the top
    half can give a lesser table.
    """
    if cells <= 4:
        return np.unique(least(cells, np.arange(2**2**cells, dtype=np.uint32)))
    width = 2 ** (cells - 1)
    halves = np.arange(2**width, dtype=np.uint32)
    rank, found = least(cells - 1, halves), []
    for top in np.unique(rank).tolist():
        bottoms = unimproved(cells - 1, top, halves[rank >= top])
        tables, lowest = top << width | bottoms, rank[bottoms]
        for cell in range(cells - 1):
            moved = exchanged(tables, 1 << cell, width)
            lowest = np.minimum.reduce([lowest, rank[moved >> width], rank[moved & (2**width - 1)]])
        tied = tables[lowest == top]
        found += [tables[lowest > top], tied[least(cells, tied) == tied]]
    return np.sort(np.concatenate(found))


def unimproved(cells: int, top: int, bottoms: Array) -> Array:
    """Those bottom halves that no move lowers while it keeps the top half."""
    full = 2**2**cells - 1
    figures = np.uint32(1) << np.arange(2**cells, dtype=np.uint32)
    moves = images(cells, figures)
    moves = np.where(np.bitwise_count(moves) == 1, moves, moves ^ full)  # where each figure goes
    tops = moves @ truth(cells, np.array([top], np.uint32))[0]
    byte = truth(3, np.arange(256, dtype=np.uint32))
    for negation in (0, full):
        for move in moves[tops ^ negation == top]:
            low, high = move.reshape(2, 8) @ byte.T
            bottoms = bottoms[low[bottoms & 255] ^ high[bottoms >> 8] ^ negation >= bottoms]
    return bottoms
