"""The `check` and `list` commands and proof regression, on claims made for the purpose."""

import json
import sys
from xml.etree import ElementTree

import pytest

import proofs
import proofs.claims
from certificates.errors import InputError
from proofs import checking
from proofs.lean import audit, toolchain
from proofs.workers import running

MODULE = """
import os, signal, sympy
from dataclasses import replace
from certificates.checker import Certificate
from certificates.order.lower import Curve
from certificates.order.statement import Proof, Statement
from proofs.explanations.exhibits import Equation, Lazy, Listing
from proofs.findings.finding import *
from symbolic.language.families import parity

def bound(n, lower, length=None):
    proof = Proof(lower=(Curve(("t",), length or n),))
    certificate = Certificate(Statement(parity(n), lower, n), proof)
    return certified("order", f"order >= {{lower}}", certificate)

def findings(n):
    {body}

sizes = {{"n": Size(4, 2, 9, "cells")}}
roles, lean = {{"theorem": ("order",)}}, {{"all": ("order",)}}
CLAIM = Claim("A title", ESSAY, "A statement.", findings, sizes, roles=roles, lean=lean)
"""
GOOD = "yield bound(n, n - 1); yield tested('runs', 'it runs', [True])"


@pytest.fixture
def define(tmp_path, monkeypatch, in_process):
    """Puts claims of our own in the place of the real ones."""
    folder = tmp_path / "claims"
    folder.mkdir()
    monkeypatch.setattr(proofs.claims, "__path__", [str(folder)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.chdir(tmp_path)
    made = set()

    def define(**bodies):
        for id, body in bodies.items():
            made.add(id)
            sys.modules.pop(f"proofs.claims.{id}", None)
            path = folder / f"{id}.py"
            path.unlink() if body is None else path.write_text(MODULE.format(body=body))
        sys.path_importer_cache.pop(str(folder), None)

    define(alpha=GOOD, beta=GOOD)
    yield define
    for id in made:
        sys.modules.pop(f"proofs.claims.{id}", None)


def lines(out):
    return {one["id"]: one for one in map(json.loads, out.splitlines())}


def test_a_new_module_is_a_new_claim(define, cli):
    define(gamma=GOOD, _private=GOOD)
    assert cli("list")[1].splitlines() == [
        f"{id:5}  A title  (n=4)" for id in ("alpha", "beta", "gamma")
    ]
    assert lines(cli("list", "--json")[1])["gamma"]["sizes"]["n"]["most"] == 9


def test_a_verdict_is_listed_only_once_it_is_checked(define, cli):
    define(beta="yield bound(n, n).refuting()")
    assert "verdict" not in lines(cli("list", "--json")[1])["alpha"]
    assert cli("list", "--verdicts")[1].splitlines() == [
        "alpha  A title  (n=4)  [holds, stated sizes]",
        "beta   A title  (n=4)  [false]",
    ]
    assert lines(cli("list", "--verdicts", "--json")[1])["beta"]["verdict"] == "false"


def test_json_has_verdicts_scopes_and_roles(define, cli):
    define(alpha=GOOD.replace("n - 1)", "n - 1).for_all_sizes()"))
    alpha, beta = lines(cli("check", "--all", "--json")[1]).values()
    assert (alpha["verdict"], alpha["scope"]) == ("holds", "all sizes")
    assert (beta["verdict"], beta["scope"]) == ("holds", "stated sizes")
    assert [(one["role"], one["scope"]) for one in alpha["results"]] == [
        ("theorem", "all sizes"),
        ("illustration", "stated sizes"),
    ]


def test_the_python_interface(define):
    checked = proofs.check("alpha", n=6)
    assert checked.ok
    assert [finding.statement for finding in checked.results] == ["order >= 5", "it runs"]
    for id, sizes, reason in [
        ("Alpah", {}, "did you mean alpha"),
        ("../checking", {}, "unknown claim"),
        ("alpha", {"m": 3}, "no size 'm'; it has n"),
        ("alpha", {"n": 10}, "from 2 to 9, found 10"),
        ("alpha", {"n": 1}, "from 2 to 9"),
        ("alpha", {"n": 3.5}, "whole number"),
    ]:
        with pytest.raises(InputError, match=reason):
            proofs.check(id, **sizes)


def test_sizes_go_to_every_claim_or_to_one(define, cli):
    status, out, _ = cli("check", "--all", "--json", "--set", "n=5", "--set", "beta.n=7")
    assert status == 0
    assert [one["sizes"] for one in lines(out).values()] == [{"n": 5}, {"n": 7}]
    assert (
        lines(out)["beta"]["results"][0].items()
        >= {"verdict": "proved", "evidence": "certificate"}.items()
    )
    assert checking.read_settings(" n = 5, m=3 ") == {"n": 5, "m": 3}


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("check", "name the claims"),
        ("check alpha --all", "not both"),
        ("check alpha --set n", "as in n=200"),
        ("check alpha --set n=2.5", "as in n=200"),
        ("check alpha --set n=3,n=4", "two values"),
        ("check --all --set m=3", "none of these claims has a size 'm'"),
        ("check alpha --update-baseline", "needs --baseline"),
        ("check alpha --baseline none.json", "no such baseline"),
        (
            "check alpha --baseline b.json --update-baseline --junit b.json",
            "would overwrite the baseline",
        ),
        ("check alpha --out claims/alpha.py", "expected a folder"),
        ("check alpha --baseline claims/alpha.py --update-baseline", "not a baseline"),
    ],
)
def test_bad_usage(define, cli, words, reason):
    status, out, err = cli(*words.split())
    assert (status, out) == (2, "")
    assert reason in err


def test_named_claims_get_a_report_and_all_get_the_table(define, cli):
    assert "A statement." in cli("check", "alpha")[1]
    status, out, _ = cli("check", "--all")
    assert status == 0
    assert out.split()[:3] == ["claim", "verdict", "evidence"]
    assert "A statement." not in out


def test_certificates_are_written_and_verify(define, cli, tmp_path):
    assert cli("check", "--all", "--out", "certs")[0] == 0
    assert sorted(path.name for path in (tmp_path / "certs").iterdir()) == [
        "alpha-order.json",
        "beta-order.json",
    ]
    assert cli("verify", "certs")[0] == 0


@pytest.mark.parametrize(
    ("body", "expected", "reason"),
    [
        ("yield bound(n, n, length=2)", 1, "rejected: lower bound, step 1 (curve): it proves 2"),
        ("yield tested('runs', 'it runs', [True, False])", 1, "1 of 2 cases fail"),
        ("yield 1 // 0", 4, "ZeroDivisionError"),
        ("return []", 4, "needs findings"),
        ("return [bound(n, 1), bound(n, 2)]", 4, "distinct names"),
        ("yield tested('runs', 'it runs', [True])", 4, "no finding order"),
        ("not python at all", 4, "SyntaxError"),
    ],
)
def test_one_failure_stops_no_other_claim_and_records_nothing(
    define, cli, tmp_path, body, expected, reason
):
    assert cli("check", "--all", "--baseline", "b.json", "--update-baseline")[0] == 0
    before = (tmp_path / "b.json").read_bytes()
    define(alpha=body)
    status, out, err = cli(
        "check", "--all", "--json", "--junit", "j.xml", "--baseline", "b.json", "--update-baseline"
    )
    assert status == expected
    assert [one["ok"] for one in lines(out).values()] == [False, True]
    assert reason in lines(out)["alpha"]["error"]
    assert "left as it was" in err
    assert (tmp_path / "b.json").read_bytes() == before
    cases = ElementTree.parse(tmp_path / "j.xml").iter("testcase")
    assert [case[0].tag for case in cases] == [
        "failure" if expected == 1 else "error",
        "system-out",
    ]
    assert cli("check", "--all", "--baseline", "b.json")[0] == 1


def test_a_claim_whose_worker_dies_fails_alone(define, cli, monkeypatch):
    death = running.Stopped("the worker process was killed by signal 9")
    monkeypatch.setattr(running, "results", lambda calls: [death, calls[1]()])
    status, out, _ = cli("check", "--all", "--json")
    assert status == 4
    assert "killed by signal 9" in lines(out)["alpha"]["error"]
    assert lines(out)["beta"]["ok"]


def test_exhibits_come_back_from_a_worker_as_they_were(define):
    equation = "Equation('', (sympy.Eq(2, 2, evaluate=False),))"
    listing = "Listing('', ('k',), Lazy(3, lambda k: (k * n,)))"
    define(alpha=f"yield bound(n, n).because({equation}, {listing})")
    (checked,) = checking.check_many({"alpha": {}})
    equation, listing = checked.results[0].argument
    assert str(equation.lines[0]) == "Eq(2, 2)"
    assert listing.rows[2] == (8,)


def test_lean_findings_appear_only_when_lean_has_run(define, cli, monkeypatch):
    monkeypatch.setattr(audit, "THEOREMS", {"alpha": ("all",)})
    monkeypatch.setenv("PROOFS_LEAN", "no-such-program")
    status, out, err = cli("check", "alpha", "--lean")
    assert (status, out) == (2, "")
    assert "Lean 4 is needed" in err
    monkeypatch.setattr(toolchain, "find", lambda: None)
    monkeypatch.setattr(
        audit, "prove", lambda id: [audit.LeanTheorem("all", "all (n) :\n  P n", (), "4.33")]
    )
    assert [finding.evidence for finding in proofs.check("alpha").results] == [
        "certificate",
        "tested",
    ]
    last = proofs.check("alpha", lean=True).results[-1]
    assert (last.evidence, last.statement) == ("lean", "all (n) : P n")
    assert proofs.check("alpha").scope == "stated sizes"
    assert proofs.check("alpha", lean=True).scope == "all sizes"
    assert len(proofs.check("beta", lean=True).results) == 2
    assert cli("check", "alpha", "--lean", "--baseline", "b.json", "--update-baseline")[0] == 0
    status, _, err = cli("check", "alpha", "--baseline", "b.json")
    assert status == 1
    assert "it needs --lean" in err
    other = audit.LeanTheorem("all", "all (n) : Q n", (), "4.33")
    monkeypatch.setattr(audit, "prove", lambda id: [other])
    status, _, err = cli("check", "alpha", "--lean", "--baseline", "b.json")
    assert status == 1
    assert "states something else" in err


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (GOOD, 0, "nothing is lost"),
        (
            "yield bound(n, n - 1, n - 1); yield tested('runs', 'it runs', [True])",
            0,
            "nothing is lost",
        ),
        ("yield bound(n, n); yield tested('runs', 'it runs', [True])", 0, "stronger  alpha: order"),
        (GOOD + "; yield cited('more', 'more')", 0, "new       alpha: more"),
        ("yield bound(n, n - 1); yield replace(bound(n, 1), name='runs')", 0, "stronger"),
        (
            "yield bound(n, n - 2); yield tested('runs', 'it runs', [True])",
            1,
            "(order 2..4; recorded: order 3..4)",
        ),
        (
            "yield bound(n + 1, n - 1); yield tested('runs', 'it runs', [True])",
            1,
            "lost      alpha: what order",
        ),
        ("yield bound(n, n - 1)", 1, "lost      alpha: the result runs is gone"),
        (
            "yield bound(n, n - 1); yield cited('runs', 'it runs')",
            1,
            "runs rests on weaker evidence",
        ),
        (
            "yield bound(n, n - 1); yield tested('runs', 'it walks', [True])",
            0,
            "reworded  alpha: runs",
        ),
        (GOOD + ".refuting()", 1, "another verdict"),
        (None, 1, "lost      alpha: the claim is gone"),
    ],
)
def test_regression(define, cli, tmp_path, body, status, message):
    assert cli("check", "--all", "--baseline", "b.json", "--update-baseline")[0] == 0
    define(alpha=body)
    found, _, err = cli("check", "--all", "--baseline", "b.json", "--junit", "j.xml")
    assert found == status
    assert message in err
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("failures") == str(status)
    assert cli("check", "beta", "--baseline", "b.json")[0] == 0
    assert cli("check", "--all", "--baseline", "b.json", "--update-baseline")[0] == 0
    assert cli("check", "--all", "--baseline", "b.json")[::2] == (
        0,
        "baseline  b.json: nothing is lost\n",
    )


def test_a_reworded_finding_is_no_difference(define, cli, tmp_path):
    cli("check", "--all", "--baseline", "b.json", "--update-baseline")
    define(alpha=GOOD.replace("bound(n, n - 1)", "replace(bound(n, n - 1), statement='So it is.')"))
    path = tmp_path / "b.json"
    path.write_text(path.read_text().replace("the order of", "the threshold degree of"))
    assert cli("check", "--all", "--baseline", "b.json")[::2] == (
        0,
        "baseline  b.json: nothing is lost\n",
    )


def test_a_baseline_that_lacks_the_named_claims_is_an_error(define, cli):
    cli("check", "alpha", "--baseline", "b.json", "--update-baseline")
    status, out, err = cli("check", "beta", "--baseline", "b.json")
    assert (status, out) == (2, "")
    assert "records no results of beta" in err
    assert cli("check", "alpha", "beta", "--baseline", "b.json")[0] == 0


def test_other_sizes_and_weaker_runs_replace_no_certificate(define, cli, tmp_path):
    cli("check", "alpha", "--out", "d")
    cli("check", "alpha", "--set", "n=6", "--out", "d")
    define(alpha="yield bound(n, 1)")
    cli("check", "alpha", "--out", "d")
    saved = {path.name: proofs.load(path).lower for path in (tmp_path / "d").iterdir()}
    assert saved == {"alpha-order.json": 3, "alpha-order-n=6.json": 5}


def test_smaller_sizes_fail_and_larger_ones_do_not_hide_a_loss(define, cli):
    assert cli("check", "--all", "--baseline", "b.json", "--update-baseline")[0] == 0
    status, out, err = cli("check", "alpha", "--set", "n=3", "--baseline", "b.json", "--json")
    assert (status, lines(out)["alpha"]["ok"]) == (1, False)
    assert "smaller sizes" in err
    assert cli("check", "alpha", "--set", "n=8", "--baseline", "b.json")[0] == 0
    define(alpha=GOOD.replace("n - 1", "1"))
    assert cli("check", "alpha", "--set", "n=8", "--baseline", "b.json")[0] == 1


def test_a_claim_for_all_sizes_passes_a_baseline_at_larger_ones_and_hides_no_loss(define, cli):
    assert (
        cli("check", "alpha", "--set", "n=8", "--baseline", "b.json", "--update-baseline")[0] == 0
    )
    define(alpha=GOOD.replace("n - 1)", "n - 1).for_all_sizes()"))
    assert cli("check", "alpha", "--baseline", "b.json")[0] == 0
    define(alpha=GOOD.replace("n - 1)", "3).for_all_sizes()"))
    assert cli("check", "alpha", "--baseline", "b.json")[0] == 1


def test_updating_a_subset_keeps_the_rest(define, cli, tmp_path):
    cli("check", "--all", "--baseline", "b.json", "--update-baseline")
    cli("check", "beta", "--set", "n=6", "--baseline", "b.json", "--update-baseline")
    recorded = json.loads((tmp_path / "b.json").read_text())
    assert [(one["id"], one["sizes"]) for one in recorded["claims"]] == [
        ("alpha", "n=4"),
        ("beta", "n=6"),
    ]
    assert "curve" not in json.dumps(recorded)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ('"lower": 3', '"lower": 4', 1),
        ('"tested"', '"z3"', 1),
        ('"proved"', '"refuted"', 1),
        ('"subject": "', '"subject": "0', 1),
        ('"beta"', '"gamma"', 1),
        ("n=4", "n=5", 1),
        ("n=4", "n=1", 1),
        ("n=4", "n", 2),
        ('"beta"', '"alpha"', 2),
        ('"tested"', '"trusted"', 2),
        ('"lower": 3', '"lower": 3.0', 2),
        ('"version": 1', '"version": 2', 2),
        ('"claims"', '"claim"', 2),
    ],
)
def test_an_edited_baseline_fails(define, cli, tmp_path, old, new, status):
    cli("check", "--all", "--baseline", "b.json", "--update-baseline")
    text = (tmp_path / "b.json").read_text()
    assert old in text
    (tmp_path / "b.json").write_text(text.replace(old, new))
    assert cli("check", "--all", "--baseline", "b.json")[0] == status


def test_a_users_certificates_are_guarded(define, cli, tmp_path):
    cli("check", "alpha", "--out", "mine")
    proofs.order("x & y").save("mine/and.json")
    guard = ("verify", "mine", "--baseline", "mine/b.json")
    assert cli(*guard)[0] == 2
    assert cli(*guard, "--update-baseline")[0] == 0
    assert "records no claims" in cli("check", "alpha", "--baseline", "mine/b.json")[2]
    (tmp_path / "mine/and.json").rename(tmp_path / "mine/moved.json")
    assert cli(*guard)[::2] == (0, "baseline  mine/b.json: nothing is lost\n")
    define(alpha="yield bound(n, n)")
    cli("check", "alpha", "--out", "mine")
    status, _, err = cli(*guard)
    assert (status, err.split()[0]) == (0, "stronger")
    define(alpha="yield bound(n, 1)")
    (tmp_path / "mine/alpha-order.json").unlink()
    cli("check", "alpha", "--out", "mine")
    (tmp_path / "mine/moved.json").unlink()
    status, _, err = cli(*guard, "--junit", "j.xml")
    assert status == 1
    assert "weaker    mine/alpha-order.json" in err
    assert "lost      mine/and.json" in err
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("failures") == "2"
    before = (tmp_path / "mine/b.json").read_bytes()
    (tmp_path / "mine/cut.json").write_text("{")
    assert cli(*guard, "--update-baseline")[0] == 2
    assert (tmp_path / "mine/b.json").read_bytes() == before
    assert cli("verify", "mine", "--junit", "mine/alpha-order.json")[0] == 2


def test_verify_about(define, cli, tmp_path):
    proofs.order("a>b", sizes="a=3,b=2").save("c.json")
    assert cli("verify", "c.json", "--about", "b<a", "--sizes", "a=3,b=2")[0] == 0
    status, out, err = cli("verify", "c.json", "--about", "a>=b", "--sizes", "a=3,b=2")
    assert (status, out) == (1, "")
    assert "is not about 'a>=b'" in err
    assert cli("verify", "c.json", "--about", "a>b", "--sizes", "a=3,b=2", "--given", "a>0")[0] == 1
    assert cli("verify", "c.json", "--about", "a>")[0] == 2
    assert cli("verify", "c.json", "--sizes", "a=3")[0] == 2


def test_file_names_stay_text(define, cli, tmp_path):
    proofs.order("x").save("mine/a\x1b[2J\nverified.json")
    outputs = [
        cli("verify", "mine", "--baseline", "b.json", "--update-baseline", "--junit", "j.xml")[1]
    ]
    next((tmp_path / "mine").iterdir()).unlink()
    proofs.order("y").save("mine/y.json")
    outputs.append(cli("verify", "mine", "--baseline", "b.json", "--junit", "j.xml")[2])
    assert all("\x1b" not in text and "\nverified.json" not in text for text in outputs)
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("failures") == "1"
