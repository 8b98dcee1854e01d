"""A certificate of order, retold: the statement, a perceptron, and why no lower degree will do."""

from certificates.checker import Verified
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Exhibit, Explanation, headed
from proofs.explanations.order_lower import witness
from proofs.explanations.order_steps import Reduced, retina
from proofs.explanations.order_upper import perceptron
from proofs.notation import Prose, formula, say


def introduced(predicate: Predicate) -> Prose:
    """A sentence that says what the predicate is."""
    stated = say(
        "The predicate is {}, on {}",
        formula(predicate.formula, predicate.grids),
        retina(predicate.retina),
    )
    promise = (
        "" if predicate.given == 1 else say(", given {}", formula(predicate.given, predicate.grids))
    )
    blocks = any(block.size > 1 and not block.width for block in predicate.retina)
    return say(
        "{}{}.{}", stated, promise, " A block's name stands for its number of black cells." * blocks
    )


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    predicate, lower, upper = statement.predicate, statement.lower, statement.upper
    if lower == upper:
        headline = f"The order is {lower}."
    elif upper == predicate.cells:
        headline = f"The order is at least {lower}."
    else:
        headline = (
            f"The order is between {lower} and {upper}."
            if lower
            else f"The order is at most {upper}."
        )
    for_upper, for_lower = (Reduced(predicate, steps[:-1]) for steps in (proof.upper, proof.lower))
    shared = int(
        len(proof.upper) > 1 and proof.upper[0] == proof.lower[0]
    )  # A first reduction is told once.
    argument: list[str | Exhibit] = [introduced(predicate), *for_upper.told(0, shared)]
    if upper < predicate.cells or lower == upper:
        argument += headed(
            f"At most {upper}.",
            *for_upper.told(shared),
            *perceptron(for_upper, proof.upper[-1], upper),
        )
    if lower:
        argument += headed(
            f"At least {lower}.",
            *for_lower.told(shared),
            *witness(for_lower, proof.lower[-1], lower),
        )
    return Explanation(headline, tuple(argument))
