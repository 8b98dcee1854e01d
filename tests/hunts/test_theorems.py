"""A slice of the hunt in tests/hunts/theorems.py, and proof that its judge can find a fault."""

import json

import pytest

from certificates.theorem import statement
from tests.hunts.theorems import ORIGINALS, hunt, judge, original


@pytest.mark.parametrize("text", ORIGINALS)
def test_the_judge_agrees_with_each_original(text):
    assert judge(json.loads(original(text))["statement"]) > 0


def test_no_mutated_certificate_proves_a_false_statement():
    tally, faults = hunt(240)
    assert faults == []
    assert tally["true"] > 10 and tally["rejected"] > 100


def test_the_judge_notices_a_checker_that_takes_side_conditions_on_trust(monkeypatch):
    monkeypatch.setattr(statement, "require_valid", lambda *_: None)
    assert any("the statement is false" in fault for fault in hunt(60)[1])
