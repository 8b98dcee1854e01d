"""The lightest perceptron so far, and the ways to find a lighter one beside the tree."""

from typing import TYPE_CHECKING

import numpy as np

from certificates.arrays import Array
from smt.weights.doubles import Path
from smt.weights.nodes import Node, limit
from smt.weights.relaxation import MARGIN, Outcome, Relaxation
from smt.weights.splits import best_split

if TYPE_CHECKING:
    from smt.weights.lattice import Lattice

DIVE_DEPTH = 4  # per unknown
LITTLE_ROOM = 0.5  # With less, a node's subtree is soon searched, and its neighbours with it.
ROUNDED_BITS = 200  # A point that needs a larger multiple is left to the tree.


class Incumbent:
    """Only perceptrons that weigh less than `cutoff` are wanted."""

    def __init__(self, relaxation: Relaxation, cutoff: float) -> None:
        self.space, self.relaxation, self.cutoff = relaxation.space, relaxation, cutoff
        self.best: Array | None = None  # the lightest weights found here
        self.are_whole = max(relaxation.totals) == 1  # the unknowns, and not just their totals
        self.lattice: Lattice | None = None
        self.dived = 0  # programs that the last dive solved

    def nearest(self, point: Array, denominator: int) -> Array:
        """Integer weights, rounded in the coordinates that are branched on."""
        if self.lattice is None or not self.are_whole:
            return nearest(point, denominator)
        coordinates = nearest(self.lattice.forms.astype(point.dtype) @ point, denominator)
        return np.asarray(self.lattice.basis @ coordinates)

    def dive(self, node: Node) -> None:
        """Look for a light perceptron outside the tree, by taking the better side each time."""
        path, self.dived = node.path(), 0
        if not node.outcome.solution:  # Only doubles are fast enough to dive.
            self.round(node.outcome)
            return
        for _ in range(DIVE_DEPTH * len(self.relaxation.totals)):
            if not (split := best_split(self.relaxation, node.outcome, path, room=0)):
                break
            self.look_around(node, path)
            children, ceiling = [], self.cutoff - 1
            for side in (split.cheaper_side, -split.cheaper_side):
                longer = path | {(split.form, side): limit(split.cut, side)}
                self.dived += 1
                if outcome := self.relaxation.in_doubles(longer, node.outcome.vertex, ceiling):
                    children.append((child := Node(outcome, node.proof), longer))
                    ceiling = min(ceiling, child.value)
            if not children:
                return
            node, path = min(children, key=lambda pair: pair[0].value)
            if node.bound >= self.cutoff:
                return
        self.round(node.outcome)

    def look_around(self, node: Node, path: Path) -> None:
        """Offer the lightest perceptron that is a few steps from the node's minimum."""
        doubles, vertex = self.relaxation.doubles, node.outcome.vertex
        room = self.cutoff - 1 - node.value + MARGIN
        if doubles is None or vertex is None or room < LITTLE_ROOM or not self.are_whole:
            return
        if (weights := doubles.near(path, vertex, room)) is not None:
            self.offer(weights)

    def look_on_face(self, root: Node) -> None:
        """Offer a perceptron on a face through the root's minimum."""
        doubles, vertex = self.relaxation.doubles, root.outcome.vertex
        if doubles is None or vertex is None or not self.are_whole:
            return
        if (weights := doubles.on_face(vertex)) is not None:
            self.offer(weights)

    def offer(self, weights: Array) -> bool:
        """Keep integer weights if they are the lightest so far, and right."""
        perceptron = self.space.completed(weights)
        if perceptron is None or self.space.weight(perceptron) >= self.cutoff:
            return False
        self.keep(perceptron)
        return True

    def keep(self, perceptron: Array) -> None:
        self.best, self.cutoff = perceptron, self.space.weight(perceptron)

    def round(self, outcome: Outcome) -> None:
        """A large enough multiple of a point stays right when it is rounded."""
        eighths = 8
        while outcome.point is not None and eighths < 2**ROUNDED_BITS:
            weights = self.nearest(outcome.point * eighths, 8 * outcome.denominator)
            if self.space.weight(weights) >= self.cutoff or self.offer(weights):
                return
            eighths += max(1, eighths // 4)


class Equals(Incumbent):
    """All the perceptrons that are found of a known least weight."""

    def __init__(self, relaxation: Relaxation, least: int) -> None:
        super().__init__(relaxation, cutoff=least + 1)
        self.perceptrons: dict[tuple[int, ...], Array] = {}  # by their weights, without the quota

    def keep(self, perceptron: Array) -> None:
        self.perceptrons.setdefault(tuple(perceptron[1:]), perceptron)

    def dive(self, node: Node) -> None:
        """The bound is known, so the tree itself goes straight down."""


def nearest(point: Array, denominator: int) -> Array:
    quotients = (2 * point + denominator) // (2 * denominator)
    return np.array([int(quotient) for quotient in quotients], object)
