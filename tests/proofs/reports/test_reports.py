"""What reports say."""

import subprocess
import sys
from dataclasses import replace

import pytest

import proofs
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Dual
from certificates.order.reductions import Group, Merge
from certificates.order.statement import Trivial
from certificates.order.upper import Perceptron
from proofs import notation, reports
from proofs.explanations import exhibits
from proofs.explanations.order import explain
from symbolic.language.text import read
from tests.proofs.reports import samples


def told(subject):
    return " ".join(proofs.report(subject).split())


@pytest.mark.parametrize(
    ("make", "phrases"),
    [
        (
            samples.xor,
            [
                "The order is 2.",
                "P = -1 + x + y - 2*x*y",
                "P(1,0) + P(0,1) = P(0,0) + P(1,1)",
                "degree ≤ 1",
            ],
        ),
        (
            lambda: samples.parity_by_dual(3),
            ["P = -1 + t - 2*C(t,2) + 4*C(t,3)", "3*P(1) + P(3) = P(0) + 3*P(2)"],
        ),
        (
            lambda: samples.parity_by_dual(20),
            ["2 rejected -190", "13 more rows", "it is 524288 - 524288"],
        ),
        (
            lambda: samples.parity_by_curve(("p", "q", "r")),
            [
                "n = p + q + r",
                "P = -(1 - 2*n)*(3 - 2*n)*(5 - 2*n)",
                "changes value 3 times",
                "at most twice",
            ],
        ),
        (
            samples.boxes_by_curve,
            ["3 parts", "t2 = (t - 3) ** 2", "3 4 0 rejected", "degree ≤ 2 along this curve"],
        ),
        (
            samples.boxes_by_swaps,
            ["Swaps of t1, t2", "symmetric polynomial", "P(1,1) = P(2,0)", "falling order"],
        ),
        (
            samples.connected_row,
            ["between 1 and 2", "██████ │ ██░░██ +1 │ -1", "░░██░░ ██░░██ +1 -1", "undecided"],
        ),
        (
            samples.connected_by_restriction,
            ["at least 1", "p ░░░░ ░░░░q", "██░░░░ │ ██░░░░ ░░░░░░ │ ░░░░██"],
        ),
        (samples.majority, ["P = 2*t - 10", "0 to 4 rejected 5 to 9 accepted"]),
        (samples.agreeing, ["(a + 1) ** 2 == a*a + 2*a + 1", "all 5 points"]),
        (lambda: samples.xor(scale=10**5000), ["- 200000…000 (5,001 digits)*x*y"]),
        (
            lambda: samples.ordered(read("x ^ y"), 2, 2, (Dual((0, 1, 2, 3), (-1, 1, 1, -1)),)),
            ["a sum of masks"],
        ),
        (
            lambda: samples.ordered(Predicate((), 1), 0, 0, above=(Perceptron((), ()),)),
            ["no cells", "P = 0"],
        ),
    ],
)
def test_each_rule_is_told_with_its_own_numbers(make, phrases):
    result = make()
    text = told(result)
    assert [phrase for phrase in [*phrases, result.statement] if phrase not in text] == []


def test_a_dropped_cell_is_named_and_white():
    predicate = Predicate((Block("X", 2, 2),), "X[1,0]")
    drop = Merge((Group("X[1,0]", ("X[1,0]",)),))
    text = told(samples.ordered(predicate, 1, 2, (drop, Dual((0, 1), (-1, 1))), (Trivial(),)))
    assert "does not depend on X[0,0]" in text
    assert "░░██ │ ░░░░" in text


def test_mirror_images_are_left_out_only_if_they_weigh_alike():
    predicate = Predicate((Block("X", 2, 2),), ("or", "X[0,0]", "X[1,0]"))
    alike, unlike = (
        samples.ordered(predicate, 0, 1, above=(Perceptron((0, 1, 2), (-1, 1, w)),)) for w in (1, 2)
    )
    assert "are left out. ░░░░ ██░░ -1 +1 " in told(alike)
    assert "figure. ░░░░ ██░░ ░░██ -1 +1 +2 " in told(unlike)


def test_the_map_of_two_majorities_has_the_signs_and_the_witness():
    result = proofs.order("two_majorities(12)")
    predicate, witness = result.predicate, result.verified.certificate.proof.lower[-1]
    (plane,) = [
        step for step in explain(result.verified).argument if isinstance(step, exhibits.Regions)
    ]
    spots = {(a - c, b - c) for a, b, c in predicate.box.points(witness.points).tolist()}
    assert {(plane.xs[i], plane.ys[j]) for i, j in plane.marks} == spots
    for y, row in zip(plane.ys, plane.signs, strict=True):
        assert row == tuple(
            0 if abs(x - y) > 12 else 1 if x > 0 and y > 0 else -1 for x in plane.xs
        )


@pytest.mark.parametrize(
    ("text", "sizes", "given", "share"),
    [
        ("x ^ y ^ z", "", "x or y", "6 of the 8 inputs"),
        ("t > 0", "t=1000", "t <= 1", "1,001 of the 107150…376 (302 digits) inputs"),
        ("a > b and x", "a=3,b=2", "a == 1 and (b == 1 or x)", "18 of the 64 inputs"),
        ("X[0,0]", "X=2x2", "X == 2", "6 of the 16 inputs"),
        ("t > 0", "t=100000", "t <= 1", "2 of the 100,001 points"),
    ],
)
def test_a_report_says_where_the_predicate_is_defined(text, sizes, given, share):
    predicate = read(text, sizes, given)
    assert f"It is defined at {share}" in told(samples.ordered(predicate, 0, predicate.cells))


def test_inputs_are_not_counted_without_a_promise_or_at_great_cost():
    huge = read("a > b", "a=100000,b=100000", "a != b")
    assert "defined" not in told(samples.ordered(huge, 0, huge.cells))
    assert "defined" not in told(samples.xor())


def test_reports_do_not_import_the_api():
    script = "import sys, proofs.reports.book, proofs.reports.html; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "proofs.reports.answers" in loaded
    assert [name for name in loaded if name.startswith("proofs.api")] == []


def test_a_false_title_does_not_replace_the_statement():
    text = told(samples.xor(title="XOR has order 1"))
    assert "The order is 2." in text
    assert "the order of [x ^ y] on cells x, y = 2" in text


def test_a_table_of_twenty_cells_gets_a_short_report():
    result = samples.parity_on_cells(20)
    assert len(proofs.report(result).splitlines()) < 45
    assert "1,048,568 more rows" in told(result)
    assert len(proofs.report(result, format="latex")) < 5000
    assert len(proofs.report(result, format="html")) < 120_000


@pytest.mark.parametrize(
    ("form", "most"), [("terminal", 24), ("markdown", 40), ("latex", 40), ("html", 160)]
)
def test_only_the_rows_that_are_shown_are_made(form, most):
    made = []
    rows = exhibits.Lazy(10**12, lambda i: made.append(i) or (i,))
    reports.render(
        reports.explained("", exhibits.Explanation("", (exhibits.Listing("", ("i",), rows),))), form
    )
    assert 0 < len(made) <= most


def test_a_claim_shows_verdicts_evidence_and_its_command(capsys):
    first, second = samples.claims()
    text = told(first)
    assert "refuted every number is even rests on tested" in text
    assert "recheck proofs check first --set n=6" in text
    reports.show_verdicts([replace(first, results=first.results[:1]), second])
    table = " ".join(capsys.readouterr().out.split())
    assert "The first (first) holds, stated sizes certificate The second (second) failed" in table


@pytest.mark.parametrize("form", ["terminal", "html", "markdown", "latex"])
def test_a_bare_formula_is_a_step_of_an_argument(form):
    checked = samples.claims()[0]
    finding = checked.results[0].because(notation.signs("q = 86753"))
    assert "86753" in proofs.report(replace(checked, results=(finding,)), format=form)
