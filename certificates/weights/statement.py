"""The least sum of |integer weights| on masks of at most `order` cells, the constant term not counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import Rejected, brief, within
from certificates.meaning.binomial import basis, gain
from certificates.meaning.box import Box
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import formula_text, point_text, predicate_text
from certificates.order.cover import Cover
from certificates.order.reductions import Merge, Restriction, merge, restriction
from certificates.order.statement import Step, Trivial, at_most, follow
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from certificates.weights.tallies import Tallied, tallied

MERGES = 4
ENTRIES = 2**23  # of the inequalities that are in force at once


@dataclass(frozen=True)
class Statement:
    """The predicate's own order is at least `needed`. If that exceeds `order`, there are no weights to bound."""

    predicate: Predicate
    order: int
    needed: int = 0
    lower: int = 0
    upper: int | None = None


@dataclass(frozen=True)
class Parts:
    """Merge interchangeable cells, then cut each block into parts of these sizes. Either may be left out."""

    merges: tuple[Merge, ...] = ()
    sizes: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Weighted:
    parts: Parts
    witness: Perceptron | Sorted | Cover | Tallied

    @property
    def polynomial(self) -> Perceptron:
        return self.witness if isinstance(self.witness, Perceptron) else self.witness.polynomial


@dataclass(frozen=True)
class Branch:
    """An integer combination of the terms' total weights is <= cut in the first subtree and > cut in the second."""

    rule: ClassVar[str] = "branch"
    terms: tuple[int, ...]
    factors: tuple[int, ...]
    cut: int


@dataclass(frozen=True)
class Leaf:
    """Multipliers for inequalities in force, which are numbered: figures, then twins, then branches from the root."""

    rule: ClassVar[str] = "leaf"
    rows: tuple[int, ...]
    multipliers: tuple[int, ...]


@dataclass(frozen=True)
class Tree:
    """The nodes in preorder, and the points whose signs the leaves use."""

    parts: Parts
    figures: tuple[int, ...]
    nodes: tuple[Branch | Leaf, ...]


@dataclass(frozen=True)
class Proof:
    """`needed` is a lower bound's steps as in an order's proof. So is `trade`, for the bound 2."""

    needed: tuple[Step, ...] = (Trivial(),)
    trade: tuple[Step, ...] = ()
    lower: Tree | None = None
    upper: Weighted | None = None


def describe(statement: Statement) -> str:
    subject, order, needed = predicate_text(statement.predicate), statement.order, statement.needed
    if needed > order:
        return f"no perceptron of order <= {order} computes {subject}: its order is >= {needed}"
    lower = formula_text(statement.lower)
    if statement.upper is None:
        bounds = f">= {lower}"
    else:
        upper = formula_text(statement.upper)
        bounds = f"= {lower}" if lower == upper else f"is between {lower} and {upper}"
    own = (
        f", and its order {'=' if needed == order and statement.upper else '>='} {needed}"
        if needed
        else ""
    )
    return f"the least sum of |weights| at order <= {order} of {subject} {bounds}{own}"


def check(statement: Statement, proof: Proof) -> None:
    predicate, order = statement.predicate, statement.order
    if not (0 <= order <= predicate.cells and 0 <= statement.needed <= predicate.cells):
        raise Rejected(
            f"an order is in 0..{predicate.cells}, found {brief(order)} and {brief(statement.needed)}"
        )
    if statement.lower < 0 or (statement.lower > 0) != (proof.lower is not None):
        raise Rejected("expected a lower bound of 0, or a positive one with a tree")
    if (statement.upper is None) != (proof.upper is None):
        raise Rejected("an upper bound and its perceptron come together")
    if statement.needed:
        with within("order"):
            follow(predicate, proof.needed, "lower", statement.needed)
    if proof.trade:
        with within("trade"):
            follow(predicate, proof.trade, "lower", 2)
    if proof.upper is not None:
        with within("upper bound"):
            if (total := weighted(predicate, proof.upper, order)) != statement.upper:
                raise Rejected(
                    f"the weights sum to {brief(total)}, but {brief(statement.upper)} is claimed"
                )
    if proof.lower is not None:
        with within("lower bound"):
            tree(predicate, proof.lower, order, statement.lower)


def merged(predicate: Predicate, merges: Sequence[Merge]) -> Predicate:
    limits.require("merges", len(merges), MERGES)
    return reduce(merge, merges, predicate)


def divided(predicate: Predicate, parts: Parts) -> Predicate:
    """The same predicate of the same cells, as a function of the parts' counts."""
    predicate = merged(predicate, parts.merges)
    if not parts.sizes:
        return predicate
    if tuple(map(sum, parts.sizes)) != predicate.box.sizes:
        raise Rejected("the parts do not add up to the blocks")
    retina: list[Block] = []
    totals: list[Formula] = []
    for name, sizes in zip(predicate.axes, parts.sizes, strict=True):
        own = [Block(f"{name}#{i}" if sizes[1:] else name, size) for i, size in enumerate(sizes, 1)]
        retina += own
        totals.append(("add", *(block.name for block in own)))
    return restriction(predicate, Restriction(tuple(retina), tuple(totals)))


def masks(box: Box, powers: Array) -> Array:
    """How many masks each term stands for. The constant term is not counted."""
    counts: Array = basis(np.array([box.sizes], np.int64), powers)[0].astype(object)
    return np.where(powers.any(axis=1), counts, 0)


def weight(box: Box, polynomial: Perceptron) -> int:
    return int(masks(box, polynomial.powers(box)) @ np.abs(np.array(polynomial.weights, object)))


def weighted(predicate: Predicate, step: Weighted, order: int) -> int:
    """A perceptron that gives one weight to all the masks of a term. Returns its sum of |weights|."""
    predicate = divided(predicate, step.parts)
    witness = step.witness
    if (
        degree := tallied(predicate, witness)
        if isinstance(witness, Tallied)
        else at_most(predicate, witness)
    ) > order:
        raise Rejected(f"the perceptron has order {degree}, but {order} is claimed")
    return weight(predicate.box, step.polynomial)


def terms(box: Box, order: int) -> list[int]:
    """The numbers of all terms of at most this degree, in rising order."""
    found, stride = [(0, 0)], 1
    for size in box.sizes:
        count = sum(min(size, order - degree) + 1 for _, degree in found)
        limits.require("coordinates of terms", count * max(len(box.sizes), 2**6), ENTRIES)
        found = [
            (n + k * stride, degree + k)
            for n, degree in found
            for k in range(min(size, order - degree) + 1)
        ]
        stride *= size + 1
    return sorted(number for number, _ in found)


def twins(parts: Parts, powers: Array) -> Array:
    """Equal parts of a block can be swapped, so their cells' mean weights may be taken to fall: each row is >= 0."""
    flat = [(block, size) for block, sizes in enumerate(parts.sizes) for size in sizes]
    axes = np.array([axis for axis, (a, b) in enumerate(pairwise(flat)) if a == b], np.int64)
    return np.asarray((powers[:, axes] - powers[:, axes + 1]).T * (powers.sum(axis=1) == 1))


def implied(
    rows: Array, bounds: Sequence[int], multipliers: Sequence[int], counts: Array
) -> int | None:
    """A bound on the sum of |weights| if row . v >= bound for each row, v being each term's mean weight.

    The rows add up to c . v >= b, and c . v <= max(|c_k| / count_k) * sum(count_k * |v_k|). None: there is no such v.
    """
    total = sum(multiplier * bound for multiplier, bound in zip(multipliers, bounds, strict=True))
    constant, *others = np.array(multipliers, object) @ rows
    if constant or total <= 0:
        return 0
    return min(
        (-(-total * n // abs(c)) for c, n in zip(others, counts[1:], strict=True) if c),
        default=None,
    )


def tree(predicate: Predicate, step: Tree, order: int, claimed: int) -> None:
    """Averaged over each term's masks, a perceptron stays >= 0 and <= -1 where it was, and gets no heavier.

    Its mean weights need not be integers, but each term's total is one. So it falls into one of the leaves.
    """
    predicate = divided(predicate, step.parts)
    box, numbers = predicate.box, terms(predicate.box, order)
    powers, column = box.points(numbers), {number: i for i, number in enumerate(numbers)}
    room = ENTRIES // (1 + gain(box, order).bit_length() // 512)
    limits.require("entries of the inequalities", max(len(step.figures), 2**6) * len(numbers), room)
    counts, points = masks(box, powers), box.weighted(step.figures, [1] * len(step.figures))
    limits.require("work to check the tree", tree_work(step.nodes, counts), limits.WORK)
    signs = predicate.at(points)
    for i in np.flatnonzero(signs == 0)[:1]:
        raise Rejected(f"figure {point_text(predicate, points[i])} is outside the promise")
    rows = [
        *(basis(points, powers) * signs[:, None]).astype(object),
        *twins(step.parts, powers).astype(object),
    ]
    bounds = [int(sign < 0) for sign in signs] + [0] * (len(rows) - len(signs))
    waiting: list[
        tuple[int, Array, int]
    ] = []  # For each second subtree to come: its place, and its inequality.
    for number, node in enumerate(step.nodes, 1):
        with within(f"node {number} ({node.rule})"):
            if isinstance(node, Branch):
                limits.require("entries of the inequalities", len(rows) * len(numbers), room)
                row = combination(node, column, counts)
                waiting.append((len(rows), row, node.cut + 1))
                rows.append(-row)
                bounds.append(-node.cut)
                continue
            leaf(node, rows, bounds, counts, claimed)
        if not waiting:
            if number < len(step.nodes):
                raise Rejected("the tree goes on after its last leaf")
            return
        place, row, bound = waiting.pop()
        rows[place:], bounds[place:] = [row], [bound]
    raise Rejected("the tree ends early and leaves a gap")


def tree_work(nodes: Sequence[Branch | Leaf], counts: Array) -> int:
    """For each term: a product for each multiplier, and at each node a division of long sums."""
    factors = [
        abs(n) for node in nodes if isinstance(node, Branch) for n in (*node.factors, node.cut)
    ]
    multipliers = [abs(n) for node in nodes if isinstance(node, Leaf) for n in node.multipliers]
    entry, multiplier = max(*counts, 1) * max([*factors, 1]), max([*multipliers, 1])
    own, other = (1 + number.bit_length() // 512 for number in (entry, multiplier))
    return (
        limits.BIG
        * len(counts)
        * (len(multipliers) * own * other + len(nodes) * (own + other) ** 2)
    )


def combination(node: Branch, column: dict[int, int], counts: Array) -> Array:
    """The branch's combination of totals, in terms of mean weights."""
    if len(node.terms) != len(node.factors):
        raise Rejected(f"{len(node.terms)} terms have {len(node.factors)} factors")
    row = np.zeros(len(counts), object)
    for term, factor in zip(node.terms, node.factors, strict=True):
        if term not in column:
            raise Rejected(f"number {brief(term)} is no term of this order")
        row[column[term]] += factor * (counts[column[term]] or 1)
    return row


def leaf(
    node: Leaf, rows: Sequence[Array], bounds: Sequence[int], counts: Array, claimed: int
) -> None:
    if len(node.rows) != len(node.multipliers) or min(node.multipliers, default=0) <= 0:
        raise Rejected("expected one row or more, each with a positive multiplier")
    if min(node.rows) < 0 or max(node.rows) >= len(rows):
        raise Rejected(f"a row is not among the {len(rows)} in force")
    limits.require("rows of a leaf", len(node.rows), len(rows))
    proved = implied(
        np.array([rows[i] for i in node.rows]),
        [bounds[i] for i in node.rows],
        node.multipliers,
        counts,
    )
    if proved is not None and proved < claimed:
        raise Rejected(f"it proves {brief(proved)}, but {brief(claimed)} is claimed")
