import json
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

import proofs
from certificates.census import members
from certificates.checker import verify
from certificates.errors import Rejected
from proofs.api import census as counting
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
        rows = [
            [(x & mask == mask) * (1 - 2 * (table >> x & 1)) for mask in masks]
            for x in range(2**cells)
        ]
        if linprog([0] * len(masks), rows, [-1] * len(rows), bounds=(None, None)).status == 0:
            return degree
    raise AssertionError


@pytest.mark.parametrize(("cells", "thresholds"), [(0, 2), (1, 4), (2, 14), (3, 104), (4, 1882)])
def test_counts_agree_with_published_values(worker, cells, thresholds):
    counts = proofs.census(cells).counts
    assert (sum(counts[:2]), counts[cells], sum(counts)) == (thresholds, 2, 2**2**cells)


def test_three_cells_agree_with_an_independent_solver(worker):
    expected = Counter(order_by_highs(3, table) for table in range(256))
    assert dict(enumerate(proofs.census(3).counts)) == expected


def test_the_command_on_real_workers(cli, tmp_path):
    status, out, _ = cli("census", 4, "--json", "--out", tmp_path / "four.json")
    assert (status, json.loads(out)["counts"]) == (0, [2, 1880, 55692, 7960, 2])
    assert proofs.load(tmp_path / "four.json").counts == (2, 1880, 55692, 7960, 2)
    assert len(list(tmp_path.glob(".census-*.journal"))) == 1
    assert "55,692" in cli("census", 4, "--out", tmp_path)[1]
    assert cli("verify", tmp_path / "census-4.json")[0] == 0


@pytest.mark.parametrize(
    ("cells", "cause"), [(6, "limit of 5"), (10**30, "limit of 5"), (-1, ">= 0")]
)
def test_refusals(cli, cells, cause):
    status, _, err = cli("census", cells)
    assert status == 2 and cause in err


def test_a_census_does_not_replace_one_on_other_cells(worker, cli, tmp_path):
    path = tmp_path / "census.json"
    assert [cli("census", cells, "--out", path)[0] for cells in (3, 3, 2)] == [0, 0, 2]
    assert proofs.load(path).cells == 3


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
    verified = verify(pivoting.certificate(4, classes(4)))
    assert verified.certificate.statement.counts == (2, 1880, 55692, 7960, 2)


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


@pytest.mark.parametrize(
    "swap", [lambda cells, tables: (cells, tables[1:]), lambda cells, tables: (2, classes(2))]
)
def test_a_true_certificate_for_other_classes_is_rejected(worker, swap):
    worker.answer = lambda task: attempt(replace(task, arguments=swap(*task.arguments)))
    with pytest.raises(Rejected, match="about something else"):
        proofs.census(3)
