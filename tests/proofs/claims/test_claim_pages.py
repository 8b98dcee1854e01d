"""The pages on claims, and the recorded baseline, keep in step with the claims' modules."""

import re

import pytest

from certificates.checker import verify_text
from proofs import baseline
from proofs.checking import claims
from proofs.findings.finding import ESSAY, SLIDES
from tests.paths import BASELINE, DOCS

CLAIMS = claims()


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_errata_page_has_each_erratum_under_its_text_with_its_command():
    listed = []
    for part in page("errata.md").split("\n## ")[1:]:
        heading, *entries = part.split("\n### ")
        (source,) = (text for text in (ESSAY, SLIDES) if text.lower() == heading.strip().lower())
        for entry in entries:
            id = entry.split("`")[1]
            listed.append(id)
            assert source in CLAIMS[id].source
            assert f"\n    proofs check {id}\n" in entry
    assert sorted(listed) == sorted(id for id, claim in CLAIMS.items() if claim.erratum)


def test_the_table_has_every_claim_with_its_sizes():
    rows = re.findall(r"^\| `(\w+)` \| (.*) \| (.*) \| .* \|$", page("claims.md"), re.MULTILINE)
    assert [row[0] for row in rows] == list(CLAIMS)
    for id, title, sizes in rows:
        mark = " †" if CLAIMS[id].erratum else ""
        assert title == CLAIMS[id].title + mark
        assert sizes == "; ".join(
            f"`{n}` {s.default} ({s.least}–{s.most:,})" for n, s in CLAIMS[id].sizes.items()
        )


def test_claims_use_only_claims_that_exist():
    assert {used for claim in CLAIMS.values() for used in claim.uses} <= CLAIMS.keys()


def test_every_claim_is_in_the_baseline():
    assert {record.id for record in baseline.read(BASELINE).claims} == CLAIMS.keys()


@pytest.mark.parametrize("kind", ["linear", "algebra"])
def test_the_example_of_a_kind_verifies(kind):
    (text,) = re.findall(r"```json\n(.*?)```", page(f"format/{kind}.md"), re.DOTALL)
    assert verify_text(text).certificate.kind == kind
