"""What it costs to compare a rule of criteria with a perceptron, by halves."""

from collections.abc import Mapping, Sequence
from math import prod

from certificates import limits
from certificates.arithmetic.halves import HALF_POINTS, Form, half_points, halves, largest_value
from certificates.arithmetic.knapsack import spread_of
from certificates.meaning.box import Box

SORTING = 2**7  # operations for each entry
FEWER = "try fewer members, or fewer criteria"


def passes(box: Box, cases: Mapping[int, Sequence[Sequence[Form]]]) -> int:
    """A bound on the number of pairings: a factor for each bit of each criterion but the widest."""
    _, right = halves(box)

    def bits(form: Form) -> int:
        return min(spread_of(form, box.sizes) + 1, right.count).bit_length()

    return sum(prod(sorted(map(bits, case))[:-1]) for own in cases.values() for case in own)


def comparison(box: Box, cases: Mapping[int, Sequence[Sequence[Form]]], polynomial: Form) -> None:
    points = half_points(box)
    limits.require("coalitions of half the members", points, HALF_POINTS, FEWER)
    forms = [polynomial, *(form for own in cases.values() for case in own for form in case)]
    each = limits.cost(max(largest_value(form, box) for form in forms))
    limits.require("words in the tallies of half the members", points * each, limits.POINTS, FEWER)
    pairings = passes(box, cases)
    sorts = len(forms) * each + pairings
    work = sorts * (points + limits.CALL) * SORTING + pairings * points * each
    limits.require("work to compare the rules", work, limits.WORK, FEWER)
