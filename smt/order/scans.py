"""Trying a polynomial on the whole box: the step that proves it right, or points to learn from.

There is one scan for each of the checker's rules: `table`, `sorted_points` and `cover`.
"""

from __future__ import annotations  # so that numpy.random loads on first use

from typing import Literal, TypeAlias

import numpy as np

from certificates import limits
from certificates.arithmetic.binomial import accepted, basis, term_bound, top_degree
from certificates.arithmetic.sorted_points import sorted_signs
from certificates.arrays import Array
from certificates.costs.arithmetic import sorted_point_count
from certificates.costs.cover import plan
from certificates.errors import TooLarge
from certificates.meaning.formula import INEQUALITIES
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover, halves, settled
from certificates.order.steps import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from smt.order.sampling import Hyperplane, crossing, hyperplanes, most_shared_first
from smt.order.transforms import values_by_slab
from symbolic.symmetry.blocks import tabulable
from symbolic.symmetry.group import Symmetry

Outcome: TypeAlias = Step | Array  # The points include some at which the polynomial is wrong.

SORTED_FROM_POINTS = 2**13  # A smaller table is scanned at once.
SORTED_POINT_COST = 5  # in points of a table
# A cover of linear comparisons on a few axes costs about as much as a table of this many points,
COVER_COST, COVER_COST_PER_AXIS, COVER_AXES = 2**9, 16, 4  # times this for each axis.
PIECEWISE_LINEAR = {"and", "or", "not", "add", "mul", *INEQUALITIES}

WRONG_PER_BATCH = 300  # of sorted points, so that the wrong ones come from all over the box
LONG_WALK = 2**17  # sorted points; from here, another solve costs less than more wrong points
BEAMS = (200, 2000, limits.POINTS)  # sub-boxes followed on each level of a cover
PROBES = 2000  # corners of sub-boxes tried on each level
LEVEL_ENTRIES = 2**23  # sub-boxes on one level, times axes
TOO_MANY_SUB_BOXES = (
    "proving the polynomial right takes more sub-boxes than the checker accepts; try smaller blocks"
)


def cheapest_rule(predicate: Predicate, group: Symmetry) -> Literal["table", "sorted", "cover"]:
    """For an upper bound."""
    points, axes = predicate.box.count, len(predicate.axes)
    sorted_count = sorted_point_count(predicate.box.sizes, group.classes)
    fewer_sorted = sorted_count * SORTED_POINT_COST < points and sorted_count <= limits.POINTS
    if points > SORTED_FROM_POINTS and fewer_sorted:
        return "sorted"
    if not tabulable(predicate):
        return "cover"
    if axes > COVER_AXES or points <= COVER_COST * COVER_COST_PER_AXIS**axes:
        return "table"
    operators = {part[0] for part in predicate.parts if isinstance(part, tuple)}
    return "cover" if operators <= PIECEWISE_LINEAR and hyperplanes(predicate) else "table"


def disagrees(accepts: Array, signs: Array) -> Array:
    return np.where(accepts, signs < 0, signs > 0)


def table(
    predicate: Predicate, candidate: Perceptron, random: np.random.Generator, wanted: int
) -> Outcome:
    """If it is wrong: the `wanted` points of least margin, and as many random wrong ones.

    Those of least margin may be barely right. They would be the next to go wrong.
    """
    box, signs = predicate.box, predicate.table
    degree = top_degree(box.points(candidate.terms))
    doubles_are_exact = sum(map(abs, candidate.weights)) * term_bound(box, degree) < 2**52
    scale = 1 if doubles_are_exact else max(map(abs, candidate.weights))
    weights = np.array([weight / scale for weight in candidate.weights])
    is_wrong = np.empty(box.count, bool)
    worst, least_margins, cutoff = np.zeros(0, np.int64), np.zeros(0), np.inf
    for slab, margins in values_by_slab(box, np.array(candidate.terms, np.int64), weights):
        if doubles_are_exact:
            margins += 0.5  # A value of 0 accepts.
        margins *= signs[slab]
        is_wrong[slab] = margins < 0
        places = np.flatnonzero((margins < cutoff) & (signs[slab] != 0))
        worst = np.append(worst, slab.start + places)
        least_margins = np.append(least_margins, margins[places])
        if len(worst) > wanted:
            kept = np.argpartition(least_margins, wanted)[:wanted]
            worst, least_margins = worst[kept], least_margins[kept]
            cutoff = least_margins.max()
    if not doubles_are_exact:  # They may have missed a wrong sign, or made one up.
        is_wrong = disagrees(accepted(box, candidate.terms, candidate.weights, degree), signs)
    if not is_wrong.any():
        return candidate
    return box.points(np.union1d(worst, random.choice(np.flatnonzero(is_wrong), wanted)))


def sorted_points(
    predicate: Predicate, group: Symmetry, candidate: Perceptron, random: np.random.Generator
) -> Outcome:
    powers, batches, visited = predicate.box.points(candidate.terms), [], 0
    for points, accepts in sorted_signs(predicate, powers, candidate.weights, group.classes):
        wrong = points[disagrees(accepts, predicate.at(points))]
        if len(wrong):
            batches.append(random.permutation(wrong)[:WRONG_PER_BATCH])
        visited += len(points)
        if batches and visited > LONG_WALK:
            break
    if batches:
        return np.concatenate(batches)
    return Sorted(candidate, class_names(predicate, group))


def class_names(predicate: Predicate, group: Symmetry) -> tuple[tuple[str, ...], ...]:
    names = list(predicate.axes)
    return tuple(tuple(names[axis] for axis in members) for members in group.classes)


def cover(predicate: Predicate, candidate: Perceptron, random: np.random.Generator) -> Outcome:
    """A narrow beam is cheap, and usually meets a wrong point if there is one."""
    for beam in BEAMS:
        outcome = subdivide(predicate, candidate, "bernstein", beam, random)
        if outcome is not None:
            return outcome
    raise TooLarge(TOO_MANY_SUB_BOXES)


def subdivide(
    predicate: Predicate, candidate: Perceptron, bound: str, beam: int, random: np.random.Generator
) -> Outcome | None:
    """Cut the box, level by level, until `bound` settles every sub-box.

    None if some level had more sub-boxes than `beam`, and those followed showed nothing wrong.
    """
    powers, weights = predicate.box.points(candidate.terms), np.array(candidate.weights, object)
    planes = hyperplanes(predicate)
    high = np.array([predicate.box.sizes])
    low = np.zeros_like(high)
    all_axes, all_cuts = [], []
    leaves, complete = 1, True
    while len(low):
        if len(low) > beam:
            followed = random.choice(len(low), beam, replace=False)
            low, high, complete = low[followed], high[followed], False
        _, work = plan(predicate, powers, weights, bound, leaves)
        if work > limits.WORK or low.size > LEVEL_ENTRIES:
            raise TooLarge(TOO_MANY_SUB_BOXES)
        unsettled = ~settled(predicate, powers, weights, bound, low, high)
        low, high = low[unsettled], high[unsettled]
        probes = random_corners(low, high, random)
        wrong = disagrees(basis(probes, powers) @ weights >= 0, predicate.at(probes))
        if wrong.any():
            return np.asarray(probes[wrong])
        axes, cuts = where_to_cut(predicate, planes, low, high)
        level = np.full(len(unsettled), -1)  # -1 marks a leaf
        level[unsettled] = axes
        all_axes += level.tolist()
        all_cuts += cuts.tolist()
        leaves += len(low)
        low, high = halves(low, high, axes, cuts)
    return Cover(candidate, bound, tuple(all_axes), tuple(all_cuts)) if complete else None


def random_corners(low: Array, high: Array, random: np.random.Generator) -> Array:
    """Of about PROBES sub-boxes, and of every one that is a single point."""
    corners = np.where(random.random(low.shape) < 0.5, low, high)
    drawn = random.random(len(low)) * len(low) < PROBES
    return np.asarray(corners[drawn | (low == high).all(axis=1)])


def where_to_cut(
    predicate: Predicate, planes: list[Hyperplane], low: Array, high: Array
) -> tuple[Array, Array]:
    """For each sub-box, an axis and the last count of the lower part.

    Best is a cut along a hyperplane that crosses just one of its axes. If one crosses several,
    halve the most shared of them. Otherwise halve the longest axis.
    """
    order = np.array(most_shared_first(predicate, planes))
    middles = (low + high) // 2
    axes = (high - low).argmax(axis=1)
    cuts = middles[np.arange(len(low)), axes]
    undecided = np.logical_and(*predicate.over(low, high))
    halved, cut_along = np.zeros(len(low), bool), np.zeros(len(low), bool)
    for plane in planes:
        least = np.where(plane.slopes > 0, low, high) @ plane.slopes + plane.constant
        most = np.where(plane.slopes > 0, high, low) @ plane.slopes + plane.constant
        crosses = undecided & (least <= 0) & (most >= 1)
        involved = (high > low) & (plane.slopes != 0)
        one_axis = involved.sum(axis=1) == 1
        slanted = crosses & ~one_axis & ~cut_along & ~halved
        axes[slanted] = order[involved[slanted][:, order].argmax(axis=1)]
        cuts[slanted] = middles[slanted, axes[slanted]]
        halved |= slanted
        for axis in np.flatnonzero(plane.slopes).tolist():
            straight = crosses & one_axis & involved[:, axis] & ~cut_along
            axes[straight] = axis
            cuts[straight] = crossing(plane, low[straight], axis)
            cut_along |= straight
    return axes, cuts
