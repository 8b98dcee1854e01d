"""What it costs to compare an approximating polynomial with its predicate at every point."""

from collections.abc import Sequence

from certificates import limits
from certificates.arithmetic.binomial import term_bound
from certificates.costs.arithmetic import additions_per_point
from certificates.costs.meaning import visit
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate

WORK_PER_VISIT = 8  # A point whose value takes more work counts as several points.


def denominator(value: int) -> None:
    limits.require("bits in the denominator", value.bit_length(), limits.WEIGHT_BITS)


def comparison(predicate: Predicate, denominator: int) -> None:
    visit(predicate.box.count * limits.cost(denominator) // WORK_PER_VISIT)
    predicate.afford(predicate.box.count)


def values(box: Box, weights: Sequence[int], degree: int) -> None:
    largest = sum(map(abs, weights)) * term_bound(box, degree)
    each = limits.cost(limits.as_long(largest))  # Even short values are held as Python's integers.
    visit(box.count * each // WORK_PER_VISIT)
    work = box.count * additions_per_point(box, degree) * each
    limits.require("work to evaluate the polynomial", work, limits.WORK, limits.LOWER_DEGREE)
