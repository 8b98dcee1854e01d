"""A JUnit report for CI servers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from certificates.checker import Verified
from certificates.errors import Rejected, printable
from proofs.checking import status
from proofs.findings.finding import Checked, Finding
from proofs.regression.comparing import Difference


@dataclass(frozen=True)
class Case:
    """`outcome` is failure, error or skipped; empty if the case passed."""

    group: str
    name: str
    outcome: str = ""
    text: str = ""


def claim_cases(checked: Sequence[Checked], differences: Sequence[Difference]) -> list[Case]:
    """A case for each claim, checked or lost."""
    losses: dict[str, list[str]] = {}
    for difference in differences:
        if difference.fails:
            losses.setdefault(difference.owner, []).append(str(difference))
    cases = [claim_case(claim, losses.pop(claim.id, [])) for claim in checked]
    return cases + [Case("claims", id, "failure", "\n".join(lines)) for id, lines in losses.items()]


def claim_case(claim: Checked, losses: Sequence[str]) -> Case:
    """A user's theorem fails unless it holds. One of our claims that is open is skipped."""
    group = claim.claim.file or "claims"
    lines = [claim.standing, *map(finding_line, claim.results)]
    if claim.error:
        outcome = "error" if status(claim) > 1 else "failure"
        return Case(group, claim.id, outcome, "\n".join([claim.error, *losses]))
    if not claim.ok:
        return Case(group, claim.id, "failure", "\n".join([claim.shortfall, *losses]))
    if losses:
        return Case(group, claim.id, "failure", "\n".join(losses))
    return Case(group, claim.id, "skipped" if claim.verdict == "open" else "", "\n".join(lines))


def finding_line(finding: Finding) -> str:
    return f"{finding.verdict} ({finding.evidence}): {finding.statement}"


def certificate_cases(
    outcomes: Sequence[tuple[Path, Verified | Exception]], differences: Sequence[Difference]
) -> list[Case]:
    """A case for each file, and one for each regression."""
    cases = [certificate_case(path, outcome) for path, outcome in outcomes]
    losses = [difference for difference in differences if difference.fails]
    return cases + [Case("baseline", loss.owner, "failure", str(loss)) for loss in losses]


def certificate_case(path: Path, outcome: Verified | Exception) -> Case:
    if isinstance(outcome, Verified):
        return Case("certificates", str(path), "", outcome.text)
    fault = "failure" if isinstance(outcome, Rejected) else "error"
    return Case("certificates", str(path), fault, str(outcome))


def junit_text(cases: Sequence[Case]) -> str:
    counts = Counter(case.outcome for case in cases)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name="proofs",
        tests=str(len(cases)),
        failures=str(counts["failure"]),
        errors=str(counts["error"]),
        skipped=str(counts["skipped"]),
    )
    suite.extend([case_element(case) for case in cases])
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'


def case_element(case: Case) -> ElementTree.Element:
    lines = [printable(line) for line in case.text.split("\n")]
    element = ElementTree.Element("testcase", classname=case.group, name=printable(case.name))
    message = {"message": lines[0]} if case.outcome else {}
    detail = ElementTree.SubElement(element, case.outcome or "system-out", message)
    detail.text = "\n".join(lines)
    return element
