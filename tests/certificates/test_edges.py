"""Edges that ordinary certificates do not reach."""

import numpy as np

from certificates.meaning.predicate import Block, Predicate
from certificates.order.cover import plan
from certificates.order.lower import Curve
from certificates.order.upper import comparison


def test_a_curve_whose_last_point_starts_a_batch():
    length = 2**16
    assert Curve((("add", "t", 7),), length).points()[:, 0].tolist() == list(range(7, length + 8))


def test_a_comparison_of_constants_has_degree_zero():
    assert comparison(Predicate((Block("x"),), ("lt", 1, 2))) == 0


def test_boxes_that_cost_more_than_a_batch_are_taken_one_at_a_time():
    predicate, weights = Predicate((Block("t", 500),), 1), np.array([1 << 2**19], object)
    assert plan(predicate, np.array([[400]]), weights, "bernstein", 5)[0] == 1
