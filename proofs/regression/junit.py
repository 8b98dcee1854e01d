"""A JUnit report for CI servers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from certificates.checker import Verified
from certificates.errors import Rejected, printable
from proofs.baseline import Difference
from proofs.checking import status
from proofs.findings.finding import Checked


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
    cases = []
    for one in checked:
        faults = [one.error] * (not one.ok) + losses.pop(one.id, [])
        lines = faults or [f"{f.verdict} ({f.evidence}): {f.statement}" for f in one.results]
        if faults:
            outcome = "error" if status(one) > 1 else "failure"
        else:
            outcome = (
                "skipped" if all(finding.verdict == "unchecked" for finding in one.results) else ""
            )
        cases.append(Case("claims", one.id, outcome, "\n".join(lines)))
    return cases + [Case("claims", id, "failure", "\n".join(lines)) for id, lines in losses.items()]


def certificate_cases(
    outcomes: Sequence[tuple[Path, Verified | Exception]], differences: Sequence[Difference]
) -> list[Case]:
    """A case for each file, and one for each regression."""
    cases = [
        Case("certificates", str(path), "", one.text)
        if isinstance(one, Verified)
        else Case(
            "certificates", str(path), "failure" if isinstance(one, Rejected) else "error", str(one)
        )
        for path, one in outcomes
    ]
    return cases + [
        Case("baseline", one.owner, "failure", str(one)) for one in differences if one.fails
    ]


def junit_text(cases: Sequence[Case]) -> str:
    outcomes = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    counts = {
        key: str(sum(case.outcome == outcome for case in cases))
        for key, outcome in outcomes.items()
    }
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {"name": "proofs", "tests": str(len(cases))} | counts
    )
    for case in cases:
        lines = [printable(line) for line in case.text.split("\n")]
        element = ElementTree.SubElement(
            suite, "testcase", classname=case.group, name=printable(case.name)
        )
        message = {"message": lines[0]} if case.outcome else {}
        ElementTree.SubElement(element, case.outcome or "system-out", message).text = "\n".join(
            lines
        )
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
