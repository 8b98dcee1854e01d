from dataclasses import replace

import pytest

from certificates.census import Batch, Proof, Statement
from certificates.checker import Certificate, verify
from certificates.errors import InputError, Rejected

# Two cells: false; neither cell; not cell 1; exactly one cell.
CONSTANT = Batch(0, (0,), (-1,), (-1, 0, 0, 0))
LINEAR = Batch(1, (1, 3), (0, -1, -1, 0, 0, -1), (1, -1, 0, 0, 1, 0, -1, 0))
XOR = Batch(2, (6,), (-1, 1, 1, -2), (-1, 1, 1, -1))


def census(*batches, cells=2, counts=(2, 12, 2), complete=True):
    return Certificate(Statement(cells, counts, complete), Proof(batches))


def test_a_census_written_by_hand():
    assert verify(census(CONSTANT, LINEAR, XOR)).text.endswith("are 2 of order 0, 12 of order 1, 2 of order 2")
    assert " include 0 of order 0" in verify(census(XOR, counts=(0, 0, 2), complete=False)).text


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [
        (census(), "no classes"),
        (census(CONSTANT, LINEAR, XOR, counts=(2, 12, 2, 0)), "a count for each order"),
        (census(CONSTANT, LINEAR, XOR, counts=(2, 11, 3)), "order 1 hold 12 predicates, but 11"),
        (census(CONSTANT, LINEAR, counts=(2, 12, 0)), "hold 14 of the 16"),
        (census(CONSTANT, LINEAR, CONSTANT, counts=(4, 12, 0)), "listed twice"),
        (census(CONSTANT, LINEAR, Batch(0, (15,), (0,), (1, 0, 0, 0)), counts=(4, 12, 0)), "0xf is not the least"),
        (census(CONSTANT, LINEAR, replace(XOR, tables=(22,))), "outside 0..15"),
        (census(CONSTANT, LINEAR, replace(XOR, tables=(-10,))), "outside 0..15"),
        (census(CONSTANT, LINEAR, replace(XOR, order=-1)), "an order in 0..2"),
        (census(CONSTANT, LINEAR, replace(XOR, order=3)), "an order in 0..2"),
        (census(CONSTANT, LINEAR, replace(XOR, perceptrons=(-1, 1, 1))), "expected 4 weights"),
        (census(CONSTANT, LINEAR, replace(XOR, duals=(-1, 1, 1, -1, 0))), "expected 4 weights"),
        (census(CONSTANT, LINEAR, replace(XOR, perceptrons=(-1, 1, 1, -1))), "0x6: the perceptron has a wrong"),
        (census(CONSTANT, replace(LINEAR, perceptrons=(0, -1, -1, 0, -1, 0)), XOR), "0x3: the perceptron has a wrong"),
        (census(CONSTANT, LINEAR, replace(XOR, duals=(1, -1, -1, 1))), "the dual has a wrong sign"),
        (census(CONSTANT, LINEAR, replace(XOR, duals=(0, 0, 0, 0))), "the dual is zero"),
        (census(CONSTANT, LINEAR, replace(XOR, duals=(-1, 1, 0, 0))), "every smaller mask"),
        (census(CONSTANT, LINEAR, replace(XOR, duals=(-2, 1, 1, -1))), "every smaller mask"),
    ],
)
def test_false_censuses(certificate, cause):
    with pytest.raises(Rejected, match=cause):
        verify(certificate)


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [
        (census(XOR, cells=6), "cells in a census"),
        (census(XOR, cells=-1), "cells >= 0"),
        (census(*[XOR] * 4097), "batches"),
        (census(replace(XOR, tables=(6,) * (2**20 + 1))), "classes"),
        (census(replace(XOR, perceptrons=(-1, 2**62, 2**62, 0))), "size of a weight"),
        (census(replace(XOR, duals=(-(2**63), 1, 1, -1))), "size of a weight"),
    ],
)
def test_limits(certificate, cause):
    with pytest.raises(InputError, match=cause):
        verify(certificate)
