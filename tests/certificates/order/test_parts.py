"""Lifts and compositions: what is accepted, and the reason given when one condition is broken."""

import json

import pytest

from certificates.errors import Rejected, TooLarge
from tests import second_checker
from tests.certificates.cases import (
    TRIVIAL,
    above,
    alternating,
    below,
    dual,
    fails,
    merge,
    on,
    perceptron,
    roots,
    table,
    verified,
)
from tests.certificates.order.trees import (
    BOTH_OR_NEITHER,
    PARITY_OF_TWO,
    composition,
    gates,
    lemma,
    lift,
    part,
)

AB, CD, BC = ["and", "a", "b"], ["and", "c", "d"], ["and", "b", "c"]
PAIRS = ["add", AB, CD]
ONE_PAIR = on("a b c d e", ["eq", PAIRS, 1])
PEAK = roots(-1, 0, 1)
SIGNED = ["add", "a", ["mul", -1, "b"]]
LEVEL = on("a=3 b=3", ["eq", "a", "b"])
PRODUCT = on("a b c d", ["xor", AB, CD])
AB_LEMMA, CD_LEMMA = lemma(AB, 1, BOTH_OR_NEITHER), lemma(CD, 1, BOTH_OR_NEITHER)
ODD, ODD_TOO = ["xor", "a", "b"], ["xor", "c", "d"]
ODD_LEMMA = lemma(ODD, 2, PARITY_OF_TWO)
BOTH_ODD = on("a b c d", ["and", ODD, ODD_TOO])
UNEQUAL = on("a b c d", ["and", ODD, CD])


def one_pair(*parts, order=2, bound=4):
    return below(ONE_PAIR, bound, lift(parts, order, PEAK))


def product(*lemmas, names="pq", order=2, bound=2, predicate=PRODUCT):
    return above(predicate, bound, composition(names, lemmas, order, PARITY_OF_TWO))


def implied(*relations, polynomial=None):
    """As a - c is at most 2 more than b - c, the second test adds nothing to the first."""
    gaps = [part(name, ["add", own, ["mul", -1, "c"]], -2, 2) for name, own in ("pa", "qb")]
    step = lift(gaps, 1, perceptron(polynomial or {0: -4, 1: 1})) | {"relations": relations}
    formula = ["and", ["ge", gaps[0]["formula"], 2], ["ge", gaps[1]["formula"], 0]]
    return below(on("a=2 b=2 c=2", formula), 1, step)


def nested(levels):
    step = gates()
    for _ in range(levels):
        step = gates(lemma(AB, 2, step))
    return step


ACCEPTED = {
    "lift: a count from 0 keeps its plain name": below(
        on("a b c d", ["or", AB, CD]),
        2,
        lift([part("p", AB), part("q", CD)], 1, gates(lemma(["or", "p", "q"], 1, gates()))),
    ),
    "lift: a relation": implied(["add", "q", ["mul", -1, "p"], 2], "p"),
    "lift: a sum of pairs": one_pair(part("p", PAIRS, 0, 2)),
    "lift: the gap of a comparison": below(
        LEVEL, 2, lift([part("p", SIGNED, -3, 3)], 2, roots(-1, 2, 3))
    ),
    "lift: a cell stays outside": below(
        on("a b c", ["or", AB, "c"]), 2, lift([part("p", AB)], 1, gates())
    ),
    "lift: the promise is lifted too": below(
        on("a b c d", ["eq", PAIRS, 1], ["lt", PAIRS, 2]),
        2,
        lift([part("p", PAIRS, 0, 2)], 1, roots(-1, 0)),
    ),
    "composition: an XOR adds": product(AB_LEMMA, CD_LEMMA),
    "composition: a cell counts 1": above(
        on("a b c", ["xor", ["ne", "a", "b"], "c"]),
        3,
        composition("p", [lemma(["ne", "a", "b"], 2, PARITY_OF_TWO)], 2, PARITY_OF_TWO),
    ),
    "composition: a block's cells count 1 each": above(
        on("a b t=2", ["mod", ["add", ODD, "t"], 2]),
        4,
        composition("p", [ODD_LEMMA], 3, merge(u="pt"), dual(alternating(3))),
    ),
    "composition: orders multiply": above(
        BOTH_ODD,
        2,
        composition("pq", [ODD_LEMMA, lemma(ODD_TOO, 2, PARITY_OF_TWO)], 1, BOTH_OR_NEITHER),
    ),
}
REJECTED = {
    "lift: a relation may be zero": (
        "premise 1",
        implied(["add", "q", ["mul", -1, "p"], 2], polynomial={0: -43, 1: 10, 5: 1}),
    ),
    "lift: a relation just fails": ("relation 1 is neg", implied(["add", "p", -1])),
    "lift: cells outside have degree 1": (
        "it proves 1",
        below(
            on("a b", ["or", "a", ["and", "b", 0]]),
            0,
            lift([part("p", ["and", "b", 0])], 1, gates()),
        ),
    ),
    "composition: a name too many": ("have 3 names", product(AB_LEMMA, CD_LEMMA, names="pqr")),
    "lift: a relation is needed": ("premise 1", implied()),
    "lift: a false relation": ("relation 2 is neg", implied(0, ["add", "q", ["mul", -1, "p"], 1])),
    "lift: a relation is not linear": ("not linear", implied(["mul", "p", "q"])),
    "lift: the degrees multiply": ("it proves 4", one_pair(part("p", PAIRS, 0, 2), bound=3)),
    "lift: the outer order": ("premise 1", one_pair(part("p", PAIRS, 0, 2), order=1)),
    "lift: a negative order": ("premise 1", one_pair(part("p", PAIRS, 0, 2), order=-1)),
    "lift: no parts": ("no parts", one_pair()),
    "lift: too high": ("may leave 0..1", one_pair(part("p", PAIRS, 0, 1))),
    "lift: too low": ("may leave 1..2", one_pair(part("p", PAIRS, 1, 2))),
    "lift: an old name": ("distinct names", one_pair(part("e", PAIRS, 0, 2))),
    "lift: one name twice": ("distinct names", one_pair(part("p", AB), part("p", CD))),
    "lift: one part twice": ("repeated", one_pair(part("p", AB), part("q", AB))),
    "lift: a foreign part": ("part 2 is no operation", one_pair(part("p", AB), part("q", BC))),
    "lift: a bare name": ("part 1 is no operation", one_pair(part("p", "a"))),
    "lift: the greatest degree counts": (
        "it proves 2",
        below(
            on("a b c", ["or", ["not", "c"], AB]),
            1,
            lift([part("p", ["not", "c"]), part("q", AB)], 1, gates()),
        ),
    ),
    "lift: from below": ("no witness", above(ONE_PAIR, 1, lift([part("p", AB)], 1, TRIVIAL))),
    "composition: the sum": ("it proves 2", product(AB_LEMMA, CD_LEMMA, bound=3)),
    "composition: the outer order": ("premise 1", product(AB_LEMMA, CD_LEMMA, order=3)),
    "composition: an inner order": (
        "premise 3",
        product(AB_LEMMA, lemma(CD, 2, BOTH_OR_NEITHER), bound=3),
    ),
    "composition: parts share a cell": (
        "shares 'b'",
        product(AB_LEMMA, lemma(BC, 1, BOTH_OR_NEITHER), predicate=on("a b c", ["xor", AB, BC])),
    ),
    "composition: a cell also stands outside": (
        "shares 'a'",
        product(AB_LEMMA, names="p", predicate=on("a b", ["xor", AB, "a"])),
    ),
    "composition: the promise sees a cell": (
        "shares 'a'",
        product(AB_LEMMA, CD_LEMMA, predicate=on("a b c d", ["xor", AB, CD], ["not", "a"])),
    ),
    "composition: a part may be constant": (
        "at least 1",
        product(AB_LEMMA, lemma(CD, 0, TRIVIAL), bound=1),
    ),
    "composition: a negative order": ("at least 1", product(AB_LEMMA, CD_LEMMA, order=-1, bound=1)),
    "composition: no outer order": ("at least 1", product(AB_LEMMA, CD_LEMMA, order=0, bound=0)),
    "composition: a name short": ("2 lemmas have 1 names", product(AB_LEMMA, CD_LEMMA, names="p")),
    "composition: a part is no bit": (
        "may leave 0..1",
        product(lemma(PAIRS, 1, TRIVIAL), names="p", predicate=ONE_PAIR),
    ),
    "composition: the least order counts": (
        "it proves 1",
        above(UNEQUAL, 2, composition("pq", [ODD_LEMMA, CD_LEMMA], 1, BOTH_OR_NEITHER)),
    ),
    "composition: an outside cell comes first": (
        "it proves 1",
        above(on("a b c", ["and", ODD, "c"]), 2, composition("p", [ODD_LEMMA], 1, BOTH_OR_NEITHER)),
    ),
}


@table(ACCEPTED)
def test_accepted(row):
    verified(row)
    second_checker.check(json.dumps(row))


@table(REJECTED)
def test_rejected(row):
    reason, data = row
    fails(Rejected, reason, data)
    with pytest.raises(second_checker.Refused):
        second_checker.check(json.dumps(data))


def test_a_tree_may_be_neither_too_deep_nor_too_wide():
    verified(below(on("a b", AB), 2, nested(32)))
    fails(TooLarge, "levels of lemmas", below(on("a b", AB), 2, nested(33)))
    wide = gates(*[lemma(AB, 2, TRIVIAL)] * (2**12 + 1))
    fails(TooLarge, "lemmas in a proof", below(on("a b", AB), 2, wide))
