"""The report on a user's statement: the verdict, and then the argument."""

from pathlib import Path
from typing import Protocol

from certificates.checker import Verified
from proofs.explanations.theorem import explain
from proofs.notation import Span, Text, clip, say
from proofs.reports.answers import TITLE_CHARACTERS, recheck
from proofs.reports.document import Block, Facts, Section
from symbolic.statements.reading import values_text


class Judged(Protocol):
    """What the report needs of a result of `prove`."""

    @property
    def verified(self) -> Verified | None: ...

    @property
    def title(self) -> str: ...

    @property
    def verdict(self) -> str: ...

    @property
    def scope(self) -> str: ...

    @property
    def standing(self) -> str: ...

    @property
    def counterexample(self) -> dict[str, int] | None: ...

    @property
    def is_least(self) -> bool: ...

    @property
    def obstacle(self) -> str: ...


def verdict_section(result: Judged, path: Path | None = None) -> Section:
    body: list[Block] = [say("*{}*", headline(result))]
    rows: list[tuple[Text, Text]] = []
    if result.verdict == "undecided":
        rows.append((Span("open", "undecided"), result.obstacle))
    if result.verified:
        body += explain(result.verified).argument
        rows += [
            (Span("good", "verified"), Span("code", result.verified.text)),
            ("rests on", "a certificate, checked in exact arithmetic without Z3"),
            ("recheck", recheck(path)),
        ]
    return Section(clip(result.title, TITLE_CHARACTERS), [*body, Facts(tuple(rows))])


def headline(result: Judged) -> str:
    if result.verdict == "proved":
        return "Proved for all sizes" if result.scope == "all sizes" else "Proved as stated"
    if result.verdict == "undecided":
        return "Undecided" if result.standing == "undecided" else f"Undecided: it {result.standing}"
    if not result.counterexample:
        return "Refuted"
    which = "the least counterexample is" if result.is_least else "a counterexample is"
    return f"Refuted: {which} {values_text(result.counterexample)}"
