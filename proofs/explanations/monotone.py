"""Restrictions between predicates, for a reader."""

from certificates.checker import Verified
from certificates.meaning.wording import abridge, formula_text, name_text, predicate_text
from proofs.explanations.exhibits import Explanation, Lazy, Listing
from proofs.notation import counted


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof

    def row(number: int) -> tuple[str, ...]:
        smaller, larger = (statement.predicates[index] for index in statement.pairs[number])
        changed = [
            (name, value)
            for name, value in zip(larger.axes, proof.values[number], strict=True)
            if name != value
        ]
        setting = ", ".join(
            f"{name_text(name)} := {formula_text(value)}" for name, value in changed
        )
        return (
            predicate_text(smaller),
            predicate_text(larger),
            abridge(setting) or "the spare cells white",
        )

    return Explanation(
        f"{counted(len(statement.pairs), 'restriction')}, along which the order cannot rise",
        (
            "A linear substitution cannot raise a polynomial's degree. So a perceptron for the larger predicate gives "
            "one for the smaller, of at most the same order.",
            Listing(
                "The restrictions", ("smaller", "larger", "with"), Lazy(len(statement.pairs), row)
            ),
        ),
    )
