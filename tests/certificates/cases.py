"""Certificates as JSON values, written briefly, and the tests that tables of them share."""

import json
from itertools import product
from math import comb

import pytest

from certificates.checker import verify, verify_text
from certificates.codec import decode
from certificates.errors import Rejected
from certificates.meaning.predicate import Predicate
from tests import second_checker


def retina(text):
    """From "x y a=3 X=3x2": cells, a block and a grid."""
    blocks = []
    for name, _, size in (word.partition("=") for word in text.split()):
        width, by, height = (size or "1").partition("x")
        blocks.append(
            {"name": name, "size": int(width) * int(height or 1), "width": int(width) if by else 0}
        )
    return blocks


def grid(width, height):
    return [f"X[{x},{y}]" for y in range(height) for x in range(width)]


def cells(count):
    return [f"x{i}" for i in range(count)]


def on(text, formula, given=1):
    return {"retina": retina(text), "formula": formula, "given": given}


def built(data):
    return decode(data, Predicate)


def envelope(kind, statement, proof):
    return {
        "format": "perceptron-proofs",
        "version": 1,
        "kind": kind,
        "statement": statement,
        "proof": proof,
    }


def above(predicate, bound, *steps):
    """The order is at least the bound."""
    size = sum(block["size"] for block in predicate["retina"])
    return envelope(
        "order", {"predicate": predicate, "lower": bound, "upper": size}, {"lower": steps}
    )


def below(predicate, bound, *steps):
    """The order is at most the bound."""
    return envelope("order", {"predicate": predicate, "lower": 0, "upper": bound}, {"upper": steps})


def agreement(text, left, right=1, given=1):
    return envelope(
        "agreement", {"retina": retina(text), "left": left, "right": right, "given": given}, {}
    )


def big(number):
    return ["integer", hex(number)]


def witness(weights):
    return {"points": [*map(hex, weights)], "weights": [*map(hex, weights.values())]}


def polynomial(weights):
    return {"terms": [*map(hex, weights)], "weights": [*map(hex, weights.values())]}


def dual(weights):
    return {"rule": "dual", **witness(weights)}


def perceptron(weights):
    return {"rule": "perceptron", **polynomial(weights)}


def curve(length, *coordinates):
    return {"rule": "curve", "coordinates": coordinates, "length": length}


def roots(sign, *places):
    return {"rule": "roots", "sign": sign, "roots": places}


def cover(weights, axes, cuts, bound="terms"):
    return {
        "rule": "cover",
        "polynomial": polynomial(weights),
        "bound": bound,
        "axes": axes,
        "cuts": cuts,
    }


def by_sorting(weights, *classes):
    return {
        "rule": "sorted",
        "polynomial": polynomial(weights),
        "classes": [list(names) for names in classes],
    }


def averaged(weights, *classes):
    return {
        "rule": "averaged",
        "witness": witness(weights),
        "classes": [list(names) for names in classes],
    }


def restriction(text, *values):
    return {"rule": "restriction", "retina": retina(text), "values": values}


def merge(**groups):
    return {
        "rule": "merge",
        "groups": [{"name": name, "members": list(names)} for name, names in groups.items()],
    }


def alternating(size, scale=1):
    """The weights that sum to zero every polynomial in one count of degree below `size`."""
    return {t: (-1) ** (t + 1) * comb(size, t) * scale for t in range(size + 1)}


TRIVIAL, COMPARISON = {"rule": "trivial"}, {"rule": "comparison"}
XOR = on("x y", ["xor", "x", "y"])
XOR_DUAL, XOR_TERMS = {0: -1, 1: 1, 2: 1, 3: -1}, {0: -1, 1: 1, 2: 1, 3: -2}


def verified(data):
    return verify_text(json.dumps(data))


def fails(kind, reason, data):
    with pytest.raises(kind) as caught:
        verified(data)
    assert reason in str(caught.value)
    assert type(caught.value) is kind


def table(rows):
    """Run a test on each row of a dictionary, named by its key."""
    return pytest.mark.parametrize("row", rows.values(), ids=rows)


def accepts_each(rows):
    """A test that each certificate is verified, and again as the checker would write it."""

    @table(rows)
    def test(row):
        result = verified(row)
        assert verify(result.certificate) == result

    return test


def rejects_each(rows):
    """A test that each row's certificate is rejected, for the reason that stands before it."""

    @table(rows)
    def test(row):
        fails(Rejected, *row)

    return test


def points(sizes):
    """Every point of a box, by number."""
    return [point[::-1] for point in product(*(range(size + 1) for size in reversed(sizes)))]


def plain_signs(predicate):
    """The sign at every point, by number, as the second checker finds it."""
    plain = second_checker.Predicate(predicate.axes, predicate.formula, predicate.given)
    return [plain.sign(point) for point in points(predicate.box.sizes)]


def second_verdict(data):
    try:
        second_checker.check(json.dumps(data))
    except second_checker.Refused:
        return False
    return True
