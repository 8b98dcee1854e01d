"""Values, intervals and degrees of formulas, against plain Python."""

import random
from itertools import product

import numpy as np
import pytest

from certificates.errors import InputError
from certificates.meaning.formula import (
    OPERATORS,
    canonical,
    degree,
    integer_type,
    nodes,
    reach,
    substitute,
)
from certificates.meaning.interval import bounds
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.topology import MEASURES
from tests.certificates.cases import (
    PLAIN,
    TRIVIAL,
    below,
    built,
    fails,
    on,
    plain,
    plain_signs,
    points,
    table,
)

RETINA, SIZES = (Block("a", 3), Block("b", 2)), {"a": 3, "b": 2}
ALL = np.array(points([3, 2]))
SPANS = [[(i, j) for j in range(size + 1) for i in range(j + 1)] for size in (3, 2)]
BOXES = np.array(list(product(*SPANS)))  # box, axis, end
OPERANDS = [
    "a",
    "b",
    ("add", "a", -2),
    ("add", "b", 1),
    ("add", ("mul", -1, "b"), -1),
    ("mul", "a", -1),
    0,
    2,
    -3,
]


def intervals(formula, kind):
    boxes = {
        name: (BOXES[:, i, 0].astype(kind), BOXES[:, i, 1].astype(kind))
        for i, name in enumerate("ab")
    }
    return [
        np.broadcast_to(end, len(BOXES)).tolist() for end in bounds(formula, boxes, SIZES, kind)[0]
    ]


def compare(formula, tight=False):
    """Values are those of Python; an interval holds them all, and no more on a point or if it is said to be tight."""
    try:
        predicate = Predicate(RETINA, formula)
    except InputError as error:
        assert "may be" in str(error) or "bits in" in str(error)
        return False
    values = {(a, b): plain(formula, {"a": a, "b": b}) for a, b in ALL.tolist()}
    assert predicate.values(formula, list(ALL.T)).tolist() == list(values.values()), formula
    least, most = predicate.extent(formula)
    assert max(-least, most) <= reach(formula, SIZES)[0]
    for ((a, c), (b, d)), *ends in zip(
        BOXES.tolist(), *intervals(formula, integer_type(predicate.largest)), strict=True
    ):
        inside = [values[x, y] for x in range(a, c + 1) for y in range(b, d + 1)]
        assert least <= ends[0] <= min(inside) <= max(inside) <= ends[1] <= most, formula
        assert ends == [min(inside), max(inside)] or not (tight or len(inside) == 1), formula
    return True


def test_plain_python_knows_every_operator():
    assert PLAIN.keys() == {*OPERATORS, *MEASURES, "table"}


@pytest.mark.parametrize("name", OPERATORS)
def test_each_operator(name):
    arity, chance = OPERATORS[name].arity, random.Random(name)
    pairs = (
        product(OPERANDS, repeat=arity or 2)
        if arity < 3
        else (chance.sample(OPERANDS, 3) for _ in range(60))
    )
    assert sum(compare((name, *operands)) for operands in pairs) >= 9
    assert arity or (compare((name, "a")) and compare((name, "a", -3, "b")))


@pytest.mark.parametrize(
    "name", ["add", "mul", "min", "max", "and", "or", "eq", "ne", "lt", "le", "gt", "ge", "div"]
)
def test_the_usual_rules_are_tight_on_independent_operands(name):
    assert compare((name, ("add", "a", -1), ("add", "b", 1 if name == "div" else 0)), tight=True)


@pytest.mark.parametrize(
    "formula",
    [
        ("abs", ("add", "a", -1)),
        ("abs", ("add", "a", -4)),
        ("not", ("add", "a", -1)),
        ("if", ("add", "a", -1), "b", 7),
        ("if", "a", 7, "b"),
        ("pow", ("add", "a", 1), "b"),
    ],
)
def test_the_other_rules_are_tight_too(formula):
    assert compare(formula, tight=True)


@pytest.mark.parametrize(
    ("formula", "extent"),
    [
        (("mod", ("add", "a", -2), 2), (0, 2)),
        (("mod", "a", -2), (-2, 2)),
        (("xor", "a", "b"), (0, 4)),
        (("xor", -1, "b"), (-4, 4)),
        (("pow", "a", 2), (0, 9)),
        (("table", 6, "a", "b"), (0, 1)),
        (("connected", 3, "a", 0, "b"), (0, 1)),
        (("components", 3, "a", 0, "b"), (0, 3)),
        (("euler", 3, "a", 0, "b"), (-3, 3)),
    ],
)
def test_coarse_intervals(formula, extent):
    assert compare(formula)
    assert Predicate(RETINA, formula).extent(formula) == extent


@pytest.mark.parametrize("bits", [7, 15, 31, 63, 64])
def test_nothing_wraps_at_the_edge_of_a_type(bits):
    top, bit = 2**bits, ("gt", "a", 1)
    for formula in [
        ("add", top - 3, "a"),
        ("add", top - 1, bit, -top + 1),
        ("mul", top // 2, "b", 0),
        ("abs", ("add", 2 - top, ("mul", -1, "b"))),
        ("div", ("bitand", 2 - top, ("add", -3, bit)), -1),
        ("pow", "b", bits),
        ("gt", ("mul", top // 2, "b"), 0),
        ("mod", -1, ("add", top - 1, bit)),
        ("table", 2, ("mul", top // 2, "b")),
        *(("add", (name, bit, top // 2), top // 2) for name in ("max", "bitor", "xor")),
        ("add", ("min", bit, -top // 2), -top // 2, -1),
        ("add", ("if", bit, 0, top // 2), ("if", bit, top // 2, 0), top // 2),
        ("add", ("div", top // 2, 1), ("abs", top // 2)),
        ("add", top - 2, bit, bit),
        ("add", top - 2, ("connected", 1, bit), ("components", 1, bit)),
    ]:
        assert compare(formula), formula


def test_long_values_are_pythons_own_integers():
    truth = ("lt", "a", "b")
    values = Predicate(RETINA, ("add", 2**70, truth)).values(truth, list(ALL.T))
    assert {
        type(value)
        for value in (*values, *intervals(truth, object)[0], *intervals(truth, object)[1])
    } == {int}


def test_the_narrowest_type():
    assert [*map(integer_type, (126, 127, 2**15, 2**31, 2**63))] == [
        np.int8,
        np.int16,
        np.int32,
        np.int64,
        object,
    ]


def test_a_long_table():
    assert Predicate(RETINA, ("table", 1 << 1023, *"a" * 10)).table.tolist() == [-1, 1, 1, 1] * 3


def test_counts_and_promises_do_not_wrap():
    assert built(on("a=256", "a")).table.tolist() == [-1] + [1] * 256
    assert built(on("a=256", 1, ["ne", ["mul", "a", 256], 0])).table.tolist() == [0] + [1] * 256


def tree(chance, depth):
    if not depth:
        return chance.choice([*OPERANDS, 127, -128, 2**31, -(2**63)])
    name = chance.choice(sorted(PLAIN))
    if name in OPERATORS:
        return (
            name,
            *(
                tree(chance, depth - 1)
                for _ in range(OPERATORS[name].arity or chance.randint(1, 3))
            ),
        )
    return (
        name,
        chance.getrandbits(16) if name == "table" else 2,
        *(tree(chance, 0) for _ in range(4)),
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas(seed):
    chance = random.Random(seed)
    assert sum(compare(tree(chance, chance.randint(1, 3))) for _ in range(40)) > 20


@pytest.mark.parametrize("bits", [0, 1, 0x80, 0xFF, 0x1FF, 2**31, 0x9E3779B9])
def test_a_table_has_its_first_cell_lowest(bits):
    predicate = built(on("a b c d e", ["table", bits, *"abcde"]))
    assert predicate.table.tolist() == [2 * (bits >> row & 1) - 1 for row in range(32)]


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize(
    "shape",
    [
        (1, 1),
        (1, 5),
        (5, 1),
        (3, 3),
        (7, 4),
        (10, 3),
        (7, 8),
        (10, 6),
        (31, 1),
        (9, 9),
        (8, 4),
        (13, 5),
    ],
)
def test_pictures(name, shape):
    chance, (width, height) = random.Random(0), shape
    figures = [
        [chance.random() < share for _ in range(width * height)]
        for share in [0, 1, 0.2, *[0.6, 0.8] * 12]
    ]
    found = MEASURES[name](width, list(np.array(figures).T * -2))
    assert found.tolist() == [PLAIN[name](width, *figure) for figure in figures]


def test_black_joins_at_sides_and_white_at_corners_too():
    diamond = [np.array([cell]) for cell in (0, 1, 0, 1, 0, 1, 0, 1, 0)]
    assert [
        MEASURES[name](3, diamond)[0] for name in ("connected", "components", "holes", "euler")
    ] == [0, 4, 0, 4]


@pytest.mark.parametrize("retina", ["", "a=5", "a=2 b=3 x"])
def test_signs_by_table_and_by_point(retina):
    names = [word[0] for word in retina.split()]
    predicate = built(on(retina, ["mod", ["add", 1, *names], 3], ["ne", ["max", 0, *names], 1]))
    everywhere = np.array(points(predicate.box.sizes), int)
    assert predicate.table.tolist() == predicate.at(everywhere).tolist() == plain_signs(predicate)
    assert predicate.at(everywhere[:0]).tolist() == []
    assert not predicate.table.flags.writeable


def test_a_count_of_length_1_holds_for_all_points():
    assert Predicate(RETINA, "b").values("b", [np.arange(3), np.array([2])]).tolist() == [2, 2, 2]


@pytest.mark.parametrize("name", ["div", "pow"])
def test_one_bad_box_among_many_is_refused(name):
    with pytest.raises(InputError, match="may be"):
        intervals((name, 2, ("add", "a", -1)), np.int64)


def test_signs_in_several_batches():
    predicate, counts = built(on("a=140000", ["mod", "a", 3])), np.arange(140001)
    assert (predicate.table == np.where(counts % 3, 1, -1)).all()
    assert (predicate.at(counts[:, None]) == predicate.table).all()


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (7, 0),
        ("a", 1),
        (("add", 1, ("mul", "a", "b", "a"), "b"), 3),
        (("pow", ("mul", "a", "b"), 3), 6),
        (("pow", "a", 0), 0),
        (("pow", "a", ("add", 2)), None),
        (("pow", 2, "a"), None),
        (("div", "a", 2), None),
        (("add", "a", ("abs", "a")), None),
    ],
)
def test_degree(formula, expected):
    assert degree(formula) == expected


@pytest.mark.parametrize("name", sorted(set(PLAIN) - {"abs", "not"}))
def test_only_commuting_operands_may_change_places(name):
    commutes = name in [
        "add",
        "mul",
        "min",
        "max",
        "bitand",
        "bitor",
        "xor",
        "and",
        "or",
        "eq",
        "ne",
    ]
    assert (canonical((name, 1, "a", "b")) == canonical((name, 1, "b", "a"))) == commutes


def test_canonical_texts_keep_formulas_apart():
    different = [
        1,
        "0x1",
        "1",
        ("add", "a", "b"),
        ("add", "a,b"),
        ("add", "a','b"),
        ("lt", "a", "b"),
        ("le", "a", "b"),
    ]
    assert (
        len({*map(canonical, different), canonical(("gt", "a", "b")), canonical(("ge", "a", "b"))})
        == 10
    )
    assert canonical(10**5000) != canonical(10**5000 + 1)
    assert canonical(("ge", "a", "b")) == canonical(("le", "b", "a"))


def test_parts_and_substitution():
    formula = ("add", ("abs", "add"), "b", 1)
    assert list(nodes(formula)) == [formula, ("abs", "add"), "add", "b", 1]
    assert substitute(formula, {"add": "b", "b": "add"}) == ("add", ("abs", "b"), "add", 1)


MALFORMED = {
    "an unknown name": ("the name 'y' is not on the retina", on("x", ["abs", "y"])),
    "an unknown name in the promise": ("the name 'y' is not", on("x", 1, "y")),
    "a grid's own name": ("the name 'X' is not", on("X=2x2", "X")),
    "an unknown operator": ("unknown operator 'sub'", on("x", ["sub", "x", 1])),
    "another unknown operator": ("unknown operator 'xnor'", on("x", ["xnor", 1, "x"])),
    "no operands": ("add takes one or more operands, found 0", on("x", ["add"])),
    "too many operands": ("lt takes 2 operands, found 3", on("x", ["lt", 0, "x", 1])),
    "too few operands": ("if takes 3 operands, found 1", on("x", ["if", "x"])),
    "an empty table": ("table starts with a constant >= 0, found None", on("x", ["table"])),
    "a variable table": ("found 'x'", on("x", ["table", "x", "x"])),
    "a negative table": ("found -1", on("x", ["table", -1, "x"])),
    "a long table": ("a table of 1 cells has 2 bits, found more", on("x", ["table", 4, "x"])),
    "width 0": ("1 cells do not fill rows of width 0", on("x", ["holes", 0, "x"])),
    "no cells": ("0 cells do not fill", on("x", ["connected", 1])),
    "a short row": ("3 cells do not fill rows of width 2", on("x", ["euler", 2, "x", 1, 1])),
    "dividing by 0": ("a divisor may be zero", on("x", ["div", 1, 0])),
    "a remainder by a count": ("a divisor may be zero", on("x", ["if", "x", ["mod", 1, "x"], 0])),
    "a divisor that passes 0": (
        "a divisor may be zero",
        on("a=2", 1, ["div", 1, ["add", "a", -1]]),
    ),
    "a bad divisor in a dividend": ("a divisor may be zero", on("x", ["div", ["div", 1, "x"], 2])),
    "a bad divisor in a divisor": (
        "a divisor may be zero",
        on("x", ["div", 1, ["max", 1, ["div", 1, "x"]]]),
    ),
    "a bad divisor in a picture": (
        "a divisor may be zero",
        on("x", ["connected", 1, ["div", 1, "x"]]),
    ),
    "a negative exponent": ("an exponent may be negative", on("x", ["pow", "x", -1])),
    "an exponent that may be": (
        "an exponent may be negative",
        on("x", ["pow", 2, ["add", "x", -1]]),
    ),
    "one name twice": ("two parts of the retina have one name", on("x x=2", 1)),
    "a grid and a block": ("have one name", on("X X=1x2", 1)),
    "a block and a grid's cell": ("have one name", on("X[0,0] X=1x2", 1)),
    "a grid and a grid's cell": ("have one name", on("X[0,0]=1x1 X=1x2", 1)),
    "no name": ("a name is printable text, found ''", on("=2", 1)),
    "an escape in a name": ("found '\\x1b[2J'", on("\x1b[2J", 1)),
    "a reversing mark in a name": ("a name is printable text", on("a\u202e", 1)),
    "half a character in a name": ("a name is printable text", on("\ud800", 1)),
    "size 0": ("'a' cannot have size 0 and width 0", on("a=0", 1)),
    "a negative width": ("size 2 and width -1", on("a=-1x-2", 1)),
    "a ragged grid": (
        "size 3 and width 2",
        on("", 1) | {"retina": [{"name": "X", "size": 3, "width": 2}]},
    ),
}


@table(MALFORMED)
def test_malformed(row):
    fails(InputError, row[0], below(row[1], 0, TRIVIAL))
