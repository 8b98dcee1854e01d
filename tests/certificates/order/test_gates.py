"""The degree that `gates` reads from a formula, and that its polynomial is a perceptron."""

import numpy as np
import pytest

from certificates.arithmetic.binomial import basis
from certificates.errors import Rejected
from certificates.order.gates import Gates, Reader
from proofs.exports.flattening import binomial_terms
from tests.certificates.cases import TRIVIAL, below, built, fails, on, table, verified
from tests.certificates.order.trees import gates, lemma, random_formulas

CELLS = "a b c d e f s=5 t=5"
ANY, ALL = ["or", "a", "b", "c"], ["and", "d", "e", "f"]
PAIRS = ["add", ["and", "a", "b"], ["and", "c", "d"], ["and", "e", "f"]]
DEGREES = {
    "a constant": (7, 0),
    "two constants": (["ge", 3, 2], 0),
    "a block": ("s", 5),
    "an OR": (ANY, 1),
    "a negation": (["not", ALL], 1),
    "a DNF has its width": (["or", ["and", "a", "b"], ["and", "c", "d"], ["and", "e", "f"]], 2),
    "an AND of ORs is a product": (["and", ANY, ["or", "d", "e", "f"]], 2),
    "a decision list": (["or", "a", ["and", "b", ["or", "c", ALL]]], 1),
    "an XOR adds": (["xor", ANY, ALL], 2),
    "an XOR of counts is no parity": (["xor", "s", "t"], 10),
    "a choice": (["if", "a", ["or", "b", "c"], ALL], 2),
    "a choice on a wide test": (["if", ANY, "s", 0], 6),
    "an inequality": (["gt", PAIRS, 1], 2),
    "an equation is squared": (["eq", "s", "t"], 2),
    "an inequation is squared": (["ne", PAIRS, 1], 4),
    "an equation at the top": (["eq", PAIRS, 3], 2),
    "an equation at the bottom": (["eq", PAIRS, 0], 2),
    "an equation next to the top": (["eq", PAIRS, 2], 4),
    "two tests at the bottom": (["or", ["gt", "s", 0], ["ge", "t", 1]], 1),
    "two tests at the top": (["and", ["ge", "s", 5], ["lt", 4, "t"]], 1),
    "two tests off the bottom": (["or", ["gt", "s", 1], ["ge", "t", 2]], 2),
    "two tests off the top": (["and", ["ge", "s", 4], ["lt", 3, "t"]], 2),
    "ANDs of constants": (["and", ["ge", 3, 2], ["not", ["and", ["ge", 1, 2]]]], 0),
    "two majorities": (["or", *(["gt", ["mul", 2, own], 5] for own in "st")], 3),
    "two tests that always hold": (["and", ["ge", "s", -3], ["le", "t", 9]], 0),
    "two tests that never hold": (["or", ["ge", "s", 9], ["le", "t", -3]], 0),
}


def require_perceptron(predicate, step):
    terms = binomial_terms(predicate, [step])
    points = predicate.box.points(np.arange(predicate.box.count))
    powers = np.array(list(terms), int).reshape(len(terms), len(predicate.axes))
    values = basis(points, powers).astype(object) @ np.array(list(terms.values()), object)
    assert np.array_equal(values >= 0, predicate.table > 0), predicate.formula


@table(DEGREES)
def test_degrees(row):
    formula, degree = row
    verified(below(on(CELLS, formula), degree, gates()))
    if degree:
        fails(Rejected, f"it proves {degree}", below(on(CELLS, formula), degree - 1, gates()))
    require_perceptron(built(on(CELLS, formula)), Gates(()))


def test_its_polynomial_has_the_sign_of_any_formula():
    saving = 0
    for predicate in random_formulas(250):
        require_perceptron(predicate, Gates(()))
        saving += Reader(predicate).read(predicate.formula).sign.degree < predicate.cells
    assert saving > 100


MAJORITY = ["table", 0b11101000, "a", "b", "c"]
VOTES = {"rule": "perceptron", "terms": [0, 1, 2, 4], "weights": [-2, 1, 1, 1]}
WITH_TABLE = on(CELLS, ["xor", MAJORITY, ALL])


def test_a_lemma_stands_in_for_a_part():
    verified(below(WITH_TABLE, 2, gates(lemma(MAJORITY, 1, VOTES))))


@pytest.mark.parametrize(
    ("reason", "lemmas"),
    [
        ("it proves 4", []),
        ("premise 1", [lemma(MAJORITY, 1, TRIVIAL)]),
        ("premise 1", [lemma(MAJORITY, 0, VOTES)]),
        ("no operation", [lemma(ANY, 1, gates())]),
        ("repeated", [lemma(MAJORITY, 1, VOTES)] * 2),
    ],
)
def test_a_lemma_is_checked(reason, lemmas):
    fails(Rejected, reason, below(WITH_TABLE, 2, gates(*lemmas)))
