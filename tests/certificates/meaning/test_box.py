"""The numbering of points, against the definition."""

import random
from math import prod

import numpy as np
import pytest

from certificates.meaning.box import Box
from tests.certificates.arithmetic.polynomials import SHAPES
from tests.certificates.cases import points


@pytest.mark.parametrize("sizes", SHAPES)
def test_the_first_axis_counts_fastest(sizes):
    box, every = Box(sizes), points(sizes)
    assert [*map(tuple, box.points(range(box.count)).tolist())] == every
    assert box.numbers(every) == tuple(range(len(every)))
    assert box.totals(range(2, 2 + len(sizes))).tolist() == [
        sum(i * t for i, t in enumerate(p, 2)) for p in every
    ]
    for most in (1, 2, 4, 5, 9, 12, 17, 100):
        slabs = [np.array(np.broadcast_arrays(*slab, [0]))[:-1].T for slab in box.slabs(most)]
        assert [*map(tuple, np.concatenate(slabs).tolist())] == every
        assert max(map(len, slabs)) <= most
        assert len(slabs) <= 2 * box.count // most + 1


@pytest.mark.parametrize(
    "sizes", [(1,) * 62, (1,) * 63, (1,) * 64, (2,) * 130, (2**36,) * 5, (2**32 - 1,) * 5]
)
def test_long_numbers_of_points(sizes):
    chance, box = random.Random(0), Box(sizes)
    chosen = [[0] * len(sizes), list(sizes), [chance.randint(0, size) for size in sizes]]
    numbers = tuple(
        sum(t * prod(size + 1 for size in sizes[:i]) for i, t in enumerate(point))
        for point in chosen
    )
    assert (box.numbers(chosen), box.points(numbers).tolist(), box.points([]).shape) == (
        numbers,
        chosen,
        (0, len(sizes)),
    )


@pytest.mark.parametrize("sizes", [(1,) * 200, (2,) * 130, (2**21,) * 9])
def test_each_run_numbers_its_points_in_64_bits(sizes):
    runs = Box(sizes).runs
    assert sum((run.sizes for run in runs), ()) == sizes
    assert all(run.count < 2**63 for run in runs)


def test_a_constant_count_is_given_once_in_a_slab():
    assert [len(column) for column in next(Box((3, 3)).slabs(4))] == [4, 1]
