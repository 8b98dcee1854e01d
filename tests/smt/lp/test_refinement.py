"""Iterative refinement gives FLINT's answer, or none."""

import numpy as np
import pytest

from smt.lp.matrices import solve
from smt.lp.refinement import refined_solution


@pytest.mark.parametrize(("size", "entry", "shift"), [(1, 9, 0), (7, 10**6, 0), (60, 1, 200)])
def test_the_solution_is_exact(size, entry, shift):
    random = np.random.default_rng(size)
    square = random.integers(-entry, entry + 1, (size, size)) + 3 * np.eye(size, dtype=int)
    target = (random.integers(-999, 999, size).astype(object) << shift) + 1
    numerators, denominator = refined_solution(square, target)
    expected = solve(square, target)
    assert (numerators.tolist(), denominator) == (expected[0].tolist(), expected[1])


@pytest.mark.parametrize(
    ("target", "expected"),
    [([1, 1, 1], ([15, 10, 6], 30)), ([2, -6, 0], ([1, -2, 0], 1)), ([0, 0, 0], ([0, 0, 0], 1))],
)
def test_the_denominator_is_the_least_common_one(target, expected):
    numerators, denominator = refined_solution(np.diag([2, 3, 5]), np.array(target, object))
    assert (numerators.tolist(), denominator) == expected


@pytest.mark.parametrize(
    "square",
    [
        [[1, 2], [2, 4]],
        [[2**50, 1], [1, 1]],
        [[433494437, 267914296], [267914296, 165580141]],  # Fibonacci numbers: determinant 1
    ],
)
def test_there_is_no_answer_where_doubles_fail(square):
    assert refined_solution(np.array(square), np.array([1, 3], object)) is None
