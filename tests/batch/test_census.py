import json
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

import proofs
from certificates.census import Batch, Proof, Statement, members
from certificates.checker import Certificate, verify
from certificates.errors import InputError, Rejected
from proofs import counting
from proofs.batch.tasks import attempt
from smt.census import pivoting
from smt.census.classes import classes


def orbit(cells, table):
    found = set()
    for order in permutations(range(cells)):
        moved = [sum((x >> i & 1) << order[i] for i in range(cells)) for x in range(2**cells)]
        for flip in range(2**cells):
            image = sum((table >> (y ^ flip) & 1) << x for x, y in enumerate(moved))
            found |= {image, image ^ (2**2**cells - 1)}
    return found


def order_by_highs(cells, table):
    for degree in range(cells + 1):
        masks = [mask for mask in range(2**cells) if mask.bit_count() <= degree]
        rows = [[(x & mask == mask) * (1 - 2 * (table >> x & 1)) for mask in masks] for x in range(2**cells)]
        if linprog([0] * len(masks), rows, [-1] * len(rows), bounds=(None, None)).status == 0:
            return degree
    raise AssertionError


@pytest.mark.parametrize(("cells", "thresholds"), [(0, 2), (1, 4), (2, 14), (3, 104), (4, 1882)])
def test_counts_agree_with_published_values(worker, cells, thresholds):
    counts = proofs.census(cells).counts
    assert (sum(counts[:2]), counts[cells], sum(counts)) == (thresholds, 2, 2**2**cells)


def test_three_cells_agree_with_an_independent_solver(worker):
    assert dict(enumerate(proofs.census(3).counts)) == Counter(order_by_highs(3, table) for table in range(256))


def test_the_command_on_real_workers(cli, tmp_path):
    status, out, _ = cli("census", 4, "--json", "--out", tmp_path / "four.json")
    assert (status, json.loads(out)["counts"]) == (0, [2, 1880, 55692, 7960, 2])
    assert proofs.load(tmp_path / "four.json").counts == (2, 1880, 55692, 7960, 2)
    assert len(list(tmp_path.glob(".census-*.journal"))) == 1
    assert "55,692" in cli("census", 4, "--out", tmp_path)[1]
    assert cli("verify", tmp_path / "census-4.json")[0] == 0


@pytest.mark.parametrize(("cells", "cause"), [(6, "limit of 5"), (10**30, "limit of 5"), (-1, ">= 0")])
def test_refusals(cli, cells, cause):
    status, _, err = cli("census", cells)
    assert status == 2 and cause in err


def test_five_cells():
    tables = classes(5)
    assert len(tables) == 616126
    sample = tables[::211]
    found = verify(pivoting.certificate(5, sample)).certificate
    for batch in found.proof.batches:
        assert order_by_highs(5, batch.tables[-1]) == batch.order
    for table in [*tables[[1, 1000, -1]].tolist(), int(sample[2000])]:
        own = orbit(5, table)
        assert (min(own), len(own)) == (table, members(5, np.array([table], np.uint32)))


def test_the_least_index_rule_alone_gives_the_same_counts(monkeypatch):
    monkeypatch.setattr(pivoting, "GREEDY_PIVOTS", 0)
    assert verify(pivoting.certificate(4, classes(4))).certificate.statement.counts == (2, 1880, 55692, 7960, 2)


def test_an_interrupted_census_resumes(worker, cli, monkeypatch):
    def stopping(task):
        if len(worker.asked) == 3:
            raise KeyboardInterrupt
        return attempt(task)

    monkeypatch.setattr(counting, "PART", 50)
    worker.answer = stopping
    assert cli("census", 4)[0] == 130
    assert proofs.census(4).counts == (2, 1880, 55692, 7960, 2)
    assert len(worker.asked) == 6 and len(set(worker.asked)) == 5


@pytest.mark.parametrize("swap", [lambda cells, tables: (cells, tables[1:]), lambda cells, tables: (2, classes(2))])
def test_a_true_certificate_for_other_classes_is_rejected(worker, swap):
    worker.answer = lambda task: attempt(replace(task, arguments=swap(*task.arguments)))
    with pytest.raises(Rejected, match="about something else"):
        proofs.census(3)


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
