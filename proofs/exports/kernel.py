"""What a file will cost Lean's kernel, which keeps every number that it computes until the theorem is done."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.formula import OPERATORS, Formula, evaluate, integer_type, nodes, operate
from certificates.meaning.predicate import Predicate
from certificates.meaning.topology import MEASURES
from proofs.exports.flattening import Weights

CHUNK = 2**8  # points whose signs are checked together
POINTS = 2**18
NODES = 2**13
STEPS = 600_000
BYTES = 1_500_000_000
EXPONENT = 2**24  # the kernel's own limit


def binary(formula: Formula) -> Formula:
    """The same formula in the prelude's operators: a long sum, say, as a balanced tree."""
    if not isinstance(formula, tuple):
        return formula
    name, *operands = formula
    if name == "not":
        return ("eq", binary(operands[0]), 0)
    if name not in OPERATORS or OPERATORS[name].arity or len(operands) == 2:
        return (name, *map(binary, operands))
    if len(operands) == 1:
        return ("ne", binary(operands[0]), 0) if name in ("and", "or") else binary(operands[0])
    halves = operands[: (len(operands) + 1) // 2], operands[(len(operands) + 1) // 2 :]
    return (name, *(binary((name, *half) if half[1:] else half[0]) for half in halves))


@dataclass
class Budget:
    """Running estimates. Each method follows one function of the prelude, and refuses as soon as a limit is passed."""

    predicate: Predicate
    steps: int = 0
    bytes: int = 0

    def __post_init__(self) -> None:
        parts = sum(
            1 for formula in (self.predicate.formula, self.predicate.given) for _ in nodes(formula)
        )
        limits.require("parts of the formula", parts, NODES)

    def spend(self, steps: int, bits: int = 0) -> None:
        self.steps += steps
        self.bytes += bits // 8
        limits.require("steps of Lean's kernel, by an estimate stopped here", self.steps, STEPS)
        limits.require("bytes in Lean's kernel, by an estimate stopped here", self.bytes, BYTES)

    def require_box(self) -> None:
        limits.require("points at which to check the polynomial", self.predicate.box.count, POINTS)

    def lanes(self, terms: Weights, lane: int) -> None:
        """`represents`."""
        box, width = self.predicate.box, lane
        self.spend(12 * len(terms))
        for axis in reversed(range(len(box.sizes))):
            width *= box.sizes[axis] + 1
            rows = (1 + max((term[axis] for term in terms), default=0)) * (box.sizes[axis] + 1)
            self.spend(rows, width * (rows + 4 * len({term[: axis + 1] for term in terms})))
        self.spend(sum(box.sizes), width * 2 * sum(box.sizes))
        self.levels(box.points(np.arange(box.count)), width)

    def witness(self, pairs: Sequence[tuple[int, int]], degree: int) -> None:
        """`allAre` and `balanced`, on the points of one sign."""
        box = self.predicate.box
        points = box.points([number for number, _ in pairs])
        for start in range(0, len(points), CHUNK):
            chunk = points[start : start + CHUNK]
            self.spend(len(chunk) * sum(1 + len(np.unique(column)) // 2 for column in chunk.T))
            self.levels(chunk, CHUNK)
        bits = (
            max(weight for _, weight in pairs).bit_length()
            + degree * (max(box.sizes) - 1).bit_length()
        )
        pending = [([number for number, _ in pairs], 0, degree)]
        while pending:
            numbers, axis, room = pending.pop()
            self.spend(1 + len(numbers), 2 * bits * len(numbers))
            if room and numbers and axis < len(box.sizes):
                base = box.sizes[axis] + 1
                for k in range(2 if base == 2 else room + 1):
                    self.spend(len(numbers))
                    pending.append(
                        (
                            list({n // base for n in numbers if n % base or not k}),
                            axis + 1,
                            room - k,
                        )
                    )

    def levels(self, points: Array, width: int) -> None:
        """`Formula.levels`, with sets of `width` bits. Its work grows with the number of values of each part."""
        kind = integer_type(self.predicate.largest)
        counts = dict(zip(self.predicate.axes, points.T.astype(kind), strict=True))

        def value(formula: Formula) -> Array:
            if not isinstance(formula, tuple):
                return evaluate(formula, counts, kind)
            name, *operands = formula
            if name == "table":
                cells = len(operands) - 1
                calls = sum(
                    min(1 << (cells - level), 1 << (1 << min(level, 5)))
                    for level in range(cells + 1)
                )
                self.spend(3 * calls, 3 * calls * width)
            elif name in MEASURES:
                cells, band = len(operands) - 1, min(operands[0] + 2, len(operands))
                twice = 1 + (name == "euler")
                self.spend(twice * cells**3 // 2, twice * cells * (band**2 + 2 * cells) * width)
            found = [value(operand) for operand in operands[name not in OPERATORS :]]
            known = iter(found)
            result = operate(formula, lambda _: next(known), kind)
            if name in OPERATORS:
                first, last, own = (len(np.unique(part)) for part in (found[0], found[-1], result))
                pairs = (
                    first * last
                    if name != "if"
                    else 4 * (len(np.unique(found[1])) + 1) * (last + 1)
                )
                met = min(pairs, len(points))
                self.spend(pairs + met * own // 2, (pairs + met) * width)
                if name in ("bitand", "bitor", "xor"):
                    self.spend(
                        met * (32 + max(int(abs(part).max()) for part in found).bit_length())
                    )
                if name == "pow":
                    limits.require("an exponent", int(found[1].max()), EXPONENT)
            return result

        value(binary(self.predicate.formula))
        value(binary(self.predicate.given))
