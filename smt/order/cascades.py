"""Finding the tests of a cascade: one or two cells that decide a formula, or else drop out."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from certificates.errors import Rejected
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from certificates.meaning.ranges import names_in
from certificates.order.cascade import passed
from certificates.order.parts import on_own_counts
from smt.order.cuts import is_literal, operands

PARTS_READ = 2**18  # in all the rounds; a few seconds
PAIRS = 2**10  # tried in one round
ROUND_WORK = 2**25  # cells times the work for one point: each cell is tried on the whole formula
Pair = tuple[str, str]


def linear_tests(predicate: Predicate) -> tuple[tuple[Formula, ...], Formula]:
    """As many tests of degree 1 as are found, and the formula that they leave."""
    tests: list[Formula] = []
    formula, effort = predicate.formula, PARTS_READ
    while not is_literal(formula) and effort > 0:
        rest = on_own_counts(predicate, formula)
        if len(rest.axes) * rest.work > ROUND_WORK:
            break
        effort -= len(rest.parts)
        for test in candidates(rest):
            effort -= len(rest.parts)
            with suppress(Rejected):
                formula = passed(rest, formula, test)
                tests.append(test)
                break
        else:
            break
    return tuple(tests), formula


def close_pairs(predicate: Predicate) -> list[Pair]:
    """Two cells that are all of some part, or its only literals."""
    pairs: dict[Pair, None] = {}
    for part in predicate.parts:
        literals = ("and", 1, *filter(is_literal, operands(part)))
        for names in (names_in(part), names_in(literals)):
            if len(names) == 2 and all(predicate.axes[name] == 1 for name in names):
                pairs[min(names), max(names)] = None
    return list(pairs)[:PAIRS]


def candidates(predicate: Predicate) -> Iterator[Formula]:
    """Tests whose sign, where they are not zero, the intervals show to be the formula's."""
    cells = [(name,) for name, size in predicate.axes.items() if size == 1]
    groups: list[tuple[str, ...]] = [*cells, *close_pairs(predicate)]
    place = {name: axis for axis, name in enumerate(predicate.axes)}
    high = np.tile(predicate.box.sizes, (len(groups), 4, 1))
    low = np.zeros_like(high)
    colours = np.array(list(product((0, 1), repeat=2)))
    for row, group in enumerate(groups):
        for k, name in enumerate(group):
            low[row, :, place[name]] = high[row, :, place[name]] = colours[:, k]
    may_hold, may_fail = predicate.over(*(ends.reshape(-1, len(place)) for ends in (low, high)))
    verdicts = (may_hold.astype(int) - may_fail).reshape(-1, 4).tolist()
    for group, (neither, second, first, both) in zip(groups, verdicts, strict=True):
        slopes = (first - neither, second - neither)
        if any(slopes) and both == neither + sum(slopes) and 0 in (neither, second, first, both):
            yield linear(dict(zip(group, slopes, strict=False)), neither)


def linear(slopes: dict[str, int], constant: int) -> Formula:
    terms: list[Formula] = [
        name if slope == 1 else ("mul", slope, name) for name, slope in slopes.items() if slope
    ]
    if constant:
        terms.append(constant)
    return ("add", *terms) if len(terms) > 1 else terms[0]
