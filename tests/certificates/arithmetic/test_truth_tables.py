"""The classes of truth tables, against every move made one figure at a time."""

import random
from itertools import permutations, product

import numpy as np
import pytest

from certificates.arithmetic.truth_tables import masks, orbits, truth


def orbit(cells, table):
    images = set()
    for order, negated in product(permutations(range(cells)), range(2**cells)):
        figures = (sum((x >> i & 1) << j for i, j in enumerate(order)) for x in range(2**cells))
        image = sum((table >> (y ^ negated) & 1) << x for x, y in enumerate(figures))
        images |= {image, image ^ (2**2**cells - 1)}
    return images


@pytest.mark.parametrize(("cells", "count"), [(0, 2), (1, 4), (3, 130), (4, 5), (5, 1)])
def test_orbits(cells, count):
    tables = random.Random(cells).sample(range(2**2**cells), count)
    least, sizes = orbits(cells, np.array(tables, np.uint32))
    plain = [orbit(cells, table) for table in tables]
    assert (least.tolist(), sizes.tolist()) == ([*map(min, plain)], [*map(len, plain)])


def test_the_lowest_bit_is_the_first_cell_and_the_first_figure():
    assert truth(2, np.array([0b0010], np.uint32)).tolist() == [[False, True, False, False]]
    assert masks(2, 1).tolist() == [[1, 1, 1, 1], [0, 1, 0, 1], [0, 0, 1, 1]]
