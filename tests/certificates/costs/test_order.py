"""Short certificates that ask for too much are refused at once, and large fair ones are not."""

import json

import numpy as np
import pytest

from certificates import limits
from certificates.arithmetic import binomial, enclosures, moments, sorted_points
from certificates.costs import arithmetic as arithmetic_costs
from certificates.costs import cover as cover_costs
from certificates.costs import meaning as meaning_costs
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Predicate
from tests.certificates.cases import (
    TRIVIAL,
    above,
    agreement,
    averaged,
    below,
    big,
    built,
    by_sorting,
    cells,
    cover,
    curve,
    dual,
    fails,
    grid,
    merge,
    on,
    perceptron,
    restriction,
    roots,
    table,
    verified,
)
from tests.certificates.order import tables

VAST, ONE = f"a={2**36}", perceptron({0: 1})


def nested(depth):
    return ["abs", nested(depth - 1)] if depth else 1


def alone(formula, retina="x"):
    return below(on(retina, formula), 0, TRIVIAL)


def busy(retina, operands):
    return on(retina, ["or", *[["lt", "a", "b"]] * operands])


def many(count, formula=1):
    return on(" ".join(cells(count)), formula)


REFUSED = {
    "a block": ("cells in 'a'", alone(1, f"a={2**36 + 1}")),
    "a grid": ("cells in 'X'", alone(1, "X=200x200")),
    "two grids": ("blocks and grid cells", alone(1, "X=128x256 x")),
    "a name": ("characters in a name", alone(1, "x" * 1025)),
    "nesting": ("nesting of a formula: 101", alone(nested(101))),
    "nesting by substitution": (
        "nesting of a formula",
        above(
            on("x", json.loads('["abs",' * 100 + '"x"' + "]" * 100)),
            0,
            restriction("x", ["add", "x"]),
            TRIVIAL,
        ),
    ),
    "a constant": ("bits in a constant", alone(big(1 << 2**16))),
    "a sum": ("bits in a value", alone(["add", big(1 << 2**16 - 1), big(1 << 2**16 - 1)])),
    "a product": ("bits in a product", alone(["mul", *[["pow", 2, 60000]] * 2, *[0] * 9])),
    "9**9**9": ("bits in a power", alone(["pow", 9, ["pow", 9, 9]])),
    "a power of a long number": ("bits in a power", alone(["pow", big(1 << 600), 200])),
    "a table": ("rows of a table", alone(["table", 0, *["x"] * 27])),
    "a weight": ("bits in a weight", below(on("x", 1), 0, perceptron({0: 1 << 2**20}))),
    "one long weight among many": (
        "weights times the bits",
        below(on("a=9999", 1), 0, perceptron(dict.fromkeys(range(5000), 1) | {0: 1 << 10**6})),
    ),
    "2^60 points": ("points to visit", below(many(60), 0, ONE)),
    "2^60 points of an agreement": ("points to visit", agreement(" ".join(cells(60)), 1)),
    "2^60 points of a merge": (
        "points to visit",
        below(many(60, "x0"), 1, merge(t=cells(60)), TRIVIAL),
    ),
    "2^36 points of roots": ("points to visit", below(on(VAST, 1), 0, roots(1))),
    "2^36 points of a curve": ("points to visit", above(on(VAST, 1), 0, curve(2**36, "t"))),
    "2^36 sorted points": ("points to visit", below(on(VAST, 1), 0, by_sorting({0: 1}, "a"))),
    "a long formula": ("work to evaluate the predicate", below(busy("a=8000 b=8000", 900), 0, ONE)),
    "a very long formula on few points": (
        "work to evaluate the predicate",
        below(busy("a=1800 b=1800", 9000), 0, ONE),
    ),
    "long divisions": (
        "work to evaluate the predicate",
        below(on("a=99999", ["div", ["pow", 3, 40000], ["add", "a", ["pow", 3, 20000]]]), 0, ONE),
    ),
    "a large picture": (
        "work to evaluate the predicate",
        below(on("a=99999", ["holes", 90, *["a"] * 8100]), 0, ONE),
    ),
    "several merges": (
        "work to compare the merges",
        below(
            on("a=2000 b=2000 c d e", ["or", *"cde", *[["lt", "a", "b"]] * 1100]),
            9,
            merge(a="a", b="b", c="c", d="d"),
            merge(a="a", b="b", c="c"),
            merge(a="a", b="b"),
            TRIVIAL,
        ),
    ),
    "a merge before a refusal": (
        "step 2 (perceptron): work to evaluate the polynomial",
        below(on("a=99999 x", "x"), 999, merge(a="a"), perceptron({999: 1})),
    ),
    "repeated substitution": (
        "parts that the values add",
        above(
            on("x", "x"), 0, *[restriction("x", ["add", "x", *[["mul", 0, "x"]] * 30])] * 7, TRIVIAL
        ),
    ),
    "points of many axes": (
        "coordinates to list",
        above(on("X=128x256", 1), 1, dual(dict.fromkeys(range(2049), 1))),
    ),
    "a long curve": ("coordinates on the curve", above(many(9), 0, curve(2**23, *[0] * 9))),
    "a slow curve": (
        "work to follow the curve",
        above(on("x", 1), 0, curve(2**25, ["mul", 0, *["t"] * 30])),
    ),
    "a vast degree": ("bits in a term", above(on(VAST, 1), 2**35, dual({0: 1}))),
    "a vast degree, averaged": (
        "work to sum the terms",
        above(on(VAST, 1), 2**35, averaged({0: 1}, "a")),
    ),
    "a vast degree, averaged over no cells": (
        "work to sum the terms",
        above(on(VAST, 1), 2**35, restriction("", 0), averaged({0: 1})),
    ),
    "2^60 masks": (
        "work to sum the terms",
        above(many(60), 60, dual({1 << i: 1 for i in range(60)})),
    ),
    "a high degree in a block": (
        "work to evaluate the polynomial",
        below(on("a=99999", 1), 999, perceptron({999: 1})),
    ),
    "long sums at many points": (
        "work to sum the terms",
        above(many(24), 24, dual({1 << i: 1 << 70 for i in range(24)})),
    ),
    "long values at many points": (
        "points to visit",
        below(many(24), 0, perceptron({0: 1 << 9000})),
    ),
    "Pascal's triangle": (
        "work to visit the points",
        below(on("a=5000", 1), 5000, by_sorting({5000: 1}, "a")),
    ),
    "one long line of sorted points": (
        "numbers to hold for one line",
        below(on(f"a={2**25}", 1), 0, by_sorting({0: 1}, "a")),
    ),
    "swaps of many cells": (
        "work to compare swaps",
        above(many(4000, ["or", *cells(4000)]), 1, averaged({1: 1}, cells(4000))),
    ),
    "sorting many cells": (
        "work to compare swaps of the polynomial",
        below(many(3000), 0, by_sorting({0: 1}, cells(3000))),
    ),
    "power sums": ("work for the power sums", above(many(999), 999, averaged({0: 1}, cells(999)))),
    "Bernstein in many axes": (
        "blocks and single cells, in a box",
        below(many(17), 0, cover({0: 1}, [-1], [], "bernstein")),
    ),
    "Bernstein of high degree": (
        "coefficients to bound the polynomial",
        below(on(VAST, 1), 1024, cover({1024: 1}, [-1], [], "bernstein")),
    ),
    "long terms on a few boxes": (
        "work to check the sub-boxes",
        below(on(VAST, 1), 28000, cover({28000: 1}, [0, -1] * 99 + [-1], list(range(99)))),
    ),
    "boxes of many axes": (
        "coordinates of the sub-boxes",
        below(on("X=128x256", 1), 0, cover({}, [-1] * 1025, [])),
    ),
}


# The first release admitted these, so no estimate may rise far enough to refuse one.
ADMITTED = {
    "26 cells": below(many(26, ["xor", *cells(26)]), 26, perceptron({2**26 - 1: 1})),
    "one long block": below(on(f"a={2**26 - 1}", ["mod", "a", 2]), 0, roots(1)),
    "a long formula": below(busy("a=8000 b=8000", 300), 0, ONE),
    "a 5x5 picture": agreement("X=5x5", ["connected", 5, *grid(5, 5)]),
    "a high degree in a block": below(on("a=99999", 1), 90, perceptron({90: 1})),
    "long weights at many points": below(many(20), 0, perceptron({0: 1 << 1000})),
    "a long curve": above(on(f"a={2**25}", 1), 0, curve(2**25, "t")),
    "sorted points": below(on("a=700 b=700 c=700", 1), 0, by_sorting({0: 1}, "abc")),
    "Bernstein in 16 axes": below(many(16), 16, cover({2**16 - 1: 1}, [-1], [], "bernstein")),
}


class WorkStarted(Exception):
    pass


def start_work(*_, **__):
    raise WorkStarted


@pytest.fixture
def no_long_work(monkeypatch):
    """Stop at the first evaluation of a polynomial, or of a formula at more than a few points."""
    values = Predicate.values

    def few_values(predicate, formula, columns):
        if max(map(len, columns), default=0) > 100:
            start_work()
        return values(predicate, formula, columns)

    monkeypatch.setattr(Predicate, "values", few_values)
    monkeypatch.setattr(binomial, "transform", start_work)
    monkeypatch.setattr(moments, "transform", start_work)
    monkeypatch.setattr(moments, "times", start_work)
    monkeypatch.setattr(sorted_points, "extended", start_work)
    monkeypatch.setattr(enclosures, "basis", start_work)
    monkeypatch.setattr(enclosures, "power_form", start_work)


@table(REFUSED)
def test_a_refusal_comes_before_the_work(row, no_long_work):
    fails(TooLarge, *row)


@table(ADMITTED)
def test_large_certificates_are_still_admitted(row, no_long_work):
    with pytest.raises(WorkStarted):
        verified(row)


@pytest.mark.parametrize(
    "name", ["a block", "2^60 points", "a long formula", "Bernstein in many axes"]
)
def test_a_refusal_says_what_to_try(name):
    fails(TooLarge, "; try ", REFUSED[name][1])


def test_a_limit_itself_is_allowed():
    assert built(on(f"{VAST} {'x' * 1024}", nested(100))).cells == 2**36 + 1


def test_a_deep_cover(monkeypatch):
    monkeypatch.setattr(limits, "LEVELS", 2)
    fails(TooLarge, "levels of a cover: 3", tables.ACCEPTED["cover: level by level"])


def test_sub_boxes_that_cost_more_than_a_batch_are_taken_one_at_a_time():
    predicate, weights = built(on("t=500", 1)), np.array([1 << 2**19], object)
    assert cover_costs.plan(predicate, np.array([[400]]), weights, "bernstein", 5)[0] == 1


@pytest.mark.parametrize("dense_work", [0, None], ids=["one transform", "product by product"])
def test_no_verdict_depends_on_an_estimate(dense_work, monkeypatch):
    """Nothing is refused, batches are tiny, and the method of summing a dual is forced."""
    estimate = arithmetic_costs.dense_moments_work

    def forced(box, *others):
        return dense_work if box.count < 1000 else estimate(box, *others)

    monkeypatch.setattr(limits, "require", lambda *_: None)
    monkeypatch.setattr(arithmetic_costs, "dense_moments_work", forced)
    monkeypatch.setattr(arithmetic_costs, "BATCH_ENTRIES", 1)
    monkeypatch.setattr(cover_costs, "BATCH_WORK", 1)
    monkeypatch.setattr(meaning_costs, "SMALLEST_BATCH", 3)
    monkeypatch.setattr(meaning_costs, "LARGEST_BATCH", 3)
    for name, data in tables.ACCEPTED.items():
        if "batch" not in name:
            verified(data)
    for _, data in tables.REJECTED.values():
        with pytest.raises(Rejected):
            verified(data)
