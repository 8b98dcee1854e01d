"""Where cells lie, which masks fit inside a window, and the rules `dual` and `perceptron`."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from certificates.arithmetic.binomial import top_degree
from certificates.arithmetic.moments import nonzero_moment
from certificates.arrays import Array
from certificates.costs import features as costs
from certificates.errors import InputError, Rejected
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import point_text
from certificates.order.lower import Dual, support
from certificates.order.parts import blocks_named
from certificates.order.steps import Claim, Conditional
from certificates.order.upper import Perceptron

Window: TypeAlias = tuple[int, int]  # width and height

INDEX = "(0|[1-9][0-9]{0,8})"  # Without leading zeros, no two cells share a place.
PLACED = re.compile(rf"([^\[]+)\[{INDEX}(?:,{INDEX})?\]").fullmatch


def places(predicate: Predicate) -> Array:
    """A row (x, y) for each cell: NAME[x,y] is in a plane, and NAME[x] in a row, at y = 0."""
    matches = [match for name in predicate.axes if (match := PLACED(name))]
    shapes = {(match[1], match[3] is None) for match in matches}
    if len(matches) < predicate.cells or len(shapes) != 1:
        raise InputError("a window needs single cells, all NAME[x,y] or all NAME[x] for one NAME")
    return np.array([(int(match[2]), int(match[3] or 0)) for match in matches])


def fits(cells: Array, window: Window) -> bool:
    """Whether the cells at these places lie inside one window."""
    if not len(cells):
        return True
    across, down = np.ptp(cells, axis=0).tolist()
    return bool(across < window[0] and down < window[1])


def views(cells: Array, window: Window) -> Iterator[Array]:
    """Sets of these cells, such that a mask fits just if it lies inside one of them.

    A mask that fits is in the window whose corner has the mask's least x and its least y.
    """
    xs, ys = cells.T
    width, height = window
    for left in np.unique(xs).tolist():
        strip = np.flatnonzero((left <= xs) & (xs < left + width))
        for top in np.unique(ys[strip]).tolist():
            yield strip[(top <= ys[strip]) & (ys[strip] < top + height)]


def on_named_cells(predicate: Predicate) -> Predicate:
    """Without the axes that neither formula names. No perceptron needs those."""
    names = {part for part in predicate.parts if isinstance(part, str)}
    if len(names) == len(predicate.axes):
        return predicate
    return Predicate(blocks_named(predicate, names), predicate.formula, predicate.given)


def is_no_limit(predicate: Predicate, window: Window, order: int) -> bool:
    """Whether every mask of this order on the named cells fits. The others can be made white."""
    named = on_named_cells(predicate)
    return order <= 1 or not named.axes or fits(places(named), window)


def balanced_support(predicate: Predicate, step: Dual) -> Array:
    """The dual's points, if its weights sum constants to zero."""
    points = support(predicate, step)
    if sum(step.weights) != 0:
        raise Rejected("the weights do not sum the term 1 to zero")
    return points


def dual(predicate: Predicate, window: Window, step: Dual, order: int) -> None:
    """Weights with the predicate's signs sum every mask that fits, below this order, to zero.

    A cell that has one colour in all the figures only repeats a smaller mask's sum, or makes it 0.
    """
    points = balanced_support(predicate, step)
    varying = np.flatnonzero(points.min(axis=0) < points.max(axis=0))
    names, figures = np.array(list(predicate.axes), object)[varying], points[:, varying]
    cells = places(predicate)[varying]
    costs.views(cells, window, step.weights)
    allowance = costs.Moments(order - 1, step.weights)
    for view in views(cells, window):
        patterns, totals = unbalanced(figures[:, view], step.weights)
        if totals:
            allowance.spend(patterns)
            inside = Predicate(tuple(map(Block, names[view])), 1)
            term = nonzero_moment(inside, inside.box.numbers(patterns), patterns, totals, order - 1)
            if term is not None:
                raise Rejected(f"the weights do not sum the term {term} to zero")


def unbalanced(figures: Array, weights: tuple[int, ...]) -> tuple[Array, list[int]]:
    """The distinct rows whose weights do not cancel, and the total weight of each."""
    colours = figures.astype(np.int8)
    totals: dict[bytes, int] = {}
    for row, weight in zip(map(bytes, colours), weights, strict=True):
        totals[row] = totals.get(row, 0) + weight
    left = {row: total for row, total in totals.items() if total}
    patterns = np.frombuffer(b"".join(left), np.int8).reshape(len(left), figures.shape[1])
    return patterns.astype(np.int64), list(left.values())


def tabulated(predicate: Predicate, window: Window, step: Perceptron) -> Conditional:
    """A perceptron on the named cells, each of whose masks fits."""
    named = on_named_cells(predicate)
    named.afford(named.box.count)
    masks = step.powers(named.box)
    cells = places(predicate)[[name in named.axes for name in predicate.axes]]
    for mask in masks:
        if not fits(cells[mask > 0], window):
            raise Rejected(f"the mask {point_text(named, mask)} does not fit inside the window")
    order = top_degree(masks)
    return Conditional(order, (Claim(named, "upper", order, (step,)),))
