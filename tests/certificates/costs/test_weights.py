"""Short certificates of weights that ask for too much are refused."""

import tracemalloc
from dataclasses import replace

import pytest

from certificates.checker import verify
from certificates.costs import weights as costs
from certificates.errors import TooLarge
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Dual
from certificates.weights.parts import Parts
from certificates.weights.tallies import votes
from certificates.weights.tree import Branch, Leaf, Tree
from symbolic.language.text import read
from tests.certificates.weights.examples import AND, BOTH, SPLIT, bounding, tallied, weighing

STEEP = Branch((1,), (3**250000,), -(3**500000))


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (
            bounding(read(" + ".join(f"x{i}" for i in range(60)) + " > 30"), 30),
            "coordinates of terms",
        ),
        (bounding(read("parity(2**30)"), 2**30), "coordinates of terms"),
        (weighing(parts=Parts((BOTH,) * 5)), "merges: 5"),
        (
            bounding(read("X > 0", "X=4x3"), 12, nodes=(Leaf((0,) * 2049, (1,) * 2049),)),
            "rows of a leaf",
        ),
        (
            bounding(read("parity(2000)"), 2000, nodes=(Leaf((0,), (2**2**19,)),) * 99),
            "work to check the tree",
        ),
        (
            bounding(read("X > 0", "X=4x3"), 12, nodes=(Leaf((0,), (2**400000,)),)),
            "work to check the tree",
        ),
        (weighing(nodes=(STEEP, *SPLIT[:2] * 99)), "work to check the tree"),
        (
            bounding(read("parity(9000)"), 9000, figures=tuple(range(9000))),
            "entries of the inequalities",
        ),
        (tallied(f"{2**40}*a + b > 3", (-1, 1)), "tallies"),
    ],
)
def test_a_small_file_cannot_ask_for_long_work(certificate, reason):
    with pytest.raises(TooLarge, match=reason):
        verify(certificate)


@pytest.mark.parametrize("name", ["lower", "unique"])
def test_a_large_tree_is_refused_before_the_order_and_the_trade_are_checked(name):
    """Neither of those proofs is right, so checking one would give another reason."""
    wrong = (Dual((0,), (1,)),)
    certificate = weighing(needed=1, trade=wrong)
    steep = Tree(Parts(), (1, 2, 3), (STEEP, *SPLIT[:2] * 99))
    statement = replace(certificate.statement, unique=True)
    proof = replace(certificate.proof, needed=wrong, unique=certificate.proof.lower)
    with pytest.raises(TooLarge, match="work to check the tree"):
        verify(replace(certificate, statement=statement, proof=replace(proof, **{name: steep})))


def test_symmetries_cost_work_at_every_branch():
    """The identity adds no image, so the limit on images does not see it."""
    tree = Tree(Parts(), (), (SPLIT[0], Leaf((), ())) * 2**17, ((0, 1),) * 128)
    with pytest.raises(TooLarge, match="work to apply the symmetries"):
        costs.tree(AND.box, tree, 1)


def test_reading_the_votes_takes_a_byte_for_each_pair_of_cells():
    grid = Block("X", 2000, 2000)
    tracemalloc.start()
    try:
        assert votes(Predicate((grid,), ("gt", "X[1,0]", 0)))[:3] == [-1, 0, 1]
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


def test_a_leaf_costs_less_while_its_sums_fit_in_machine_integers():
    box = read("X > 0", "X=3x3").box

    def with_multiplier(multiplier, *branches):
        leaves = (Leaf((0,) * 300, (multiplier,) * 300),) * 5000
        return Tree(Parts(), tuple(range(300)), (*branches, *leaves))

    repeating = Branch((1, 1), (1, 1), 0)
    costs.tree(box, with_multiplier(2**53), 5)
    for tree in (with_multiplier(2**54), with_multiplier(2**53, repeating)):
        with pytest.raises(TooLarge, match="work to check the tree"):
            costs.tree(box, tree, 5)
