"""A predicate's signs, and what makes one malformed."""

import numpy as np
import pytest

from certificates.errors import InputError
from certificates.meaning.predicate import Predicate
from tests.certificates.cases import (
    TRIVIAL,
    below,
    built,
    fails,
    on,
    plain_signs,
    points,
    table,
)
from tests.certificates.meaning.comparing import RETINA


def test_counts_and_promises_do_not_wrap():
    assert built(on("a=256", "a")).table.tolist() == [-1] + [1] * 256
    assert built(on("a=256", 1, ["ne", ["mul", "a", 256], 0])).table.tolist() == [0] + [1] * 256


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


def test_signs_in_several_batches():
    predicate, counts = built(on("a=140000", ["mod", "a", 3])), np.arange(140001)
    assert (predicate.table == np.where(counts % 3, 1, -1)).all()
    assert (predicate.at(counts[:, None]) == predicate.table).all()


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
