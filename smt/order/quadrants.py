"""Duals for two majorities at sizes where only a few points can be looked at."""

from collections import Counter
from itertools import product

import numpy as np

from certificates.meaning.box import Box
from smt.lp.systems import PreconditionedSystem
from symbolic.symmetry.group import Columns, Symmetry

OCTAVES_PER_DEGREE = 3  # about as many as suffice


def quadrant_dual(degree: int) -> dict[tuple[int, int], int]:
    """Weights on points (u, v) that sum all terms of this degree to zero.

    They are positive exactly where u > 0 and v > 0. Both coordinates run over 2^k and 1 - 2^k, for
    more and more values of k.
    """
    octaves = OCTAVES_PER_DEGREE * degree - 1
    while True:
        values = [value for k in range(octaves + 1) for value in (2**k, 1 - 2**k)]
        points = np.array([(u, v) for u, v in product(values, values) if u >= v])
        signs = np.where((points > 0).all(axis=1), 1, -1)
        side = 2 ** (octaves + 1)
        columns = Columns(Symmetry(Box((side, side)), classes=((0, 1),)), degree)
        rows = columns.at(points - points.min()) * signs[:, None]
        multipliers = PreconditionedSystem(rows).solve()
        if isinstance(multipliers, dict):
            break
        octaves += 1
    weights: Counter[tuple[int, int]] = Counter()
    for row, multiplier in multipliers.items():
        u, v = points[row].tolist()
        weights[u, v] += multiplier * int(signs[row])
        weights[v, u] += multiplier * int(signs[row])
    return dict(weights)
