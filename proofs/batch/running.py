"""Running a job: hand out its tasks, verify what comes back, and record it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from logging import getLogger
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, Protocol

from certificates.checker import Certificate, Verified, verify_text
from certificates.errors import InputError, Rejected, brief
from proofs.batch.journal import Journal, default_path
from proofs.batch.local import LocalWorkers
from proofs.batch.tasks import Reply, Task, Workers

ATTEMPTS = 2  # at a task whose worker dies
JOBS = 1024  # more than any machine has cores
PROGRESS_SECONDS = 0.2  # between two reports of progress, as each counts every row


class Job(Protocol):
    """A sweep or a census: it says which tasks it wants, and takes their verified results."""

    identity: Mapping[str, Any]  # names the job in its journal
    effort: float | None  # the seconds that a task may take, if they are limited

    def asks(self, name: str) -> bool:
        """Whether a task has this name."""

    def concerns(self, name: str, certificate: Certificate) -> bool:
        """Whether the certificate is about that task's problem."""

    def record(self, name: str, verified: Verified, final: bool) -> None:
        """Unless the result is final, it was found with less time than the task now has."""

    def abandon(self, name: str, cause: str) -> None:
        """No worker lived to finish the task."""

    def wanted(self, running: Set[str]) -> Iterator[Task]:
        """Tasks to start, the most useful first."""

    def needs(self, name: str) -> bool:
        """Whether a running task is still worth waiting for."""

    def status(self) -> str: ...


@dataclass(frozen=True)
class Settings:
    """Where the work runs, and where it is recorded. `folder` is that of the job's output."""

    jobs: int | None = None
    scheduler: str | None = None
    journal: str | os.PathLike[str] | None = None
    fresh: bool = False
    folder: Path | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and (type(self.jobs) is not int or not 1 <= self.jobs <= JOBS):
            raise InputError(f"jobs is a whole number in 1..{JOBS}, found {brief(self.jobs)}")
        if self.scheduler is not None and not self.scheduler.strip():
            raise InputError("expected a scheduler's address, found nothing")

    def workers(self) -> Workers:
        if self.scheduler is None:
            return LocalWorkers(self.jobs)
        from proofs.batch.cluster import Cluster

        return Cluster(self.scheduler, self.jobs)

    def open_journal(self, job: Job) -> Journal | None:
        """A cache folder that cannot be written costs only the means to resume."""
        if self.journal is not None:
            return Journal(Path(self.journal), job.identity, self.fresh)
        try:
            return Journal(default_path(job.identity, self.folder), job.identity, self.fresh)
        except (InputError, OSError) as error:
            if self.folder is not None:
                raise
            getLogger(__name__).warning(
                "warning   no journal is kept, unless --journal names one: %s", error
            )
            return None


def run(job: Job, settings: Settings, progress: Callable[[str], None] | None = None) -> None:
    note = progress or (lambda _: None)
    with ExitStack() as stack:
        workers = stack.enter_context(closing(settings.workers()))
        if journal := settings.open_journal(job):
            stack.callback(journal.close)
            note("verifying the journal")
            resume(job, journal)
        deaths: Counter[str] = Counter()
        for reply in replies(job, workers, progress):
            if reply.outcome == "lost":
                deaths[reply.name] += 1
                if deaths[reply.name] >= ATTEMPTS:
                    job.abandon(reply.name, reply.text)
                continue
            text = certificate_text(reply)
            if journal:  # First, as verifying may take long.
                journal.append({"task": reply.name, "seconds": job.effort}, text)
            job.record(reply.name, accepted(job, reply.name, text), final=True)
        note(job.status())


def replies(job: Job, workers: Workers, progress: Callable[[str], None] | None) -> Iterator[Reply]:
    """Keep the workers busy, until the job wants no task and needs none of those that run."""
    running: set[str] = set()
    reported = -inf
    while True:
        if progress and monotonic() > reported + PROGRESS_SECONDS:
            progress(job.status())
            reported = monotonic()
        free = max(0, workers.capacity() - len(running))
        for task in list(islice(job.wanted(running), free)):
            running.add(task.name)
            workers.submit(task)
        if not any(map(job.needs, running)) and next(job.wanted(running), None) is None:
            return
        if reply := workers.receive():
            running.remove(reply.name)
            yield reply


def certificate_text(reply: Reply) -> str:
    if reply.outcome == "refused":
        raise InputError(f"{reply.name}: {reply.text}")
    if reply.outcome != "certificate":
        raise RuntimeError(f"the worker for {reply.name} failed: {reply.text}")
    return reply.text


def accepted(job: Job, name: str, text: str | bytes) -> Verified:
    try:
        verified = verify_text(text)
    except (InputError, Rejected) as error:
        raise Rejected(f"the worker's certificate for {name}: {error}") from None
    if not job.concerns(name, verified.certificate):
        raise Rejected(
            f"the worker's certificate for {name} is about something else: {verified.text}"
        )
    return verified


def resume(job: Job, journal: Journal) -> None:
    """A line that is torn, damaged or false is passed over, and its task is done again."""
    for note, text in journal.entries():
        name, seconds = note.get("task"), note.get("seconds")
        if not isinstance(name, str) or not job.asks(name):
            continue
        try:
            verified = accepted(job, name, text)
        except Rejected:
            continue
        final = (
            job.effort is not None and isinstance(seconds, int | float) and seconds >= job.effort
        )
        job.record(name, verified, final)
