"""The measure `weights` is the least sum, whatever else a certificate of weights can minimise."""

import pytest

from certificates.checker import to_data, verify_data
from certificates.errors import Rejected
from proofs import weights


def theorem_by(objective, value):
    data = to_data(weights("t >= 1", sizes="t=3", minimise=objective).verified.certificate)
    measure = {"kind": "weights", "family": data["statement"]["predicate"]}
    sentence = {"parameters": [], "claim": ["eq", "#0", value], "measures": [measure]}
    measured = {"rule": "weights", "statement": data["statement"], "proof": data["proof"]}
    argument = {"example": [], "instances": [{"values": [], "measured": [measured]}]}
    theorem = {"statement": {"sentences": [sentence]}, "proof": {"arguments": [argument]}}
    return data | theorem | {"kind": "theorem"}


def test_the_greatest_weight_does_not_pass_for_the_sum(in_process):
    assert verify_data(theorem_by("sum", 3)).text == "weights(t >= 1, t=3) == 3"
    with pytest.raises(Rejected, match="other options"):
        verify_data(theorem_by("greatest", 1))
