"""Baselines know a statement by its subject and bounds."""

from dataclasses import replace
from pathlib import Path

import proofs
from proofs import baseline

# The first release recorded this for the results of `first_release_results`.
FIRST_RELEASE = Path(__file__).with_name("first_release_baseline.json")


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
