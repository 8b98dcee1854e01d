"""A finding is made only from evidence that holds."""

import pytest
import z3

from certificates.errors import Rejected
from proofs import checking
from proofs.findings import finding
from smt import z3_bridge


def test_a_lemma_with_a_counterexample_is_rejected():
    x = z3.Real("x")
    assert finding.lemma("square", "No square is negative.", x * x >= 0).evidence == "z3"
    with pytest.raises(Rejected, match="Z3 does not confirm"):
        finding.lemma("square", "Every square is positive.", x * x > 0)


@pytest.mark.usefixtures("in_process")
def test_a_lemma_that_z3_cannot_decide_is_neither_proved_nor_rejected(monkeypatch):
    monkeypatch.setattr(z3_bridge, "STEP_LIMIT", 1)
    checked = checking.check("thm2_3")
    assert checked.error.startswith("error: Z3 could not decide")
    assert [result.name for result in checked.results] == ["averaged"]


@pytest.mark.parametrize("outcomes", [[], [True, False]])
def test_a_run_needs_cases_and_all_must_pass(outcomes):
    with pytest.raises(Rejected, match="cases fail"):
        finding.tested("run", "It always works.", outcomes)
