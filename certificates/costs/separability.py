"""What it costs to check margins and verdicts on labelled data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from certificates import limits

BOUND_BITS = 2**13
BATCH = 2**10  # rows that are scored at once: one score may take kilobytes
LESS_DATA = "try fewer rows, features or classes"


@dataclass(frozen=True)
class Part:
    """The rows of some classes. `width` counts the bias, and `bits` are of the longest number."""

    classes: int
    rows: int
    width: int
    bits: int


def bounds(*fractions: Fraction) -> None:
    bits = max(part.bit_length() for bound in fractions for part in bound.as_integer_ratio())
    limits.require("bits in a bound", bits, BOUND_BITS)


def work(part: Part, weights: Sequence[Sequence[int]], multipliers: Sequence[int]) -> int:
    """To score every row with the weights, add up multiples of rows, and square the results."""
    weight_bits = max((w.bit_length() for vector in weights for w in vector), default=0)
    witness_bits = max([weight_bits, *map(int.bit_length, multipliers)])
    what = "bits in a weight or multiplier"
    limits.require(what, witness_bits, limits.VALUE_BITS, limits.SHORTER_NUMBERS)
    datum, weight, witness = (1 + bits // 512 for bits in (part.bits, weight_bits, witness_bits))
    scores = datum * weight * part.rows * len(weights)
    sums = datum * witness * len(multipliers)
    square = (datum + witness) ** 2
    products = part.width * (scores + sums + part.classes * square)
    return limits.BIG * (products + 64 * square + 2**12)


def balance_work(part: Part, base: int, multipliers: Sequence[int]) -> int:
    """Adding up all rows is as much work as scoring them with one vector of short weights."""
    return work(part, [[1]], [base, *multipliers])


def total(works: Iterable[int]) -> None:
    limits.require("work to check the margins", sum(works), limits.WORK, LESS_DATA)
