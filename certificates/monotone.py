"""The statement that, in each of some pairs of predicates, the first has at most the order of the second."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from certificates import limits
from certificates.errors import Rejected, within
from certificates.meaning.formula import Formula, canonical, evaluate, nodes
from certificates.meaning.predicate import Predicate
from certificates.meaning.topology import MEASURES
from certificates.meaning.wording import abridge, point_text, predicate_text
from certificates.order.reductions import Restriction, restriction

PARTS = 2**24  # of all the formulas that a certificate has the checker rewrite


@dataclass(frozen=True)
class Statement:
    """A pair (i, j) says that the order of predicates[i] is at most that of predicates[j]."""

    predicates: tuple[Predicate, ...]
    pairs: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Proof:
    """For each pair, the second predicate's counts as linear formulas in the first's."""

    values: tuple[tuple[Formula, ...], ...]


def describe(statement: Statement) -> str:
    texts = [predicate_text(predicate) for predicate in statement.predicates]
    return abridge(
        "; ".join(f"the order of {texts[i]} <= that of {texts[j]}" for i, j in statement.pairs), 400
    )


def check(statement: Statement, proof: Proof) -> None:
    """Each first predicate is a restriction of the second, as their forms show or else a visit to every point."""
    predicates, pairs = statement.predicates, statement.pairs
    if not pairs or len(pairs) != len(proof.values):
        raise Rejected(
            f"expected one or more pairs, each with its values, found {len(pairs)} and {len(proof.values)}"
        )
    if not all(0 <= index < len(predicates) for index in chain(*pairs)):
        raise Rejected(f"a pair names a predicate outside 0..{len(predicates) - 1}")
    sizes = [size(predicate) for predicate in predicates]
    longest = [max(map(parts, values), default=1) for values in proof.values]
    limits.require(
        "parts to rewrite",
        sum(sizes[i] + sizes[j] * n for (i, j), n in zip(pairs, longest, strict=True)),
        PARTS,
    )
    unlike, spent = [], 0
    for number, ((i, j), values) in enumerate(zip(pairs, proof.values, strict=True), 1):
        with within(f"pair {number}"):
            smaller = predicates[i]
            restricted = restriction(predicates[j], Restriction(smaller.retina, values))
            if not alike(smaller, restricted):
                unlike.append((number, smaller, restricted))
                spent += work(smaller, restricted)
                limits.require("work to compare the predicates", spent, limits.WORK)
                limits.require("points to visit", smaller.box.count, limits.POINTS)
    for number, smaller, restricted in unlike:
        with within(f"pair {number}"):
            compare(smaller, restricted)


def parts(formula: Formula) -> int:
    """A long name or constant counts once more for every 16 characters, as each copy of it is written out."""
    lengths = (
        len(p) if isinstance(p, str) else p.bit_length() // 4 if isinstance(p, int) else 0
        for p in nodes(formula)
    )
    return sum(1 + length // 16 for length in lengths)


def size(predicate: Predicate) -> int:
    return len(predicate.axes) + parts(predicate.formula) + parts(predicate.given)


def work(smaller: Predicate, restricted: Predicate) -> int:
    return smaller.box.count * (smaller.work + restricted.work)


def compare(smaller: Predicate, restricted: Predicate) -> None:
    for slab in smaller.box.slabs(min(smaller.batch, restricted.batch)):
        for i in np.flatnonzero(smaller.signs(slab) != restricted.signs(slab))[:1]:
            figure = point_text(smaller, [column[i % len(column)] for column in slab])
            raise Rejected(f"the restriction differs from the first predicate on figure {figure}")


def alike(smaller: Predicate, restricted: Predicate) -> bool:
    both = ((smaller.formula, restricted.formula), (smaller.given, restricted.given))
    return all(a == b or canonical(simplified(a)) == canonical(simplified(b)) for a, b in both)


def simplified(formula: Formula) -> Formula:
    """A formula of the same value: constants are worked out, and neutral operands and white margins dropped."""
    if not isinstance(formula, tuple):
        return formula
    name, operands = formula[0], [simplified(operand) for operand in formula[1:]]
    if all(isinstance(operand, int) for operand in operands):
        return int(evaluate((name, *operands), {}, object)[0])
    if name in MEASURES:
        return (name, *cropped(formula[1], operands[1:]))
    if name in ("add", "xor", "or", "and"):
        operands = [operand for operand in operands if operand != int(name == "and")]
    return operands[0] if name == "add" and len(operands) == 1 else (name, *operands)


def cropped(width: int, cells: list[Formula]) -> list[Formula]:
    """The width and cells of a picture without its white margins, which hold no component and close no hole."""
    xs, ys = zip(
        *((i % width, i // width) for i, cell in enumerate(cells) if cell != 0), strict=True
    )
    columns = range(min(xs), max(xs) + 1)
    return [
        len(columns),
        *(cells[y * width + x] for y in range(min(ys), max(ys) + 1) for x in columns),
    ]
