"""The product inside other programs, and under real kills."""

import json
import os
import signal
import subprocess
import sys

import pytest

import proofs
from tests.paths import ROOT
from tests.proofs.workers.jobs import PATIENCE, alive, children, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")

COMMAND = "from proofs.__main__ import run; run()"
WITHOUT_FORK = f"import os; del os.fork, os.register_at_fork; {COMMAND}"
ENDLESS = ("order", "two_majorities(30000)")


def run(*arguments, **options):
    line = [sys.executable, *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def start():
    started = []

    def program(code, *words):
        line = [sys.executable, "-c", code, *map(str, words)]
        started.append(subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield program
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("fork", [True, False])
@pytest.mark.parametrize("kill", [signal.SIGKILL, signal.SIGTERM])
def test_a_worker_in_a_native_call_ends_with_its_parent(start, kill, fork):
    parent = start(f"""
from proofs.workers import process, running
from tests.proofs.workers.jobs import hold_the_interpreter
process.fork_allowed = {fork}
for pids in running.values(hold_the_interpreter):
    print(*pids, flush=True)
""")
    pids = parent.stdout.readline().split()
    assert len(pids) == 2 and all(map(alive, pids))
    parent.send_signal(kill)
    until(lambda: not any(map(alive, pids)))


@pytest.mark.parametrize(
    "words",
    [
        ("order", "connectedness(4, 4)", "--engine", "z3"),
        ("approx", "t > 0", "--sizes", "t=90000"),
        ("check", "--all"),
        ("report", "--all"),
    ],
)
def test_no_command_leaves_a_process_behind(start, words):
    parent = start(COMMAND, *words)
    workers = until(lambda: children(parent.pid))
    parent.kill()
    until(lambda: not any(map(alive, workers)))


@pytest.mark.parametrize("code", [COMMAND, WITHOUT_FORK])
def test_a_worker_that_is_killed_leaves_the_bounds_so_far(start, tmp_path, code):
    parent = start(code, *ENDLESS, "--json", "--out", tmp_path / "c.json")
    (worker,) = until(lambda: children(parent.pid))
    os.kill(worker, signal.SIGKILL)
    printed = json.loads(parent.stdout.read())
    assert parent.wait(PATIENCE) == 3
    assert "killed by signal 9" in printed["obstacle"]
    assert proofs.load(tmp_path / "c.json").lower == printed["lower"]


def test_what_was_certified_before_a_worker_died_is_kept():
    def kill_workers(bounds):
        if not bounds.startswith("0.."):
            for worker in children(os.getpid()):
                os.kill(worker, signal.SIGKILL)

    result = proofs.order(ENDLESS[1], progress=kill_workers)
    assert "killed by signal 9" in result.obstacle
    assert result.lower >= 1


def test_ctrl_c_during_a_fork_is_not_lost(start):
    interrupting = f"""
import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
{COMMAND}"""
    assert start(interrupting, *ENDLESS, "--json").wait(PATIENCE) == 130


def test_a_process_with_threads_is_never_forked():
    threaded = f"""
import os, threading, time
threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
os.fork = lambda: 1 / 0
{COMMAND}"""
    assert json.loads(run("-c", threaded, "order", "parity(999)", "--json"))["lower"] == 999


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_in_the_workers_of_a_pool(tmp_path, method):
    (tmp_path / "host.py").write_text(f"""
import multiprocessing, proofs
if __name__ == "__main__":
    before = proofs.report("xor")
    with multiprocessing.get_context({method!r}).Pool(2) as pool:
        assert pool.map(proofs.report, ["xor", "xor"]) == [before, before]
    assert proofs.report("xor") == before
    print(before)
""")
    report = run("-W", "ignore::DeprecationWarning", tmp_path / "host.py")
    assert "verified" in report and "failed" not in report.lower()


def test_in_a_script_with_no_main_guard(tmp_path):
    (tmp_path / "host.py").write_text("""
import multiprocessing, proofs
multiprocessing.set_start_method("spawn")
print(proofs.check("xor").ok, proofs.order("parity(999)").order)
""")
    assert run(tmp_path / "host.py") == "True 999\n"


def test_threads_give_the_serial_results_and_leave_the_host_as_it_was():
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    output = run("-m", "tests.hunts.threads", 40, 1, cwd=ROOT, env=environment)
    assert output == "round 1: 40 calls gave the serial results\n"
