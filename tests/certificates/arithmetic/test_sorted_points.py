"""The visit of the sorted points, against a filter of all points."""

import random
from math import comb

import numpy as np
import pytest

from certificates.arithmetic.sorted_points import sorted_signs
from certificates.costs.arithmetic import sorted_point_count
from tests.certificates.arithmetic.polynomials import boxed, near_a_tie, value
from tests.certificates.cases import points


@pytest.mark.parametrize("bits", [3, 70, 3000])
@pytest.mark.parametrize(
    ("sizes", "classes"),
    [
        ((3,), [[0]]),
        ((3, 3), [[0, 1]]),
        ((2, 1, 2, 1, 2), [[0, 2, 4], [1, 3]]),
        ((3, 2, 2), [[1, 2], [0]]),
    ],
)
def test_each_sorted_point_is_visited_once(sizes, classes, bits):
    weights = near_a_tie(random.Random(bits), sizes, 3, bits)
    batches = sorted_signs(boxed(sizes), np.array(list(weights)), list(weights.values()), classes)
    found = [
        (tuple(p), sign)
        for chosen, signs in batches
        for p, sign in zip(chosen.tolist(), signs, strict=True)
    ]
    wanted = [
        p
        for p in points(sizes)
        if all([p[i] for i in c] == sorted(p[i] for i in c)[::-1] for c in classes)
    ]
    assert sorted(found) == sorted((point, value(weights, point) >= 0) for point in wanted)
    assert sorted_point_count(sizes, classes) == len(wanted)


def test_sorted_points_in_several_batches():
    batches = list(
        sorted_signs(boxed((700, 700)), np.array([[0, 0], [1, 0], [0, 1]]), [-700, 1, 1], [[0, 1]])
    )
    assert len(batches) > 1
    assert sum(len(chosen) for chosen, _ in batches) == comb(702, 2)
    assert all(((chosen.sum(axis=1) >= 700) == signs).all() for chosen, signs in batches)


def test_sorted_points_on_one_line_that_fills_a_batch():
    ((chosen, signs),) = sorted_signs(boxed((500000,)), np.array([[0]]), [1], [[0]])
    assert len(chosen) == signs.sum() == 500001


def test_sorted_points_on_the_first_axes():
    assert [sorted_point_count((2, 3, 2)[:axes], [[0, 2], [1]]) for axes in range(4)] == [
        1,
        3,
        12,
        24,
    ]
