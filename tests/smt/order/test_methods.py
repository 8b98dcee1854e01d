"""The parts of the search. A numerical failure may cost time, never the answer."""

import numpy as np
import pytest

from proofs import connectedness, one_in_a_box, order, two_majorities
from smt.lp import systems
from smt.lp.newton import Hinge
from smt.order import walsh
from symbolic.language.tables import from_signs
from symbolic.language.text import read
from symbolic.symmetry.blocks import interchangeable
from symbolic.symmetry.group import deciding_rows, symmetry
from tests.smt.order.test_orders import random_signs


@pytest.mark.parametrize("seed", range(40))
def test_the_simplex_gives_one_of_gordans_alternatives(seed):
    random = np.random.default_rng(seed)
    rows = random.integers(-1, 2, (random.integers(1, 14), 5)).astype(
        object
    ) * 10 ** random.integers(30, size=5).astype(object)
    found = systems.exact_solution(rows)
    if isinstance(found, dict):
        assert min(found.values()) > 0
        assert not sum(multiplier * rows[row] for row, multiplier in found.items()).any()
    else:
        assert (rows @ found > 0).all()


@pytest.mark.parametrize("failure", ["nonsense", "false success", "singular"])
@pytest.mark.parametrize(
    ("predicate", "expected"),
    [(two_majorities(12), 3), (connectedness(3, 3), 3), (from_signs(random_signs(7, 3)), 4)],
)
def test_a_numerical_failure_costs_no_answer(monkeypatch, predicate, expected, failure):
    def solve(hinge):
        if failure == "singular":
            raise np.linalg.LinAlgError
        return np.ones(len(hinge.rows)) if failure == "nonsense" else None

    monkeypatch.setattr(Hinge, "solve", solve)
    monkeypatch.setattr(walsh, "decide", lambda *_: None)
    assert order(predicate).order == expected


def test_interchangeable_cells_are_found_in_a_table():
    points = np.arange(1 << 6)
    even, odd = np.bitwise_count(points & 0b010101), np.bitwise_count(points & 0b101010)
    step = interchangeable(from_signs(np.where(even > odd, 1, -1)))
    assert [group.members for group in step.groups] == [("x0", "x2", "x4"), ("x1", "x3", "x5")]
    assert interchangeable(from_signs(random_signs(6, 1))) is None


def test_only_true_symmetries_are_used():
    assert symmetry(two_majorities(5)).classes == ((0, 1), (2,))
    assert len(symmetry(connectedness(3, 3)).further) == 3
    assert len(symmetry(read("connected(X) and X[1,0]", "X=3x3")).further) == 1


@pytest.mark.parametrize(
    ("predicate", "rows"),
    [(two_majorities(32), 18513), (connectedness(4, 4), 8548), (one_in_a_box(4, 7), 330)],
)
def test_deciding_programs_have_a_row_for_each_orbit(predicate, rows):
    assert len(deciding_rows(predicate, 1)) == rows
