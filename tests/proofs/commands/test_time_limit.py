"""--time-limit bounds the whole command. The clock is a made-up one."""

import json
from itertools import count

import pytest

from proofs.commands import asking
from proofs.workers import running


@pytest.fixture
def tables(tmp_path):
    path = tmp_path / "many.truth"
    path.write_text("\n".join(f"{table:08b}" for table in range(1, 201)))
    return path


def test_outputs_past_the_limit_are_named_and_not_worked_on(cli, monkeypatch, in_process, tables):
    monkeypatch.setattr(asking, "monotonic", count(step=0.125).__next__)
    status, out, err = cli("order", tables, "--time-limit", 1, "--json", "--out", tables.parent)
    answers = [json.loads(line) for line in out.splitlines()]
    assert status == 3
    assert [answer["lower"] == answer["upper"] for answer in answers] == [True] * 7 + [False] * 5
    assert len(list(tables.parent.glob("*.json"))) == len(answers)
    assert f"193 of 200 outputs were not reached: all from {answers[7]['predicate']} to" in err


def test_a_long_source_is_read_in_a_worker(cli, monkeypatch, tables):
    def too_slow(job, seconds):
        raise running.Stopped("the time limit was reached")

    monkeypatch.setattr(asking, "LONG_SOURCE", 10)
    assert cli("order", tables, "--time-limit", 60, "--output", 0, "--expect", 1)[0] == 0
    assert cli("order", tables, "--time-limit", 60, "--output", "absent")[0] == 2
    monkeypatch.setattr(running, "values", too_slow)
    status, out, err = cli("order", tables, "--time-limit", 1)
    assert (status, out) == (3, "")
    assert "no output was reached" in err
