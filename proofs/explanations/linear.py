"""A linear implication, retold."""

from collections.abc import Sequence
from fractions import Fraction

from certificates.checker import Verified
from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Listing
from proofs.notation import Span, counted, elided, formula, joined, number, say, symbol

SHOWN = 3  # conclusions whose proofs are set out


def relations(caption: str, lines: Sequence[Formula]) -> tuple[Equation, ...]:
    """The first few, and the last."""
    kept = lines if len(lines) <= 12 else [*lines[:12], lines[-1]]
    return (Equation(caption, tuple(elided([*map(formula, kept)], 12))),) if lines else ()


def example(unknowns: Sequence[str], values: Sequence[Fraction]) -> tuple[Exhibit, ...]:
    pairs = [
        joined([symbol(n), Span("code", number(v))], " = ")
        for n, v in zip(unknowns, values, strict=False)
    ]
    return (
        (say("The premises can hold: take {}.", joined(elided(pairs, 8), ", ")),) if pairs else ()
    )


def weighed(caption: str, rows: Sequence[Formula], multipliers: Sequence[int]) -> Listing:
    used = [
        (multiplier, formula(row))
        for row, multiplier in zip(rows, multipliers, strict=True)
        if multiplier
    ]
    return Listing(caption, ("times", "relation"), used)


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    method = (
        "Write each relation with its larger side minus its smaller, and add these multiples of them."
        " Every unknown cancels, and what is left is a false statement about numbers."
    )
    if not statement.conclusions:
        table = weighed("", statement.premises, proof.multipliers[0])
        return Explanation("These relations have no solution.", (table, method))
    opposite = {"ge": "lt", "gt": "le", "le": "gt", "lt": "ge"}
    tables = [
        weighed(
            f"Conclusion {i}, denied in the last row",
            [*statement.premises, (opposite[c[0]], *c[1:])],
            multipliers,
        )
        for i, (c, multipliers) in enumerate(
            zip(statement.conclusions[:SHOWN], proof.multipliers, strict=False), 1
        )
    ]
    rest = len(statement.conclusions) - len(tables)
    return Explanation(
        "The premises imply the conclusions.",
        (
            *relations("Premises", statement.premises),
            *relations("Conclusions", statement.conclusions),
            f"Suppose that a conclusion fails. {method}",
            *tables,
            *([f"The same is done for {counted(rest, 'more conclusion')}."] if rest else []),
            *example(statement.unknowns, proof.example),
        ),
    )
