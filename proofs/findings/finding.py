"""A claim of the texts, and the findings that checking it gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from certificates.checker import Certificate, Verified, verify
from certificates.errors import Rejected
from proofs.explanations.exhibits import Exhibit
from proofs.notation import Text

Verdict: TypeAlias = Literal["proved", "refuted", "unchecked"]
Evidence: TypeAlias = Literal["cited", "tested", "z3", "certificate", "lean"]

ESSAY = 'Yuxi Liu\'s essay "Reading Perceptrons"'
SLIDES = 'the lecture slides "The Perceptron"'


@dataclass(frozen=True)
class Finding:
    """The verdict is on `statement`. `name` is unique in its claim and the same at every size."""

    name: str
    statement: str
    verdict: Verdict
    evidence: Evidence
    verified: tuple[Verified, ...] = ()
    argument: tuple[Text | Exhibit, ...] = ()  # The proof for a reader, a step at a time.

    def because(self, *argument: Text | Exhibit) -> "Finding":
        return replace(self, argument=self.argument + argument)

    def refuting(self) -> "Finding":
        """The evidence is a counterexample to the statement."""
        return replace(self, verdict="refuted")


@dataclass(frozen=True)
class Size:
    """A number that the user may set, such as the cells of a retina."""

    default: int
    least: int
    most: int
    meaning: str


@dataclass(frozen=True)
class Claim:
    """The module proofs.claims.ID holds one, as CLAIM. `findings` takes the sizes as keywords."""

    title: str
    source: str
    statement: str
    findings: Callable[..., Iterable[Finding]]
    sizes: Mapping[str, Size] = field(default_factory=dict)
    uses: tuple[str, ...] = ()  # ids of the claims that the argument builds on
    erratum: str = ""  # what is wrong in the source: the claim itself, or a step of its proof


@dataclass(frozen=True)
class Checked:
    """A claim's findings at these sizes. `error` says why checking stopped early."""

    id: str
    claim: Claim
    sizes: Mapping[str, int]
    results: tuple[Finding, ...]
    error: str = ""

    @property
    def ok(self) -> bool:
        return not self.error


def certified(
    name: str, statement: str, first: Certificate | Verified, *more: Certificate | Verified
) -> Finding:
    """Rests on the checker, at the stated sizes."""
    verified = tuple(one if isinstance(one, Verified) else verify(one) for one in (first, *more))
    return Finding(name, statement, "proved", "certificate", verified)


def refuted(
    name: str, statement: str, first: Certificate | Verified, *more: Certificate | Verified
) -> Finding:
    """The certificates show a counterexample to the statement."""
    return certified(name, statement, first, *more).refuting()


def lemma(name: str, statement: str, valid: object) -> Finding:
    """Rests on Z3's word that `valid`, a Z3 formula, holds for all values of its variables.

    If Z3 cannot decide, `is_valid` raises `Undecided`, which is no rejection.
    """
    from smt.z3_bridge import is_valid

    if not is_valid(valid):
        raise Rejected(f"Z3 does not confirm: {statement}")
    return Finding(name, statement, "proved", "z3")


def tested(name: str, statement: str, outcomes: Iterable[bool]) -> Finding:
    """Rests on a program's run over every case."""
    results = list(outcomes)
    if not results or not all(results):
        raise Rejected(f"{len(results) - sum(results)} of {len(results)} cases fail: {statement}")
    return Finding(name, statement, "proved", "tested")


def cited(name: str, statement: str) -> Finding:
    """Taken from the source, and not checked."""
    return Finding(name, statement, "unchecked", "cited")
