"""What every question returns: a view of a verified certificate."""

import os
from dataclasses import dataclass, field, replace
from typing import Any

from certificates.checker import Verified
from certificates.meaning.predicate import Predicate
from proofs.storage.names import Asked


@dataclass(frozen=True, repr=False)
class Result:
    """Each kind of statement has a subclass that names its parts."""

    verified: Verified
    obstacle: str = ""  # what ended the search early, if anything did
    asked: Asked | None = field(default=None, compare=False, kw_only=True)  # It names the file.

    @property
    def statement(self) -> str:
        """What the checker proved, in its words."""
        return self.verified.text

    @property
    def title(self) -> str:
        return self.verified.certificate.title

    @property
    def evidence(self) -> str:
        return "certificate"

    @property
    def settled(self) -> bool:
        return True

    @property
    def standing(self) -> str:
        """How far the search has come, in a few words for a progress line."""
        return "settled" if self.settled else "searching"

    def summary(self) -> dict[str, Any]:
        """The object that --json prints."""
        kind = self.verified.certificate.kind
        return {"kind": kind, "statement": self.statement, "evidence": self.evidence}

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the certificate to a file or into a folder, as --out does.

        Unless its source is a file or text, it is named after what its statement is about.
        """
        from proofs.storage import slots, subjects

        certificate = self.verified.certificate
        asked = self.asked or Asked(certificate.kind, self.title, "")
        if not asked.source:
            asked = replace(asked, source=subjects.subject(certificate))
        slots.save(slots.slot(path, asked, force), self.verified)

    def _repr_html_(self) -> str:
        from proofs.reports import notebook

        return notebook(self)

    def __repr__(self) -> str:
        return f"<verified: {self.statement}>"


@dataclass(frozen=True, repr=False)
class Bounds(Result):
    """A result whose statement has a predicate and two certified bounds on one number."""

    @property
    def predicate(self) -> Predicate:
        predicate: Predicate = self.verified.certificate.statement.predicate
        return predicate

    @property
    def lower(self) -> int:
        return int(self.verified.certificate.statement.lower)

    @property
    def upper(self) -> int:
        return int(self.verified.certificate.statement.upper)

    @property
    def settled(self) -> bool:
        return self.lower == self.upper

    @property
    def standing(self) -> str:
        return f"{self.lower}..{self.upper}"

    def summary(self) -> dict[str, Any]:
        own = {"predicate": self.title, "lower": self.lower, "upper": self.upper}
        return own | super().summary()


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is what had been certified by then."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result
