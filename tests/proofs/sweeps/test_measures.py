"""Which certificates answer a sweep's measure."""

import pytest

from proofs import weights
from proofs.sweeps.measures import WEIGHTS


@pytest.mark.parametrize(
    ("objective", "answers"), [("sum", True), ("greatest", False), ("quota", False)]
)
def test_the_least_weight_is_answered_only_by_a_least_sum(objective, answers):
    unsearched = weights("a and (b or c)", time_limit=0).verified.certificate
    certificate = weights("a and (b or c)", minimise=objective).verified.certificate
    assert WEIGHTS.answers(certificate, unsearched) == answers
