"""How a question about a predicate was put, which decides the name of its file in a folder."""

from typing import Any

from proofs.api.inputs import as_path
from proofs.storage.names import Asked
from symbolic.language.text import Given, Sizes, given_text


def origin(
    kind: str, source: Any, title: str, sizes: Sizes, given: Given, **options: object
) -> Asked | None:
    """None if the source is neither a file nor text. Pass no option that is at its default."""
    path = as_path(source)
    if path is None and not isinstance(source, str):
        return None
    if sizes:  # A title has the sizes and the promise too, but cuts long ones short.
        options["sizes"] = sizes
    if promise := given_text(given):
        options["given"] = promise
    return Asked(kind, title, source if path is None else path.absolute(), options)
