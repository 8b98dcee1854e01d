import csv
import json
from dataclasses import replace

import pytest

import proofs
from certificates.checker import Certificate
from certificates.errors import InputError
from certificates.order.statement import Proof, Statement
from proofs import reports
from proofs.batch.tasks import Reply, attempt
from proofs.sweeps.ranges import read_ranges
from proofs.sweeps.table import Threshold
from symbolic.language.text import read


@pytest.mark.parametrize(
    ("text", "ranges", "options"),
    [
        ("two_majorities(n)", "n=1..13", {}),
        ("a > c or b > c", "n=1..9:2", {"sizes": "a=n,b=n,c=n"}),
        ("connectedness(w, h)", "w=1..3 h=1..3", {}),
        ("euler(X) >= 2", "w=1..4", {"sizes": "X=wx2"}),
        ("one_in_a_box(m, s)", "m=1..3 s=1..5", {}),
        ("majority(n)", "n=1..12", {}),
        ("t % k == 0", "k=1..14", {"sizes": "t=12"}),
        ("t % 5 == 0", "n=1..20", {"sizes": "t=21-n"}),
        ("t % 5 == 0", "n=-9..9", {"sizes": "t=1+abs(n)"}),
        ("parity(n)", "n=1..9", {"given": "t % 3 != 1"}),
        ("parity(8)", "k=0..9", {"given": "t <= k"}),
    ],
)
def test_every_row_has_the_order_found_alone(worker, text, ranges, options):
    result = proofs.sweep(text, ranges, **options)
    solved = {str(row.parameters): row.result for row in result.rows}
    for row in result.rows:
        predicate = read(text, constants=row.parameters, **options)
        assert row.order == proofs.order(predicate).order
        assert row.lower == (solved[str(row.lower_from)].lower if row.lower_from else 0)
        assert row.upper == (
            solved[str(row.upper_from)].upper if row.upper_from else predicate.cells
        )
    assert len(worker.asked) == len(set(worker.asked))


@pytest.mark.parametrize(("size", "threshold"), [("n", 700), ("1001-n", None)])
def test_bisection_gallops_from_the_cheap_end(worker, size, threshold):
    result = proofs.sweep("37 <= t < 700", n=range(1, 1001), sizes=f"t={size}")
    sizes = [int(name[2:]) if threshold else 1001 - int(name[2:]) for name in worker.asked]
    assert sizes[:6] == [1, 2, 4, 8, 16, 32] and len(sizes) <= 26
    runs = result.runs if threshold else result.runs[::-1]
    assert [(run[0].order, len(run)) for run in runs] == [(0, 36), (1, 663), (2, 301)]
    assert result.thresholds == (
        [Threshold({}, 1, 37, 37), Threshold({}, 2, 700, 700)] if threshold else []
    )


def test_without_restrictions_each_value_is_solved(worker):
    result = proofs.sweep("t % k == 0", k=range(1, 9), sizes="t=12")
    assert result.links is None and {row.rests_on for row in result.rows} == {"own certificate"}


def slow_past(size):
    """A worker that, past this size, gets nowhere in its time."""

    def nothing(template, setting, seconds):
        predicate = template.at(setting)
        return Certificate(
            Statement(predicate, 0, predicate.cells), Proof(), template.title_at(setting)
        )

    return lambda task: attempt(
        replace(task, search=nothing) if task.arguments[1]["n"] > size else task
    )


def test_open_rows_have_bounds_and_more_time_takes_them_up(worker, cli):
    words = ("sweep", "37 <= t < 700", "n=1..1000", "--sizes", "t=n", "--time-limit")
    worker.answer = slow_past(300)
    status, out, _ = cli(*words, 50, "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 3 and len(worker.asked) < 30
    edge = [(row["lower"], row["upper"]) for row in rows[298:302]]
    assert edge == [(1, 1), (1, 1), (1, 301), (1, 302)]
    assert rows[600]["rests_on"].endswith("upper: trivial")
    worker.asked.clear()
    worker.answer = attempt
    status, out, _ = cli(*words, 50)
    assert (status, worker.asked) == (3, []) and ">= 1, open" in out and ">= 301, if any" in out
    assert cli(*words, 60)[0] == 0 and min(int(name[2:]) for name in worker.asked) > 300


def test_a_threshold_among_open_rows_is_a_range(worker):
    worker.answer = lambda task: (
        slow_past(0)(task) if 17 <= task.arguments[1]["n"] <= 25 else attempt(task)
    )
    assert proofs.sweep("t >= 20", n=range(1, 33), sizes="t=n").thresholds == [
        Threshold({}, 1, 17, 26)
    ]


def test_ctrl_c_prints_and_saves_the_table_so_far(worker, cli, tmp_path):
    def stopping(task):
        if task.name == "n=8":
            raise KeyboardInterrupt
        return attempt(task)

    worker.answer = stopping
    status, out, _ = cli("sweep", "parity(n)", "n=1..9", "--csv", tmp_path / "t.csv")
    assert status == 130 and "interrupted" in out
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [row["order"] for row in rows] == ["1", "2", "3", "4", "", "", "", "", ""]


def test_a_row_that_kills_its_workers_stays_open(worker):
    worker.answer = lambda task: (
        Reply(task.name, "lost", "no memory") if task.name == "n=3" else attempt(task)
    )
    rows = proofs.sweep("parity(n)", n=range(1, 5)).rows
    assert [row.order for row in rows] == [1, 2, None, 4] and "no memory" in rows[2].rests_on
    assert worker.asked.count("n=3") == 2


def test_files(worker, cli, tmp_path, capsys):
    out, table, page = tmp_path / "out", tmp_path / "t.csv", tmp_path / "t.html"
    text = "-t < -3 or '<b>;=x'"
    status, _, _ = cli(
        "sweep", text, "n=1..20", "--sizes", "t=n", "--out", out, "--csv", table, "--report", page
    )
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert status == 0 and [row["n"] for row in rows] == [str(n) for n in range(1, 21)]
    assert rows[0]["predicate"].startswith("'-t < -3") and ";" not in rows[0]["predicate"]
    assert "<svg" in page.read_text() and "<b>;" not in page.read_text()
    status, lines, _ = cli("verify", out, "--json")
    kinds = [json.loads(line)["kind"] for line in lines.splitlines()]
    assert status == 0 and sorted(kinds) == ["monotone", *["order"] * len(worker.asked)]
    reports.show(proofs.load(*out.glob("*links*")))
    assert "19 restrictions" in capsys.readouterr().out


def test_where(worker):
    rows = proofs.sweep("connectedness(w, h)", "w=1..9 h=1..9", where="w <= h and w*h <= 4").rows
    sizes = [tuple(row.parameters.values()) for row in rows]
    assert sizes == [(1, 1), (1, 2), (1, 3), (1, 4), (2, 2)]


@pytest.mark.parametrize(
    "text", ["n=1,3..7:2 k=-1..0", " n = 7,1 .. 5 : 2, k=0,-1", "n=1..8:2;k=-1..0"]
)
def test_ranges(text):
    assert read_ranges(text) == {"n": (1, 3, 5, 7), "k": (-1, 0)}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["parity(n)", "2..5"], "a range such as"),
        (["parity(n)", "n="], "a range such as"),
        (["parity(n)", "n=5..2"], "FIRST <= LAST"),
        (["parity(n)", "n=1..5:0"], "step >= 1"),
        (["parity(n)", "n=2-5"], "FIRST..LAST"),
        (["parity(n)", "n=1.5"], "whole number"),
        (["parity(n)", "n=1..3", "n=4"], "two ranges"),
        (["parity(n)", "n=1..1000000000000"], "limit of 100,000"),
        (["one_in_a_box(m, s)", "m=1..1000", "s=1..1000"], "limit of 100,000"),
        (["connectedness(w, h)", "w=1..100", "h=1..100"], "rows times the size"),
        (["parity(n)", "n=0..3"], "n=0: predicate"),
        (["t > n", "m=1..3", "--sizes", "t=9"], "m appears nowhere"),
        (["parity(n)", "n=1..3", "--where", "k > 1"], "'k' is no parameter"),
        (["parity(n)", "n=1..3", "--where", "n > 3"], "no values meet"),
        (["parity(n)", "n=1..3", "--given", "t > 3"], "promise holds nowhere"),
        (["parity(n)", "n=1..3", "--jobs", "0"], "jobs is a whole number"),
        (["parity(n)", "n=1..3", "--out", "x.json"], "name a folder"),
        (["parity(n)", "n=1..3", "--csv", "."], "found a folder"),
        (["parity(n)", "n=1..3", "--csv", "x", "--journal", "x"], "a path of their own"),
        (["parity(n)", "n=1..3", "--report", "x.pdf"], "ends in .html"),
    ],
)
def test_bad_input(worker, cli, words, cause):
    status, out, err = cli("sweep", *words)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize("values", [[], [1.5], range(10**12), None])
def test_bad_values_from_python(values):
    with pytest.raises(InputError, match="range of n"):
        proofs.sweep("parity(n)", n=values)


@pytest.mark.parametrize("size", [9, 5000])
def test_a_row_whose_promise_holds_nowhere_says_so(worker, cli, tmp_path, size):
    words = ("sweep", "t % 2", "n=0..5", "--sizes", f"t={size}", "--given", "t < n")
    status, out, _ = cli(
        *words, "--json", "--csv", tmp_path / "t.csv", "--report", tmp_path / "t.md"
    )
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [row["lower"] for row in rows] == [None, 0, 1, 2, 3, 4]
    assert rows[0]["rests_on"] == "the promise holds nowhere"
    assert (tmp_path / "t.csv").read_text().splitlines()[1].startswith("0,,,,the promise holds")
    assert "| 0 | none | the promise holds nowhere |" in (tmp_path / "t.md").read_text()
