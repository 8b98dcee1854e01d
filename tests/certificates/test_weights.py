"""Certificates of weights written by hand, each with one condition broken."""

import random
import tracemalloc
from contextlib import nullcontext
from dataclasses import replace
from itertools import accumulate, product
from operator import mul

import numpy as np
import pytest

from certificates.checker import Certificate, verify
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Dual
from certificates.order.reductions import Group, Merge
from certificates.order.upper import Perceptron
from certificates.weights.statement import (
    Branch,
    Leaf,
    Parts,
    Proof,
    Statement,
    Tree,
    Weighted,
    divided,
)
from certificates.weights.tallies import Tallied, least_sums, votes
from certificates.weights.tallies import tallied as by_tallies
from proofs import weights
from symbolic.language.text import read

AND, MAJORITY = read("a and b"), read("majority(3)")
BOTH = Merge((Group("t", ("a", "b")),))
TWO = Weighted(Parts(), Perceptron((0, 1, 2), (-2, 1, 1)))
# Rows 0, 1, 2 are the figures {a}, {b}, {a, b}. They add up to w_a + w_b >= 2.
WHOLE = Leaf((0, 1, 2), (1, 1, 2))
# Row 3 is w_a <= 0, which contradicts w_a >= 1; then it is w_a >= 1, which replaces {b}.
SPLIT = (Branch((1,), (1,), 0), Leaf((1, 2, 3), (1, 1, 1)), Leaf((0, 2, 3), (1, 1, 1)))


def weighing(
    predicate=AND,
    order=1,
    needed=0,
    lower=2,
    upper=2,
    nodes=SPLIT,
    figures=(1, 2, 3),
    parts=TWO.parts,
    above=TWO,
    **more,
):
    tree = None if nodes is None else Tree(parts, figures, nodes)
    return Certificate(
        Statement(predicate, order, needed, lower, upper), Proof(lower=tree, upper=above, **more)
    )


def tallied(source, weights, given="", terms=None):
    predicate = read(source, given=given)
    terms = terms or (0, *(2**i for i in range(len(weights) - 1)))
    above = Weighted(Parts(), Tallied(Perceptron(terms, weights)))
    return weighing(
        predicate, 2, lower=0, upper=sum(map(abs, weights[1:])), nodes=None, above=above
    )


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


def test_a_block_has_whole_totals_but_not_whole_means():
    """The lightest weights on this block are 3 and 2, so a tree must not prove the 37 of equal ones."""
    certificate = weights(
        "7*a + 6*b + 4*c + 3*(d > 0) + 2*(d > 1) >= 25", sizes="b=2,c=3,d=2"
    ).verified.certificate
    with pytest.raises(Rejected, match="it proves 36, but 37"):
        verify(replace(certificate, statement=replace(certificate.statement, lower=37)))
    # A branch on a block of two speaks of the total: above 1 it is 2 or more, not 4 or more.
    nodes = (Branch((1,), (1,), 1), Leaf((0, 1, 2), (2, 2, 1)), Leaf((2,), (1,)))
    verify(weighing(parts=Parts((BOTH,)), figures=(1, 2), nodes=nodes))
    with pytest.raises(Rejected, match="node 3 .*it proves 2, but 3"):
        verify(weighing(lower=3, parts=Parts((BOTH,)), figures=(1, 2), nodes=nodes))


def bounding(predicate, order, **more):
    return weighing(predicate, order, upper=None, above=None, **more)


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
        (weighing(nodes=(Leaf((0,) * 9, (1,) * 9),)), "rows of a leaf"),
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


def test_reading_the_votes_takes_a_byte_for_each_pair_of_cells():
    grid = Block("X", 2000, 2000)
    tracemalloc.start()
    try:
        assert votes(Predicate((grid,), ("gt", "X[1,0]", 0)))[:3] == [-1, 0, 1]
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "formula", [1, "a", ("eq", "a", 1), ("gt", "a", ("mul", "a", "a")), ("gt", ("abs", "a"), 0)]
)
def test_only_a_linear_inequality_has_votes(formula):
    assert votes(Predicate((Block("a"),), formula)) is None


def test_tallies_judge_as_a_visit_to_every_point_does():
    chance, verdicts = random.Random(0), []
    for _ in range(600):
        sizes = [chance.randint(1, 3) for _ in range(chance.randint(0, 3))]
        given = [chance.randint(-3, 3) for _ in range(len(sizes) + 1)]
        scale = chance.choice([1, 1, 2, 2**58, 2**59, 2**60, 2**61, 2**70])
        found = [vote * scale + chance.choice([0, 0, 1, -1, scale, -2 * scale]) for vote in given]
        retina = tuple(map(Block, "abc", sizes))
        form = (
            "add",
            given[0],
            *(("mul", vote, block.name) for vote, block in zip(given[1:], retina, strict=True)),
        )
        predicate, terms = (
            Predicate(retina, ("ge", form, 0)),
            [0, *accumulate([n + 1 for n in sizes], mul, initial=1)],
        )
        used = {term: weight for term, weight in zip(terms, found, strict=False) if weight}
        points = product([1], *(range(size + 1) for size in sizes))
        right = all(
            (sum(map(mul, given, t)) >= 0) == (sum(map(mul, found, t)) >= 0) for t in points
        )
        with nullcontext() if right else pytest.raises(Rejected, match="wrong sign"):
            assert by_tallies(
                predicate, Tallied(Perceptron(tuple(used), tuple(used.values())))
            ) == any(found[1:])
        verdicts.append(right)
    assert 100 < sum(verdicts) < 500


def test_a_tally_that_no_coalition_gives_stays_above_all_sums():
    *_, least = least_sums([2, -2], np.array([-5, -7]))
    assert least[::2].tolist() == [-7, -12, -5]
    assert least[1::2].min() > 12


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


def test_a_branch_on_the_constant():
    """Row 0 makes the constant negative, and row 4 is the branch."""
    nodes = (Branch((0,), (1,), -1), Leaf((1, 2, 3), (1, 1, 2)), Leaf((0, 4), (1, 1)))
    verify(weighing(figures=(0, 1, 2, 3), nodes=nodes))


def test_sums_past_64_bits():
    verify(weighing(nodes=(Leaf((0, 1, 2), (2**70, 2**70, 2**71)),)))
    with pytest.raises(Rejected, match="it proves 0"):
        verify(weighing(nodes=(Leaf((0, 1, 2), (2**70, 2**70, 2**71 + 2**64)),)))
    verify(
        bounding(
            read("t == 80", "t=80"), 40, lower=1, figures=(79, 80), nodes=(Leaf((0, 1), (1, 1)),)
        )
    )


def test_parts_are_numbered_only_where_there_are_several():
    assert divided(read("a > b", "a=3,b=2"), Parts(sizes=((1, 2), (2,)))).axes == {
        "a#1": 1,
        "a#2": 2,
        "b": 2,
    }
