"""Intervals hold every value, and are tight where the format says so."""

import numpy as np
import pytest

from certificates.errors import InputError
from certificates.meaning.predicate import Predicate
from tests.certificates.meaning.comparing import RETINA, compare, intervals


@pytest.mark.parametrize(
    "name", ["add", "mul", "min", "max", "and", "or", "eq", "ne", "lt", "le", "gt", "ge", "div"]
)
def test_the_usual_rules_are_tight_on_independent_operands(name):
    assert compare((name, ("add", "a", -1), ("add", "b", 1 if name == "div" else 0)), tight=True)


@pytest.mark.parametrize(
    "formula",
    [
        ("abs", ("add", "a", -1)),
        ("abs", ("add", "a", -4)),
        ("not", ("add", "a", -1)),
        ("if", ("add", "a", -1), "b", 7),
        ("if", "a", 7, "b"),
        ("pow", ("add", "a", 1), "b"),
    ],
)
def test_the_other_rules_are_tight_too(formula):
    assert compare(formula, tight=True)


@pytest.mark.parametrize(
    ("formula", "extent"),
    [
        (("mod", ("add", "a", -2), 2), (0, 2)),
        (("mod", "a", -2), (-2, 2)),
        (("xor", "a", "b"), (0, 4)),
        (("xor", -1, "b"), (-4, 4)),
        (("pow", "a", 2), (0, 9)),
        (("table", 6, "a", "b"), (0, 1)),
        (("connected", 3, "a", 0, "b"), (0, 1)),
        (("components", 3, "a", 0, "b"), (0, 3)),
        (("euler", 3, "a", 0, "b"), (-3, 3)),
    ],
)
def test_coarse_intervals(formula, extent):
    assert compare(formula)
    assert Predicate(RETINA, formula).extent(formula) == extent


@pytest.mark.parametrize("name", ["div", "pow"])
def test_one_bad_box_among_many_is_refused(name):
    with pytest.raises(InputError, match="may be"):
        intervals((name, 2, ("add", "a", -1)), np.int64)
