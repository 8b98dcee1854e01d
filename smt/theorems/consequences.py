"""What a verified theorem says of one predicate.

Z3 only guesses the values of the parameters. The member at those values is then compared with the
predicate, and the bounds are worked out from the sentence by evaluation.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from certificates.checker import Verified
from certificates.errors import InputError, Rejected
from certificates.meaning.formula import Formula, canonical, names_in, substitute
from certificates.meaning.predicate import Predicate
from certificates.theorem.cases import require_valid
from certificates.theorem.families import Family, member
from certificates.theorem.formulas import between, every, implies
from certificates.theorem.sentences import Sentence, Values, measure_name
from certificates.theorem.statement import evident_facts, in_domain
from smt.theorems import models
from smt.theorems.prover import tree_for
from smt.theorems.terms import value_at

MOST_GUESSES = 16  # values of the parameters that give the predicate's sizes


def bounds_for(verified: Verified, predicate: Predicate) -> tuple[int, int | None] | None:
    """None if the predicate is in no family of the theorem. Blocks are matched by position.

    Only an order is looked for, as the other measures have options.
    """
    if verified.certificate.kind != "theorem":
        return None
    intervals = [
        allowed(sentence, place, values, predicate.cells)
        for sentence in verified.certificate.statement.sentences
        for place, own in enumerate(sentence.measures)
        if own.kind == "order"
        for values in matches(sentence, own.family, predicate)
    ]
    if not intervals:
        return None
    return max(lower for lower, _ in intervals), min(upper for _, upper in intervals)


def matches(sentence: Sentence, family: Family, predicate: Predicate) -> Iterator[Values]:
    conditions = [sentence.domain, ("eq", family.cells, predicate.cells)]
    if family.copies:
        blocks = ("mul", family.copies.count, len(family.retina))
        conditions.append(("eq", blocks, len(predicate.retina)))
    pairs = zip(family.retina, predicate.retina, strict=False)
    conditions += (("eq", sized.size, block.size) for sized, block in pairs)
    with suppress(InputError, Rejected):
        for _ in range(MOST_GUESSES):
            if (values := models.least(sentence, every(*conditions))) is None:
                return
            if in_domain(sentence, values) and is_renamed(member(family, values), predicate):
                yield values
            conditions.append(("not", every(*(("eq", *pair) for pair in values.items()))))


def is_renamed(first: Predicate, second: Predicate) -> bool:
    if first.box != second.box:
        return False
    names = dict(zip(first.axes, second.axes, strict=True))
    pairs = ((first.formula, second.formula), (first.given, second.given))
    return all(normal(substitute(own, names)) == normal(other) for own, other in pairs)


def normal(formula: Formula) -> str:
    return canonical(with_constants_evaluated(formula))


def with_constants_evaluated(formula: Formula) -> Formula:
    if not names_in(formula):
        return value_at(formula, {})
    if not isinstance(formula, tuple):
        return formula
    return (formula[0], *map(with_constants_evaluated, formula[1:]))


def allowed(sentence: Sentence, place: int, values: Values, cells: int) -> tuple[int, int]:
    """The tightest bounds on one measure that follow from the claim at these values."""
    known = substitute(every(*evident_facts(sentence), sentence.claim), values)

    def follows(lower: int, upper: int) -> bool:
        goal = implies(known, between(lower, measure_name(place), upper))
        if tree := tree_for(goal):
            require_valid(goal, tree)
        return tree is not None

    orders = range(cells + 1)
    lower = bisect_left(orders, True, key=lambda order: not follows(order + 1, cells))
    upper = bisect_left(orders, True, key=lambda order: follows(0, order))
    return lower, upper
