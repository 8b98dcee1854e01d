"""The Walsh iteration."""

import numpy as np

from certificates.order.lower import dual
from smt.order import walsh
from symbolic.language.text import read


def test_a_dual_is_found_on_a_subcube():
    a, b = (" + ".join(f"{2**bit}*{name}{bit}" for bit in range(8)) for name in "ab")
    predicate = read(f"({a}) % ({b} + 1) == 0")
    bound = walsh.decide(predicate.table, 5, 500)
    (witness,) = bound.steps
    assert dual(predicate, witness, bound.order) == 6
    varying_cells = np.bitwise_or.reduce(np.array(witness.points) ^ witness.points[0])
    assert np.bitwise_count(varying_cells) <= 12
