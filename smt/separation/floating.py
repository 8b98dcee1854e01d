"""A system's point nearest to zero, in floating point.

This is Lawson and Hanson's least-distance method, with row generation.
"""

from dataclasses import dataclass, replace

import numpy as np

from certificates.arrays import Array
from smt.separation.systems import System, batch_size, masses

ROUNDS = 500
TOUCHING = 1e-13  # The vectors' entries are about 1, so a smaller distance seems to be zero.
SLACK = 1e-9  # A vector whose value falls short by less is not worth another round.

# Up to this product of vectors and squared unknowns, NumPy is done before SciPy would have loaded.
NUMPY_WORK = 2**21


@dataclass(frozen=True)
class Guess:
    """Positive multipliers on numbered vectors; and weights, unless zero seems to be reached."""

    numbers: Array
    multipliers: Array
    weights: Array | None


@np.errstate(all="ignore")
def guess(exact: System, start: Guess | None = None) -> Guess:
    """Each round solves on the last support, and the vectors where the weights are lowest.

    `start` is a guess for the same vectors in other coordinates.
    """
    system, batch = exact.floats(), batch_size(exact)
    arbitrary = np.cos(np.arange(system.unknowns))
    pool, _ = system.lowest(arbitrary, batch)
    best, distance = Guess(pool[:1], np.ones(1), None), np.inf
    if start is not None:
        best = replace(start, weights=None)
    for _ in range(ROUNDS):
        pool = np.union1d(best.numbers, pool)
        so_far = np.zeros(len(pool))
        so_far[pool.searchsorted(best.numbers)] = best.multipliers
        try:
            multipliers, weights, nearer = solve(system.vectors(pool), masses(pool, system), so_far)
        except (RuntimeError, ValueError, np.linalg.LinAlgError):
            break
        usable = multipliers.any() and np.isfinite(multipliers).all() and np.isfinite(weights).all()
        if not (usable and nearer < distance):
            break
        distance, support = nearer, multipliers > 0
        if distance <= TOUCHING:
            return Guess(pool[support], multipliers[support], None)
        best = Guess(pool[support], multipliers[support], weights)
        pool, values = system.lowest(weights, batch)
        if (values > masses(pool, system) - SLACK).all():
            break
    return best


def solve(vectors: Array, mass: Array, start: Array) -> tuple[Array, Array, float]:
    """The nearest point's multipliers; the shortest weights that give its support their masses;
    and the distance.
    """
    matrix = np.vstack([vectors.T, mass])
    target = np.append(np.zeros(vectors.shape[1]), 1)
    if matrix.size * len(matrix) <= NUMPY_WORK:
        multipliers = nonnegative_least_squares(matrix, target, start)
    else:
        from scipy.optimize import nnls

        multipliers, _ = nnls(matrix, target, maxiter=30 * len(vectors))
    support = multipliers > 0
    weights = np.linalg.lstsq(vectors[support], mass[support])[0]
    return multipliers, weights, float(np.linalg.norm(matrix @ multipliers - target))


def nonnegative_least_squares(matrix: Array, target: Array, start: Array) -> Array:
    """The x >= 0 that brings matrix . x nearest to the target. It ends, as the distance falls."""
    solution = on_support(matrix, target, start, np.flatnonzero(start))
    residual = target - matrix @ solution
    while (distance := np.linalg.norm(residual)) > TOUCHING:
        gradient = np.where(solution > 0, 0, residual @ matrix)
        entering = int(gradient.argmax())
        if gradient[entering] <= TOUCHING * distance:
            break
        trial = on_support(matrix, target, solution, np.append(np.flatnonzero(solution), entering))
        residual = target - matrix @ trial
        if not np.linalg.norm(residual) < distance:
            break
        solution = trial
    return solution


def on_support(matrix: Array, target: Array, start: Array, support: Array) -> Array:
    """Move towards the least squares on these columns, and drop each whose factor reaches zero."""
    solution = start.copy()
    while len(support):
        augmented = np.column_stack([matrix[:, support], target])
        triangle = np.asarray(np.linalg.qr(augmented, mode="r"))[: len(support)]
        aim = np.linalg.solve(triangle[:, :-1], triangle[:, -1])
        if (aim > 0).all():
            solution[support] = aim
            break
        factors = solution[support]
        room = np.where(aim > 0, np.inf, np.nan_to_num(factors / (factors - aim)))
        solution[support] = np.maximum(factors + room.min() * (aim - factors), 0)
        solution[support[room.argmin()]] = 0
        support = support[solution[support] > 0]
    return solution
