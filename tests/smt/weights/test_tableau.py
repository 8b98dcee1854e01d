"""The dense simplex method, against SciPy's solver."""

from math import inf

import numpy as np
import pytest
from scipy.optimize import linprog

from smt.weights import tableau
from smt.weights.doubles import InDoubles

UNKNOWNS = 8


def minimum(forms, floors, costs, path):
    """With each unknown as a difference of two."""
    every = np.vstack([np.eye(UNKNOWNS), forms])
    rows = np.vstack([forms, *(side * every[form] for form, side in path)])
    solved = linprog(np.tile(costs, 2), np.hstack([-rows, rows]), -np.r_[floors, [*path.values()]])
    return solved.fun if solved.success else inf


@pytest.mark.parametrize("batch", [2, tableau.BATCH])
@pytest.mark.parametrize("seed", range(6))
def test_tighter_limits_from_any_vertex_above(seed, batch, monkeypatch):
    monkeypatch.setattr(tableau, "BATCH", batch)
    chance = np.random.default_rng(seed)
    forms, costs = chance.integers(-2, 3, (20, UNKNOWNS)), np.arange(UNKNOWNS) % 3 + 1
    floors = forms @ chance.integers(-3, 4, UNKNOWNS) - chance.integers(0, 6, 20)
    costs[0] = 0
    program = InDoubles("sum", costs, np.ones(UNKNOWNS, int))
    program.add(forms, floors)
    nodes = [({}, program.solve({}, None, inf))]
    for _ in range(15):
        path, above = nodes[chance.integers(len(nodes))]
        form, side = int(chance.integers(UNKNOWNS + 20)), int(chance.choice([-1, 1]))
        bound = np.floor(side * program.levels(above.point)[form] + 1.5)
        longer = path | {(form, side): bound}
        if longer.get((form, -side), -inf) + bound > 0 or (
            form >= UNKNOWNS and side < 0 and -bound < floors[form - UNKNOWNS]
        ):
            continue  # A branch never crosses a form's own limits.
        solution = program.solve(longer, above.vertex, inf)
        assert solution.value == pytest.approx(minimum(forms, floors, costs, longer))
        if solution.point is not None:
            nodes.append((longer, solution))
    assert len(nodes) > 2


def on_two_unknowns(forms, floors):
    program = InDoubles("sum", np.array([1, 1]), np.ones(2, int))
    program.add(np.array(forms), floors)
    return program, program.solve({}, None, inf)


def test_a_neighbour_is_integer_keeps_the_floors_and_fits_the_room():
    """The minimum is 7/3, at (5/3, 2/3). Each step costs 1/3, and any two reach the sum 3."""
    program, solution = on_two_unknowns([[2, 1], [1, 2]], [4, 3])
    assert program.near({}, solution.vertex, room=0.7).tolist() in ([1, 2], [2, 1], [3, 0])
    assert program.near({}, solution.vertex, room=0.6) is None


def test_a_form_that_is_dear_to_move_is_thin():
    """The multipliers are 1/9 and 4/9."""
    program, solution = on_two_unknowns([[5, 1], [1, 2]], [60, 30])
    *_, cheap, dear = program.widths({}, solution.vertex, room=1)
    assert 3 < cheap / dear < 4
