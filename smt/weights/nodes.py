"""The nodes of the search, and the part of them that the checker is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import inf

from certificates.arrays import Array
from certificates.weights.tree import Branch, Leaf, Parity, Pinned, Tree
from smt.order.bound import sparse
from smt.weights.doubles import Limit
from smt.weights.relaxation import Outcome, Relaxation


@dataclass(slots=True)
class Node:
    outcome: Outcome
    proof: Outcome  # the best that is confirmed, here or above
    parent: "Node | None" = None
    depth: int = 0
    limits: dict[Limit, int] = field(default_factory=dict)  # that the branch above it adds
    group: Sequence[Array] = ()  # permutations of the terms that keep the limits in force
    parity: int | None = None  # of every perceptron's weight here, if the limits decide it
    is_pinned: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def bound(self) -> float:
        return raised(max(self.outcome.least, self.proof.least), self.parity)

    @property
    def proved(self) -> float:
        return raised(self.proof.least, self.parity)

    @property
    def value(self) -> float:
        """The bound before it is rounded up."""
        return self.outcome.solution.value if self.outcome.solution else self.bound

    def basis(self) -> tuple[Limit, ...]:
        """The exact method's, here or at the nearest node above that has one."""
        node = self
        while not node.outcome.basis and node.parent:
            node = node.parent
        return node.outcome.basis

    def path(self) -> dict[Limit, int]:
        """The limits in force. A later one on the same side of a form is the tighter."""
        node, steps = self, []
        while node.parent:
            steps.append(node.limits.items())
            node = node.parent
        return dict(chain(*reversed(steps)))


def raised(bound: float, parity: int | None) -> float:
    """The next number of this parity. The bound 0 has no leaf that could be raised."""
    return bound + (bound - parity) % 2 if parity is not None and 0 < bound < inf else bound


def limit(cut: int, side: int) -> int:
    return cut + 1 if side > 0 else -cut


def preorder(root: Node, claimed: int) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        if node.proved < claimed:
            pending += node.children[::-1]


def proving_tree(root: Node, relaxation: Relaxation, claimed: int) -> Tree:
    """As much of the tree as proves this bound."""
    space = relaxation.space
    leaves = [node for node in preorder(root, claimed) if node.proved >= claimed]
    used = set().union(*(leaf.proof.forms for leaf in leaves))
    all_figures = sorted(relaxation.figures.items())
    figures = {number: form for number, form in all_figures if form in used}
    breaking = range(len(space.counts), len(space.counts) + len(space.symmetry_breaking))
    rows = {(form, 1): row for row, form in enumerate([*figures.values(), *breaking])}
    nodes: list[Branch | Leaf | Pinned] = []
    taken: list[Node] = []
    for node in preorder(root, claimed):
        taken[node.depth :] = [node]
        if node.is_pinned:
            nodes.append(Pinned())
        elif node.proved < claimed:
            (((form, _), bound),) = node.children[0].limits.items()
            factors = relaxation.forms[form] // relaxation.totals
            nodes.append(Branch(*sparse(space.terms, factors), -bound))
        else:
            in_force = chain(*(above.limits for above in taken))
            latest = rows | {key: row for row, key in enumerate(in_force, len(rows))}
            pairs = zip(node.proof.forms, node.proof.multipliers, strict=True)
            places = [latest[form, 1 if multiplier > 0 else -1] for form, multiplier in pairs]
            combined = sparse(places, map(abs, node.proof.multipliers))
            if node.proof.least >= claimed or (total := relaxation.signed_sum) is None:
                nodes.append(Leaf(*combined))
            else:
                nodes.append(Parity(*combined, latest[total, 1], latest[total, -1]))
    symmetries = space.symmetries if len(nodes) > 1 else ()
    return Tree(space.parts, tuple(figures), tuple(nodes), symmetries)
