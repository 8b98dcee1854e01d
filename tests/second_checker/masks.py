"""The kind `masks`, from docs/format/masks.md."""

from itertools import combinations, product
from math import comb, prod

from tests.second_checker import hitting
from tests.second_checker.order import shown
from tests.second_checker.predicates import predicate_of
from tests.second_checker.reductions import after_merges
from tests.second_checker.syntax import TooLarge, each, fields, integer, need

MOST_CELLS = 8


def check(statement, proof):
    defaults = {"lower": 0, "upper": None, "basis": "mask", "order": None}
    predicate, lower, upper, basis, order = fields(statement, "predicate", **defaults)
    predicate, lower = predicate_of(predicate), integer(lower)
    order = sum(predicate.axes.values()) if order is None else integer(order)
    below, above = fields(proof, lower=None, upper=None)
    need(basis in ("mask", "parity") and order >= 0 and lower >= 0, "a bad statement")
    need((lower == 0) == (below is None) and (upper is None) == (above is None), "no witness")
    if above is not None:
        used_order, count = rule(UPPER, above)(predicate, basis, above)
        need(used_order <= order and count <= integer(upper), "the upper bound is not reached")
    if below is not None:
        proved = rule(LOWER, below)(predicate, basis, order, lower, below)
        need(proved >= lower, "the lower bound is not reached")


def rule(rules, witness):
    need(isinstance(witness, dict) and witness.get("rule") in list(rules), "no such rule")
    return rules[witness["rule"]]


def term_value(basis, term, figure):
    """Both are sets of cells."""
    return int(term <= figure) if basis == "mask" else (-1) ** len(term - figure)


def subsets(count):
    """By rising number."""
    if count > MOST_CELLS:
        raise TooLarge("the figures")
    return [frozenset(j for j in range(count) if number >> j & 1) for number in range(2**count)]


def polynomial(predicate, basis, witness):
    _, parts, terms, weights = fields(witness, "rule", "parts", "terms", "weights")
    merges, sizes = fields(parts, merges=[], sizes=[])
    predicate = after_merges(predicate, merges)
    blocks = list(predicate.axes.values())
    sizes = each(lambda own: each(integer, own), sizes) or [[size] for size in blocks]
    need([sum(own) for own in sizes] == blocks, "the parts are not the blocks")
    parts = [(axis, size) for axis, own in enumerate(sizes) for size in own]
    need(all(size > 0 for _, size in parts), "an empty part")
    in_parts = predicate._replace(axes={place: size for place, (_, size) in enumerate(parts)})
    weight_of = in_parts.weighted(terms, weights)
    if max(blocks, default=0) > 2 * MOST_CELLS:
        raise TooLarge("a block")

    def layer(size, k, t):
        black = frozenset(range(t))
        return sum(term_value(basis, set(own), black) for own in combinations(range(size), k))

    defined = False
    for t in in_parts.box():
        counts = [0] * len(blocks)
        for (axis, _), black in zip(parts, t, strict=True):
            counts[axis] += black
        sign = predicate.sign(counts)
        value = sum(
            w * prod(map(layer, in_parts.axes.values(), k, t)) for k, w in weight_of.items()
        )
        is_tie_allowed = basis == "mask" and sign == 1
        need(sign == 0 or sign * value > 0 or (is_tie_allowed and value == 0), "a wrong sign")
        defined |= sign != 0
    need(defined, "the promise holds nowhere")
    counted = [k for k in weight_of if any(k) or basis == "parity"]
    count = sum(prod(map(comb, in_parts.axes.values(), k)) for k in counted)
    return max(map(sum, weight_of), default=0), count


def all_terms(predicate, basis, witness):
    _, merges, order, steps = fields(witness, "rule", "merges", "order", "steps")
    predicate = after_merges(predicate, merges)
    order, cells = shown(predicate, "upper", order, steps), sum(predicate.axes.values())
    sizes = range(1 if basis == "mask" else 0, min(order, cells) + 1)
    return order, sum(comb(cells, size) for size in sizes)


def higher_order(predicate, basis, order, lower, witness):
    shown(predicate, "lower", hex(order + 1), fields(witness, "rule", "steps")[1])
    return lower


def changing(predicate, point):
    """The axes on which one more black cell changes the outcome, and their white cells."""
    whites = {}
    for axis, size in enumerate(predicate.axes.values()):
        neighbour = [t + (place == axis) for place, t in enumerate(point)]
        if point[axis] < size and predicate.sign(point) * predicate.sign(neighbour) == -1:
            whites[axis] = size - point[axis]
    return whites


def sensitive(predicate, basis, order, lower, witness):
    _, merges, point, depth = fields(witness, "rule", "merges", "point", depth=1)
    predicate, depth = after_merges(predicate, merges), integer(depth)
    need(basis == "mask" and depth >= 1, "the wrong basis, or no depth")
    point, total = predicate.point(integer(point)), 0
    for axis, whites in changing(predicate, point).items():
        for added in range(1, min(depth, whites) + 1):
            ahead = [t + added * (place == axis) for place, t in enumerate(point)]
            if predicate.sign(ahead) != (-1) ** added * predicate.sign(point):
                break
            total += comb(whites, added)
    return total


def layer(predicate, basis, order, lower, witness):
    _, merges, point, axis = fields(witness, "rule", "merges", "point", "axis")
    predicate, axis = after_merges(predicate, merges), integer(axis)
    point = predicate.point(integer(point))
    need(basis == "mask" and axis in changing(predicate, point), "no change on that axis")
    n, b = list(predicate.axes.values())[axis], point[axis]
    most_served = max(k * comb(n - k, b + 1 - k) for k in range(1, b + 2) if k <= order or k == 1)
    return -(-(b + 1) * comb(n, b + 1) // most_served)


def subcube_signs(predicate, subcube):
    """The sign of each figure, by number."""
    merges, base, free = fields(subcube, "merges", "base", "free")
    predicate, free = after_merges(predicate, merges), each(integer, free)
    base, sizes = predicate.point(integer(base)), list(predicate.axes.values())
    need(len(free) == len(sizes), "not one number for each axis")
    need(all(0 <= f <= n - t for f, n, t in zip(free, sizes, base, strict=True)), "no room")
    if sum(free) > MOST_CELLS:
        raise TooLarge("the subcube")
    axes = [axis for axis, count in enumerate(free) for _ in range(count)]
    return [
        predicate.sign([t + sum(axes[j] == axis for j in figure) for axis, t in enumerate(base)])
        for figure in subsets(len(axes))
    ]


def shifts(predicate, basis, order, lower, witness):
    signs = subcube_signs(predicate, fields(witness, "rule", "subcube")[1])
    need(basis == "parity" and any(signs), "the wrong basis, or no promise")
    every = range(len(signs))
    keeping = sum(not {1, -1} <= {signs[x] * signs[x ^ d] for x in every} for d in every)
    return min(k for k in range(1, MOST_CELLS + 2) if 2 * len(signs) <= keeping * 2**k)


def duals(predicate, basis, order, lower, witness):
    names = ("rule", "subcube", "duals", "refutation")
    _, subcube, listed, refutation, symmetries = fields(witness, *names, symmetries=[])
    signs = subcube_signs(predicate, subcube)
    figures = subsets(len(signs).bit_length() - 1)
    terms = [term for term in figures if len(term) <= order and (term or basis == "parity")]
    rows = [
        [sign * side * term_value(basis, term, figure) for term, side in product(terms, (1, -1))]
        for sign, figure in zip(signs, figures, strict=True)
    ]
    elements, sets = range(2 * len(terms)), []
    for numbers, times in each(lambda dual: fields(dual, "figures", "times"), listed):
        numbers, times = each(integer, numbers), each(integer, times)
        need(len(numbers) == len(times) > 0 and min(times) > 0, "bad multipliers")
        need(all(0 <= x < len(signs) and signs[x] for x in numbers), "a bad figure")
        pairs = list(zip(numbers, times, strict=True))
        need(basis == "parity" or not sum(m * signs[x] for x, m in pairs), "the constant is left")
        sets.append({e for e in elements if sum(m * rows[x][e] for x, m in pairs) > 0})

    def permuted(move):
        return {
            (*(row[e] for e in move), sign if basis == "mask" else 0)
            for sign, row in zip(signs, rows, strict=True)
            if sign
        }

    symmetries = each(lambda move: each(integer, move), symmetries)
    for move in symmetries:
        need(sorted(move) == list(elements) and permuted(move) == permuted(elements), "no symmetry")
    hitting.at_least(sets, len(elements), lower, refutation, symmetries)
    return lower


UPPER = {"polynomial": polynomial, "all": all_terms}
LOWER = {
    "order": higher_order,
    "sensitive": sensitive,
    "layer": layer,
    "shifts": shifts,
    "duals": duals,
}
