"""The worker processes of this machine, as a job's workers."""

from functools import partial

from proofs.batch.tasks import Reply, Task, attempt
from proofs.workers.messages import Message
from proofs.workers.pool import Pool
from proofs.workers.running import as_job, cores, failure


class LocalWorkers:
    def __init__(self, jobs: int | None) -> None:
        self.jobs = jobs or cores()
        self.pool: Pool[str] = Pool()
        self.replies: dict[str, Reply] = {}

    def capacity(self) -> int:
        return self.jobs

    def submit(self, task: Task) -> None:
        self.pool.start(task.name, as_job(partial(attempt, task)))

    def receive(self) -> Reply | None:
        """A reply is passed on once its worker is free for the next task."""
        while received := self.pool.receive():
            name, message = received
            if message.stage == "yielded":
                self.replies[name] = message.content
            elif message.last:
                return self.replies.pop(name, None) or without_result(name, message)
        return None

    def close(self) -> None:
        self.pool.close()


def without_result(name: str, message: Message) -> Reply:
    return Reply(name, "lost" if message.stage == "died" else "failed", str(failure(message)))
