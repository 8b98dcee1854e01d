"""What passes between the parent and a worker."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from certificates.checker import Certificate, to_data
from certificates.errors import InputError


@dataclass(frozen=True)
class Task:
    """A call of a module's function. The name says which problem it is, the same in every run."""

    name: str
    search: Callable[..., Certificate]
    arguments: tuple[Any, ...]


class Reply(NamedTuple):
    """A certificate's JSON text, or why there is none."""

    name: str
    outcome: Literal["certificate", "refused", "failed", "lost"]
    text: str


class Workers(Protocol):
    def capacity(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Task) -> None: ...

    def receive(self) -> Reply | None:
        """The next reply, or None after a short wait."""

    def close(self) -> None:
        """Give up whatever is still running."""


def attempt(task: Task) -> Reply:
    """Runs on a worker."""
    try:
        data = to_data(task.search(*task.arguments))
        return Reply(task.name, "certificate", json.dumps(data, separators=(",", ":")))
    except InputError as error:
        return Reply(task.name, "refused", str(error))
    except MemoryError:
        return Reply(task.name, "lost", "its worker ran out of memory")
    except Exception as error:
        return Reply(task.name, "failed", f"{type(error).__name__}: {error}")
