"""The greatest weight and the quota, and whether least weights are unique."""

from dataclasses import replace

import numpy as np
import pytest

from certificates.checker import Certificate, verify
from certificates.errors import Rejected
from certificates.order.upper import Perceptron
from certificates.weights import tree
from certificates.weights.objectives import least_measure, measure
from certificates.weights.parts import Parts
from certificates.weights.perceptrons import Weighted
from certificates.weights.tree import Branch, Leaf, Pinned, Tree, implied, pinned
from symbolic.language.text import read
from tests.certificates.weights.examples import BOTH, TWO, weighing

COUNTS = np.array([0, 3, 1], object)
ALL_THREE = Leaf((0, 1, 2), (1, 1, 2))
A_AT_LEAST_1, B_AT_LEAST_1 = (1, 2), (0, 2)  # rows whose sum says so
ONLY_ONES = (
    Branch((1,), (1,), 0),
    Leaf((*A_AT_LEAST_1, 3), (1, 1, 1)),
    Branch((1,), (1,), 1),
    Branch((2,), (1,), 0),
    Leaf((*B_AT_LEAST_1, 5), (1, 1, 1)),
    Branch((2,), (1,), 1),
    Pinned(),
    Leaf((*A_AT_LEAST_1, 6), (1, 1, 1)),
    Leaf((*B_AT_LEAST_1, 4), (1, 1, 1)),
)


def changed(certificate, statement=None, **proof):
    return Certificate(
        replace(certificate.statement, **statement or {}), replace(certificate.proof, **proof)
    )


def unique(nodes=ONLY_ONES, parts=TWO.parts, figures=(1, 2, 3), **statement):
    return changed(weighing(), {"unique": True, **statement}, unique=Tree(parts, figures, nodes))


def rival(second):
    """Under the promise, a and b are equal, so either may carry the weight."""
    first = Weighted(Parts(), Perceptron((0, 1), (-1, 1)))
    leaf = (Leaf((0, 1), (1, 1)),)
    least = weighing(read("a and b", given="a == b"), 1, 0, 1, 1, leaf, (0, 3), above=first)
    return changed(least, {"unique": False}, second=second)


@pytest.mark.parametrize(("objective", "value"), [("sum", 10), ("greatest", 4), ("quota", 7)])
def test_measures(objective, value):
    assert measure(objective, COUNTS, np.array([-7, 2, -4], object)) == value
    assert measure(objective, COUNTS[:0], COUNTS[:0]) == 0


@pytest.mark.parametrize(
    ("objective", "factors", "bound", "least"),
    [
        ("sum", [0, 6, -1], 7, 4),
        ("greatest", [0, 2, -1], 7, 3),
        ("greatest", [0, 2, -1], 6, 2),
        ("quota", [-2, 0, 0], 7, 4),
        ("greatest", [1, 2, 1], 7, 0),
        ("quota", [2, 0, -1], 7, 0),
        ("quota", [2, 1, 0], 7, 0),
        ("greatest", [0, 0, 0], 0, 0),
        ("quota", [0, 0, 0], 1, None),
        ("greatest", [0, 0, 0], 1, None),
    ],
)
def test_what_an_inequality_implies(objective, factors, bound, least):
    assert least_measure(objective, COUNTS, np.array(factors, object), bound) == least


@pytest.mark.parametrize(
    ("objective", "least", "leaf", "words"),
    [
        ("greatest", 1, ALL_THREE, "maximum of |weights|"),
        ("quota", 2, Leaf((0, 1, 2), (1, 1, 1)), "|quota|"),
    ],
)
def test_other_objectives(objective, least, leaf, words):
    certificate = changed(
        weighing(lower=least, upper=least, nodes=(leaf,)), {"objective": objective}
    )
    expected = f"the least {words} at order <= 1 of [a and b] on cells a, b = {least}"
    assert verify(certificate).text == expected
    with pytest.raises(Rejected, match="lower bound"):
        verify(changed(certificate, {"lower": least + 1}))
    with pytest.raises(Rejected, match=f"upper bound: .* is {least}, but"):
        verify(changed(certificate, {"upper": least + 1}))


def test_uniqueness_is_stated():
    assert verify(unique()).text.endswith("= 2, for exactly one choice of weights")
    second = Weighted(Parts(), Perceptron((0, 2), (-1, 1)))
    assert verify(rival(second)).text.endswith("= 1, for more than one choice of weights")


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (changed(weighing(), {"objective": "mean"}), "the objective is one of"),
        (changed(weighing(), {"unique": True}), "come with a tree"),
        (changed(weighing(), {"unique": False}), "come with a tree"),
        (changed(unique(), {"unique": None}), "come with a tree"),
        (changed(unique(), {"unique": False}), "come with a tree"),
        (changed(unique(), second=TWO), "come with a tree"),
        (unique(lower=1), "only where the bounds meet"),
        (unique(lower=3), "only where the bounds meet"),
        (weighing(nodes=(Pinned(),)), "a lower bound has no pinned leaf"),
        (unique((Pinned(),)), "unknown 1 is not held"),
        (unique((*ONLY_ONES[:3], Pinned(), ONLY_ONES[-1])), "unknown 2 is not held"),
        (unique((*ONLY_ONES[:-1], Pinned())), "a second leaf is pinned"),
        (unique(ONLY_ONES[:-1]), "leaves a gap"),
        (unique((ALL_THREE,)), "uniqueness: node 1"),
        (unique(parts=Parts((BOTH,), ((1, 1),))), "merges nothing"),
        (rival(Weighted(Parts(), Perceptron((1, 0), (1, -1)))), "the same weights"),
        (rival(Weighted(Parts((), ((1,), (1,))), Perceptron((0, 1), (-1, 1)))), "different parts"),
        (rival(TWO), "second solution: the weights sum to 2"),
        (rival(Weighted(Parts(), Perceptron((2,), (1,)))), "second solution: "),
    ],
)
def test_each_condition_is_needed(certificate, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate)


def test_a_block_must_be_cut_and_its_cells_have_no_order():
    above = Weighted(Parts(), Perceptron((0, 1), (-2, 1)))
    leaf = (Leaf((0, 1), (1, 1)),)
    both = weighing(read("t >= 2", "t=2"), nodes=leaf, figures=(1, 2), above=above)
    cut = Tree(Parts((), ((1, 1),)), (1, 2, 3), ONLY_ONES)
    assert verify(changed(both, {"unique": True}, unique=cut))
    with pytest.raises(Rejected, match="a part for each cell"):
        verify(changed(both, {"unique": True}, unique=Tree(Parts(), (1, 2), leaf)))


def test_short_rows_are_summed_exactly_beside_long_ones():
    first = Leaf((*A_AT_LEAST_1, 3), (2**70, 2**70, 1))
    assert verify(weighing(nodes=(Branch((1,), (2**70,), 0), first, ALL_THREE)))
    wrapping = Leaf((0, 1, 2), (2**62, 2**62, 2**62 - 1))
    with pytest.raises(Rejected, match="node 1"):
        verify(weighing(nodes=(wrapping,)))
    rows = np.array([np.array([0, 4]), np.array([0, 2**70], object)])
    assert implied(rows, (2**70, 0), (2**62, 1), np.array([0, 1], object), "sum") == -(
        -(2**132) // (2**64 + 2**70)
    )


def test_another_quota_is_no_second_solution():
    first, second = (Weighted(Parts(), Perceptron((0, 1, 2), (-q, 1, 1))) for q in (1, 2))
    predicate, leaf = read("a and b", given="a == b"), (Leaf((0, 1), (1, 1)),)
    least = weighing(predicate, 1, 0, 1, 1, leaf, (0, 3), above=first)
    with pytest.raises(Rejected, match="the same weights"):
        verify(changed(least, {"unique": False, "objective": "greatest"}, second=second))


@pytest.mark.parametrize(
    "in_force",
    [
        [([0, 1], 3), ([0, -1], -4)],
        [([0, 1], 3), ([0, -1], 3)],
        [([0, 1], 3), ([1, -1], -3)],
        [([0, 1], 3), ([0, 1], -3)],
        [([1, 0], 3), ([-1, 0], -3)],
        [([0, 2], 3), ([0, -1], -3)],
        [([0, 1, 1], 3), ([0, -1, -1], -3)],
    ],
)
def test_only_a_floor_and_an_equal_ceiling_pin_a_weight(in_force):
    with pytest.raises(Rejected, match="not held to one value"):
        pinned([(np.array(row, object), bound) for row, bound in in_force], 2)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_product_past_64_bits_does_not_wrap_to_a_contradiction(sign):
    rows, counts = np.array([[0, 2**32]]), np.array([0, 1], object)
    assert implied(rows, [sign * 2**48], [sign * 2**32], counts, "sum") == 2**16


def test_a_long_multiplier_on_a_row_of_zeros():
    assert implied(np.array([[0, 0]]), [1], [2**70], np.array([0, 1], object), "sum") is None


def test_one_whole_block_among_cells_is_refused():
    predicate = read("a and t >= 2", "t=2")
    with pytest.raises(Rejected, match="a part for each cell"):
        tree.unique(predicate, Tree(Parts(), (), (Pinned(),)), 0, 0, "sum")
