"""What a worker does: run one job after another, and end with its parent."""

import os
import pickle
import signal
import sys
from queue import SimpleQueue
from threading import Thread
from traceback import format_exc
from typing import IO, NoReturn

from proofs.workers.messages import Message, receive, send

in_worker = False


def serve(lifeline: int | None) -> NoReturn:
    """Jobs arrive on standard input, and messages leave on standard output."""
    global in_worker
    in_worker = True
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
        if lifeline is not None:
            tie_to_parent(lifeline)
        requests, replies = private_streams()
        jobs: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=listen, args=(requests, jobs), daemon=True).start()
        while True:
            send(replies, perform(jobs.get(), replies))
    finally:
        end_all(os.getpid())
        os._exit(1)


def tie_to_parent(lifeline: int) -> None:
    """Have Linux kill this process group when the parent's end of the pipe closes.

    `listen` would notice as well, but not during a native call that holds the interpreter's lock.
    """
    import fcntl

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def private_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Move the two pipes out of reach of libraries.

    What a library prints must not pass for a message. And on Windows, loading NumPy or SciPy hangs
    while a thread waits on standard input.
    """
    requests = os.fdopen(os.dup(0), "rb", buffering=0)
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return requests, replies


def listen(requests: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes."""
    try:
        while True:
            jobs.put(receive(requests))
    finally:
        end_all(os.getpid())


def perform(request: bytes, replies: IO[bytes]) -> Message:
    """Send each value that the job yields, and return how it ended."""
    try:
        job, environment = pickle.loads(request)
        adopt(environment)
        send(replies, Message("started"))
        for value in job():
            send(replies, Message("yielded", value))
    except MemoryError:
        return Message("died", "ran out of memory")
    except Exception as error:
        return Message("raised", portable(error))
    return Message("finished")


def adopt(environment: dict[str, str]) -> None:
    """The parent may have changed a variable, such as PROOFS_LEAN, since this worker started."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment.items() - os.environ.items())


def portable(error: Exception) -> Exception:
    """The error in a form that the parent can raise."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(format_exc())
    return error


def end_all(worker: int) -> None:
    """End a worker and any program that its job has started. It leads their process group."""
    try:
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass  # It has ended already.
