"""Short certificates that ask for too much are refused, and what each example is charged stays as it is.

A higher charge may refuse a file that an earlier release accepted, and a lower one may admit hours of work. After a
deliberate change, `python -m tests.certificates.test_limits` rewrites order_charges.txt.
"""

# ruff: noqa: E501  (a row of a table stays on one line)

import json
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from certificates import limits
from certificates.checker import verify_file, verify_text
from certificates.errors import TooLarge
from certificates.meaning.binomial import basis, basis_work, limb_cost, limbs
from certificates.meaning.box import Box
from certificates.meaning.formula import effort
from certificates.meaning.topology import pack
from certificates.order.cover import box_work, plan
from certificates.order.lower import Factor, walk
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
    merge,
    on,
    perceptron,
    restriction,
    roots,
    verified,
)  # fmt: skip
from tests.certificates.test_rules import ACCEPTED

CHARGES = Path(__file__).with_name("order_charges.txt")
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
    "nesting by substitution": ("nesting of a formula", above(on("x", json.loads('["abs",' * 100 + '"x"' + "]" * 100)), 0, restriction("x", ["add", "x"]), TRIVIAL)),
    "a constant": ("bits in a constant", alone(big(1 << 2**16))),
    "a sum": ("bits in a value", alone(["add", big(1 << 2**16 - 1), big(1 << 2**16 - 1)])),
    "a product": ("bits in a product", alone(["mul", *[["pow", 2, 60000]] * 2, *[0] * 9])),
    "9**9**9": ("bits in a power", alone(["pow", 9, ["pow", 9, 9]])),
    "a power of a long number": ("bits in a power", alone(["pow", big(1 << 600), 200])),
    "a table": ("rows of a table", alone(["table", 0, *["x"] * 27])),
    "a weight": ("bits in a weight", below(on("x", 1), 0, perceptron({0: 1 << 2**20}))),
    "one long weight among many": ("weights times the bits", below(on(VAST, 1), 0, perceptron(dict.fromkeys(range(5000), 1) | {0: 1 << 10**6}))),
    "2^60 points": ("points to visit", below(many(60), 0, ONE)),
    "2^60 points of an agreement": ("points to visit", agreement(" ".join(cells(60)), 1)),
    "2^60 points of a merge": ("points to visit", below(many(60, "x0"), 1, merge(t=cells(60)), TRIVIAL)),
    "2^36 points of roots": ("points to visit", below(on(VAST, 1), 0, roots(1))),
    "2^36 points of a curve": ("points to visit", above(on(VAST, 1), 0, curve(2**36, "t"))),
    "2^36 sorted points": ("points to visit", below(on(VAST, 1), 0, by_sorting({0: 1}, "a"))),
    "a long formula": ("work to evaluate the predicate", below(busy("a=8000 b=8000", 900), 0, ONE)),
    "a very long formula on few points": ("work to evaluate the predicate", below(busy("a=1800 b=1800", 9000), 0, ONE)),
    "long divisions": ("work to evaluate the predicate", below(on("a=99999", ["div", ["pow", 3, 40000], ["add", "a", ["pow", 3, 20000]]]), 0, ONE)),
    "a large picture": ("work to evaluate the predicate", below(on("a=99999", ["holes", 90, *["a"] * 8100]), 0, ONE)),
    "several merges": ("work to compare the merges", below(on("a=2000 b=2000 c d e", ["or", *"cde", *[["lt", "a", "b"]] * 1100]), 9, merge(a="a", b="b", c="c", d="d"), merge(a="a", b="b", c="c"), merge(a="a", b="b"), TRIVIAL)),
    "a merge before a refusal": ("step 2 (perceptron): work to evaluate the polynomial", below(on("a=99999 x", "x"), 999, merge(a="a"), perceptron({999: 1}))),
    "repeated substitution": ("parts that the values add", above(on("x", "x"), 0, *[restriction("x", ["add", "x", *[["mul", 0, "x"]] * 30])] * 7, TRIVIAL)),
    "points of many axes": ("coordinates", above(on("X=128x256", 1), 1, dual(dict.fromkeys(range(2049), 1)))),
    "a long curve": ("coordinates on the curve", above(many(9), 0, curve(2**23, *[0] * 9))),
    "a slow curve": ("work to follow the curve", above(on("x", 1), 0, curve(2**25, ["mul", 0, *["t"] * 30]))),
    "a vast degree": ("bits in a term", above(on(VAST, 1), 2**35, dual({0: 1}))),
    "a vast degree, averaged": ("work to sum the terms", above(on(VAST, 1), 2**35, averaged({0: 1}, "a"))),
    "a vast degree, averaged over no cells": ("work to sum the terms", above(on(VAST, 1), 2**35, restriction("", 0), averaged({0: 1}))),
    "2^60 masks": ("work to sum the terms", above(many(60), 60, dual({1 << i: 1 for i in range(60)}))),
    "a high degree in a block": ("work to evaluate the polynomial", below(on("a=99999", 1), 999, perceptron({999: 1}))),
    "long sums at many points": ("work to sum the terms", above(many(24), 24, dual({1 << i: 1 << 70 for i in range(24)}))),
    "long values at many points": ("points to visit", below(many(24), 0, perceptron({0: 1 << 9000}))),
    "Pascal's triangle": ("work to visit the points", below(on("a=5000", 1), 5000, by_sorting({5000: 1}, "a"))),
    "one long line of sorted points": ("entries for one point", below(on(f"a={2**25}", 1), 0, by_sorting({0: 1}, "a"))),
    "swaps of many cells": ("work to compare swaps", above(many(4000, ["or", *cells(4000)]), 1, averaged({1: 1}, cells(4000)))),
    "sorting many cells": ("work to compare swaps of the polynomial", below(many(3000), 0, by_sorting({0: 1}, cells(3000)))),
    "power sums": ("work for the power sums", above(many(999), 999, averaged({0: 1}, cells(999)))),
    "Bernstein in many axes": ("axes for Bernstein coefficients", below(many(17), 0, cover({0: 1}, [-1], [], "bernstein"))),
    "Bernstein of high degree": ("Bernstein coefficients", below(on(VAST, 1), 1024, cover({1024: 1}, [-1], [], "bernstein"))),
    "long terms on a few boxes": ("work to check the boxes", below(on(VAST, 1), 28000, cover({28000: 1}, [0, -1] * 99 + [-1], list(range(99))))),
    "boxes of many axes": ("coordinates of boxes", below(on("X=128x256", 1), 0, cover({}, [-1] * 1025, []))),
}  # fmt: skip


def charges(action):
    """The largest piece of work, and a digest of every amount and limit that is tested."""
    found, require = [], limits.require

    def record(what, amount, limit):
        if what != "bits in a power":  # Powers are cached.
            found.append((what, amount, limit))
        require(what, amount, limit)

    with patch.object(limits, "require", record):
        action()
    work = max([amount for what, amount, _ in found if what.startswith("work")], default=0)
    return f"work {work}, all {sha256(repr(sorted(set(found))).encode()).hexdigest()[:8]}"


def walked(count, top, weights=(1,), values=(0, 1)):
    return walk([Factor("f", np.array(values) >> i, 1, 2) for i in range(count)], weights, top)


def planned(retina, powers, bound, boxes, bits=0):
    return plan(
        built(on(retina, 1)),
        np.array(powers, int),
        np.array([1 << bits] * len(powers), object),
        bound,
        boxes,
    )


def cut(weights, bound):
    rows, bits = limbs(weights, bound)
    return str(rows.dtype), len(rows), bits, limb_cost(rows, bound)


# Estimates, sizes of batches and types of arrays, on both sides of their thresholds. No verdict shows these.
CHOICES = {
    "walk": lambda: [
        *(walked(0, top) for top in (9, 2**20 + 1)),
        walked(15, 2**17),
        *(walked(2, 4, (1, -1 << bits), (0, 2**40)) for bits in (1882, 1883)),
        *(walked(0, 4, (1 << bits,)) for bits in (2046, 2047)),
    ],
    "plan": lambda: [
        *(planned("a=99", [[0]], bound, 10**6) for bound in ("terms", "bernstein")),
        *(planned("a=99 b=99", [[9, 9]], "bernstein", 99, bits) for bits in (268, 269, 2**20)),
        *(planned("a=99", [[0]], "terms", 9, bits) for bits in (448, 449)),
        box_work(built(on("a=9", 1)), np.zeros((0, 1), int), "bernstein"),
    ],
    "limbs": lambda: [
        *(cut([1 << bits], 1) for bits in (61, 62, 1919, 1920)),
        *(cut([2**3] * 3, 1 << bits) for bits in (58, 59, 60, 600)),
    ],
    "basis": lambda: [
        basis_work([9], 5, np.array([[2]]), 2**1023),
        *(str(basis(np.array([[t]]), np.array([[30]])).dtype) for t in (60, 70)),
    ],
    "batch": lambda: [built(p).batch for p in (on("x", 1), busy("a b", 999), on("x", ["or", big(1 << 9000), *"x" * 9]), on("X=32x32", big(1 << 60000)))],
    "work": lambda: [built(on(f"a={size}", 1)).work for size in (2**15 - 1, 2**15)],
    "effort": lambda: [effort(("div", 1, 1), 2**511), *(effort(("holes", 1, *[1] * cells), 1) for cells in (32, 33)), effort(("holes", 8, *[1] * 56), 1), effort(("holes", 2, *[1] * 44), 1), effort(("holes", 64, *[1] * 64), 1)],
    "product": lambda: [limits.product_cost(1 << bits) for bits in (4094, 4095)],
    "pack": lambda: [str(pack(width, [np.ones(1)] * width * rows).dtype) for width, rows in ((7, 4), (10, 3), (7, 8), (12, 5))],
}  # fmt: skip


def charged(name):
    if name in CHOICES:
        return repr(CHOICES[name]())
    if name in REFUSED:
        return charges(lambda: fails(TooLarge, *REFUSED[name]))
    return charges(lambda: verified(ACCEPTED[name]))


def test_a_limit_itself_is_allowed():
    assert built(on(f"{VAST} {'x' * 1024}", nested(100))).cells == 2**36 + 1
    with pytest.raises(TooLarge, match="^things: 1001 is past the limit of 1,000$"):
        limits.require("things", 1001, 1000)


@pytest.mark.parametrize(
    ("limit", "amount", "reason"),
    [
        ("LEVELS", 2, "levels of a cover: 3"),
        ("FORMULA_NODES", 7, "parts of a formula: 8"),
        ("FILE_BRACKETS", 9, "lists and objects"),
    ],
)
def test_limits_that_only_a_long_file_reaches(limit, amount, reason, monkeypatch):
    monkeypatch.setattr(limits, limit, amount)
    fails(TooLarge, reason, ACCEPTED["cover: level by level"])


def test_slabs_of_a_vast_box():
    with pytest.raises(TooLarge, match="points to visit"):
        next(Box((2**36,)).slabs(99))


def test_a_long_file(tmp_path, monkeypatch):
    text = json.dumps(ACCEPTED["order: exact"])
    (tmp_path / "long.json").write_text(text + " ")
    monkeypatch.setattr(limits, "FILE_BYTES", len(text))
    assert charges(lambda: verify_text(text.encode())) == charges(lambda: verify_text(text))
    with pytest.raises(TooLarge, match="bytes in a certificate"):
        verify_file(tmp_path / "long.json")


@pytest.fixture(scope="module")
def recorded():
    return json.loads(CHARGES.read_text())


@pytest.mark.parametrize("name", [*ACCEPTED, *REFUSED, *CHOICES])
def test_refusals_and_charges(name, recorded):
    assert charged(name) == recorded[name]


if __name__ == "__main__":
    CHARGES.write_text(
        json.dumps({name: charged(name) for name in [*ACCEPTED, *REFUSED, *CHOICES]}, indent=0)
        + "\n"
    )
