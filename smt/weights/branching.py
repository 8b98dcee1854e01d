"""Branch and bound, lowest bound first, keeping the tree so that the checker can follow it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count, islice
from math import inf
from random import Random

import numpy as np

from certificates.arrays import Array
from certificates.errors import TooLarge
from certificates.weights.tree import Branch, Leaf, Pinned, Tree
from smt.order.bound import sparse
from smt.weights.floating import tolerance
from smt.weights.lattice import Lattice, reduced_lattice
from smt.weights.relaxation import LARGEST_ENTRY, Limit, Outcome, Relaxation
from smt.weights.spaces import Space

REDUCED_UNKNOWNS = 2**9  # With more, the reduction takes longer than it saves.
HEURISTIC_WORK = 2**19  # bounds at the root times unknowns squared, if no end is in sight
TRIALS = 4  # Forms without a record are tried out, so many at one node.
DIVE_PERIOD = 16  # nodes between two dives, at least
DIVE_SHARE = 3  # nodes of the tree for each program that the dives solve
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
    is_pinned: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def bound(self) -> float:
        return inf if self.outcome.bound is None else self.outcome.bound

    def basis(self) -> tuple[Limit, ...]:
        """The exact method's, here or at the nearest node above that has one."""
        node = self
        while not node.outcome.basis and node.parent:
            node = node.parent
        return node.outcome.basis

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
        self.lattice: Lattice | None = None
        self.candidates = np.arange(len(self.relaxation.forms))  # the forms to branch on
        # For each of them and each side: the sum of the bound's rises per unit, and their number.
        self.pseudocosts = np.zeros((len(self.candidates), 2, 2))
        self.waiting: list[tuple[float, int, int, Node]] = []
        self.dived = 0  # programs that the dives have solved
        self.ages, self.random = count(), Random(0)
        self.root = Node(Outcome(0, (), ()))

    @property
    def lower(self) -> float:
        """What the tree proves so far."""
        return min(self.cutoff, self.waiting[0][0] if self.waiting else inf)

    def wait(self, node: Node) -> None:
        if node.bound < self.cutoff:
            heappush(self.waiting, (node.bound, -node.depth, next(self.ages), node))

    def run(self, most: int) -> Iterator[None]:
        """Pause after each step. Of equal bounds the deepest is first, as nearest a solution."""
        unknowns = len(self.totals)
        stages = None if self.space.is_exhaustive else max(2, HEURISTIC_WORK // unknowns**2)
        for outcome in islice(self.relaxation.root(), stages):
            self.root, self.waiting = Node(outcome), []
            self.wait(self.root)
            yield
            if not self.waiting:
                return
        if not self.space.is_exhaustive:
            return
        self.reduce()
        self.round(self.root.outcome)
        yield
        due = 1 if self.lattice is None else DIVE_PERIOD
        while self.lower < self.cutoff and self.nodes < most:
            if self.nodes >= due:
                self.dive(self.waiting[0][-1])
                due = max(self.nodes + DIVE_PERIOD, DIVE_SHARE * self.dived)
            else:
                for child in sorted(self.expand(heappop(self.waiting)[-1]), key=self.value):
                    self.wait(child)
            yield

    def reduce(self) -> None:
        """Branch on reduced coordinates from now on, if the root calls for branching."""
        relaxation, outcome = self.relaxation, self.root.outcome
        point, unit = outcome.point, outcome.denominator
        if point is None or max(self.totals) > LARGEST_ENTRY or len(point) > REDUCED_UNKNOWNS:
            return
        # Among masks that swaps exchange, the sums over their orbits are the better branches.
        has_orbits = self.space.order > 1 and len(self.space.sums) > 0
        if has_orbits or not len(self.fractional(outcome)[0]):
            return
        forms = [form for form, _ in relaxation.floors]
        rows, floors = relaxation.forms[forms], np.array(list(relaxation.floors.values()))
        slacks = np.maximum(rows.astype(point.dtype) @ point / unit - floors, 0)
        largest = max(outcome.multipliers, default=1)
        shares = dict(zip(outcome.forms, outcome.multipliers, strict=True))
        multipliers = np.array([shares.get(form, 0) / largest for form in forms])
        on_totals, totals = rows / self.totals, point * self.totals / unit
        floats = (own.astype(float) for own in (on_totals, slacks, multipliers, totals))
        self.lattice = reduced_lattice(*floats)
        self.candidates = len(relaxation.forms) + np.arange(len(point))
        self.pseudocosts = np.zeros((len(point), 2, 2))
        relaxation.add(self.lattice.forms * self.totals, [None] * len(point))

    def nearest(self, point: Array, denominator: int) -> Array:
        """Integer weights, rounded in the coordinates that are branched on."""
        if self.lattice is None or max(self.totals) > 1:
            return nearest(point, denominator)
        coordinates = nearest(self.lattice.forms.astype(point.dtype) @ point, denominator)
        return np.asarray(self.lattice.basis @ coordinates)

    def dive(self, node: Node) -> None:
        """Look for a light perceptron outside the tree, by taking the better side each time."""
        path = node.path()
        depth = DIVE_DEPTH * len(self.totals) if is_floating(node.outcome.point) else 0
        for _ in range(depth):
            places, cuts, fractions = self.fractional(node.outcome)
            single = np.flatnonzero(places < len(self.totals))
            if not len(single):
                break
            if self.lattice:
                chosen = single[0]
            else:  # the smallest weight, with some chance in it
                noise = np.array([self.random.random() / 4 for _ in single])
                chosen = single[(np.abs(cuts[single] + fractions[single]) + noise).argmin()]
            form, cut = int(self.candidates[places[chosen]]), int(cuts[chosen])
            nearer = 1 if fractions[chosen] > 0.5 else -1
            children = []
            for side in (nearer, -nearer):
                longer = path | {(form, side): limit(cut, side)}
                self.dived += 1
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
        return node.outcome.value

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

    def expand(self, node: Node) -> list[Node]:
        """The nodes that take this one's place."""
        places, cuts, fractions = self.fractional(node.outcome)
        if not len(places):
            return self.close(node)
        chosen = self.choose(node, places, cuts, fractions)
        children = self.split(node, int(self.candidates[places[chosen]]), int(cuts[chosen]))
        if is_floating(node.outcome.point):
            for child in children:
                rise = self.value(child) - self.value(node)
                self.record(places[chosen], child.side, fractions[chosen], rise)
        return children

    def split(self, node: Node, form: int, cut: int) -> list[Node]:
        path, node.form, node.cut = node.path(), form, cut
        for side in (-1, 1):
            outcome = self.relaxation.solve(path | {(form, side): limit(cut, side)}, node.basis())
            child = Node(outcome, node, side, node.depth + 1)
            if child.bound < node.bound:  # Rounding lost more here than above.
                above = node.outcome
                child.outcome = replace(
                    outcome, bound=above.bound, forms=above.forms, multipliers=above.multipliers
                )
            node.children.append(child)
        self.nodes += 2
        return node.children

    def close(self, node: Node) -> list[Node]:
        """The same, for a node with nothing to branch on."""
        point = node.outcome.point
        if point is not None:
            self.offer(self.nearest(point, node.outcome.denominator))
        doubtful = point is None or (is_floating(point) and max(self.totals) == 1)
        if node.bound < self.cutoff and doubtful:  # Floating point should have closed this node.
            node.outcome = self.relaxation.exactly(node.path(), node.basis())
            return [node]
        # The totals are whole, so this tree can prove no more.
        self.cutoff = min(self.cutoff, node.bound)
        return []

    def fractional(self, outcome: Outcome) -> tuple[Array, Array, Array]:
        """The candidates that are no integers: their places, whole parts and fractions."""
        point, floating = outcome.point, self.relaxation.floating
        if point is None:
            return np.zeros(0), np.zeros(0), np.zeros(0)
        if floating and point.dtype == float:
            cuts, fractions = np.divmod(floating.forms[self.candidates] @ point, 1)
            (places,) = np.nonzero(np.abs(fractions - 0.5) < 0.5 - tolerance(point))
            return places, cuts[places], fractions[places]
        levels = self.relaxation.forms[self.candidates] @ point
        rests = levels % outcome.denominator
        places = np.flatnonzero(rests)
        shares = (rests[places] / outcome.denominator).astype(float)
        return places, levels[places] // outcome.denominator, shares

    def record(self, form: int, side: int, fraction: float, rise: float) -> None:
        share = 1 - fraction if side > 0 else fraction
        per_unit = min(max(rise, 0), GREATEST_RISE) / max(share, LEAST_RISE)
        self.pseudocosts[form, int(side > 0)] += per_unit, 1

    def choose(self, node: Node, forms: Array, cuts: Array, fractions: Array) -> int:
        """The thinnest reduced form; else the one whose sides promise to raise the bound most.

        That is judged by pseudocosts, or by trying it.
        """
        if self.lattice:
            return 0
        floating, shares = self.relaxation.floating, np.column_stack([fractions, 1 - fractions])
        if not floating or not is_floating(node.outcome.point):
            return int(shares.prod(axis=1).argmax())
        path = node.path()
        usual = (self.pseudocosts[:, :, 0].sum() + 1) / (self.pseudocosts[:, :, 1].sum() + 1)
        sums, times = np.moveaxis(self.pseudocosts[forms], 2, 0)
        rises = np.where(times > 0, sums / np.maximum(times, 1), usual) * shares
        value = self.value(node)
        ranked = np.argsort(-scores(rises), kind="stable")
        untried = ranked[times[ranked].min(axis=1) == 0]
        for i in untried[:TRIALS]:
            for side in (-1, 1):
                longer = {**path, (int(self.candidates[forms[i]]), side): limit(int(cuts[i]), side)}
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
        nodes: list[Branch | Leaf | Pinned] = []
        taken: list[tuple[int, int]] = []
        for node in self.preorder(claimed):
            if node.parent:
                taken[node.depth - 1 :] = [(node.parent.form, node.side)]
            if node.is_pinned:
                nodes.append(Pinned())
                continue
            if node.bound < claimed:
                coefficients = relaxation.forms[node.form] // self.totals
                nodes.append(Branch(*sparse(space.terms, coefficients), node.cut))
                continue
            latest = rows | {key: row for row, key in enumerate(taken, len(rows))}
            pairs = zip(node.outcome.forms, node.outcome.multipliers, strict=True)
            places = [latest[form, 1 if multiplier > 0 else -1] for form, multiplier in pairs]
            nodes.append(Leaf(*sparse(places, map(abs, node.outcome.multipliers))))
        return Tree(space.parts, tuple(figures), tuple(nodes))


class Rivals(Branching):
    """The search for all perceptrons of the least weight, until there are two.

    The space has a part for each cell, and no symmetry breaking.
    """

    def __init__(self, space: Space, engine: str, least: int) -> None:
        super().__init__(space, engine, equal_masks=False, cutoff=least + 1)
        self.perceptrons: dict[tuple[int, ...], Array] = {}  # by their weights, without the quota

    def keep(self, perceptron: Array) -> None:
        self.perceptrons.setdefault(tuple(perceptron[1:]), perceptron)

    def dive(self, node: Node) -> None:
        """The bound is known, so the tree itself goes straight down."""

    def close(self, node: Node) -> list[Node]:
        """At a perceptron, cut off the values above and below one of its weights."""
        point, path = node.outcome.point, node.path()
        weights = None if point is None else self.nearest(point, node.outcome.denominator)
        if weights is None or not self.offer(weights):
            if point is not None and not is_floating(point):
                raise TooLarge("the search for a second solution met weights that it cannot judge")
            node.outcome = self.relaxation.exactly(path, node.basis())
            return [node]
        for term, weight in enumerate(weights[1:], 1):
            if path.get((term, 1)) != weight:
                return self.split(node, term, weight - 1)
            if path.get((term, -1)) != -weight:
                return self.split(node, term, weight)
        node.is_pinned = True
        return []


def is_floating(point: Array | None) -> bool:
    return point is not None and point.dtype == float


def scores(rises: Array) -> Array:
    """The product rule: a form is good if both of its sides raise the bound."""
    return np.asarray(np.maximum(rises, LEAST_RISE).prod(axis=1))


def nearest(point: Array, denominator: int) -> Array:
    quotients = (2 * point + denominator) // (2 * denominator)
    return np.array([int(quotient) for quotient in quotients], object)
