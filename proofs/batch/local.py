"""Worker processes on this machine, started as they are needed.

The standard pools will not do: their workers outlive a killed parent, and import the caller's script again.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, cast

from proofs.batch.tasks import Reply, Task
from proofs.batch.worker import end

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    def __init__(self, replies: "SimpleQueue[tuple[Worker, Reply | None]]") -> None:
        self.task: str | None = None
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from proofs.batch.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | ONE_THREAD
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then ends the whole group.
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        Thread(target=self.listen, args=(replies,), daemon=True).start()

    def listen(self, replies: "SimpleQueue[tuple[Worker, Reply | None]]") -> None:
        with (
            cast(IO[bytes], self.process.stdout) as stream,
            suppress(EOFError, pickle.UnpicklingError),
        ):
            while True:
                replies.put((self, pickle.load(stream)))
        replies.put((self, None))

    def give(self, task: Task) -> None:
        self.task = task.name
        with suppress(BrokenPipeError):  # `listen` reports the death.
            pickle.dump(pickle.dumps(task), self.requests)
            self.requests.flush()

    def close(self) -> None:
        end(self.process.pid)
        self.process.wait()
        with suppress(BrokenPipeError):
            self.requests.close()


class Pool:
    def __init__(self, jobs: int | None) -> None:
        self.jobs = jobs or cores()
        self.workers: list[Worker] = []
        self.replies: SimpleQueue[tuple[Worker, Reply | None]] = SimpleQueue()

    def capacity(self) -> int:
        return self.jobs

    def submit(self, task: Task) -> None:
        if all(worker.task is not None for worker in self.workers):
            self.workers.append(Worker(self.replies))
        next(worker for worker in self.workers if worker.task is None).give(task)

    def receive(self) -> Reply | None:
        try:
            worker, reply = self.replies.get(timeout=0.25)
        except Empty:
            for worker in self.workers:
                if (
                    worker.process.poll() is not None
                ):  # A process that it forked may be holding its pipe open.
                    end(worker.process.pid)
            return None
        name, worker.task = worker.task, None
        if reply is None:
            self.workers.remove(worker)
            worker.close()
            reply = Reply("", "lost", f"its worker ended with status {worker.process.returncode}")
        return None if name is None else reply._replace(name=name)

    def close(self) -> None:
        while self.workers:
            self.workers.pop().close()
