"""The least sum of |integer weights| on masks of at most `order` cells, but for the constant."""

from dataclasses import dataclass

from certificates.costs import weights as costs
from certificates.errors import Rejected, brief, within
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import formula_text, predicate_text
from certificates.order.statement import Trivial, prove
from certificates.order.steps import Claim, Step
from certificates.weights import parts, perceptrons, tree


@dataclass(frozen=True)
class Statement:
    """The predicate's own order is at least `needed`. Past `order`, there are no weights at all."""

    predicate: Predicate
    order: int
    needed: int = 0
    lower: int = 0
    upper: int | None = None


@dataclass(frozen=True)
class Proof:
    """`needed` has the steps of a lower bound on the order. So has `trade`, for the bound 2."""

    needed: tuple[Step, ...] = (Trivial(),)
    trade: tuple[Step, ...] = ()
    lower: tree.Tree | None = None
    upper: perceptrons.Weighted | None = None


def describe(statement: Statement) -> str:
    subject, order, needed = predicate_text(statement.predicate), statement.order, statement.needed
    if needed > order:
        return f"no perceptron of order <= {order} computes {subject}: its order is >= {needed}"
    least = formula_text(statement.lower)
    if statement.upper is None:
        bounds = f">= {least}"
    elif statement.upper == statement.lower:
        bounds = f"= {least}"
    else:
        bounds = f"is between {least} and {formula_text(statement.upper)}"
    text = f"the least sum of |weights| at order <= {order} of {subject} {bounds}"
    if not needed:
        return text
    relation = "=" if needed == order and statement.upper else ">="
    return f"{text}, and its order {relation} {needed}"


def check(statement: Statement, proof: Proof) -> None:
    predicate, order = statement.predicate, statement.order
    require_matching_proof(statement, proof)
    if statement.needed:
        with within("order"):
            prove(Claim(predicate, "lower", statement.needed, proof.needed))
    if proof.trade:
        with within("trade"):
            prove(Claim(predicate, "lower", 2, proof.trade))
    if proof.upper is not None:
        with within("upper bound"):
            in_parts = parts.divided(predicate, proof.upper.parts)
            total = perceptrons.weighted(in_parts, proof.upper, order)
            if total != statement.upper:
                claimed = brief(statement.upper)
                raise Rejected(f"the weights sum to {brief(total)}, but {claimed} is claimed")
    if proof.lower is not None:
        with within("lower bound"):
            in_parts = parts.divided(predicate, proof.lower.parts)
            costs.tree(in_parts.box, proof.lower, order)
            tree.tree(in_parts, proof.lower, order, statement.lower)


def require_matching_proof(statement: Statement, proof: Proof) -> None:
    """The orders are in range, and each bound that is stated has its witness."""
    cells, order, needed = statement.predicate.cells, statement.order, statement.needed
    if not (0 <= order <= cells and 0 <= needed <= cells):
        raise Rejected(f"an order is in 0..{cells}, found {brief(order)} and {brief(needed)}")
    if statement.lower < 0 or (statement.lower > 0) != (proof.lower is not None):
        raise Rejected("expected a lower bound of 0, or a positive one with a tree")
    if (statement.upper is None) != (proof.upper is None):
        raise Rejected("an upper bound and its perceptron come together")
