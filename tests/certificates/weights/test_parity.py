"""A leaf may fall short by one where the sum of all weights is fixed."""

import json
from dataclasses import replace

import pytest

from certificates.checker import to_data, verify, verify_text
from certificates.errors import InputError, Rejected
from certificates.weights.parts import Parts
from certificates.weights.tree import Branch, Leaf, Parity, Tree
from tests import second_checker
from tests.certificates.weights.examples import AND, BOTH, bounding, weighing

# For `a and b`. Rows 0 to 2 are figures, and rows 3 and 4 are the branches.
TWO, ONE, NOTHING = ((0, 1, 2), (1, 1, 2)), ((0, 2), (1, 1)), ((4,), (1,))
SHORT = Parity(*ONE, floor=3, ceiling=4)


def fixing(leaf=SHORT, between=(2, 2), terms=(1, 2), factors=(1, 1), lower=2, objective="sum"):
    """The leaf has the combination between the two values. The other leaves prove 2."""
    least, most = between
    below, above = Branch(terms, factors, least - 1), Branch(terms, factors, most)
    certificate = bounding(AND, 1, lower=lower, nodes=(below, Leaf(*TWO), above, leaf, Leaf(*TWO)))
    return replace(certificate, statement=replace(certificate.statement, objective=objective))


def between_combinations(floor, ceiling):
    """At the leaf, one combination is at least 2, and another is at most 2."""
    below, above = Branch((1, 2), floor, 1), Branch((1, 2), ceiling, 2)
    return bounding(AND, 1, nodes=(below, Leaf(*TWO), above, SHORT, Leaf(*TWO)))


@pytest.mark.parametrize(
    "certificate",
    [fixing(), fixing(between=(0, 0)), fixing(between=(-2, -2)), fixing(between=(1, 1), lower=1)],
)
def test_parity_gains_a_unit(certificate):
    verify(certificate)
    second_checker.check(json.dumps(to_data(certificate)))


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (fixing(Leaf(*ONE)), "it proves 1, but 2"),
        (fixing(Parity(*NOTHING, 3, 4)), "it proves 0, but 1"),
        (fixing(Parity(*NOTHING, 3, 4), between=(1, 1), lower=1), "it proves 0, but 1"),
        (fixing(between=(1, 1)), "add up to 1"),
        (fixing(between=(2, 3)), "to one value"),
        (fixing(between=(2, 4)), "to one value"),
        (fixing(between=(2, 1)), "to one value"),
        (between_combinations((1, 2), (1, 1)), "to one value"),
        (between_combinations((1, 1), (1, 2)), "to one value"),
        (fixing(factors=(1, 2)), "to one value"),
        (fixing(factors=(2, 2)), "to one value"),
        (fixing(terms=(1,), factors=(1,)), "to one value"),
        (fixing(terms=(0, 1, 2), factors=(1, 1, 1)), "to one value"),
        (fixing(Parity(*ONE, 3, 3), between=(0, 0)), "to one value"),
        (fixing(Parity(*ONE, 4, 4), between=(0, 0)), "to one value"),
        (fixing(Parity(*ONE, 3, 5)), "not among the 5"),
        (fixing(Parity(*ONE, -2, 4)), "not among the 5"),
        (fixing(between=(1, 1), lower=1, objective="greatest"), "only the sum"),
    ],
)
def test_parity_needs_the_whole_sum_at_one_value(certificate, reason):
    with pytest.raises(Rejected, match=f"node 4 .*{reason}"):
        verify(certificate)
    with pytest.raises(second_checker.Refused):
        second_checker.check(json.dumps(to_data(certificate)))


def test_parity_gains_no_more_than_a_unit():
    """The weights 1 and 1 lie in the leaf, so it must not prove 4."""
    nodes = (Branch((1, 2), (1, 1), 1), Leaf((0, 1, 2, 3), (1, 1, 2, 1)))
    nodes += (Branch((1, 2), (1, 1), 2), Parity(*TWO, 3, 4), Leaf((4,), (1,)))
    with pytest.raises(Rejected, match="node 4 .*it proves 2, but 3"):
        verify(bounding(AND, 1, lower=4, nodes=nodes))


def test_on_a_block_the_sum_is_that_of_the_totals():
    both = Leaf((0, 1), (1, 1))
    nodes = (Branch((1,), (1,), 1), both, Branch((1,), (1,), 2), Parity((2,), (1,), 2, 3), both)
    verify(bounding(AND, 1, parts=Parts((BOTH,)), figures=(1, 2), nodes=nodes))


def test_a_leaf_of_a_proof_of_uniqueness_needs_the_parity_of_one_more():
    """The weights 1 and 1 lie in the leaf, and have the parity of the bound itself."""
    nodes = (Branch((1, 2), (1, 1), 1), Leaf((0, 1, 2, 3), (1, 1, 2, 1)))
    nodes += (Branch((1, 2), (1, 1), 2), Parity(*TWO, 3, 4), Leaf((4,), (1,)))
    certificate = weighing(unique=Tree(Parts(), (1, 2, 3), nodes))
    certificate = replace(certificate, statement=replace(certificate.statement, unique=True))
    with pytest.raises(Rejected, match="uniqueness.*node 4 .*add up to 2"):
        verify(certificate)
    with pytest.raises(second_checker.Refused, match="the other parity"):
        second_checker.check(json.dumps(to_data(certificate)))


@pytest.mark.parametrize(
    "change",
    [{"floor": None}, {"floor": 3.0}, {"ceiling": True}, {"ceiling": [4]}, {"rule": "leaf"}],
)
def test_a_malformed_parity_leaf_is_not_read(change):
    data = to_data(fixing())
    data["proof"]["lower"]["nodes"][3] |= change
    with pytest.raises(InputError, match="expected an integer|unknown field"):
        verify_text(json.dumps(data))
    with pytest.raises(second_checker.Refused):
        second_checker.check(json.dumps(data))
