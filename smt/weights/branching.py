"""Branch and bound, lowest bound first, keeping the tree so that the checker can follow it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count
from math import inf

import numpy as np

from certificates.arrays import Array
from certificates.weights.statement import Branch, Leaf, Tree
from smt.order.bound import sparse
from smt.weights.floating import TOLERANCE
from smt.weights.relaxation import Outcome, Path, Relaxation
from smt.weights.spaces import Space

TRIALS = 4  # Forms without a record are tried out, so many at one node.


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
    """With `alike`, all masks of a term must weigh the same, and the tree proves nothing."""

    def __init__(self, space: Space, engine: str, alike: bool, cutoff: float) -> None:
        self.space, self.cutoff, self.nodes = space, cutoff, 1
        self.totals = np.ones(len(space.counts), object) if alike else np.maximum(space.counts, 1)
        self.relaxation = Relaxation(space, engine, self.totals)
        self.best: Array | None = None  # the lightest weights found here
        # For each form to branch on, and each side: the sum of the gains per unit so far, and their number.
        self.gains = np.zeros((len(self.relaxation.forms), 2, 2))
        self.waiting: list[tuple[float, int, int, Node]] = []
        self.ages, self.chance = count(), np.random.default_rng(0)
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
        """Pause after each step. Among equal bounds the deepest node comes first, as it may be near a perceptron."""
        self.round(self.root.outcome)
        yield
        due = 1
        while self.lower < self.cutoff and self.nodes < most:
            if self.nodes >= due:
                due = self.nodes + 16 + self.nodes // 8
                self.dive(self.waiting[0][-1])
            else:
                for child in sorted(self.expand(heappop(self.waiting)[-1]), key=self.value):
                    self.wait(child)
            yield

    def dive(self, node: Node) -> None:
        """Look for a light perceptron outside the tree, by limiting the smallest fraction to its better side."""
        path, outcome = node.path(), node.outcome
        for _ in range(
            4 * len(self.totals)
            if outcome.point is not None and outcome.point.dtype == float
            else 0
        ):
            forms, cuts, fractions = self.fractional(outcome)
            if outcome.point is None or not len(own := np.flatnonzero(forms < len(self.totals))):
                break
            i = own[
                (np.abs(cuts[own] + fractions[own]) + self.chance.random(len(own)) / 4).argmin()
            ]
            sides = [path | {(int(forms[i]), side): limit(int(cuts[i]), side)} for side in (-1, 1)]
            tried = [
                (Node(found), side) for side in sides if (found := self.relaxation.quickly(side))
            ]
            node, path = min(tried, key=lambda pair: self.value(pair[0]), default=(node, path))
            if not tried or node.bound >= self.cutoff:
                return
            outcome = node.outcome
        self.round(outcome)

    def value(self, node: Node) -> float:
        point = node.outcome.point
        return (
            float(self.space.counts @ np.abs(point))
            if point is not None and point.dtype == float
            else node.bound
        )

    def offer(self, weights: Array) -> bool:
        """Keep integer weights if they are the lightest so far, and right."""
        if (weight := self.space.weight(weights)) < self.cutoff and (
            found := self.space.completed(weights)
        ) is not None:
            self.best, self.cutoff = found, weight
            return True
        return False

    def round(self, outcome: Outcome) -> None:
        """A large enough multiple of a point stays right when it is rounded."""
        eighths = 8
        while outcome.point is not None and eighths < 2**200:
            weights = nearest(outcome.point * eighths, 8 * outcome.denominator)
            if self.space.weight(weights) >= self.cutoff or self.offer(weights):
                return
            eighths += max(1, eighths // 4)

    def expand(self, node: Node) -> list[Node]:
        """The nodes that take this one's place."""
        path = node.path()
        forms, cuts, fractions = self.fractional(node.outcome)
        if not len(forms):
            point, denominator = node.outcome.point, node.outcome.denominator
            if point is not None:
                self.offer(nearest(point, denominator))
            if node.bound < self.cutoff and (
                point is None or (point.dtype == float and max(self.totals) == 1)
            ):
                node.outcome = self.relaxation.exactly(
                    path
                )  # Floating point should have closed this node.
                return [node]
            self.cutoff = min(
                self.cutoff, node.bound
            )  # The totals are whole, so this tree can prove no more.
            return []
        chosen = self.choose(node, path, forms, cuts, fractions)
        node.form, node.cut = int(forms[chosen]), int(cuts[chosen])
        for side in (-1, 1):
            child = Node(
                self.relaxation.solve(path | {(node.form, side): limit(node.cut, side)}), node, side
            )
            child.depth = node.depth + 1
            if child.bound < node.bound:
                child.outcome = replace(
                    node.outcome, point=child.outcome.point, denominator=child.outcome.denominator
                )
            if self.relaxation.floating:
                self.record(
                    node.form, side, fractions[chosen], self.value(child) - self.value(node)
                )
            node.children.append(child)
        self.nodes += 2
        return node.children

    def fractional(self, outcome: Outcome) -> tuple[Array, Array, Array]:
        """The forms that must be integers and are not: their places, and their whole and fractional parts."""
        point, floating = outcome.point, self.relaxation.floating
        if point is None:
            return np.zeros(0), np.zeros(0), np.zeros(0)
        if floating and point.dtype == float:
            levels = floating.forms[: len(self.gains)] @ point
            cuts, fractions = np.divmod(levels, 1)
            (forms,) = np.nonzero(np.abs(fractions - 0.5) < 0.5 - TOLERANCE)
            return forms, cuts[forms], fractions[forms]
        levels = self.totals * point
        (forms,) = np.nonzero(rests := levels % outcome.denominator)
        return (
            forms,
            levels[forms] // outcome.denominator,
            (rests[forms] / outcome.denominator).astype(float),
        )

    def record(self, form: int, side: int, fraction: float, gain: float) -> None:
        share = 1 - fraction if side > 0 else fraction
        self.gains[form, int(side > 0)] += min(max(gain, 0), 4) / max(share, 1e-3), 1

    def choose(self, node: Node, path: Path, forms: Array, cuts: Array, fractions: Array) -> int:
        """The form whose two sides promise to raise the bound most, by its record or by trying it."""
        floating, shares = self.relaxation.floating, np.column_stack([fractions, 1 - fractions])
        if not floating:
            return int(shares.prod(axis=1).argmax())
        usual = (self.gains[:, :, 0].sum() + 1) / (self.gains[:, :, 1].sum() + 1)
        sums, times = np.moveaxis(self.gains[forms], 2, 0)
        gains = np.where(times > 0, sums / np.maximum(times, 1), usual) * shares
        value = self.value(node)
        ranked = np.argsort(-np.maximum(gains, 1e-3).prod(axis=1), kind="stable")
        for i in ranked[times[ranked].min(axis=1) == 0][:TRIALS]:
            for side in (-1, 1):
                found = floating.solve(
                    {**path, (int(forms[i]), side): limit(int(cuts[i]), side)}, roughly=True
                )
                gains[i, int(side > 0)] = gain = 0 if found is None else min(found - value, 4)
                self.record(forms[i], side, fractions[i], gain)
        return int(np.maximum(gains, 1e-3).prod(axis=1).argmax())

    def preorder(self, claimed: int) -> Iterator[Node]:
        pending = [self.root]
        while pending:
            yield (node := pending.pop())
            if node.bound < claimed:
                pending += node.children[::-1]

    def tree(self, claimed: int) -> Tree:
        """As much of the tree as proves this bound."""
        space, relaxation = self.space, self.relaxation
        used = {
            form
            for node in self.preorder(claimed)
            if node.bound >= claimed
            for form in node.outcome.forms
        }
        figures = {
            number: form for number, form in sorted(relaxation.figures.items()) if form in used
        }
        standing = [
            *figures.values(),
            *range(len(space.counts), len(space.counts) + len(space.twins)),
        ]
        rows = {(form, 1): row for row, form in enumerate(standing)}
        nodes: list[Branch | Leaf] = []
        taken: list[tuple[int, int]] = []
        for node in self.preorder(claimed):
            if node.parent:
                taken[node.depth - 1 :] = [(node.parent.form, node.side)]
            if node.bound < claimed:
                nodes.append(
                    Branch(
                        *sparse(space.terms, relaxation.forms[node.form] // self.totals), node.cut
                    )
                )
                continue
            latest = rows | {key: row for row, key in enumerate(taken, len(rows))}
            pairs = zip(node.outcome.forms, node.outcome.multipliers, strict=True)
            places = [latest[form, 1 if multiplier > 0 else -1] for form, multiplier in pairs]
            nodes.append(Leaf(*sparse(places, map(abs, node.outcome.multipliers))))
        return Tree(space.parts, tuple(figures), tuple(nodes))


def nearest(point: Array, denominator: int) -> Array:
    return np.array(
        [int(value) for value in (2 * point + denominator) // (2 * denominator)], object
    )
