"""What each kind charges for some examples stays as it is, and so do its limits.

A higher charge may refuse a file that an earlier release accepted, and a lower one may admit hours of work. After a
deliberate change, `python -m tests.certificates.test_charges` rewrites kind_charges.txt.
"""

import json
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import pytest

from certificates import algebra, limits, separability
from certificates.checker import Certificate, verify
from certificates.errors import Rejected
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from certificates.weights.statement import Branch, Leaf, Parts
from symbolic.language.text import read
from tests.certificates import test_algebra, test_linear
from tests.certificates.test_approximation import approximating
from tests.certificates.test_monotone import THREE, TRUE, claim
from tests.certificates.test_weights import bounding, tallied, weighing

CHARGES = Path(__file__).with_name("kind_charges.txt")
MODULES = (
    "monotone",
    "linear",
    "algebra",
    "relations",
    "separability",
    "weights",
    "tallies",
    "approximation",
)


def ones(bits):
    return 2**bits - 1


def margins(size, lower, witnesses):
    data = separability.Data(
        ("x", "y"), ("a", "b", "c"), 3, ((-size, 0, 1, 2), (0, 0, 1, 1)), (0, 1, 2, 2)
    )
    stated = tuple(
        separability.Margin(classes, lower, Fraction(99)) for classes in ((0, 2), (0, 1, 2))
    )
    proof = separability.Proof(
        tuple(separability.Witness((0, 2, 3), (2, 0, 0), *parts) for parts in witnesses)
    )
    return Certificate(separability.Statement(data, stated), proof)


def branched(factor, cut, multiplier):
    nodes = (
        Branch((1, 2), (factor, 1), cut),
        Leaf((0, 1, 2), (1, 1, multiplier)),
        Leaf((0,), (1,)),
    )
    return weighing(read("a > b", "a=600,b=4"), 2, nodes=nodes, upper=None, above=None)


LONG, NAMES = "n" * 32, tuple(f"w{i}" for i in range(20))
ROWS = [
    ("gt", ("add", ("mul", ones(1024), "w"), "v"), 0),
    ("ge", ("mul", 3, ("add", "v", 1)), 0),
    "w > v",
]
EXAMPLES = {
    "monotone: small": TRUE,
    "monotone: long parts": claim(
        Predicate((Block(LONG, 3),), ("gt", LONG, ones(60))), read("a + b > 0", "a=3,b=3"),
        ("add", LONG, ones(128), -ones(128)), 0,
    ),
    "monotone: no values": claim(THREE, Predicate((), 1)),
    "linear: small": test_linear.certificate(test_linear.CHAIN, ["v > 2"], ((2, 1, 1),), (1, 3)),
    "linear: long": test_linear.certificate(ROWS, ["v > w"] * 2, ((ones(512), 0, 1, 1),) * 2, (ones(1019), "1/15")),
    "linear: no unknowns": test_linear.certificate([("gt", 1, 0)], [("gt", 1, 0)], ((1, 1),), (), ()),
    "algebra: small": test_algebra.certificate([], "a**2 + b**2 >= 2*a*b", [algebra.Term(1, test_algebra.GAP)]),
    "algebra: a premise that is zero": test_algebra.certificate(["a == a"], "a == a", (), (1, 1)),
    "algebra: long": test_algebra.certificate(
        [("gt", ("derivative", ("pow", ("add", "w0", "w1", ones(2048)), 4), "w0"), 0), ("ge", 1, 1), ("ge", 1, 0)],
        "w0 == w0", (), ["7/5"] * 20, algebra.Term(), NAMES,
    ),
    "separability: small": margins(1, Fraction(0), [((1, 1, 1),)] * 2),
    "separability: long weights": margins(ones(512), Fraction(1, 999), [((1, 1, 1), ((1, -ones(1024), 1),))] * 2),
    "separability: long multipliers": margins(1, Fraction(0), [((1, ones(1536), 1), ((1, 1, 1),) * 3)] * 2),
    "weights: small": weighing(),
    "weights: one leaf": weighing(nodes=(Leaf((0, 1, 2), (1, 1, 2)),)),
    "weights: a long factor": branched(-ones(1007), 1, 1),
    "weights: a long cut and multiplier": branched(1, -ones(495), -ones(1024)),
    "weights: long terms": weighing(read("parity(1029)"), 510, figures=tuple(range(65)), upper=None, above=None),
    "weights: long terms in a leaf": bounding(read("parity(600)"), 300, nodes=(Leaf((0,), (1,)),)),
    "weights: order 0": bounding(THREE, 0, nodes=(Branch((0,), (ones(512),), 0),)),
    "weights: many parts": weighing(read("parity(70)"), parts=Parts(sizes=((1,) * 70,)), upper=None, above=None),
    "tallies: small": tallied("[12; 4,4,4,2,2]", (-6, 2, 2, 2, 1, 1)),
    "tallies: long weights": tallied("a - b >= 1", (-ones(510), ones(508), -ones(509))),
    "tallies: a bit short of long": tallied("a + b >= 1", (-1, 2**59 - 1, 2**59 - 1)),
    "tallies: a long constant": tallied("a + b >= 0", (-ones(512), 1, 1)),
    "approximation: small": approximating(),
    "approximation: a long denominator": approximating(denominator=ones(2048)),
    "approximation: long": approximating(
        read("majority(9)"), upper=2, numerator=Perceptron((1, 2), (ones(443), -ones(443))), denominator=ones(512)
    ),
    "approximation: a bit short of long": approximating(numerator=Perceptron((0,), (ones(449),)), lower=Dual((), ())),
}  # fmt: skip


def charges(certificate):
    """For each limit that one of these modules tests: the limit, and the greatest amount."""
    found, require = {}, limits.require

    def record(what, amount, limit):
        caller = sys._getframe(1).f_globals["__name__"].removesuffix(".statement")
        if (module := caller.rpartition(".")[2]) in MODULES:
            key = f"{module}: {what} <= {limit}"
            found[key] = max(int(amount), found.get(key, 0))
        require(what, amount, limit)

    with patch.object(limits, "require", record), suppress(Rejected):
        verify(certificate)
    return found


@pytest.mark.parametrize("name", EXAMPLES)
def test_charges(name):
    assert charges(EXAMPLES[name]) == json.loads(CHARGES.read_text())[name]


if __name__ == "__main__":
    CHARGES.write_text(
        json.dumps({name: charges(example) for name, example in EXAMPLES.items()}, indent=1) + "\n"
    )
