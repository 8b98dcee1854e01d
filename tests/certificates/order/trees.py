"""Steps of the rules for trees of lemmas, as JSON values; and formulas to try them on."""

from random import Random

from tests import random_predicates
from tests.certificates.cases import XOR_DUAL, built, dual, on

SIMPLIFY = {"rule": "simplify"}
BOTH_OR_NEITHER = dual({0: -1, 3: 1})  # for an AND or an OR of two cells
PARITY_OF_TWO = dual(XOR_DUAL)


def lemma(formula, order, *steps):
    return {"formula": formula, "order": order, "steps": steps}


def part(name, formula, low=0, high=1):
    return {"name": name, "formula": formula, "low": low, "high": high}


def gates(*lemmas):
    return {"rule": "gates", "lemmas": lemmas}


def lift(parts, order, *steps):
    return {"rule": "lift", "parts": parts, "order": order, "steps": steps}


def composition(names, lemmas, order, *steps):
    fields = {"names": list(names), "lemmas": lemmas, "order": order, "steps": steps}
    return {"rule": "composition", **fields}


def cascade(tests, order, *steps):
    return {"rule": "cascade", "tests": tests, "order": order, "steps": steps}


def logic(chance, names, depth):
    """Gates in many spellings, over arbitrary formulas here and there."""
    if depth == 0 or chance.random() < 0.1:
        return random_predicates.formula(chance, names, chance.choice([0, 0, 0, 0, 1, 2]))
    a, b, c = (logic(chance, names, depth - 1) for _ in range(3))
    comparison, constant = chance.choice(["eq", "ne", "lt", "le", "gt", "ge"]), chance.randint(0, 3)
    gate = chance.choice(["and", "or", "and", "or", "xor", "mul", "min", "max", "bitand", "bitor"])
    return chance.choice(
        [
            [gate, a, b],
            [gate, a, b, c],
            ["not", a],
            ["if", a, b, c],
            [comparison, a, b],
            [comparison, ["add", a, b, c], constant],
            [comparison, constant, ["add", a, b, c]],
            [comparison, ["if", a, b, c], constant],
            ["mod", ["add", a, b, c], 2],
            ["add", 1, ["mul", -1, a]],
        ]
    )


def random_formulas(count):
    chance = Random(0)
    for _ in range(count):
        cells = chance.choice(["a b c d e f", "a b c d e f", "a b c t=3"])
        names = [name[0] for name in cells.split()]
        yield built(on(cells, logic(chance, names, chance.randint(1, 3))))
