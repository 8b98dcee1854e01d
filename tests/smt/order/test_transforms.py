"""A few terms at all points, against the transforms of whole tables."""

import numpy as np
import pytest

from certificates.arithmetic.binomial import basis
from certificates.meaning.box import Box
from smt.order.transforms import binomial_transform, walsh_transform
from smt.order.walsh import walsh


@pytest.mark.parametrize("sizes", [(1,), (1,) * 9, (3, 1, 15, 2, 1)])
def test_binomial_terms(sizes):
    box, random = Box(sizes), np.random.default_rng(0)
    terms = random.permutation(box.count)[:40]
    matrix = basis(box.points(np.arange(box.count)), box.points(terms))
    weights, masses = (random.integers(-9, 9, count).astype(float) for count in matrix.T.shape)
    transform = binomial_transform(box, terms)
    assert np.array_equal(transform.values(weights), matrix @ weights)
    assert np.array_equal(transform.sums(masses), masses @ matrix)


def test_walsh_terms():
    vector, masks = np.arange(2.0**10) % 7, np.array([1023, 0, 5, 512])
    assert np.array_equal(walsh_transform(10, masks).sums(vector), walsh(vector)[masks])
