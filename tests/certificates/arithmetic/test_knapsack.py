"""The extremes of a linear form at each tally, against a visit to every point."""

import random
from operator import mul

import numpy as np
import pytest

from certificates.arithmetic.knapsack import extremes, least_sums
from tests.certificates.cases import points


def test_a_tally_that_no_coalition_gives_stays_above_all_sums():
    *_, least = least_sums([2, -2], np.array([-5, -7]))
    assert least[::2].tolist() == [-7, -12, -5]
    assert least[1::2].min() > 12


@pytest.mark.parametrize("bits", [2, 58, 61, 70])
@pytest.mark.parametrize("sizes", [(), (1,), (3, 1, 2), (1, 1, 1, 1)])
def test_extremes(sizes, bits):
    chance = random.Random(bits)
    for _ in range(10):
        form = [chance.randint(-5, 5) for _ in range(len(sizes) + 1)]
        polynomial = [chance.randint(-(2**bits), 2**bits) for _ in form]
        values = {}
        for point in points(sizes):
            tally, value = (sum(map(mul, own, (1, *point))) for own in (form, polynomial))
            values.setdefault(tally, []).append(value)
        lowest, *columns = extremes(form, polynomial, sizes)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        assert {lowest + above: (least, greatest) for above, least, greatest in rows} == {
            tally: (min(own), max(own)) for tally, own in values.items()
        }


def test_a_missing_tally_cannot_wrap_round_to_a_small_sum():
    weight = 2**61 - 8
    _, above, least, _ = extremes([0, 2, 2], [0, weight, weight], (1, 1))
    assert (above.tolist(), least.tolist()) == ([0, 2, 4], [0, weight, 2 * weight])
