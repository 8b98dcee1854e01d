"""The rule `simplify`, which spells a formula's logic in one way and keeps all its values.

docs/format/lemmas.md lists the rewritings. Later steps depend on the form that they leave.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from certificates.meaning.formula import Formula, evaluate
from certificates.meaning.predicate import Predicate
from certificates.meaning.ranges import Sizes, is_bit
from certificates.order.steps import Step

OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
ON_BITS = {"mul": "and", "min": "and", "bitand": "and", "max": "or", "bitor": "or"}
PARTIAL = ("div", "mod", "pow")  # Not defined for every second operand.


@dataclass(frozen=True)
class Simplify(Step):
    rule: ClassVar[str] = "simplify"


def simplify(predicate: Predicate, step: Simplify) -> Predicate:
    """Every point keeps its sign."""
    sizes = predicate.axes
    formula, given = condition(predicate.formula, sizes), condition(predicate.given, sizes)
    return Predicate(predicate.retina, formula, given)


def condition(formula: Formula, sizes: Sizes) -> Formula:
    """A simplified formula that is 1 where this one is true, and 0 elsewhere."""
    return truth(simplified(formula, sizes), sizes)


def simplified(formula: Formula, sizes: Sizes) -> Formula:
    if not isinstance(formula, tuple):
        return formula
    return applied(formula[0], [simplified(operand, sizes) for operand in formula[1:]], sizes)


def truth(formula: Formula, sizes: Sizes) -> Formula:
    return formula if is_bit(formula, sizes) else applied("ne", [formula, 0], sizes)


def applied(name: str, operands: list[Formula], sizes: Sizes) -> Formula:
    """The operator on operands that are already simplified."""
    if name == "not":
        return negation(truth(operands[0], sizes))
    if name in ("and", "or"):
        return junction(name, [truth(operand, sizes) for operand in operands])
    if name in (*ON_BITS, "xor") and all(is_bit(operand, sizes) for operand in operands):
        return parity(operands) if name == "xor" else junction(ON_BITS[name], operands)
    if name == "if":
        test, then, otherwise = truth(operands[0], sizes), *operands[1:]
        if isinstance(test, int):
            return then if test else otherwise
        operands = [test, then, otherwise]
    formula = total(operands) if name == "add" else (name, *operands)
    for rewrite in (as_gate, as_symmetric_gate, into_branches):
        if (rewritten := rewrite(formula, sizes)) is not None:
            return rewritten
    return formula


def negation(bit: Formula) -> Formula:
    match bit:
        case int():
            return 1 - bit
        case ("not", operand):
            return operand  # type: ignore[no-any-return]
        case ("and" | "or" as name, *operands):
            return ("or" if name == "and" else "and", *map(negation, operands))
        case (name, left, right) if name in OPPOSITES:
            return (OPPOSITES[name], left, right)
    return ("not", bit)


def flattened(name: str, operands: Sequence[Formula]) -> list[Formula]:
    """Each operand that has this operator gives way to its own operands."""
    return [
        part
        for operand in operands
        for part in (
            operand[1:] if isinstance(operand, tuple) and operand[0] == name else [operand]
        )
    ]


def joined(name: str, operands: Sequence[Formula], neutral: int) -> Formula:
    if len(operands) > 1:
        return (name, *operands)
    return operands[0] if operands else neutral


def junction(name: str, bits: Sequence[Formula]) -> Formula:
    """The `and`, or the `or`, of bits."""
    neutral = 1 if name == "and" else 0
    distinct = dict.fromkeys(flattened(name, bits))
    if 1 - neutral in distinct:
        return 1 - neutral
    return joined(name, [bit for bit in distinct if bit != neutral], neutral)


def parity(bits: Sequence[Formula]) -> Formula:
    """The `xor` of bits, with their negations drawn out. Two copies of one cancel."""
    plain, flips = [], 0
    for bit in bits:
        match bit:
            case int():
                flips += bit
            case ("not", operand):
                plain.append(operand)
                flips += 1
            case _:
                plain.append(bit)
    copies = Counter(flattened("xor", plain))
    odd = joined("xor", [bit for bit, times in copies.items() if times % 2], 0)
    return negation(odd) if flips % 2 else odd


def total(terms: Sequence[Formula]) -> Formula:
    terms = flattened("add", terms)
    constant = sum(term for term in terms if isinstance(term, int))
    varying = [term for term in terms if not isinstance(term, int)]
    return joined("add", [*varying, constant] if constant else varying, 0)


def outline(formula: Formula, sizes: Sizes, bits: dict[Formula, str]) -> Formula | None:
    """The formula with a name from `bits` for each bit among its operands, at any depth.

    None if it has more than two bits, sees a block, or might be undefined for some of their values.
    """
    if not isinstance(formula, tuple):
        return formula if isinstance(formula, int) else None
    if formula[0] in PARTIAL and not isinstance(formula[2], int):
        return None
    operands: list[Any] = []
    for operand in formula[1:]:
        if not isinstance(operand, int) and is_bit(operand, sizes):
            operands.append(bits.setdefault(operand, str(len(bits))))
        else:
            operands.append(outline(operand, sizes, bits))
        if operands[-1] is None or len(bits) > 2:
            return None
    return (formula[0], *operands)


def as_gate(formula: Formula, sizes: Sizes) -> Formula | None:
    """A function of at most two bits, if it is constant or a bit."""
    bits: dict[Formula, str] = {}
    shape = outline(formula, sizes, bits)
    if shape is None:
        return None
    first, second, *_ = [*bits, 0, 0]
    counts = {"0": np.array([0, 1, 0, 1], object), "1": np.array([0, 0, 1, 1], object)}
    values: list[int] = np.broadcast_to(evaluate(shape, counts, object), 4).tolist()
    if len(set(values)) == 1:
        return int(values[0])
    if set(values) != {0, 1}:
        return None
    if sum(values) == 2:  # The parity of the bits that matter.
        mattering = [bit for bit, row in ((first, 1), (second, 2)) if values[row] != values[0]]
        return parity([*mattering, int(values[0])])
    rare = 1 if sum(values) == 1 else 0
    row = values.index(rare)
    literals = [first if row & 1 else negation(first), second if row & 2 else negation(second)]
    return junction("and", literals) if rare else negation(junction("and", literals))


def as_symmetric_gate(formula: Formula, sizes: Sizes) -> Formula | None:
    """A test of a sum of bits against a constant, if it is their and, or, xor, or the opposite."""
    match formula:
        case (name, ("add", *terms), int(constant)) if name in OPPOSITES or name == "mod":
            shape: Formula = (name, "sum", constant)
        case (name, int(constant), ("add", *terms)) if name in OPPOSITES:
            shape = (name, constant, "sum")
        case _:
            return None
    bits = [term for term in terms if not isinstance(term, int)]
    if not all(is_bit(bit, sizes) for bit in bits):
        return None
    shift = sum(term for term in terms if isinstance(term, int))
    counts = np.arange(len(bits) + 1)
    values = evaluate(shape, {"sum": counts.astype(object) + shift}, object)
    for gate, pattern in (("or", counts > 0), ("and", counts == len(bits)), ("xor", counts % 2)):
        for flip in (0, 1):
            if np.array_equal(values, pattern ^ flip):
                return parity([parity(bits) if gate == "xor" else junction(gate, bits), flip])
    return None


def into_branches(formula: Formula, sizes: Sizes) -> Formula | None:
    """A comparison of an `if` with a constant is made in each branch."""
    match formula:
        case (name, ("if", test, *branches), int(constant)) if name in OPPOSITES:
            compared = [applied(name, [branch, constant], sizes) for branch in branches]
            return applied("if", [test, *compared], sizes)
    return None
