"""Rules on orbits: what is accepted, and the reason given when one condition is broken."""

import copy
import random
from collections import Counter

import pytest

from certificates.errors import InputError, Rejected, TooLarge
from tests import second_checker
from tests.certificates.cases import (
    XOR,
    above,
    below,
    cells,
    envelope,
    fails,
    on,
    polynomial,
    second_verdict,
    table,
    verified,
    witness,
)


def invariant(weights, *symmetries):
    return {"rule": "invariant", "polynomial": polynomial(weights), "symmetries": [*symmetries]}


def orbits(weights, *symmetries):
    return {"rule": "orbits", "witness": witness(weights), "symmetries": [*symmetries]}


SWAP, NEGATE_BOTH, TURN = [1, 0], [-1, -2], [1, 2, 0]
ODD = on("x y z", ["xor", "x", "y", "z"])
ODD_TERMS, ODD_DUAL = {0: -1, 1: 1, 3: -2, 7: 4}, {0: -1, 1: 3, 3: -3, 7: 1}
BOTH = on("a=3 b=3", ["and", "a", "b"])
ASKEW = on("x y", ["ge", ["add", "x", ["mul", 1, "y"]], 1])  # Only its table shows the swap.
RING = on("a b c d", ["or", *(["and", *pair] for pair in ("ab", "bc", "cd", "da"))])
MANY = on(" ".join(cells(61)), ["or", *cells(61)])
ALL_ORDERS = [1, 0, *range(2, 61)], [*range(1, 61), 0]

SMALL = {
    "invariant: a turn": below(ODD, 3, invariant(ODD_TERMS, TURN)),
    "invariant: no symmetry": below(XOR, 2, invariant({0: -1, 1: 1, 2: 1, 3: -2})),
    "invariant: no terms": below(on("x y", 1), 0, invariant({}, SWAP)),
    "invariant: no cells": below(on("", 1), 0, invariant({0: 1}, [])),
    "invariant: blocks": below(BOTH, 2, invariant({0: -1, 5: 1}, SWAP)),
    "invariant: shown by the table": below(ASKEW, 1, invariant({0: -1, 1: 1}, SWAP)),
    "invariant: negated cells": below(XOR, 2, invariant({3: -1}, SWAP, NEGATE_BOTH)),
    "invariant: a sum with signs": below(
        on("x y", ["gt", "x", "y"]), 1, invariant({0: -1, 1: -1}, [-2, -1])
    ),
    "invariant: a block beside negated cells": below(
        on("x y a=2", ["and", ["eq", "x", "y"], ["eq", "a", 2]]),
        2,
        invariant({0: -2, 3: 1, 8: 1}, [-1, -2, 2]),
    ),
    "invariant: a ring": below(RING, 2, invariant({0: -1, 3: 1}, [1, 2, 3, 0])),
    "invariant: inside a promise": below(
        on("x y", 1, ["or", "x", "y"]), 1, invariant({0: -1, 1: 1}, SWAP)
    ),
    "orbits: a turn": above(ODD, 3, orbits(ODD_DUAL, TURN)),
    "orbits: two points of one orbit": above(XOR, 2, orbits({0: -1, 1: 1, 2: 1, 3: -1}, SWAP)),
    "orbits: negated cells": above(XOR, 2, orbits({0: -1, 1: 1}, NEGATE_BOTH)),
    "orbits: the bound 0": above(XOR, 0, orbits({1: 1}, SWAP)),
    "orbits: blocks": above(BOTH, 2, orbits({2: -1, 5: 1}, SWAP)),
}
LARGE = {
    "invariant: 61 cells": below(MANY, 1, invariant({0: -1, 1: 1}, *ALL_ORDERS)),
    "invariant: a margin of 1 beside 2^63": below(
        ASKEW, 1, invariant({0: -(2**63), 1: 2**63}, SWAP)
    ),
    "invariant: a sum past 2^63": below(
        on("a=40 b=40", ["or", "a", "b"]), 1, invariant({0: -1, 1: 2**58}, SWAP)
    ),
    "invariant: a sum below -2^63": below(
        on("a=40 b=40", ["not", ["or", "a", "b"]]), 1, invariant({1: -(2**58)}, SWAP)
    ),
    "orbits: 61 cells": above(MANY, 1, orbits({0: -1, 2**61 - 1: 1}, *ALL_ORDERS)),
    "orbits: long weights": above(
        ODD, 3, orbits({t: w << 9000 for t, w in ODD_DUAL.items()}, TURN)
    ),
}

FALSE_SYMMETRIES = {
    "too short": ("no permutation of the 2 axes", XOR, [0]),
    "too long": ("no permutation", XOR, [0, 1, 2]),
    "an axis twice": ("no permutation", on("x y", 1), [0, 0]),
    "an axis and its negation": ("no permutation", on("x y", 1), [0, -1]),
    "out of range": ("no permutation", XOR, [0, -3]),
    "unequal blocks": ("different sizes", on("a=2 b=3", ["add", "a", "b"]), SWAP),
    "a negated block": ("negates a block", on("a=2 b=2", 1), [0, -2]),
    "another formula": ("takes figure {x} to figure {y}", on("x y", "x"), SWAP),
    "another promise": ("takes figure {x} to figure {y}", on("x y", 1, "x"), SWAP),
    "one cell negated": ("takes figure {} to figure {y}", XOR, [0, -2]),
    "negations that the form hides": ("takes figure", on("x y", ["or", "x", "y"]), [-2, -1]),
}
REJECTED = {
    "a term that is not first": (
        "the term {y} is not the first",
        below(ASKEW, 1, invariant({0: -1, 2: 1}, SWAP)),
    ),
    "a sum that vanishes": (
        "the term {x} is not the first",
        below(XOR, 2, invariant({1: 1, 3: -1}, NEGATE_BOTH)),
    ),
    "wrong at the first orbit": (
        "accepts figure {}",
        below(ODD, 3, invariant({1: 1, 3: -3, 7: 7}, TURN)),
    ),
    "wrong at a middle orbit": (
        "accepts figure {y, z}",
        below(ODD, 3, invariant(ODD_TERMS | {3: -1}, TURN)),
    ),
    "wrong at the last orbit": (
        "rejects figure {x, y, z}",
        below(ODD, 3, invariant(ODD_TERMS | {7: 3}, TURN)),
    ),
    "wrong by 1 beside 2^63": (
        "rejects figure {y}",
        below(ASKEW, 1, invariant({0: -(2**63) - 1, 1: 2**63}, SWAP)),
    ),
    "a higher degree": ("it proves 3, but 2", below(ODD, 2, invariant(ODD_TERMS, TURN))),
    "an empty promise": ("holds nowhere", below(on("x y", 1, 0), 0, invariant({}, SWAP))),
    "no points": ("no points", above(XOR, 1, orbits({}, SWAP))),
    "a weight of the wrong sign": ("but has weight 1", above(XOR, 1, orbits({0: 1, 1: -1}, SWAP))),
    "the constant is left": (
        "orbit of the term {} to zero",
        above(XOR, 1, orbits({0: -1, 1: 2}, SWAP)),
    ),
    "the top degree is left": (
        "orbit of the term {x, y} to",
        above(ODD, 3, orbits({0: -1, 1: 2, 3: -1}, TURN)),
    ),
    "a sum of 2^64 is left": (
        "orbit of the term {} to",
        above(XOR, 1, orbits({0: -1, 1: 2**64 + 1}, SWAP)),
    ),
    "the group is too small": (
        "orbit of the term {x} to",
        above(ODD, 3, orbits(ODD_DUAL, [1, 0, 2])),
    ),
}
REFUSED = {
    "62 cells": (
        "points that a group permutes",
        below(on(" ".join(cells(62)), 1), 0, invariant({})),
    ),
    "too many terms": ("terms of degree up to 9", above(MANY, 10, orbits({0: -1}))),
    "a huge block": ("counts times powers", below(on(f"a={2**36}", 1), 0, invariant({}))),
    "too many symmetries": ("only generators", above(XOR, 0, orbits({1: 1}, *[SWAP] * 129))),
    "a huge table": (
        "does not show the symmetry",
        above(MANY, 0, orbits({1: 1}, [-1, *range(1, 61)])),
    ),
}


@table(SMALL | LARGE)
def test_accepted(row):
    statement = verified(row).certificate.statement
    assert (statement.lower, statement.upper) == (
        row["statement"]["lower"],
        row["statement"]["upper"],
    )


@table(FALSE_SYMMETRIES)
def test_a_false_symmetry_is_rejected_wherever_it_stands(row):
    reason, predicate, symmetry = row
    for symmetries in ([symmetry], [[0, 1], symmetry]):
        fails(Rejected, reason, below(predicate, 0, invariant({}, *symmetries)))
        fails(
            Rejected,
            f"symmetry {len(symmetries)}",
            above(predicate, 0, orbits({1: 1}, *symmetries)),
        )


@table(REJECTED)
def test_rejected(row):
    fails(Rejected, *row)


@table(REFUSED)
def test_refused(row):
    fails(TooLarge, *row)


def approximation(predicate, **changes):
    """Two cells' OR is within 1/4 of (1 + 2x + 2y) / 4."""
    statement = {"predicate": predicate, "error": [1, 3], "lower": 1, "upper": 1, "best": [1, 4]}
    proof = {
        "numerator": invariant({0: 1, 1: 2}, SWAP),
        "denominator": 4,
        "lower": orbits({0: -1, 1: 1}, SWAP),
        "best": orbits({0: -1, 1: 2, 3: -1}, SWAP),
    }
    return envelope("approximation", statement, proof | changes)


def test_an_approximation_on_orbits():
    assert verified(approximation(ASKEW)).text.endswith("at degree 1 = 1/4")


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("error at figure {x, y} exceeds", {"numerator": invariant({0: 1, 1: 3}, SWAP)}),
        ("error at figure {y} exceeds", {"numerator": invariant({0: 1, 1: 1}, SWAP)}),
        ("has degree 2", {"numerator": invariant({1: 4, 3: -4}, SWAP)}),
        ("upper bound: symmetry 1", {"numerator": invariant({0: 1, 1: 2}, NEGATE_BOTH)}),
        ("best error: symmetry 1", {"best": orbits({0: -1, 1: 1}, NEGATE_BOTH)}),
        ("orbit of the term {x}", {"best": orbits({0: -1, 1: 1}, SWAP)}),
        ("lower bound: symmetry 1", {"lower": orbits({0: -1, 1: 1}, [0, 0])}),
    ],
)
def test_a_false_approximation_on_orbits(reason, change):
    fails(Rejected, reason, approximation(ASKEW, **change))


def mutated(data, chance):
    data = copy.deepcopy(data)
    ((side, (step,)),) = data["proof"].items()
    axes = len(second_checker.predicate_of(data["statement"]["predicate"]).axes)
    numbers = chance.choice([*step.get("witness", step.get("polynomial")).values()])
    match chance.randrange(4):
        case 0:
            data["statement"][side] += chance.choice([-1, 1])
        case 1:
            order = chance.sample(range(axes), axes)
            step["symmetries"].append([~j if chance.random() < 0.2 else j for j in order])
        case 2:
            step["symmetries"] = step["symmetries"][1:]
        case 3 if numbers:
            i = chance.randrange(len(numbers))
            numbers[i] = hex(int(numbers[i], 16) + chance.choice([-2, -1, 1, 2]))
    return data


def test_the_second_checker_agrees_on_mutants():
    chance, verdicts = random.Random(0), Counter()
    for data in [*SMALL.values()] * 40:
        mutant = mutated(mutated(data, chance), chance)
        try:
            accepted = bool(verified(mutant))
        except (Rejected, InputError):
            accepted = False
        assert accepted == second_verdict(mutant), mutant
        verdicts[accepted] += 1
    assert min(verdicts[True], verdicts[False]) > 80
