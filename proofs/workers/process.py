"""Starting and ending one worker process."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

from proofs.workers.serving import end_all, serve

# The threads of BLAS stall small solves whenever a core is busy.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}

# A fork saves the start of a second Python, which is most of a small command's time. Only the
# command line allows it: a copy of a user's program would hold that program's files and memory.
fork_allowed = False


class Process(Protocol):
    pid: int

    def poll(self) -> int | None: ...

    def wait(self) -> int: ...


class Worker:
    def __init__(self) -> None:
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        their_lifeline, lifeline = os.pipe()
        self.requests = os.fdopen(requests, "wb", buffering=0)
        self.replies = os.fdopen(replies, "rb", buffering=0)
        self.lifeline = os.fdopen(lifeline, "wb", buffering=0)
        LIVING.add(self)
        start = fork if can_fork() else spawn
        try:
            self.process = start(their_requests, their_replies, their_lifeline)
        finally:
            for end in (their_requests, their_replies, their_lifeline):
                os.close(end)

    @property
    def alive(self) -> bool:
        return not self.requests.closed and self.process.poll() is None

    def kill(self) -> None:
        end_all(self.process.pid)

    def end(self) -> int:
        """Kill the worker if need be, and return its exit status."""
        self.kill()
        self.disconnect()
        return self.process.wait()

    def disconnect(self) -> None:
        for pipe in (self.requests, self.replies, self.lifeline):
            pipe.close()


LIVING: WeakSet[Worker] = WeakSet()


def disconnect_all() -> None:
    """A forked copy of the parent must neither use its workers nor keep them alive."""
    for worker in list(LIVING):
        worker.disconnect()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=disconnect_all)


def environment() -> dict[str, str]:
    return os.environ | ONE_THREAD


def spawn(requests: int, replies: int, lifeline: int) -> Process:
    """A new Python that imports this package alone, and never the caller's script."""
    import subprocess

    kept = [lifeline] if sys.platform == "linux" else []
    program = f"from proofs.workers.serving import serve; serve({lifeline if kept else None})"
    search_path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program],
        stdin=requests,
        stdout=replies,
        pass_fds=kept,
        env=environment() | {"PYTHONPATH": search_path},
        start_new_session=True,
    )


def can_fork() -> bool:
    """A fork is safe only on Linux, and only while there is no other thread, native or not."""
    if not fork_allowed or sys.platform != "linux" or not hasattr(os, "fork"):
        return False
    with suppress(OSError):
        return len(os.listdir("/proc/self/task")) == 1
    return False


def fork(requests: int, replies: int, lifeline: int) -> Process:
    # Python drops an exception that is raised in the hooks around a fork, so Ctrl-C has to wait.
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pid = os.fork()
        if pid == 0:
            gc.freeze()  # Collecting the parent's objects would copy their pages.
            os.setsid()
            os.dup2(requests, 0)
            os.dup2(replies, 1)
            serve(lifeline)
        return Forked(pid)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class Forked:
    """A forked process, with the methods of subprocess.Popen."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.status: int | None = None

    def poll(self) -> int | None:
        self.collect(os.WNOHANG)
        return self.status

    def wait(self) -> int:
        self.collect(0)
        return self.status or 0

    def collect(self, options: int) -> None:
        if self.status is None:
            ended, status = os.waitpid(self.pid, options)
            if ended:
                self.status = os.waitstatus_to_exitcode(status)
