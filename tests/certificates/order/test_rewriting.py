"""A merge rewrites formulas as the format says, and calls the result evident only if it is so."""

import random

import pytest

from certificates.codec import decode
from certificates.errors import Rejected
from certificates.order.reductions import rewritten
from certificates.order.statement import reduced
from certificates.order.steps import Step
from tests.certificates.cases import built, merge, on, plain_signs, points, table

T, FILLED = ("gt", "T", 0), ("gt", "T", 1)
FORMS = {
    "add": (["add", "y", 0, "z", "x"], ("add", "z", "T"), True),
    "add alone": (["add", "x", "y"], "T", True),
    "add with a zero": (["add", "x", "y", 0], ("add", "T"), True),
    "or": (["or", "x", "y", "z"], ("or", T, "z"), True),
    "and": (["and", "x", 1, "y", 0], ("and", ("eq", "T", 2), 0), True),
    "xor": (["not", ["xor", "x", "y"]], ("not", ("mod", "T", 2)), True),
    "no group": (["add", "z", 0], ("add", "z", 0), True),
    "another operator": (["mul", "x", "y"], ("mul", T, FILLED), False),
    "a member twice": (["add", "x", "y", "y"], ("add", T, FILLED, FILLED), False),
    "a member missing": (["add", "x", "z"], ("add", T, "z"), False),
    "a dropped cell": (["add", "x", "y", "w"], ("add", "T"), False),
    "bridges": (["connected", 3, 1, "x", 1, 1, "y", 1], ("connected", 3, 1, T, 1, 1, 0, 1), True),
    "bridges in a column": (
        ["connected", 2, 1, 1, "x", "y", 1, 1],
        ("connected", 2, 1, 1, T, 0, 1, 1),
        True,
    ),
    "bridges to the right": (["connected", 2, "x", 1, "y", 1], ("connected", 2, T, 1, 0, 1), True),
    "bridges left of a free cell": (
        ["connected", 3, 1, "x", "z", 1, "y", 0],
        ("connected", 3, 1, T, "z", 1, FILLED, 0),
        False,
    ),
    "bridges at both ends": (["connected", 1, "x", 2, "y"], ("connected", 1, T, 2, 0), True),
    "bridges over an edge": (
        ["connected", 2, 1, "x", "z", 0],
        ("connected", 2, 1, T, "z", 0),
        False,
    ),
    "bridges that touch nothing": (
        ["connected", 3, "x", 0, "y"],
        ("connected", 3, T, 0, FILLED),
        False,
    ),
    "bridges to other parts": (
        ["connected", 4, "x", 1, "y", 1],
        ("connected", 4, T, 1, FILLED, 1),
        False,
    ),
    "bridges beside a free cell": (
        ["connected", 4, "x", 1, "y", "z"],
        ("connected", 4, T, 1, FILLED, "z"),
        False,
    ),
    "bridges in another measure": (["holes", 3, "x", 1, "y"], ("holes", 3, T, 1, FILLED), False),
}


@table(FORMS)
def test_forms(row):
    merged, evident = rewritten(built(on("x y z w", row[0])), decode(merge(T="xy", z="z"), Step))
    assert (merged.formula, evident, merged.axes) == (row[1], row[2], {"T": 2, "z": 1})


@pytest.mark.parametrize("name", ["and", "xor"])
def test_a_block_is_loose_under_and_and_xor(name):
    merged, evident = rewritten(built(on("x a=2", [name, "x", "a"])), decode(merge(T="xa"), Step))
    assert (merged.formula, evident) == ((name, T, ("max", 0, ("min", 2, ("add", "T", -1)))), False)


def expression(chance, depth=2):
    names = [
        *chance.choice(["xy", "xy", "za", "xyza", "x", ""]),
        *chance.sample([0, 1, 2, "z"], chance.randint(0, 2)),
    ]
    operands = names + [expression(chance, depth - 1) for _ in range(chance.randint(0, depth))]
    return (
        [chance.choice(["add", "or", "and", "xor", "max"]), *chance.sample(operands, len(operands))]
        if operands
        else 1
    )


def picture(chance):
    fixed = [int(chance.random() < 0.7) for _ in range(8)]
    return [
        "connected",
        chance.choice([2, 3, 4, 6]),
        *chance.sample([*fixed, *"xyz", chance.choice([0, 1, "a"])], 12),
    ]


@pytest.mark.parametrize("make", [expression, picture])
def test_a_merge_passes_exactly_if_the_totals_decide(make):
    chance, outcomes = random.Random(0), set()
    for _ in range(120):
        predicate = built(on("x y z a=2", make(chance)))
        groups = chance.choice(
            [{"s": "xy", "z": "z", "a": "a"}, {"a": "za", "x": "yx"}, {"y": "xy", "z": "z"}]
        )
        step, by_totals = decode(merge(**groups), Step), {}
        for point, sign in zip(points(predicate.box.sizes), plain_signs(predicate), strict=True):
            totals = tuple(
                sum(point["xyza".index(name)] for name in names) for names in groups.values()
            )
            by_totals.setdefault(totals, set()).add(sign)
        if decide := all(len(signs) == 1 for signs in by_totals.values()):
            merged = reduced(predicate, step, "upper")
            assert [{sign} for sign in plain_signs(merged)] == [
                by_totals[t] for t in points(merged.box.sizes)
            ]
        else:
            with pytest.raises(Rejected, match="differs from another"):
                reduced(predicate, step, "upper")
        outcomes.add((decide, rewritten(predicate, step)[1]))
    assert outcomes == {(True, True), (True, False), (False, False)}
