"""Arrays on a box that are made of one vector for each axis."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from certificates.arrays import Array


def over_axes(operation: np.ufunc, vectors: Sequence[Array]) -> Array:
    """The sum or product of one entry of each vector, numbered as the points of a box are."""
    start = np.full(1, operation.identity)
    return reduce(lambda sofar, vector: operation.outer(vector, sofar).ravel(), vectors, start)
