"""A sentence at one value of each parameter, proved by certificates of the other kinds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from certificates import approximation
from certificates.errors import Rejected, within
from certificates.meaning.formula import Formula, substitute
from certificates.order import statement as order
from certificates.theorem.branches import number
from certificates.theorem.cases import EVIDENT, Tree, require_valid
from certificates.theorem.families import member
from certificates.theorem.formulas import between, every, implies
from certificates.theorem.sentences import Measure, Sentence, Values, measure_name
from certificates.weights import statement as weights


@dataclass(frozen=True)
class OrderBounds:
    rule: ClassVar[str] = "order"
    statement: order.Statement
    proof: order.Proof


@dataclass(frozen=True)
class WeightsBounds:
    rule: ClassVar[str] = "weights"
    statement: weights.Statement
    proof: weights.Proof


@dataclass(frozen=True)
class ApproxBounds:
    rule: ClassVar[str] = "approx"
    statement: approximation.Statement
    proof: approximation.Proof


Measured = OrderBounds | WeightsBounds | ApproxBounds


@dataclass(frozen=True)
class Instance:
    """A value for each parameter, bounds on each measure, and why the claim follows from them."""

    values: tuple[int, ...]
    measured: tuple[Measured, ...] = ()
    follows: Tree = EVIDENT


def check_instance(sentence: Sentence, values: Values, instance: Instance) -> None:
    if len(instance.measured) != len(sentence.measures):
        raise Rejected(f"expected bounds on {len(sentence.measures)} measures")
    intervals = []
    for place, measured in enumerate(instance.measured):
        with within(f"measure {place}"):
            intervals.append(interval(sentence.measures[place], values, measured))
            check_measured(measured)
    require_valid(claim_within(sentence, values, intervals), instance.follows)


def check_measured(measured: Measured) -> None:
    if isinstance(measured, OrderBounds):
        order.check(measured.statement, measured.proof)
    elif isinstance(measured, WeightsBounds):
        weights.check(measured.statement, measured.proof)
    else:
        approximation.check(measured.statement, measured.proof)


def interval(measure: Measure, values: Values, measured: Measured) -> tuple[int, int]:
    """The bounds of a statement that is about this very measure."""
    statement = measured.statement
    if measured.rule != measure.kind or statement.predicate != member(measure.family, values):
        raise Rejected("the bounds are on another measure, or another predicate")
    if statement != as_asked(measure, values, measured):
        raise Rejected("the bounds are for another error, another order, or other options")
    if statement.upper is None:
        raise Rejected("no perceptron is given, so the least weights may not exist")
    return statement.lower, statement.upper


def as_asked(measure: Measure, values: Values, measured: Measured) -> object:
    """The statement with the same bounds, the measure's options, and all others at defaults."""
    own: Any = measured.statement
    predicate, bounds = own.predicate, {"lower": own.lower, "upper": own.upper}
    if measure.error is not None:
        best = {"best": own.best, "best_lower": own.best_lower}
        bounded = predicate.given != 1
        return approximation.Statement(predicate, measure.error, **bounds, **best, bounded=bounded)
    if measure.kind == "weights":
        asked = own.needed if measure.order is None else number(substitute(measure.order, values))
        return weights.Statement(predicate, min(asked, predicate.cells), own.needed, **bounds)
    return order.Statement(predicate, **bounds)


def claim_within(
    sentence: Sentence, values: Values, intervals: Sequence[tuple[int, int]]
) -> Formula:
    """That the claim holds at these values, whatever the measures are within their bounds."""
    known, premises = dict(values), []
    for place, (lower, upper) in enumerate(intervals):
        if lower == upper:
            known[measure_name(place)] = lower
        else:
            premises.append(between(lower, measure_name(place), upper))
    return implies(every(*premises), substitute(sentence.claim, known))
