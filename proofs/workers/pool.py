"""The jobs in progress, each on a worker of its own, and the idle workers that await the next."""

import atexit
import pickle
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Generic, TypeAlias, TypeVar

from proofs.workers.messages import Message, receive, send
from proofs.workers.process import Worker, environment

Job: TypeAlias = Callable[[], Iterable[object]]  # It must be picklable, as must what it yields.
Name = TypeVar("Name", bound=Hashable)

# No wait is longer, as Ctrl-C does not end one on every system.
LONGEST_WAIT = 0.25

# A worker that has worked so many seconds may hold much memory, and a new one costs little in
# comparison.
RETIREMENT = 5

# Threads share it without a lock, as `pop` and `append` are atomic.
IDLE: deque[Worker] = deque()


def hire() -> Worker:
    with suppress(IndexError):
        while True:
            worker = IDLE.pop()
            if worker.alive:
                return worker
            worker.disconnect()
    return Worker()


@atexit.register
def dismiss_idle() -> None:
    with suppress(IndexError):
        while True:
            worker = IDLE.pop()
            if worker.alive:
                worker.end()


@dataclass
class Assignment:
    worker: Worker
    began: float = field(default_factory=monotonic)
    listener: Thread | None = None


class Pool(Generic[Name]):
    """One thread's jobs. Closing the pool ends those that are still running."""

    def __init__(self) -> None:
        self.running: dict[Name, Assignment] = {}
        self.messages: SimpleQueue[tuple[Name, Message]] = SimpleQueue()

    def start(self, name: Name, job: Job) -> None:
        worker = hire()
        self.running[name] = Assignment(worker)
        with suppress(BrokenPipeError):  # The listener reports the death.
            send(worker.requests, (job, environment()))

    def receive(self, seconds: float = LONGEST_WAIT) -> tuple[Name, Message] | None:
        """The next message from any job, or None after a short wait."""
        self.start_listeners()
        try:
            name, message = self.messages.get(timeout=max(0, min(seconds, LONGEST_WAIT)))
        except Empty:
            return None
        if message.last:
            message = self.conclude(name, message)
        return name, message

    def start_listeners(self) -> None:
        """They start as late as possible, as no worker can be forked while there is one."""
        for name, assignment in self.running.items():
            if assignment.listener is None:
                listener = Thread(target=self.listen, args=(name, assignment.worker), daemon=True)
                listener.start()
                assignment.listener = listener

    def listen(self, name: Name, worker: Worker) -> None:
        message = Message("started")
        while not message.last:
            try:
                message = pickle.loads(receive(worker.replies))
            except EOFError:
                message = Message("died")
            except Exception as error:
                message = Message("died", f"sent what cannot be read: {error!r}")
            self.messages.put((name, message))

    def conclude(self, name: Name, message: Message) -> Message:
        """Let the job's worker go. If it died without a word, its exit status gives the cause."""
        assignment = self.running.pop(name)
        if assignment.listener:
            assignment.listener.join()
        if message.stage != "died" and monotonic() < assignment.began + RETIREMENT:
            IDLE.append(assignment.worker)
            return message
        status = assignment.worker.end()
        if message == Message("died"):
            cause = f"was killed by signal {-status}" if status < 0 else f"exited with {status}"
            return Message("died", cause)
        return message

    def close(self) -> None:
        while self.running:
            _, assignment = self.running.popitem()
            assignment.worker.kill()
            if assignment.listener:
                assignment.listener.join()  # Its pipe must not be closed while it reads.
            assignment.worker.end()
