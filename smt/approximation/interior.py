"""Best approximation from a linear space in floating point, by Mehrotra's interior-point method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve, qr

from certificates.arrays import Array


@dataclass(frozen=True)
class Iterate:
    """`sides` guesses where the best polynomial misses by the whole error: +1 below the target, -1 above it."""

    heights: Array
    error: float
    dual: Array
    gap: float
    sides: Array


def projection(
    columns: Array, complement: bool, weights: Array, careful: bool
) -> Callable[[Array], Array]:
    """q -> the p in the space for which q - weights * p is orthogonal to the space.

    The columns span the space or, if they are fewer that way, its orthogonal complement. Being careful is several
    times slower, and avoids the Gram matrix, which loses half the digits.
    """
    roots = weights ** (-0.5 if complement else 0.5)
    scaled = columns * roots[:, None]
    if careful:
        order = np.argsort(-roots)
        scaled[order] = qr(scaled[order], mode="economic", overwrite_a=True, check_finite=False)[0]
    else:
        gram = scaled.T @ scaled
        gram[np.diag_indices_from(gram)] *= 1 + 1e-14
        factor = cho_factor(gram, overwrite_a=True, check_finite=False)

    def through(q: Array) -> Array:
        shares = (q / roots) @ scaled
        return np.asarray(
            scaled @ (shares if careful else cho_solve(factor, shares, check_finite=False)) / roots
        )

    return (lambda q: (q - through(q / weights)) / weights) if complement else through


def room(values: Array, steps: Array) -> float:
    """How much of a step keeps all values >= 0, up to the whole."""
    return 1 / max(1.0, float((-steps / values).max()))


def iterates(columns: Array, complement: bool, targets: Array, careful: bool) -> Iterator[Iterate]:
    """The space holds the constants. The two rows of slacks are those of p + error >= f and p - error <= f."""
    heights, error, gap, turn = np.full(len(targets), 0.5), 1.0, 1.0, np.array([[1], [-1]])
    slacks, multipliers = (
        error + turn * (heights - targets),
        np.full((2, len(targets)), 0.5 / len(targets)),
    )
    for _ in range(100):
        ratios = multipliers / slacks
        weights, tilt = ratios.sum(axis=0), ratios[0] - ratios[1]
        try:
            project = projection(columns, complement, weights, careful and gap < 1e-2)
        except LinAlgError:
            return
        lean, wanted = project(tilt), np.zeros_like(slacks)
        for corrected in (False, True):
            pull = wanted / slacks
            free = project(pull[0] - pull[1])
            rise = (pull.sum() - 1 - tilt @ free) / (weights.sum() - tilt @ lean)
            move = free - lean * rise
            widen = rise + turn * move
            grow = pull - multipliers - ratios * widen
            primal, dual = room(slacks, widen), room(multipliers, grow)
            if not corrected:
                share = float(((slacks + primal * widen) * (multipliers + dual * grow)).sum()) / gap
                wanted = share**3 * gap / slacks.size - widen * grow
                tight = (
                    widen / slacks < grow / multipliers
                )  # Tapia's indicator: which of the pair is vanishing?
        if not np.isfinite(rise) or max(primal, dual) < 1e-4:
            return
        primal, dual = 0.99 * primal, 0.99 * dual
        heights, error = heights + primal * move, error + primal * rise
        slacks, multipliers = slacks + primal * widen, multipliers + dual * grow
        gap = float((slacks * multipliers).sum())
        yield Iterate(
            heights, error, multipliers[0] - multipliers[1], gap, (turn * tight).sum(axis=0)
        )
        if gap < 1e-14:
            return


def sampled(columns: Array, targets: Array) -> Iterator[Iterate]:
    """The same for very many rows: solve on a few, and take in some of those that are missed, until none is."""
    width, leverage = columns.shape[1], np.cumsum(np.einsum("ij,ij->i", columns, columns))
    rows = np.searchsorted(leverage, np.linspace(0, leverage[-1], 8 * width + 64))
    rows = np.union1d(rows, [targets.argmin(), targets.argmax()])
    for _ in range(40):
        found = list(iterates(columns[rows], False, targets[rows], careful=True))[-4:]
        if not found:
            break
        heights = (
            columns
            @ np.linalg.lstsq(columns[rows], np.column_stack([near.heights for near in found]))[0]
        )
        misses = np.abs(heights[:, -1] - targets)
        misses[rows] = 0
        missed = np.argsort(-misses)[: np.count_nonzero(misses > found[-1].error + 1e-11)]
        if not len(missed):
            for near, everywhere in zip(found, heights.T, strict=True):
                dual, sides = np.zeros((2, len(targets)))
                dual[rows], sides[rows] = near.dual, near.sides
                yield Iterate(everywhere, near.error, dual, near.gap, sides)
            return
        rows = np.union1d(rows, missed[:: len(missed) // (3 * width + 32) + 1])
    yield from iterates(columns, False, targets, careful=True)
