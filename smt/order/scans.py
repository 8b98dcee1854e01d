"""Trying a candidate polynomial on the whole box: the step that proves it right, or points where it is wrong."""

from typing import TypeAlias

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import TooLarge
from certificates.meaning.binomial import accepted, basis, gain, spread, transform
from certificates.meaning.formula import INEQUALITIES
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover, halves, plan, settled
from certificates.order.statement import Step
from certificates.order.swaps import Sorted, descend, falling
from certificates.order.upper import Perceptron, top_degree
from smt.order.sampling import Wall, crossing, shared_first, walls
from symbolic.symmetry.blocks import tabulable
from symbolic.symmetry.group import Symmetry

Outcome: TypeAlias = Step | Array


def method(predicate: Predicate, kept: Symmetry) -> str:
    """The cheapest rule for an upper bound."""
    box = predicate.box
    fewer = falling(box.sizes, kept.classes)
    if box.count > 2**13 and fewer * 5 < box.count and fewer <= limits.POINTS:
        return "sorted"
    operators = {part[0] for part in predicate.parts if isinstance(part, tuple)}
    flat = operators <= {"and", "or", "not", "add", "mul", *INEQUALITIES} and bool(walls(predicate))
    coverable = flat and len(box.sizes) <= 4 and box.count > 2 ** (9 + 4 * len(box.sizes))
    return "table" if tabulable(predicate) and not coverable else "cover"


def table(
    predicate: Predicate, candidate: Perceptron, random: np.random.Generator, wanted: int
) -> Outcome:
    box, signs = predicate.box, predicate.table
    degree = top_degree(box.points(candidate.terms))
    exact = sum(map(abs, candidate.weights)) * gain(box, degree) < 2**52
    scale = 1 if exact else max(map(abs, candidate.weights))
    values = transform(
        spread(box, candidate.terms, np.array([w / scale for w in candidate.weights])), box, degree
    )
    values += 0.5 * exact
    values *= signs
    wrong = np.flatnonzero(values < 0)
    worst = wrong[np.argpartition(values[wrong], wanted)[:wanted]] if len(wrong) > wanted else wrong
    del values
    if not exact:  # Doubles may have missed a wrong sign, or made one up.
        accepts = accepted(box, candidate.terms, candidate.weights, degree)
        wrong = np.flatnonzero(np.where(accepts, signs < 0, signs > 0))
    if not len(wrong):
        return candidate
    return box.points(np.union1d(worst, random.choice(wrong, wanted)))


def sorted_points(
    predicate: Predicate, kept: Symmetry, candidate: Perceptron, random: np.random.Generator
) -> Outcome:
    wrong = []
    for points, accepts in descend(
        predicate, predicate.box.points(candidate.terms), candidate.weights, kept.classes
    ):
        signs = predicate.at(points)
        if len(here := points[np.where(accepts, signs < 0, signs > 0)]):
            wrong.append(random.permutation(here)[:300])
    return np.concatenate(wrong) if wrong else Sorted(candidate, class_names(predicate, kept))


def class_names(predicate: Predicate, kept: Symmetry) -> tuple[tuple[str, ...], ...]:
    names = list(predicate.axes)
    return tuple(tuple(names[axis] for axis in members) for members in kept.classes)


def cover(
    predicate: Predicate,
    candidate: Perceptron,
    random: np.random.Generator,
    bound: str = "bernstein",
) -> Outcome:
    """First follow only a few boxes of each level, which is cheap and usually meets a wrong point if there is one."""
    for beam in (200, 2000, limits.POINTS):
        if (found := tree(predicate, candidate, bound, beam, random)) is not None:
            return found
    raise TooLarge("the cover has too many boxes")


def tree(
    predicate: Predicate, candidate: Perceptron, bound: str, beam: int, random: np.random.Generator
) -> Outcome | None:
    powers, weights = predicate.box.points(candidate.terms), np.array(candidate.weights, object)
    found, high = walls(predicate), np.array([predicate.box.sizes])
    low, axes, cuts, whole = 0 * high, [], [], True
    leaves = 1
    while len(low):
        if len(low) > beam:
            chosen, whole = random.choice(len(low), beam, replace=False), False
            low, high = low[chosen], high[chosen]
        if plan(predicate, powers, weights, bound, leaves)[1] > limits.WORK or low.size > 2**23:
            raise TooLarge("the cover needs more boxes than the checker accepts")
        unsettled = ~settled(predicate, powers, weights, bound, low, high)
        level = np.full(len(low), -1)
        low, high = low[unsettled], high[unsettled]
        probes = np.where(random.random(low.shape) < 0.5, low, high)[
            (low == high).all(axis=1) | (random.random(len(low)) * len(low) < 2000)
        ]
        signs = predicate.at(probes)
        if len(
            wrong := probes[np.where(basis(probes, powers) @ weights >= 0, signs < 0, signs > 0)]
        ):
            return np.asarray(wrong)
        level[unsettled], here = where_to_cut(predicate, found, low, high)
        leaves += len(low)
        axes += level.tolist()
        cuts += here.tolist()
        low, high = halves(low, high, level[unsettled], here)
    return Cover(candidate, bound, tuple(axes), tuple(cuts)) if whole else None


def where_to_cut(
    predicate: Predicate, found: list[Wall], low: Array, high: Array
) -> tuple[Array, Array]:
    """Cut along a wall where one crosses a single axis; else halve a shared axis while a wall crosses the box."""
    rows, wide, order = np.arange(len(low)), high > low, np.array(shared_first(predicate, found))
    axes = (high - low).argmax(axis=1)
    cuts = (low + high)[rows, axes] // 2
    undecided = np.logical_and(*predicate.over(low, high))
    slanted, straight = np.zeros(len(low), bool), np.zeros(len(low), bool)
    for wall in found:
        involved = wide & (wall.slopes != 0)
        least = np.where(wall.slopes > 0, low, high) @ wall.slopes + wall.constant
        most = np.where(wall.slopes > 0, high, low) @ wall.slopes + wall.constant
        crosses, single = undecided & (least <= 0) & (most >= 1), involved.sum(axis=1) == 1
        chosen = crosses & ~single & ~straight & ~slanted
        axes[chosen] = order[involved[chosen][:, order].argmax(axis=1)]
        cuts[chosen] = (low + high)[chosen, axes[chosen]] // 2
        slanted |= chosen
        for axis in np.flatnonzero(wall.slopes).tolist():
            chosen = crosses & single & involved[:, axis] & ~straight
            axes[chosen], cuts[chosen] = axis, crossing(wall, low[chosen], axis)
            straight |= chosen
    return axes, cuts
