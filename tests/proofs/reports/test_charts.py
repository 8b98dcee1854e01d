"""Charts and pictures."""

from fractions import Fraction

import pytest
import sympy

from proofs.explanations import exhibits
from proofs.reports import charts, sketches


def test_charts_put_things_where_they_are():
    t = sympy.Symbol("t")
    graph = charts.chart(exhibits.Graph("", (t - Fraction(1, 3)) * (t - 2), (Fraction(1, 3), 1, 3)))
    assert [[x for x, _ in series.points] for series in graph.series[-2:]] == [[1 / 3, 3], [1]]
    run = charts.chart(
        exhibits.Run("", ((0, 0), (2, 2)), (-1, 1), ((-2 * 10**400, 10**400, 10**400),))
    )
    assert [x + y for x, y in run.series[0].points] == pytest.approx([2, 2])
    stairs = charts.chart(exhibits.Staircase("", "n", ((1, 1, 1), (2, 2, 2), (3, 2, 2))))
    assert stairs.series[0].points == [(1, 1), (2, 1), (2, 2), (3, 2)]


def test_a_walk_is_drawn_move_by_move():
    _, rows = sketches.sketch(exhibits.Walk("", "##/.#", ((0, 0), (1, 0), (1, 1))), 80)
    assert [row.split() for row in rows[:2]] == [["████", "S", "▼"], ["░░██", "∙", "E"]]
