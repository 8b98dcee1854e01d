"""Branch and bound, lowest bound first, keeping the tree so that the checker can follow it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count
from math import inf

import numpy as np

from certificates.arrays import Array
from certificates.weights.tree import Branch, Leaf, Tree
from smt.order.bound import sparse
from smt.weights.floating import TOLERANCE
from smt.weights.relaxation import Outcome, Path, Relaxation
from smt.weights.spaces import Space

TRIALS = 4  # Forms without a record are tried out, so many at one node.
DIVE_PERIOD, DIVE_SHARE = 16, 8  # A dive comes after so many nodes and this share of all so far.
DIVE_DEPTH = 4  # per unknown
ROUNDED_BITS = 200  # A point that needs a larger multiple is left to the tree.
# A pseudocost is kept within these, so that one infeasible or useless side does not decide.
LEAST_RISE, GREATEST_RISE = 1e-3, 4


@dataclass(slots=True)
class Node:
    outcome: Outcome
    parent: "Node | None" = None
    side: int = 0
    depth: int = 0
    form: int = -1
    cut: int = 0
    children: list["Node"] = field(default_factory=list)

    @property
    def bound(self) -> float:
        return inf if self.outcome.bound is None else self.outcome.bound

    def path(self) -> dict[tuple[int, int], int]:
        path: dict[tuple[int, int], int] = {}
        node = self
        while parent := node.parent:
            path.setdefault((parent.form, node.side), limit(parent.cut, node.side))
            node = parent
        return path


def limit(cut: int, side: int) -> int:
    return cut + 1 if side > 0 else -cut


class Branching:
    """With `equal_masks`, all masks of a term must weigh the same, and the tree proves nothing."""

    def __init__(self, space: Space, engine: str, equal_masks: bool, cutoff: float) -> None:
        self.space, self.cutoff, self.nodes = space, cutoff, 1
        self.totals = (
            np.ones(len(space.counts), object) if equal_masks else np.maximum(space.counts, 1)
        )
        self.relaxation = Relaxation(space, engine, self.totals)
        self.best: Array | None = None  # the lightest weights found here
        # For each form and side: the sum of the bound's rises per unit so far, and their number.
        self.pseudocosts = np.zeros((len(self.relaxation.forms), 2, 2))
        self.waiting: list[tuple[float, int, int, Node]] = []
        self.ages, self.random = count(), np.random.default_rng(0)
        self.root = Node(self.relaxation.solve({}))
        self.wait(self.root)

    @property
    def lower(self) -> float:
        """What the tree proves so far."""
        return min(self.cutoff, self.waiting[0][0] if self.waiting else inf)

    def wait(self, node: Node) -> None:
        if node.bound < self.cutoff:
            heappush(self.waiting, (node.bound, -node.depth, next(self.ages), node))

    def run(self, most: int) -> Iterator[None]:
        """Pause after each step. Of equal bounds the deepest is first, as nearest a solution."""
        self.round(self.root.outcome)
        yield
        due = 1
        while self.lower < self.cutoff and self.nodes < most:
            if self.nodes >= due:
                due = self.nodes + DIVE_PERIOD + self.nodes // DIVE_SHARE
                self.dive(self.waiting[0][-1])
            else:
                for child in sorted(self.expand(heappop(self.waiting)[-1]), key=self.value):
                    self.wait(child)
            yield

    def dive(self, node: Node) -> None:
        """Look for a light perceptron outside the tree: round the smallest fractional weight."""
        path = node.path()
        depth = DIVE_DEPTH * len(self.totals) if is_floating(node.outcome.point) else 0
        for _ in range(depth):
            forms, cuts, fractions = self.fractional(node.outcome)
            single = np.flatnonzero(forms < len(self.totals))
            if not len(single):
                break
            sizes = np.abs(cuts[single] + fractions[single])
            chosen = single[(sizes + self.random.random(len(single)) / 4).argmin()]
            form, cut = int(forms[chosen]), int(cuts[chosen])
            children = []
            for side in (-1, 1):
                longer = path | {(form, side): limit(cut, side)}
                if outcome := self.relaxation.by_highs(longer):
                    children.append((Node(outcome), longer))
            if not children:
                return
            node, path = min(children, key=lambda child: self.value(child[0]))
            if node.bound >= self.cutoff:
                return
        self.round(node.outcome)

    def value(self, node: Node) -> float:
        """The node's bound before it is rounded up."""
        point = node.outcome.point
        if point is None or not is_floating(point):
            return node.bound
        return float(self.space.counts @ np.abs(point))

    def offer(self, weights: Array) -> bool:
        """Keep integer weights if they are the lightest so far, and right."""
        weight = self.space.weight(weights)
        perceptron = self.space.completed(weights) if weight < self.cutoff else None
        if perceptron is None:
            return False
        self.best, self.cutoff = perceptron, weight
        return True

    def round(self, outcome: Outcome) -> None:
        """A large enough multiple of a point stays right when it is rounded."""
        eighths = 8
        while outcome.point is not None and eighths < 2**ROUNDED_BITS:
            weights = nearest(outcome.point * eighths, 8 * outcome.denominator)
            if self.space.weight(weights) >= self.cutoff or self.offer(weights):
                return
            eighths += max(1, eighths // 4)

    def expand(self, node: Node) -> list[Node]:
        """The nodes that take this one's place."""
        path = node.path()
        forms, cuts, fractions = self.fractional(node.outcome)
        if not len(forms):
            return self.close(node)
        chosen = self.choose(node, path, forms, cuts, fractions)
        node.form, node.cut = int(forms[chosen]), int(cuts[chosen])
        for side in (-1, 1):
            outcome = self.relaxation.solve(path | {(node.form, side): limit(node.cut, side)})
            child = Node(outcome, node, side, node.depth + 1)
            if child.bound < node.bound:
                point, denominator = outcome.point, outcome.denominator
                child.outcome = replace(node.outcome, point=point, denominator=denominator)
            if self.relaxation.floating:
                rise = self.value(child) - self.value(node)
                self.record(node.form, side, fractions[chosen], rise)
            node.children.append(child)
        self.nodes += 2
        return node.children

    def close(self, node: Node) -> list[Node]:
        """The same, for a node with nothing to branch on."""
        point = node.outcome.point
        if point is not None:
            self.offer(nearest(point, node.outcome.denominator))
        doubtful = point is None or (is_floating(point) and max(self.totals) == 1)
        if node.bound < self.cutoff and doubtful:  # Floating point should have closed this node.
            node.outcome = self.relaxation.exactly(node.path())
            return [node]
        # The totals are whole, so this tree can prove no more.
        self.cutoff = min(self.cutoff, node.bound)
        return []

    def fractional(self, outcome: Outcome) -> tuple[Array, Array, Array]:
        """The forms that should be integers and are not: places, whole parts and fractions."""
        point, floating = outcome.point, self.relaxation.floating
        if point is None:
            return np.zeros(0), np.zeros(0), np.zeros(0)
        if floating and point.dtype == float:
            levels = floating.forms[: len(self.pseudocosts)] @ point
            cuts, fractions = np.divmod(levels, 1)
            (forms,) = np.nonzero(np.abs(fractions - 0.5) < 0.5 - TOLERANCE)
            return forms, cuts[forms], fractions[forms]
        levels = self.totals * point
        rests = levels % outcome.denominator
        forms = np.flatnonzero(rests)
        fractions = (rests[forms] / outcome.denominator).astype(float)
        return forms, levels[forms] // outcome.denominator, fractions

    def record(self, form: int, side: int, fraction: float, rise: float) -> None:
        share = 1 - fraction if side > 0 else fraction
        per_unit = min(max(rise, 0), GREATEST_RISE) / max(share, LEAST_RISE)
        self.pseudocosts[form, int(side > 0)] += per_unit, 1

    def choose(self, node: Node, path: Path, forms: Array, cuts: Array, fractions: Array) -> int:
        """The form whose sides promise to raise the bound most, by pseudocosts or by trying it."""
        floating, shares = self.relaxation.floating, np.column_stack([fractions, 1 - fractions])
        if not floating:
            return int(shares.prod(axis=1).argmax())
        usual = (self.pseudocosts[:, :, 0].sum() + 1) / (self.pseudocosts[:, :, 1].sum() + 1)
        sums, times = np.moveaxis(self.pseudocosts[forms], 2, 0)
        rises = np.where(times > 0, sums / np.maximum(times, 1), usual) * shares
        value = self.value(node)
        ranked = np.argsort(-scores(rises), kind="stable")
        untried = ranked[times[ranked].min(axis=1) == 0]
        for i in untried[:TRIALS]:
            for side in (-1, 1):
                longer = {**path, (int(forms[i]), side): limit(int(cuts[i]), side)}
                minimum = floating.solve(longer, roughly=True)
                rise = 0 if minimum is None else min(minimum - value, GREATEST_RISE)
                rises[i, int(side > 0)] = rise
                self.record(forms[i], side, fractions[i], rise)
        return int(scores(rises).argmax())

    def preorder(self, claimed: int) -> Iterator[Node]:
        pending = [self.root]
        while pending:
            yield (node := pending.pop())
            if node.bound < claimed:
                pending += node.children[::-1]

    def tree(self, claimed: int) -> Tree:
        """As much of the tree as proves this bound."""
        space, relaxation = self.space, self.relaxation
        leaves = [node for node in self.preorder(claimed) if node.bound >= claimed]
        used = {form for leaf in leaves for form in leaf.outcome.forms}
        all_figures = sorted(relaxation.figures.items())
        figures = {number: form for number, form in all_figures if form in used}
        breaking = range(len(space.counts), len(space.counts) + len(space.symmetry_breaking))
        standing = [*figures.values(), *breaking]
        rows = {(form, 1): row for row, form in enumerate(standing)}
        nodes: list[Branch | Leaf] = []
        taken: list[tuple[int, int]] = []
        for node in self.preorder(claimed):
            if node.parent:
                taken[node.depth - 1 :] = [(node.parent.form, node.side)]
            if node.bound < claimed:
                coefficients = relaxation.forms[node.form] // self.totals
                nodes.append(Branch(*sparse(space.terms, coefficients), node.cut))
                continue
            latest = rows | {key: row for row, key in enumerate(taken, len(rows))}
            pairs = zip(node.outcome.forms, node.outcome.multipliers, strict=True)
            places = [latest[form, 1 if multiplier > 0 else -1] for form, multiplier in pairs]
            nodes.append(Leaf(*sparse(places, map(abs, node.outcome.multipliers))))
        return Tree(space.parts, tuple(figures), tuple(nodes))


def is_floating(point: Array | None) -> bool:
    return point is not None and point.dtype == float


def scores(rises: Array) -> Array:
    """The product rule: a form is good if both of its sides raise the bound."""
    return np.asarray(np.maximum(rises, LEAST_RISE).prod(axis=1))


def nearest(point: Array, denominator: int) -> Array:
    quotients = (2 * point + denominator) // (2 * denominator)
    return np.array([int(quotient) for quotient in quotients], object)
