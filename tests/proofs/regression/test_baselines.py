"""Proof regression, on claims made for the purpose."""

import json
from xml.etree import ElementTree

import pytest

import proofs
import proofs.claims
from tests.proofs.made_up_claims import GOOD, by_id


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


def test_smaller_sizes_fail_and_larger_ones_do_not_hide_a_loss(define, cli):
    assert cli("check", "--all", "--baseline", "b.json", "--update-baseline")[0] == 0
    status, out, err = cli("check", "alpha", "--set", "n=3", "--baseline", "b.json", "--json")
    assert (status, by_id(out)["alpha"]["ok"]) == (1, False)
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
