"""Whether a statement on masks, units or features is true, by brute force over a few cells.

Each function takes the statement as a JSON value, and raises TooLarge if it cannot say.
"""

from functools import cache
from itertools import combinations, product
from math import inf, prod

import numpy as np
from scipy.optimize import linprog

from tests.second_checker import TooLarge, formula_in, integer, predicate_of, value
from tests.second_checker.features import places_of

SEARCHED_CELLS = 3  # where every set of terms, or of units, is tried
WINDOW_CELLS = 6


def signs_by_figure(statement, most_cells):
    """The figures within the promise, with each block spread into its cells."""
    predicate = predicate_of(statement["predicate"])
    if sum(predicate.axes.values()) > most_cells:
        raise TooLarge("the figures")
    blocks = product(*(product((0, 1), repeat=size) for size in predicate.axes.values()))
    signs = {sum(own, ()): predicate.sign(tuple(map(sum, own))) for own in blocks}
    return {figure: sign for figure, sign in signs.items() if sign}


@cache
def has_positive_combination(rows):
    """Whether some weights make each row's total at least 1."""
    if not rows or not rows[0]:
        return not rows
    program = linprog([0] * len(rows[0]), -np.array(rows), [-1] * len(rows), bounds=(None, None))
    return program.status == 0


def separates(signs, terms, term_value):
    rows = (tuple(sign * term_value(term, at) for term in terms) for at, sign in signs.items())
    return has_positive_combination(tuple(rows))


def mask(term, figure):
    return prod(figure[cell] for cell in term)


def parity(term, figure):
    return prod(2 * figure[cell] - 1 for cell in term)


def subsets(items, most):
    return [own for size in range(most + 1) for own in combinations(items, size)]


def is_within_bounds(statement, least):
    upper = statement.get("upper")
    return integer(statement.get("lower", 0)) <= least <= (inf if upper is None else integer(upper))


def masks(statement):
    signs = signs_by_figure(statement, SEARCHED_CELLS)
    cells = len(next(iter(signs), ()))
    order = cells if statement.get("order") is None else min(integer(statement["order"]), cells)
    is_parity = statement.get("basis") == "parity"
    free = [] if is_parity else [()]  # The constant mask is not counted.
    terms = [term for term in subsets(range(cells), order) if term not in free]
    sizes = (
        len(chosen)
        for chosen in subsets(terms, len(terms))
        if separates(signs, [*free, *chosen], parity if is_parity else mask)
    )
    return is_within_bounds(statement, next(sizes, inf))


def dimension(statement):
    signs = signs_by_figure(statement, SEARCHED_CELLS)
    target = 1 if statement.get("connective") == "or" else -1
    targets = [figure for figure, sign in signs.items() if sign == target]
    others = {figure: sign for figure, sign in signs.items() if sign != target}
    linear = subsets(range(len(next(iter(signs), ()))), 1)
    shares = [
        set(own)
        for own in subsets(targets, len(targets))
        if separates(others | dict.fromkeys(own, target), linear, mask)
    ]
    covered, units = [set()], 0
    while not any(len(own) == len(targets) for own in covered):
        covered, units = {frozenset(own | share) for own in covered for share in shares}, units + 1
    return is_within_bounds(statement, units)


def features(statement):
    predicate = predicate_of(statement["predicate"])
    signs = signs_by_figure(statement, WINDOW_CELLS)
    if statement.get("window") is None:
        return is_within_bounds(statement, order_in_features(predicate, statement["features"]))
    places, sides = list(places_of(predicate).values()), list(map(integer, statement["window"]))

    def fits(term):
        pairs = combinations([places[cell] for cell in term], 2)
        return all(abs(a[i] - b[i]) < sides[i] for a, b in pairs for i in (0, 1))

    orders = (
        order
        for order in range(len(places) + 1)
        if separates(signs, list(filter(fits, subsets(range(len(places)), order))), mask)
    )
    return is_within_bounds(statement, next(orders, inf))


def order_in_features(predicate, listed):
    signs = {point: sign for point in predicate.box() if (sign := predicate.sign(point))}
    formulas = [1, *(formula_in(predicate.axes, feature) for feature in listed)]

    def holds(formula, point):
        return int(bool(value(formula, dict(zip(predicate.axes, point, strict=True)))))

    if separates(signs, [1], holds):
        return 0
    return 1 if separates(signs, formulas, holds) else inf
