import json
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

from certificates.errors import InputError, TooLarge
from certificates.process import guarded
from proofs import approx, load
from proofs.__main__ import main
from smt.approximation import exchange, programs
from tests.proofs.api import oracles


def run(capsys, *words):
    status = guarded(lambda: main(["approx", *words]))
    return status, *capsys.readouterr()


def assert_least(result, table):
    assert result.settled
    assert result.best_error == pytest.approx(oracles.best_error(table, result.degree), abs=1e-7)
    assert result.best_error <= result.error
    assert not result.degree or oracles.best_error(table, result.degree - 1) > result.error + 1e-7


def test_majority_of_three():
    result = approx("majority(3)")
    assert (result.degree, result.best_error) == (1, Fraction(1, 4))
    assert sympy.expand(result.polynomial) == sympy.Symbol("t") / 2 - sympy.Rational(1, 4)


def test_the_error_may_be_met_exactly():
    assert [
        approx("a or b or c", error=error).degree for error in ("1/3", "0.333333333333333333")
    ] == [1, 2]
    assert approx("a or b or c").best_error == Fraction(1, 3)
    assert [approx("x ^ y", error=error).degree for error in (0, "0.49", "1/2", 1)] == [2, 2, 0, 0]


@pytest.mark.parametrize("seed", range(24))
def test_tables_against_a_linear_program(seed):
    cells, error = 2 + seed % 6, ("1/3", "1/10", "0", "0.45")[seed // 6]
    table = oracles.random_table(cells, seed, undefined=0.3 * (seed % 5 < 2))
    result = approx(table, error=error)
    assert_least(result, table)
    if cells <= 5:
        values = zip(oracles.evaluated(result.polynomial, cells), table, strict=True)
        assert (
            max(abs(value - wanted) for value, wanted in values if wanted is not None)
            == result.best_error
        )


@pytest.mark.parametrize(
    ("source", "keywords", "function"),
    [
        ("majority(7)", {"error": 0.1}, lambda *x: sum(x) > 3),
        ("t == 2", {"sizes": "t=7"}, lambda *x: sum(x) == 2),
        ("t % 3 == 0", {"sizes": "t=7", "error": 0.4}, lambda *x: sum(x) % 3 == 0),
        (
            "a > 0 and b > 0 and c",
            {"sizes": "a=3,b=3"},
            lambda *x: any(x[:3]) and any(x[3:6]) and x[6],
        ),
        ("a > b", {"sizes": "a=4,b=3", "error": 0.2}, lambda *x: sum(x[:4]) > sum(x[4:])),
    ],
)
def test_blocks_against_their_cells(source, keywords, function):
    assert_least(approx(source, **keywords), oracles.table_of(function, 7))


def test_the_dual_cancels_the_lower_degree():
    result = approx("a > 0 and b > 1", sizes="a=6,b=5")
    for i in range(result.degree):
        for j in range(result.degree - i):
            assert (
                sum(
                    w * figure.get("a", 0) ** i * figure.get("b", 0) ** j
                    for figure, w in result.dual
                )
                == 0
            )
    assert sum(abs(w) for _, w in result.dual) == 1
    assert sum(
        w for figure, w in result.dual if figure.get("a") and figure.get("b", 0) > 1
    ) > Fraction(1, 3)


def test_or_on_ten_thousand_cells():
    """Chebyshev's polynomial on 1..n gives an upper bound, which is tight here."""
    result = approx("t > 0", sizes="t=10000")
    errors = [
        1 / (1 + sympy.chebyshevt(degree, sympy.Rational(10001, 9999))) for degree in (65, 66)
    ]
    assert result.degree == 66 and result.best_error <= errors[1] <= Fraction(1, 3) < errors[0]


def test_spelled_out_cells_are_a_block():
    spelled, block = (
        approx(" or ".join(f"x{i}" for i in range(300))),
        approx("t > 0", sizes="t=300"),
    )
    assert (spelled.degree, spelled.best_error) == (block.degree, block.best_error)


@pytest.mark.parametrize(
    ("formula", "cells"), [("t == 149", 300), ("t == 150", 300), ("2*t > 301", 301), ("t % 3", 300)]
)
def test_the_exchange_ends_in_floating_point(formula, cells, monkeypatch, in_process):
    """Exact steps are slow, so there should be one: that which confirms the reference."""
    fits, interpolated = [], exchange.interpolated
    monkeypatch.setattr(
        exchange, "interpolated", lambda *given: fits.append(given) or interpolated(*given)
    )
    assert approx(formula, sizes={"t": cells}).settled and len(fits) == 1


def test_large_blocks_need_no_exact_search(monkeypatch, in_process):
    monkeypatch.setattr(programs, "exactly", None)
    assert approx("one_in_a_box(2, 100)").degree >= approx("t > 0", sizes="t=100").degree


def test_high_degrees_and_tiny_errors():
    assert approx("parity(200)").degree == 200
    assert approx("t > 0", sizes="t=150", error=0).degree == 150
    result = approx("t > 0", sizes="t=90", error=Fraction(1, 2**90))
    assert (result.degree, result.best_error) == (89, Fraction(1, 2**90))
    assert approx("one_in_a_box(2, 5)", error=0).degree == 10


def test_outside_a_promise_the_polynomial_is_free():
    result = approx("t > 0", sizes="t=1000", given="t <= 1", error=0)
    assert (result.degree, result.polynomial) == (1, sympy.Symbol("t"))


@pytest.mark.parametrize("undefined", [0, 0.1])
def test_a_larger_table_needs_no_exact_search(undefined, monkeypatch):
    monkeypatch.setattr(programs, "exactly", None)
    monkeypatch.setattr(programs, "SMALL", 16)
    table = oracles.random_table(8, 5, undefined)
    assert_least(approx(table), table)


def test_failing_floats_cost_only_time(monkeypatch):
    table, majority = oracles.random_table(5, 2, undefined=0.1), approx("majority(41)")
    monkeypatch.setattr(programs, "iterates", lambda *_: iter(()))
    monkeypatch.setattr(programs, "SMALL", 4)
    monkeypatch.setattr(
        exchange, "levelled", lambda counts, accepted, reference: (0.0, reference, 0 * counts)
    )
    assert_least(approx(table), table)
    assert approx("majority(41)").statement == majority.statement


def test_z3_searches_without_the_other_solvers(monkeypatch):
    table, majority = oracles.random_table(4, 3), approx("majority(9)")
    for name in ("programs.iterates", "vertices.by_simplex", "exchange.Exchange"):
        monkeypatch.setattr(f"smt.approximation.{name}", None)
    assert_least(approx(table, engine="z3"), table)
    assert approx("majority(9)", engine="z3").statement == majority.statement
    with pytest.raises(TooLarge, match="engine z3"):
        approx("t > 0", sizes="t=10000", engine="z3")


@pytest.mark.parametrize("error", ["1/3", " 1 / 3 ", 1 / 3, Fraction(1, 3), sympy.Rational(1, 3)])
def test_ways_to_write_a_third(error):
    assert approx("x", error=error).error == Fraction(1, 3)


@pytest.mark.parametrize("error", ["0.25", ".25", "25e-2", 0.25, Decimal("0.25")])
def test_decimals_are_exact(error):
    assert approx("x", error=error).error == Fraction(1, 4)


@pytest.mark.parametrize(
    "error", ["", "1/0", "-1/3", "33", "0,25", "nan", "1e-999999999", float("nan"), None, True]
)
def test_bad_errors(error):
    with pytest.raises(InputError, match="from 0 to 1"):
        approx("x", error=error)


def test_the_command(capsys, tmp_path):
    status, out, _ = run(
        capsys, "majority(3)", "--json", "--out", str(tmp_path / "m.json"), "--expect", "1"
    )
    assert status == 0 and json.loads(out) == load(tmp_path / "m.json").summary()
    assert [json.loads(out)[key] for key in ("lower", "upper", "error", "best_error")] == [
        1,
        1,
        "1/3",
        "1/4",
    ]
    assert "best error is 1/4" in run(capsys, "majority(3)")[1]
    assert run(capsys, "majority(3)", "--error", "0.2", "--expect", "1")[0] == 1
    assert (
        run(capsys, "majority(3)", "--error", "x")[0]
        == run(capsys, "one_in_a_box(10, 400)")[0]
        == 2
    )
    assert run(capsys, "x", "--given", "x > 1")[0] == 2


def test_past_a_limit_the_lower_bound_stands(capsys, monkeypatch):
    monkeypatch.setattr(exchange, "DEGREE", 10)
    status, out, _ = run(capsys, "majority(101)", "--json")
    assert (status, json.loads(out)["lower"], json.loads(out)["upper"]) == (3, 11, 101)
    assert "degree of an approximation" in json.loads(out)["obstacle"]
