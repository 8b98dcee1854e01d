"""Closed forms that fit values."""

import random
from math import isqrt

import pytest

from proofs.sweeps.fitting import fit
from symbolic.language.formulas import parse


def fitted(function, values=range(1, 41)):
    return fit([(n, function(n)) for n in values], "n")


@pytest.mark.parametrize(
    ("function", "formula", "start"),
    [
        (lambda n: 2, "2", 1),
        (lambda n: n, "n", 1),
        (lambda n: n * (n + 1) // 2, "(n**2 + n) // 2", 1),
        (lambda n: n // 2 + 1, "n // 2 + 1", 1),
        (lambda n: -(-2 * n // 3), "(2*n + 2) // 3", 1),
        (lambda n: n * n // 4, "n**2 // 4", 1),
        (lambda n: 2 * (n // 2), "n - (n % 2)", 1),
        (lambda n: 1 + n % 3, "1 + n % 3", 1),
        (lambda n: n if n % 2 else 2, "(2 if n % 2 == 0 else n)", 1),
        (lambda n: n - 1 if n > 2 else 7, "n - 1", 3),
        (lambda n: min(n, 9), "min(n, 9)", 1),
        (lambda n: max(20 - n, n // 2), "max(-n + 20, n // 2)", 1),
    ],
)
def test_the_simplest_form(function, formula, start):
    assert fitted(function)[:2] == (formula, start)


@pytest.mark.parametrize(
    "function", [isqrt, int.bit_length, lambda n: 2**n, lambda n: 2 if n < 12 else 3]
)
def test_growth_of_another_kind_gets_no_form(function):
    assert fitted(function) is None


def test_a_form_needs_more_values_than_unknowns():
    assert fitted(lambda n: n, range(1, 5)) is None
    assert fitted(lambda n: n, range(1, 6)).formula == "n"


@pytest.mark.parametrize("seed", range(60))
def test_the_written_formula_has_the_values(seed):
    choose = random.Random(seed).randint
    a, b, c = choose(-3, 3), choose(-9, 9), choose(-9, 9)
    d, k, period = choose(1, 4), choose(-3, 3), choose(1, 2)
    values = range(choose(-5, 5), 150, choose(1, 3))

    def function(n):
        return (a * (seed % 2) * n * n + b * n + c) // d + k * (n % period)

    formula = fitted(function, values).formula
    assert all(parse(f"({formula}) == v", {}, {"n": n, "v": function(n)}) for n in values)
