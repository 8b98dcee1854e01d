"""A certificate of order, retold: the statement, a perceptron, and why no lower degree will do."""

from certificates.checker import Verified
from certificates.predicate import Predicate
from proofs.exhibits import Explanation
from proofs.explanations.order_lower import lower_bound
from proofs.explanations.order_steps import retina
from proofs.explanations.order_upper import upper_bound
from proofs.notation import Prose, formula, say


def introduced(predicate: Predicate) -> Prose:
    """A sentence that says what the predicate is."""
    stated = say("The predicate is {}, on {}", formula(predicate.formula, predicate.grids), retina(predicate.retina))
    promise = "" if predicate.given == 1 else say(", given {}", formula(predicate.given, predicate.grids))
    blocks = any(block.size > 1 and not block.width for block in predicate.retina)
    return say("{}{}.{}", stated, promise, " A block's name stands for its number of black cells." * blocks)


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    predicate, lower, upper = statement.predicate, statement.lower, statement.upper
    if lower == upper:
        headline = f"The order is {lower}."
    elif upper == predicate.cells:
        headline = f"The order is at least {lower}."
    else:
        headline = f"The order is between {lower} and {upper}." if lower else f"The order is at most {upper}."
    above = upper_bound(predicate, proof.upper, upper) if upper < predicate.cells or lower == upper else ()
    below = lower_bound(predicate, proof.lower, lower) if lower else ()
    return Explanation(headline, (introduced(predicate), *above, *below))
