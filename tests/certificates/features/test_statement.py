"""The kind `features`. Each rejected certificate breaks one condition."""

import json
from random import Random

import pytest

from certificates import limits
from certificates.errors import InputError, Rejected, TooLarge
from certificates.features.statement import feature_texts
from certificates.meaning.predicate import Block, Predicate
from tests.certificates.cases import (
    COMPARISON,
    TRIVIAL,
    XOR,
    XOR_DUAL,
    XOR_TERMS,
    dual,
    envelope,
    fails,
    grid,
    merge,
    on,
    perceptron,
    roots,
    second_verdict,
    table,
    verified,
)
from tests.hunts import alterations
from tests.paths import STORED

A, B, C, D, E, F = grid(3, 2)  # The figure with only A is 1, with only B 2, with only D 8.
LOCAL = {"rule": "local"}


def claim(predicate, allowed, lower=None, upper=None):
    """`allowed` is a window as a tuple, or features as a list. A bound comes with its witness."""
    statement = {
        "predicate": predicate,
        "window" if type(allowed) is tuple else "features": allowed,
    }
    bounds = {side: pair for side, pair in (("lower", lower), ("upper", upper)) if pair}
    statement |= {side: bound for side, (bound, _) in bounds.items()}
    return envelope("features", statement, {side: witness for side, (_, witness) in bounds.items()})


def on_grid(formula, given=1):
    return on("X=3x2", formula, given)


def square(a, b):
    """The dual for the XOR of the cells with these numbers."""
    return dual({0: -1, a: 1, b: 1, a + b: -1})


def by_order(*steps):
    return {"rule": "order", "steps": steps}


def weights(constant, *own):
    return {"rule": "weights", "weights": [*map(hex, own)], "constant": hex(constant)}


def proved(formula, given, weight, example, *steps):
    """On a block of 9, with the one feature t >= 5 and the constant -1."""
    witness = weights(-1, weight) | {"steps": steps, "example": example}
    return claim(on("t=9", formula, given), [["ge", "t", 5]], upper=(1, witness))


def local(formula, window, order, retina="X=3x2"):
    return claim(on(retina, formula), window, upper=(order, LOCAL))


def nonnegative(*terms):
    return ["ge", ["add", *terms], 0]


def with_product(*factors):
    """Further terms keep the sum from being simplified to a gate."""
    return local(nonnegative(["mul", *factors], D, E, F, -3), (2, 2), 3)


def changed(data, part, **fields):
    return data | {part: data[part] | fields}


ACROSS, DOWN, NEAR = (on_grid(["xor", A, other]) for other in (C, D, B))
LATE = on_grid(["xor", E, F])
ROW = on("x[3] x[10] x[11]", ["xor", "x[3]", "x[10]"])
BOTH = ["and", "x", "y"]
THREE = on_grid(["xor", A, B, D])
THREE_DUAL = dual({0: -1, 1: 1, 2: 1, 8: 1, 3: -1, 9: -1, 10: -1, 11: 1})
PAIRS = nonnegative(["mul", A, B], ["mul", B, C], ["mul", -1, E, F], -1)
EULER = ["ge", ["euler", 3, *grid(3, 2)], 2]
FAN = nonnegative(["mul", B, ["add", A, ["mul", -1, C]]])
SUM_OF_BOTH = on("x y z", ["ge", ["add", BOTH, "z"], 2])
CROSSED = claim(ACROSS, (2, 2), (5, square(1, 4)))

ACCEPTED = {
    "too far across": CROSSED,
    "too far down": claim(DOWN, (3, 1), (4, square(1, 8))),
    "a row with gaps": claim(ROW, (7, 1), (4, square(1, 2))),
    "a row's perceptron": claim(ROW, (8, 1), (2, square(1, 2)), (2, perceptron(XOR_TERMS))),
    "the later cells": claim(LATE, (2, 1), (2, square(16, 32)), (2, perceptron(XOR_TERMS))),
    "a loose upper bound": claim(NEAR, (3, 1), upper=(3, perceptron(XOR_TERMS))),
    "order 1": claim(on_grid(F), (1, 1), (1, dual({0: -1, 32: 1})), (1, perceptron({0: -1, 1: 1}))),
    "far cells in small masks": claim(
        on_grid(["and", A, C, F]), (1, 1), upper=(1, perceptron({0: -3, 1: 1, 2: 1, 4: 1}))
    ),
    "one mask": claim(on_grid(["and", A, B]), (2, 1), upper=(2, perceptron({0: -1, 3: 1}))),
    "no mask": claim(on_grid(1), (1, 1), upper=(0, perceptron({}))),
    "only a mask of three fails to cancel": claim(THREE, (2, 2), (3, THREE_DUAL)),
    "a window past the grid": claim(THREE, (10**15, 10**15), (3, THREE_DUAL)),
    "a bound on the order": claim(ACROSS, (1, 1), (2, by_order(square(1, 4)))),
    "any order 1": claim(on_grid(["gt", A, F]), (1, 1), upper=(1, by_order(COMPARISON))),
    "named cells that fit": claim(
        on_grid(["gt", ["mul", B, F], E]), (2, 2), upper=(2, by_order(COMPARISON))
    ),
    "no named cell": claim(on_grid(1), (3, 2), upper=(6, by_order(TRIVIAL))),
    "a sum of pairs": local(PAIRS, (2, 1), 2),
    "the Euler number": local(EULER, (2, 2), 4),
    "the Euler number of a column": local(["ge", ["euler", 1, *grid(1, 3)], 2], (1, 2), 2, "X=1x3"),
    "a constant factor last": local(nonnegative(["mul", ["add", A, F], -2], 3), (1, 1), 1),
    "the Euler number of a row": local(["ge", ["euler", 3, A, B, C], 2], (2, 1), 2),
    "a cell times its neighbours": local(FAN, (2, 1), 2),
    "a constant factor": local(nonnegative(["mul", -2, ["add", A, F]], 3), (1, 1), 1),
    "a conjunction": local(["and", ["or", A, B], ["or", B, C], ["or", E, F]], (2, 1), 2),
    "a test that always holds": local(["and", nonnegative(*grid(3, 2)), ["ne", A, B]], (2, 1), 2),
    "one factor": local(["or", nonnegative(A, C, F, -1), ["eq", A, B]], (2, 1), 2),
    "a constant": local(1, (1, 1), 0),
    "features that fail": claim(XOR, ["x", "y", 1, 0], (2, dual(XOR_DUAL))),
    "no feature": claim(XOR, [], (2, dual({0: -1, 1: 1}))),
    "features that do": claim(
        XOR, ["x", "y", BOTH], (1, dual({0: -1, 1: 1})), (1, weights(-1, 1, 1, -2))
    ),
    "a feature's value is its truth": claim(
        on("t=9", ["gt", "t", 0]), ["t"], upper=(1, weights(-1, 1))
    ),
    "counts that look alike": claim(on("t=9", ["gt", "t", 1]), ["t"], (2, dual({1: -1, 2: 1}))),
    "a cell only a feature names": claim(
        on("x y z", "x"), [["and", "x", "z"], ["gt", "x", "z"]], upper=(1, weights(-1, 1, 1))
    ),
    "a margin of 1": claim(on("x y", BOTH), ["x", "y"], upper=(1, weights(-(2**70) - 1, 2**70, 1))),
    "an unused feature": claim(
        on("x y", ["not", "x"]), ["y", "x"], upper=(1, {"rule": "weights", "weights": [0, -1]})
    ),
    "a named feature": claim(
        on("x y", "y"), ["x", "y"], upper=(1, by_order(merge(t=["f2"]), TRIVIAL))
    ),
    "a promise": claim(on("x y", "x", "x"), ["y"], upper=(0, weights(0, 0))),
    "right by order 0": proved(["gt", "t", 4], 1, 1, 0, roots(1)),
    "the empty figure as the example": claim(
        on("t=9", 1, ["eq", "t", 0]), [], upper=(0, weights(0) | {"steps": [roots(1)]})
    ),
    "right inside the promise": proved(["mul", -2, "t"], ["gt", "t", 4], 1, 9, roots(1)),
    "a threshold of features": claim(SUM_OF_BOTH, [1, "z", BOTH], upper=(1, by_order(COMPARISON))),
}

WIDE = "does not show that every mask fits"
REJECTED = {
    "a wider window": ("X[2,0]} to zero", claim(ACROSS, (3, 1), (3, square(1, 4)))),
    "a higher window": ("to zero", claim(DOWN, (1, 2), (3, square(1, 8)))),
    "the last window": ("to zero", claim(LATE, (2, 1), (3, square(16, 32)))),
    "a corner that is no cell": (
        "to zero",
        claim(on_grid(["xor", B, D]), (2, 2), (3, square(2, 8))),
    ),
    "one order too many": ("to zero", claim(THREE, (2, 2), (4, THREE_DUAL))),
    "one rejected figure": ("the term 1", claim(ACROSS, (1, 1), (1, dual({0: -1})))),
    "one figure": ("the term 1", claim(ACROSS, (1, 1), (1, dual({1: 1})))),
    "a single cell": ("X[0,0]", claim(ACROSS, (1, 1), (2, dual({0: -1, 1: 1})))),
    "no figure": ("no points", claim(ACROSS, (1, 1), (2, dual({})))),
    "another predicate": ("but has weight", changed(CROSSED, "statement", predicate=NEAR)),
    "outside the promise": (
        "outside the promise",
        changed(CROSSED, "statement", predicate=on_grid(["xor", A, C], ["or", A, C])),
    ),
    "a weak order": ("to zero", claim(ACROSS, (2, 1), (3, by_order(square(1, 4))))),
    "a wide mask": ("does not fit", claim(ACROSS, (2, 2), upper=(2, perceptron(XOR_TERMS)))),
    "a high mask": ("does not fit", claim(DOWN, (3, 1), upper=(2, perceptron(XOR_TERMS)))),
    "a mask in a row": ("does not fit", claim(ROW, (7, 1), upper=(2, perceptron(XOR_TERMS)))),
    "a wrong sign": ("accepts", claim(NEAR, (2, 1), upper=(2, perceptron(XOR_TERMS | {3: -1})))),
    "a higher order": ("it proves 2", claim(NEAR, (2, 1), upper=(1, perceptron(XOR_TERMS)))),
    "named cells that do not fit": (
        "need not fit",
        claim(on_grid(["gt", ["mul", A, C], 0]), (2, 2), upper=(2, by_order(COMPARISON))),
    ),
    "a wrong proof of order": ("inequality", claim(NEAR, (2, 1), upper=(2, by_order(COMPARISON)))),
    "pairs in a narrow window": (WIDE, local(PAIRS, (1, 2), 2)),
    "pairs of order 1": ("it proves 2", local(PAIRS, (2, 1), 1)),
    "Euler in a row": (WIDE, local(EULER, (4, 1), 4)),
    "Euler in a column": (WIDE, local(EULER, (1, 4), 4)),
    "Euler equal to 1": (WIDE, local(["eq", EULER[1], 1], (2, 3), 6)),
    "a product leftwards": (WIDE, local(nonnegative(["mul", C, ["add", A, B]], -1), (2, 2), 2)),
    "a product rightwards": (WIDE, local(nonnegative(["mul", ["add", A, B], C], -1), (2, 2), 2)),
    "a third factor": (WIDE, local(nonnegative(["mul", -1, B, A, C]), (2, 2), 3)),
    "a wide factor": (WIDE, local(nonnegative(["mul", -2, ["xor", A, C], B]), (2, 2), 3)),
    "a wide last factor": (WIDE, local(nonnegative(["mul", -2, B, ["xor", A, C]]), (2, 2), 3)),
    "a factor's first cell": (WIDE, with_product(2, A, B, C)),
    "a factor's last cell": (WIDE, with_product(2, C, B, A)),
    "a function's first cell": (WIDE, with_product(2, ["or", A, B], C)),
    "a function's last cell": (WIDE, with_product(2, ["or", B, C], A)),
    "a constant between": (WIDE, with_product(A, 2, C)),
    "an XOR": (WIDE, local(["xor", A, C], (2, 2), 2)),
    "two factors": (
        WIDE,
        local(["or", nonnegative(A, C, F, -2), nonnegative(A, B, D, E, -3)], (2, 2), 3),
    ),
    "a feature that is left": ("feature 3", claim(XOR, ["x", "y", BOTH], (2, dual(XOR_DUAL)))),
    "the first feature": ("feature 1", claim(XOR, [BOTH, "x"], (2, dual(XOR_DUAL)))),
    "a negative feature": (
        "feature 1",
        claim(on("x", "x"), [["mul", -1, "x"]], (2, dual({0: -1, 1: 1}))),
    ),
    "a long weight": (
        "feature 1",
        claim(XOR, ["x"], (2, dual({0: -(2**64), 1: 2**64}))),
    ),
    "a negative constant": ("the term 1", claim(XOR, [], (1, dual({0: -2, 1: 1})))),
    "one weight": ("it proves 1", claim(on("x y", "x"), ["x", "y"], upper=(0, weights(-1, 1, 0)))),
    "the constant": ("the term 1", claim(XOR, [], (1, dual({0: -1, 1: 2})))),
    "a feature's sign": ("but has weight", claim(XOR, [], (2, dual({0: 1, 1: -1})))),
    "too few weights": ("2 features have 1", claim(XOR, ["x", "y"], upper=(1, weights(0, 1)))),
    "a tie accepts": ("accepts", claim(on("x", "x"), ["x"], upper=(1, weights(0, 1)))),
    "a count is no value": (
        "rejects",
        claim(on("t=9", ["gt", "t", 1]), ["t"], upper=(1, weights(-2, 1))),
    ),
    "an idle cell": ("the polynomial", claim(on("x y", "x"), ["y"], upper=(1, weights(-1, 1)))),
    "not constant": ("it proves 1", claim(on("x", "x"), ["x"], upper=(0, weights(-1, 1)))),
    "an empty promise": ("nowhere", claim(on("x", "x", 0), ["x"], upper=(1, weights(-1, 1)))),
    "always wrong": ("the example", proved(["lt", "t", 5], 1, 1, 0, roots(-1))),
    "an idle example": ("the example", proved(0, ["gt", "t", 4], 1, 0, roots(-1))),
    "an example too far": ("outside the box", proved(["gt", "t", 4], 1, 1, 10, roots(1))),
    "right only at first": ("it proves 1", proved(["lt", "t", 0], 1, 1, 0, roots(1, 4))),
    "a name outside": ("'z' outside", claim(SUM_OF_BOTH, [BOTH], upper=(1, by_order(COMPARISON)))),
    "a count as a feature": (
        "'t' outside",
        claim(on("t=9", ["gt", "t", 1]), ["t"], upper=(1, by_order(COMPARISON))),
    ),
    "products of features": ("it proves 2", claim(XOR, ["x", "y"], upper=(1, by_order(TRIVIAL)))),
    "an order below features": (
        "not for listed features",
        claim(XOR, [XOR["formula"]], (2, by_order(dual(XOR_DUAL)))),
    ),
    "masks for features": ("not for listed", claim(XOR, [], upper=(1, perceptron(XOR_TERMS)))),
    "weights for a window": ("not for a window", claim(NEAR, (1, 1), upper=(1, weights(0)))),
    "a negative bound": ("expected 0 <=", claim(NEAR, (1, 1), (-1, square(1, 2)))),
    "past impossible": ("<= 4", changed(CROSSED, "statement", lower=6)),
    "past the cells": ("<= 6", claim(on_grid(1), (9, 9), upper=(7, perceptron({})))),
    "order 2 in features": ("<= 1", claim(XOR, ["x", "y"], upper=(2, by_order(TRIVIAL)))),
    "crossed bounds": ("lower <= upper", changed(CROSSED, "statement", upper=4)),
    "no lower witness": ("needs a witness", changed(CROSSED, "proof", lower=None)),
    "no upper witness": ("needs a witness", changed(claim(NEAR, (1, 1)), "statement", upper=1)),
    "no lower bound": ("needs a witness", changed(CROSSED, "statement", lower=0)),
    "no upper bound": ("needs a witness", changed(CROSSED, "proof", upper=LOCAL)),
}

NO_PLACES = "a window needs single cells"
MALFORMED = {
    "both": ("either a window or features", changed(CROSSED, "statement", features=[])),
    "neither": ("either a window or features", changed(CROSSED, "statement", window=None)),
    "no width": ("at least 1", claim(NEAR, (0, 1))),
    "no height": ("at least 1", claim(NEAR, (1, 0))),
    "a stranger": ("not on the retina", claim(XOR, ["z"])),
    "plain cells": (NO_PLACES, claim(XOR, (1, 1))),
    "no cells": (NO_PLACES, claim(on("", 1), (1, 1))),
    "a cell beside": (NO_PLACES, claim(on("X=2x2 a", 1), (1, 1))),
    "two grids": (NO_PLACES, claim(on("X=2x2 Y=2x2", 1), (1, 1))),
    "a row and a plane": (NO_PLACES, claim(on("x[0] x[0,0]", 1), (1, 1))),
    "a block": (NO_PLACES, claim(on("x[0]=2", 1), (1, 1))),
    "one place twice": (NO_PLACES, claim(on("x[1] x[01]", 1), (1, 1))),
}


@table(ACCEPTED)
def test_both_checkers_accept(row):
    verified(row)
    assert second_verdict(row)


@table(REJECTED)
def test_rejected(row):
    fails(Rejected, *row)


# The second checker asks Z3 where the first reads a form, so it accepts more.
ONLY_THE_FIRST_REJECTS = {
    "pairs in a narrow window",
    "pairs of order 1",
    "a product leftwards",
    "a product rightwards",
    "a third factor",
    "two factors",
}


@table({name: row for name, row in REJECTED.items() if name not in ONLY_THE_FIRST_REJECTS})
def test_the_second_checker_rejects(row):
    assert not second_verdict(row[1])


@table(MALFORMED)
def test_malformed(row):
    fails(InputError, *row)
    assert not second_verdict(row[1])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("too far down", "no perceptron with every mask inside a 3x1 window decides [X[0,0] ^ X"),
        ("the later cells", "3x2 = 2"),
        ("order 1", "the least order with every mask inside a 1x1 window of [X[2,1]] on grid"),
        ("a loose upper bound", "3x2 is between 0 and 3"),
        ("a window past the grid", "window that decides [X[0,0] ^ X[1,0] ^ X[0,1]] on grid X=3x2 "),
        ("a window past the grid", "has order >= 3"),
        ("features that fail", "no perceptron over the 4 features ([x], [y], [1], [0]) decides"),
        ("features that do", "a perceptron over the 3 features ([x], [y], [x and y]) decides"),
        ("counts that look alike", "no perceptron over the 1 feature ([t != 0]) decides [t > 1]"),
        ("a promise", "a constant perceptron over the 1 feature ([y]) decides [x] given [x]"),
    ],
)
def test_the_words(name, words):
    assert words in verified(ACCEPTED[name]).text


def test_an_operation_on_the_bits_of_counts_is_not_printed_as_logic():
    feature = ["gt", ["bitand", "a", "b"], 0]
    assert "([bitand(a, b) > 0])" in verified(claim(on("a=3 b=3", "a"), [feature])).text


def test_the_highest_order_is_not_called_impossible():
    full = claim(NEAR, (2, 1), (2, square(1, 2)))
    assert verified(full).text.endswith("has order >= 2")
    open_features = claim(XOR, ["x"], (1, dual({0: -1, 1: 1})))
    assert verified(open_features).text.endswith("has order >= 1 in them")


def test_too_many_windows_are_refused_at_once():
    names = [f"X[{i},{i}]" for i in range(2000)]
    diagonal = on(" ".join(names), names[0])
    data = claim(diagonal, (2, 2), (1, dual({0: -1, 2**2000 - 1: 1})))
    fails(TooLarge, "work to place the windows", data)


PARITY_40 = on(" ".join(f"x[{i}]" for i in range(40)), ["xor", *(f"x[{i}]" for i in range(40))])
SCATTERED = [number * 0x9E3779B97F % 2**40 for number in range(1, 41)]
COSTLY = {
    "points to visit": claim(PARITY_40, (1, 1), upper=(1, perceptron({3: 1}))),
    "work to sum the masks": claim(
        PARITY_40 | {"formula": ["lt", "x[0]", 1]},
        (40, 1),
        (41, dual({number: -1 if number % 2 else 1 for number in SCATTERED})),
    ),
}


@pytest.mark.parametrize("reason", COSTLY)
def test_costly_work_is_refused_first(reason):
    fails(TooLarge, reason, COSTLY[reason])


def test_the_upper_bound_is_refused_before_the_lower_is_worked_on():
    wrong = (1, dual({0: -1}))
    too_long = (1, by_order(perceptron({1: 1})))
    fails(TooLarge, "upper bound", claim(PARITY_40, (1, 1), wrong, too_long))


@pytest.mark.parametrize(
    ("limit", "name", "reason"),
    [
        ("READING", "a sum of pairs", "structure"),
        ("READING", "a threshold of features", "structure"),
        ("POINTS", "features that fail", "points times features"),
    ],
)
def test_each_rule_is_priced(monkeypatch, limit, name, reason):
    monkeypatch.setattr(limits, limit, 12 if limit == "POINTS" else 2)
    fails(TooLarge, reason, ACCEPTED[name])


@pytest.mark.parametrize("path", sorted(STORED.glob("features-*.json")), ids=lambda path: path.stem)
def test_the_second_checker_accepts_each_stored_one(path):
    assert second_verdict(json.loads(path.read_text(encoding="utf-8")))


def test_the_second_checker_accepts_every_mutant_that_the_first_does():
    chance, parents, accepted = Random(0), [*map(json.dumps, ACCEPTED.values())], 0
    changes = [alterations.number] * 3 + [alterations.word, alterations.entry]
    changes += [alterations.subformula, alterations.one_point]
    for _ in range(400):
        data = json.loads(chance.choice(parents))
        try:
            chance.choice(changes)(chance, data)
            verified(data)
        except (IndexError, InputError, Rejected):  # The first means that nothing was changed.
            continue
        accepted += 1
        assert second_verdict(data), data
    assert accepted > 20


def test_a_feature_that_may_be_negative_is_shown_as_a_test():
    predicate, difference = Predicate((Block("x"), Block("y")), "x"), ("add", "x", ("mul", -1, "y"))
    assert feature_texts(predicate, [difference]) == ["x - y != 0"]
