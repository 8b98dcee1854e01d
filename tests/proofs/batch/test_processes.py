"""Real workers, local and on Dask, and real kills."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest

import proofs
from proofs.batch import cluster
from tests.paths import ROOT
from tests.proofs.workers.jobs import alive, children, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")
SWEEP = ("sweep", "parity(n)", "n=1..12", "--json")


@pytest.fixture
def start(tmp_path):
    started = []

    def program(*words):
        line = [sys.executable, "-m", "tests.proofs.batch.processes", *map(str, words)]
        started.append(subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, process_group=0))
        return started[-1]

    (tmp_path / "stall").touch()
    yield program
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()


def stalled(folder):
    """The ids of the worker that hangs and of its child. The next attempt will not hang."""
    child = until(lambda: list(folder.glob("*.pid")))[0]
    (folder / "stall").unlink()
    return int(next(folder.glob("*.worker")).stem), int(child.stem)


def orders(process):
    out, _ = process.communicate(timeout=90)
    return [
        row["lower"] if row["lower"] == row["upper"] else None
        for row in map(json.loads, out.splitlines())
    ]


@pytest.mark.parametrize("kill", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_stopped_sweep_leaves_no_process_and_loses_nothing(start, tmp_path, worker, kill):
    journal = tmp_path / "journal"
    parent = start("command", tmp_path, *SWEEP, "--jobs", 2, "--journal", journal)
    pids = stalled(tmp_path)
    until(lambda: journal.read_text().count("\n") == 6)  # n = 1, 2, 3, 4 and 12
    pids += tuple(children(parent.pid))
    parent.send_signal(kill)
    printed = orders(parent)
    assert parent.returncode == (130 if kill == signal.SIGINT else -kill)
    assert printed[:2] == ([1, 2] if kill == signal.SIGINT else [])
    until(lambda: not any(map(alive, pids)))
    assert [
        row.order for row in proofs.sweep("parity(n)", "n=1..12", journal=journal).rows
    ] == list(range(1, 13))
    assert sorted(int(name[2:]) for name in worker.asked) == list(range(5, 12))


def test_a_killed_worker_is_replaced(start, tmp_path):
    parent = start("command", tmp_path, *SWEEP, "--jobs", 1)
    victim, child = stalled(tmp_path)
    os.kill(victim, signal.SIGKILL)
    assert (orders(parent), parent.returncode) == (list(range(1, 13)), 0)
    until(lambda: not alive(child))


def test_dask_with_a_worker_killed_midway(start, tmp_path):
    pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    scheduler, *workers = (start(role, file) for role in ("scheduler", "worker", "worker"))
    address = json.loads(
        until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text())
    )["address"]
    assert address.startswith("tcp://127.0.0.1:")
    parent = start("command", tmp_path, *SWEEP, "--scheduler", address)
    victim, _ = stalled(tmp_path)
    assert victim in [process.pid for process in workers]
    os.killpg(victim, signal.SIGKILL)
    assert (orders(parent), parent.returncode) == (list(range(1, 13)), 0)
    out, _ = start("command", tmp_path, "census", 4, "--json", "--scheduler", address).communicate(
        timeout=90
    )
    assert json.loads(out)["counts"] == [2, 1880, 55692, 7960, 2]

    for mark in tmp_path.glob("*.pid"):
        mark.unlink()
    (tmp_path / "stall").touch()
    parent = start("command", tmp_path, *SWEEP, "--scheduler", address, "--fresh")
    stalled(tmp_path)
    scheduler.kill()
    assert (orders(parent), parent.returncode) == ([], 2)


def test_no_scheduler_at_the_address(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, _, err = cli(
            "census", 2, "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        )
    assert status == 2 and "cannot reach a Dask scheduler" in err


@pytest.mark.parametrize(
    "address", ["http://127.0.0.1:8787", "127.0.0.1", "tcp://127.0.0.1:port", "127.0.0.1:-1", " "]
)
def test_malformed_addresses(cli, address):
    pytest.importorskip("distributed")
    status, _, err = cli("census", 2, "--scheduler", address)
    assert status == 2 and "expected a scheduler's address" in err


def test_dask_is_optional(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("census", 2, "--scheduler", "tcp://127.0.0.1:1")
    assert status == 2 and ".[cluster]" in err
