"""Polynomials for comparisons, and for ANDs and ORs in which at most one operand is general.

The other operands are each the zero set of a nonnegative polynomial, or its complement. Such a
polynomial can overrule the rest as a factor, or as a term with a large weight.
"""

from certificates.meaning.formula import INEQUALITIES, STRICT, Formula, larger_and_smaller
from certificates.theorem.families import Family
from certificates.theorem.formulas import degree_in, difference
from certificates.theorem.sentences import Values
from smt.theorems.terms import expanded, extremes, tidied, value_at

NEGATED = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def negated(formula: Formula) -> Formula:
    match formula:
        case ("not", operand):
            return operand
        case ("and" | "or" as name, *operands):
            return ("or" if name == "and" else "and", *map(negated, operands))
        case (name, a, b) if name in NEGATED:
            return (NEGATED[name], a, b)
    return ("eq", formula, 0)


def as_test(formula: Formula) -> Formula:
    """With a comparison, `and` or `or` outermost."""
    match formula:
        case ("not", operand):
            return as_test(negated(operand))
        case (name, *_) if name in ("and", "or", *NEGATED):
            return formula
    return ("ne", formula, 0)


def excess(comparison: Formula, family: Family) -> Formula | None:
    """The difference of the sides; of an inequality, >= 0 exactly where it holds."""
    assert isinstance(comparison, tuple)
    name, *sides = comparison
    larger, smaller = larger_and_smaller(comparison) if name in INEQUALITIES else sides
    polynomial = tidied(("add", difference(larger, smaller), -int(name in STRICT)))
    return None if degree_in(family.sizes, polynomial) is None else polynomial


def vanishing(formula: Formula, family: Family, values: Values) -> Formula | None:
    """A polynomial that is 0 where the formula holds, and positive elsewhere."""
    match formula := as_test(formula):
        case ("and" | "or" as name, *operands):
            parts = [vanishing(operand, family, values) for operand in operands]
            return None if None in parts else ("add" if name == "and" else "mul", *parts)
        case (name, *_) if (polynomial := excess(formula, family)) is not None:
            low, high = (value_at(end, values) for end in extremes(expanded(polynomial), family))
            if name == "ne":
                return tidied(difference(1, polynomial)) if (low, high) == (0, 1) else None
            if high == 0:
                return tidied(("mul", -1, polynomial))
            if name == "eq":
                return polynomial if low == 0 else ("pow", polynomial, 2)
    return None


def perceptron(formula: Formula, family: Family, values: Values) -> Formula | None:
    """A polynomial that is >= 0 exactly where the formula holds."""
    match formula := as_test(formula):
        case ("and", *operands):
            return of_conjunction(operands, family, values)
        case ("or" | "ne", *_):
            opposite = perceptron(negated(formula), family, values)
            return None if opposite is None else difference(-1, opposite)
        case ("eq", *_):
            zero = vanishing(formula, family, values)
            return None if zero is None else ("mul", -1, zero)
    return excess(formula, family)


def of_conjunction(operands: list[Formula], family: Family, values: Values) -> Formula | None:
    vetoes, factors, general = [], [], []
    for operand in operands:
        if (veto := vanishing(operand, family, values)) is not None:
            vetoes.append(veto)
        elif (factor := vanishing(negated(operand), family, values)) is not None:
            factors.append(factor)
        else:
            general.append(perceptron(operand, family, values))
    if len(general) > 1 or None in general:
        return None
    rest = ("add", ("mul", *factors, tidied(("add", *general, 1))), -1)
    if not vetoes:
        return rest
    _, highest = extremes(expanded(rest), family)
    return difference(rest, ("mul", tidied(("add", highest, 1)), ("add", *vetoes)))
