"""A second checker for `order` and `agreement`, written from docs/format.md.

It shares no code with the first. It enumerates wherever the first reasons with intervals, so it
accepts all that the first does, but only on small boxes.

    python tests/second_checker.py FILE...
"""

import itertools
import json
import math
import operator
import re
import sys
import unicodedata
from collections import deque, namedtuple
from fractions import Fraction
from functools import reduce
from pathlib import Path

MOST_POINTS = 200_000
MOST_BITS = 100_000


class Refused(Exception):
    """The file is malformed, or its witness fails."""


class TooLarge(Exception):
    """This checker cannot say."""


def need(condition, reason):
    if not condition:
        raise Refused(reason)


# Syntax


def without_repeats(pairs):
    need(len({key for key, _ in pairs}) == len(pairs), "a key stands twice")
    return dict(pairs)


def fields(value, *required, **defaults):
    """The values of an object's fields, in the order given."""
    need(isinstance(value, dict), "expected an object")
    need(
        set(required) <= set(value) <= {*required, *defaults},
        f"expected the fields {[*required, *defaults]}",
    )
    return [value[key] for key in required] + [
        value.get(key, default) for key, default in defaults.items()
    ]


def integer(value):
    if isinstance(value, str) and re.fullmatch("-?0x[0-9a-f]+", value):
        return int(value, 16)
    need(type(value) is int and abs(value) <= 2**53, "expected an integer")
    return value


def text(value):
    need(isinstance(value, str), "expected text")
    return value


def each(read, values):
    need(isinstance(values, list), "expected a list")
    return [read(value) for value in values]


# Formulas: an int, a name, or a tuple (operator, operand, ...)

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def pieces(places, moves):
    left, found = set(places), []
    while left:
        piece = [left.pop()]
        for x, y in piece:
            near = left & {(x + dx, y + dy) for dx, dy in moves}
            left -= near
            piece.extend(near)
        found.append(set(piece))
    return found


def laid_out(width, cells):
    return {(i % width, i // width): cell for i, cell in enumerate(cells)}


def components(width, *cells):
    return len(pieces([place for place, cell in laid_out(width, cells).items() if cell], SIDES))


def holes(width, *cells):
    white = pieces(
        [place for place, cell in laid_out(width, cells).items() if not cell], SIDES + CORNERS
    )
    return sum(
        all(0 < x < width - 1 and 0 < y < len(cells) // width - 1 for x, y in piece)
        for piece in white
    )


def power(base, exponent):
    if abs(base) > 1 and base.bit_length() * exponent > MOST_BITS:
        raise TooLarge("a power")
    return base**exponent


FOLDS = {
    "add": lambda *values: sum(values),
    "mul": lambda *values: math.prod(values),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "bitand": lambda *values: reduce(operator.and_, values),
    "bitor": lambda *values: reduce(operator.or_, values),
    "xor": lambda *values: reduce(operator.xor, values),
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
}
PICTURES = {
    "components": components,
    "connected": lambda *values: components(*values) <= 1,
    "holes": holes,
    "euler": lambda *values: components(*values) - holes(*values),
}
FIXED = {
    "not": (1, operator.not_),
    "abs": (1, abs),
    **{name: (2, getattr(operator, name)) for name in ("eq", "ne", "lt", "le", "gt", "ge", "mod")},
    "div": (2, operator.floordiv),
    "pow": (2, power),
    "if": (3, lambda test, yes, no: yes if test else no),
}
MEANINGS = {
    **FOLDS,
    **PICTURES,
    **{name: meaning for name, (_, meaning) in FIXED.items()},
    "table": lambda table, *cells: table >> sum(2**i for i, cell in enumerate(cells) if cell) & 1,
}


def value(formula, counts):
    if isinstance(formula, tuple):
        return int(MEANINGS[formula[0]](*(value(operand, counts) for operand in formula[1:])))
    return counts[formula] if isinstance(formula, str) else formula


def names_in(formula):
    if isinstance(formula, tuple):
        return set().union(*map(names_in, formula[1:]))
    return {formula} if isinstance(formula, str) else set()


def points(ranges):
    if math.prod(span.stop - span.start for span in ranges) > MOST_POINTS:
        raise TooLarge("a box")
    return itertools.product(*ranges)


def values_over(formula, spans):
    """Every value that a formula takes while each name runs over its span."""
    names = sorted(names_in(formula))
    return {
        value(formula, dict(zip(names, t, strict=True)))
        for t in points([spans[name] for name in names])
    }


def spans_of(axes):
    return {name: range(size + 1) for name, size in axes.items()}


def formula_in(axes, source):
    if isinstance(source, str):
        need(source in axes, "an unknown name")
        return source
    if not isinstance(source, list):
        return integer(source)
    need(len(source) >= 2, "an operator needs an operand")
    head = text(source[0])
    if head == "integer":
        need(len(source) == 2, "expected one integer")
        return integer(source[1])
    need(head in MEANINGS, "an unknown operator")
    first, *rest = operands = [formula_in(axes, operand) for operand in source[1:]]
    if head in FIXED:
        need(len(operands) == FIXED[head][0], "a wrong number of operands")
    if head == "table":
        need(
            isinstance(first, int) and first >= 0 and first.bit_length() <= 2 ** len(rest),
            "a bad table",
        )
    if head in PICTURES:
        need(
            isinstance(first, int) and first >= 1 and rest and len(rest) % first == 0,
            "a bad picture",
        )
    if head in ("div", "mod"):
        need(0 not in values_over(rest[0], spans_of(axes)), "a divisor is 0")
    if head == "pow":
        need(min(values_over(rest[0], spans_of(axes))) >= 0, "an exponent is negative")
    return (head, *operands)


def degree(formula):
    if not isinstance(formula, tuple):
        return int(isinstance(formula, str))
    head, *operands = formula
    if head == "pow" and isinstance(operands[1], int):
        return degree(operands[0]) * operands[1]
    need(head in ("add", "mul"), "not a polynomial formula")
    return (max if head == "add" else sum)(map(degree, operands))


def substituted(formula, values):
    if isinstance(formula, tuple):
        return (formula[0], *(substituted(operand, values) for operand in formula[1:]))
    return values.get(formula, formula) if isinstance(formula, str) else formula


# Predicates


def axes_of(retina):
    """The size of each axis, by name, in order."""
    axes, names = {}, []
    for name, size, width in each(lambda block: fields(block, "name", size=1, width=0), retina):
        size, width = integer(size), integer(width)
        need(
            text(name) and all(c == " " or unicodedata.category(c)[0] not in "CZ" for c in name),
            "a bad name",
        )
        need(size >= 1 and width >= 0 and (width == 0 or size % width == 0), "a bad size or width")
        if width and size > MOST_POINTS:
            raise TooLarge("a grid")
        grid = [f"{name}[{i % width},{i // width}]" for i in range(size)] if width else []
        axes.update(dict.fromkeys(grid, 1) or {name: size})
        names += [name, *grid]
    need(len(set(names)) == len(names), "a name stands twice")
    return axes


class Predicate(namedtuple("Predicate", "axes formula given")):
    def box(self):
        return points(list(spans_of(self.axes).values()))

    def sign(self, t):
        counts = dict(zip(self.axes, t, strict=True))
        return 0 if not value(self.given, counts) else 1 if value(self.formula, counts) else -1

    def point(self, number):
        t = []
        for size in self.axes.values():
            number, count = divmod(number, size + 1)
            t.append(count)
        need(number == 0, "no point has this number")
        return tuple(t)

    def weighted(self, numbers, weights):
        numbers, weights = each(integer, numbers), each(integer, weights)
        need(
            len(set(numbers)) == len(numbers) == len(weights) and all(weights),
            "bad numbers or weights",
        )
        return dict(zip(map(self.point, numbers), weights, strict=True))


def predicate_of(source):
    retina, formula, given = fields(source, "retina", "formula", given=1)
    axes = axes_of(retina)
    return Predicate(axes, formula_in(axes, formula), formula_in(axes, given))


def term(k, t):
    return math.prod(map(math.comb, t, k))


def total(polynomial, t):
    return sum(weight * term(k, t) for k, weight in polynomial.items())


def top_degree(polynomial):
    return max(map(sum, polynomial), default=0)


def exponents(caps, costs, budget):
    """Every tuple e <= caps whose sum of e_i * costs_i is below the budget."""
    found = [((), 0)] if budget > 0 else []
    for cap, cost in zip(caps, costs, strict=True):
        if len(found) * min(cap + 1, budget) > MOST_POINTS:
            raise TooLarge("the terms")
        found = [
            ((*e, k), used + k * cost)
            for e, used in found
            for k in range(min(cap, (budget - 1 - used) // cost) + 1)
        ]
    return [e for e, _ in found]


# Symmetry


def normal(formula):
    if not isinstance(formula, tuple):
        return formula
    head, operands = formula[0], [normal(operand) for operand in formula[1:]]
    if head in ("gt", "ge"):
        return ("l" + head[1], *reversed(operands))
    return (head, *(sorted(operands, key=repr) if head in (*FOLDS, "eq", "ne") else operands))


def symmetric_classes(predicate, classes):
    """The classes, as lists of the axes' places."""
    classes = each(lambda names: each(text, names), classes)
    need(
        all(classes) and sorted(itertools.chain(*classes)) == sorted(predicate.axes),
        "not a partition of the axes",
    )
    for names in classes:
        for a, b in itertools.pairwise(names):
            need(predicate.axes[a] == predicate.axes[b], "unequal sizes in a class")
            for formula in (predicate.formula, predicate.given):
                need(
                    normal(substituted(formula, {a: b, b: a})) == normal(formula),
                    "a swap changes the formula",
                )
    return [sorted(map(list(predicate.axes).index, names)) for names in classes]


# Lower bounds: each rule returns the bound that it proves


def signed_points(predicate, numbers, weights):
    witness = predicate.weighted(numbers, weights)
    need(
        witness and all(predicate.sign(t) * w > 0 for t, w in witness.items()),
        "a weight lacks its point's sign",
    )
    return witness


def dual(predicate, lower, numbers, weights):
    witness = signed_points(predicate, numbers, weights)
    for k in exponents(
        list(map(max, zip(*witness, strict=True))), [1] * len(predicate.axes), lower
    ):
        need(sum(w * term(k, t) for t, w in witness.items()) == 0, "a term does not cancel")
    return lower


def averaged(predicate, lower, witness, classes):
    witness = signed_points(predicate, *fields(witness, "points", "weights"))
    sums = [
        (places, k + 1)
        for places in symmetric_classes(predicate, classes)
        for k in range(len(places))
    ]
    at = {t: [sum(t[i] ** k for i in places) for places, k in sums] for t in witness}
    for e in exponents([lower] * len(sums), [k for _, k in sums], lower):
        need(
            sum(w * math.prod(map(pow, at[t], e)) for t, w in witness.items()) == 0,
            "a product does not cancel",
        )
    return lower


def curve(predicate, _, coordinates, length):
    length = integer(length)
    need(length >= 1, "the curve is too short")
    coordinates = each(lambda source: formula_in({"t": length}, source), coordinates)
    need(len(coordinates) == len(predicate.axes) >= 1, "expected a coordinate for each axis")
    stretch = max(1, *map(degree, coordinates))
    path = [[value(c, {"t": t}) for c in coordinates] for (t,) in points([range(length + 1)])]
    for t in path:
        need(
            all(0 <= c <= size for c, size in zip(t, predicate.axes.values(), strict=True)),
            "it leaves the box",
        )
    changes = sum(a != b for a, b in itertools.pairwise(filter(None, map(predicate.sign, path))))
    return -(-changes // stretch)


# Upper bounds


def separates(predicate, function, where):
    signs = {t: sign for t in where if (sign := predicate.sign(t))}
    need(signs, "the promise is empty")
    need(all((function(t) >= 0) == (sign > 0) for t, sign in signs.items()), "a wrong sign")


def perceptron(predicate, _, terms, weights):
    polynomial = predicate.weighted(terms, weights)
    separates(predicate, lambda t: total(polynomial, t), predicate.box())
    return top_degree(polynomial)


def roots(predicate, _, sign, numbers):
    sign, numbers = integer(sign), each(integer, numbers)
    need(len(predicate.axes) == 1 and sign in (1, -1), "expected one axis and a sign")
    need(len(set(map(predicate.point, numbers))) == len(numbers), "a root stands twice")
    separates(
        predicate,
        lambda t: sign * math.prod(2 * r + 1 - 2 * t[0] for r in numbers),
        predicate.box(),
    )
    return len(numbers)


def comparison(predicate, _):
    formula = predicate.formula
    need(isinstance(formula, tuple) and formula[0] in ("lt", "le", "gt", "ge"), "not a comparison")
    return max(map(degree, formula[1:]))


def sorted_points(predicate, _, polynomial, classes):
    polynomial = predicate.weighted(*fields(polynomial, "terms", "weights"))
    pairs = [
        pair
        for places in symmetric_classes(predicate, classes)
        for pair in itertools.pairwise(places)
    ]
    for i, j in pairs:
        image = {
            (*k[:i], k[j], *k[i + 1 : j], k[i], *k[j + 1 :]): weight
            for k, weight in polynomial.items()
        }
        need(image == polynomial, "a swap changes the polynomial")
    falling = (t for t in predicate.box() if all(t[i] >= t[j] for i, j in pairs))
    separates(predicate, lambda t: total(polynomial, t), falling)
    return top_degree(polynomial)


def leaves(box, axes, cuts):
    waiting, cuts, found = deque([box]), deque(cuts), []
    for axis in axes:
        need(waiting, "the tree has ended")
        node = waiting.popleft()
        if axis == -1:
            found.append(node)
            continue
        need(0 <= axis < len(node) and cuts, "a bad axis, or no cut")
        (low, high), cut = node[axis], cuts.popleft()
        need(low <= cut < high, "a cut lies outside its node")
        waiting += [
            [*node[:axis], half, *node[axis + 1 :]] for half in ((low, cut), (cut + 1, high))
        ]
    need(not waiting and not cuts, "the lists do not end with the tree")
    return found


def term_bounds(polynomial, leaf):
    low, high = zip(*leaf, strict=True)
    ends = [(w * term(k, low), w * term(k, high)) for k, w in polynomial.items()]
    return [sum(map(min, ends)), sum(map(max, ends))]


def bernstein_row(k, top, low, high):
    """The Bernstein coefficients, of degree `top`, of C(low + (high - low) u, k) on 0..1."""
    powers = [Fraction(1)]
    for j in range(k):
        powers = [
            (a * (low - j) + b * (high - low)) / (j + 1)
            for a, b in zip([*powers, 0], [0, *powers], strict=True)
        ]
    return [
        sum(a * math.comb(j, i) / math.comb(top, i) for i, a in enumerate(powers))
        for j in range(top + 1)
    ]


def bernstein_bounds(polynomial, leaf):
    tops = [max((k[i] for k in polynomial), default=0) for i in range(len(leaf))]
    rows = {
        k: [bernstein_row(k[i], tops[i], *leaf[i]) for i in range(len(leaf))] for k in polynomial
    }
    return [
        sum(w * math.prod(map(operator.getitem, rows[k], index)) for k, w in polynomial.items())
        for index in points([range(top + 1) for top in tops])
    ]


def cover(predicate, _, polynomial, bound, axes, cuts):
    polynomial = predicate.weighted(*fields(polynomial, "terms", "weights"))
    need(predicate.axes and bound in ("terms", "bernstein"), "expected an axis and a known bound")
    found = leaves(
        [(0, size) for size in predicate.axes.values()], each(integer, axes), each(integer, cuts)
    )
    need(
        any(predicate.sign([low for low, _ in leaf]) for leaf in found),
        "no leaf starts in the promise",
    )
    for leaf in found:
        spans = {
            name: range(low, high + 1)
            for name, (low, high) in zip(predicate.axes, leaf, strict=True)
        }
        if values_over(predicate.given, spans) != {0}:
            bounds = (term_bounds if bound == "terms" else bernstein_bounds)(polynomial, leaf)
            truths = {v != 0 for v in values_over(predicate.formula, spans)} | {
                b >= 0 for b in bounds
            }
            need(len(truths) == 1, "a leaf is undecided")
    return top_degree(polynomial)


# Reductions: each returns the new predicate


def restriction(predicate, retina, values):
    axes = axes_of(retina)
    values = each(lambda source: formula_in(axes, source), values)
    need(len(values) == len(predicate.axes), "expected a value for each axis")
    for formula, size in zip(values, predicate.axes.values(), strict=True):
        need(degree(formula) <= 1, "a value is not linear")
        need(
            all(0 <= v <= size for v in values_over(formula, spans_of(axes))),
            "a value leaves its axis",
        )
    values = dict(zip(predicate.axes, values, strict=True))
    return Predicate(
        axes, substituted(predicate.formula, values), substituted(predicate.given, values)
    )


def are_bridges(members, width, *cells):
    grid = laid_out(width, cells)
    black = pieces([place for place, cell in grid.items() if isinstance(cell, int) and cell], SIDES)
    touched = set()
    for (x, y), cell in grid.items():
        if cell in members:
            near = {(x + dx, y + dy) for dx, dy in SIDES} & set(grid)
            if not all(isinstance(grid[place], int) or grid[place] in members for place in near):
                return False
            touched.add(tuple(i for i, piece in enumerate(black) if piece & near))
    return len(touched) == 1 and () not in touched


def gathered(head, operands, name, members, sizes):
    """What a group's first member becomes among these operands; None if its names are loose."""
    if len(members) < 2 or any(operands.count(member) != 1 for member in members):
        return None
    if head == "or" or (head == "connected" and are_bridges(members, *operands)):
        return ("gt", name, 0)
    if all(sizes[member] == 1 for member in members) and head in ("and", "xor"):
        return ("eq", name, len(members)) if head == "and" else ("mod", name, 2)
    return name if head == "add" else None


def merge(predicate, groups):
    groups = [
        (name, each(text, members))
        for name, members in each(lambda g: fields(g, "name", "members"), groups)
    ]
    listed, sizes = [member for _, members in groups for member in members], predicate.axes
    need(len(set(listed)) == len(listed) and set(listed) <= set(sizes), "bad members")
    axes = axes_of(
        [{"name": name, "size": hex(sum(map(sizes.get, members)))} for name, members in groups]
    )
    alone = {members[0]: name for name, members in groups if len(members) == 1}
    shares, loose = dict.fromkeys(sizes, 0), []
    for name, members in groups:
        before = 0
        for member in members:
            n = sizes[member]
            shares[member] = (
                ("gt", name, before) if n == 1 else ("max", 0, ("min", n, ("add", name, -before)))
            )
            before += n

    def rewritten(formula):
        if isinstance(formula, int) or formula in alone:
            return alone.get(formula, formula)
        if isinstance(formula, str):
            loose.append(formula)
            return shares[formula]
        head, *operands = formula
        neutral, taken = int(head == "and"), {}
        for name, members in groups:
            if first := gathered(head, operands, name, members, sizes):
                if len(members) == len(operands):
                    return first
                taken |= dict.fromkeys(members, neutral) | {members[0]: first}
        operands = [
            taken[operand] if operand in taken else rewritten(operand) for operand in operands
        ]
        return (head, *(o for o in operands if o != neutral or not taken or head == "connected"))

    merged = Predicate(axes, rewritten(predicate.formula), rewritten(predicate.given))
    for t in predicate.box() if loose else ():
        counts = dict(zip(sizes, t, strict=True))
        totals = [sum(map(counts.get, members)) for _, members in groups]
        need(merged.sign(totals) == predicate.sign(t), "the sign depends on more than the totals")
    return merged


# Certificates

MERGE, RESTRICTION = (
    {"merge": (merge, "groups")},
    {"restriction": (restriction, "retina", "values")},
)
LOWER = {
    "trivial": (lambda predicate, _: 0,),
    "dual": (dual, "points", "weights"),
    "averaged": (averaged, "witness", "classes"),
    "curve": (curve, "coordinates", "length"),
}
UPPER = {
    "trivial": (lambda predicate, _: sum(predicate.axes.values()),),
    "perceptron": (perceptron, "terms", "weights"),
    "sorted": (sorted_points, "polynomial", "classes"),
    "cover": (cover, "polynomial", "bound", "axes", "cuts"),
    "roots": (roots, "sign", "roots"),
    "comparison": (comparison,),
}


def applied(rules, step, *arguments):
    need(isinstance(step, dict) and text(step.get("rule")) in rules, "no such rule can stand here")
    rule, *names = rules[step["rule"]]
    return rule(*arguments, *fields(step, "rule", *names)[1:])


def proved(predicate, claim, steps, reductions, witnesses):
    need(isinstance(steps, list) and 1 <= len(steps) <= 8, "expected 1 to 8 steps")
    for step in steps[:-1]:
        predicate = applied(reductions, step, predicate)
    return applied(witnesses, steps[-1], predicate, claim)


def check_order(statement, proof):
    predicate, lower, upper = fields(statement, "predicate", "lower", "upper")
    predicate, lower, upper = predicate_of(predicate), integer(lower), integer(upper)
    need(0 <= lower <= upper <= sum(predicate.axes.values()), "the bounds are out of order")
    below, above = fields(proof, lower=[{"rule": "trivial"}], upper=[{"rule": "trivial"}])
    need(
        proved(predicate, lower, below, MERGE | RESTRICTION, LOWER) >= lower,
        "the lower bound is not reached",
    )
    need(proved(predicate, upper, above, MERGE, UPPER) <= upper, "the upper bound is not reached")


def check_agreement(statement, proof):
    retina, *formulas = fields(statement, "retina", "left", right=1, given=1)
    fields(proof)
    axes = axes_of(retina)
    left, right, given = (formula_in(axes, formula) for formula in formulas)
    equal = Predicate(axes, ("eq", left, right), given)
    need(
        set(map(equal.sign, equal.box())) - {0} == {1}, "the sides differ, or the promise is empty"
    )


def check(source):
    """Return if the text is a certificate that proves its statement. Raise Refused if not."""
    try:
        whole = json.loads(source, object_pairs_hook=without_repeats)
    except ValueError as error:
        raise Refused("not JSON") from error
    name, version, kind, statement, proof, title = fields(
        whole, "format", "version", "kind", "statement", "proof", title=""
    )
    need(name == "perceptron-proofs" and type(version) is int and version == 1, "another format")
    need(kind in ("order", "agreement"), "another kind")
    text(title)
    (check_order if kind == "order" else check_agreement)(statement, proof)


if __name__ == "__main__":
    need(sys.argv[1:], "no files")
    for path in sys.argv[1:]:
        check(Path(path).read_text(encoding="utf-8"))
        print("verified", path)
