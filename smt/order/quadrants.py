"""Duals for two majorities at sizes where only a few points can be looked at."""

from collections import Counter
from itertools import product

import numpy as np

from certificates.meaning.box import Box
from smt.lp.systems import Few
from symbolic.symmetry.group import Columns, Symmetry


def quadrant_dual(degree: int) -> dict[tuple[int, int], int]:
    """Weights on points (u, v), positive exactly where u > 0 and v > 0, that sum all terms of this degree to zero.

    Both coordinates run over 2^k and 1 - 2^k. About three values of k per degree suffice; more are added until they do.
    """
    octaves = 3 * degree - 1
    while True:
        values = [value for k in range(octaves + 1) for value in (2**k, 1 - 2**k)]
        points = np.array([(u, v) for u, v in product(values, values) if u >= v])
        signs = np.where((points > 0).all(axis=1), 1, -1)
        columns = Columns(Symmetry(Box((2 ** (octaves + 1),) * 2), ((0, 1),)), degree)
        if isinstance(
            found := Few(columns.at(points - points.min()) * signs[:, None]).solve(), dict
        ):
            weights: Counter[tuple[int, int]] = Counter()
            for row, multiplier in found.items():
                u, v = points[row].tolist()
                weights[u, v] += multiplier * int(signs[row])
                weights[v, u] += multiplier * int(signs[row])
            return dict(weights)
        octaves += 1
