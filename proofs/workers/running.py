"""One job's values as they come, or many jobs' results from all cores."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import inf
from time import monotonic
from typing import TypeVar

from proofs.workers.messages import Message
from proofs.workers.pool import Pool

T = TypeVar("T")

# So many seconds of a new worker's start do not count against a time limit. Otherwise a short
# limit would leave the first question of a program open, however small it is.
START_ALLOWANCE = 1


class Stopped(Exception):
    """A job was ended from outside: by its time limit, or by the death of its worker."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def values(
    job: Callable[[], Iterable[T]],
    seconds: float | None = None,
    on_start: Callable[[], None] = lambda: None,
) -> Generator[T, None, None]:
    """What the job yields in a worker. Raises what it raises, or Stopped.

    Close the iterator to end the job early. `on_start` runs here once the job has started there.
    """
    allowed = inf if seconds is None else seconds
    latest = deadline = monotonic() + allowed + START_ALLOWANCE
    with closing(Pool[None]()) as pool:
        pool.start(None, job)
        while (left := deadline - monotonic()) > 0:
            if (received := pool.receive(left)) is None:
                continue
            _, message = received
            if message.stage == "started":
                deadline = min(latest, monotonic() + allowed)
                on_start()
            elif message.stage == "yielded":
                yield message.content
            elif message.stage == "finished":
                return
            else:
                raise failure(message)
    raise Stopped("the time limit was reached")


def results(calls: Sequence[Callable[[], T]]) -> Iterator[T | Exception]:
    """Each call's result, or why there is none, in the calls' order."""
    waiting = list(enumerate(calls))[::-1]
    outcomes: dict[int, T | Exception] = {}
    with closing(Pool[int]()) as pool:
        for turn in range(len(calls)):
            while turn not in outcomes or turn in pool.running:
                while waiting and len(pool.running) < cores():
                    number, call = waiting.pop()
                    pool.start(number, as_job(call))
                match pool.receive():
                    case number, Message("yielded", result):
                        outcomes[number] = result
                    case number, Message("raised" | "died") as message:
                        outcomes.setdefault(number, failure(message))
            yield outcomes.pop(turn)


def as_job(call: Callable[[], T]) -> Callable[[], Iterator[T]]:
    return partial(yield_result, call)


def yield_result(call: Callable[[], T]) -> Iterator[T]:
    yield call()


def failure(message: Message) -> Exception:
    if message.stage == "died":
        return Stopped(f"the worker process {message.content}")
    error: Exception = message.content
    return error
