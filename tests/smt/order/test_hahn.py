"""Orthogonal polynomials on the counts of a block."""

import numpy as np
import pytest

from smt.order.hahn import hahn


@pytest.mark.parametrize("concentration", [0, 3, 100])
@pytest.mark.parametrize("size", [1, 2, 9, 40])
def test_the_polynomials_are_orthogonal_and_of_rising_degree(size, concentration):
    basis = hahn(size, concentration)
    gram = basis.integers.T @ (basis.masses[:, None] * basis.integers)
    assert np.count_nonzero(gram) == np.count_nonzero(gram.diagonal()) == size + 1
    assert gram.diagonal().max() / gram.diagonal().min() == pytest.approx(1, abs=1e-15)
    assert np.allclose(basis.orthonormal.T @ basis.orthonormal, np.eye(size + 1))
    for degree, column in enumerate(basis.integers.T):
        assert np.diff(column, degree).all()
        assert not np.diff(column, degree + 1).any()
