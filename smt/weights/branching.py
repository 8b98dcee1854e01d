"""Branch and bound, lowest bound first, keeping the tree so that the checker can follow it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from math import inf

import numpy as np

from certificates.arrays import Array
from certificates.errors import TooLarge
from certificates.weights.symmetries import orbit, stabiliser, term_permutations
from certificates.weights.tree import Tree
from smt.weights.doubles import Path
from smt.weights.incumbent import Equals, Incumbent
from smt.weights.nodes import Node, limit, proving_tree
from smt.weights.relaxation import LARGEST_ENTRY, Outcome, Relaxation
from smt.weights.spaces import Space
from smt.weights.splits import Split, best_split, fractional

REDUCED_UNKNOWNS = 2**7  # With more, the reduced basis is no thinner than the figures' own forms.
REDUCED_WEIGHT = 2**6  # With a smaller mean |weight|, the figures' own forms are about as thin.
HEURISTIC_WORK = 2**19  # bounds at the root times unknowns squared, if no end is in sight
LOOKAHEAD = 6  # A program may pass the level by one part in so many of its rise since the root.
DIVE_PERIOD = 64  # nodes between two dives, at least
DIVE_SHARE = 12  # nodes of the tree for each program that a dive solves
FAR = 2  # While the lightest perceptron is so many times the bound, dives get an equal share.
NEAR = 1.01  # While it is at most so many times the bound, a dive would hardly find a lighter one.
GUESSED_GAP = 2  # from a node's bound to the least weight, unless a perceptron is nearer


class Branching:
    """With `equal_masks`, all masks of a term must weigh the same, and the tree proves nothing."""

    def __init__(self, space: Space, engine: str, equal_masks: bool, cutoff: float) -> None:
        self.space, self.nodes = space, 1
        ones = np.ones(len(space.counts), object)
        self.totals = ones if equal_masks else np.maximum(space.counts, ones)
        self.relaxation = Relaxation(space, engine, self.totals)
        self.incumbent = Incumbent(self.relaxation, cutoff)
        self.waiting: list[tuple[float, int, int, Node]] = []
        self.ages = count()
        self.root = Node(Outcome(0), Outcome(0))
        self.unconfirmed: list[Node] = []
        self.proved = 0.0  # the level at which the leaves were last confirmed

    @property
    def cutoff(self) -> float:
        return self.incumbent.cutoff

    @property
    def lower(self) -> float:
        """What the tree proves so far."""
        return min(self.proved, self.cutoff)

    @property
    def level(self) -> float:
        """What it proves if every leaf is confirmed."""
        return min(self.cutoff, self.waiting[0][0] if self.waiting else inf)

    def confirm(self) -> None:
        """Once the level has risen, confirm the leaves. Any that fall short must wait again."""
        if self.level <= self.proved:
            return
        leaves, self.unconfirmed = self.unconfirmed, []
        for node in leaves:
            if not (node.children or node.is_pinned or node.outcome.is_confirmed):
                expected = node.bound
                self.settle(node, self.relaxation.confirm(node.path(), node.outcome, node.basis()))
                if node.bound < expected:
                    self.waiting = sorted(own for own in self.waiting if own[-1] is not node)
                    self.wait(node)
        self.proved = self.level

    def settle(self, node: Node, outcome: Outcome) -> None:
        """Give the node this outcome. It keeps its old proof, unless this is as good."""
        node.outcome = outcome
        if not outcome.is_confirmed:
            self.unconfirmed.append(node)
        elif outcome.least >= node.proof.least:
            node.proof = outcome

    def wait(self, node: Node) -> None:
        if node.bound < self.cutoff:
            heappush(self.waiting, (node.bound, -node.depth, next(self.ages), node))

    def run(self, most: int) -> Iterator[None]:
        """Pause after each step. Of equal bounds the deepest is first, as nearest a solution."""
        unknowns = len(self.totals)
        stages = None if self.space.is_exhaustive else max(2, HEURISTIC_WORK // unknowns**2)
        group = term_permutations(self.space.symmetries, self.space.powers)
        for outcome in islice(self.relaxation.root(), stages):
            self.root, self.waiting = Node(outcome, outcome, group=group), []
            self.wait(self.root)
            self.confirm()
            yield
            if not self.waiting:
                return
        if not self.space.is_exhaustive:
            return
        self.reduce()
        self.incumbent.round(self.root.outcome)
        yield
        due = DIVE_PERIOD
        while self.lower < self.cutoff and self.nodes < most:
            is_due = self.nodes >= due and self.cutoff > NEAR * self.level
            if is_due and self.waiting[0][-1].outcome.point is not None:
                due = self.nodes + self.look_beside(is_first=due == DIVE_PERIOD)
            else:
                children = self.expand(heappop(self.waiting)[-1])
                for child in sorted(children, key=lambda child: child.value):
                    self.wait(child)
            self.confirm()
            yield

    def look_beside(self, is_first: bool) -> int:
        """Dive from the next node, and say how many nodes to wait before diving again."""
        self.incumbent.dive(self.waiting[0][-1])
        if is_first and self.cutoff > FAR * self.level:
            self.incumbent.look_on_face(self.root)
        share = 1 if self.cutoff > FAR * self.level else DIVE_SHARE
        return max(DIVE_PERIOD, share * self.incumbent.dived)

    def reduce(self) -> None:
        """Offer reduced coordinates to branch on, if the weights are large and fractional."""
        relaxation, outcome = self.relaxation, self.root.outcome
        point, unit = outcome.point, outcome.denominator
        if point is None or max(self.totals) > LARGEST_ENTRY or len(point) > REDUCED_UNKNOWNS:
            return
        is_large = np.abs(point[1:] * self.totals[1:]).sum() >= REDUCED_WEIGHT * len(point) * unit
        if self.space.symmetries or not is_large or not len(fractional(relaxation, outcome)[0]):
            return
        from smt.weights.lattice import reduced_lattice

        forms = [form for form, _ in relaxation.floors]
        rows, floors = relaxation.forms[forms], np.array(list(relaxation.floors.values()))
        slacks = np.maximum(rows.astype(point.dtype) @ point / unit - floors, 0)
        largest = max(outcome.multipliers, default=1)
        shares = dict(zip(outcome.forms, outcome.multipliers, strict=True))
        multipliers = np.array([shares.get(form, 0) / largest for form in forms])
        on_totals, totals = rows / self.totals, point * self.totals / unit
        floats = (own.astype(float) for own in (on_totals, slacks, multipliers, totals))
        self.incumbent.lattice = lattice = reduced_lattice(*floats)
        relaxation.add_integer_forms(lattice.forms * self.totals)

    def expand(self, node: Node) -> list[Node]:
        """The nodes that take this one's place."""
        outcome, path = node.outcome, node.path()
        if outcome.solution and outcome.point is None:  # It stopped at an earlier ceiling.
            self.settle(node, self.solve(path, node))
            return [node]
        self.incumbent.look_around(node, path)
        if node.bound >= self.cutoff:
            return []
        room = min(self.cutoff - 1, node.bound + GUESSED_GAP) - node.value
        split = best_split(self.relaxation, outcome, path, room, bool(node.group))
        return self.split(node, split) if split else self.close(node)

    def solve(self, path: Path, start: Node) -> Outcome:
        """Nodes far past the level are not needed soon, and most are never needed."""
        ceiling = start.bound + (start.bound - self.root.bound) // LOOKAHEAD
        ceiling = min(ceiling, self.cutoff - 1)
        if (parity := self.relaxation.parity(path)) is not None:
            ceiling -= (ceiling - parity) % 2
        return self.relaxation.solve(path, start.outcome.vertex, start.basis(), ceiling)

    def split(self, node: Node, split: Split) -> list[Node]:
        """Some image of the form is at most the cut, and so may be itself; or all are above it."""
        relaxation, path = self.relaxation, node.path()
        row = relaxation.forms[split.form]
        images = relaxation.places(orbit(row, node.group, earlier=0)[1:]) if node.group else []
        some = {(split.form, -1): limit(split.cut, -1)}
        none = {(form, 1): limit(split.cut, 1) for form in (split.form, *images)}
        for limits, group in ((some, stabiliser(row, node.group)), (none, node.group)):
            outcome = self.solve(path | limits, node)
            parity = relaxation.parity(path | limits)
            child = Node(outcome, node.proof, node, node.depth + 1, limits, group, parity)
            self.settle(child, outcome)
            node.children.append(child)
        self.nodes += 2
        return node.children

    def close(self, node: Node) -> list[Node]:
        """The same, for a node with nothing to branch on."""
        point = node.outcome.point
        if point is not None:
            self.incumbent.offer(self.incumbent.nearest(point, node.outcome.denominator))
        doubtful = point is None or (is_floating(point) and max(self.totals) == 1)
        if node.bound < self.cutoff and doubtful:  # Floating point should have closed this node.
            self.settle(node, self.relaxation.exactly(node.path(), node.basis()))
            return [node]
        # The totals are whole, so this tree can prove no more.
        self.settle(node, self.relaxation.confirm(node.path(), node.outcome, node.basis()))
        self.incumbent.cutoff = min(self.cutoff, node.bound)
        return []

    def tree(self, claimed: int) -> Tree:
        return proving_tree(self.root, self.relaxation, claimed)


class Rivals(Branching):
    """The search for all perceptrons of the least weight, until there are two.

    The space has a part for each cell, and no symmetry breaking.
    """

    def __init__(self, space: Space, engine: str, least: int) -> None:
        super().__init__(space, engine, equal_masks=False, cutoff=least + 1)
        self.incumbent: Equals = Equals(self.relaxation, least)

    def close(self, node: Node) -> list[Node]:
        """At a perceptron, cut off the values above and below one of its weights."""
        point, path = node.outcome.point, node.path()
        equals = self.incumbent
        weights = None if point is None else equals.nearest(point, node.outcome.denominator)
        if weights is None or not equals.offer(weights):
            if point is not None and not is_floating(point):
                raise TooLarge("the search for a second solution met weights that it cannot judge")
            self.settle(node, self.relaxation.exactly(path, node.basis()))
            return [node]
        for term, weight in enumerate(weights[1:], 1):
            if path.get((term, 1)) != weight:
                return self.split(node, Split(term, weight - 1))
            if path.get((term, -1)) != -weight:
                return self.split(node, Split(term, weight))
        node.is_pinned = True
        return []


def is_floating(point: Array | None) -> bool:
    return point is not None and point.dtype == float
