"""Each solver's answer is checked exactly, against the alternative or the optimum it claims."""

from fractions import Fraction

import numpy as np
import pytest

from smt.lp import interior, simplex, z3_programs
from smt.lp.integers import over_common_denominator, primitive, rounded
from smt.lp.repair import repair, repair_in_order
from smt.lp.systems import ScaledSystem


def assert_one_of_gordans_alternatives(rows, outcome):
    if isinstance(outcome, dict):
        assert min(outcome.values()) > 0
        multipliers = np.array(list(outcome.values()), object)
        assert not (multipliers @ rows[list(outcome)]).any()
    else:
        assert (rows @ outcome > 0).all()


def degenerate_rows(seed):
    """Eight rows that sum to zero, and thirty that no dual can use, in mixed unknowns."""
    random = np.random.default_rng(seed)
    rows = random.integers(-5, 6, (38, 12))
    rows[:8, 0], rows[8:, 0] = 0, random.integers(1, 6, 30)
    rows[0] -= rows[:8].sum(axis=0)
    return rows @ (np.eye(12, dtype=int) + np.triu(random.integers(-1, 2, (12, 12)), 1))


@pytest.mark.parametrize("seed", range(40))
def test_the_simplex_gives_one_of_gordans_alternatives(seed):
    random = np.random.default_rng(seed)
    small = random.integers(-1, 2, (random.integers(1, 14), 5)).astype(object)
    rows = small * 10 ** random.integers(30, size=5).astype(object)
    assert_one_of_gordans_alternatives(rows, simplex.positive_solution(rows))


@pytest.mark.parametrize("seed", range(20))
def test_the_interior_point_method_gives_one_of_gordans_alternatives(seed):
    rows = np.random.default_rng(seed).integers(-3, 4, (40, 20))
    assert_one_of_gordans_alternatives(rows, ScaledSystem(rows).by_interior_point())


@pytest.mark.parametrize("seed", range(5))
def test_the_interior_point_method_finds_the_rows_of_a_degenerate_dual(seed):
    rows = degenerate_rows(seed)
    near = interior.solve(rows.astype(float))
    assert sorted(near.rows) == list(range(8))
    assert repair_in_order(rows[near.rows], near.multipliers).tolist() == [1] * 8


@pytest.mark.parametrize("method", [repair, repair_in_order])
def test_a_repair_gives_a_dual_or_nothing(method):
    assert method(np.array([[2, 0], [0, 3], [-1, -1]]), np.ones(3)).tolist() == [3, 2, 6]
    assert method(np.array([[2, 0], [0, 3], [1, 1]]), np.ones(3)) is None
    assert method(np.array([[2, 0], [0, 3]]), np.ones(2)) is None


@pytest.mark.parametrize("seed", range(12))
def test_the_simplex_and_z3_prove_their_optima(seed):
    random = np.random.default_rng(seed)
    rows = np.vstack([np.eye(3, dtype=int), random.integers(-4, 6, (4, 3))]).astype(object)
    bounds, cost = random.integers(-2, 5, 7).astype(object), np.array([1, 2, 3], object)
    program = simplex.Program(rows, bounds, cost)
    for optimum in (simplex.minimise(program, range(3)), z3_programs.minimise(program)):
        used = list(optimum.multipliers)
        multipliers = np.array(list(optimum.multipliers.values()), object)
        total, bound = multipliers @ rows[used], multipliers @ bounds[used]
        assert multipliers.min() > 0
        if optimum.point is None:
            assert not total.any()
            assert bound > 0
        else:
            assert (rows @ optimum.point >= bounds * optimum.denominator).all()
            assert primitive(total) == cost.tolist()
            assert total @ optimum.point == bound * optimum.denominator


def test_integers_of_any_size():
    assert rounded(np.array([[0.6, -(2.0**80)]])).tolist() == [[1, -(2**80)]]
    assert primitive([0, -6, 9]) == [0, -2, 3]
    assert primitive([0, 0]) == [0, 0]
    assert over_common_denominator([Fraction(1, 4), Fraction(-5, 6)]) == ([3, -10], 12)
