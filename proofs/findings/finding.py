"""A claim, the findings that checking it gives, and the verdict that follows from them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from certificates.checker import Certificate, Verified, verify
from certificates.errors import Rejected
from proofs.explanations.exhibits import Exhibit
from proofs.notation import Text

Verdict: TypeAlias = Literal["proved", "refuted", "undecided", "unchecked"]
# Weakest first. No finding rests on Z3's word, but baselines of the first release record some.
Evidence: TypeAlias = Literal["none", "cited", "tested", "z3", "certificate", "lean"]
Scope: TypeAlias = Literal["all sizes", "stated sizes"]
# theorem       the claim itself, or one of its parts
# repair        what stands for a refuted part, once a hypothesis is added or a slip is mended
# lemma         a step of the proof
# erratum       a mistake of the source that leaves the claim standing
# illustration  an example or a remark
Role: TypeAlias = Literal["theorem", "repair", "lemma", "erratum", "illustration"]
ClaimVerdict: TypeAlias = Literal["holds", "holds once repaired", "false", "open"]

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
    scope: Scope = "stated sizes"
    role: Role = "illustration"
    generalises: tuple[str, ...] = ()  # the names of the findings whose place it takes
    details: Mapping[str, Any] = field(default_factory=dict)  # further keys for --json

    def because(self, *argument: Text | Exhibit) -> "Finding":
        return replace(self, argument=self.argument + argument)

    def refuting(self) -> "Finding":
        """The evidence is a counterexample to the statement."""
        return replace(self, verdict="refuted")

    def for_all_sizes(self) -> "Finding":
        """No size is fixed in the certificates: it is an unknown there, or plays no part."""
        return replace(self, scope="all sizes")


@dataclass(frozen=True)
class Size:
    """A number that the user may set, such as the cells of a retina."""

    default: int
    least: int
    most: int
    meaning: str


@dataclass(frozen=True)
class Claim:
    """One of ours, which proofs.claims.ID holds as CLAIM, or a theorem of a user's `file`.

    `findings` takes the sizes as keywords.
    """

    title: str
    source: str
    statement: str
    findings: Callable[..., Iterable[Finding]]
    sizes: Mapping[str, Size] = field(default_factory=dict)
    uses: tuple[str, ...] = ()  # ids of the claims that the argument builds on
    erratum: str = ""  # what is wrong in the source: the claim itself, or a step of its proof
    # The names of the findings in each role. The others are illustrations.
    roles: Mapping[Role, tuple[str, ...]] = field(default_factory=dict)
    # The findings that each Lean theorem generalises. Its other Lean theorems are lemmas.
    lean: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    file: str = ""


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
        """A user's theorem must hold. To refute a claim of the texts is a success."""
        return self.verdict == "holds" if self.claim.file else not self.error

    def deciding(self, role: Role) -> list[Finding]:
        """The findings in this role, less those that another finding generalises."""
        generalised = {name for finding in self.results for name in finding.generalises}
        return [one for one in self.results if one.role == role and one.name not in generalised]

    @property
    def verdict(self) -> ClaimVerdict:
        parts = {finding.verdict for finding in self.deciding("theorem")}
        repairs = {finding.verdict for finding in self.deciding("repair")}
        if self.error:
            return "open"
        if parts == {"proved"}:
            return "holds"
        if "refuted" not in parts:
            return "open"
        if not repairs or "refuted" in repairs:
            return "false"
        return "holds once repaired" if parts | repairs == {"proved", "refuted"} else "open"

    @property
    def leading(self) -> list[Finding]:
        """What refutes a false claim. Of any other, the parts that stand and the repairs."""
        parts = self.deciding("theorem")
        if self.verdict == "false":
            return [part for part in parts if part.verdict == "refuted"]
        return [part for part in parts if part.verdict != "refuted"] + self.deciding("repair")

    @property
    def grounds(self) -> list[Finding]:
        """The findings that settle the claim. An open claim has none."""
        return [] if self.verdict == "open" else self.leading

    @property
    def scope(self) -> Scope:
        scopes = {finding.scope for finding in self.grounds}
        return "all sizes" if scopes == {"all sizes"} else "stated sizes"

    @property
    def standing(self) -> str:
        """The verdict in a few words: with its scope, if the claim holds."""
        if self.error:
            return "failed"
        if self.verdict in ("false", "open"):
            return self.verdict
        return f"{self.verdict}, {self.scope}"

    @property
    def shortfall(self) -> str:
        """Why a user's theorem does not hold, in a line."""
        unproved = [part for part in self.deciding("theorem") if part.verdict != "proved"]
        reasons = [step for part in unproved for step in part.argument if isinstance(step, str)]
        return " ".join([f"{self.verdict.capitalize()}.", *reasons])


class CheckedFile(tuple[Checked, ...]):
    """The theorems of a file, in its order."""

    @property
    def ok(self) -> bool:
        return all(theorem.ok for theorem in self)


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


def tested(name: str, statement: str, outcomes: Iterable[bool]) -> Finding:
    """Rests on a program's run over every case."""
    results = list(outcomes)
    if not results or not all(results):
        raise Rejected(f"{len(results) - sum(results)} of {len(results)} cases fail: {statement}")
    return Finding(name, statement, "proved", "tested")


def cited(name: str, statement: str) -> Finding:
    """Taken from the source, and not checked."""
    return Finding(name, statement, "unchecked", "cited")
