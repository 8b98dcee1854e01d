"""The kind `weights`. An inequality is a tuple with a factor for each term, and a bound."""

import itertools
import math
from collections import deque

from tests.second_checker import orbit_rules
from tests.second_checker.order import UPPER, applied, shown
from tests.second_checker.predicates import exponents, predicate_of, term
from tests.second_checker.reductions import after_merges, restriction
from tests.second_checker.syntax import each, fields, integer, need, text
from tests.second_checker.upper import perceptron


def in_parts(predicate, parts):
    """The predicate on the parts, and each axis's sizes."""
    merges, sizes = fields(parts, merges=[], sizes=[])
    predicate = after_merges(predicate, merges)
    sizes = each(lambda own: each(integer, own), sizes)
    if not sizes:
        return predicate, []
    need([*map(sum, sizes)] == [*predicate.axes.values()], "the parts do not add up")
    named = [{f"p{i}_{j}": size for j, size in enumerate(own)} for i, own in enumerate(sizes)]
    retina = [{"name": name, "size": size} for own in named for name, size in own.items()]
    return restriction(predicate, retina, [["add", *own] for own in named]), sizes


def masks(predicate, k):
    return term(k, predicate.axes.values())


def linear(predicate, order, polynomial):
    """Both `tallied` and `halved` are judged at every point."""
    return perceptron(predicate, order, *fields(polynomial, "terms", "weights"))


WITNESSES = {
    **{name: UPPER[name] for name in ("perceptron", "sorted", "cover")},
    **dict.fromkeys(("tallied", "halved"), (linear, "polynomial")),
}


def attained(predicate, source, order, objective, upper):
    """The parts' sizes, and the weights but for the constant."""
    parts, witness = fields(source, "parts", "witness")
    predicate, _ = in_parts(predicate, parts)
    need(applied(WITNESSES, witness, predicate, order) <= order, "the order is too high")
    polynomial = witness.get("polynomial", witness)
    weights = predicate.weighted(polynomial["terms"], polynomial["weights"])
    constant = weights.pop((0,) * len(predicate.axes), 0)
    measures = {
        "sum": sum(masks(predicate, k) * abs(weight) for k, weight in weights.items()),
        "greatest": max(map(abs, weights.values()), default=0),
        "quota": abs(constant),
    }
    need(measures[objective] == upper, "another weight")
    return fields(parts, merges=[], sizes=[]), weights


def at_root(predicate, terms, figures, sizes):
    points = [predicate.point(number) for number in each(integer, figures)]
    need(len(set(points)) == len(points) and all(map(predicate.sign, points)), "bad figures")
    signs = map(predicate.sign, points)
    in_force = [
        (tuple(sign * term(k, t) for k in terms), int(sign < 0))
        for t, sign in zip(points, signs, strict=True)
    ]
    parts = [(axis, size) for axis, own in enumerate(sizes) for size in own]
    for i, (part, following) in enumerate(itertools.pairwise(parts)):
        if part == following:
            in_force.append((tuple(k[i] - k[i + 1] if sum(k) == 1 else 0 for k in terms), 0))
    return in_force


def form_of(predicate, terms, numbers, factors):
    named, factors = [predicate.point(n) for n in each(integer, numbers)], each(integer, factors)
    need(len(named) == len(factors) and set(named) <= set(terms), "a bad branch")
    pairs = list(zip(named, factors, strict=True))
    return tuple(masks(predicate, k) * sum(f for own, f in pairs if own == k) for k in terms)


def image(form, symmetry, terms):
    factors = dict(zip(terms, form, strict=True))
    return tuple(factors[orbit_rules.image(symmetry, k)] for k in terms)


def orbit(form, live, terms):
    forms = [form]
    for entry in forms:
        for symmetry in live:
            if image(entry, symmetry, terms) not in forms:
                forms.append(image(entry, symmetry, terms))
    return forms


def leaves(predicate, terms, nodes, in_force, live):
    """Take one subtree from the front of the nodes."""
    need(nodes and isinstance(node := nodes.popleft(), dict), "the tree ends early")
    if node.get("rule") != "branch":
        yield node, in_force
        return
    _, numbers, factors, cut = fields(node, "rule", "terms", "factors", "cut")
    form, cut = form_of(predicate, terms, numbers, factors), integer(cut)
    fixing = [symmetry for symmetry in live if image(form, symmetry, terms) == form]
    below = [(tuple(-factor for factor in form), -cut)]
    yield from leaves(predicate, terms, nodes, in_force + below, fixing)
    above = [(own, cut + 1) for own in orbit(form, live, terms)]
    yield from leaves(predicate, terms, nodes, in_force + above, live)


def excludes(node, in_force, counts, objective, most):
    rule, rows, multipliers = fields(node, "rule", "rows", "multipliers")
    rows, multipliers = each(integer, rows), each(integer, multipliers)
    need(rule == "leaf" and len(rows) == len(multipliers), "expected a leaf")
    need(all(0 <= row < len(in_force) for row in rows), "a row is not in force")
    need(all(multiplier > 0 for multiplier in multipliers), "a multiplier is not positive")
    used = [(*in_force[row], m) for row, m in zip(rows, multipliers, strict=True)]
    b = sum(bound * m for _, bound, m in used)
    constant, *c = (abs(sum(form[i] * m for form, _, m in used)) for i in range(len(counts)))
    holds = {
        "sum": not constant and all(b * n > most * x for n, x in zip(counts[1:], c, strict=True)),
        "greatest": not constant and b > most * sum(c),
        "quota": not any(c) and b > most * constant,
    }
    need(b > 0 and holds[objective], "a leaf is too weak")


def by_parity(node, in_force, counts, objective, most):
    _, rows, multipliers, *pair = fields(node, "rule", "rows", "multipliers", "floor", "ceiling")
    pair = each(integer, pair)
    need(objective == "sum" and all(0 <= row < len(in_force) for row in pair), "no parity")
    (form, value), ceiling = (in_force[row] for row in pair)
    need(form == (0, *counts[1:]) and ceiling == (tuple(-n for n in form), -value), "not fixed")
    need(value % 2 != most % 2, "the other parity")
    leaf = {"rule": "leaf", "rows": rows, "multipliers": multipliers}
    excludes(leaf, in_force, counts, objective, most - 1)


def pins(in_force, unknowns):
    for i in range(1, unknowns):
        unit = tuple(int(i == j) for j in range(unknowns))
        floors = {bound for form, bound in in_force if form == unit}
        ceilings = {-bound for form, bound in in_force if form == tuple(-x for x in unit)}
        need(floors & ceilings, "a weight is not pinned")


def tree(predicate, source, order, objective, most, unique):
    parts, figures, nodes, symmetries = fields(source, "parts", "figures", "nodes", symmetries=[])
    predicate, sizes = in_parts(predicate, parts)
    live = each(lambda symmetry: each(integer, symmetry), symmetries)
    need(all(j >= 0 for symmetry in live for j in symmetry), "a cell is negated")
    need(orbit_rules.are_symmetries(predicate, live), "no symmetry")
    caps = list(predicate.axes.values())
    need(not unique or not (live or parts.get("merges") or math.prod(caps) > 1), "not on cells")
    terms = exponents(caps, [1] * len(caps), order + 1)
    in_force = at_root(predicate, terms, figures, [] if live or unique else sizes)
    nodes, may_pin = deque(each(lambda node: node, nodes)), unique
    for node, own in leaves(predicate, terms, nodes, in_force, live):
        if may_pin and node == {"rule": "pinned"}:
            may_pin = False
            pins(own, len(terms))
        else:
            judge = by_parity if node.get("rule") == "parity" else excludes
            judge(node, own, [masks(predicate, k) for k in terms], objective, most)
    need(not nodes, "the tree goes on")


def check(statement, proof):
    defaults = {"needed": 0, "lower": 0, "upper": None, "objective": "sum", "unique": None}
    predicate, order, needed, lower, upper, objective, unique = fields(
        statement, "predicate", "order", **defaults
    )
    steps, trade, below, above, only, second = fields(
        proof,
        needed=[{"rule": "trivial"}],
        trade=[],
        lower=None,
        upper=None,
        unique=None,
        second=None,
    )
    predicate, (order, needed, lower) = (
        predicate_of(predicate),
        map(integer, (order, needed, lower)),
    )
    upper = None if upper is None else integer(upper)
    need(min(order, needed, lower) >= 0, "a negative number")
    need(max(order, needed) <= sum(predicate.axes.values()), "too high an order")
    need(text(objective) in ("sum", "greatest", "quota"), "another objective")
    stated = [lower > 0, upper is not None, unique is True, unique is False]
    need([own is not None for own in (below, above, only, second)] == stated, "a witness is amiss")
    need(unique is None or (type(unique) is bool and lower == upper), "the bounds do not meet")
    for claim, own in ((needed, steps), (2 if trade else 0, trade)):
        if claim:
            shown(predicate, "lower", hex(claim), own)
    present = [own for own in (above, second) if own is not None]
    solutions = [attained(predicate, own, order, objective, upper) for own in present]
    for (parts, weights), (other_parts, others) in itertools.pairwise(solutions):
        need(parts == other_parts and weights != others, "no second solution")
    if below is not None:
        tree(predicate, below, order, objective, lower - 1, unique=False)
    if only is not None:
        tree(predicate, only, order, objective, lower, unique=True)
