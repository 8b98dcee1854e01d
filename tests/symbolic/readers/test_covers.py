"""PLA and CNF files with too many inputs for a table, against the same files with few."""

import random

import numpy as np
import pytest

from certificates.errors import InputError, TooLarge
from symbolic.readers import outputs

PADDING = 26


@pytest.mark.parametrize("kind", ["f", "fd", "fr", "fdr", "r", "dr"])
def test_a_wide_pla_means_what_a_narrow_one_does(read, kind):
    rows = [("1-0", "1"), ("01-", "0"), ("-10", "-"), ("101", "0"), ("000", "1")]

    def pla(padding):
        body = "".join(f"{cube}{padding} {value}\n" for cube, value in rows)
        return f".i {3 + len(padding)}\n.o 1\n.type {kind}\n{body}"

    (narrow,), (wide,) = read("n.pla", pla("")), read("w.pla", pla("1" * PADDING))
    points = np.hstack([narrow.predicate.box.points(range(8)), np.ones((8, PADDING), int)])
    assert wide.predicate.at(points).tolist() == narrow.predicate.table.tolist()
    outside = {"f": -1, "fd": -1, "r": 1, "dr": 1}.get(kind, 0)
    assert wide.predicate.at(points * 0).tolist() == [outside] * 8


def test_a_wide_pla_is_a_sum_of_products(read):
    rows = "".join(f"{'-' * i}10{'-' * (28 - i)} 1\n" for i in range(0, 30, 2))
    (asked,) = read("w.pla", ".i 30\n.o 1\n" + rows)
    terms = [("and", f"x{i}", ("not", f"x{i + 1}")) for i in range(0, 30, 2)]
    assert (asked.predicate.formula, asked.predicate.given) == (("or", *terms), 1)


def test_wide_rows_that_disagree(read):
    rows = f"{'0' * 30} 0\n{'1' * 15}{'-' * 15} 1\n{'-' * 15}{'0' * 15} 0\n"
    with pytest.raises(InputError, match="lines 5 and 6: the same inputs give 1 and 0"):
        read("w.pla", ".i 30\n.o 1\n.type fr\n" + rows)


def test_a_wide_cnf_is_its_clauses(read):
    chance = random.Random(1)
    clauses = [[i, -chance.randint(1, 40), chance.randint(1, 40)] for i in range(1, 41)]
    (asked,) = read("w.cnf", "".join("{} {} {} 0\n".format(*clause) for clause in clauses))
    points = [[int(chance.random() < 0.8) for _ in range(40)] for _ in range(200)]
    expected = [
        all(any(point[abs(v) - 1] == (v > 0) for v in clause) for clause in clauses)
        for point in points
    ]
    assert (asked.predicate.at(np.array(points)) > 0).tolist() == expected
    assert asked.predicate.formula[0] == "and" and 0 < sum(expected) < 200


@pytest.mark.parametrize(
    ("name", "text"),
    [("w.pla", f".i 30\n.o 1\n{'1' * 30} 1\n"), ("w.cnf", " ".join(map(str, range(30, -1, -1))))],
)
def test_too_many_literals(read, monkeypatch, name, text):
    monkeypatch.setattr(outputs, "LITERALS", 29)
    with pytest.raises(TooLarge, match="past the limit of 29 literals"):
        read(name, text)
