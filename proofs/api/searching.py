"""Following a search: verify what it proposes, and keep the best when something stops it."""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import TypeVar

from certificates.checker import Certificate, Verified, verify
from certificates.errors import InputError, TooLarge
from certificates.meaning.predicate import Predicate
from proofs.api.results import Bounds, Interrupted
from smt.clock import OutOfTime, time_limit

Found = TypeVar("Found", bound=Bounds)
ENGINES = ("auto", "z3")


def require_engine(engine: str) -> None:
    if engine not in ENGINES:
        raise InputError(f"the engine is {' or '.join(ENGINES)}, found {engine!r}")


def follow(
    kind: type[Found],
    trivial: Certificate,
    search: Iterable[Certificate | Verified],
    seconds: float | None,
    progress: Callable[[str], None] | None,
) -> Found:
    """The last certificate that was verified. A question too large for any progress at all is refused."""
    best = start = verify(trivial)
    try:
        with one_thread(trivial.statement.predicate), time_limit(seconds):
            for candidate in search:
                best = (
                    candidate
                    if isinstance(candidate, Verified)
                    else verify(replace(candidate, title=trivial.title))
                )
                if progress:
                    progress(f"{kind(best).lower}..{kind(best).upper}")
    except OutOfTime:
        return kind(best, obstacle="the time limit was reached")
    except TooLarge as limit:
        if best is start:
            raise
        return kind(best, obstacle=str(limit))
    except KeyboardInterrupt:
        raise Interrupted(kind(best, obstacle="the search was interrupted")) from None
    return kind(best)


def one_thread(predicate: Predicate) -> AbstractContextManager[object]:
    """BLAS threads stall small solves whenever a core is busy. The command line never starts them."""
    if predicate.box.count < 2**8 or os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit
