"""Formulas as polynomials in a case, and trees of cases."""

from itertools import product

import pytest

from certificates.errors import InputError, Rejected, TooLarge
from certificates.meaning.formula import substitute
from certificates.theorem.branches import Branch, number
from certificates.theorem.cases import Evident, Farkas, Pinned, Residues, Split, require_valid
from certificates.theorem.polynomials import as_formula
from tests.hunts.theorems import value

BELOW_ZERO = ("add", ("mul", -1, "x"), -1)
X_LESS_Y, Y_LESS_X = ("add", "x", ("mul", -1, "y")), ("add", "y", ("mul", -1, "x"))
SUM_IS_NATURAL = ("or", ("lt", "x", 0), ("lt", "y", 0), ("ge", ("add", "x", "y"), 0))
NEGATIVE_SUM = ("add", ("mul", -1, "x"), ("mul", -1, "y"), -1)


def as_json(formula):
    return list(map(as_json, formula)) if isinstance(formula, tuple) else formula


def with_leaf(*products):
    return Split("x", Split("y", Split(("add", "x", "y"), Evident(), Farkas(products))))


@pytest.mark.parametrize(
    "name",
    [
        "add",
        "mul",
        "div",
        "mod",
        "min",
        "max",
        "xor",
        "and",
        "or",
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
        "pow",
    ],
)
def test_constants_have_their_values_in_python(name):
    for a, b in product([-7, -2, -1, 0, 1, 2, 3, 7], repeat=2):
        if (name in ("div", "mod") and b == 0) or (name == "pow" and b < 0):
            with pytest.raises(Rejected, match="divisor is zero|exponent is negative"):
                number((name, a, b))
        else:
            assert number((name, a, b)) == value([name, a, b], {})


@pytest.mark.parametrize(
    "formula",
    [
        ("div", ("add", ("mul", 7, "x"), ("mul", -5, "y"), 4), 3),
        ("mod", ("add", ("mul", 6, "x"), -1), -3),
        ("div", ("div", "x", 2), -5),
        ("mod", ("mul", "x", "y"), 4),
        ("add", ("pow", X_LESS_Y, 3), ("pow", "x", 0), ("abs", -3), ("if", 0, "x", "y")),
    ],
)
def test_a_polynomial_has_its_formulas_values_and_its_assumptions_are_true(formula):
    branch = Branch()
    polynomial = as_json(as_formula(branch.value(formula)))
    for x, y in product(range(-11, 12), repeat=2):
        names = {"x": x, "y": y}
        assert value(polynomial, names) == value(as_json(formula), names)
        for form, offset in branch.offsets.items():
            assert value(as_json(as_formula(dict(form))), names) + offset >= 0


def test_a_bound_is_rounded_towards_the_integers_that_meet_it():
    branch = Branch().where({("x",): 2, (): -3})
    assert branch.knows({("x",): 1, (): -2}) and not branch.knows({("x",): 1, (): -3})
    assert branch.where({("x",): 1}).knows({("x",): 1, (): -2})
    assert not Branch().knows({("x",): 1, (): 100})


@pytest.mark.parametrize(
    ("goal", "tree"),
    [
        (SUM_IS_NATURAL, with_leaf(("x",), ("y",), (NEGATIVE_SUM,))),
        (SUM_IS_NATURAL, with_leaf((2, "x"), ("y", 2), (2, NEGATIVE_SUM), (1,))),
        (("ge", ("abs", "x"), 0), Split("x")),
        (("eq", ("mod", ("mul", "x", ("add", "x", 1)), 2), 0), Residues("x", (Evident(),) * 2)),
        (
            ("or", ("ne", "x", 0), ("eq", ("pow", 2, "x"), 1)),
            Split("x", Split(("mul", -1, "x"), Pinned("x", 0))),
        ),
    ],
)
def test_valid_trees(goal, tree):
    require_valid(goal, tree)
    assert all(number(substitute(goal, {"x": x, "y": 1 - x})) for x in range(-5, 6))


@pytest.mark.parametrize(
    ("goal", "tree", "reason"),
    [
        (("ge", "x", 0), Evident(), "not decided"),
        (("eq", ("pow", "y", "x"), 1), Evident(), "not constant"),
        (("ne", "x", 0), Split("x", Split(("mul", -1, "x"), Pinned("x", 0))), "false in one"),
        (0, Farkas(((1, -1),)), "not known to be nonnegative"),
        (("ge", "x", 0), Split("x"), "false in one of its cases"),
        (("lt", "x", 0), Split("x"), "false in one of its cases"),
        (("ne", "x", 0), Split(("add", "x", -1), Evident(), Split(BELOW_ZERO)), "false in one"),
        (("lt", "n", 100_000), Split(("add", "n", -100_000)), "false in one"),
        (0, Residues("x", ()), "no residue"),
        (("lt", ("mod", "x", 3), 2), Residues("x", (Evident(),) * 3), "false in one"),
        (("gt", ("mod", "x", 3), 0), Residues("x", (Evident(),) * 3), "false in one"),
        (
            ("or", ("lt", "x", 0), ("ge", "x", 0)),
            Split("x", Residues("x", (Evident(),))),
            "not decided",
        ),
        (("eq", "x", 0), Pinned("x", 0), "not decided"),
        (("eq", "x", 0), Split(("add", "x", -1), Pinned("x", 0)), "another value"),
        (0, Farkas(()), "negative constant"),
        (0, Farkas(((-1,),)), "not known to be nonnegative"),
        (0, Split("x", Farkas((("x",), (BELOW_ZERO,)))), "not known to be nonnegative"),
        (0, Split(X_LESS_Y, Split(Y_LESS_X, Farkas(((X_LESS_Y,), (Y_LESS_X,))))), "negative con"),
        (SUM_IS_NATURAL, with_leaf(("x",), (NEGATIVE_SUM,)), "negative constant"),
        (("ge", ("div", "x", "y"), ("div", "x", "y")), Evident(), "not decided"),
        (("ge", ("pow", 2, "x"), 0), Evident(), "not constant"),
        (("ge", ("xor", "x", 1), 0), Split(("add", "x", -2)), "not constant"),
    ],
)
def test_invalid_trees(goal, tree, reason):
    with pytest.raises(Rejected, match=reason):
        require_valid(goal, tree)


@pytest.mark.parametrize("tree", [Split(("div", "x")), Farkas(((("root", "x"),),))])
def test_a_malformed_formula_in_a_tree_is_an_input_error(tree):
    with pytest.raises(InputError):
        require_valid(1, tree)


@pytest.mark.parametrize(
    "formula", [("pow", "x", 10**9), ("pow", 3, 10**9), ("pow", ("add", *"abcdefgh"), 60)]
)
def test_huge_powers_are_refused(formula):
    with pytest.raises(TooLarge):
        require_valid(formula, Evident())


def test_an_operand_that_is_known_to_be_1_is_a_bit():
    branch = Branch().where({("x",): 1, (): -1}).where({("x",): -1, (): 1})
    assert branch.value(("xor", "x", 1)) == {}


def test_constants_are_exact_past_64_bits():
    assert number(("pow", 3, 50)) == 3**50
    with pytest.raises(Rejected, match="expected a constant"):
        number("x")


def test_a_large_tree_is_refused_before_it_is_read():
    goal, half = ("or", *[1] * 2**13), Residues("x", (Evident(),) * 2**11)
    with pytest.raises(TooLarge, match="cases times"):
        require_valid(goal, Pinned("x", 0, Split("x", half, half)))
