"""Proof regression: a file of the statements that were proved, and what a later run has lost of them."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from math import lcm
from pathlib import Path
from typing import get_args

from certificates.checker import Verified, unique
from certificates.codec import decode, encode, expected
from certificates.errors import InputError, brief, printable, within
from proofs import checking
from proofs.findings.finding import Checked, Evidence, Finding, Verdict
from proofs.notation import number
from proofs.storage import write

FORMAT, VERSION = "perceptron-proofs baseline", 1
STRENGTH = get_args(Evidence)  # weakest first


@dataclass(frozen=True)
class Bound:
    """lower <= a quantity times the denominator <= upper, if there is an upper bound."""

    of: str
    lower: int
    upper: int | None = None
    denominator: int = 1

    def __post_init__(self) -> None:
        if self.denominator < 1:
            raise expected("a positive denominator", self.denominator)

    def inside(self, other: "Bound") -> bool:
        scale = Fraction(other.denominator, self.denominator)
        above = other.upper is None or (
            self.upper is not None and self.upper * scale <= other.upper
        )
        return self.of == other.of and other.lower <= self.lower * scale and above

    def __str__(self) -> str:
        ends = [
            "" if end is None else number(Fraction(end, self.denominator))
            for end in (self.lower, self.upper)
        ]
        return f"{self.of} {'..'.join(ends)}"


@dataclass(frozen=True)
class Fact:
    """A statement in the checker's words. If it has bounds, `subject` is a digest of what they are about."""

    statement: str
    subject: str = ""
    bounds: tuple[Bound, ...] = ()
    file: str = ""  # A label for messages; it is not compared.


@dataclass(frozen=True)
class Entry:
    name: str
    statement: str
    verdict: str
    evidence: str
    certified: tuple[Fact, ...] = ()

    def __post_init__(self) -> None:
        for value, known in ((self.verdict, get_args(Verdict)), (self.evidence, STRENGTH)):
            if value not in known:
                raise expected(f"one of {', '.join(known)}", value)


@dataclass(frozen=True)
class Record:
    id: str
    results: tuple[Entry, ...]
    sizes: str = ""

    def __post_init__(self) -> None:
        checking.read_settings(self.sizes)
        if not self.results:
            raise InputError(f"the claim {brief(self.id)} has no results")


@dataclass(frozen=True)
class Baseline:
    claims: tuple[Record, ...] = ()
    certificates: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Difference:
    """`change` is lost, weaker or changed, which fail; or stronger or new, which pass."""

    change: str
    owner: str  # a claim's id, or a certificate's file
    what: str
    recorded: str = ""
    now: str = ""

    @property
    def fails(self) -> bool:
        return self.change not in ("stronger", "new")

    def __str__(self) -> str:
        sides = (("recorded", self.recorded), ("now", self.now))
        lines = [
            f"{self.change:9} {self.owner}: {self.what}",
            *(f"  {k + ':':9} {text}" for k, text in sides if text),
        ]
        return "\n".join(map(printable, lines))


def read(path: str | os.PathLike[str], missing_ok: bool = False) -> Baseline:
    with within(str(path)):
        try:
            data = json.loads(Path(path).read_bytes(), object_pairs_hook=unique)
        except FileNotFoundError:
            if missing_ok:
                return Baseline()
            raise InputError("there is no such baseline; --update-baseline records one") from None
        except OSError as error:
            raise InputError(error.strerror) from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"not a baseline: {error}") from None
        if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
            raise InputError(f'not a baseline: expected an object with "format": "{FORMAT}"')
        if type(version := data.pop("version", None)) is not int or version != VERSION:
            raise expected(f"baseline version {VERSION}", version)
        baseline: Baseline = decode(data, Baseline)
        if len({record.id for record in baseline.claims}) < len(baseline.claims):
            raise InputError("a claim is recorded twice")
        return baseline


def save(path: str | os.PathLike[str], baseline: Baseline) -> None:
    write(
        path,
        json.dumps({"format": FORMAT, "version": VERSION} | encode(baseline, Baseline), indent=1)
        + "\n",
    )


def fact(verified: Verified, file: str = "") -> Fact:
    kind, statement = verified.certificate.kind, verified.certificate.statement
    if kind == "order":
        about, bounds = ["predicate"], [Bound("order", statement.lower, statement.upper)]
    elif kind == "approximation":
        about, bounds = ["predicate", "error"], [Bound("degree", statement.lower, statement.upper)]
    elif kind == "weights":
        about = ["predicate", "order"]
        bounds = [Bound("sum", statement.lower, statement.upper), Bound("order", statement.needed)]
    elif kind == "separability":
        about, bounds = ["data"], []
        for margin in statement.margins:
            name = f"{'geometric ' * margin.geometric}margin of classes {','.join(map(str, margin.classes))}"
            scale = lcm(margin.lower.denominator, margin.upper.denominator)
            bounds.append(Bound(name, int(margin.lower * scale), int(margin.upper * scale), scale))
    else:
        return Fact(verified.text, file=file)
    data = encode(statement, type(statement))
    subject = sha256(
        json.dumps([kind, *(data[key] for key in about)], sort_keys=True).encode()
    ).hexdigest()[:32]
    return Fact(verified.text, subject, tuple(bounds), file)


def entry(finding: Finding) -> Entry:
    return Entry(
        finding.name,
        finding.statement,
        finding.verdict,
        finding.evidence,
        tuple(map(fact, finding.verified)),
    )


def implies(new: Fact, old: Fact) -> bool:
    return all(any(bound.inside(wanted) for bound in new.bounds) for wanted in old.bounds)


def tighter(new: Fact, old: Fact) -> bool:
    return bool(old.bounds) and implies(new, old) and not implies(old, new)


def fate(old: Fact, facts: Sequence[Fact]) -> tuple[str, str]:
    """What became of a recorded fact, and what stands in its place. No change is the empty text."""
    related = [
        new
        for new in facts
        if new.subject == old.subject and (old.subject or new.statement == old.statement)
    ]
    if any(replace(new, file=old.file) == old for new in related):
        return "", ""
    for new in related:
        if tighter(new, old):
            return "stronger", new.statement
    if not related:
        return "lost", ""
    now, before = (", ".join(map(str, one.bounds)) for one in (related[0], old))
    return "weaker", related[0].statement + f" ({now}; recorded: {before})" * (now != before)


def compare_entry(id: str, old: Entry, new: Entry | None) -> Iterator[Difference]:
    if new is None:
        hint = "; it needs --lean" if old.evidence == "lean" else ""
        yield Difference("lost", id, f"the result {old.name} is gone{hint}", old.statement)
        return
    before, after = (f"{one.verdict}, {one.evidence}: {one.statement}" for one in (old, new))
    gain = STRENGTH.index(new.evidence) - STRENGTH.index(old.evidence)
    fates = (
        []
        if new.evidence == "lean"
        else [(one, *fate(one, new.certified)) for one in old.certified]
    )
    losses = [one for one in fates if one[1] in ("lost", "weaker")]
    improved = any(change == "stronger" for _, change, _ in fates)
    if gain < 0:
        yield Difference("weaker", id, f"{old.name} rests on weaker evidence", before, after)
    elif old.verdict not in (new.verdict, "unchecked" if new.verdict == "proved" else new.verdict):
        yield Difference("changed", id, f"{old.name} has another verdict", before, after)
    elif losses:
        others = [one.statement for one in new.certified if one not in old.certified]
        for one, change, now in losses:
            yield Difference(
                change,
                id,
                f"what {old.name} certified",
                one.statement,
                now or "; ".join(others[:3]),
            )
    elif new.statement != old.statement and not improved:
        yield Difference("changed", id, f"{old.name} states something else", before, after)
    elif gain or improved:
        yield Difference("stronger", id, old.name, before, after)


def compare_claim(old: Record, checked: Checked) -> Iterator[Difference]:
    """A result at larger sizes need not imply the recorded one, so that one is checked again."""
    sizes, now = checking.read_settings(old.sizes), checking.settings_text(checked.sizes)
    if any(
        name not in checked.sizes or checked.sizes[name] < value for name, value in sizes.items()
    ):
        yield Difference(
            "weaker", old.id, "it was checked at smaller sizes", old.sizes, now or "no sizes"
        )
        return
    results = {finding.name: finding for finding in checked.results}
    if checked.ok and not sizes.items() <= checked.sizes.items():
        try:
            (again,) = checking.check_many({old.id: sizes})
        except InputError as error:
            yield Difference(
                "lost", old.id, f"the recorded sizes cannot be checked: {error}", old.sizes, now
            )
            return
        results = {
            f.name: f
            for f in (*again.results, *(f for f in checked.results if f.evidence == "lean"))
        }
        yield Difference("stronger", old.id, "it was checked at larger sizes too", old.sizes, now)
    for one in old.results:
        found = results.pop(one.name, None)
        yield from compare_entry(old.id, one, entry(found) if found else None)
    for finding in results.values():
        yield Difference("new", old.id, finding.name, now=finding.statement)


def compare_claims(baseline: Baseline, checked: Sequence[Checked], whole: bool) -> list[Difference]:
    """Only these claims are compared, unless they are the `whole`: then any other recorded claim is lost."""
    records, differences = {record.id: record for record in baseline.claims}, list[Difference]()
    for one in checked:
        if one.id in records:
            differences += compare_claim(records.pop(one.id), one)
        else:
            differences.append(Difference("new", one.id, "the claim is not in the baseline"))
    return differences + [Difference("lost", id, "the claim is gone") for id in records if whole]


def with_claims(baseline: Baseline, checked: Sequence[Checked], whole: bool) -> Baseline:
    """The baseline with these claims recorded. It keeps the others, unless these are the `whole`."""
    records = {} if whole else {record.id: record for record in baseline.claims}
    for one in checked:
        if not one.ok:
            raise InputError(f"{one.id} failed, so it cannot be recorded")
        records[one.id] = Record(
            one.id, tuple(map(entry, one.results)), checking.settings_text(one.sizes)
        )
    return replace(baseline, claims=tuple(records[id] for id in sorted(records)))


def compare_certificates(baseline: Baseline, facts: Sequence[Fact]) -> list[Difference]:
    """Every recorded statement must follow from one of these, whatever its file is called."""
    by_subject: dict[str, list[Fact]] = {}
    for new in facts:
        by_subject.setdefault(new.subject or new.statement, []).append(new)
    files: Mapping[str, str] = {new.file: new.statement for new in facts}
    differences = []
    for old in baseline.certificates:
        change, now = fate(old, by_subject.get(old.subject or old.statement, ()))
        if change:
            what = "no certificate proves it" if change == "lost" else "the bounds differ"
            differences.append(
                Difference(change, old.file, what, old.statement, now or files.get(old.file, ""))
            )
    known = {old.subject or old.statement for old in baseline.certificates}
    unknown = [new for new in facts if (new.subject or new.statement) not in known]
    return differences + [
        Difference("new", new.file, "not in the baseline", now=new.statement) for new in unknown
    ]


def with_certificates(baseline: Baseline, facts: Sequence[Fact]) -> Baseline:
    return replace(
        baseline, certificates=tuple(sorted(set(facts), key=lambda one: (one.file, one.statement)))
    )
