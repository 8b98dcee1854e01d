"""How a run differs from a baseline. Statements are compared, and not the sentences about them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from certificates.errors import InputError, printable
from proofs import checking
from proofs.findings.finding import Checked, Finding
from proofs.notation import number
from proofs.regression.ranges import covers
from proofs.regression.records import STRENGTH, Baseline, Entry, Fact, Record, covered, entry, key
from proofs.storage.subjects import Bound, implies

FAILING = ("lost", "weaker", "changed")
SHOWN_SUCCESSORS = 3  # of the statements that stand where a lost one stood


@dataclass(frozen=True)
class Difference:
    """`change` is lost, weaker or changed, which fail; or stronger, new or reworded, which pass."""

    change: str
    owner: str  # a claim's id, or a certificate's file
    what: str
    recorded: str = ""
    now: str = ""

    @property
    def fails(self) -> bool:
        return self.change in FAILING

    def __str__(self) -> str:
        lines = [f"{self.change:9} {self.owner}: {self.what}"]
        if self.recorded:
            lines.append(f"  recorded: {self.recorded}")
        if self.now:
            lines.append(f"  now:      {self.now}")
        return "\n".join(map(printable, lines))


class Fate(NamedTuple):
    """What became of a recorded fact: same, stronger, weaker or lost. And what is proved now."""

    change: str
    now: str = ""


def identity(recorded: Fact) -> str:
    return recorded.subject or recorded.statement


def by_identity(facts: Sequence[Fact]) -> dict[str, list[Fact]]:
    """Each fact under both of the names by which a baseline may know it."""
    index: dict[str, list[Fact]] = {}
    for new in facts:
        for name in {new.subject, new.statement}:
            index.setdefault(name, []).append(new)
    return index


def fate(old: Fact, index: Mapping[str, list[Fact]]) -> Fate:
    related = index.get(identity(old))
    if not related:
        return Fate("lost")
    sufficient = [new for new in related if follows(old, new)]
    if any(new.statement == old.statement or follows(new, old) for new in sufficient):
        return Fate("same")
    if sufficient:
        return Fate("stronger", sufficient[0].statement)
    if not old.bounds:
        return Fate("weaker", related[0].statement)
    now, before = (", ".join(map(bound_text, one.bounds)) for one in (related[0], old))
    return Fate("weaker", f"{related[0].statement} ({now}; recorded: {before})")


def follows(wanted: Fact, known: Fact) -> bool:
    """For two facts on one subject."""
    return implies(known.bounds, wanted.bounds) and covers(known.ranges, wanted.ranges)


def bound_text(bound: Bound) -> str:
    lower = number(Fraction(bound.lower, bound.denominator))
    upper = "" if bound.upper is None else number(Fraction(bound.upper, bound.denominator))
    return f"{bound.of} {lower}..{upper}"


def compare_certificates(baseline: Baseline, facts: Sequence[Fact]) -> list[Difference]:
    """Every recorded statement must follow from one of these, whatever its file is called."""
    index = by_identity(facts)
    in_file = {new.file: new.statement for new in facts}
    differences = []
    for old in baseline.certificates:
        change, now = fate(old, index)
        if change != "same":
            what = "no certificate proves it" if change == "lost" else "the bounds differ"
            successor = now or in_file.get(old.file, "")
            differences.append(Difference(change, old.file, what, old.statement, successor))
    known = set(map(identity, baseline.certificates))
    return differences + [
        Difference("new", new.file, "not in the baseline", now=new.statement)
        for new in facts
        if known.isdisjoint((new.subject, new.statement))
    ]


def compare_claims(baseline: Baseline, checked: Sequence[Checked], whole: bool) -> list[Difference]:
    """If these claims are the `whole`, any other recorded claim is lost."""
    records = {record.key: record for record in covered(baseline, checked, whole)}
    differences: list[Difference] = []
    for claim in checked:
        if key(claim) in records:
            differences += compare_claim(records.pop(key(claim)), claim)
        else:
            differences.append(Difference("new", claim.id, "the claim is not in the baseline"))
    for record in records.values():
        what = f"the theorem of {record.file} is gone" if record.file else "the claim is gone"
        differences.append(Difference("lost", record.id, what))
    return differences


def compare_claim(old: Record, checked: Checked) -> Iterator[Difference]:
    """A claim that holds for all sizes is at least as strong as at any recorded ones.

    But its other findings need not imply the recorded ones, nor need those at larger sizes. So the
    claim is checked again at the recorded sizes.
    """
    sizes = checking.read_settings(old.sizes)
    now = checking.settings_text(checked.sizes) or "no sizes"
    smaller = any(name not in checked.sizes or checked.sizes[name] < sizes[name] for name in sizes)
    if smaller and checked.scope != "all sizes":
        yield Difference("weaker", old.id, "it was checked at smaller sizes", old.sizes, now)
        return
    findings = list(checked.results)
    if not checked.error and not sizes.items() <= checked.sizes.items():
        try:
            (again,) = checking.check_many({old.id: sizes})
        except InputError as error:
            what = f"the recorded sizes cannot be checked: {error}"
            yield Difference("lost", old.id, what, old.sizes, now)
            return
        by_lean = [finding for finding in findings if finding.evidence == "lean"]
        findings = [*again.results, *by_lean]
        if not smaller:
            what = "it was checked at larger sizes too"
            yield Difference("stronger", old.id, what, old.sizes, now)
    yield from compare_findings(old, findings)


def compare_findings(old: Record, findings: Sequence[Finding]) -> Iterator[Difference]:
    entries = {finding.name: entry(finding) for finding in findings}
    for recorded in old.results:
        if recorded.name in entries:
            yield from compare_entry(old.id, recorded, entries.pop(recorded.name))
        else:
            hint = "; it needs --lean" if recorded.evidence == "lean" else ""
            what = f"the result {recorded.name} is gone{hint}"
            yield Difference("lost", old.id, what, recorded.statement)
    for new in entries.values():
        yield Difference("new", old.id, new.name, now=new.statement)


def compare_entry(id: str, old: Entry, new: Entry) -> Iterator[Difference]:
    before, after = (f"{one.verdict}, {one.evidence}: {one.statement}" for one in (old, new))
    gain = STRENGTH.index(new.evidence) - STRENGTH.index(old.evidence)
    newly_proved = (old.verdict, new.verdict) == ("unchecked", "proved")
    reworded = new.statement != old.statement
    certified = [] if new.evidence == "lean" else list(compare_certified(id, old, new))
    losses = [difference for difference in certified if difference.fails]
    if gain < 0:
        yield Difference("weaker", id, f"{old.name} rests on weaker evidence", before, after)
    elif old.verdict != new.verdict and not newly_proved:
        yield Difference("changed", id, f"{old.name} has another verdict", before, after)
    elif losses:
        yield from losses
    elif reworded and new.evidence == "lean":  # Those words are the theorem that Lean checked.
        yield Difference("changed", id, f"{old.name} states something else", before, after)
    elif gain or certified:
        yield Difference("stronger", id, old.name, before, after)
    elif reworded and not old.certified:
        what = f"{old.name} has other words, and no certified statement to compare"
        yield Difference("reworded", id, what, before, after)


def compare_certified(id: str, old: Entry, new: Entry) -> Iterator[Difference]:
    index = by_identity(new.certified)
    known = set(map(identity, old.certified))
    others = [
        one.statement for one in new.certified if known.isdisjoint((one.subject, one.statement))
    ]
    for recorded in old.certified:
        change, now = fate(recorded, index)
        if change != "same":
            successor = now or "; ".join(others[:SHOWN_SUCCESSORS])
            what = f"what {old.name} certified"
            yield Difference(change, id, what, recorded.statement, successor)
