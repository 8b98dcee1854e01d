"""A run of the learning rule as a statement for the checker."""

from collections.abc import Sequence

from certificates.checker import Certificate
from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Number
from smt.implications import joined, linear_certificate
from symbolic.constructions.learning_rule import Training


def dot(numbers: Sequence[int], names: Sequence[str]) -> Formula:
    """The linear form with these coefficients, less its zero terms."""
    pairs = zip(numbers, names, strict=True)
    return joined("add", *(joined("mul", number, name) for number, name in pairs if number))


def unit_says(yes: bool, value: Formula) -> Formula:
    """A unit whose sum has this value gives this answer."""
    return ("ge" if yes else "lt", value, 0)


def compare(relation: str, value: Formula, number: Number) -> Formula:
    """A comparison with a fraction, written in integers."""
    return (relation, joined("mul", number.denominator, value), number.numerator)


def replay(
    rows: Sequence[Sequence[int]],
    labels: Sequence[int],
    start: Sequence[Number],
    rate: Number,
    run: Training,
) -> Certificate:
    """The premises define w[k,j], weight j after k updates. The rows include any bias.

    The conclusions are that the run erred exactly where it updated, and that it ends at its
    weights.
    """
    weights = [[f"w[{k},{j}]" for j in range(len(start))] for k in range(run.updates + 1)]
    premises = [compare("eq", name, value) for name, value in zip(weights[0], start, strict=True)]
    conclusions = []
    updated = {(update.epoch, update.row) for update in run.trace}
    k = 0
    for epoch in range(run.epochs):
        for i, (row, label) in enumerate(zip(rows, labels, strict=True)):
            wrong = (epoch, i) in updated
            conclusions.append(unit_says((label > 0) != wrong, dot(row, weights[k])))
            if wrong:
                for new, old, x in zip(weights[k + 1], weights[k], row, strict=True):
                    premises.append(compare("eq", dot((1, -1), (new, old)), rate * label * x))
                k += 1
    for name, value in zip(weights[k], run.weights, strict=True):
        conclusions += [compare("ge", name, value), compare("le", name, value)]
    return linear_certificate(premises, conclusions)
