"""A baseline: the statements that were proved, without their witnesses."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from certificates.checker import Verified, unique
from certificates.codec import decode, encode, expected
from certificates.errors import InputError, brief, within
from proofs import checking
from proofs.findings.finding import Checked, Evidence, Finding, Verdict
from proofs.regression.ranges import Range, without_ranges
from proofs.storage import files
from proofs.storage.kinds import BASELINE, BASELINE_FORMAT
from proofs.storage.subjects import Bound, bounds, subject

VERSION = 1
STRENGTH = get_args(Evidence)  # weakest first


@dataclass(frozen=True)
class Fact:
    """A certified statement: a digest of its subject, and any bounds on that.

    `statement` has it in the checker's words, for people. The first release recorded no subject
    for a statement without bounds, so there the words identify it.
    """

    statement: str
    subject: str = ""
    bounds: tuple[Bound, ...] = ()
    file: str = ""  # A label for messages; it is not compared.
    ranges: tuple[Range, ...] = ()  # of a theorem's parameters; the subject leaves them out


@dataclass(frozen=True)
class Entry:
    """One finding of a claim."""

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
    """One claim, checked at these sizes."""

    id: str
    results: tuple[Entry, ...]
    sizes: str = ""
    file: str = ""  # It marks a user's theorem. Which file that is in is not compared.

    def __post_init__(self) -> None:
        checking.read_settings(self.sizes)
        if not self.results:
            raise InputError(f"the claim {brief(self.id)} has no results")

    @property
    def key(self) -> tuple[bool, str]:
        """A user's theorem may have the name of one of our claims."""
        return bool(self.file), self.id


@dataclass(frozen=True)
class Baseline:
    claims: tuple[Record, ...] = ()
    certificates: tuple[Fact, ...] = ()


def fact(verified: Verified, file: str = "") -> Fact:
    certificate, ranges = without_ranges(verified.certificate)
    return Fact(verified.text, subject(certificate), bounds(certificate), file, ranges)


def entry(finding: Finding) -> Entry:
    certified = tuple(map(fact, finding.verified))
    return Entry(finding.name, finding.statement, finding.verdict, finding.evidence, certified)


def key(claim: Checked | checking.Task) -> tuple[bool, str]:
    """That of its record."""
    return bool(claim.claim.file), claim.id


def covered(
    baseline: Baseline, run: Sequence[Checked | checking.Task], whole: bool
) -> list[Record]:
    """The records that a run answers for.

    A run of the `whole` answers for all our claims. One with a theorem file answers for all the
    user's theorems, so that none is lost unnoticed together with its file.
    """
    keys = set(map(key, run))
    has_theorems = any(one.claim.file for one in run)
    return [
        old for old in baseline.claims if old.key in keys or (has_theorems if old.file else whole)
    ]


def record(claim: Checked) -> Record:
    if not claim.ok:
        raise InputError(f"{claim.id} failed, so it cannot be recorded")
    entries = tuple(map(entry, claim.results))
    file = Path(claim.claim.file).name
    return Record(claim.id, entries, checking.settings_text(claim.sizes), file)


def with_claims(baseline: Baseline, checked: Sequence[Checked], whole: bool) -> Baseline:
    """The baseline with these claims in the place of the records that they answer for."""
    replaced = {old.key for old in covered(baseline, checked, whole)}
    kept = [old for old in baseline.claims if old.key not in replaced]
    claims = sorted([*kept, *map(record, checked)], key=lambda one: one.key)
    return replace(baseline, claims=tuple(claims))


def with_certificates(baseline: Baseline, facts: Sequence[Fact]) -> Baseline:
    ordered = sorted(set(facts), key=lambda one: (one.file, one.statement))
    return replace(baseline, certificates=tuple(ordered))


def read(path: files.Place) -> Baseline:
    with within(str(path)):
        try:
            text = files.expanded(path).read_bytes()
        except FileNotFoundError:
            raise InputError("there is no such baseline; --update-baseline records one") from None
        except OSError as error:
            raise InputError(error.strerror) from None
        return parse(text)


def parse(text: bytes) -> Baseline:
    try:
        data = json.loads(text, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a baseline: {error}") from None
    if not isinstance(data, dict) or data.pop("format", None) != BASELINE_FORMAT:
        raise InputError(f'not a baseline: expected an object with "format": "{BASELINE_FORMAT}"')
    version = data.pop("version", None)
    if type(version) is not int or version != VERSION:
        raise expected(f"baseline version {VERSION}", version)
    baseline: Baseline = decode(data, Baseline)
    if len({old.key for old in baseline.claims}) < len(baseline.claims):
        raise InputError("a claim is recorded twice")
    return baseline


def save(path: files.Place, baseline: Baseline, *, force: bool = False) -> None:
    data = {"format": BASELINE_FORMAT, "version": VERSION} | encode(baseline, Baseline)
    files.target(path, BASELINE, force=force).write(json.dumps(data, indent=1) + "\n")
