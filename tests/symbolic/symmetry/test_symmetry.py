"""Blocks, groups and the programs reduced by them."""

import numpy as np
import pytest

from certificates.arithmetic.binomial import basis
from certificates.meaning.box import Box
from proofs import connectedness, one_in_a_box, two_majorities
from symbolic.language.tables import from_signs
from symbolic.language.text import read
from symbolic.symmetry.blocks import evident_merge, interchangeable
from symbolic.symmetry.group import Columns, Symmetry, deciding_rows, symmetry
from symbolic.symmetry.reduction import reduced
from tests.smt.order.test_orders import random_signs


def test_interchangeable_cells_are_found_in_a_table():
    points = np.arange(1 << 6)
    even, odd = np.bitwise_count(points & 0b010101), np.bitwise_count(points & 0b101010)
    step = interchangeable(from_signs(np.where(even > odd, 1, -1)))
    assert [group.members for group in step.groups] == [("x0", "x2", "x4"), ("x1", "x3", "x5")]
    assert interchangeable(from_signs(random_signs(6, 1))) is None


def test_only_true_symmetries_are_used():
    assert symmetry(two_majorities(5)).classes == ((0, 1), (2,))
    assert len(symmetry(connectedness(3, 3)).permutations) == 3
    assert len(symmetry(read("connected(X) and X[1,0]", "X=3x3")).permutations) == 1


@pytest.mark.parametrize(
    ("predicate", "rows"),
    [(two_majorities(32), 18513), (connectedness(4, 4), 8548), (one_in_a_box(4, 7), 330)],
)
def test_deciding_programs_have_a_row_for_each_orbit(predicate, rows):
    assert len(deciding_rows(predicate, 1)) == rows


@pytest.mark.parametrize(
    ("group", "degree"),
    [
        (Symmetry(Box((4, 4, 4, 4, 2)), ((0, 1, 2, 3), (4,))), 5),
        (Symmetry(Box((3,) * 6), ((0, 1, 2), (3, 4, 5)), ((3, 4, 5, 0, 1, 2),)), 4),
        (Symmetry(Box((10**9,) * 3), ((0, 1, 2),)), 4),
        (Symmetry(Box((5, 5)), ((0, 1),)), 7),
        (Symmetry(Box((1,) * 5), (), ((1, 2, 3, 4, 0),)), 3),
    ],
)
def test_a_column_is_the_sum_of_its_orbit(group, degree):
    sizes = np.array(group.box.sizes)
    points = np.random.default_rng(0).integers(sizes + 1, size=(20, len(sizes)))
    columns = Columns(group, degree)
    orbits = [np.array(group.orbit(tuple(term))) for term in columns.terms[columns.starts]]
    assert sum(map(len, orbits)) == len(columns.terms)
    expected = [basis(points, orbit).sum(axis=1).tolist() for orbit in orbits]
    assert columns.at(points).T.tolist() == expected


def test_a_reduction_goes_on_to_a_fixed_point():
    predicate = read("(a and b or a and c or b and c) ^ (d - d)")
    assert reduced(predicate).box.sizes == (3,)
    assert reduced(predicate).original is predicate
    assert reduced(predicate, interchangeable).box.sizes == (3, 1)
    assert not reduced(predicate, evident_merge).merges
