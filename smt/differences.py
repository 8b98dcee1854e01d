"""Finite differences on a box."""

import numpy as np

from certificates.arithmetic.binomial import transform
from certificates.arrays import Array
from certificates.meaning.box import Box


def differences(array: Array, box: Box, transposed: bool = False) -> Array:
    """The inverse of `binomial.transform`: from values to the weights of terms."""
    signs = 1 - 2 * (box.totals([1] * len(box.sizes)) & 1)
    return np.asarray(transform(array * signs, box, sum(box.sizes), transposed) * signs)
