import pytest

from certificates.checker import verify
from smt.theorems.consequences import bounds_for
from smt.theorems.search import certificate
from symbolic.language.text import read
from symbolic.statements.reading import read_statement

PARITY = "for n >= 2: order(t % 2 == 1, t=n) == n"
BOXES = "for m >= 1: order(all(t[i] > 0 for i in range(m)), t=4*m*m) >= m"


@pytest.mark.parametrize(
    ("theorem", "predicate", "bounds"),
    [
        (PARITY, read("parity(800)"), (800, 800)),
        (PARITY, read("u % 2 == 1", "u=5"), (5, 5)),
        (PARITY, read("parity(1)"), None),
        (PARITY, read("t % 3 == 1", "t=5"), None),
        (PARITY, read("t % 2 == 1", "t=5", "t < 2"), None),
        (BOXES, read("one_in_a_box(3, 36)"), (3, 108)),
        (BOXES, read("one_in_a_box(3, 35)"), None),
    ],
)
def test_bounds_for(theorem, predicate, bounds):
    assert bounds_for(verify(certificate(read_statement(theorem))), predicate) == bounds
