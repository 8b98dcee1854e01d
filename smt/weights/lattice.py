"""Coordinates in which the weights near the relaxation's minimum make a round body.

The perceptrons of a voting rule lie in a needle of a cone, which a branch on one weight hardly
shortens. Lenstra's remedy is to reduce the lattice of integer weights by LLL, in a norm that makes
the body round, and to branch on the coordinates in the reduced basis.
"""

from dataclasses import dataclass

import numpy as np

from certificates.arrays import Array
from smt.lp.matrices import entries, to_flint

ROWS = 3  # per unknown: the tightest inequalities, which shape the norm
WIDTH = 1  # The body is taken to reach so far beyond each inequality's slack.
RESOLUTION = 2**6  # of the factors that scale the rows


@dataclass(frozen=True)
class Lattice:
    """Weights v have the coordinates forms @ v, and basis @ coordinates is v again.

    Both are integer matrices. The body is thinnest along the last forms.
    """

    forms: Array
    basis: Array


def reduced_lattice(rows: Array, slacks: Array, size: int) -> Lattice:
    """For inequalities with these slacks, at a point whose weights are at most `size`."""
    unknowns = rows.shape[1]
    tightest = np.argsort(slacks, kind="stable")[: ROWS * unknowns]
    factors = [int(RESOLUTION / (slack + WIDTH)) * size for slack in slacks[tightest]]
    scaled = rows[tightest] * np.array(factors, object)[:, None]
    # No weight moves by much more than the size, which also gives the matrix full rank.
    body = np.vstack([scaled, np.eye(unknowns, dtype=int).astype(object)])
    _, transform = to_flint(body.T).lll(transform=True)
    inverse, _ = transform.inv().numer_denom()
    shape = (unknowns, unknowns)
    return Lattice(entries(inverse).reshape(shape).T, entries(transform).reshape(shape).T)
