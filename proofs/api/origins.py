"""How a question about a predicate was put, which decides the name of its file in a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from proofs.api.inputs import as_path
from proofs.api.results import Interrupted
from proofs.storage.names import Asked
from symbolic.language.text import Given, Sizes, given_text


def origin(
    kind: str, source: Any, title: str, sizes: Sizes, given: Given, **options: object
) -> Asked:
    """Pass no option that is at its default."""
    if sizes:  # A title has the sizes and the promise too, but cuts long ones short.
        options["sizes"] = sizes
    if promise := given_text(given):
        options["given"] = promise
    if path := as_path(source):
        return Asked(kind, title, path.absolute(), options)
    return Asked(kind, title, source if isinstance(source, str) else "", options)


@contextmanager
def answering(asked: Asked) -> Iterator[None]:
    """Let the result that Ctrl-C leaves know its question too."""
    try:
        yield
    except Interrupted as stop:
        stop.result = replace(stop.result, asked=asked)
        raise
