"""Trades: accepted figures whose cells, rearranged, make as many rejected figures.

A trade rules out order 1.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.order.lower import Dual
from certificates.order.reductions import Merge
from certificates.order.steps import Step
from smt.order.bound import sparse
from smt.weights.relaxation import Relaxation
from smt.weights.spaces import Space
from symbolic.symmetry.reduction import Reduction

CORNER_AXES = 12  # A corner of 2^12 points is searched in a few milliseconds.
EXCHANGE_WORK = 2**29  # moves times points: about a second
DEALT = 2**8  # A trade of more figures is left in terms of the merged counts.


def trade(reduction: Reduction, engine: str) -> tuple[Step, ...]:
    """The steps that prove order >= 2, or none if the order is less."""
    exchanges = map(exchange, grids(reduction) if engine == "auto" else ())
    points, weights = next(filter(None, exchanges), None) or balance(reduction, engine)
    if not len(points):
        return ()
    points = np.pad(points, ((0, 0), (0, len(reduction.box.sizes) - points.shape[1])))
    repeats = [abs(weight) for weight in weights]
    if sum(repeats) > DEALT:
        return (*reduction.merges, Dual(*sparse(reduction.box.numbers(points), weights)))
    figures, accepted = np.repeat(points, repeats, axis=0), np.repeat(weights, repeats) > 0
    for predicate, merge in reversed(list(zip(reduction.stages, reduction.merges, strict=False))):
        unmerged = np.zeros((len(figures), len(predicate.axes)), np.int64)
        for side in (accepted, ~accepted):
            unmerged[side] = dealt(figures[side], merge, predicate.axes)
        figures = unmerged
    totals = Counter(reduction.original.box.numbers(figures[accepted]))
    totals.subtract(reduction.original.box.numbers(figures[~accepted]))
    return (Dual(*sparse(totals, totals.values())),)


def dealt(figures: Array, step: Merge, sizes: dict[str, int]) -> Array:
    """Deal each group's cells round and round, so that equal totals use each equally often."""
    counts = dict.fromkeys(sizes, np.zeros(len(figures), np.int64))
    for group, totals in zip(step.groups, figures.T, strict=True):
        cells = sum(sizes[name] for name in group.members)
        rounds, rest = np.divmod(np.append(0, np.cumsum(totals)), cells)
        for name in group.members:
            counts[name] = np.diff(rounds * sizes[name] + np.clip(rest, 0, sizes[name]))
            rest = rest - sizes[name]
    return np.column_stack([counts[name] for name in sizes])


def moves(axes: int) -> Iterator[Array]:
    """One cell added; one exchanged for another; two added."""
    units = np.eye(axes, dtype=np.int64)
    yield from units
    for sign in (-1, 1):
        yield from (a + sign * b for a, b in combinations(units, 2))


def grids(reduction: Reduction) -> Iterator[Array]:
    """The signs by counts: on a corner of the box, which is quick; then on all of a small box."""
    box, sizes = reduction.box, list(reduction.box.sizes[:CORNER_AXES])
    while Box(tuple(sizes)).count > 2**CORNER_AXES:
        sizes[sizes.index(max(sizes))] //= 2
    if (corner := Box(tuple(sizes))) != box:
        points = np.zeros((corner.count, len(box.sizes)), np.int16)
        points[:, : len(sizes)] = corner.points(np.arange(corner.count))
        yield reduction.predicate.at(points).reshape([size + 1 for size in sizes], order="F")
    if len(box.sizes) ** 2 * box.count <= EXCHANGE_WORK:
        yield reduction.signs.reshape([size + 1 for size in box.sizes], order="F")


def exchange(grid: Array) -> tuple[Array, list[int]] | None:
    """The shortest trade, of two figures for two: one move makes one figure win, another lose."""
    for move in moves(grid.ndim):
        change = where_possible(grid, -move) - where_possible(grid, move)
        if change.max() == 2 and change.min() == -2:
            offset = np.maximum(-move, 0)
            winner, loser = smallest(change == 2) + offset, smallest(change == -2) + offset
            return np.array([winner + move, loser, winner, loser + move]), [1, 1, -1, -1]
    return None


def where_possible(grid: Array, move: Array) -> Array:
    """The part of the grid from which this move stays inside it."""
    pairs = zip(move, grid.shape, strict=True)
    return grid[tuple(slice(max(-step, 0), length - max(step, 0)) for step, length in pairs)]


def smallest(marked: Array) -> Array:
    """The marked point with the fewest black cells."""
    points = np.argwhere(marked)
    return np.asarray(points[points.sum(axis=1).argmin()])


def balance(reduction: Reduction, engine: str) -> tuple[Array, list[int]]:
    """Any trade, from the multipliers of the linear program."""
    space = Space(reduction, 1, cut=False)
    relaxation = Relaxation(space, engine, np.ones(len(space.counts), object))
    outcome = relaxation.solve({})
    if outcome.point is not None:
        return np.zeros(0), []
    if outcome.bound is not None or max(outcome.multipliers) > DEALT:
        outcome = relaxation.exactly({})
    numbers = {form: number for number, form in relaxation.figures.items()}
    weights = relaxation.forms[list(outcome.forms), 0] * np.array(outcome.multipliers, object)
    return space.box.points([numbers[form] for form in outcome.forms]), weights.tolist()
