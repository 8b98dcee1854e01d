"""The arithmetic refuses too much work, whoever calls it."""

import numpy as np
import pytest

from certificates.arithmetic.binomial import basis, term_bound
from certificates.arithmetic.moments import nonzero_moment
from certificates.arithmetic.polynomials import Ring
from certificates.errors import TooLarge
from certificates.meaning.box import Box
from tests.certificates.cases import built, on


def test_a_long_term():
    with pytest.raises(TooLarge, match="bits in a term"):
        term_bound(Box((2**36,)), 30000)


def test_many_terms_at_many_points():
    with pytest.raises(TooLarge, match="terms at points"):
        basis(np.zeros((9000, 1), int), np.zeros((9000, 1), int))


def test_every_moment_of_every_point():
    counts = np.arange(100_000)
    with pytest.raises(TooLarge, match="work to sum the terms"):
        nonzero_moment(built(on("a=99999", 1)), counts, counts[:, None], [1] * len(counts), 999)


def test_a_derivative_is_paid_for():
    ring = Ring(["x"])
    ring.expand(("derivative", "x", "x"))
    assert ring.budget.spent > 0
