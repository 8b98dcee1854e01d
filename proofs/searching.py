"""Following a search that proposes whole certificates, each better than the last."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from certificates.checker import Certificate, verify
from certificates.errors import InputError, TooLarge
from proofs.orders import ENGINES, one_thread
from proofs.results import Bounds
from smt.clock import OutOfTime, time_limit

Found = TypeVar("Found", bound=Bounds)


def require_engine(engine: str) -> None:
    if engine not in ENGINES:
        raise InputError(f"the engine is {' or '.join(ENGINES)}, found {engine!r}")


def follow(
    kind: type[Found],
    trivial: Certificate,
    search: Iterable[Certificate],
    seconds: float | None,
    progress: Callable[[str], None] | None,
) -> Found:
    """The last certificate that was verified. A question too large for any progress at all is refused."""
    best = start = verify(trivial)
    try:
        with one_thread(trivial.statement.predicate), time_limit(seconds):
            for candidate in search:
                best = verify(replace(candidate, title=trivial.title))
                if progress:
                    progress(f"{kind(best).lower}..{kind(best).upper}")
    except OutOfTime:
        return kind(best, obstacle="the time limit was reached")
    except TooLarge as limit:
        if best is start:
            raise
        return kind(best, obstacle=str(limit))
    except KeyboardInterrupt:
        return kind(best, interrupted=True)
    return kind(best)
