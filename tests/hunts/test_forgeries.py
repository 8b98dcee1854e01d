"""A slice of the hunt in tests/hunts/forgeries.py, and proof that it can find a fault."""

import pytest

from certificates.order import lower, swaps, upper
from certificates.order.steps import Step
from tests import second_checker
from tests.hunts.forgeries import hunt


def test_no_mutated_certificate_proves_a_false_statement():
    tally, faults = hunt(2000)
    assert faults == []
    for step in Step.__subclasses__():
        assert tally[step.rule, "accepted"] + tally[step.rule, "rejected"] >= 5, step.rule
    assert tally["all", "accepted"] > 100 and tally["all", "rejected"] > 1000


@pytest.mark.parametrize(
    ("module", "check"),
    [(lower, "annihilates"), (upper, "require_signs"), (swaps, "nonzero_product")],
)
def test_the_oracle_alone_notices_a_missing_check(monkeypatch, module, check):
    monkeypatch.setattr(module, check, lambda *_: None)
    monkeypatch.setattr(second_checker, "check", lambda _: None)
    assert any(
        "AssertionError: the order is" in fault
        for seed in range(10)
        for fault in hunt(300, seed)[1]
    )
