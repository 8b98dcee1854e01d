"""The `check` and `list` commands, on claims made for the purpose."""

from xml.etree import ElementTree

import pytest

import proofs
import proofs.claims
from certificates.errors import InputError
from proofs import checking
from proofs.lean import audit, toolchain
from proofs.workers import running
from tests.proofs.made_up_claims import GOOD, by_id


def test_a_new_module_is_a_new_claim(define, cli):
    define(gamma=GOOD, _private=GOOD)
    assert cli("list")[1].splitlines() == [
        f"{id:5}  A title  (n=4)" for id in ("alpha", "beta", "gamma")
    ]
    assert by_id(cli("list", "--json")[1])["gamma"]["sizes"]["n"]["most"] == 9


def test_a_verdict_is_listed_only_once_it_is_checked(define, cli):
    define(beta="yield bound(n, n).refuting()")
    assert "verdict" not in by_id(cli("list", "--json")[1])["alpha"]
    assert cli("list", "--verdicts")[1].splitlines() == [
        "alpha  A title  (n=4)  [holds, stated sizes]",
        "beta   A title  (n=4)  [false]",
    ]
    assert by_id(cli("list", "--verdicts", "--json")[1])["beta"]["verdict"] == "false"


def test_json_has_verdicts_scopes_and_roles(define, cli):
    define(alpha=GOOD.replace("n - 1)", "n - 1).for_all_sizes()"))
    alpha, beta = by_id(cli("check", "--all", "--json")[1]).values()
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
    assert [one["sizes"] for one in by_id(out).values()] == [{"n": 5}, {"n": 7}]
    assert (
        by_id(out)["beta"]["results"][0].items()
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
    assert [one["ok"] for one in by_id(out).values()] == [False, True]
    assert reason in by_id(out)["alpha"]["error"]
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
    assert "killed by signal 9" in by_id(out)["alpha"]["error"]
    assert by_id(out)["beta"]["ok"]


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


def test_other_sizes_and_weaker_runs_replace_no_certificate(define, cli, tmp_path):
    cli("check", "alpha", "--out", "d")
    cli("check", "alpha", "--set", "n=6", "--out", "d")
    define(alpha="yield bound(n, 1)")
    cli("check", "alpha", "--out", "d")
    saved = {path.name: proofs.load(path).lower for path in (tmp_path / "d").iterdir()}
    assert saved == {"alpha-order.json": 3, "alpha-order-n=6.json": 5}
