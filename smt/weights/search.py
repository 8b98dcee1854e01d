"""From a predicate to ever better certificates of its least weights."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import monotonic

from certificates.checker import Certificate
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover
from certificates.order.reductions import Merge
from certificates.order.statement import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from certificates.weights.statement import (
    MERGES,
    Parts,
    Proof,
    Statement,
    Weighted,
    divided,
    terms,
    weight,
)
from certificates.weights.tallies import Tallied, votes
from smt.order.bound import sparse
from smt.order.search import bounds
from smt.weights.branching import Branching
from smt.weights.spaces import Space, tallying
from smt.weights.trades import trade
from symbolic.symmetry.blocks import evident_merge
from symbolic.symmetry.reduction import Reduction, any_merge, reduced

BRIEFLY = 200  # nodes for whole blocks, where their cells can be tried next
ENTRIES = 2**22  # nodes times unknowns, so that the certificate stays within the checker's limits


class Search:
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
                    self.statement, self.proof = (
                        replace(self.statement, needed=2),
                        replace(self.proof, needed=steps),
                    )
                yield self.certificate

    def orders(self) -> Iterator[Certificate]:
        """Settle the predicate's order, or only whether it is within the one that was asked for."""
        reached = self.predicate.cells
        for bound in bounds(self.predicate, self.engine):
            if bound.side == "lower":
                self.statement = replace(self.statement, needed=bound.order)
                self.proof = replace(self.proof, needed=bound.steps)
            elif (reached := bound.order) <= self.statement.order:
                order = reached if self.asked is None else self.statement.order
                self.statement, self.proof = (
                    replace(self.statement, order=order, upper=None),
                    Proof(self.proof.needed),
                )
                if found := self.borrowed(bound.steps):
                    self.above(found)
            yield self.certificate
            if self.asked is not None and not self.statement.needed <= self.asked < reached:
                return
        if self.statement.needed < reached:
            raise TooLarge("the order is past the search's limits")

    def borrowed(self, steps: Sequence[Step]) -> Weighted | None:
        """A first upper bound, from the perceptron that settles the order."""
        merges = tuple(step for step in steps if isinstance(step, Merge))
        if isinstance(witness := steps[-1], Perceptron | Sorted | Cover) and len(merges) <= MERGES:
            return Weighted(Parts(merges), witness)
        if found := votes(self.predicate):
            polynomial = Perceptron(*sparse(terms(self.predicate.box, 1), found))
            return Weighted(Parts(), Tallied(polynomial)) if self.statement.order else None
        return None

    def above(self, found: Weighted) -> None:
        total = weight(divided(self.predicate, found.parts).box, found.polynomial)
        self.statement, self.proof = (
            replace(self.statement, upper=total),
            replace(self.proof, upper=found),
        )

    def least(self, reduction: Reduction) -> Iterator[Certificate]:
        """Whole blocks give both bounds cheaply, and they often meet. Only the cells one by one are sure to."""
        whole = Space(reduction, self.statement.order, cut=False)
        finest, obstacle = (
            whole,
            f"nodes of the tree times unknown weights: the limit is {ENTRIES:,}",
        )
        if max(whole.counts) > 1:
            yield from self.stage(whole, BRIEFLY)
            yield from self.stage(whole, BRIEFLY, alike=True)
            if self.statement.lower >= self.cutoff:
                return
            try:
                finest = Space(reduction, self.statement.order, cut=True)
            except TooLarge as limit:
                obstacle = f"with the blocks cut into cells: {limit}"
                yield from self.stage(whole, 16 * BRIEFLY, alike=True)
        yield from self.stage(
            finest, 16 * BRIEFLY if max(finest.counts) > 1 else ENTRIES // len(finest.counts)
        )
        if self.statement.lower < self.cutoff:
            raise TooLarge(obstacle)

    def stage(self, space: Space, most: int, alike: bool = False) -> Iterator[Certificate]:
        """Report progress only so often that checking it takes a small share of the time."""
        if self.statement.lower >= self.cutoff:
            return
        branching = Branching(space, self.engine, alike, self.cutoff)
        due = 0.0
        for _ in branching.run(most):
            if branching.cutoff <= self.statement.lower:
                break
            if (start := monotonic()) >= due and self.improved(branching, alike):
                yield self.certificate
                due = start + 6 * (monotonic() - start)
        if self.improved(branching, alike):
            yield self.certificate

    def improved(self, branching: Branching, alike: bool) -> bool:
        before = self.statement
        if branching.best is not None and branching.space.weight(branching.best) < self.cutoff:
            self.above(branching.space.weighted(branching.best))
        if not alike and self.statement.lower < branching.lower < inf:
            lower = int(branching.lower)
            self.statement = replace(self.statement, lower=lower)
            self.proof = replace(self.proof, lower=branching.tree(lower))
        return self.statement is not before
