"""Cascades: what is accepted, and the reason given when one condition is broken."""

import json

import pytest

from certificates.errors import InputError, Rejected, TooLarge
from tests import second_checker
from tests.certificates.cases import TRIVIAL, below, fails, on, table, verified
from tests.certificates.order.trees import cascade, gates


def carry(a, b, carried):
    return ["or", ["and", a, b], ["and", ["xor", a, b], carried]]


ADDER = on("a b c d e", carry("a", "b", carry("c", "d", "e")))
HIGH, LOW = ["add", "a", "b", -1], ["add", "c", "d", -1]
REJECTED = {
    "the tests out of turn": ("test 1: where it is not zero", [LOW, HIGH], 1),
    "the opposite sign": ("test 2: where it is not zero", [HIGH, ["mul", -1, LOW]], 1),
    "it passes too much": ("one formula, found 2", [["mul", "a", "b"]], 1),
    "what is left": ("premise 1", [HIGH], 1),
    "a negative order": ("premise 1", [HIGH, LOW], -1),
    "the degree of a test": ("it proves 2", [["mul", HIGH, ["add", 1, "a"]], LOW], 1),
    "the order of what is left": ("it proves 2", [HIGH], 2),
}


def test_a_ripple_carry_has_order_one():
    data = below(ADDER, 1, cascade([HIGH, LOW], 1, gates()))
    verified(data)
    second_checker.check(json.dumps(data))


@table(REJECTED)
def test_rejected(row):
    reason, tests, order = row
    fails(Rejected, reason, below(ADDER, 1, cascade(tests, order, gates())))


def test_a_test_must_pass_somewhere():
    data = below(on("a", "a"), 1, cascade([["add", "a", "a", -1]], 1, TRIVIAL))
    fails(Rejected, "found 0", data)
    with pytest.raises(second_checker.Refused):
        second_checker.check(json.dumps(data))


def test_a_test_is_a_formula_on_few_points():
    fails(InputError, "not on the retina", below(ADDER, 1, cascade(["z"], 1, gates())))
    fails(TooLarge, "points of a test", below(on("t=256", "t"), 1, cascade(["t"], 0, gates())))
