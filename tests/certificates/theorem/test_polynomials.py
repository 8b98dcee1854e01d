"""The one formula of a polynomial, and the limit on products."""

import pytest

from certificates.costs.theorem import DEGREE
from certificates.errors import TooLarge
from certificates.theorem.polynomials import as_formula, times, unknown


def test_terms_are_written_by_falling_degree_and_without_a_factor_of_1():
    polynomial = {(): 1, ("y",): -2, ("x",): 1, ("x", "y"): 1}
    assert as_formula(polynomial) == ("add", ("mul", "x", "y"), "x", ("mul", -2, "y"), 1)


def test_a_product_of_too_high_a_degree_is_refused():
    with pytest.raises(TooLarge, match="degree"):
        times({("x",) * DEGREE: 1}, unknown("x"))


def test_a_single_term_is_no_sum():
    assert as_formula(unknown("x")) == "x"
