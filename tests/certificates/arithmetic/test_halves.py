"""Meet in the middle, against a visit to every point."""

import random
from operator import mul

import numpy as np
import pytest

from certificates.arithmetic.halves import (
    Pairing,
    exact,
    half_values,
    halves,
    least_values,
    pairings,
)
from certificates.meaning.box import Box


def value(form, point):
    return sum(map(mul, form, (1, *point)))


def pairs(pairing):
    for left, start in zip(pairing.lefts, pairing.starts, strict=True):
        same_group = pairing.groups[start:] == pairing.groups[start]
        yield int(left), pairing.rights[start:][same_group].tolist()


@pytest.mark.parametrize("bits", [2, 57, 60, 70])
@pytest.mark.parametrize("criteria", [0, 1, 2, 3])
@pytest.mark.parametrize("sizes", [(), (5,), (3, 1, 2, 2), (1,) * 7])
def test_each_point_is_paired_once_and_the_least_value_is_found(sizes, criteria, bits):
    chance, box = random.Random(bits + criteria), Box(sizes)
    points, lefts = box.points(range(box.count)).tolist(), halves(box)[0].count
    for _ in range(4):
        scale = chance.choice([1, 2**bits])
        forms = [
            tuple(chance.randint(-4, 5) * scale + chance.randint(0, 1) for _ in (0, *sizes))
            for _ in range(criteria)
        ]
        polynomial = [chance.randint(-(2**bits), 2**bits) for _ in (0, *sizes)]
        on_halves, paired = half_values(exact(polynomial, box), box), []
        for pairing in pairings(forms, box):
            classes = [[left + lefts * right for right in own] for left, own in pairs(pairing)]
            least = [min(value(polynomial, points[n]) for n in own) for own in classes]
            assert least_values(pairing, *on_halves).tolist() == least
            paired += [number for own in classes for number in own]
        inside = [n for n, point in enumerate(points) if all(value(f, point) >= 0 for f in forms)]
        assert sorted(paired) == inside


def test_the_halves_are_balanced():
    assert [half.count for half in halves(Box((1,) * 9))] == [32, 16]
    assert [half.sizes for half in halves(Box((1, 1, 1, 99)))] == [(1, 1, 1), (99,)]


def test_a_later_group_cannot_undercut_an_earlier_one():
    both = np.arange(2)
    pairing = Pairing(lefts=both, starts=both, rights=both, groups=both)
    assert least_values(pairing, np.zeros(2, int), np.array([5, -5])).tolist() == [5, -5]
