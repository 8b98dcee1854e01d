"""Mutated certificates of the kind `theorem`, judged by instantiating them at many sizes.

    python -m tests.hunts.theorems [ROUNDS]

Half of the mutants get new trees from the product's prover, so that they reach the rules' lemmas.
The judge reads the JSON itself, and shares no code with the product.
"""

import json
import operator
import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from itertools import pairwise, product
from math import prod

import z3

from certificates import checker
from certificates.errors import InputError, Rejected
from certificates.theorem import statement as kind
from certificates.theorem.cases import Evident
from smt.theorems.prover import tree_for
from smt.theorems.search import outcomes
from symbolic.statements.reading import read_statement
from tests.hunts.alterations import places

ORIGINALS = [
    "for n >= 1: order(t % 3 == 0, t=n) == 2*(n//3) + (n % 3 > 0)",
    "for n >= 2, k in 1..n-1: order(t == k, t=n) == 2",
    "for n >= 1: order(t % 2 == 1 and t < 20, t=n) == n",
    "for n >= 1: order((a - b) % 2 == 1, a=n, b=n) == 2*n",
    "for n >= 2: order(a == 2*b, a=n, b=n) == 2",
    "for n >= 1: order((a > 0) ^ (b % 2 == 1), a=n, b=n) == n + 1",
    "for n >= 2: order((a > b) ^ (b > 0), a=n, b=n) == 2",
    "for n >= 1: order(a > 0 and b > 0, a=n, b=n) == 2 - (n == 1)",
    "for m >= 1: order(all(t[i] > 0 for i in range(m)), t=4*m*m) == m",
    "for m >= 1: order(any(x[i] != y[i] for i in range(m))) == 2",
    "for m >= 1: order(xor(x[i] and y[i] for i in range(m))) == m",
    "for n in 1..3, k in 0..n: order(a + b > k, a=n, b=1) == 1",
    "for n >= 0, k in 1..3: n*k % 2 <= n",
]
NEAR = 40  # values of a parameter that are tried from its least, and around each constant
MOST_POINTS, MOST_COUNTS, MOST_VALUES = 27, 3000, 400

FOLDS = {"add": operator.add, "mul": operator.mul, "xor": operator.xor, "min": min, "max": max}
PLAIN = {
    "div": operator.floordiv,
    "not": operator.not_,
    **{name: getattr(operator, name) for name in ["mod", "pow", "abs", "eq", "ne"]},
    **{name: getattr(operator, name) for name in ["lt", "le", "gt", "ge"]},
}
KIN = [
    [*FOLDS, "and", "or"],
    ["eq", "ne", "lt", "le", "gt", "ge"],
    ["div", "mod", "pow"],
    ["all", "any", "xor"],
    ["lift", "restriction"],
    ["sum", "product", "perceptron"],
    list("nmkstabixy"),
]


def value(formula, names):
    if not isinstance(formula, list):
        return names[formula] if isinstance(formula, str) else formula
    name, *operands = formula
    values = (value(operand, names) for operand in operands)
    if name in ("and", "or"):
        return int((all if name == "and" else any)(values))
    if name == "if":
        return value(operands[1] if next(values) else operands[2], names)
    return int(reduce(FOLDS[name], values) if name in FOLDS else PLAIN[name](*values))


def order(family, names):
    """None if the member is too large to judge."""
    sizes = {block["name"]: value(block.get("size", 1), names) for block in family["retina"]}
    copies = family.get("copies", {"join": "all", "count": 1})
    count = value(copies["count"], names)
    assert min([count, *sizes.values()]) >= 0, "the statement is false: a size is negative"
    if count > 8:
        return None
    axes = [size + 1 for size in sizes.values()] * count
    if prod(axes) > (MOST_COUNTS if len(axes) == 1 else MOST_POINTS):
        return None
    join = {"all": all, "any": any, "xor": lambda truths: sum(truths) % 2}[copies["join"]]
    table = []
    for point in product(*map(range, axes)):
        each = [
            names | dict(zip(sizes, point[i * len(sizes) :], strict=False)) for i in range(count)
        ]
        if all(value(family.get("given", 1), own) for own in each):
            table.append((point, bool(join([value(family["formula"], own) != 0 for own in each]))))
    if len(axes) == 1:
        return sum(a != b for (_, a), (_, b) in pairwise(table))
    return least_degree(tuple(axes), tuple(table))


@cache
def least_degree(axes, table):
    for degree in range(sum(axes) + 1):
        terms = [powers for powers in product(*map(range, axes)) if sum(powers) <= degree]
        solver = z3.SolverFor("QF_LRA")
        script = [f"(declare-const w{j} Real)" for j in range(len(terms))]
        for point, holds in table:
            row = " ".join(f"(* {prod(map(pow, point, p))} w{j})" for j, p in enumerate(terms))
            script.append(f"(assert (>= (+ {row}) 0))" if holds else f"(assert (< (+ {row}) 0))")
        solver.from_string("".join(script))
        if solver.check() == z3.sat:
            return degree
    raise AssertionError("every predicate has an order")


def some_values(parameters, constants, earlier):
    if not parameters:
        yield earlier
        return
    first, *rest = parameters
    low, high = (value(first[end], earlier) if end in first else None for end in ("low", "high"))
    start = -NEAR if low is None else low
    near = {*range(start, start + NEAR), *(c + d for c in constants for d in (-1, 0, 1, 2))}
    for own in sorted(near):
        if (low is None or own >= low) and (high is None or own <= high):
            yield from some_values(rest, constants, earlier | {first["name"]: own})


def judge(statement):
    """The number of instances at which it was seen to be true."""
    seen = 0
    for sentence in statement["sentences"]:
        constants = [holder[key] for holder, key in places(sentence) if type(holder[key]) is int]
        listed = some_values(sentence["parameters"], constants, {})
        for _, names in zip(range(MOST_VALUES), listed, strict=False):
            if not value(sentence.get("condition", 1), names):
                continue
            orders = [order(own["family"], names) for own in sentence.get("measures", [])]
            if None not in orders:
                known = names | {f"#{place}": own for place, own in enumerate(orders)}
                assert value(sentence["claim"], known), f"the statement is false at {names}"
                seen += 1
    return seen


@cache
def original(text):
    *_, last = outcomes(read_statement(text))
    return json.dumps(checker.to_data(last.certificate))


def mutate(chance, data, in_trees):
    arguments = data["proof"]["arguments"]
    lemmas = [lemma for argument in arguments for lemma in argument.get("lemmas", [])]
    wholes = [data["statement"], data["proof"]]
    if not in_trees:
        wholes = [data["statement"], *(lemma["by"] for lemma in lemmas)]
    holder, key = chance.choice([*places(chance.choice(wholes))])
    old = holder[key]
    if type(old) is int:
        holder[key] = chance.choice([old + 1, old - 1, -old, 2 * old, 0])
    elif isinstance(old, str):
        holder[key] = chance.choice(next((kin for kin in KIN if old in kin), [old]))
    elif isinstance(old, list) and old and isinstance(old[0], str):
        holder[key] = chance.choice([["not", old], ["add", old, 1], old[-1]])
    elif isinstance(old, list) and old and chance.random() < 0.5:
        old.append(json.loads(json.dumps(chance.choice(old))))
    else:
        del holder[key]


def with_new_trees(data, chance):
    """The strongest claim that the lemmas seem to give is sometimes put in place of the old one."""
    certificate = checker.from_data(data)
    sentence, argument = certificate.statement.sentences[0], certificate.proof.arguments[0]
    kind.require_sentence(sentence)
    lemmas, facts = [], []
    for lemma in argument.lemmas:
        proved = kind.bounds(sentence.measures[0].family, lemma.by, sentence.names)
        goals = (kind.guarded(sentence, lemma.guard, one) for one in proved.conditions)
        lemmas.append(replace(lemma, trees=tuple(tree_for(goal) or Evident() for goal in goals)))
        facts.append(kind.fact(lemma, proved))
    if facts and chance.random() < 0.7:
        sentence, argument = (
            replace(sentence, claim=("and", *facts)),
            replace(argument, instances=()),
        )
    settled = sorted(instance.values for instance in argument.instances)
    argument = replace(
        argument,
        lemmas=tuple(lemmas),
        defined=tree_for(kind.measures_are_defined(sentence)),
        conclusion=tree_for(kind.claim_follows(sentence, settled, facts)),
    )
    forged = checker.Certificate(kind.Statement((sentence,)), kind.Proof((argument,)))
    return checker.to_data(forged)


def hunt(rounds):
    tally, faults = Counter(), []
    for seed in range(rounds):
        chance = random.Random(seed)
        data, keeps_trees = json.loads(original(chance.choice(ORIGINALS))), seed % 2
        for _ in range(chance.choice([1, 1, 2])):
            with suppress(LookupError):
                mutate(chance, data, keeps_trees)
        if not keeps_trees:
            with suppress(InputError, Rejected, LookupError):
                data = with_new_trees(data, chance)
        try:
            checker.verify_data(data)
            tally["true" if judge(data["statement"]) else "too large to judge"] += 1
        except (InputError, Rejected):
            tally["rejected"] += 1
        except Exception as error:
            faults.append(f"seed {seed}: {error!r}: {json.dumps(data['statement'])}")
    return tally, faults


if __name__ == "__main__":
    tally, faults = hunt(int(sys.argv[1]) if sys.argv[1:] else 5000)
    print(dict(tally), *faults, sep="\n")
    sys.exit(bool(faults))
