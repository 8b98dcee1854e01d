"""A certificate of approximate degree, retold: the polynomial, and the two duals."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.approximation import fraction_text
from certificates.checker import Verified
from certificates.order.lower import Dual
from proofs.explanations.exhibits import Exhibit, Explanation, Folded, Lazy, Listing, headed
from proofs.explanations.order import introduced
from proofs.explanations.order_lower import cells, columns
from proofs.explanations.order_steps import Reduced, everywhere, noun, point
from proofs.explanations.order_upper import polynomial
from proofs.notation import Text, counted, number, say


def short(error: Fraction) -> str:
    """Without the digest that ends a long fraction."""
    text, abridged, _ = fraction_text(error).partition(" [")
    return f"about {text.replace('...', '')}" if abridged else text


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    lower, upper, best = statement.lower, statement.upper, short(statement.best)
    reduced, headline = (
        Reduced(statement.predicate, proof.merges),
        f"The degree within {short(statement.error)} is",
    )
    if lower == upper:
        headline += f" {lower}, and its best error is {best}."
    else:
        headline += f" between {lower} and {upper}."
    argument: list[str | Exhibit] = [introduced(statement.predicate), *reduced.told()]
    if proof.numerator:
        within = say(
            "{} {} the predicate's value, 0 or 1, at {}{}:",
            say("$P$") if proof.denominator == 1 else say("$P$ / {}", proof.denominator),
            f"is within {best} of" if statement.best else "equals",
            everywhere(reduced.retina),
            " (within the promise)" * (statement.predicate.given != 1),
        )
        argument += headed(f"At most {upper}.", within, *polynomial(reduced, proof.numerator))
    if lower:
        argument += headed(f"At least {lower}.", *dual(reduced, proof.lower, lower - 1))
    if statement.best:
        second = say(
            "Weights on {} show in the same way that no polynomial of degree $≤ {}$ errs by less than {}.",
            *(counted(len(proof.best.points), noun(reduced.retina)), upper, best),
        )
        steps = (second, Folded("Those weights", lambda: list(dual(reduced, proof.best, upper))))
        argument += headed(
            "The error is least.", *(steps if lower else dual(reduced, proof.best, upper))
        )
    return Explanation(headline, tuple(argument))


def dual(reduced: Reduced, step: Dual, degree: int) -> Iterator[Exhibit]:
    accepted = reduced.predicate.at(reduced.lift(reduced.box.points(step.points))) > 0

    def row(i: int) -> tuple[Text | int, ...]:
        return (
            *cells(reduced, point(reduced.box, step.points[i])),
            int(accepted[i]),
            number(step.weights[i], True),
        )

    yield say("The dual polynomial weighs {}:", counted(len(accepted), noun(reduced.retina)))
    yield Listing(
        "", (*columns(reduced), say("value $f$"), say("weight $w$")), Lazy(len(accepted), row)
    )
    total = sum(weight for weight, holds in zip(step.weights, accepted, strict=True) if holds)
    yield say(
        "The weights cancel every polynomial $p$ of degree $≤ {}$, so $Σ w·f = Σ w·(f - p)$. Thus $p$ errs somewhere"
        " by at least $Σ w·f / Σ |w|$, which is {}.",
        degree,
        short(Fraction(total, sum(map(abs, step.weights)))),
    )
