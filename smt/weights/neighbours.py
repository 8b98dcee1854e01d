"""Integer points a few steps from a vertex, found by meeting in the middle.

A step moves one held form by a unit, and the free forms by fractions. Modulo 1 those make a finite
group, which for a truth table is small. So among the pairs of steps, some two often cancel every
fraction of the vertex. Short steps come first, as they seldom break another limit. The lightest
perceptron is seldom more than four such steps from some node near the root.

Step 0 stays put. Then come a step down for each held form, and a step up for each.
"""

from functools import cache

import numpy as np

from certificates.arrays import Array
from smt.weights.tableau import Program, Tableau, Vertex

RANKS = 0.6  # per unknown: two steps make a pair if their ranks by length add up to no more
FEWEST_RANKS, MOST_RANKS = 2**6, 2**8  # The most make 2^14 pairs, which take two milliseconds.
CLASSES = 2**26  # into which fractions are sorted; so few that rounding errors seldom matter
OFFSET = 2**-0.5  # keeps simple fractions off the borders of the classes
PRIME = 31  # Its quadratic residues serve as small factors without a pattern.
TRIED = 64  # points, at most, at which every form is computed


def neighbours(tableau: Tableau, program: Program, vertex: Vertex, room: float) -> Array:
    """Every form's value at points that should be integer. Their steps cost less than `room`."""
    corner = tableau.move(program, vertex)
    costs = np.append(0, tableau.step_costs(program, vertex))
    edges = np.sqrt(1 + np.einsum("ij,ij->j", tableau.entries, tableau.entries))
    lengths = np.concatenate([[0], edges, edges])
    # One combination of the free forms stands for them all.
    factors = np.arange(len(tableau.free)) ** 2 % PRIME - PRIME // 2
    upwards = factors @ tableau.entries
    moves = np.concatenate([[0], -upwards, upwards])

    first, second = short_pairs(lengths, costs, room)
    of_pairs = (own[first] + own[second] for own in (moves, lengths))
    one, other = cancelling(float(factors @ corner.levels), *of_pairs)
    walks = np.array([first[one], second[one], first[other], second[other]])
    walks = walks[:, costs[walks].sum(axis=0) < room]
    walks = walks[:, lengths[walks].sum(axis=0).argsort()[:TRIED]]
    return ends(tableau, corner.values, walks)


def short_pairs(lengths: Array, costs: Array, room: float) -> tuple[Array, Array]:
    """The first and the second steps of some pairs that cost less than `room`."""
    (steps,) = np.nonzero(costs < room)
    steps = steps[lengths[steps].argsort()]
    most = min(max(FEWEST_RANKS, int(RANKS * len(lengths) / 2)), MOST_RANKS)
    lower, higher = pairs_of_ranks(most)
    count = higher.searchsorted(len(steps))
    first, second = steps[lower[:count]], steps[higher[:count]]
    (affordable,) = np.nonzero(costs[first] + costs[second] < room)
    return first[affordable], second[affordable]


@cache
def pairs_of_ranks(most: int) -> tuple[Array, Array]:
    """All i <= j with i + j <= most, by rising j."""
    j, i = np.tril_indices(most + 1)
    return i[i + j <= most], j[i + j <= most]


def cancelling(start: float, moves: Array, lengths: Array) -> tuple[Array, Array]:
    """The moves that take the start to an integer with a partner no longer; and the shortest."""
    by_class = (class_of(moves) + lengths / (lengths.max() + 1)).argsort()
    classes, wanted = class_of(moves[by_class]), class_of(-start - moves[by_class])
    places = classes.searchsorted(wanted) % len(classes)
    (matched,) = np.nonzero(classes[places] == wanted)
    ones, partners = by_class[matched], by_class[places[matched]]
    once = lengths[partners] <= lengths[ones]
    return ones[once], partners[once]


def class_of(numbers: Array) -> Array:
    """Equal for numbers that differ by an integer."""
    return np.asarray(np.floor(numbers * CLASSES + OFFSET).astype(np.int64) & (CLASSES - 1))


def ends(tableau: Tableau, values: Array, walks: Array) -> Array:
    """Every form's value after each column of steps, from these values of the held forms."""
    count = walks.shape[1]
    taken = np.zeros((count, 1 + 2 * len(values)))
    np.add.at(taken, (np.arange(count), walks), 1)
    down, up = np.hsplit(taken[:, 1:], 2)
    moved = values - down + up
    return tableau.of_forms(moved, moved @ tableau.entries.T)
