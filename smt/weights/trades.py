"""Trades: accepted figures whose cells, rearranged, make as many rejected figures. They rule out order 1."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.order.lower import Dual
from certificates.order.reductions import Merge
from certificates.order.statement import Step
from smt.order.bound import sparse
from smt.weights.relaxation import Relaxation
from smt.weights.spaces import Space
from symbolic.symmetry.reduction import Reduction

CORNER_AXES = 12
DEALT = 2**8  # A trade of more figures is left in terms of the merged counts.


def trade(reduction: Reduction, engine: str) -> tuple[Step, ...]:
    """The steps that prove order >= 2, or none if the order is less."""
    exchanges = map(exchange, grids(reduction) if engine == "auto" else ())
    points, weights = next(filter(None, exchanges), None) or balance(reduction, engine)
    if not len(points):
        return ()
    points = np.pad(points, ((0, 0), (0, len(reduction.box.sizes) - points.shape[1])))
    if sum(map(abs, weights)) > DEALT:
        return (*reduction.merges, Dual(*sparse(reduction.box.numbers(points), weights)))
    figures, signs = (
        np.repeat(points, list(map(abs, weights)), axis=0),
        np.repeat(weights, list(map(abs, weights))) > 0,
    )
    for predicate, step in zip(reduction.stages[-2::-1], reduction.merges[::-1], strict=True):
        wider = np.zeros((len(figures), len(predicate.axes)), np.int64)
        for side in (signs, ~signs):
            wider[side] = dealt(figures[side], step, predicate.axes)
        figures = wider
    totals: dict[int, int] = {}
    for number, accepted in zip(reduction.original.box.numbers(figures), signs, strict=True):
        totals[number] = totals.get(number, 0) + (1 if accepted else -1)
    return (Dual(*sparse(totals, totals.values())),)


def dealt(figures: Array, step: Merge, sizes: dict[str, int]) -> Array:
    """Deal each group's cells to the figures round and round, so that equal totals use each cell equally often."""
    counts = dict.fromkeys(sizes, np.zeros(len(figures), np.int64))
    for group, totals in zip(step.groups, figures.T, strict=True):
        rounds, rest = np.divmod(
            np.append(0, np.cumsum(totals)), sum(sizes[name] for name in group.members)
        )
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
    """The signs by counts: on a corner of the box, which is quick at any size; then on all of it, if that is small."""
    box, sizes = reduction.box, list(reduction.box.sizes[:CORNER_AXES])
    while Box(tuple(sizes)).count > 2**CORNER_AXES:
        sizes[sizes.index(max(sizes))] //= 2
    if (corner := Box(tuple(sizes))) != box:
        points = np.zeros((corner.count, len(box.sizes)), np.int16)
        points[:, : len(sizes)] = corner.points(np.arange(corner.count))
        yield reduction.predicate.at(points).reshape([size + 1 for size in sizes], order="F")
    if len(box.sizes) ** 2 * box.count <= 2**29:
        yield reduction.signs.reshape([size + 1 for size in box.sizes], order="F")


def exchange(grid: Array) -> tuple[Array, list[int]] | None:
    """The shortest trade, of two figures for two: one move makes one figure win and another lose."""
    sizes = [length - 1 for length in grid.shape]
    for move in moves(len(sizes)):
        before, after = (
            grid[
                tuple(
                    slice(max(-step, 0), size + 1 - max(step, 0))
                    for step, size in zip(way, sizes, strict=True)
                )
            ]
            for way in (move, -move)
        )
        change = after - before
        if change.max() == 2 and change.min() == -2:
            gains, loses = (np.argwhere(change == by) + np.maximum(-move, 0) for by in (2, -2))
            gain, loss = gains[gains.sum(axis=1).argmin()], loses[loses.sum(axis=1).argmin()]
            return np.array([gain + move, loss, gain, loss + move]), [1, 1, -1, -1]
    return None


def balance(reduction: Reduction, engine: str) -> tuple[Array, list[int]]:
    """Any trade, from the multipliers of the linear program."""
    space = Space(reduction, 1, cut=False)
    relaxation = Relaxation(space, engine, np.ones(len(space.counts), object))
    outcome = relaxation.solve({})
    if outcome.point is not None:
        return np.zeros(0), []
    numbers = {form: number for number, form in relaxation.figures.items()}
    if outcome.bound is not None or max(outcome.multipliers) > DEALT:
        outcome = relaxation.exactly({})
        numbers = {form: number for number, form in relaxation.figures.items()}
    weights = relaxation.forms[list(outcome.forms), 0] * np.array(outcome.multipliers, object)
    return space.box.points([numbers[form] for form in outcome.forms]), weights.tolist()
