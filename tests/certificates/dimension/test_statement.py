"""The kind `dimension`, judged by both checkers."""

import itertools
import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import numpy as np
import pytest

from certificates.costs import dimension as costs
from certificates.dimension import slabs
from certificates.dimension.conflicts import free_sets
from certificates.errors import InputError, Rejected, TooLarge
from tests.certificates.cases import XOR, envelope, fails, on, second_verdict, table, verified
from tests.hunts import alterations
from tests.paths import STORED
from tests.second_checker import dimension as second_checker

LONG = 2**64
PAIRS = on("a b c d", ["and", ["or", "a", "b"], ["or", "c", "d"]])
BOTH = on("a b", ["and", ["ge", ["mul", 2, "a"], 1], ["ge", ["mul", 2, "b"], 1]])
NOT_ONE = {"retina": [{"name": "t", "size": 2}], "formula": ["ne", "t", 1]}
MIDDLE = {"retina": [{"name": "t", "size": 4}], "formula": ["ne", "t", 2]}
NONE_OF_MANY = {"retina": [{"name": "t", "size": 2**35}], "formula": ["not", "t"]}
MANY = [f"x{i}" for i in range(60)]
CHAMBERS = on(" ".join(MANY), ["and", *(["ge", ["add", *MANY[i::2]], 15] for i in (0, 1))])


def at_most(predicate, *forms, parts=None, **statement):
    proof = {"upper": {"parts": parts or {}, "forms": list(forms)}}
    return envelope("dimension", {"predicate": predicate, "upper": len(forms), **statement}, proof)


def trade(targets, others, times=None):
    return {"targets": targets, "others": others, "times": times or [1] * len(targets + others)}


def at_least(predicate, least, figures, *trades, parts=None, **statement):
    """The refutation is one packing, which weighs all the figures alike."""
    places = list(range(len(figures)))
    refutation = {"packings": [{"rule": "packing", "sets": places, "weights": [1] * len(places)}]}
    lower = {"parts": parts or {}, "figures": figures, "trades": trades, "refutation": refutation}
    stated = {"predicate": predicate, "lower": least, **statement}
    return envelope("dimension", stated, {"lower": lower})


def xor_with(*trades, least=2, figures=(0, 3)):
    return at_least(XOR, least, figures, *trades)


def alone(**statement):
    return envelope("dimension", {"predicate": XOR, **statement}, {})


def chamber(side, quota=15):
    return [-quota, *(int(i % 2 == side) for i in range(len(MANY)))]


SWAP = trade([0, 1], [1, 2])
XOR_UNITS = [-1, 1, 1], [1, -1, -1]
CELLS = {"sizes": [[1, 1]]}

ACCEPTED = {
    "no bounds": alone(),
    "xor from above": at_most(XOR, *XOR_UNITS),
    "xor as an OR": at_most(XOR, [-1, 1, -1], [-1, -1, 1], connective="or"),
    "an empty AND": at_most(on("a", 1)),
    "an empty OR": at_most(on("a", 0), connective="or"),
    "no cells": at_most({"retina": [], "formula": 0}, [-1]),
    "its own criteria": at_most(PAIRS, [-1, 1, 1, 0, 0], [-1, 0, 0, 1, 1]),
    "other weights": at_most(BOTH, [-2, 1, 1]),
    "a margin of 1": at_most(BOTH, [hex(-LONG - 1), hex(LONG), 1]),
    "outside the promise": at_most(on("x y", ["xor", "x", "y"], ["or", "x", "y"]), [1, -1, -1]),
    "only targets promised": at_most(on("a b", "a", ["not", "a"]), [-1, 0, 0]),
    "no targets promised": at_most(on("a b", "a", "a")),
    "unequal cells of a block": at_most(NOT_ONE, [0, 1, -1], [0, -1, 1], parts=CELLS),
    "one target": at_least(XOR, 1, [0]),
    "xor from below": xor_with(SWAP),
    "a long trade": xor_with(trade([0, 1], [1, 2], [hex(LONG)] * 4)),
    "accepted targets": at_least(XOR, 2, [1, 2], trade([0, 1], [0, 3]), connective="or"),
    "a block in cells": at_least(NOT_ONE, 2, [1, 2], trade([0, 1], [0, 3]), parts=CELLS),
    "mixed parts on the other side": at_least(
        MIDDLE, 2, [2, 6], trade([0, 1], [1, 7]), parts={"sizes": [[2, 2]]}
    ),
}

REJECTED = {
    "another connective": ("the connective is", alone(connective="xor")),
    "a negative bound": ("expected a lower bound of 0", alone(lower=-1)),
    "no conflicts": ("expected a lower bound of 0", alone(lower=1)),
    "idle conflicts": ("expected a lower bound of 0", xor_with(SWAP, least=0)),
    "no units": ("exactly that many units", alone(upper=0)),
    "too many units": ("exactly that many units", at_most(XOR, *XOR_UNITS, upper=1)),
    "idle units": ("exactly that many units", at_most(XOR, *XOR_UNITS, upper=None)),
    "a short unit": ("upper bound: a unit has a constant and 2", at_most(XOR, [-1, 1])),
    "a long unit": ("a constant and 2 weights", at_most(XOR, [-1, 1, 1], [1, -1, -1, 0])),
    "the first target missed": ("no unit rejects a figure", at_most(XOR, XOR_UNITS[1])),
    "the last target missed": ("no unit rejects a figure", at_most(XOR, XOR_UNITS[0])),
    "a unit too strict": ("unit 3 rejects an accepted", at_most(XOR, *XOR_UNITS, [-1, 1, 0])),
    "the other connective": ("unit 1 accepts a rej", at_most(XOR, *XOR_UNITS, connective="or")),
    "an OR too weak": ("no unit accepts a figure", at_most(XOR, [-1, 1, -1], connective="or")),
    "a tie": ("no unit rejects", at_most(BOTH, [hex(-LONG), hex(LONG), 1])),
    "a criterion left out": ("no unit rejects", at_most(BOTH, [-1, 2, 0])),
    "a criterion of one case": (
        "unit 1 rejects an accepted",
        at_most(on("a b", ["or", *BOTH["formula"][1:]]), [-1, 2, 0]),
    ),
    "a criterion too many": ("unit 2 rejects", at_most(on("a b", "a"), [-1, 1, 0], [-1, 0, 1])),
    "an empty promise": ("holds nowhere", at_most(on("a", "a", 0), [-1, 1])),
    "a block as one count": ("no unit rejects", at_most(NOT_ONE, [0, 1], [2, -1])),
    "no figures": ("lower bound: ", at_least(XOR, 1, [])),
    "a repeated figure": ("repeated", xor_with(SWAP, figures=(0, 0))),
    "a figure outside": ("outside the box", xor_with(SWAP, figures=(0, 4))),
    "a mixed part": ("neither all black", at_least(NOT_ONE, 2, [1], trade([0, 0], [0, 2]))),
    "one mixed part of two": (
        "neither all black",
        at_least(MIDDLE, 1, [4], parts={"sizes": [[1, 3]]}),
    ),
    "a partner that is an accepted target": (
        "the other sign",
        at_least(XOR, 2, [1, 2], trade([0, 1], [1, 2]), connective="or"),
    ),
    "a negative multiple": ("at least once", xor_with(trade([0, 0], [], [1, -1]))),
    "cells equal but for overflow": (
        "trade 0 differ",
        at_least(NONE_OF_MANY, 1, [2**35], trade([0], [0], [2**29, 2**29])),
    ),
    "an accepted figure": ("is not rejected", xor_with(figures=(0, 1))),
    "a rejected figure": ("is not accepted", at_least(XOR, 1, [0], connective="or")),
    "an undefined figure": ("is not rejected", at_least(on("a", "a", "a"), 1, [0])),
    "an undefined partner": (
        "the other sign",
        at_least(on("x y", ["xor", "x", "y"], ["ge", "x", "y"]), 2, [0, 3], SWAP),
    ),
    "a partner that is a target": ("the other sign", xor_with(trade([0, 1], [0, 3]))),
    "a partner outside": ("outside the box", xor_with(trade([0, 1], [1, -2]))),
    "too few times": ("how often", xor_with(trade([0, 1], [1, 2], [1, 1, 1]))),
    "too many times": ("how often", xor_with(trade([0, 1], [1, 2], [1] * 5))),
    "an empty trade": ("needs some figures", xor_with(trade([], []))),
    "zero times": ("needs some figures", xor_with(trade([0, 1], [1, 2], [0] * 4))),
    "a place too high": ("not listed", xor_with(trade([0, 2], [1, 2]))),
    "a negative place": ("not listed", xor_with(trade([0, -1], [1, 2]))),
    "unequal numbers": ("trade 1 differ", xor_with(SWAP, trade([1], [1, 2]))),
    "unequal cells": ("trade 0 differ", xor_with(trade([0, 1], [1, 1]))),
    "equal but for overflow": (
        "trade 0 differ",
        xor_with(trade([0, 0, 0, 0, 0, 1], [1, 2], [*[hex(2**62)] * 4, 1, 1, 1, 1])),
    ),
    "no trade": ("lower bound: node 0", xor_with()),
    "a stronger claim": ("lower bound: node 0", xor_with(SWAP, least=3)),
}


def first_verdict(data):
    with suppress(InputError, Rejected):
        return bool(verified(data))
    return False


@table(ACCEPTED)
def test_both_checkers_accept(row):
    verified(row)
    assert second_verdict(row)


@table(REJECTED)
def test_both_checkers_reject(row):
    fails(Rejected, *row)
    assert not second_verdict(row[1])


@pytest.mark.parametrize(
    ("data", "ending"),
    [
        (xor_with(SWAP), "AND is [x ^ y] on cells x, y >= 2"),
        (ACCEPTED["xor as an OR"], "OR is [x ^ y] on cells x, y is between 0 and 2"),
        (ACCEPTED["an empty AND"], " = 0"),
    ],
)
def test_the_statement_in_words(data, ending):
    text = verified(data).text
    assert text.startswith("the least number of predicates of order <= 1 whose ")
    assert text.endswith(ending)


def test_a_rules_own_criteria_need_no_visit():
    verified(at_most(CHAMBERS, chamber(0), chamber(1)))
    fails(TooLarge, "try fewer", at_most(CHAMBERS, chamber(0), chamber(1, 14)))


@pytest.mark.parametrize("formula", [["ge", ["add", "a", "b"], 1], ["ne", ["add", "a", "b"], 0]])
@pytest.mark.parametrize("wrong", [[-300, 1, 1], [-1, 0, 1], [-1, 1, 0], [0, 1, 1], [1, -1, -1]])
def test_every_slab_is_compared(monkeypatch, formula, wrong):
    monkeypatch.setattr(slabs, "SLAB_POINTS", 900)
    retina = [{"name": "a", "size": 299}, {"name": "b", "size": 300}]
    predicate = {"retina": retina, "formula": formula}
    verified(at_most(predicate, [-2, 2, 3], [599, -1, -1]))
    fails(Rejected, "upper bound", at_most(predicate, wrong))
    fails(Rejected, "unit 2 rejects", at_most(predicate, [-2, 2, 3], [598, -1, -1]))


def test_a_promise_may_hold_in_the_first_slab_alone(monkeypatch):
    monkeypatch.setattr(slabs, "SLAB_POINTS", 1)
    verified(at_most(on("a b", "a", ["not", "b"]), [-1, 1, 0]))


def test_a_rule_of_too_many_cases_is_read_from_its_table():
    clauses = [["or", "a", ["ge", "b", -i]] for i in range(7)]
    verified(at_most(on("a b", ["and", "b", *clauses]), [-1, 0, 1]))


@pytest.mark.parametrize("seed", range(40))
def test_free_sets_are_those_of_a_plain_listing(seed):
    chance, count = Random(seed), 1 + seed % 8
    sizes = [min(count, chance.randint(2, 4)) for _ in range(chance.randrange(12))]
    conflicts = [chance.sample(range(count), size) for size in sizes]
    listed = [np.flatnonzero(column).tolist() for column in free_sets(count, conflicts).T]
    assert listed == second_checker.maximal_free_sets(count, list(map(set, conflicts)))


@pytest.mark.parametrize(
    "limit", ["FIGURES", "TRADES", "TRADE_COUNTS", "FREE_SETS", "HELD_MEMBERS", "LISTING_WORK"]
)
def test_a_lower_bound_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(costs, limit, 0)
    fails(TooLarge, "past the limit of 0", xor_with(SWAP))


def test_the_listing_stops_before_it_explodes(monkeypatch):
    monkeypatch.setattr(costs, "FREE_SETS", 2**8)
    with pytest.raises(TooLarge):
        free_sets(81, [(i, i + 1, 80) for i in range(0, 80, 2)])


def test_long_conflicts_are_refused_before_their_sets_are_made():
    with pytest.raises(TooLarge, match="250500 is past"):
        free_sets(1001, [[*range(500), 1000], [*range(500, 1000), 1000]])


def test_too_many_units_are_refused():
    fails(TooLarge, "units: 16385", at_most(XOR, *XOR_UNITS, *[[0, 0, 0]] * 16383))


def test_one_long_block_is_refused_before_its_tallies_are_made():
    predicate = {"retina": [{"name": "t", "size": 2**25}], "formula": "t"}
    fails(TooLarge, "tallies of half the members", at_most(predicate, [-2, 2]))


@pytest.mark.parametrize(
    ("predicate", "form", "error", "reason"),
    [(CHAMBERS, chamber(0), TooLarge, "try fewer"), (XOR, [0, 0, 0], Rejected, "lower bound")],
)
def test_the_lower_bound_comes_between_the_estimate_and_the_work(predicate, form, error, reason):
    both = at_most(predicate, form, lower=1)
    both["proof"] |= at_least(predicate, 1, [])["proof"]
    fails(error, reason, both)


def test_both_checkers_agree_on_mutated_certificates():
    stored = (STORED / f"dimension-{name}.json" for name in ("and", "or"))
    parents = [json.loads(path.read_text("utf-8")) for path in stored]
    chance, verdicts = Random(0), []
    changes = (alterations.number, alterations.number, alterations.entry)
    for parent, change, _ in itertools.product(parents, changes, range(40)):
        data = deepcopy(parent)
        parts = {key: data[key] for key in ("statement", "proof")}
        change(chance, parts)
        verdicts.append(first_verdict(data | parts))
        assert verdicts[-1] == second_verdict(data | parts), parts
    assert 5 < sum(verdicts) < len(verdicts) / 2
