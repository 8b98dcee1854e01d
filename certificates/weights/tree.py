"""The lower bound on weights: branch and bound, with a sum of inequalities at each leaf.

The unknowns are each term's mean weight v. An inequality is a row and a bound: row . v >= bound.
docs/format/weights.md has the lemmas, whose conditions are numbered as here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, TypeAlias

import numpy as np

from certificates import messages
from certificates.arithmetic.binomial import basis, terms_up_to
from certificates.arithmetic.groups import Permutation
from certificates.arrays import Array, exact_type, first_true
from certificates.errors import Rejected, brief, within
from certificates.meaning.predicate import Predicate
from certificates.weights.objectives import least_measure
from certificates.weights.parts import Parts, masks
from certificates.weights.symmetries import (
    orbit,
    require_unsigned,
    size,
    stabiliser,
    term_permutations,
)

Inequality: TypeAlias = tuple[Array, int]


@dataclass(frozen=True)
class Branch:
    """A combination of the terms' total weights is <= cut in one subtree, and > cut in the next."""

    rule: ClassVar[str] = "branch"
    terms: tuple[int, ...]
    factors: tuple[int, ...]
    cut: int


@dataclass(frozen=True)
class Leaf:
    """Multipliers for inequalities in force: of figures, equal parts, then branches from above."""

    rule: ClassVar[str] = "leaf"
    rows: tuple[int, ...]
    multipliers: tuple[int, ...]


@dataclass(frozen=True)
class Parity(Leaf):
    """A leaf that may fall short by one: these two inequalities fix the sum of all weights."""

    rule: ClassVar[str] = "parity"
    floor: int
    ceiling: int


@dataclass(frozen=True)
class Pinned:
    """A leaf of a proof of uniqueness, at which the branches leave each weight one value."""

    rule: ClassVar[str] = "pinned"


@dataclass(frozen=True)
class Tree:
    """The nodes in preorder, and the points whose signs the leaves use.

    With symmetries, the second subtree of a branch also has the images of its inequality.
    """

    parts: Parts
    figures: tuple[int, ...]
    nodes: tuple[Branch | Leaf | Parity | Pinned, ...]
    symmetries: tuple[Permutation, ...] = ()


def tree(in_parts: Predicate, step: Tree, order: int, claimed: int, objective: str) -> None:
    """Averaged over each term's masks, a perceptron keeps its margins, and gets no heavier.

    Its mean weights need not be integers, but each term's total is. So it falls into some leaf.
    """
    for place, node, in_force, counts in leaves(in_parts, step, order, breaks_symmetry=True):
        with within(place):
            if isinstance(node, Pinned):  # condition 3
                raise Rejected("a lower bound has no pinned leaf")
            leaf(node, in_force, counts, claimed, objective)


def unique(in_parts: Predicate, step: Tree, order: int, most: int, objective: str) -> None:
    """Perceptrons of measure <= most all fall into one leaf, which has room for only one."""
    if step.parts.merges or max(in_parts.box.sizes, default=1) > 1:  # condition 1
        raise Rejected("a proof of uniqueness merges nothing, and has a part for each cell")
    if step.symmetries:  # condition 2
        raise Rejected("a proof of uniqueness uses no symmetries")
    pinned_leaves = 0
    for place, node, in_force, counts in leaves(in_parts, step, order, breaks_symmetry=False):
        with within(place):
            if isinstance(node, Leaf):
                leaf(node, in_force, counts, most + 1, objective)
                continue
            pinned_leaves += 1
            if pinned_leaves > 1:  # condition 3
                raise Rejected("a second leaf is pinned")
            pinned(in_force, len(counts))


def leaves(
    in_parts: Predicate, step: Tree, order: int, breaks_symmetry: bool
) -> Iterator[tuple[str, Leaf | Pinned, Sequence[Inequality], Array]]:
    """Each leaf's name, itself, the inequalities in force there, and each term's number of masks.

    The tree must be whole.
    """
    numbers = terms_up_to(in_parts.box, order)
    powers = in_parts.box.points(numbers)
    counts = masks(in_parts.box, powers)
    column = {number: i for i, number in enumerate(numbers)}
    in_force = sign_inequalities(in_parts, step.figures, powers)
    group, spent = [], 0
    if step.symmetries:
        require_unsigned(in_parts, step.symmetries)
        group = term_permutations(step.symmetries, powers)
    elif breaks_symmetry:
        in_force += [(row, 0) for row in symmetry_breaking(step.parts, powers)]
    # For each second subtree to come: how many inequalities hold at its branch, its own, and the
    # symmetries that permute them all.
    waiting: list[tuple[int, list[Inequality], list[Array]]] = []
    for number, node in enumerate(step.nodes, 1):
        place = f"node {number} ({node.rule})"
        if isinstance(node, Branch):
            with within(place):
                row = combination(node, column, counts)
            images = orbit(row, group, spent)
            spent += (len(images) - 1) * size(row)
            waiting.append((len(in_force), [(image, node.cut + 1) for image in images], group))
            group = stabiliser(row, group)
            in_force.append((-row, -node.cut))
            continue
        yield place, node, in_force, counts
        if not waiting:
            if number < len(step.nodes):  # condition 3
                raise Rejected("the tree goes on after its last leaf")
            return
        inherited, own, group = waiting.pop()
        in_force[inherited:] = own
    raise Rejected("the tree ends early and leaves a gap")  # condition 3


def sign_inequalities(
    predicate: Predicate, figures: Sequence[int], powers: Array
) -> list[Inequality]:
    """P >= 0 on each accepted figure, and -P >= 1 on each rejected one."""
    points = predicate.box.distinct(figures)
    signs = predicate.at(points)
    if (i := first_true(signs == 0)) is not None:  # condition 1
        raise Rejected(f"{messages.figure(predicate, points[i])} is outside the promise")
    rows = narrowed(basis(points, powers) * signs[:, None])
    return [(row, 0 if sign > 0 else 1) for row, sign in zip(rows, signs, strict=True)]


def symmetry_breaking(parts: Parts, powers: Array) -> Array:
    """Rows that are >= 0: equal parts of a block can be swapped, to make their weights fall."""
    every_part = [(block, size) for block, sizes in enumerate(parts.sizes) for size in sizes]
    like_next = [axis for axis, (a, b) in enumerate(pairwise(every_part)) if a == b]
    axes = np.array(like_next, np.int64)
    single_cells = powers.sum(axis=1) == 1
    return np.asarray((powers[:, axes] - powers[:, axes + 1]).T * single_cells)


def combination(node: Branch, column: dict[int, int], counts: Array) -> Array:
    """The branch's combination of totals, as a row. The constant is its own total."""
    if len(node.terms) != len(node.factors):  # condition 4
        raise Rejected(f"{len(node.terms)} terms have {len(node.factors)} factors")
    row = np.zeros(len(counts), object)
    for term, factor in zip(node.terms, node.factors, strict=True):
        if term not in column:  # condition 4
            raise Rejected(f"number {brief(term)} is no term of this order")
        row[column[term]] += factor * (counts[column[term]] or 1)
    return narrowed(row)


def narrowed(rows: Array) -> Array:
    """In 64 bits, if every entry fits."""
    return rows.astype(exact_type(int(np.abs(rows).max(initial=0))))


def pinned(in_force: Sequence[Inequality], unknowns: int) -> None:
    """For each term but the constant, v >= b and -v >= -b are in force, with one b."""
    floors: list[set[int]] = [set() for _ in range(unknowns)]
    ceilings: list[set[int]] = [set() for _ in range(unknowns)]
    for row, bound in in_force:
        if np.count_nonzero(row) == 1 and np.abs(row).max() == 1:
            term = int(np.flatnonzero(row)[0])
            if row[term] > 0:
                floors[term].add(bound)
            else:
                ceilings[term].add(-bound)
    for term in range(1, unknowns):
        if floors[term].isdisjoint(ceilings[term]):  # condition 3
            raise Rejected(f"unknown {term} is not held to one value")


def leaf(
    node: Leaf, in_force: Sequence[Inequality], counts: Array, claimed: int, objective: str
) -> None:
    """A positive combination of inequalities in force implies the claimed bound."""
    # condition 5
    if len(node.rows) != len(node.multipliers) or min(node.multipliers, default=0) <= 0:
        raise Rejected("expected one row or more, each with a positive multiplier")
    rows, bounds = zip(*chosen(node.rows, in_force), strict=True)
    if isinstance(node, Parity):
        require_parity(node, in_force, counts, claimed, objective)
        claimed = max(claimed - 1, 1)
    proved = implied(np.array(rows), bounds, node.multipliers, counts, objective)
    if proved is not None and proved < claimed:  # condition 6
        raise Rejected(messages.too_weak(proved, claimed))


def chosen(rows: Sequence[int], in_force: Sequence[Inequality]) -> list[Inequality]:
    if min(rows) < 0 or max(rows) >= len(in_force):  # condition 5
        raise Rejected(f"a row is not among the {len(in_force)} in force")
    return [in_force[i] for i in rows]


def require_parity(
    node: Parity, in_force: Sequence[Inequality], counts: Array, claimed: int, objective: str
) -> None:
    """|w| - w is even, so the sum of |weights| has the parity of the sum of weights."""
    if objective != "sum":  # condition 7
        raise Rejected("parity bounds only the sum of |weights|")
    (below, floor), (above, minus_ceiling) = chosen((node.floor, node.ceiling), in_force)
    if (below != counts).any() or (above != -counts).any() or floor != -minus_ceiling:
        raise Rejected("the two rows do not hold the sum of all weights to one value")
    if (claimed - floor) % 2:
        raise Rejected(f"the weights add up to {brief(floor)}, which does not exclude one less")


def implied(
    rows: Array, bounds: Sequence[int], multipliers: Sequence[int], counts: Array, objective: str
) -> int | None:
    """The bound on the objective that the inequalities give; None if they cannot hold."""
    total = sum(multiplier * bound for multiplier, bound in zip(multipliers, bounds, strict=True))
    largest = max(int(rows.max(initial=1)), -int(rows.min(initial=0)))
    kind = exact_type(sum(map(abs, multipliers)) * largest)
    factors = np.einsum("i,ij", np.array(multipliers, kind), np.asarray(rows, kind))
    return least_measure(objective, counts, factors.astype(object), total)
