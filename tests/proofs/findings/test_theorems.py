"""A user's theorem file, from its text to a CI job."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import proofs
from tests.paths import DOCS
from tests.proofs.made_up_claims import by_id

PARITY = "theorem parity: for n >= 1: order(t % 2 == 1, t=n) == n\n"
FINITE = "theorem small: for n in 2..4: order(t > 1, t=n) == 1\n"
FALSE = "theorem wrong: for n >= 1: order(t % 2 == 1, t=n) <= 3\n"
# No rule bounds an approximate degree at all sizes.
UNDECIDED = "theorem root: for n >= 1: approx(t > 0, t=n) ** 2 <= 2*n\n"
GUARD = ("check", "paper.thm", "--baseline", "b.json")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*parts, name="paper.thm", encoding="utf-8"):
        Path(name).write_text("".join(parts), encoding=encoding)

    return write


def outcomes(path):
    return {case.get("name"): case[0] for case in ElementTree.parse(path).iter("testcase")}


def test_each_theorem_has_a_verdict_a_scope_and_a_certificate(write, cli):
    write("# Parity is hard\n", PARITY, FINITE, encoding="utf-16")
    status, out, _ = cli("check", "paper.thm", "--json", "--out", "certificates")
    assert status == 0
    assert [(one["title"], one["verdict"], one["scope"]) for one in by_id(out).values()] == [
        ("Parity is hard", "holds", "all sizes"),
        ("small", "holds", "stated sizes"),
    ]
    saved = proofs.verify("certificates/parity-theorem.json")
    assert by_id(out)["parity"]["results"][0]["certified"] == [saved.statement]


def test_a_false_theorem_fails_with_its_counterexample_and_is_not_recorded(write, cli):
    write(FALSE, FINITE)
    status, out, _ = cli(*GUARD, "--update-baseline", "--json", "--junit", "j.xml")
    wrong = by_id(out)["wrong"]
    assert (status, wrong["ok"], wrong["verdict"]) == (1, False, "false")
    assert wrong["results"][0]["counterexample"] == {"n": 4}
    assert not Path("b.json").exists()
    cases = outcomes("j.xml")
    assert [case.tag for case in cases.values()] == ["failure", "system-out"]
    assert "n = 4" in cases["wrong"].get("message")


@pytest.mark.parametrize(("others", "status"), [(FINITE, 3), (FALSE, 1)])
def test_an_undecided_theorem_fails(write, cli, others, status):
    write(UNDECIDED, others)
    actual, out, _ = cli("check", "paper.thm", "--json", "--junit", "j.xml")
    assert (actual, by_id(out)["root"]["verdict"]) == (status, "open")
    assert outcomes("j.xml")["root"].tag == "failure"


def test_the_time_limit_leaves_a_theorem_open(write, cli):
    write(PARITY)
    status, out, _ = cli("check", "paper.thm", "--time-limit", "0")
    assert status == 3
    assert "time limit" in out


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (FINITE.replace("t > 1", "t>1 # the same\n "), 0, "nothing is lost"),
        (FINITE.replace("2..4", "2..6"), 0, "stronger  small"),
        (FINITE.replace("in 2..4", ">= 2"), 0, "stronger  small"),
        (FINITE.replace("2..4", "2..3"), 1, "weaker    small"),
        (FINITE.replace("in 2..4", ">= 3"), 1, "weaker    small"),
        (FINITE.replace("== 1", "<= 1"), 1, "lost      small"),
        (FINITE.replace("2..4", "2..6 if n != 3"), 1, "lost      small"),
        (FINITE.replace("t > 1", "t > 0"), 1, "lost      small"),
        (PARITY, 1, "lost      small: the theorem of paper.thm is gone"),
    ],
)
def test_a_baseline_guards_the_statement(write, cli, text, status, message):
    write(FINITE)
    assert cli(*GUARD, "--update-baseline")[0] == 0
    write(text)
    actual, _, err = cli(*GUARD)
    assert actual == status
    assert message in err


def test_a_changed_definition_changes_the_theorem(write, cli):
    theorem = "theorem small: for n in 2..3: order(big(t), t=n) == 1\n"
    write("def big(t): return t > 1\n", theorem)
    assert cli(*GUARD, "--update-baseline")[0] == 0
    write("def big(t): return t > 0\n", theorem)
    assert cli(*GUARD)[0] == 1


def test_files_may_be_renamed_but_not_left_out(write, cli):
    write(FINITE)
    write(PARITY, name="more.thm")
    assert cli("check", "paper.thm", "more.thm", *GUARD[2:], "--update-baseline")[0] == 0
    assert cli(*GUARD)[0] == 1
    write(FINITE, PARITY, name="both.thm")
    assert cli("check", "both.thm", *GUARD[2:])[0] == 0


def test_one_baseline_holds_our_claims_and_a_theorem_of_the_same_name(write, cli):
    write(FINITE.replace("small", "xor"))
    assert cli("check", "xor", *GUARD[2:], "--update-baseline")[0] == 0
    assert cli(*GUARD)[0] == 2
    assert cli(*GUARD, "--update-baseline")[0] == 0
    for subject in ("xor", "paper.thm"):
        status, _, err = cli("check", subject, *GUARD[2:])
        assert (status, err) == (0, "baseline  b.json: nothing is lost\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("absent.thm", "absent.thm: No such file"),
        ("broken.thm", "broken.thm: line 2"),
        ("paper.thm copy.thm", "paper.thm and copy.thm both have 'small'"),
        ("paper.txt", "ends in .thm"),
        ("paper.thm --set n=3", "has no size 'n'"),
        ("paper.thm --junit paper.thm", "would overwrite the input"),
        ("xor --time-limit 5", "none is named"),
    ],
)
def test_bad_usage_is_reported_before_any_work(write, cli, words, reason):
    for name in ("paper.thm", "copy.thm", "paper.txt"):
        write(FINITE, name=name)
    write(FINITE, "theorem cut: for n >= 1: order(", name="broken.thm")
    status, out, err = cli("check", *words.split())
    assert (status, out) == (2, "")
    assert reason in err


def test_from_python_with_a_report_in_which_the_users_text_stays_text(write):
    write("# <b>odd</b> $x$ {} *\n", PARITY, FALSE)
    theorems = proofs.check(Path("paper.thm"))
    assert [theorem.ok for theorem in theorems] == [True, False]
    assert not theorems.ok
    page = proofs.report(*theorems, format="html")
    assert "&lt;b&gt;odd&lt;/b&gt; $x$ {} *" in page
    assert "It fails at n = 4." in page


def test_the_report_command_takes_a_file_and_fails_as_check_does(write, cli):
    write(FINITE, FALSE)
    status, _, err = cli("report", "paper.thm", "--out", "paper.md")
    assert status == 1
    assert "n = 4" in err
    assert Path("paper.md").read_text(encoding="utf-8").startswith("# Theorems, checked")


def test_the_file_in_the_manual_holds(write):
    page = (DOCS / "theorem-files.md").read_text(encoding="utf-8")
    write(*re.findall(r"```thm\n(.*?)```", page, re.DOTALL))
    theorems = proofs.check("paper.thm")
    assert [theorem.scope for theorem in theorems] == ["all sizes", "all sizes", "stated sizes"]
    assert theorems.ok
