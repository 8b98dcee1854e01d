"""Z3's search for a parity."""

from random import Random

import pytest

import proofs
from smt.order.restrictions import colourings
from smt.order.satisfying import parity_codes
from symbolic.language.text import read


@pytest.mark.parametrize(
    ("text", "given", "most"),
    [
        ("a and b or c and d", "", 2),
        ("a + 2*b - 3*c == d", "", 2),
        ("a if b else c", "", 2),
        ("a ^ b ^ c", "", 3),
        ("a ^ b ^ c", "a == b", 1),
        ("table(0xe8, a, b, c)", "", 0),
    ],
)
def test_the_largest_parity_that_it_finds(text, given, most):
    predicate = read(text, given=given)
    for bits in range(1, most + 1):
        signs = predicate.at(colourings(bits)[parity_codes(predicate, bits)].T)
        assert signs.tolist() == [1 if row.bit_count() % 2 else -1 for row in range(2**bits)]
    assert parity_codes(predicate, most + 1) is None


def test_a_cnf_that_no_random_figure_satisfies(in_process):
    chance = Random(1)
    clauses = [
        " or ".join(f"{chance.choice(['', 'not '])}x{i}" for i in chance.sample(range(50), 3))
        for _ in range(110)
    ]
    assert proofs.order(" and ".join(f"({clause})" for clause in clauses)).order == 3
