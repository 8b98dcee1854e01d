"""Expanded polynomials have the values of their formulas."""

from fractions import Fraction

import pytest

from certificates.arithmetic.polynomials import Ring

X, Y = Fraction(-2, 3), Fraction(5, 7)
CUBE = ("pow", ("add", "x", ("mul", 2, "y"), -1), 3)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        (CUBE, (X + 2 * Y - 1) ** 3),
        (("derivative", CUBE, "y"), 6 * (X + 2 * Y - 1) ** 2),
        (("mul", "x", "x", "y"), X * X * Y),
        (("pow", 0, 0), 1),
    ],
)
def test_values(formula, value):
    ring = Ring(["x", "y"])
    assert Fraction(str(ring.at(ring.expand(formula), [X, Y]))) == value
