"""Only the checker makes a verified result, from a candidate or from two results."""

import pytest

from certificates.checker import Certificate, Verified, conjoin, verify
from certificates.errors import Rejected
from certificates.order.statement import Proof, Statement
from certificates.order.upper import Perceptron
from tests.certificates.cases import (
    COMPARISON,
    TRIVIAL,
    XOR,
    above,
    agreement,
    below,
    built,
    curve,
    on,
    verified,
)
from tests.certificates.order.examples import STEP, two_sided


def test_conjoin_takes_each_side_from_its_own_result():
    lower, upper = (
        verified(above(STEP, 1, curve(9, "t")) | {"title": "step"}),
        verified(below(STEP, 1, COMPARISON)),
    )
    both = conjoin(lower, upper)
    assert (both.text, both.certificate.title) == ("the order of [a >= 5] on block a=9 = 1", "step")
    assert verify(both.certificate) == both
    assert conjoin(upper, lower).text.endswith(">= 0")


@pytest.mark.parametrize(
    "other",
    [
        below(on("x y", "x"), 2, TRIVIAL),
        below(on("y x", XOR["formula"]), 2, TRIVIAL),
        below(on("x y=2", XOR["formula"]), 3, TRIVIAL),
        below(on("x y", XOR["formula"], "x"), 2, TRIVIAL),
        agreement("", 1),
    ],
)
def test_conjoin_needs_one_predicate(other):
    for pair in (
        (verified(other), verified(two_sided(2, 2))),
        (verified(two_sided(2, 2)), verified(other)),
    ):
        with pytest.raises(Rejected, match="not on the order of one predicate"):
            conjoin(*pair)


def test_conjoin_needs_orders():
    with pytest.raises(Rejected, match="not on the order of one predicate"):
        conjoin(verified(agreement("", 1)), verified(agreement("", 1)))


def test_only_the_checker_makes_a_result():
    with pytest.raises(TypeError, match="only the checker"):
        Verified(verified(two_sided(2, 2)).certificate, "anything", 0)


def test_what_the_search_cached_is_not_trusted():
    predicate = built(XOR)
    vars(predicate)["table"] = abs(predicate.table)
    with pytest.raises(Rejected, match="accepts figure"):
        verify(Certificate(Statement(predicate, 0, 0), Proof(upper=(Perceptron((0,), (1,)),))))
