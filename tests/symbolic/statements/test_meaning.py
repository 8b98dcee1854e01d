"""A statement for all sizes means, at each size, what its text means there."""

import pytest

from certificates.errors import InputError
from proofs.api.prove import prove
from symbolic.statements.reading import read_statement

pytestmark = pytest.mark.usefixtures("in_process")

BIT = "def bit(w, j):\n    return w[j]\n"
ALL_ODD = "def all_odd(w, m):\n    return all(w[i] % 2 == 1 for i in range(m))\n"


def verdicts(template, right, wrong, preamble=""):
    statements = (read_statement(template.format(value), preamble) for value in (right, wrong))
    return [prove(statement).verdict for statement in statements]


@pytest.mark.parametrize(
    ("predicate", "right", "wrong"),
    [
        ("not parity(n)", "n", "0"),
        ("Parity(n)", "n", "0"),
        ("parity(n) ^ x", "n + 1", "1"),
        ("not majority(n)", "1", "0"),
    ],
)
def test_a_parameter_is_the_size_of_a_library_predicate(predicate, right, wrong):
    template = f"for n in 2..3: order({predicate}) == {{}}"
    assert verdicts(template, right, wrong) == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("arguments", "right", "wrong"),
    [
        ("all(bit(x, i) != bit(y, i) for i in range(n))", "2", "0"),
        ("any(sum(v[i] for v in (a, b)) == 1 for i in range(n))", "2", "0"),
        ("all(x[0][i] != x[1][i] for i in range(n))", "2", "0"),
        ("all_odd(t, n - 1), t[]=3", "3", "1"),
    ],
)
def test_a_variable_stands_for_the_name_of_a_copy(arguments, right, wrong):
    template = f"for n in 2..2: order({arguments}) == {{}}"
    assert verdicts(template, right, wrong, BIT + ALL_ODD) == ["proved", "refuted"]


def test_the_list_of_all_copies_is_not_one_copy():
    template = "for n in 2..3: order(all(x[i] == sum(x) for i in range(n))) == {}"
    assert verdicts(template, "1", "0") == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("for n in 3..4: all(order(t > k, t=3) == {} for k in (n, n + 1))", "0", "1"),
        ("all(order(t > k, t=3) == {} for k in (3.5, 4.5))", "0", "1"),
    ],
)
def test_a_variable_of_the_claim_is_no_cell(template, right, wrong):
    assert verdicts(template, right, wrong) == ["proved", "refuted"]


def test_a_measure_is_no_cell():
    with pytest.raises(InputError, match="inside a predicate"):
        read_statement("all(order(t > k, t=3) == 1 for k in [order(parity(3))])")


@pytest.mark.parametrize(
    "text",
    [
        "for n >= 1: order(t % 2 == 1, t=n) <= n^2",
        "for n >= 1: order(t % 2 == 1, t=n)^2 <= n + 2",
        "for n in 3..4: order(t % 2 == 1, t=2^n) <= 6",
        "for n in 1..2^3: n < 2",
        "for m, n >= 2 if n^m < 4: n < 0",
        "for f in predicates(2): order(f) <= 2^2",
    ],
)
def test_a_caret_is_not_read_as_bits(text):
    with pytest.raises(InputError, match=r"\*\*"):
        read_statement(text)
