"""The pages on claims, and the recorded baseline, keep in step with the claims' modules."""

import re

import pytest

from certificates.checker import verify_text
from proofs import baseline
from proofs.checking import claims
from proofs.claims import CHAPTERS
from proofs.findings.finding import ESSAY, SLIDES
from proofs.lean import audit
from tests.paths import BASELINE, DOCS
from tests.proofs.claims.checked import checked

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
            assert entry.partition("\n")[0].endswith(f"({checked(id).verdict})")
            assert source in CLAIMS[id].source
            assert f"\n    proofs check {id}\n" in entry
    assert sorted(listed) == sorted(id for id, claim in CLAIMS.items() if claim.erratum)


def test_the_table_has_every_claim_with_its_verdict_and_sizes():
    table = page("claims.md").partition("## All claims")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (.*) \| `(\w+)` \| (.*) \| (.*) \| (.*) \|$", table, re.MULTILINE)
    assert [row[1] for row in rows] == list(CLAIMS)
    for title, id, verdict, in_lean, sizes in rows:
        mark = " †" if CLAIMS[id].erratum else ""
        assert title == CLAIMS[id].title + mark
        assert verdict == checked(id).standing
        assert bool(in_lean) == bool(CLAIMS[id].lean)
        assert sizes == "; ".join(
            f"`{n}` {s.default} ({s.least}–{s.most:,})" for n, s in CLAIMS[id].sizes.items()
        )


def test_every_claim_is_in_one_chapter():
    assert [id for ids in CHAPTERS.values() for id in ids] == list(CLAIMS)


@pytest.mark.parametrize("id", audit.THEOREMS)
def test_leans_theorems_take_the_place_of_everything_that_settles_the_claim(id):
    claim = CLAIMS[id]
    assert claim.lean.keys() <= set(audit.THEOREMS[id])
    generalised = {name for names in claim.lean.values() for name in names}
    assert generalised == set(claim.roles.get("repair", claim.roles["theorem"]))


def test_claims_use_only_claims_that_exist():
    assert {used for claim in CLAIMS.values() for used in claim.uses} <= CLAIMS.keys()


def test_every_claim_is_in_the_baseline():
    assert {record.id for record in baseline.read(BASELINE).claims} == CLAIMS.keys()


@pytest.mark.parametrize("kind", ["linear", "algebra"])
def test_the_example_of_a_kind_verifies(kind):
    (text,) = re.findall(r"```json\n(.*?)```", page(f"format/{kind}.md"), re.DOTALL)
    assert verify_text(text).certificate.kind == kind
