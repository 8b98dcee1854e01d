"""The nearest point of a convex hull in floating point: Lawson and Hanson's least-distance method, with lazy rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from certificates.arrays import Array
from smt.separation.systems import System

T = TypeVar("T")
ROUNDS = 500
TOUCHING = (
    1e-13  # The vectors' entries are at most 2 or so; this near to zero, the hull seems to hold it.
)


@dataclass(frozen=True)
class Guess:
    """Positive multipliers on numbered vectors; and weights, unless the hull seems to hold zero."""

    numbers: Array
    multipliers: Array
    weights: Array | None


def native(system: System, work: Callable[[], T]) -> T:
    """A call that may be long must not hold up the time limit."""
    return work()


def guess(system: System) -> Guess:
    """Each round solves on the last round's support and the vectors where its weights are lowest."""
    batch = 3 * system.unknowns + 64
    pool = system.lowest(np.cos(np.arange(system.unknowns)), batch)[0]
    found, distance = Guess(pool[:1], np.ones(1), None), np.inf
    for _ in range(ROUNDS):
        try:
            multipliers, weights, nearer = native(system, partial(solve, system.vectors(pool)))
        except (RuntimeError, ValueError, np.linalg.LinAlgError):
            break
        if not nearer < distance or not multipliers.any():
            break
        distance, support = nearer, multipliers > 0
        found = Guess(pool[support], multipliers[support], weights if distance > TOUCHING else None)
        if found.weights is None:
            break
        numbers, values = system.lowest(weights, batch)
        if values[0] > 1 - 1e-9:
            break
        pool = np.union1d(found.numbers, numbers)
    return found


def solve(vectors: Array) -> tuple[Array, Array, float]:
    """Multipliers for the nearest point, the shortest weights that are 1 on their support, and the distance."""
    from scipy.optimize import nnls

    target = np.append(np.zeros(vectors.shape[1]), 1)
    multipliers, distance = nnls(
        np.vstack([vectors.T, np.ones(len(vectors))]), target, maxiter=30 * len(vectors)
    )
    support = vectors[multipliers > 0]
    return multipliers, np.linalg.lstsq(support, np.ones(len(support)))[0], float(distance)
