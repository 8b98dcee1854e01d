"""Trees that use a predicate's symmetries, and the second checker of weights."""

import json
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from certificates.checker import to_data, verify, verify_data
from certificates.costs import weights as costs
from certificates.errors import InputError, Rejected, TooLarge
from certificates.weights import symmetries
from certificates.weights.parts import Parts
from certificates.weights.tree import Branch, Leaf, Tree, leaves
from proofs import weights
from symbolic.language.text import read
from tests.certificates.weights.examples import AND, bounding, weighing
from tests.hunts import alterations
from tests.paths import STORED
from tests.second_checker import weights as second

SWAP = ((1, 0),)
# The rows of AND: {a}, {b}, {a, b}. Either a <= 0, which fails; or a >= 1, and so b >= 1 too.
A_LOW, REFUTED = Branch((1,), (1,), 0), Leaf((1, 2, 3), (1, 1, 1))
BY_IMAGE = (A_LOW, REFUTED, Leaf((3, 4), (1, 1)))


def using(group, certificate):
    tree = replace(certificate.proof.lower, symmetries=group)
    return replace(certificate, proof=replace(certificate.proof, lower=tree))


def test_the_second_subtree_has_the_images():
    verify(using(SWAP, weighing(nodes=BY_IMAGE)))
    with pytest.raises(Rejected, match="not among the 4 in force"):
        verify(weighing(nodes=BY_IMAGE))


def test_the_first_subtree_has_no_images():
    with pytest.raises(Rejected, match="node 2 .*not among the 4 in force"):
        verify(using(SWAP, weighing(nodes=(A_LOW, Leaf((0, 2, 4), (1, 1, 1)), BY_IMAGE[2]))))


@pytest.mark.parametrize(("terms", "in_force"), [((1,), 5), ((1, 2), 6)])
def test_a_first_subtree_keeps_the_symmetries_that_fix_its_form(terms, in_force):
    outer = Branch(terms, (1,) * len(terms), 9)
    nodes = (outer, A_LOW, Leaf((1, 2, 4), (1, 1, 1)), Leaf((9,), (1,)))
    with pytest.raises(Rejected, match=f"node 4 .*not among the {in_force} in force"):
        verify(using(SWAP, weighing(nodes=nodes)))


def test_a_second_subtree_keeps_every_symmetry():
    nodes = (A_LOW, REFUTED, A_LOW, Leaf((3, 5), (1, 1)), Leaf((5, 6), (1, 1)))
    verify(using(SWAP, weighing(nodes=nodes)))


def test_equal_parts_are_not_also_sorted():
    """Row 2 says that the first cell is no lighter than the second."""
    nodes, parts = (Leaf((0, 1, 2), (2, 2, 1)),), Parts(sizes=((1, 1),))
    certificate = bounding(read("t == 2", "t=2"), 1, figures=(1, 3), nodes=nodes, parts=parts)
    verify(certificate)
    with pytest.raises(Rejected, match="not among the 2 in force"):
        verify(using(SWAP, certificate))


@pytest.mark.parametrize(
    ("predicate", "group", "reason"),
    [
        (read("a and not b"), SWAP, "where the predicate differs"),
        (read("a and b", given="a >= b"), SWAP, "where the predicate differs"),
        (read("a ^ b"), ((-1, -2),), "negates a cell"),
        (AND, ((0, 0),), "no permutation"),
        (AND, ((1, 0, 2),), "no permutation"),
    ],
)
def test_false_symmetries(predicate, group, reason):
    with pytest.raises(Rejected, match=reason):
        verify(using(group, bounding(predicate, 1, figures=(1, 3), nodes=BY_IMAGE)))


def random_nodes(chance, depth):
    if not depth:
        return [Leaf((), ())]
    terms = tuple(chance.sample([1, 2, 3, 4, 5, 6], chance.randint(1, 3)))
    branch = Branch(terms, tuple(chance.choice([1, 1, -1]) for _ in terms), chance.randint(-1, 0))
    return [branch, *random_nodes(chance, depth - 1), *random_nodes(chance, depth - 1)]


@pytest.mark.parametrize(
    "group", [((1, 2, 0),), ((1, 0, 2), (0, 2, 1)), ((1, 0, 2), (1, 2, 0), (2, 1, 0))]
)
def test_any_weights_have_a_renaming_that_reaches_a_leaf(group):
    """The lemma itself, on random branches. The terms 0..6 are masks, as sets of bits."""
    chance, predicate = Random(0), read("a and b and c")
    every = np.array([(0, *own) for own in product((-1, 0, 1), repeat=6)])
    renamings = [
        every[:, [sum((mask >> i & 1) << cell for i, cell in enumerate(own)) for mask in range(7)]]
        for own in permutations(range(3))
    ]
    for _ in range(20):
        tree = Tree(Parts(), (), tuple(random_nodes(chance, 3)), group)
        reached = np.zeros(len(every), bool)
        for _, _, in_force, _ in leaves(predicate, tree, 2, breaks_symmetry=True):
            rows, bounds = map(np.array, zip(*in_force, strict=True))
            for renamed in renamings:
                reached |= (renamed @ rows.T >= bounds).all(axis=1)
        assert reached.all()


def test_uniqueness_uses_no_symmetries():
    certificate = weights("a and b", unique=True).verified.certificate
    tree = replace(certificate.proof.unique, symmetries=SWAP)
    with pytest.raises(Rejected, match="uses no symmetries"):
        verify(replace(certificate, proof=replace(certificate.proof, unique=tree)))


def test_an_orbit_is_listed_breadth_first():
    powers = np.vstack([np.zeros(3, int), np.eye(3, dtype=int)])
    group = symmetries.term_permutations([(1, 2, 0), (1, 0, 2)], powers)
    rows = symmetries.orbit(np.array([9, 1, 2, 3]), group, earlier=0)
    assert ["".join(map(str, row)) for row in rows] == [
        "9123",
        "9312",
        "9213",
        "9231",
        "9132",
        "9321",
    ]


@pytest.mark.parametrize(("factor", "entries"), [(1, 6), (2**70, 6 * 64)])
def test_the_images_of_all_branches_count_towards_the_limit(factor, entries, monkeypatch):
    branch, refuted = Branch((1,), (factor,), 0), Leaf((1, 2, 3), (factor, factor, 1))
    nodes = (branch, refuted, branch, Leaf((3, 5), (1, 1)), Leaf((0, 1, 2), (1, 1, 2)))
    monkeypatch.setattr(symmetries, "IMAGE_ENTRIES", entries)
    verify(using(SWAP, weighing(nodes=nodes)))
    monkeypatch.setattr(symmetries, "IMAGE_ENTRIES", entries - 1)
    with pytest.raises(TooLarge, match="entries of images"):
        verify(using(SWAP, weighing(nodes=nodes)))


def test_too_many_symmetries(monkeypatch):
    verify(using(SWAP * 128, weighing(nodes=BY_IMAGE)))
    with pytest.raises(TooLarge, match="symmetries of a tree"):
        verify(using(SWAP * 129, weighing(nodes=BY_IMAGE)))
    monkeypatch.setattr(costs.limits, "WORK", 64 * 6 - 1)
    with pytest.raises(TooLarge, match="work to apply the symmetries"):
        costs.tree(AND.box, using(SWAP, weighing()).proof.lower, 1)


def stored(*names):
    return [(STORED / f"weights-{name}.json").read_text(encoding="utf-8") for name in names]


SMALL = stored("symmetries", "branching", "greatest-unique", "quota-second", "order-2", "trade")


@pytest.mark.parametrize("source", SMALL, ids=range(len(SMALL)))
def test_the_second_checker_accepts_stored_ones(source):
    data = json.loads(source)
    assert second.check(data["statement"], data["proof"]) is None


def test_the_second_checker_accepts_every_mutant_that_the_first_does():
    chance, accepted = Random(0), 0
    parents = [*SMALL[:3], json.dumps(to_data(using(SWAP, weighing(nodes=BY_IMAGE))))]
    for _ in range(200):
        data = json.loads(chance.choice(parents))
        try:
            chance.choice([alterations.number, alterations.entry])(chance, data)
            verify_data(data)
        except (IndexError, InputError, Rejected):  # The first means that nothing was changed.
            continue
        accepted += 1
        second.check(data["statement"], data["proof"])
    assert accepted > 5
