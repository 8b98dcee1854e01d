"""Everything that may stand for a predicate."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certificates.errors import InputError, brief, within
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import predicate_text
from symbolic.language.objects import from_function, from_values, require_base
from symbolic.language.text import Given, Sizes, given_text, promised, read

TITLE = 200
SOURCES = "text, a path, a family, a truth table, a SymPy Boolean expression or a function"


@dataclass(frozen=True)
class Question:
    title: str
    predicate: Predicate


def questions(
    source: Any,
    sizes: Sizes = "",
    given: Given = "",
    outputs: Sequence[str] = (),
    cells: int | None = None,
) -> list[Question]:
    """One question for each output of the source."""
    if not isinstance(sizes, str | Mapping) or not all(isinstance(name, str) for name in sizes):
        raise InputError(
            f"sizes is text such as 'a=9,X=5x3' or a dict by name, found {type(sizes).__name__}"
        )
    given = given_text(given)
    wanted = [str(name) for name in ([outputs] if isinstance(outputs, str | int) else outputs)]
    if (path := as_path(source)) is not None:
        from symbolic.readers.formats import read_file

        unused("a file", cells=cells is not None)
        with within(str(path)):
            found = read_file(path, sizes, given, wanted)
        return [
            Question(titled(path.name + f": {name}" * bool(name), sizes, given), one)
            for name, one in found
        ]
    if wanted:
        raise InputError(
            f"only a file has outputs to choose from, found the output {brief(wanted[0])}"
        )
    return [single(source, sizes, given, cells)]


def question(
    source: Any,
    sizes: Sizes = "",
    given: Given = "",
    output: str | int | None = None,
    cells: int | None = None,
) -> Question:
    """The source's only output, or the one that is named."""
    found = questions(source, sizes, given, () if output is None else (str(output),), cells)
    if len(found) != 1:
        raise InputError(
            f"the source has {len(found)} outputs: choose one with output=, or loop over questions()"
        )
    return found[0]


def as_path(source: Any) -> Path | None:
    """Text names a file if it ends in a suffix or starts as only a path can; no formula does either."""
    if isinstance(source, os.PathLike):
        return Path(os.fsdecode(source))
    if not isinstance(source, str) or len(source) > 4096 or not source.isprintable():
        return None
    if re.search(r"\.[A-Za-z]\w*$|^(\.{0,2}|~)[/\\]|[/\\]$", source):
        return Path(os.path.expanduser(source))
    return Path(source) if re.search(r"(?<!/)/(?!/)", source) and os.path.exists(source) else None


def single(source: Any, sizes: Sizes, given: str, cells: int | None) -> Question:
    if isinstance(source, str):
        unused("text", cells=cells is not None)
        require_base(source)
        return Question(titled(source, sizes, given), read(source, sizes, given))
    if "sympy" in sys.modules and isinstance(source, sys.modules["sympy"].Basic):
        from symbolic.language.booleans import from_sympy

        unused("a SymPy expression", cells=cells is not None)
        predicate = from_sympy(source, sizes, given)
        return Question(titled(str(source), sizes, given), predicate)
    if isinstance(source, Question):
        unused("a question", sizes=bool(sizes), cells=cells is not None)
        return (
            Question(titled(source.title, "", given), promised(source.predicate, given))
            if given
            else source
        )
    if isinstance(source, Predicate):
        unused("a family or Predicate", sizes=bool(sizes), cells=cells is not None)
        predicate = promised(source, given)
        return Question(predicate_text(predicate), predicate)
    if callable(source):
        unused("a function", sizes=bool(sizes))
        predicate = from_function(source, cells)
        name = str(getattr(source, "__name__", "function")).strip("<>")
        return Question(
            titled(f"{name}({', '.join(predicate.axes)})", "", given), promised(predicate, given)
        )
    is_array = getattr(source, "ndim", 0) > 0
    if isinstance(source, bytes | bytearray) or not (is_array or isinstance(source, Sequence)):
        advice = "; give a table's number as text, as in '0xe8'" * (type(source) is int)
        raise InputError(f"expected {SOURCES}, found {type(source).__name__}{advice}")
    unused("a truth table", sizes=bool(sizes))
    predicate = from_values(source)
    if cells not in (None, predicate.cells):
        raise InputError(
            f"a table of {len(source):,} rows has {predicate.cells} cells, but cells={brief(cells)}"
        )
    return Question(
        titled(f"a truth table of {len(source):,} rows", "", given), promised(predicate, given)
    )


def unused(what: str, **options: bool) -> None:
    for name, present in options.items():
        if present:
            raise InputError(f"{name} does not apply to {what}")


def titled(text: str, sizes: Sizes, given: str) -> str:
    if not isinstance(sizes, str):
        sizes = ",".join(
            f"{k}={'x'.join(map(str, v)) if isinstance(v, tuple) else v}" for k, v in sizes.items()
        )
    parts = [
        (lead, " ".join(part.split()))
        for lead, part in (("", text), (" with ", sizes), (" given ", given))
    ]
    return "".join(
        lead + (part if len(part) <= TITLE else part[: TITLE - 3] + "...")
        for lead, part in parts
        if part
    )
