"""Formulas and sentences as mathematics."""

from dataclasses import replace
from fractions import Fraction

import pytest
import sympy

import proofs
from proofs import notation
from proofs.explanations.order import introduced
from proofs.findings.sentence import Sentence
from proofs.reports.typesetting import pieces, typeset
from symbolic.language.text import read
from tests.proofs.reports import samples


@pytest.mark.parametrize(
    ("text", "sizes", "tex"),
    [
        ("x0 ^ x1", "", r"x_{0} \oplus x_{1}"),
        ("a > c and not b", "", r"(a > c) \land \lnot b"),
        ("a - (b + c) >= 0", "", r"a - (b + c) \ge 0"),
        ("a - 2*b > 3*2**c", "a=9", r"a - 2\,b > 3 \cdot {2}^{c}"),
        ("(a + b) % 2 == 1", "", r"(a + b) \bmod 2 = 1"),
        ("connected(X) and X > 0", "X=2x2", r"\mathrm{connected}(X) \land (|X| > 0)"),
    ],
)
def test_formulas_are_typeset(text, sizes, tex):
    predicate = read(text, sizes)
    assert notation.formula(predicate.formula, predicate.retina).detail == tex


@pytest.mark.parametrize(
    ("text", "sizes", "style"),
    [
        ("bitand(a, b) > 0", "a=3 b=3", "code"),
        ("bitxor(a, b) == 3", "a=3 b=3", "code"),
        ("bitor(X, b) == 3", "X=2x2 b=3", "code"),
        ("a & 1 == 1", "a=3", "math"),
    ],
)
def test_bits_of_two_counts_are_not_shown_as_logic(text, sizes, style):
    spans = introduced(read(text, sizes)).spans
    assert (style, text) in [(span.style, span.text) for span in spans]


def test_sympy_is_typeset_by_rising_degree_and_abridged():
    t = sympy.Symbol("t")
    terms = [(k + 1) * sympy.binomial(t, k, evaluate=False) for k in range(2, 40)]
    assert (
        typeset(sympy.Add(*terms[:2], -t, 5) >= Fraction(1, 2)).text
        == "5 - t + 3*C(t,2) + 4*C(t,3) ≥ 1/2"
    )
    assert typeset(sympy.Add(*terms)).text.endswith("14*C(t,13) + … + 40*C(t,39)")
    assert typeset(t * 10**5000).text == "100000…000 (5,001 digits)*t"


def test_clipping_cuts_no_number():
    assert (
        notation.clip(" ".join(str(k * k) for k in range(100, 200)), 40)
        == "10000 10201 10404 10609 10816 … 39601"
    )


def test_a_formula_breaks_only_outside_groups():
    assert pieces(r"a + \frac{b + c}{2} = \left(d - e\right)") == [
        "a",
        r" + \frac{b + c}{2}",
        r" = \left(d - e\right)",
    ]


def test_only_marked_mathematics_is_typeset_in_a_claim():
    checked = samples.claims()[0]
    claim = replace(checked.claim, statement=Sentence("On $4m^2$ cells."), erratum="Not 4k^2.")
    text = proofs.report(replace(checked, claim=claim), format="markdown")
    assert "On $`4m^{2}`$ cells." in text
    assert "Not 4k^2." in text


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        ("b_(M+1) >= 2^10", r"b_{M+1} \ge  2^{10}"),
        ("theta(x1 - 2*y) * 3", r"\theta (x_{1} - 2\,y) \cdot  3"),
        ("rate x <= max(1, e)", r"\mathit{rate}\,x \le  \max(1, e)"),
        ("t = 0..2m", r"t = 0,\ldots ,2m"),
    ],
)
def test_a_sentence_marks_its_mathematics(typed, tex):
    _, formula, _ = notation.say(f"So ${typed}$.").spans
    assert formula.detail == tex


def test_a_long_rule_keeps_all_its_criteria():
    members = [f"member{i}" for i in range(40)]
    tally = ("add", *members)
    shown = notation.formula(("or", ("ge", tally, 16), ("le", tally, 3))).text
    total = "member0 + member1 + … + member39"
    assert shown == f"{total} >= 16 or {total} <= 3"
