"""A finding is made only from evidence that holds, and a claim's verdict from its findings."""

from dataclasses import replace

import pytest

from certificates.errors import Rejected
from proofs.findings import finding
from proofs.findings.finding import Checked, Claim, Finding


def checked(*descriptions):
    """Each description is a role, a verdict and perhaps "all", for all sizes."""
    findings = []
    for number, description in enumerate(descriptions):
        role, verdict, *general = description.split()
        one = Finding(f"finding{number}", "", verdict, "certificate", role=role)
        findings.append(one.for_all_sizes() if general else one)
    return Checked("id", Claim("", "", "", list), {}, tuple(findings))


@pytest.mark.parametrize(
    ("descriptions", "standing"),
    [
        (["theorem proved all", "erratum refuted", "illustration unchecked"], "holds, all sizes"),
        (["theorem proved all", "theorem proved"], "holds, stated sizes"),
        (["theorem proved", "lemma proved all"], "holds, stated sizes"),
        (["theorem refuted", "repair proved all"], "holds once repaired, all sizes"),
        (["theorem refuted all", "repair proved"], "holds once repaired, stated sizes"),
        (
            ["theorem refuted", "theorem proved", "repair proved all"],
            "holds once repaired, stated sizes",
        ),
        (["theorem refuted", "theorem proved", "illustration proved"], "false"),
        (["theorem refuted", "repair proved", "repair unchecked"], "open"),
        (["theorem refuted", "theorem unchecked", "repair proved"], "open"),
        (["theorem refuted", "repair proved", "repair refuted"], "false"),
        (["theorem proved", "theorem unchecked"], "open"),
        (["illustration proved", "repair proved"], "open"),
    ],
)
def test_the_verdict_follows_from_the_findings(descriptions, standing):
    assert checked(*descriptions).standing == standing


def test_a_failed_claim_is_open_whatever_it_had_proved():
    failed = replace(checked("theorem proved all"), error="rejected: a later finding")
    assert (failed.verdict, failed.scope) == ("open", "stated sizes")


def test_a_general_theorem_takes_the_place_only_of_what_it_generalises():
    parts = checked("theorem unchecked", "theorem proved", "theorem proved all")

    def standing(*names):
        general = replace(parts.results[-1], generalises=names)
        return replace(parts, results=(*parts.results[:-1], general)).standing

    assert standing() == "open"
    assert standing("finding0") == "holds, stated sizes"
    assert standing("finding0", "finding1") == "holds, all sizes"


@pytest.mark.parametrize("outcomes", [[], [True, False]])
def test_a_run_needs_cases_and_all_must_pass(outcomes):
    with pytest.raises(Rejected, match="cases fail"):
        finding.tested("run", "It always works.", outcomes)
