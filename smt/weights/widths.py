"""How far each form can move among the perceptrons that are nearly as light as a node's minimum.

Those make a body, which is taken to be an ellipsoid, as in an interior-point method. Each limit
narrows it: a held form by its cost, and a free one by its nearness. A branch across a thin
direction raises the bound most.
"""

from math import inf

import numpy as np

from certificates.arrays import Array
from smt.weights.tableau import Program, Tableau, Vertex

SHARE = 0.04  # of the mean cost of a step, which each held form is taken to spend
EASE = 1.5  # shares are added to each cost, as no form moves far even where that is free
FIXED = 10**6  # in shares: the cost of a form that cannot move at all

# Cheap forms move together, and it takes the cube of their number to account for that. A node with
# little room will have a small subtree, so there few count as cheap.
CHEAP = 1.5  # times the room, at most
FEWEST_CHEAP, MOST_CHEAP = 48, 256


def widths(tableau: Tableau, program: Program, vertex: Vertex, room: float) -> Array:
    """For every form, up to a common factor. The objective may rise by `room`."""
    costs = tableau.step_costs(program, vertex).min(axis=0)
    share = SHARE * float(costs[costs < inf].sum()) / len(costs) or 1
    by_held = np.minimum(costs / share + EASE, FIXED) ** 2
    by_free = (1 + slacks(program, tableau.free, tableau.move(program, vertex).levels)) ** -2
    count = min(max(FEWEST_CHEAP, np.count_nonzero(costs < CHEAP * room)), MOST_CHEAP)
    cheap = costs.argsort()[:count]

    squares = np.square(tableau.entries, dtype=np.float32)
    apart = 1 / (by_held + by_free.astype(np.float32) @ squares)
    apart[cheap] = 0
    entries = tableau.entries[:, cheap]
    narrowing = entries * np.sqrt(by_free)[:, None]
    together = np.linalg.inv(narrowing.T @ narrowing + np.diag(by_held[cheap]))

    of_free = squares @ apart.astype(np.float32) + np.vecdot(entries @ together, entries)
    of_held = apart.copy()
    of_held[cheap] = together.diagonal()
    return np.asarray(np.sqrt(np.abs(tableau.of_forms(of_held, of_free))))


def slacks(program: Program, forms: Array, levels: Array) -> Array:
    """How far each form is from a limit, or from zero if it has a cost."""
    to_limit = np.minimum(levels - program.lows[forms], program.highs[forms] - levels)
    to_zero = np.where(program.costs[forms] > 0, np.abs(levels), inf)
    return np.asarray(np.minimum(to_limit, to_zero).clip(0))
