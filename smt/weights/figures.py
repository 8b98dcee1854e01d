"""Ways to find the figures on which given weights do worst, by classes of figures of one sign."""

from __future__ import annotations  # so that numpy.random loads on first use

from functools import cache
from typing import Protocol

import numpy as np

from certificates import limits
from certificates.arithmetic import halves
from certificates.arithmetic.binomial import spread, transform
from certificates.arithmetic.knapsack import least_sums, spread_of
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.weights.criteria import Case, opposite
from symbolic.symmetry.reduction import Reduction

VISITED = 2**24  # at every node of the tree
VOTER_OVERHEAD = 2**10  # what NumPy's calls for one voter cost, in tallies
CORE = 24  # members whose coalitions are all tried, in a rule too large for that: milliseconds
CORES = 8  # drawn for each sign at a time
TINY = 1e-100  # in place of zero, where floats are divided or ranked
FEWER = "try fewer cells, or give interchangeable cells as one block"


class Figures(Protocol):
    """Weights are one for each term, the constant first, and are floats or Python integers."""

    signs: Array

    def worst(self, weights: Array) -> Array:
        """The polynomial's least value in each accepted class, and its greatest in the others."""

    def points(self, weights: Array, classes: Array) -> Array:
        """Where it takes those values."""


def require_visitable(box: Box) -> None:
    limits.require("points for the search of weights", box.count, VISITED, advice=FEWER)


class EveryPoint:
    """Each point is a class of its own. `owners` gives the block that each axis is a part of."""

    def __init__(self, reduction: Reduction, box: Box, owners: Array, powers: Array) -> None:
        require_visitable(box)
        self.box, self.terms, self.order = box, box.numbers(powers), int(powers.sum(axis=1).max())
        strides = [Box(reduction.box.sizes[:owner]).count for owner in owners]
        self.signs = reduction.signs[box.totals(strides)]

    def worst(self, weights: Array) -> Array:
        return transform(spread(self.box, self.terms, weights), self.box, self.order)

    def points(self, weights: Array, classes: Array) -> Array:
        return self.box.points(classes)


class ByCounts:
    """At order 1, with a weight for each cell: the figures with given counts are a class."""

    def __init__(self, reduction: Reduction, owners: Array, powers: Array) -> None:
        require_visitable(reduction.box)
        self.box, self.signs, self.powers = reduction.box, reduction.signs, powers
        owner = owners[powers[1:].argmax(axis=1)]
        self.blocks = [1 + np.flatnonzero(owner == block) for block in range(len(self.box.sizes))]

    def worst(self, weights: Array) -> Array:
        least = most = weights[:1]
        for terms in self.blocks:
            rising = np.sort(weights[terms])
            least = np.add.outer(np.append(0, np.cumsum(rising)), least).ravel()
            most = np.add.outer(np.append(0, np.cumsum(rising[::-1])), most).ravel()
        return np.where(self.signs > 0, least, most)

    def points(self, weights: Array, classes: Array) -> Array:
        chosen = np.zeros((len(classes), len(weights)), np.int64)
        accepted = self.signs[classes, None] > 0
        for terms, counts in zip(self.blocks, self.box.points(classes).T, strict=True):
            rank = np.arange(len(terms))
            rising = terms[np.lexsort((-rank, weights[terms]))]
            chosen[:, rising] = np.where(accepted, rank, rank[::-1]) < counts[:, None]
        return np.asarray(chosen @ self.powers)


def knapsack_work(votes: halves.Form, box: Box) -> int:
    return (spread_of(votes, box.sizes) + VOTER_OVERHEAD) * sum(box.sizes)


class ByTallies:
    """At order 1, for a voting rule: one tally is a class, whose worst is a knapsack's best."""

    def __init__(self, constant: int, factors: list[int], box: Box, powers: Array) -> None:
        """`factors` are the votes of a cell on each axis."""
        self.axes, self.powers = np.repeat(np.arange(len(factors)), box.sizes), powers
        self.factors = [factors[axis] for axis in self.axes]
        *_, least = least_sums(self.factors, np.zeros(len(self.axes), np.int64))
        lowest = constant + sum(factor for factor in self.factors if factor < 0)
        self.signs = np.where(np.arange(len(least)) >= -lowest, 1, -1) * (least == 0)

    def cells(self, weights: Array) -> Array:
        return np.asarray((weights @ self.powers)[self.axes])

    def worst(self, weights: Array) -> Array:
        *_, least = least_sums(self.factors, self.cells(weights))
        *_, most = least_sums(self.factors, -self.cells(weights))
        return np.asarray(weights[0] + np.where(self.signs > 0, least, -most))

    def points(self, weights: Array, classes: Array) -> Array:
        points = np.zeros((len(classes), self.powers.shape[1]), np.int64)
        for sign in (1, -1):
            (side,) = np.nonzero(self.signs[classes] == sign)
            stages = [
                least.copy() for least in least_sums(self.factors, sign * self.cells(weights))
            ]
            tallies = classes[side]
            for voter in reversed(range(len(self.axes))):
                taken = stages[voter + 1][tallies] < stages[voter][tallies]
                points[side, self.axes[voter]] += taken
                tallies = tallies - taken * self.factors[voter]
        return points


class ByHalves:
    """At order 1, for a rule of criteria: a class is a coalition of the first half of the members,
    with all those of the second half that complete it within one pairing.
    """

    def __init__(self, cases: dict[int, list[Case]], box: Box) -> None:
        self.box = box
        self.pairings = [
            (sign, pairing)
            for sign, own in cases.items()
            for case in own
            for pairing in halves.pairings(case, box)
        ]
        lengths = [len(pairing.lefts) for _, pairing in self.pairings]
        self.signs = np.repeat(np.array([sign for sign, _ in self.pairings], np.int8), lengths)
        self.firsts = np.cumsum([0, *lengths])

    def values(self, weights: Array) -> dict[int, tuple[Array, Array]]:
        """The polynomial times each sign, on both halves."""
        on_left, on_right = halves.half_values(weights, self.box)
        return {1: (on_left, on_right), -1: (-on_left, -on_right)}

    def worst(self, weights: Array) -> Array:
        values = self.values(weights)
        each = [sign * halves.least_values(own, *values[sign]) for sign, own in self.pairings]
        return np.concatenate([weights[:0], *each])

    def points(self, weights: Array, classes: Array) -> Array:
        values = self.values(weights)
        in_order = cache(lambda i: values[self.pairings[i][0]][1][self.pairings[i][1].rights])
        lefts, rights = [], []
        for number, i in zip(classes, self.firsts.searchsorted(classes, "right") - 1, strict=True):
            (_, pairing), place = self.pairings[i], number - self.firsts[i]
            start = pairing.starts[place]
            stop = pairing.groups.searchsorted(pairing.groups[start], "right")
            lefts.append(pairing.lefts[place])
            rights.append(pairing.rights[start + in_order(i)[start:stop].argmin()])
        left, right = halves.halves(self.box)
        return np.hstack([left.points(lefts), right.points(rights)])


def core_figures(form: halves.Form, box: Box, costs: Array, random: np.random.Generator) -> Array:
    """Points with form >= 0 at which costs . counts is small, though perhaps not least.

    As in a knapsack, members join by their cost per vote until the quota is reached. Around the
    last one lies a core, whose coalitions are all tried. Some of the core is drawn at random, as
    near the solution all members cost about the same.
    """
    axes = np.repeat(np.arange(len(box.sizes)), box.sizes)
    votes, costs = np.array(form[1:], object)[axes], costs[axes].astype(float)
    against = votes < 0  # Such a member helps by leaving.
    gains, prices = np.abs(votes), np.where(against, -costs, costs)
    shares = np.maximum((gains / max(*gains, 1)).astype(float), TINY)
    per_vote = prices / shares
    queue = np.argsort(per_vote)
    reached = form[0] + votes[against].sum() + np.cumsum(gains[queue])
    last = min(int(np.count_nonzero(reached < 0)), len(queue) - 1)
    helps = prices < 0
    helps[queue[:last]] = True
    regrets = np.abs(prices - max(per_vote[queue[last]], 0) * shares) + TINY
    core = np.argsort(regrets * random.exponential(size=len(axes)))[:CORE]
    members = (helps != against).astype(np.int64)
    members[core] = 0
    rest = (form[0] + votes @ members, *votes[core])
    figures = ByHalves({1: [(rest,)]}, Box((1,) * len(core)))
    weights = np.append(0, costs[core])
    cheapest = np.argsort(figures.worst(weights))[:CORE]
    coalitions = np.tile(members, (len(cheapest), 1))
    coalitions[:, core] = figures.points(weights, cheapest)
    return np.add.reduceat(coalitions, np.cumsum([0, *box.sizes[:-1]]), axis=1)


class ByCores:
    """At order 1, for a voting rule too large for the other ways. It may miss the worst figures.

    Each call of `worst` draws new figures, and each of those is a class.
    """

    def __init__(self, form: halves.Form, box: Box) -> None:
        self.forms, self.box = {1: form, -1: opposite(form)}, box
        self.random = np.random.default_rng(0)
        self.drawn, self.signs = np.zeros((0, len(box.sizes)), np.int64), np.zeros(0, np.int8)

    def worst(self, weights: Array) -> Array:
        signs = [1, -1] * CORES
        drawn = [
            core_figures(self.forms[sign], self.box, sign * weights[1:], self.random)
            for sign in signs
        ]
        self.drawn, self.signs = np.vstack(drawn), np.repeat(signs, [len(own) for own in drawn])
        return np.asarray(weights[0] + self.drawn @ weights[1:])

    def points(self, weights: Array, classes: Array) -> Array:
        return np.asarray(self.drawn[classes])
