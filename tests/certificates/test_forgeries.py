"""A slice of the hunt in tests/hunts/forgeries.py, and proof that it can find a fault."""

from typing import get_args

import pytest

from certificates.order import lower, swaps, upper
from certificates.order import statement as order
from tests import second_checker
from tests.hunts.forgeries import hunt


def test_no_mutated_certificate_proves_a_false_statement():
    tally, faults = hunt(2000)
    assert faults == []
    for step in get_args(order.Step):
        assert tally[step.rule, "accepted"] + tally[step.rule, "rejected"] >= 5, step.rule
    assert tally["all", "accepted"] > 100 and tally["all", "rejected"] > 1000


@pytest.mark.parametrize(
    ("module", "check"), [(lower, "annihilates"), (upper, "agree"), (swaps, "vanishes")]
)
def test_the_oracle_alone_notices_a_missing_check(monkeypatch, module, check):
    monkeypatch.setattr(module, check, lambda *_: True)
    monkeypatch.setattr(second_checker, "check", lambda _: None)
    assert any(
        "AssertionError: the order is" in fault
        for seed in range(10)
        for fault in hunt(300, seed)[1]
    )
