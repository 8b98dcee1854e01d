"""Z3's "unknown" is an error of its own, and Z3 leaves its host alone."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import z3

from certificates.checker import verify
from certificates.errors import Rejected, TooLarge
from proofs import order
from smt import z3_bridge
from smt.implications import algebra_certificate, linear_certificate


def test_unknown_is_not_a_rejection(monkeypatch):
    with pytest.raises(Rejected, match="found no proof"):
        linear_certificate(["w >= 1"], ["w > 2"])
    monkeypatch.setattr(z3_bridge, "STEP_LIMIT", 1)
    with pytest.raises(z3_bridge.Undecided, match="proof of w > 2: Z3 could not decide"):
        linear_certificate(["w >= 3"], ["w > 2"])


def test_an_irrational_example_is_not_a_rejection():
    with pytest.raises(TooLarge, match="irrational"):
        algebra_certificate(["x*x == 2"], ["x*x > 1"])


@pytest.mark.usefixtures("in_process")
def test_a_search_keeps_its_bounds_when_z3_gives_up(monkeypatch):
    result = order("x ^ y", engine="z3", progress=lambda _: give_up(monkeypatch))
    assert (result.lower, result.upper) == (1, 2)
    assert "Z3 could not decide" in result.obstacle


def give_up(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)


def test_a_claim_ends_in_an_error_when_z3_gives_up(cli, in_process, monkeypatch):
    give_up(monkeypatch)
    status, output, errors = cli("check", "xor")
    assert status == 2
    assert "Z3 could not decide" in output + errors


def test_long_numbers_pass_both_ways():
    huge = 10**5000 + 1
    assert z3_bridge.solution(1, [({(0,): 3, (): -huge}, "eq")]) == [Fraction(huge, 3)]


def test_threads_get_the_serial_results():
    def prove(bound):
        certificate = linear_certificate([f"w >= {bound}", "v > 2*w"], [f"v > {2 * bound}"])
        return verify(certificate).certificate

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(prove, range(40))) == [prove(bound) for bound in range(40)]


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_during_a_call_reaches_the_host():
    """Z3's own handler would swallow the signal, and answer at once that it was interrupted."""
    program = """
import os, signal, threading, z3
from smt import z3_bridge

received, check = [], z3.Solver.check
signal.signal(signal.SIGINT, lambda *_: received.append(True))

def interrupted(solver):
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    return check(solver)

z3.Solver.check = interrupted
pigeons = z3.IntVector("p", 12)
in_holes = [z3.And(0 <= pigeon, pigeon < 11) for pigeon in pigeons]
solver = z3.Solver()
solver.add(z3.Distinct(pigeons), *in_holes)
try:
    z3_bridge.is_satisfiable(solver, 1_000_000)
except z3_bridge.Undecided:
    for thread in threading.enumerate()[1:]:
        thread.join()
    print(received)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[True]\n", run.stderr
