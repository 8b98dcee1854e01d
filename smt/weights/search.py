"""From a predicate to ever better certificates of its least weights."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import monotonic

from certificates.arithmetic.binomial import terms_up_to
from certificates.checker import Certificate
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover
from certificates.order.reductions import Merge
from certificates.order.steps import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from certificates.weights.parts import MERGES, Parts, divided
from certificates.weights.perceptrons import Weighted, weight
from certificates.weights.statement import Proof, Statement
from certificates.weights.tallies import Tallied, votes
from smt.order.bound import sparse
from smt.order.search import bounds
from smt.weights.branching import Branching
from smt.weights.spaces import Space, tallying
from smt.weights.trades import trade
from symbolic.symmetry.blocks import evident_merge
from symbolic.symmetry.reduction import Reduction, any_merge, reduced

QUICK_NODES = 200  # for whole blocks, where their cells can be tried next
BLOCK_NODES = 3200  # for whole blocks, where they cannot
ENTRIES = 2**22  # nodes times unknowns, so that the certificate stays within the checker's limits
REPORT_PAUSE = 6  # times as long as the last report took to check


class WeightSearch:
    """The best statement so far, with its proof."""

    def __init__(self, predicate: Predicate, order: int | None, engine: str) -> None:
        self.predicate, self.asked, self.engine = predicate, order, engine
        self.statement = Statement(
            predicate, predicate.cells if order is None else min(order, predicate.cells)
        )
        self.proof = Proof()

    @property
    def certificate(self) -> Certificate:
        return Certificate(self.statement, self.proof)

    @property
    def cutoff(self) -> float:
        return inf if self.statement.upper is None else self.statement.upper

    def certificates(self) -> Iterator[Certificate]:
        """Raises TooLarge where it can get no further."""
        # A voting rule is compared by its tallies, so its table need never be listed.
        by_tallies = self.asked in (None, 1) and bool(tallying(self.predicate))
        reduction = reduced(self.predicate, evident_merge if by_tallies else any_merge)
        if self.asked == 1 and not votes(self.predicate):
            yield from self.trade(reduction)
        if not self.proof.trade:
            yield from self.orders()
        if self.statement.needed > 1 and not self.proof.trade:
            yield from self.trade(reduction)
        if self.statement.needed <= self.statement.order:
            yield from self.least(reduction)

    def trade(self, reduction: Reduction) -> Iterator[Certificate]:
        with suppress(TooLarge):
            if self.predicate.cells > 1 and (steps := trade(reduction, self.engine)):
                self.proof = replace(self.proof, trade=steps)
                if self.statement.needed <= 2:
                    self.set_needed_order(2, steps)
                yield self.certificate

    def set_needed_order(self, order: int, steps: tuple[Step, ...]) -> None:
        self.statement = replace(self.statement, needed=order)
        self.proof = replace(self.proof, needed=steps)

    def set_upper(self, witness: Weighted) -> None:
        total = weight(divided(self.predicate, witness.parts).box, witness.polynomial)
        self.statement = replace(self.statement, upper=total)
        self.proof = replace(self.proof, upper=witness)

    def orders(self) -> Iterator[Certificate]:
        """Settle the predicate's order, or only whether it is within the one that was asked for."""
        reached = self.predicate.cells
        for bound in bounds(self.predicate, self.engine):
            if bound.side == "lower":
                self.set_needed_order(bound.order, bound.steps)
            elif (reached := bound.order) <= self.statement.order:
                order = reached if self.asked is None else self.statement.order
                self.statement = replace(self.statement, order=order, upper=None)
                self.proof = Proof(self.proof.needed)
                if witness := self.first_witness(bound.steps):
                    self.set_upper(witness)
            yield self.certificate
            if self.asked is not None and not self.statement.needed <= self.asked < reached:
                return
        if self.statement.needed < reached:
            raise TooLarge("the order is past the search's limits; try fewer cells")

    def first_witness(self, steps: Sequence[Step]) -> Weighted | None:
        """An upper bound on the weights, from the steps that bound the order."""
        merges, last = tuple(step for step in steps if isinstance(step, Merge)), steps[-1]
        if isinstance(last, Perceptron | Sorted | Cover) and len(merges) <= MERGES:
            return Weighted(Parts(merges), last)
        own_votes = votes(self.predicate)
        if not own_votes or not self.statement.order:
            return None
        polynomial = Perceptron(*sparse(terms_up_to(self.predicate.box, 1), own_votes))
        return Weighted(Parts(), Tallied(polynomial))

    def least(self, reduction: Reduction) -> Iterator[Certificate]:
        """Whole blocks give both bounds cheaply, which often meet. Single cells always do."""
        space = Space(reduction, self.statement.order, cut=False)
        obstacle = f"nodes of the tree times unknown weights: the limit is {ENTRIES:,}"
        if max(space.counts) > 1:
            yield from self.branch(space, QUICK_NODES)
            yield from self.branch(space, QUICK_NODES, equal_masks=True)
            if self.statement.lower >= self.cutoff:
                return
            try:
                space = Space(reduction, self.statement.order, cut=True)
            except TooLarge as limit:
                obstacle = f"with the blocks cut into cells: {limit}"
                yield from self.branch(space, BLOCK_NODES, equal_masks=True)
        nodes = BLOCK_NODES if max(space.counts) > 1 else ENTRIES // len(space.counts)
        yield from self.branch(space, nodes)
        if self.statement.lower < self.cutoff:
            raise TooLarge(obstacle)

    def branch(self, space: Space, nodes: int, equal_masks: bool = False) -> Iterator[Certificate]:
        """Report progress only so often that checking it takes a small share of the time."""
        if self.statement.lower >= self.cutoff:
            return
        branching = Branching(space, self.engine, equal_masks, self.cutoff)
        next_report = 0.0
        for _ in branching.run(nodes):
            if branching.cutoff <= self.statement.lower:
                break
            start = monotonic()
            if start >= next_report and self.adopt(branching, equal_masks):
                yield self.certificate
                next_report = start + REPORT_PAUSE * (monotonic() - start)
        if self.adopt(branching, equal_masks):
            yield self.certificate

    def adopt(self, branching: Branching, equal_masks: bool) -> bool:
        """Take over the tree's better bounds, and say whether there were any."""
        before = self.statement
        if branching.best is not None and branching.space.weight(branching.best) < self.cutoff:
            self.set_upper(branching.space.weighted(branching.best))
        if not equal_masks and self.statement.lower < branching.lower < inf:
            lower = int(branching.lower)
            self.statement = replace(self.statement, lower=lower)
            self.proof = replace(self.proof, lower=branching.tree(lower))
        return self.statement is not before
