"""A question has one file, which no other question and no weaker run replaces."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import proofs
from certificates import checker
from certificates.order.statement import Proof
from proofs.api import order as orders
from proofs.storage.combining import combined
from tests.proofs.storage.designs import OR, adder, contents


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def weakened(result, statement, proof):
    certificate = result.verified.certificate
    weaker = replace(
        certificate,
        statement=replace(certificate.statement, **statement),
        proof=replace(certificate.proof, **proof),
    )
    return replace(result, verified=checker.verify(weaker))


def test_each_question_has_its_own_file(cli):
    adder("half.pla")
    adder("other/half.pla", total=OR)
    questions = [
        ("order", "half.pla"),
        ("order", "other/half.pla"),
        ("order", "half.pla", "--given", "x0"),
        ("weights", "half.pla"),
        ("weights", "half.pla", "--order", 2),
        ("approx", "half.pla"),
        ("approx", "half.pla", "--error", "1/4"),
        ("approx", "half.pla", "--error", "1/5"),
    ]
    for words in questions:
        assert cli(*words, "--out", "d/", "--json")[0] == 0
    before = contents("d")
    assert len(before) == 2 * len(questions)
    cli("order", "./half.pla", "--output", "carry", "--out", "d")
    cli("approx", "half.pla", "--error", "0.25", "--out", "d")
    cli("approx", "half.pla", "--error", "1/3", "--out", "d")
    assert contents("d") == before


def test_sizes_and_long_formulas_are_told_apart(cli):
    start = " + ".join(["a"] * 80)
    for text, sizes in [("a > 1", "a=2"), ("a > 1", "a=3")]:
        cli("order", text, "--sizes", sizes, "--out", "d/", "--json")
    for bound in (0, 79):
        cli("order", f"{start} > {bound}", "--out", "d/", "--json")
    assert len(contents("d")) == 4


def test_a_project_keeps_its_names_when_it_moves(cli):
    cli("order", adder("here/half.pla"), "--out", "here/d/")
    shutil.copytree("here", "there")
    cli("order", "there/half.pla", "--out", "there/d/")
    assert contents("there/d") == contents("here/d")


def test_python_and_the_command_agree_on_names(cli):
    cli("order", adder(), "--out", "d/")
    cli("weights", "x ^ y", "--order", 2, "--out", "d/")
    before = contents("d")
    proofs.order("half.pla", output="sum").save("d")
    proofs.weights("x ^ y", order=2).save("d")
    assert contents("d") == before
    for table in ([0, 1, 1, 0], [0, 0, 0, 1]):
        proofs.order(table).save("tables/")
    assert sorted(proofs.load(path).order for path in Path("tables").iterdir()) == [1, 2]


def test_a_changed_design_fails_its_baseline(cli):
    cli("order", adder(), "--out", "d/")
    cli("verify", "d", "--baseline", "b.json", "--update-baseline")
    cli("order", adder(total=OR), "--out", "d/")
    assert len(contents("d")) == 2
    assert cli("verify", "d", "--baseline", "b.json")[0] == 1


@pytest.mark.parametrize(("design", "status"), [({}, 0), ({"total": OR}, 1)])
def test_files_under_the_first_releases_names_are_set_aside(cli, design, status):
    adder()
    for output in ("sum", "carry"):
        proofs.order("half.pla", output=output).save(f"d/half_pla_{output}-0123abcd.json")
    cli("verify", "d", "--baseline", "b.json", "--update-baseline")
    _, _, err = cli("order", adder(**design), "--out", "d/", "--time-limit", 0)
    assert "set aside" in err
    assert len(contents("d")) == len(list(Path("d").glob("*.old"))) == 2
    assert cli("verify", "d", "--baseline", "b.json")[0] == status


@pytest.mark.parametrize("out", ["g.json", "d/"])
@pytest.mark.parametrize("words", [["order"], ["weights"], ["weights", "--order", 2], ["approx"]])
def test_a_run_that_proves_less_keeps_the_better_bounds(cli, words, out):
    question = (*words, "a and b or c and d", "--json", "--out", out)
    assert cli(*question)[0] == 0
    before = contents(Path(out) if out == "d/" else ".")
    status, _, err = cli(*question, "--time-limit", 0)
    assert status == 3
    assert "better bounds from an earlier run" in err
    assert contents(Path(out) if out == "d/" else ".") == before


def test_ctrl_c_keeps_the_better_bounds(cli, monkeypatch, in_process):
    def interrupted(*_):
        raise KeyboardInterrupt

    cli("order", "x ^ y", "--out", "g.json")
    monkeypatch.setattr(orders, "bounds", interrupted)
    assert cli("order", "x ^ y", "--out", "g.json")[0] == 130
    with pytest.raises(proofs.Interrupted) as stop:
        proofs.order("x ^ y")
    stop.value.result.save("g.json")
    assert proofs.load("g.json").order == 2


def test_a_sweep_that_proves_less_keeps_the_better_bounds(cli):
    sweep = ("sweep", "parity(n)", "n=2..3", "--out", "d", "--jobs", 1)
    assert cli(*sweep)[0] == 0
    before = contents("d")
    cli(*sweep, "--fresh", "--time-limit", 0)
    assert contents("d") == before


def test_the_better_bound_of_each_side_is_kept():
    text = "a and b or c and d"
    order, weights, approx = (
        proofs.order(text),
        proofs.weights(text),
        proofs.approx("t > 0", sizes="t=9"),
    )
    halves = [
        (order, {"lower": 0}, {"lower": Proof().lower}, {"upper": 4}, {"upper": Proof().upper}),
        (weights, {"lower": 0}, {"lower": None}, {"upper": None}, {"upper": None}),
        (
            approx,
            {"lower": 0},
            {"lower": None},
            {"upper": 9, "best": approx.best_error * 0},
            {"numerator": None, "best": None},
        ),
    ]
    for number, (whole, *changes) in enumerate(halves):
        weakened(whole, *changes[:2]).save(f"{number}.json")
        weakened(whole, *changes[2:]).save(f"{number}.json")
        assert proofs.load(f"{number}.json").statement == whole.statement


def test_the_better_bound_of_each_margin_is_kept():
    rows, labels = [[0, 0], [1, 0], [3, 3], [4, 2]], ["a", "a", "b", "b"]
    whole = proofs.learn(rows, labels)
    margins = whole.verified.certificate.statement.margins
    no_lower = weakened(
        whole, {"margins": tuple(replace(m, lower=m.lower / 2) for m in margins)}, {}
    )
    no_upper = weakened(
        whole, {"margins": tuple(replace(m, upper=m.upper * 2) for m in margins)}, {}
    )
    assert combined(no_lower.verified, no_upper.verified).text == whole.statement
    whole.save("c.json")
    proofs.learn(rows, labels, time_limit=0).save("c.json")
    assert proofs.load("c.json").statement == whole.statement


def test_bounds_that_the_checker_rejects_are_not_kept():
    proofs.order("x & y").save("c.json")
    data = json.loads(Path("c.json").read_text())
    data["statement"] |= {"lower": 2, "upper": 2}
    Path("c.json").write_text(json.dumps(data, sort_keys=True))
    proofs.order("x & y").save("c.json")
    assert proofs.load("c.json").order == 1


def test_a_named_file_takes_a_new_predicate(cli):
    for text in ("x ^ y", "x & y"):
        assert cli("order", text, "--out", "c.json")[0] == 0
    assert proofs.load("c.json").order == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["order"], ["weights"]),
        (["approx"], ["approx", "--error", "1/9"]),
        (["weights"], ["weights", "--order", 3]),
        (["weights", "--order", 3], ["weights"]),
        (["weights"], ["weights", "--minimise", "greatest"]),
        (["weights", "--minimise", "greatest"], ["weights"]),
        (["weights", "--minimise", "quota"], ["weights", "--minimise", "greatest"]),
    ],
)
def test_a_named_file_refuses_another_question_before_the_search(cli, first, second):
    question = ("a & b & c", "--json", "--out", "c.json")
    cli(*first, *question)
    before = contents(".")
    status, out, err = cli(*second, *question)
    assert (status, out) == (2, "")
    assert "--force" in err
    assert contents(".") == before
    status, out, _ = cli(*second, *question, "--force")
    assert status == 0
    assert proofs.load("c.json").statement == json.loads(out)["statement"]


@pytest.mark.parametrize(
    "words", [("order", "x ^ y"), ("census", 2), ("check", "xor"), ("learn", "rows.csv")]
)
def test_a_final_slash_names_a_folder(cli, words):
    Path("rows.csv").write_text("size,kind\n0.5,small\n0.7,small\n4.5,large\n6.5,large\n")
    assert cli(*words, "--out", "new/")[0] == 0
    assert Path("new").is_dir()
    assert cli("verify", "new")[0] == 0


def test_threads_that_save_at_once_lose_no_bound():
    whole = proofs.order("a and b or c and d")
    below = weakened(whole, {"upper": 4}, {"upper": Proof().upper})
    above = weakened(whole, {"lower": 0}, {"lower": Proof().lower})
    saves = [(half, f"{number}.json") for number in range(20) for half in (below, above)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda pair: pair[0].save(pair[1]), saves))
    paths = {Path(name) for _, name in saves}
    assert [proofs.load(path).order for path in paths] == [2] * 20
    assert set(Path().iterdir()) == paths


def test_a_proof_of_uniqueness_is_not_replaced_by_a_run_without_one():
    proofs.weights("[12; 4,4,4,2,2,1]", unique=True).save("w.json")
    proofs.weights("[12; 4,4,4,2,2,1]").save("w.json")
    assert "for exactly one choice of weights" in proofs.load("w.json").statement
