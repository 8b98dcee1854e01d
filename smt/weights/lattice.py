"""Coordinates in which the weights near the relaxation's minimum make a round body.

The perceptrons of a voting rule lie in a needle of a cone, which a branch on one weight hardly
shortens. Lenstra's remedy is to reduce the lattice of integer weights by LLL, in a norm that makes
the body round, and to branch on the coordinates in the reduced basis.
"""

from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from smt.lp.integers import rounded
from smt.lp.matrices import entries, to_flint

WIDTH = 3  # how far the body is taken to reach where no multiplier narrows it
RESOLUTION = 2**12  # of the shortest vector's entries, once they are rounded for LLL
LOVASZ = 0.9  # below the usual 0.99, which takes longer


@dataclass(frozen=True)
class Lattice:
    """Weights v have the coordinates forms @ v, and basis @ coordinates is v again.

    Both are integer matrices. The body is thinnest along the first forms.
    """

    forms: Array
    basis: Array


def reduced_lattice(rows: Array, slacks: Array, multipliers: Array, point: Array) -> Lattice:
    """For the inequalities at the relaxation's minimum, all in floating point.

    An inequality's slack costs its multiplier for each unit, which narrows the body across it:
    the least weight is guessed to exceed the minimum by one mean multiplier. No weight is taken to
    move by much more than its own size, which gives the norm full rank.
    """
    gap = multipliers.sum() / len(point) or 1
    widths = slacks + 1 / (1 / WIDTH + multipliers / gap)
    norm = np.vstack([rows / widths[:, None], np.diag(1 / (np.abs(point) + WIDTH))])
    # The body's width along a form f is the length of f @ dual.
    dual = np.linalg.inv(np.linalg.qr(norm, mode="r"))
    forms = reducing(dual, np.abs(dual.diagonal()).min())
    inverse, _ = to_flint(forms).inv().numer_denom()
    return Lattice(forms, entries(inverse).reshape(dual.shape))


def reducing(vectors: Array, shortest: float) -> Array:
    """The integer matrix that takes these rows to a reduced basis of their lattice, by LLL.

    No vector of the lattice is shorter than `shortest`.
    """
    scaled = rounded(vectors * RESOLUTION / shortest)
    _, transform = to_flint(scaled).lll(transform=True, delta=LOVASZ)
    return entries(transform).reshape(len(vectors), -1)
