"""A polynomial identity or sign, retold."""

from collections.abc import Sequence

from certificates.algebra import Derivation, Term
from certificates.checker import Verified
from certificates.meaning.formula import Formula
from certificates.meaning.relations import against_zero
from proofs.explanations.exhibits import Exhibit, Explanation, Listing
from proofs.explanations.linear import SHOWN, difference, example, likewise, relations
from proofs.notation import Span, Text, formula, say


def product(term: Term, premises: Sequence[Formula]) -> Span:
    square = 1 if term.square == 1 else ("pow", term.square, 2)
    factors = [term.factor, square, *(difference(premises[i]) for i in term.premises)]
    factors = [factor for factor in factors if factor != 1] or [1]
    return formula(("mul", *factors) if len(factors) > 1 else factors[0])


def reason(term: Term, premises: Sequence[Formula]) -> str:
    """The term's sign, and the premises that give it."""
    senses = {against_zero(premises[i])[1] for i in term.premises}
    if "eq" in senses:
        sign = "= 0"
    elif term.square == 1 and "ge" not in senses:
        sign = "> 0"
    else:
        sign = "≥ 0"
    cited = ", ".join(str(i + 1) for i in sorted(set(term.premises)))
    return f"{sign}, by premise {cited}" if cited else sign


def derived(number: int, derivation: Derivation, premises: Sequence[Formula]) -> list[Exhibit]:
    if not derivation.terms:
        return [say("The two sides of conclusion {} expand to the same polynomial.", number)]
    scale: Text = ""
    if derivation.scale != Term():
        scale = say(", times {} > 0,", product(derivation.scale, premises))
    template = "The difference of the sides of conclusion {}{} is the sum of these terms."
    rows = [(product(term, premises), reason(term, premises)) for term in derivation.terms]
    return [say(template, number, scale), Listing("", ("term", "sign"), rows)]


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    premises = statement.premises
    steps: list[str | Exhibit] = [
        *relations("Premises", premises),
        *relations("Conclusions", statement.conclusions),
    ]
    for number, derivation in enumerate(proof.derivations[:SHOWN], 1):
        steps += derived(number, derivation, premises)
    steps += [*likewise(len(proof.derivations)), *example(statement.unknowns, proof.example)]
    if premises:
        return Explanation("The premises imply the conclusions.", tuple(steps))
    return Explanation("This holds for all real values.", tuple(steps))
