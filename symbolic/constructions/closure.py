"""Everything that repeated steps can reach from a start."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from certificates import limits

T = TypeVar("T", bound=Hashable)


def closure(start: T, successors: Callable[[T], Iterable[T]], what: str, limit: int) -> set[T]:
    """The least set that has `start` and its members' successors. `what` names them if too many."""
    reached, pending = {start}, [start]
    while pending:
        new = set(successors(pending.pop())) - reached
        reached |= new
        pending += new
        limits.require(what, len(reached), limit)
    return reached
