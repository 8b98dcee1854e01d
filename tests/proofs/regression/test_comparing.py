"""Baselines know a statement by its subject and bounds."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import proofs
from proofs import baseline, checking
from tests.paths import BASELINE
from tests.proofs.claims.checked import checked

# The first release recorded this for the results of `first_release_results`.
FIRST_RELEASE = Path(__file__).with_name("first_release_baseline.json")
# And these for its claims: with --all, with `--set n=20,m=5`, and with --lean.
CLAIM_BASELINES = Path(__file__).with_name("first_release")


def first_release_results():
    return [
        proofs.order("x ^ y"),
        proofs.weights("[3; 2,1,1]"),
        proofs.approx("t > 0", sizes="t=4"),
        proofs.approx("t > 0", sizes="t=4", given="t < 3", unbounded=True),
        proofs.learn([[0], [2]], ["a", "b"]),
        proofs.census(1, jobs=1),
    ]


def changes(recorded, results):
    facts = [baseline.fact(result.verified) for result in results]
    return [difference.change for difference in baseline.compare_certificates(recorded, facts)]


def test_a_baseline_of_the_first_release_still_guards():
    recorded, results = baseline.read(FIRST_RELEASE), first_release_results()
    assert set(changes(recorded, results)) <= {"stronger"}
    assert changes(recorded, []) == ["lost"] * len(results)


@pytest.mark.parametrize("path", [CLAIM_BASELINES / "all_claims.json", BASELINE])
def test_no_recorded_result_of_a_claim_is_lost(path):
    claims = [checked(id) for id in checking.ids()]
    differences = baseline.compare_claims(baseline.read(path), claims, whole=True)
    assert [str(difference) for difference in differences if difference.fails] == []


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("thm3_1 thm3_2 thm5_1 --set n=20,m=5", 0),
        ("thm3_1 thm3_2", 0),
        ("thm3_1 --set n=30", 0),
        ("thm5_1", 1),
    ],
)
def test_larger_sizes_of_the_first_release_are_met_by_them_or_by_all_sizes(cli, words, status):
    recorded = CLAIM_BASELINES / "with_set.json"
    assert cli("check", *words.split(), "--json", "--baseline", recorded)[0] == status


@pytest.mark.needs("lean")
def test_leans_theorems_of_the_first_release_still_stand(cli):
    recorded = CLAIM_BASELINES / "with_lean.json"
    ids = [record.id for record in baseline.read(recorded).claims]
    status, out, err = cli("check", *ids, "--lean", "--json", "--baseline", recorded)
    assert status == 0, err
    assert {json.loads(line)["scope"] for line in out.splitlines()} == {"all sizes"}


def test_the_checkers_wording_plays_no_part():
    results = [proofs.order("x ^ y"), proofs.census(1, jobs=1)]
    facts = [
        replace(baseline.fact(result.verified), statement="in other words") for result in results
    ]
    recorded = baseline.Baseline(certificates=tuple(facts))
    assert changes(recorded, results) == []
    assert changes(recorded, [results[0], proofs.census(2, jobs=1)]) == ["lost", "new"]


def test_an_option_is_part_of_the_subject():
    question = {"sizes": "t=2", "given": "t < 2"}
    bounded = proofs.approx("t > 0", **question)
    recorded = baseline.Baseline(certificates=(baseline.fact(bounded.verified),))
    assert changes(recorded, [proofs.approx("t > 0", **question, unbounded=True)]) == [
        "lost",
        "new",
    ]
