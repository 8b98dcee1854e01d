"""Restrictions between predicates, for a reader."""

from certificates.checker import Verified
from certificates.meaning.wording import abridge, formula_text, name_text, predicate_text
from proofs.explanations.exhibits import Explanation, Lazy, Listing
from proofs.notation import counted


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof

    def row(number: int) -> tuple[str, ...]:
        smaller, larger = (statement.predicates[index] for index in statement.pairs[number])
        settings = ", ".join(
            f"{name_text(name)} := {formula_text(value)}"
            for name, value in zip(larger.axes, proof.values[number], strict=True)
            if name != value
        )
        restriction = abridge(settings) or "the spare cells white"
        return predicate_text(smaller), predicate_text(larger), restriction

    count = len(statement.pairs)
    lemma = (
        "A linear substitution cannot raise a polynomial's degree. So a perceptron for the larger"
        " predicate gives one for the smaller, of at most the same order."
    )
    table = Listing("The restrictions", ("smaller", "larger", "with"), Lazy(count, row))
    headline = f"{counted(count, 'restriction')}, along which the order cannot rise"
    return Explanation(headline, (lemma, table))
