"""Each rule accepts its examples, and rejects, for the right reason, a certificate that breaks one condition."""

# ruff: noqa: E501  (a row of a table stays on one line)

import pytest

from certificates.checker import Certificate, Verified, conjoin, verify
from certificates.errors import Rejected
from certificates.order.statement import Proof, Statement
from certificates.order.upper import Perceptron
from tests.certificates.cases import (
    COMPARISON,
    TRIVIAL,
    XOR,
    XOR_DUAL,
    XOR_TERMS,
    above,
    agreement,
    alternating,
    averaged,
    below,
    big,
    built,
    by_sorting,
    cells,
    cover,
    curve,
    dual,
    envelope,
    fails,
    grid,
    merge,
    on,
    perceptron,
    restriction,
    roots,
    table,
    verified,
)  # fmt: skip

PARITY = on("a=4", ["mod", "a", 2])
STEP = on("a=9", ["ge", "a", 5])
BOTH = on("a=3 b=3", ["ge", ["add", "a", "b"], 3])
CORNER = on("a=9 b=9", ["and", ["ge", "a", 9], ["ge", "b", 9]])
HUGE = on(f"a={2**36} b={2**36}", ["xor", ["gt", "a", 0], ["gt", "b", 0]])
WIDE = on(" ".join(cells(70)), ["xor", "x0", "x69"])
ODD3 = on("x y z", ["xor", "x", "y", "z"])
NOWHERE = on("a=2", "a", ["gt", "a", 2])
LOOSE = on("x y", ["ne", "x", "y"])
ROW = 2**36 + 1
BOWL = {0: 3, 1: -3, 2: 2}  # (a - 2)^2 - 1


def two_sided(lower, upper):
    proof = {"lower": [dual(XOR_DUAL)], "upper": [perceptron(XOR_TERMS)]}
    return envelope("order", {"predicate": XOR, "lower": lower, "upper": upper}, proof)


ACCEPTED = {
    "order: exact": two_sided(2, 2),
    "order: weaker than its witness": two_sided(1, 2),
    "order: eight steps": above(XOR, 0, *[merge(x="x", y="y")] * 7, TRIVIAL),
    "trivial: both sides": envelope("order", {"predicate": XOR, "lower": 0, "upper": 2}, {}),
    "trivial: no cells": below(on("", 1), 0, TRIVIAL),
    "trivial: after dropping a cell": below(on("x y", "x"), 1, merge(x="x"), TRIVIAL),
    "dual: for the bound 0": above(PARITY, 0, dual({1: 1})),
    "dual: for the bound 0, in a huge box": above(HUGE, 0, dual({1: 1})),
    "dual: not constant": above(STEP, 1, dual({0: -1, 9: 1})),
    "dual: a block": above(PARITY, 4, dual(alternating(4))),
    "dual: long weights": above(PARITY, 4, dual(alternating(4, 10**5000))),
    "dual: a huge box": above(HUGE, 2, dual({0: -1, 1: 1, ROW: 1, ROW + 1: -1})),
    "dual: powers in a huge box": above(on(f"a={2**36}", ["mod", "a", 2]), 5, dual(alternating(5, 2**5000))),
    "dual: many cells": above(WIDE, 2, dual({0: -1, 1: 1, 2**69: 1, 2**69 + 1: -1})),
    "dual: inside a promise": above(on("a=4", ["eq", "a", 2], ["ne", "a", 1]), 2, dual({0: -1, 2: 2, 4: -1})),
    "curve: a line": above(PARITY, 4, curve(4, "t")),
    "curve: over a gap in the promise": above(on("a=2", "a", ["ne", "a", 1]), 1, curve(2, "t")),
    "curve: a parabola": above(on("a=9", ["mod", "a", 2]), 2, curve(3, ["pow", "t", 2])),
    "curve: a constant": above(XOR, 0, curve(1, 0, 1)),
    "curve: long numbers on the way": above(PARITY, 4, curve(4, ["add", big(2**70), "t", big(-(2**70))])),
    "curve: one point in the last batch": above(on("a=65536", ["mod", "a", 2]), 65536, curve(65536, "t")),
    "curve: several batches": above(on("a=70000", ["mod", "a", 2]), 70000, curve(70000, "t")),
    "perceptron: zero accepts": below(STEP, 1, perceptron({0: -5, 1: 1})),
    "perceptron: no terms": below(on("x", 1), 0, perceptron({})),
    "perceptron: no cells": below(on("", 0), 0, perceptron({0: -1})),
    "perceptron: free outside the promise": below(on("a=4", ["eq", "a", 2], ["lt", "a", 3]), 1, perceptron({0: -2, 1: 1})),
    "perceptron: the first cell is the lowest bit": below(on("x y", ["table", 0b0010, "x", "y"]), 1, perceptron({0: -1, 1: 1, 2: -1})),
    "perceptron: a grid goes row by row": below(on("X=3x2", "X[0,1]"), 1, perceptron({0: -1, 1 << 3: 1})),
    "perceptron: limbs": below(STEP, 1, perceptron({0: -5 << 1000, 1: 1 << 1000})),
    "perceptron: long weights": below(STEP, 1, perceptron({0: -5 << 9000, 1: 1 << 9000})),
    "roots: parity": below(PARITY, 4, roots(-1, 3, 0, 1, 2)),
    "roots: none": below(on("a=3", 1), 0, roots(1)),
    "roots: one at the end": below(on("a=3", 1), 1, roots(1, 3)),
    "comparison: linear": below(STEP, 1, COMPARISON),
    "comparison: the right side counts": below(on("a=9 b=9", ["lt", "a", ["mul", "a", ["pow", "b", 2]]]), 3, COMPARISON),
    "cover: terms": below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [4])),
    "cover: bernstein": below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [4], "bernstein")),
    "cover: level by level": below(CORNER, 1, cover({0: -18, 1: 1, 10: 1}, [0, -1, 1, -1, -1], [8, 8])),
    "cover: a cut at the low end": below(on("a=9", "a"), 1, cover({0: -1, 1: 1}, [0, -1, -1], [0])),
    "cover: a leaf outside the promise": below(on("a=9", 1, ["gt", "a", 4]), 1, cover({0: -5, 1: 1}, [0, -1, -1], [4])),
    "cover: bernstein is tighter": below(on("a=9", 1, ["gt", "a", 2]), 2, cover(BOWL, [0, -1, -1], [2], "bernstein")),
    "cover: long terms": below(on(f"a={2**36} x", 1), 200, cover({0: 2**600, 200: 1, ROW: 1}, [0, -1, -1], [7])),
    "cover: long coefficients": below(on(f"a={2**36} b=9", 1), 20, cover({0: 2**900, 20: 1, 3 * ROW: -1}, [0, 1, -1, -1, -1], [7, 3], "bernstein")),
    "cover: a full tree": below(on("a=3", ["mod", "a", 2]), 3, cover({0: -1, 1: 1, 2: -2, 3: 4}, [0, 0, 0, -1, -1, -1, -1], [1, 0, 2])),
    "cover: a promise at the lowest corner": below(on("a=9", 1, ["lt", "a", 1]), 0, cover({}, [-1], [])),
    "cover: a constant by bernstein": below(on("a=9", 0), 0, cover({0: -1}, [-1], [], "bernstein")),
    "cover: no terms by bernstein": below(on("a=9", 1), 0, cover({}, [-1], [], "bernstein")),
    "cover: a negative value is true": below(on("a=9", ["mul", -1, "a"], -1), 1, cover({0: -1, 1: 1}, [0, -1, -1], [0])),
    "perceptron: a negative value is true": below(on("a=9", ["mul", -1, "a"], -1), 1, perceptron({0: -1, 1: 1})),
    "perceptron: negative outside the promise": below(on("x", 1, "x"), 1, perceptron({0: -1, 1: 1})),
    "sorted: no terms": below(BOTH | {"formula": 1}, 0, by_sorting({}, "ab")),
    "sorted: two blocks": below(BOTH, 1, by_sorting({0: -3, 1: 1, 4: 1}, "ba")),
    "sorted: classes of one": below(STEP, 1, by_sorting({0: -5, 1: 1}, "a")),
    "sorted: no cells": below(on("", 1), 0, by_sorting({})),
    "sorted: long weights": below(BOTH, 1, by_sorting({0: -3 << 9000, 1: 1 << 9000, 4: 1 << 9000}, "ab")),
    "sorted: many cells": below(on(" ".join(cells(66)), ["or", *cells(66)]), 1, by_sorting({0: -1} | {1 << i: 1 for i in range(66)}, cells(66))),
    "sorted: a comparison turned round": below(on("x y", ["or", ["lt", "x", "y"], ["gt", "x", "y"]]), 2, by_sorting(XOR_TERMS, "xy")),
    "averaged: one point of each orbit": above(ODD3, 3, averaged({0: -1, 1: 3, 3: -3, 7: 1}, "xyz")),
    "averaged: for the bound 0": above(XOR, 0, averaged({1: 1}, "xy")),
    "averaged: two classes": above(on("x y a=2", ["xor", "x", "y"]), 2, averaged({0: -1, 1: 2, 3: -1}, "xy", "a")),
    "restriction: fixing": above(ODD3, 2, restriction("x y", "x", "y", 0), dual(XOR_DUAL)),
    "restriction: negating, at once": above(XOR, 2, restriction("x y", ["add", 1, ["mul", -1, "y"]], "x"), dual({t: -w for t, w in XOR_DUAL.items()})),
    "restriction: a block into cells": above(PARITY, 2, restriction("x y", ["add", "x", "y", 2]), dual(XOR_DUAL)),
    "restriction: a repeated name": above(on("a=2", ["mul", "a", "a"]), 0, restriction("x y", ["add", "x", "y"]), TRIVIAL),
    "merge: by form": below(ODD3, 3, merge(t="xyz"), roots(-1, 0, 1, 2)),
    "merge: by every point": above(LOOSE, 2, merge(t="xy"), curve(2, "t")),
    "merge: twice by every point": above(on("x y z w", ["ne", "x", "y"]), 2, merge(t="xy", z="z"), merge(t="t"), curve(2, "t")),
    "merge: two groups by every point": below(on("a=2 x y z", ["if", ["ne", "x", "y"], "z", "a"], ["eq", "z", ["gt", "a", 0]]), 5, merge(s="xy", a="a", z="z"), TRIVIAL),
    "merge: a loose name that does not matter": below(on("x y", ["ge", ["add", "x", ["mul", 0, "y"]], 1]), 1, merge(x="x"), COMPARISON),
    "agreement: everywhere": agreement("a=5", ["mul", 2, "a"], ["add", "a", "a"]),
    "agreement: inside a promise": agreement("a=5", ["mul", "a", "a"], "a", ["lt", "a", 2]),
    "agreement: of numbers": agreement("", ["pow", 2, 9000], ["mul", ["div", big(2**8999), 2], 2, 2]),
    "agreement: of pictures": agreement("X=3x3", ["euler", 3, *grid(3, 3)], ["add", ["components", 3, *grid(3, 3)], ["mul", -1, ["holes", 3, *grid(3, 3)]]]),
    "agreement: of long pictures": agreement("x", ["connected", 31, *[1] * 495, "x"], ["table", 3, "x"]),
}  # fmt: skip

REJECTED = {
    "order: a negative bound": ("expected 0 <= lower <= upper <= 2 cells, found -1 and 2", two_sided(-1, 2)),
    "order: crossed bounds": ("found 2 and 1", two_sided(2, 1)),
    "order: above the cells": ("found 2 and 3", two_sided(2, 3)),
    "order: no lower steps": ("the lower bound needs 1 to 8 steps, found 0", above(XOR, 0)),
    "order: no upper steps": ("the upper bound needs 1 to 8 steps, found 0", below(XOR, 2)),
    "order: nine steps": ("found 9", above(XOR, 0, *[merge(x="x", y="y")] * 8, TRIVIAL)),
    "order: a witness in the middle": ("lower bound, step 1 (dual): this rule is no reduction for a lower", above(XOR, 2, dual(XOR_DUAL), dual(XOR_DUAL))),
    "order: a reduction last": ("step 1 (merge): this rule is no witness for a lower bound", above(XOR, 0, merge(t="xy"))),
    "order: a perceptron from below": ("no witness for a lower bound", above(XOR, 2, perceptron(XOR_TERMS))),
    "order: a dual from above": ("no witness for an upper bound", below(XOR, 2, dual(XOR_DUAL))),
    "order: a restriction from above": ("no reduction for an upper bound", below(XOR, 1, restriction("x", "x", 0), TRIVIAL)),
    "trivial: from below": ("it proves 0, but 1 is claimed", above(XOR, 1, TRIVIAL)),
    "trivial: from above": ("upper bound, step 1 (trivial): it proves 2, but 1 is claimed", below(XOR, 1, TRIVIAL)),
    "dual: another predicate": ("figure {x, y} is accepted by the predicate but has weight -1", above(on("x y", ["or", "x", "y"]), 2, dual(XOR_DUAL))),
    "dual: another size": ("number 4 is outside the box, 0..3", above(on("a=3", ["mod", "a", 2]), 3, dual(alternating(4)))),
    "dual: a higher degree": ("do not sum the term {a=3} to zero", above(PARITY, 4, dual(alternating(3)))),
    "dual: a higher degree, in a huge box": ("do not sum the term a*a*a to zero", above(on(f"a={2**36}", ["mod", "a", 2]), 4, dual(alternating(3)))),
    "dual: a product, in a huge box": ("do not sum the term a*b to zero", above(HUGE, 3, dual({0: -1, 1: 1, ROW: 1, ROW + 1: -1}))),
    "dual: the constant term": ("do not sum the term {} to zero", above(XOR, 1, dual({0: -1, 1: 2}))),
    "dual: the constant term, in a huge box": ("do not sum the term 1 to zero", above(HUGE, 1, dual({0: -1, 1: 2}))),
    "dual: the first cell": ("do not sum the term x0 to zero", above(WIDE, 2, dual({0: -1, 1: 1}))),
    "dual: the last cell": ("do not sum the term x69 to zero", above(WIDE, 2, dual({0: -1, 2**69: 1}))),
    "dual: all signs turned": ("figure {} is rejected by the predicate but has weight 1", above(XOR, 2, dual({t: -w for t, w in XOR_DUAL.items()}))),
    "dual: outside the promise": ("figure {x, y} is outside the promise", above(on("x y", XOR["formula"], ["lt", ["add", "x", "y"], 2]), 2, dual(XOR_DUAL))),
    "dual: positive outside the promise": ("figure {a=1} is outside the promise", above(NOWHERE, 0, dual({1: 1}))),
    "dual: no points": ("the witness has no points", above(XOR, 2, dual({}))),
    "dual: zero weights": ("a weight is zero", above(XOR, 2, dual({0: 0}))),
    "dual: entries that cancel": ("an entry is repeated", above(XOR, 2, {"rule": "dual", "points": [1, 1], "weights": [1, -1]})),
    "dual: a negative point": ("number -1 is outside the box", above(XOR, 1, dual({1: 1, -1: -1}))),
    "dual: too few weights": ("2 entries have 1 weights", above(XOR, 1, {"rule": "dual", "points": [0, 1], "weights": [-1]})),
    "dual: too many weights": ("1 entries have 2 weights", above(XOR, 1, {"rule": "dual", "points": [0], "weights": [-1, 1]})),
    "dual: a sum of 2^64": ("do not sum the term {}", above(on("x y", 1), 1, dual(dict.fromkeys(range(4), 2**62)))),
    "dual: a weight of 2^63": ("do not sum the term {}", above(on("x", "x"), 1, dual({0: -1, 1: 2**63}))),
    "dual: a term of 2^64, in a huge box": ("the term a*a to zero", above(on(f"a={2**36}", ["eq", "a", 2**32]), 3, dual({0: -1, 2**32: 2, 2**33: -1}))),
    "averaged: a power sum of 2^64": ("the term p2(a, ...)", above(on(f"a={2**36} b={2**36}", ["mul", "a", "b"]), 3, averaged({2**33: -1, 2**32 * (ROW + 1): 1}, "ab"))),
    "dual: a term of 2^64": ("do not sum the term", above(on("a=64", "a"), 2, dual({0: -(2**58), 64: 2**58}))),
    "dual: a vast bound on no cells": ("do not sum the term", above(on(f"a={2**36}", 1), 2**35, restriction("", 0), dual({0: 1}))),
    "curve: too short": ("it proves 3, but 4 is claimed", above(PARITY, 4, curve(3, "t"))),
    "curve: its degree divides": ("it proves 2, but 3 is claimed", above(on("a=9", ["mod", "a", 2]), 3, curve(3, ["mul", "t", "t"]))),
    "curve: the highest degree divides": ("it proves 2, but 3", above(on("a=3 b=9", ["mod", "a", 2]), 3, curve(3, "t", ["pow", "t", 2]))),
    "curve: a gap is no change": ("it proves 0, but 1", above(on("a=2", 1, ["ne", "a", 1]), 1, curve(2, "t"))),
    "curve: above the box": ("the curve leaves the box at t = 5", above(PARITY, 4, curve(6, "t"))),
    "curve: below the box": ("the curve leaves the box at t = 0", above(BOTH, 1, curve(3, "t", ["add", "t", -1]))),
    "curve: out by 2^64": ("leaves the box at t = 0", above(PARITY, 4, curve(4, ["add", "t", big(2**64)]))),
    "curve: out by -2^64": ("leaves the box at t = 0", above(PARITY, 4, curve(4, ["add", "t", big(-(2**64))]))),
    "curve: no polynomial": ("a coordinate is not a polynomial", above(BOTH, 1, curve(3, "t", ["mod", "t", 2]))),
    "curve: a power of t": ("a coordinate is not a polynomial", above(PARITY, 1, curve(2, ["pow", 2, "t"]))),
    "curve: too few coordinates": ("the box has 2 axes, the curve 1", above(XOR, 1, curve(1, "t"))),
    "curve: too many coordinates": ("the box has 2 axes, the curve 3", above(XOR, 1, curve(1, "t", 0, 0))),
    "curve: no axes": ("the box has 0 axes", above(on("", 1), 0, curve(1))),
    "perceptron: a lower degree": ("it proves 2, but 1 is claimed", below(XOR, 1, perceptron(XOR_TERMS))),
    "perceptron: the degree in a block": ("it proves 2, but 1", below(on("a=3", 1), 1, perceptron({2: 1}))),
    "perceptron: wrong first": ("the polynomial accepts figure {}, but the predicate rejects it", below(XOR, 2, perceptron({1: 1, 2: 1, 3: -3}))),
    "perceptron: wrong in the middle": ("rejects figure {a=5}, but the predicate accepts it", below(STEP, 1, perceptron({0: -6, 1: 1}))),
    "perceptron: wrong last, at a tie": ("accepts figure {x, y}", below(XOR, 2, perceptron(XOR_TERMS | {3: -1}))),
    "perceptron: the cells exchanged": ("figure {x}", below(on("x y", ["table", 0b0010, "x", "y"]), 1, perceptron({0: -1, 1: -1, 2: 1}))),
    "perceptron: a grid by columns": ("figure {X[1,0]}", below(on("X=3x2", "X[0,1]"), 1, perceptron({0: -1, 1 << 1: 1}))),
    "perceptron: no terms": ("accepts figure {}", below(XOR, 0, perceptron({}))),
    "perceptron: a term outside": ("number 4 is outside the box", below(XOR, 2, perceptron(XOR_TERMS | {4: 1}))),
    "perceptron: an empty promise": ("the promise holds nowhere", below(NOWHERE, 0, perceptron({0: 1}))),
    "roots: the other sign": ("accepts figure {}", below(PARITY, 4, roots(1, 0, 1, 2, 3))),
    "roots: one missing": ("accepts figure {a=4}", below(PARITY, 3, roots(-1, 0, 1, 2))),
    "roots: a lower degree": ("it proves 4, but 3", below(PARITY, 3, roots(-1, 0, 1, 2, 3))),
    "roots: sign 0": ("the sign is 1 or -1, found 0", below(on("x", 0), 0, roots(0))),
    "roots: repeated": ("an entry is repeated", below(STEP, 2, roots(-1, 4, 4))),
    "roots: outside": ("number -1 is outside the box", below(on("x", 0), 1, roots(1, -1))),
    "roots: two blocks": ("the rule needs one block, found 2", below(XOR, 2, roots(-1, 0, 2))),
    "roots: no block": ("the rule needs one block, found 0", below(on("", 1), 0, roots(1))),
    "roots: an empty promise": ("the promise holds nowhere", below(NOWHERE, 0, roots(1))),
    "comparison: a lower degree": ("it proves 2, but 1", below(on("a=9", ["ge", ["mul", "a", "a"], 1]), 1, COMPARISON)),
    "comparison: an equation": ("not one inequality between polynomials", below(on("a=9", ["eq", "a", 4]), 1, COMPARISON)),
    "comparison: no polynomial": ("not one inequality", below(on("a=9", ["ge", ["add", 1, ["mod", "a", 2]], 2]), 9, COMPARISON)),
    "comparison: a constant": ("not one inequality", below(on("x", 1), 1, COMPARISON)),
    "cover: an unknown bound": ("the bound is 'terms' or 'bernstein', found 'x'", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [4], "x"))),
    "cover: a lower degree": ("it proves 1, but 0", below(STEP, 0, cover({0: -5, 1: 1}, [0, -1, -1], [4]))),
    "cover: no tree": ("the tree ends early and leaves a gap", below(STEP, 1, cover({0: -5, 1: 1}, [], []))),
    "cover: a gap": ("the tree ends early and leaves a gap", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1], [4]))),
    "cover: a spare leaf": ("goes on after its last leaf", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1, -1], [4]))),
    "cover: a missing cut": ("1 boxes are cut, but there are 0 cuts", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], []))),
    "cover: a spare cut": ("but there are 2 cuts", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [4, 4]))),
    "cover: an axis too high": ("a cut names no axis", below(STEP, 1, cover({0: -5, 1: 1}, [1, -1, -1], [4]))),
    "cover: an axis too low": ("a cut names no axis", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -2], [4, 4]))),
    "cover: no axes": ("a cut names no axis", below(on("", 1), 0, cover({}, [-1], []))),
    "cover: a cut too low": ("a cut lies outside its box", below(STEP, 1, cover({0: -5, 1: 1}, [0, 0, 0, -1, -1, -1, -1], [4, 2, 4]))),
    "cover: a cut too high": ("a cut lies outside its box", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [9]))),
    "cover: a cut out by 2^64": ("a cut lies outside its box", below(STEP, 1, cover({0: -5, 1: 1}, [0, -1, -1], [hex(2**64 + 4)]))),
    "cover: the predicate changes on a leaf": ("on the box from {} to {a=9}", below(STEP, 0, cover({0: 1}, [-1], []))),
    "cover: wrong on the first leaf": ("from {} to {a=4}", below(STEP, 1, cover({0: -4, 1: 1}, [0, -1, -1], [4]))),
    "cover: wrong on the last leaf": ("from {a=5} to {a=9}", below(STEP, 1, cover({0: -6, 1: 1}, [0, -1, -1], [4]))),
    "cover: bernstein at a tie": ("from {} to {a=4}", below(STEP, 1, cover({0: -4, 1: 1}, [0, -1, -1], [4], "bernstein"))),
    "cover: bernstein, right only at the corners": ("from {} to {a=9}", below(on("a=9", 1), 2, cover(BOWL, [-1], [], "bernstein"))),
    "cover: terms, right only at the corners": ("from {} to {a=9}", below(on("a=9", 1), 2, cover(BOWL, [-1], []))),
    "cover: a leaf partly inside the promise": ("is not shown", below(on("a=9", 1, ["gt", "a", 8]), 0, cover({0: -1}, [-1], []))),
    "cover: an empty promise": ("the promise holds nowhere", below(NOWHERE, 0, cover({0: 1}, [-1], []))),
    "sorted: a false symmetry": ("swapping 'x' and 'y' changes the formula", below(on("x y", ["ge", "x", "y"]), 0, by_sorting({0: 1}, "xy"))),
    "sorted: a false symmetry, last": ("swapping 'y' and 'z'", below(on("x y z", ["ge", ["add", "x", "y"], "z"]), 0, by_sorting({0: 1}, "xyz"))),
    "sorted: a lopsided promise": ("changes the formula", below(on("x y", 1, "x"), 0, by_sorting({0: 1}, "xy"))),
    "sorted: unequal sizes": ("changes the formula", below(on("x a=2", ["lt", ["add", "x", "a"], 3]), 0, by_sorting({0: 1}, "xa"))),
    "sorted: a lopsided polynomial": ("a swap changes the polynomial", below(on("x y", 1), 1, by_sorting({1: 1, 2: -1}, "xy"))),
    "sorted: a missing block": ("the classes must hold every block once", below(XOR, 2, by_sorting(XOR_TERMS, "x"))),
    "sorted: a block twice": ("every block once", below(XOR, 2, by_sorting(XOR_TERMS, "xy", "x"))),
    "sorted: an unknown block": ("every block once", below(XOR, 2, by_sorting(XOR_TERMS, "xz"))),
    "sorted: an empty class": ("every block once", below(XOR, 2, by_sorting(XOR_TERMS, "xy", ""))),
    "sorted: wrong first": ("accepts figure {}", below(XOR, 2, by_sorting({1: 1, 2: 1, 3: -3}, "xy"))),
    "sorted: wrong last": ("accepts figure {x, y}", below(XOR, 2, by_sorting(XOR_TERMS | {3: -1}, "xy"))),
    "sorted: a lower degree": ("it proves 2, but 1", below(XOR, 1, by_sorting(XOR_TERMS, "xy"))),
    "sorted: an empty promise": ("the promise holds nowhere", below(NOWHERE, 0, by_sorting({0: 1}, "a"))),
    "averaged: a false symmetry": ("swapping 'x' and 'y'", above(on("x y", ["gt", "x", "y"]), 2, averaged({1: 1, 2: -1}, "xy"))),
    "averaged: a wrong sign": ("is accepted by the predicate but has weight -2", above(XOR, 2, averaged({0: -1, 1: -2, 3: -1}, "xy"))),
    "averaged: no points": ("the witness has no points", above(XOR, 2, averaged({}, "xy"))),
    "averaged: the constant term": ("the term 1 to zero", above(XOR, 1, averaged({1: 1}, "xy"))),
    "averaged: the first power sum": ("the term p1(x, ...) to zero", above(XOR, 2, averaged({0: -1, 1: 1}, "xy"))),
    "averaged: a product of power sums": ("p1(x, ...)*p1(x, ...) to zero", above(ODD3, 3, averaged({0: -1, 1: 2, 3: -1}, "xyz"))),
    "averaged: the last power sum": ("the term p2(a, ...) to zero", above(on("a=2 b=2", ["mul", "a", "b"]), 3, averaged({2: -1, 4: 1}, "ab"))),
    "averaged: the last class": ("the term p1(a, ...) to zero", above(on("x y a=2", "a"), 2, averaged({0: -1, 4: 1}, "xy", "a"))),
    "restriction: too few values": ("the box has 2 axes, found 1 values", above(XOR, 0, restriction("x", "x"), TRIVIAL)),
    "restriction: too many values": ("found 3 values", above(XOR, 0, restriction("x", "x", 0, 0), TRIVIAL)),
    "restriction: a product": ("the value of 'y' is not linear", above(XOR, 0, restriction("x y", 0, ["mul", "x", "y"]), TRIVIAL)),
    "restriction: no polynomial": ("the value of 'x' is not linear", above(on("x y", "x"), 2, restriction("x y", XOR["formula"], 0), dual(XOR_DUAL))),
    "restriction: above the box": ("the value of 'a' may leave 0..4", above(PARITY, 4, restriction("b=5", "b"), TRIVIAL)),
    "restriction: below the box": ("may leave 0..4", above(PARITY, 4, restriction("b=4", ["add", "b", -1]), TRIVIAL)),
    "restriction: the promise comes along": ("step 2 (dual): figure {} is outside the promise", above(on("a=2", ["eq", "a", 1], "a"), 2, restriction("b=2", "b"), dual(alternating(2)))),
    "merge: a false symmetry, from below": ("step 1 (merge): figure {y} differs from another with the same totals", above(on("x y", ["gt", "x", "y"]), 2, merge(t="xy"), curve(2, "t"))),
    "merge: a false symmetry, from above": ("figure {y} differs", below(on("x y", "y"), 2, merge(t="xy"), TRIVIAL)),
    "merge: false, before a false witness": ("step 1 (merge): figure {y} differs", below(XOR, 0, merge(x="x"), TRIVIAL)),
    "merge: a dropped cell matters": ("figure {y} differs", below(XOR, 1, merge(x="x"), TRIVIAL)),
    "merge: the second merge is false": ("step 2 (merge): figure {t=1} differs", below(LOOSE, 0, merge(t="xy"), merge(), TRIVIAL)),
    "merge: a lopsided promise": ("figure {y} differs", below(on("x y", 1, "x"), 2, merge(t="xy"), TRIVIAL)),
    "merge: a cell twice": ("must hold distinct blocks", below(XOR, 2, merge(s="xy", t="x"), TRIVIAL)),
    "merge: an unknown cell": ("must hold distinct blocks", below(XOR, 2, merge(s="xz"), TRIVIAL)),
    "merge: an empty group": ("a group is empty", below(XOR, 2, merge(s="xy", t=""), TRIVIAL)),
    "agreement: first": ("the two sides differ on figure {}", agreement("a=5", ["gt", "a", 0])),
    "agreement: last": ("differ on figure {a=5}", agreement("a=5", ["lt", "a", 5])),
    "agreement: values, not truths": ("differ on figure {}", agreement("", 2, 1)),
    "agreement: an empty promise": ("the promise holds nowhere", agreement("x", 0, 1, 0)),
}  # fmt: skip


@table(ACCEPTED)
def test_accepted(row):
    result = verified(row)
    assert verify(result.certificate) == result


@table(REJECTED)
def test_rejected(row):
    fails(Rejected, *row)


@pytest.mark.parametrize(
    "large", [2**53, 2**61, 2**63, 2**64, 2**200, 10**5000], ids=int.bit_length
)
@pytest.mark.parametrize("rule", ["perceptron", "sorted", "terms", "bernstein"])
def test_a_margin_of_one_decides_an_upper_bound(rule, large):
    def attempt(weights):
        steps = {"perceptron": perceptron(weights), "sorted": by_sorting(weights, "x")}
        return below(on("x", "x"), 1, steps.get(rule, cover(weights, [0, -1, -1], [0], rule)))

    assert verified(attempt({0: -large, 1: large})).text.endswith(">= 0")
    fails(Rejected, "{x}", attempt({0: -large - 1, 1: large}))


@pytest.mark.parametrize("large", [2**53, 2**61, 2**63, 2**64, 10**5000], ids=int.bit_length)
@pytest.mark.parametrize("size", [1, 2**36])
def test_a_margin_of_one_decides_a_lower_bound(size, large):
    assert verified(above(on(f"a={size}", "a"), 1, dual({0: -large, 1: large}))).text.endswith(
        "= 1"
    )
    fails(Rejected, "to zero", above(on(f"a={size}", "a"), 1, dual({0: -large, 1: large + 1})))
    fails(
        Rejected,
        "to zero",
        above(on(f"a={size}", "a"), 1, averaged({0: -large, 1: large + 1}, "a")),
    )


def test_conjoin_takes_each_side_from_its_own_result():
    lower, upper = (
        verified(above(STEP, 1, curve(9, "t")) | {"title": "step"}),
        verified(below(STEP, 1, COMPARISON)),
    )
    both = conjoin(lower, upper)
    assert (both.text, both.certificate.title) == ("the order of [a >= 5] on block a=9 = 1", "step")
    assert verify(both.certificate) == both
    assert conjoin(upper, lower).text.endswith(">= 0")


@pytest.mark.parametrize(
    "other",
    [
        below(on("x y", "x"), 2, TRIVIAL),
        below(on("y x", XOR["formula"]), 2, TRIVIAL),
        below(on("x y=2", XOR["formula"]), 3, TRIVIAL),
        below(on("x y", XOR["formula"], "x"), 2, TRIVIAL),
        agreement("", 1),
    ],
)
def test_conjoin_needs_one_predicate(other):
    for pair in (
        (verified(other), verified(two_sided(2, 2))),
        (verified(two_sided(2, 2)), verified(other)),
    ):
        with pytest.raises(Rejected, match="not on the order of one predicate"):
            conjoin(*pair)


def test_conjoin_needs_orders():
    with pytest.raises(Rejected, match="not on the order of one predicate"):
        conjoin(verified(agreement("", 1)), verified(agreement("", 1)))


def test_only_the_checker_makes_a_result():
    with pytest.raises(TypeError, match="only the checker"):
        Verified(verified(two_sided(2, 2)).certificate, "anything", 0)


def test_what_the_search_cached_is_not_trusted():
    predicate = built(XOR)
    vars(predicate)["table"] = abs(predicate.table)
    with pytest.raises(Rejected, match="accepts figure"):
        verify(Certificate(Statement(predicate, 0, 0), Proof(upper=(Perceptron((0,), (1,)),))))
