"""Theorems 3.1, 3.2 and 4.0 at their default and at large sizes."""

import pytest
import sympy

import proofs
from certificates.errors import Rejected
from proofs import parity
from proofs.findings.infeasibility import infeasible
from symbolic.algebra.encodings import encoding
from symbolic.language.text import read
from tests.proofs.claims.checked import checked, findings


def bounds(finding):
    statement = finding.verified[0].certificate.statement
    return statement.lower, statement.upper


@pytest.mark.parametrize("n", [1, 2, 2000, 5000])
def test_parity_has_order_n(n):
    assert bounds(findings("thm3_1", n=n)["order"]) == (n, n)


@pytest.mark.parametrize("m", [1, 2, 100])
def test_one_in_a_box_has_order_m(m):
    by_name = findings("thm3_2", m=m)
    assert bounds(by_name["order"]) == (m, m)


def test_two_majorities():
    by_name = findings("thm4_0", d=8)
    assert (
        "order 2 with blocks of 2, and order 3 with blocks of 12."
        in by_name["and: least sizes"].statement
    )
    assert (
        "order 2 with blocks of 2, and order 3 with blocks of 11."
        in by_name["or: least sizes"].statement
    )
    assert bounds(by_name["and: order above d"])[0] == bounds(by_name["or: order above d"])[0] == 9
    assert bounds(by_name["parts"]) == (1, 1)
    assert by_name["printed machine"].verdict == by_name["crease"].verdict == "refuted"


def test_z3_solves_the_sympy_encoding():
    t, (b0, b1, b2) = sympy.Symbol("t"), sympy.symbols("b_:3")
    assert encoding(parity(3), 2).polynomial == b0 + b1 * t + b2 * sympy.binomial(t, 2)
    assert infeasible(encoding(parity(3), 2)).certificate.statement.lower == 3
    with pytest.raises(Rejected, match="Z3 finds a perceptron"):
        infeasible(encoding(parity(3), 3))


@pytest.mark.parametrize(
    ("text", "sizes", "letter"),
    [("a > c", "a=2,c=2", "b"), ("a > b", "a=2,b=2", "w"), ("B > w1", "B=2,w1=2", "u")],
)
def test_weights_share_no_letter_with_a_block(text, sizes, letter):
    assert {weight.name[0] for weight in encoding(read(text, sizes), 1).weights} == {letter}


@pytest.mark.parametrize(
    ("id", "name", "text"),
    [
        ("thm3_1", "THEOREM", "for n >= 1: order(t % 2 == 1, t=n) < n"),
        ("thm3_2", "COUNT", "(t + i)**2"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_false_statement_fails_its_claim(id, name, text, monkeypatch):
    monkeypatch.setattr(f"proofs.claims.{id}.{name}", text)
    assert proofs.check(id).standing == "failed"


@pytest.mark.parametrize("id", ["thm3_1", "thm3_2"])
def test_a_certificate_proves_the_theorem_for_all_sizes(id):
    assert checked(id).standing == "holds, all sizes"
    (theorem,) = checked(id).grounds
    assert [verified.certificate.kind for verified in theorem.verified] == ["theorem"]
