"""`learn`, against values worked out by hand, Z3's verdicts, and a learning rule in plain Python."""

import json
import random
from fractions import Fraction

import numpy as np
import pytest
import z3

from certificates.process import guarded
from proofs import InputError, LearnResult, learn, load
from proofs.__main__ import main
from proofs.explanations.exhibits import Run
from proofs.explanations.separability import explain
from proofs.regression.about import is_about
from smt.separation import floating, search

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
TREES = "x,y,kind\n0,0,ash\n0.5,0,ash\n3,0,elm\n3,2,elm\n2,1,oak\n4,1,oak\n"


def test_and():
    result = learn(SQUARE, [0, 0, 0, 1])
    (lower, upper), pair = result.margin, result.pairs["0", "1"]
    assert (
        result.separable
        and result.settled
        and lower**2 < Fraction(1, 17) < upper**2
        and upper - lower < 1e-7
    )
    assert pair.geometric_margin[0] ** 2 < Fraction(1, 8) < pair.geometric_margin[1] ** 2
    assert (pair.weights, pair.radius_squared, result.update_bound) == ({"1": (-3, 2, 2)}, 3, 51)


def test_xor():
    pair = learn(SQUARE, [-1, 1, 1, -1]).overall
    half = Fraction(1, 2)
    assert (pair.separable, pair.update_bound, pair.common_point) == (False, None, (half, half))
    assert pair.mixtures == {"-1": {0: half, 3: half}, "1": {1: half, 2: half}}
    assert pair.run.outcome == "cycles"


def test_hulls_that_touch_in_decimals_but_not_in_floats():
    rows = [[0.1, 0.2], [0.3, 0.6], [0.2, 0.4], [0, 5]]
    assert learn(rows, list("aabb")).overall.common_point == (Fraction(1, 5), Fraction(2, 5))
    rows[2][1] = "0.4" + "0" * 60 + "1"
    result = learn(rows, list("aabb"))
    assert result.separable and result.settled and result.margin[1] < Fraction(1, 10**61)


def test_every_pair_may_be_separable_where_no_machine_is():
    # Three bars of a pinwheel: each one's end lies against the next one's side.
    rows = [[1, 0], [30, 0], [9, 1], [-20, 30], [0, 9], [0, -30]]
    result = learn(rows, list("aabbcc"))
    assert all(pair.separable for pair in result.pairs.values())
    assert result.separable is False and not solvable(rows, list("aabbcc"))


def solvable(rows, labels):
    weights = {label: z3.RealVector(f"w{label}", len(rows[0]) + 1) for label in set(labels)}
    solver = z3.Solver()
    for row, label in zip(rows, labels, strict=True):
        scores = {
            c: w[0] + sum(a * b for a, b in zip(w[1:], row, strict=True))
            for c, w in weights.items()
        }
        solver.add([scores[label] > score for c, score in scores.items() if c != label])
    return solver.check() == z3.sat


def broken(vectors):
    raise np.linalg.LinAlgError


def lying(vectors):
    generator = np.random.default_rng(len(vectors))
    return (
        generator.random(len(vectors)),
        generator.normal(size=vectors.shape[1]),
        generator.random(),
    )


@pytest.mark.parametrize("solve", [floating.solve, broken, lying])
def test_degenerate_data_whatever_floating_point_does(monkeypatch, solve):
    monkeypatch.setattr(floating, "solve", solve)
    generator, verdicts = random.Random(1), set()
    for _ in range(30):
        width, classes = generator.randint(1, 6), generator.choice([2, 2, 3])
        labels = [
            *range(classes),
            *generator.choices(range(classes), k=generator.randint(0, 3 * width)),
        ]
        scales = generator.choices([1, 1, 1, 0, 10**30], k=width)
        rows = [[generator.randint(-2, 2) * scale + 10**9 for scale in scales] for _ in labels]
        result = learn(rows, labels)
        assert result.settled and result.separable == solvable(rows, labels)
        verdicts.add(result.separable)
    assert verdicts == {True, False}


def test_one_row_among_thousands_decides():
    generator = np.random.default_rng(0)
    rows = generator.integers(-1000, 1000, (4000, 20))
    sums = rows @ generator.integers(-9, 9, 20)
    result = learn(rows, sums > 0)
    assert result.separable and result.settled
    inside = rows[sums > 0][:2].mean(axis=0)
    assert learn(np.vstack([rows, inside]), [*(sums > 0), False]).separable is False


def test_the_run_is_the_textbook_rule():
    rows, signs = (
        [[Fraction(x, 10), Fraction(y, 10)] for x, y in [(7, 9), (25, 1), (8, 8), (14, 17)]],
        [-1, 1, 1, -1],
    )
    weights, updates, before = [0, 0, 0], 0, None
    while updates != before:
        before = updates
        for row, sign in zip(rows, signs, strict=True):
            if sign * sum(w * x for w, x in zip(weights, [1, *row], strict=True)) <= 0:
                weights, updates = (
                    [w + sign * x for w, x in zip(weights, [1, *row], strict=True)],
                    updates + 1,
                )
    result = learn(rows, signs)
    run = result.overall.run
    assert (run.outcome, run.updates, list(run.weights)) == ("converged", updates, weights)
    assert 3 < updates <= result.update_bound and result.overall.train(3).outcome == "capped"
    (drawn,) = (part for part in explain(result.verified).argument if isinstance(part, Run))
    assert (len(drawn.weights), list(drawn.weights[-1]), list(drawn.labels)) == (
        updates,
        weights,
        signs,
    )


@pytest.fixture
def trees(tmp_path):
    (tmp_path / "trees.csv").write_text(TREES)
    return tmp_path / "trees.csv"


def command(*words):
    return guarded(lambda: main(["learn", *map(str, words)]))


def test_the_command_pair_by_pair(trees, capsys):
    out = trees.with_name("trees.json")
    assert command(trees, "--json", "--out", out) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["separable"] is False and [pair["separable"] for pair in printed["pairs"]] == [
        True,
        True,
        False,
    ]
    assert printed["pairs"][0]["geometric_margin"] == {"lower": 1.25, "upper": 1.25}
    assert printed["pairs"][0]["run"]["evidence"] == "tested" and printed["pairs"][2][
        "common_point"
    ] == ["3", "1"]
    loaded = load(out)
    assert isinstance(loaded, LearnResult) and loaded == learn(trees)
    assert command(trees) == 0 and "2 of 3 pairs are separable" in " ".join(
        capsys.readouterr().out.split()
    )
    assert command(trees, "--positive", "ash", "--json") == 0
    assert json.loads(capsys.readouterr().out)["separable"] is True


def test_a_certificate_is_about_its_file(trees):
    results = [
        learn(trees),
        learn(trees, classes=["oak", "ash"], ignore="y"),
        learn(trees, positive="elm"),
    ]
    assert all(is_about(result.verified, trees) for result in results)
    trees.write_text(TREES.replace("0.5", "0.6"))
    assert not any(is_about(result.verified, trees) for result in results)


def test_the_input_is_never_overwritten(trees, capsys):
    assert command(trees, "--out", trees) == 2 and "would overwrite" in capsys.readouterr().err
    assert trees.read_text() == TREES
    assert command(trees.with_name("absent.csv")) == 2 and "No such file" in capsys.readouterr().err


def test_a_search_that_is_stopped_claims_only_what_it_has(trees, capsys, monkeypatch):
    def interrupted(system):
        raise KeyboardInterrupt

    monkeypatch.setattr(search, "guess", interrupted)
    for options, status in [(["--time-limit", "0"], 3), ([], 130)]:
        assert command(trees, "--json", *options) == status
        printed = json.loads(capsys.readouterr().out)
        assert (
            printed["separable"] is None
            and printed["margin"]["lower"] == 0 < printed["margin"]["upper"]
        )
        assert (
            command(trees, *options) == status
            and "undecided whether" in capsys.readouterr().out.lower()
        )


@pytest.mark.parametrize(("source", "labels"), [(SQUARE, None), ("trees.csv", [0, 1])])
def test_a_path_or_rows_with_labels(source, labels):
    with pytest.raises(InputError, match="or rows and their labels"):
        learn(source, labels)
