"""A slice of the hunt in tests/hunts/kinds.py, and proof that its oracles can find a fault."""

from importlib import import_module

import pytest

from certificates.checker import KINDS
from tests.hunts.kinds import ORIGINALS, hunt


@pytest.mark.parametrize("kind", ORIGINALS)
def test_no_mutated_certificate_proves_a_false_statement(kind):
    tally, faults = hunt(kind, 500)
    assert faults == []
    assert tally["true"] > 10 and tally["rejected"] > 100


@pytest.mark.parametrize("kind", ORIGINALS)
def test_the_oracle_notices_a_checker_that_accepts_everything(monkeypatch, kind):
    monkeypatch.setattr(import_module(KINDS[kind]), "check", lambda *_: None)
    assert any("AssertionError: the statement is false" in fault for fault in hunt(kind, 160)[1])
