"""A run of the learning rule as a statement for the checker."""

from collections.abc import Sequence
from fractions import Fraction

from certificates.checker import Certificate
from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Number
from smt.implications import joined, linear_certificate
from symbolic.constructions.learning_rule import Training


def dot(numbers: Sequence[int], names: Sequence[str]) -> Formula:
    return joined(
        "add",
        *(
            joined("mul", number, name)
            for number, name in zip(numbers, names, strict=True)
            if number
        ),
    )


def verdict(says_yes: bool, value: Formula) -> Formula:
    return ("ge" if says_yes else "lt", value, 0)


def replay(
    rows: Sequence[Sequence[int]],
    labels: Sequence[int],
    start: Sequence[Number],
    rate: Number,
    run: Training,
) -> Certificate:
    """The premises define w[k,j], weight j after k updates. The rows include any bias.

    The conclusions are that the run erred exactly where it updated, and that it ends at its weights.
    """
    weights = [[f"w[{k},{j}]" for j in range(len(start))] for k in range(run.updates + 1)]

    def compare(sense: str, value: Formula, number: Number) -> Formula:
        return (sense, joined("mul", number.denominator, value), number.numerator)

    premises = [compare("eq", name, value) for name, value in zip(weights[0], start, strict=True)]
    conclusions, updated, k = [], {(update.epoch, update.row) for update in run.trace}, 0
    for epoch in range(run.epochs):
        for i, (row, label) in enumerate(zip(rows, labels, strict=True)):
            wrong = (epoch, i) in updated
            conclusions.append(verdict((label > 0) != wrong, dot(row, weights[k])))
            if wrong:
                moves = zip(weights[k + 1], weights[k], row, strict=True)
                premises += [
                    compare("eq", dot((1, -1), (a, b)), Fraction(rate * label * x))
                    for a, b, x in moves
                ]
                k += 1
    ends = [
        compare(sense, *pair)
        for pair in zip(weights[k], run.weights, strict=True)
        for sense in ("ge", "le")
    ]
    return linear_certificate(premises, conclusions + ends)
