"""A polynomial identity or sign, retold."""

from collections.abc import Sequence

from certificates.algebra import Term
from certificates.checker import Verified
from certificates.meaning.formula import Formula
from certificates.meaning.relations import against_zero
from proofs.explanations.exhibits import Exhibit, Explanation, Listing
from proofs.explanations.linear import SHOWN, example, relations
from proofs.notation import Span, counted, formula, say


def difference(relation: Formula) -> Formula:
    larger, smaller = against_zero(relation)[0][1:]  # type: ignore[index, misc, str-unpack, unused-ignore]
    return larger if smaller == ("mul", -1, 0) else ("add", larger, smaller)


def product(term: Term, premises: Sequence[Formula]) -> Span:
    square = 1 if term.square == 1 else ("pow", term.square, 2)
    parts = [
        part
        for part in (term.factor, square, *(difference(premises[i]) for i in term.premises))
        if part != 1
    ]
    return formula(("mul", *parts) if parts[1:] else parts[0] if parts else 1)


def reason(term: Term, premises: Sequence[Formula]) -> str:
    senses = {against_zero(premises[i])[1] for i in term.premises}
    sign = "= 0" if "eq" in senses else "> 0" if term.square == 1 and "ge" not in senses else "≥ 0"
    cited = ", ".join(str(i + 1) for i in sorted(set(term.premises)))
    return f"{sign}, by premise {cited}" if cited else sign


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    premises = statement.premises
    steps: list[str | Exhibit] = [
        *relations("Premises", premises),
        *relations("Conclusions", statement.conclusions),
    ]
    for i, derivation in enumerate(proof.derivations[:SHOWN], 1):
        if not derivation.terms:
            steps.append(f"The two sides of conclusion {i} expand to the same polynomial.")
            continue
        scale = (
            ""
            if derivation.scale == Term()
            else say(", times {} > 0,", product(derivation.scale, premises))
        )
        steps.append(
            say(
                "The difference of the sides of conclusion {}{} is the sum of these terms.",
                i,
                scale,
            )
        )
        steps.append(
            Listing(
                "",
                ("term", "sign"),
                [(product(t, premises), reason(t, premises)) for t in derivation.terms],
            )
        )
    if (rest := len(proof.derivations) - SHOWN) > 0:
        steps.append(f"The same is done for {counted(rest, 'more conclusion')}.")
    headline = (
        "The premises imply the conclusions." if premises else "This holds for all real values."
    )
    return Explanation(headline, (*steps, *example(statement.unknowns, proof.example)))
