"""A spinner on standard error, for work that takes a while at a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Timer
from time import monotonic
from typing import Any

from proofs.workers import process

# Work that ends within so many seconds shows no spinner, and never pays for loading one.
DELAY = 0.3
TITLE_LENGTH = 50


@contextmanager
def progress(title: str) -> Iterator[Callable[[str], None]]:
    """A function that takes notes on the work's progress."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with closing(Spinner(title[:TITLE_LENGTH])) as spinner:
        yield spinner.note


class Spinner:
    def __init__(self, title: str) -> None:
        self.title = self.text = title
        self.due = monotonic() + DELAY
        self.timer: Timer | None = None
        self.display: Any = None

    def note(self, text: str) -> None:
        """No thread starts before a worker has, or the delay is over: it would prevent a fork."""
        self.text = f"{self.title}: {text}"
        if self.timer is None and (process.LIVING or monotonic() >= self.due):
            self.timer = Timer(self.due - monotonic(), self.show)
            self.timer.daemon = True
            self.timer.start()

    def show(self) -> None:
        from rich.console import Console

        self.display = Console(stderr=True).status(self)
        self.display.start()

    def __rich__(self) -> Any:
        """Rich asks for this at each frame."""
        from rich.text import Text

        return Text(self.text)

    def close(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer.join()
        if self.display:
            self.display.stop()
