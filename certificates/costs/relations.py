"""What it costs to sum linear relations, and to expand polynomial ones."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from certificates import limits
from certificates.meaning.formula import require_short

FEWER_RELATIONS = "try fewer or shorter relations"
MULTIPLIERS = 2**23  # premises times conclusions
SUM_FACTOR_BITS = 2**10  # A factor of a sum is copied to each of its terms.
UNKNOWNS, DEGREE = 2**9, 2**12  # of a polynomial

Row = tuple[Mapping[str, int], str]


def systems(premises: int, conclusions: int) -> None:
    what = "multipliers (premises times conclusions)"
    limits.require(what, premises * conclusions, MULTIPLIERS, FEWER_RELATIONS)


def multiple_of_a_sum(factor: int) -> None:
    what = "bits in a multiple of a sum"
    limits.require(what, factor.bit_length(), SUM_FACTOR_BITS, "try multiplying it out")


def row_sums(
    refuted: Sequence[Sequence[Row]], premises: int, multipliers: Sequence[Sequence[int]]
) -> None:
    """Every system starts with the same premises, which are measured once."""
    shared = [row_size(row) for row in refuted[0][:premises]]
    work = 0
    for rows, own in zip(refuted, multipliers, strict=True):
        sizes = [*shared, *map(row_size, rows[premises:])]
        used = ((size, factor) for size, factor in zip(sizes, own, strict=True) if factor)
        work += sum(product_work(size, factor.bit_length()) for size, factor in used)
    limits.require("work to sum the rows", work, limits.WORK, FEWER_RELATIONS)


def example(rows: Sequence[Row], values: Sequence[Fraction]) -> None:
    """The values are brought to one denominator."""
    denominator_bits = sum(map(int.bit_length, {value.denominator for value in values}))
    bits = denominator_bits + max((value.numerator.bit_length() for value in values), default=0)
    limits.require("bits in the example", bits, limits.VALUE_BITS, limits.SHORTER_NUMBERS)
    work = product_work(sum(map(row_size, rows)), bits)
    limits.require("work to try the example", work, limits.WORK, FEWER_RELATIONS)


def row_size(row: Row) -> int:
    coefficients, _ = row
    return sum(1 + value.bit_length() // 512 for value in coefficients.values())


def product_work(size: int, bits: int) -> int:
    """The work of multiplying rows of this total size by numbers of so many bits."""
    return 8 * limits.BIG * (1 + bits // 512) * size


class Expansion:
    """One budget for all that is done with a certificate's polynomials. Each step pays first."""

    def __init__(self, unknowns: int) -> None:
        limits.require("unknowns", unknowns, UNKNOWNS)
        self.unknowns, self.spent = unknowns, 0

    def pay(self, terms: int, bits: int) -> None:
        # Keeping fractions in lowest terms takes a time that grows with their length squared.
        words = bits // 64
        self.spent += limits.BIG + terms * (2 + self.unknowns // 4 + words + words**2 // 16)
        advice = "try lower powers, or fewer terms"
        limits.require("work to expand the polynomials", self.spent, limits.POINTS, advice)

    def bits(self, polynomial: Any) -> int:
        """The length of the longest coefficient. Finding it is work too."""
        self.pay(4 * len(polynomial), 0)
        return int(max((value.height_bits() for value in polynomial.coeffs()), default=0))

    def product(self, a: Any, b: Any) -> None:
        bits = self.bits(a) + self.bits(b)
        require_short("a coefficient", bits)
        limits.require("degree of a polynomial", int(a.total_degree() + b.total_degree()), DEGREE)
        self.pay(len(a) * len(b), bits)

    def addition(self, a: Any, b: Any) -> None:
        self.pay(len(a) + len(b), max(self.bits(a), self.bits(b)))

    def power(self, exponent: int) -> None:
        limits.require("an exponent", exponent, DEGREE)

    def derivative(self, polynomial: Any) -> None:
        self.pay(len(polynomial), self.bits(polynomial))

    def value(self, polynomial: Any, at: Sequence[Fraction]) -> None:
        point_bits = sum(x.numerator.bit_length() + x.denominator.bit_length() for x in at)
        bits = self.bits(polynomial) + max(1, int(polynomial.total_degree())) * point_bits
        require_short("a value", bits)
        self.pay((1 + len(polynomial)) * (1 + len(at)), bits)
