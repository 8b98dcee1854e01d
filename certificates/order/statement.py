"""The statement lower <= order <= upper, and how its proof is read."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from certificates import limits
from certificates.errors import Rejected, brief, within
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import predicate_text
from certificates.order.cover import Cover, cover
from certificates.order.lower import Curve, Dual, curve, dual
from certificates.order.reductions import Merge, Restriction, compare, merge, restriction, rewritten
from certificates.order.swaps import Averaged, Sorted, averaged, sorted_points
from certificates.order.upper import Comparison, Perceptron, Roots, comparison, perceptron, roots


@dataclass(frozen=True)
class Trivial:
    """Every order is at least 0 and, as every function is a sum of masks, at most the number of cells."""

    rule: ClassVar[str] = "trivial"


Step: TypeAlias = (
    Restriction
    | Merge
    | Trivial
    | Dual
    | Averaged
    | Curve
    | Perceptron
    | Sorted
    | Roots
    | Comparison
    | Cover
)


@dataclass(frozen=True)
class Statement:
    predicate: Predicate
    lower: int
    upper: int


@dataclass(frozen=True)
class Proof:
    """Each side is any number of reductions, and then one witness."""

    lower: tuple[Step, ...] = (Trivial(),)
    upper: tuple[Step, ...] = (Trivial(),)


def describe(statement: Statement) -> str:
    lower, upper = statement.lower, statement.upper
    if lower == upper:
        bounds = f"= {lower}"
    elif upper == statement.predicate.cells:
        bounds = f">= {lower}"
    else:
        bounds = f"is between {lower} and {upper}" if lower else f"<= {upper}"
    return f"the order of {predicate_text(statement.predicate)} {bounds}"


def check(statement: Statement, proof: Proof) -> None:
    if not 0 <= statement.lower <= statement.upper <= statement.predicate.cells:
        found = f"{brief(statement.lower)} and {brief(statement.upper)}"
        raise Rejected(
            f"expected 0 <= lower <= upper <= {statement.predicate.cells} cells, found {found}"
        )
    follow(statement.predicate, proof.lower, "lower", statement.lower)
    follow(statement.predicate, proof.upper, "upper", statement.upper)


def follow(predicate: Predicate, steps: tuple[Step, ...], side: str, claimed: int) -> None:
    """Merges that need a visit to every point share one limit, and come last, so that no refusal waits on them."""
    if not 1 <= len(steps) <= 8:
        raise Rejected(f"the {side} bound needs 1 to 8 steps, found {len(steps)}")
    places = [f"{side} bound, step {number} ({step.rule})" for number, step in enumerate(steps, 1)]
    unproved, work = [], 0
    for place, step in zip(places, steps[:-1], strict=False):
        with within(place):
            if not isinstance(step, Merge):
                predicate = reduced(predicate, step, side)
                continue
            merged, evident = rewritten(predicate, step)
            if not evident:
                work += (
                    sum(one.afford(one.box.count) for one in (predicate, merged))
                    + 16 * predicate.box.count
                )
                limits.require("work to compare the merges", work, 2 * limits.WORK)
                unproved.append((place, predicate, step, merged))
            predicate = merged
    failure = None
    try:
        with within(places[-1]):
            proved = (
                at_least(predicate, steps[-1], claimed)
                if side == "lower"
                else at_most(predicate, steps[-1])
            )
            if proved < claimed if side == "lower" else proved > claimed:
                raise Rejected(f"it proves {brief(proved)}, but {claimed} is claimed")
    except Rejected as error:
        failure = error  # A false merge is the earlier fault.
    for place, old, step, merged in unproved:
        with within(place):
            compare(old, step, merged)
    if failure is not None:
        raise failure


def reduced(predicate: Predicate, step: Step, side: str) -> Predicate:
    match step:
        case Merge():
            return merge(predicate, step)
        case Restriction() if side == "lower":
            return restriction(predicate, step)
    raise Rejected(f"this rule is no reduction for {'a' if side == 'lower' else 'an'} {side} bound")


def at_least(predicate: Predicate, step: Step, claimed: int) -> int:
    match step:
        case Trivial():
            return 0
        case Dual():
            return dual(predicate, step, claimed)
        case Averaged():
            return averaged(predicate, step, claimed)
        case Curve():
            return curve(predicate, step)
    raise Rejected("this rule is no witness for a lower bound")


def at_most(predicate: Predicate, step: Step) -> int:
    match step:
        case Trivial():
            return predicate.cells
        case Perceptron():
            return perceptron(predicate, step)
        case Sorted():
            return sorted_points(predicate, step)
        case Roots():
            return roots(predicate, step)
        case Comparison():
            return comparison(predicate)
        case Cover():
            return cover(predicate, step)
    raise Rejected("this rule is no witness for an upper bound")
