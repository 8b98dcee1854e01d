"""Jobs for real workers, and what a test can see of processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 90  # seconds, so that a hang fails its test on however slow a machine


def count(most):
    yield from range(most)


def count_and_fail():
    yield 0
    raise ZeroDivisionError("on purpose")


class NeedsTwoArguments(Exception):
    def __init__(self, first, second):
        super().__init__(first + second)


def fail_unpicklably():
    raise NeedsTwoArguments("on ", "purpose")


def exhaust_memory():
    raise MemoryError


def kill_self():
    os.kill(os.getpid(), signal.SIGKILL)


def hold_the_interpreter():
    """Start another program, and then make one native call that never lets another thread run."""
    program = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    yield os.getpid(), program.pid
    sum(range(10**14))


def surroundings():
    import numpy  # noqa: F401
    from threadpoolctl import threadpool_info

    print("a library's chatter")
    threads = {library["num_threads"] for library in threadpool_info()}
    return threads, os.environ.get("PROOFS_TEST_VALUE"), sys.stdin.read()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome


def alive(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def children(pid):
    listings = Path(f"/proc/{pid}/task").glob("*/children")
    with suppress(FileNotFoundError, ProcessLookupError):  # A thread may end meanwhile.
        return [int(child) for listing in listings for child in listing.read_text().split()]
    return []
