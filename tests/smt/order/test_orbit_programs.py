"""Orders and approximate degrees under large groups."""

from fractions import Fraction

import pytest

from proofs import approx, order
from proofs.explanations import order_orbits
from proofs.explanations.exhibits import Networks
from proofs.explanations.order_steps import Reduced
from proofs.notation import plain
from proofs.reports.charts import chart
from proofs.reports.plots import svg
from smt.approximation import search
from smt.approximation.orbit_programs import Program

TURNS = "any(x[i] and x[(i + 1) % 10] and not x[(i + 3) % 10] for i in range(10))"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("connected_graph(7)", 4),
        ("has_triangle(7)", 3),
        ("bipartite(7)", 4),
        ("element_distinctness(6, 3)", 6),
        ("any(all(x[i, p[i]] for i in range(4)) for p in permutations(range(4)))", 4),
    ],
)
def test_orders(text, expected):
    result = order(text)
    assert result.order == expected
    assert result.verified.certificate.proof.lower[-1].rule == "orbits"


@pytest.mark.parametrize(("text", "degree"), [("has_triangle(6)", 4), ("one_in_a_box(8, 8)", 7)])
def test_approximate_degrees(text, degree):
    result = approx(text)
    assert result.degree == degree
    assert result.best_error is not None
    assert len(result.verified.certificate.proof.lower.witness.points) < 50


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TURNS, {}),
        ("connected_graph(5)", {"error": "1e-6"}),
        ("has_triangle(5)", {"error": "1/10"}),
        ("has_triangle(5)", {"given": "connected_graph(5)"}),
        ("has_triangle(5)", {"given": "connected_graph(5)", "unbounded": True}),
        (
            "element_distinctness(3, 3)",
            {"symmetry": "(x[0,0] x[0,1])(x[1,0] x[1,1])(x[2,0] x[2,1])"},
        ),
    ],
)
def test_orbits_give_what_all_points_give(text, options, monkeypatch):
    on_orbits = approx(text, **options)
    assert on_orbits.verified.certificate.proof.numerator.rule == "invariant"
    monkeypatch.setattr(search, "large_quotient", lambda *_, **__: None)
    everywhere = approx(text, **options)
    assert (on_orbits.degree, on_orbits.best_error) == (everywhere.degree, everywhere.best_error)


@pytest.mark.usefixtures("in_process")
def test_the_simplex_method_steps_in_where_floating_point_fails(monkeypatch):
    expected = approx("has_triangle(5)")
    monkeypatch.setattr(Program, "guesses", [])
    assert approx("has_triangle(5)").best_error == expected.best_error


def test_the_polynomial_and_the_dual_are_written_out():
    result = approx("has_triangle(5)")
    white = dict.fromkeys(result.polynomial.free_symbols, 0)
    assert abs(result.polynomial.subs(white)) <= result.best_error
    assert sum(weight for _, weight in result.dual) == 0
    assert sum(abs(weight) for _, weight in result.dual) == Fraction(1)


def test_the_command_names_relabellings_and_refuses_a_false_symmetry(cli):
    status, out, _ = cli("approx", "has_triangle(5)")
    assert status == 0
    assert "relabellings of the vertices" in " ".join(out.split())
    status, _, error = cli("approx", "has_triangle(5)", "--symmetry", "(e[0,1] e[0,2])")
    assert status == 2
    assert "is no symmetry" in error


def test_an_order_on_orbits_is_explained():
    certificate = order("connected_graph(6)").verified.certificate
    reduced, proof = Reduced(certificate.statement.predicate, ()), certificate.proof
    degree = certificate.statement.lower
    opening, *_ = order_orbits.invariant(reduced, proof.upper[0], degree)
    *_, closing = order_orbits.orbit_dual(reduced, proof.lower[0], degree)
    assert "(4 5)" in plain(opening)
    assert f"invariant polynomial P of degree ≤ {degree - 1}" in " ".join(plain(closing).split())


def test_graphs_are_drawn_with_a_line_for_each_edge():
    graphs = [("+1", [(0, 1), (1, 2)]), ("-<1>", [(0, 2)])]
    drawn = svg(chart(Networks("", (0, 1, 2), graphs)))
    assert (drawn.count("<polyline"), drawn.count("<circle")) == (3, 6)
    assert "-&lt;1&gt;" in drawn


@pytest.mark.parametrize(
    ("suffix", "mark"), [("html", "<polyline"), ("tex", "hide axis"), ("md", "no edges")]
)
def test_a_report_shows_graphs(suffix, mark, cli, tmp_path):
    saved, page = tmp_path / "connected.json", tmp_path / f"connected.{suffix}"
    order("connected_graph(6)").save(saved)
    assert cli("report", saved, "--out", page)[0] == 0
    assert mark in page.read_text(encoding="utf-8")


def test_an_order_s_witnesses_are_written_out():
    result = order("bipartite(5)", symmetry="(e[0,2] e[1,2])(e[0,3] e[1,3])(e[0,4] e[1,4])")
    assert result.verified.certificate.proof.upper[-1].rule == "invariant"
    assert result.polynomial.subs(dict.fromkeys(result.polynomial.free_symbols, 1)) < 0
    assert sum(weight for _, weight in result.dual) == 0
