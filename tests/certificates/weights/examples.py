"""Certificates of weights, written briefly."""

from certificates.checker import Certificate
from certificates.order.reductions import Group, Merge
from certificates.order.upper import Perceptron
from certificates.weights.parts import Parts
from certificates.weights.perceptrons import Weighted
from certificates.weights.statement import Proof, Statement
from certificates.weights.tallies import Tallied
from certificates.weights.tree import Branch, Leaf, Tree
from symbolic.language.text import read

AND, MAJORITY = read("a and b"), read("majority(3)")
BOTH = Merge((Group("t", ("a", "b")),))
TWO = Weighted(Parts(), Perceptron((0, 1, 2), (-2, 1, 1)))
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


def bounding(predicate, order, **more):
    return weighing(predicate, order, upper=None, above=None, **more)
