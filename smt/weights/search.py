"""From a predicate to ever better certificates of its least weights."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import monotonic

from certificates import limits
from certificates.arithmetic.binomial import terms_up_to
from certificates.checker import Certificate
from certificates.costs.cover import BERNSTEIN_AXES
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover
from certificates.order.orbits import Invariant
from certificates.order.reductions import Merge
from certificates.order.steps import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from certificates.weights.decision_lists import list_form
from certificates.weights.parts import MERGES, Parts, divided, merged
from certificates.weights.perceptrons import Weighted, weight
from certificates.weights.statement import Proof, Statement
from certificates.weights.tallies import Tallied, votes
from smt.order.bound import sparse
from smt.weights.branching import Branching, Rivals
from smt.weights.spaces import Space, large_rule
from smt.weights.trades import difference, short_trade, trade
from symbolic.symmetry.blocks import evident_merge
from symbolic.symmetry.expansion import plain_perceptron
from symbolic.symmetry.reduction import Reduction, any_merge, reduced

QUICK_NODES = 200  # for whole blocks, where their cells can be tried next
BLOCK_NODES = 3200  # for whole blocks, where they cannot
ENTRIES = 2**23  # nodes times unknowns, so that the tree fits in memory, and the checker's limits
QUIET_SECONDS = 0.2  # between reports, at least: many searches end sooner
REPORT_PAUSE = 6  # times as long as the last report took to check

TOO_MANY_NODES = f"nodes of the tree times unknown weights: the limit is {ENTRIES:,}"
NO_HIGHER_ORDERS = (
    "it is no weighted rule, and has too many members for weights of a higher order;"
    " order 1 asks only whether it is weighted"
)
TOO_MANY_COALITIONS = (
    "the rule has too many members and votes to compare with another exactly;"
    " try votes rounded to fewer digits"
)


def rule_reduction(predicate: Predicate) -> Reduction:
    """Merged, a decision list is no longer one, so its table must then be smaller than its half."""
    reduction = reduced(predicate, evident_merge)
    if list_form(predicate) and reduction.box.count**2 > predicate.box.count:
        return Reduction((predicate,))
    return reduction


class WeightSearch:
    """The best statement so far, with its proof."""

    def __init__(
        self,
        predicate: Predicate,
        order: int | None,
        engine: str,
        objective: str = "sum",
        unique: bool = False,
    ) -> None:
        """With `unique`, it goes on to decide whether the least weights are unique."""
        self.predicate, self.asked, self.engine, self.unique = predicate, order, engine, unique
        cells = predicate.cells
        greatest_order = cells if order is None else min(order, cells)
        self.statement = Statement(predicate, greatest_order, objective=objective)
        self.proof = Proof()

    @property
    def certificate(self) -> Certificate:
        return Certificate(self.statement, self.proof)

    @property
    def cutoff(self) -> float:
        return inf if self.statement.upper is None else self.statement.upper

    def certificates(self) -> Iterator[Certificate]:
        """Raises TooLarge where it can get no further."""
        if self.asked in (None, 1) and large_rule(self.predicate):
            reduction = rule_reduction(self.predicate)
            yield from self.as_rule(reduction)
        else:
            reduction = reduced(self.predicate, any_merge)
            if self.asked == 1 and not votes(self.predicate):
                yield from self.trade(reduction)
        is_weighted = self.statement.needed == 1
        is_refuted = self.asked == 1 and bool(self.proof.trade)
        if not (is_weighted or is_refuted):
            if self.proof.trade:  # Higher orders need the table, so it may as well show merges.
                reduction = reduced(self.predicate, any_merge)
                self.require_room(reduction)
            yield from self.orders()
        if self.statement.needed > 1 and not self.proof.trade:
            yield from self.trade(reduction)
        if self.statement.needed <= self.statement.order:
            yield from self.least(reduction)
            if self.unique:
                yield from self.uniqueness()

    def require_room(self, reduction: Reduction) -> None:
        """Without a table or a cover, no weights of a higher order could be found or checked."""
        box = reduction.box
        if box.count > limits.POINTS and len(box.sizes) > BERNSTEIN_AXES:
            raise TooLarge(NO_HIGHER_ORDERS)

    def as_rule(self, reduction: Reduction) -> Iterator[Certificate]:
        """Decide without a table whether a rule of criteria has order 1, or a trade."""
        if not (votes(self.predicate) or list_form(self.predicate)):
            try:
                self.set_trade(short_trade(reduction, self.engine) or trade(reduction, self.engine))
            except TooLarge:
                if self.asked == 1:
                    raise
                return  # The search for the order has other ways.
        if not self.proof.trade and (steps := difference(reduction)):
            self.statement = replace(self.statement, order=1)
            self.set_needed_order(1, steps)
            if witness := self.own_votes():
                self.set_upper(witness)
        yield self.certificate

    def trade(self, reduction: Reduction) -> Iterator[Certificate]:
        with suppress(TooLarge):
            if self.predicate.cells > 1 and (steps := trade(reduction, self.engine)):
                self.set_trade(steps)
                yield self.certificate

    def set_trade(self, steps: tuple[Step, ...]) -> None:
        self.proof = replace(self.proof, trade=steps)
        if steps and self.statement.needed <= 2:
            self.set_needed_order(2, steps)

    def set_needed_order(self, order: int, steps: tuple[Step, ...]) -> None:
        self.statement = replace(self.statement, needed=order)
        self.proof = replace(self.proof, needed=steps)

    def set_upper(self, witness: Weighted) -> None:
        box = divided(self.predicate, witness.parts).box
        total = weight(box, witness.polynomial, self.statement.objective)
        self.statement = replace(self.statement, upper=total)
        self.proof = replace(self.proof, upper=witness)

    def orders(self) -> Iterator[Certificate]:
        """Settle the predicate's order, or only whether it is within the one that was asked for."""
        from smt.order.search import bounds

        reached = self.predicate.cells
        for bound in bounds(self.predicate, self.engine):
            if bound.side == "lower":
                if bound.order >= self.statement.needed:
                    self.set_needed_order(bound.order, bound.steps)
            elif (reached := bound.order) <= self.statement.order:
                order = reached if self.asked is None else self.statement.order
                self.statement = replace(self.statement, order=order, upper=None)
                self.proof = Proof(self.proof.needed, self.proof.trade)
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
        if isinstance(last, Invariant) and len(merges) <= MERGES:
            with suppress(TooLarge):
                last = plain_perceptron(merged(self.predicate, merges), last)
        if isinstance(last, Perceptron | Sorted | Cover) and len(merges) <= MERGES:
            return Weighted(Parts(merges), last)
        return self.own_votes()

    def own_votes(self) -> Weighted | None:
        own_votes = votes(self.predicate)
        if not own_votes or not self.statement.order:
            return None
        polynomial = Perceptron(*sparse(terms_up_to(self.predicate.box, 1), own_votes))
        return Weighted(Parts(), Tallied(polynomial))

    def least(self, reduction: Reduction) -> Iterator[Certificate]:
        """Whole blocks give both bounds cheaply, which often meet. Single cells always do."""
        order, objective = self.statement.order, self.statement.objective
        space = Space(reduction, order, objective, cut=False)
        obstacle = TOO_MANY_NODES
        if max(space.counts) > 1 and space.is_exhaustive:
            yield from self.branch(space, QUICK_NODES)
            yield from self.branch(space, QUICK_NODES, equal_masks=True)
            if self.statement.lower >= self.cutoff:
                return
            try:
                space = Space(reduction, order, objective, cut=True)
            except TooLarge as limit:
                obstacle = f"with the blocks cut into cells: {limit}"
                yield from self.branch(space, BLOCK_NODES, equal_masks=True)
        nodes = BLOCK_NODES if max(space.counts) > 1 else ENTRIES // len(space.counts)
        yield from self.branch(space, nodes)
        if self.statement.lower < self.cutoff:
            raise TooLarge(obstacle if space.is_exhaustive else TOO_MANY_COALITIONS)

    def uniqueness(self) -> Iterator[Certificate]:
        """Look for all the least perceptrons, with nothing merged and no symmetry assumed."""
        statement = self.statement
        cells = Reduction((self.predicate,))
        space = Space(cells, statement.order, statement.objective, cut=True, may_rename=False)
        if not space.is_exhaustive:
            raise TooLarge(TOO_MANY_COALITIONS)
        rivals = Rivals(space, self.engine, statement.lower)
        perceptrons = rivals.incumbent.perceptrons
        for _ in rivals.run(ENTRIES // len(space.counts)):
            if len(perceptrons) > 1:
                first, second, *_ = (
                    space.weighted(own, grouped=False) for own in perceptrons.values()
                )
                self.proof = replace(self.proof, upper=first, second=second)
                break
        else:
            if rivals.waiting:
                raise TooLarge(TOO_MANY_NODES)
            self.proof = replace(self.proof, unique=rivals.tree(statement.lower + 1))
        self.statement = replace(statement, unique=self.proof.second is None)
        yield self.certificate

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
                next_report = start + max(QUIET_SECONDS, REPORT_PAUSE * (monotonic() - start))
        if self.adopt(branching, equal_masks):
            yield self.certificate

    def adopt(self, branching: Branching, equal_masks: bool) -> bool:
        """Take over the tree's better bounds, and say whether there were any."""
        before, best = self.statement, branching.incumbent.best
        if best is not None and branching.space.weight(best) < self.cutoff:
            self.set_upper(branching.space.weighted(best))
        if not equal_masks and self.statement.lower < branching.lower < inf:
            lower = int(branching.lower)
            self.statement = replace(self.statement, lower=lower)
            self.proof = replace(self.proof, lower=branching.tree(lower))
        return self.statement is not before
