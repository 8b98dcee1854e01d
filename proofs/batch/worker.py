"""A local worker: pickled tasks on standard input, replies on standard output."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread


def end(process: int) -> None:
    """End a worker and any process that its search has forked."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(process, signal.SIGTERM)
        else:
            os.killpg(process, signal.SIGKILL)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """However the parent ends, its pipe closes."""
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:
            end(os.getpid())

    Thread(target=listen, daemon=True).start()
    from proofs.batch.tasks import attempt

    with suppress(BrokenPipeError):
        while True:
            pickle.dump(attempt(pickle.loads(inbox.get())), replies)
            replies.flush()
    end(os.getpid())
