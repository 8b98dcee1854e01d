"""Neither a journal nor a worker is believed."""

import json
from dataclasses import replace

import pytest

import proofs
from proofs.batch.tasks import Reply, attempt


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "sweep.journal"


def orders(journal, last=4, **options):
    return [
        row.order
        for row in proofs.sweep("parity(n)", n=range(1, last + 1), journal=journal, **options).rows
    ]


def test_a_sweep_resumes_by_default_and_can_be_extended(worker):
    assert orders(None) == [1, 2, 3, 4]
    worker.asked.clear()
    assert orders(None, 2) == [1, 2]
    assert orders(None, 5) == [1, 2, 3, 4, 5]
    assert worker.asked == ["n=5"]
    assert orders(None, 2, fresh=True) == [1, 2] and worker.asked == ["n=5", "n=1", "n=2"]


def test_a_cache_that_cannot_be_written_is_only_a_warning(worker, tmp_path, caplog):
    (tmp_path / "cache").touch()
    (tmp_path / "home").touch()
    assert orders(None) == [1, 2, 3, 4] and "no journal is kept" in caplog.text


@pytest.mark.parametrize("lost", [2, 40, 200])
def test_a_torn_last_line_costs_that_result_alone(worker, journal, lost):
    orders(journal)
    journal.write_bytes(journal.read_bytes()[:-lost])
    assert orders(journal) == orders(journal) == [1, 2, 3, 4]
    assert worker.asked[4:] == worker.asked[3:4]


@pytest.mark.parametrize(
    "damage",
    [
        lambda line, _: line.replace(b'"lower":2,"upper":2', b'"lower":1,"upper":1'),
        lambda line, other: line.split(b"\t")[0] + b"\t" + other.split(b"\t")[1],
        lambda line, _: b"\xff\x00" + line,
        lambda line, _: b"[]\t" + line,
        lambda line, _: line.replace(b'"task": "n=2"', b'"task": []'),
    ],
)
def test_a_false_or_damaged_line_is_done_again(worker, journal, damage):
    orders(journal)
    lines = journal.read_bytes().splitlines()
    lines[2] = damage(lines[2], lines[1])
    journal.write_bytes(b"\n".join(lines) + b"\n")
    assert orders(journal) == [1, 2, 3, 4] and worker.asked[4:] == ["n=2"]


@pytest.mark.parametrize(
    "words", [("sweep", "majority(n)", "n=1..4"), ("census", 2), ("census", 2, "--fresh")]
)
@pytest.mark.parametrize("foreign", [False, True])
def test_another_file_is_refused_and_left_alone(worker, cli, journal, words, foreign):
    orders(journal)
    if foreign:
        journal.write_text("my notes")
    before = journal.read_bytes()
    status, _, err = cli(*words, "--journal", journal)
    assert status == 2 and "not the journal of this job" in err and journal.read_bytes() == before


def forged(task):
    data = json.loads(attempt(task).text)
    data["statement"] |= {"lower": 0, "upper": 0}
    return Reply(task.name, "certificate", json.dumps(data))


def other_problem(task):
    template, *rest = task.arguments
    other = replace(template, text="majority(n)")
    data = json.loads(attempt(replace(task, arguments=(other, *rest))).text)
    return Reply(task.name, "certificate", json.dumps(data | {"title": template.title_at(rest[0])}))


def other_title(task):
    data = json.loads(attempt(task).text) | {"title": "majority(9)"}
    return Reply(task.name, "certificate", json.dumps(data))


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [
        (forged, 1, "certificate for n=3"),
        (other_problem, 1, "n=3 is about something else"),
        (other_title, 1, "n=3 is about something else"),
        (lambda task: Reply(task.name, "certificate", "{}"), 1, "not a certificate"),
        (
            lambda task: attempt(replace(task, arguments=())),
            4,
            "the worker for n=3 failed: TypeError",
        ),
    ],
)
def test_a_lying_worker_shows_nothing_and_spoils_nothing(
    worker, cli, journal, answer, status, cause
):
    worker.answer = lambda task: (answer if task.name == "n=3" else attempt)(task)
    found = cli("sweep", "parity(n)", "n=1..4", "--journal", journal)
    assert found[:2] == (status, "") and cause in found[2]
    worker.answer = attempt
    assert orders(journal) == [1, 2, 3, 4]
