"""Everything that may stand for a predicate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from certificates.errors import InputError
from certificates.predicate import Predicate
from certificates.wording import predicate_text
from symbolic.language import Sizes, promised, read


@dataclass(frozen=True)
class Question:
    title: str
    predicate: Predicate


def questions(
    source: Any, sizes: Sizes = "", given: str = "", outputs: Sequence[str] = (), cells: int | None = None
) -> list[Question]:
    """One question for each output of the source."""
    if isinstance(source, Predicate):
        return [Question(predicate_text(source), promised(source, given))]
    text = " ".join(source.split())
    return [Question(text if len(text) <= 200 else text[:197] + "...", read(source, sizes, given))]


def question(
    source: Any, sizes: Sizes = "", given: str = "", output: str | int | None = None, cells: int | None = None
) -> Question:
    """The source's only output, or the one that is named."""
    if isinstance(source, Question):
        return source
    found = questions(source, sizes, given, () if output is None else (str(output),), cells)
    if len(found) != 1:
        raise InputError(f"the source has {len(found)} outputs: choose one with output=, or loop over questions()")
    return found[0]
