"""The search against the oracle, the second checker and itself.

tests/hunts/searches.py runs more and larger cases.
"""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest

import proofs
from certificates.checker import to_data
from certificates.codec import decode
from certificates.meaning.predicate import Predicate
from tests import oracle, random_predicates, second_checker
from tests.random_predicates import SHAPES, cells


def searched(source, engine="auto"):
    """The order that the product finds, once the second checker has accepted its certificate."""
    result = proofs.order(decode(source, Predicate), engine=engine, time_limit=120)
    assert result.settled, (result.obstacle, source)
    second_checker.check(json.dumps(to_data(result.verified.certificate)))
    return result.order


def rewritten(source, retina, values):
    def put(formula):
        if isinstance(formula, list):
            return formula if formula[0] == "integer" else [formula[0], *map(put, formula[1:])]
        return values.get(formula, formula)

    return {
        "retina": retina,
        "formula": put(source["formula"]),
        "given": put(source.get("given", 1)),
    }


def disguises(chance, source):
    """Predicates of the same order."""
    axes = second_checker.axes_of(source["retina"])
    shuffled = [{"name": name, "size": axes[name]} for name in chance.sample(list(axes), len(axes))]
    flipped = chance.sample(list(axes), chance.randint(1, len(axes)))
    return {
        "permuted": rewritten(source, shuffled, {}),
        "cells negated": rewritten(
            source, source["retina"], {a: ["add", axes[a], ["mul", -1, a]] for a in flipped}
        ),
        "output negated": source | {"formula": ["not", source["formula"]]},
    }


def drawn(shape, count, points=64):
    return [
        random_predicates.predicate(Random(f"{shape.__name__} {seed}"), shape, points)
        for seed in range(count)
    ]


every_shape = pytest.mark.parametrize("shape", SHAPES)


@every_shape
def test_the_order_is_the_oracles(shape):
    sources = drawn(shape, 40)
    orders = list(map(oracle.order, sources))
    assert list(map(searched, sources)) == orders
    assert len(set(orders)) >= 3


@every_shape
def test_the_engines_agree(shape):
    for source in drawn(shape, 8, 32):
        assert searched(source, "z3") == searched(source), source


@every_shape
def test_permuting_and_negating_keep_the_order(shape):
    for seed, source in enumerate(drawn(shape, 8, 128)):
        order = searched(source)
        for how, disguised in disguises(Random(seed), source).items():
            assert searched(disguised) == order, (how, source)


def test_a_block_has_the_order_of_its_cells():
    for seed in range(30):
        source = random_predicates.predicate(Random(seed), random_predicates.inequalities, 16, 3)
        axes = second_checker.axes_of(source["retina"])
        parts = {name: [f"{name}_{i}" for i in range(size)] for name, size in axes.items()}
        retina = [{"name": name} for names in parts.values() for name in names]
        spelled = rewritten(
            source, retina, {name: ["add", *names] for name, names in parts.items()}
        )
        assert oracle.order(spelled) == searched(source) == searched(spelled), source


@pytest.mark.parametrize("engine", ["auto", "z3"])
def test_all_predicates_on_three_cells(engine):
    sources = [
        {"retina": cells(3), "formula": ["table", bits, "x0", "x1", "x2"]} for bits in range(256)
    ]
    orders = [searched(source, engine) for source in sources]
    assert Counter(orders) == {0: 2, 1: 102, 2: 150, 3: 2}
    assert orders == list(map(oracle.order, sources))


def test_on_one_block_the_oracle_counts_changes_of_sign():
    for signs in product((-1, 0, 1), repeat=6):
        defined = list(filter(None, signs))
        changes = (
            sum(defined[i] != defined[i - 1] for i in range(1, len(defined))) if defined else None
        )
        assert oracle.order_of_signs((5,), signs) == changes


def test_the_random_formulas_use_every_operator():
    text = json.dumps(drawn(random_predicates.any_formula, 40))
    assert [
        name for name in [*second_checker.MEANINGS, "integer"] if f'["{name}"' not in text
    ] == []


def test_a_dual_with_tiny_multipliers():
    """Floating point underrates the rank of this predicate's rows at degree 2."""
    picture = ["connected", 3, "x5", "x0", "x1", 0, "x7", "x4", "x6", 1, "x3", "x9", "x2", "x8"]
    assert searched({"retina": cells(10), "formula": ["not", picture]}) == 3
