"""Certificates of weights: what is accepted, and the reason when one condition is broken."""

from dataclasses import replace

import pytest

from certificates.checker import verify
from certificates.errors import Rejected
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from certificates.weights.parts import Parts
from certificates.weights.perceptrons import Weighted
from certificates.weights.tallies import Tallied
from certificates.weights.tree import Branch, Leaf
from symbolic.language.text import read
from tests.certificates.weights.examples import (
    AND,
    BOTH,
    MAJORITY,
    SPLIT,
    bounding,
    tallied,
    weighing,
)

WHOLE = Leaf((0, 1, 2), (1, 1, 2))


def test_sound_certificates_of_weights():
    for nodes in (SPLIT, (WHOLE,)):
        assert (
            verify(weighing(nodes=nodes)).text
            == "the least sum of |weights| at order <= 1 of [a and b] on cells a, b = 2"
        )
    verify(weighing(parts=Parts((BOTH,)), figures=(1, 2), nodes=(Leaf((0, 1), (1, 1)),)))
    # {first} and {both} give w_second >= 1, and row 2 says that w_first >= w_second.
    verify(
        weighing(
            parts=Parts((BOTH,), ((1, 1),)), figures=(1, 3), nodes=(Leaf((0, 1, 2), (2, 2, 1)),)
        )
    )
    verify(tallied("[12; 4,4,4,2,2]", (-6, 2, 2, 2, 1, 1)))
    verify(tallied("5*a - 7*b < -1", (-1, -1, 2)))
    verify(tallied(f"{2**80}*a + b > 3", (-4, 2**80, 1)))


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (weighing(order=-1), "an order is in 0..2"),
        (weighing(order=3), "an order is in 0..2"),
        (weighing(needed=-1), "an order is in 0..2"),
        (weighing(needed=3), "an order is in 0..2"),
        (weighing(needed=2), "order: .*it proves 0, but 2"),
        (
            weighing(trade=(Dual((0, 1, 2, 3), (-1, 1, 1, -1)),)),
            "trade: .*rejected by the predicate",
        ),
        (weighing(lower=-1, nodes=None), "a lower bound of 0"),
        (weighing(nodes=None), "a positive one with a tree"),
        (weighing(above=None), "come together"),
        (weighing(upper=None), "come together"),
        (weighing(lower=0), "a lower bound of 0"),
        (weighing(lower=1, nodes=None), "a positive one with a tree"),
        (weighing(upper=3), "sum to 2, but 3"),
        (weighing(nodes=(Branch((1, 2), (1,), 0), *SPLIT[1:])), "2 terms have 1 factors"),
        (weighing(nodes=(Leaf((0, 1), (1, 1, 2)),)), "each with a positive multiplier"),
        (
            weighing(
                lower=3,
                parts=Parts((BOTH,), ((1, 1),)),
                figures=(1, 3),
                nodes=(Leaf((0, 1, 2), (2, 2, 1)),),
            ),
            "it proves 2, but 3",
        ),
        (
            weighing(
                read("t >= 3", "t=3"),
                upper=9,
                above=Weighted(Parts(), Tallied(Perceptron((0, 1), (-10, 3)))),
            ),
            "wrong sign",
        ),
        (weighing(lower=0, nodes=None, upper=1), "sum to 2, but 1"),
        (
            weighing(upper=1, above=Weighted(Parts((BOTH,)), Perceptron((0, 1), (-2, 1)))),
            "sum to 2, but 1",
        ),
        (
            weighing(upper=1, above=Weighted(Parts(), Perceptron((0, 3), (-1, 1)))),
            "has order 2, but 1",
        ),
        (
            weighing(above=Weighted(Parts(), Perceptron((0, 1, 2), (-1, 1, 1)))),
            "accepts figure {a}",
        ),
        (weighing(lower=3), r"node 3 \(leaf\): it proves 2, but 3"),
        (weighing(order=2, nodes=(WHOLE,)), "it proves 1, but 2"),
        (weighing(read("a or b"), above=None, upper=None), "it proves 0"),
        (weighing(read("a and b", given="a")), "figure {b} is outside the promise"),
        (weighing(figures=(1, 2, 4)), "outside the box"),
        (weighing(parts=Parts(sizes=((1,), (1, 1)))), "do not add up"),
        (weighing(parts=Parts(sizes=((1,),))), "do not add up"),
        (
            weighing(read("a and not b"), upper=None, above=None, parts=Parts((BOTH,))),
            "differs from another",
        ),
        (weighing(nodes=()), "ends early"),
        (weighing(nodes=SPLIT[:2]), "ends early"),
        (weighing(nodes=(*SPLIT, WHOLE)), "goes on after"),
        (weighing(nodes=(SPLIT[0], SPLIT[2], SPLIT[2])), "node 2 .*it proves 1"),
        (weighing(nodes=(Branch((1,), (1,), -1), *SPLIT[1:])), "node 3 .*it proves 1"),
        (weighing(nodes=(Branch((1,), (1,), 1), *SPLIT[1:])), "node 2 .*it proves 0"),
        (weighing(nodes=(Branch((3,), (1,), 0), *SPLIT[1:])), "number 3 is no term"),
        (weighing(nodes=(Branch((1,), (1, 1), 0), *SPLIT[1:])), "1 terms have 2 factors"),
        (
            weighing(nodes=(SPLIT[0], SPLIT[0], WHOLE, WHOLE, Leaf((0, 2, 4), (1, 1, 1)))),
            "not among the 4 in force",
        ),
        (weighing(nodes=(Leaf((0, 1, -1), (1, 1, 2)),)), "not among the 3 in force"),
        (weighing(nodes=(Leaf((0, 1, 2), (1, 1)),)), "each with a positive multiplier"),
        (weighing(nodes=(Leaf((0, 1, 2), (1, 1, -2)),)), "each with a positive multiplier"),
        (weighing(nodes=(Leaf((), ()),)), "one row or more"),
        (weighing(nodes=(Leaf((0, 1), (1, 1)),)), "it proves 0"),
        (weighing(figures=(1, 3), nodes=(Leaf((0, 1, 2), (2, 2, 1)),)), "not among the 2"),
        (
            weighing(
                figures=(1, 3), nodes=(Leaf((0, 1, 2), (2, 2, 1)),), parts=Parts(sizes=((1,), (1,)))
            ),
            "among the 2",
        ),
        (
            weighing(
                MAJORITY,
                1,
                0,
                3,
                None,
                (Leaf((0, 1, 2), (1, 1, 1)),),
                (1, 3),
                Parts(sizes=((1, 2),)),
                None,
            ),
            "the 2",
        ),
        (tallied("[12; 4,4,4,2,2]", (-7, 2, 2, 2, 1, 1)), "wrong sign where the votes' form is 0"),
        (tallied("[12; 4,4,4,2,2]", (-6, 2, 2, 2, 1, 2)), "wrong sign where the votes' form is -2"),
        (tallied("5*a - 7*b < -2", (-1, -1, 2)), "wrong sign"),
        (tallied("a + b >= 2", (-(2**64), 2**63, 2**63 - 1)), "wrong sign"),
        (tallied("a + b >= 2", (-2, 1, 1), given="a"), "one linear inequality without a promise"),
        (tallied("a + b == 2", (-2, 1, 1)), "one linear inequality"),
        (tallied("a * b >= 1", (-1, 1)), "one linear inequality"),
        (tallied("a + b >= 2", (-1, 1), terms=(0, 3)), "degree <= 1"),
    ],
)
def test_unsound_certificates_of_weights(certificate, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate)


XOR = read("a ^ b")
TRADE = (Dual((0, 1, 2, 3), (-1, 1, 1, -1)),)
NOT_CONSTANT = (Dual((0, 3), (-1, 1)),)


def stated(certificate, steps):
    return verify(replace(certificate, proof=replace(certificate.proof, needed=steps))).text


def test_each_form_of_the_statement():
    assert verify(weighing(lower=1)).text.endswith("on cells a, b is between 1 and 2")
    assert stated(weighing(needed=1), NOT_CONSTANT).endswith("on cells a, b = 2, and its order = 1")
    assert stated(bounding(AND, 1, needed=1), NOT_CONSTANT).endswith(
        "on cells a, b >= 2, and its order >= 1"
    )
    assert stated(weighing(order=2, needed=1, lower=0, nodes=None), NOT_CONSTANT).endswith(
        "and its order >= 1"
    )
    assert stated(bounding(XOR, 1, needed=2, lower=0, nodes=None, trade=TRADE), TRADE) == (
        "no perceptron of order <= 1 computes [a ^ b] on cells a, b: its order is >= 2"
    )


def test_order_zero():
    verify(
        weighing(
            read("t < 9", "t=2"),
            0,
            lower=0,
            upper=0,
            nodes=None,
            above=Weighted(Parts(), Perceptron((), ())),
        )
    )
