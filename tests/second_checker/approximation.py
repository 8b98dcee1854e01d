"""The kind `approximation`, written from docs/format/approximation.md."""

from fractions import Fraction
from math import inf

from tests.second_checker import orbit_rules
from tests.second_checker.predicates import predicate_of, term, top_degree, total
from tests.second_checker.reductions import after_merges
from tests.second_checker.syntax import each, fields, integer, need

HALF = Fraction(1, 2)


def fraction(source):
    pair = each(integer, source)
    need(len(pair) == 2 and pair[1] > 0, "expected a fraction")
    return Fraction(*pair)


def flag(source):
    need(isinstance(source, bool), "expected true or false")
    return source


def has_rule(step, rule):
    return isinstance(step, dict) and step.get("rule") == rule


def group_of(predicate, source):
    group = each(lambda symmetry: each(integer, symmetry), source)
    need(orbit_rules.are_symmetries(predicate, group), "not symmetries")
    return group


def polynomial_of(predicate, step):
    """Its degree, and its value at each point."""
    if has_rule(step, "perceptron"):
        weights = predicate.weighted(*fields(step, "rule", "terms", "weights")[1:])
        return top_degree(weights), {t: total(weights, t) for t in predicate.box()}
    need(has_rule(step, "invariant"), "no such rule can stand here")
    _, polynomial, symmetries = fields(step, "rule", "polynomial", "symmetries")
    weights = predicate.weighted(*fields(polynomial, "terms", "weights"))
    group = group_of(predicate, symmetries)
    sums = {k: orbit_rules.orbit_sum(predicate, group, k) for k in weights}
    for k in weights:
        need(orbit_rules.is_first(group, k) and any(sums[k].values()), "a bad term")
    values = {t: sum(w * sums[k][t] for k, w in weights.items()) for t in predicate.box()}
    return top_degree(weights), values


def weights_of(predicate, step):
    """A dual's points with their weights. Those on orbits are shared out over them."""
    if has_rule(step, "dual"):
        return list(predicate.weighted(*fields(step, "rule", "points", "weights")[1:]).items())
    need(has_rule(step, "orbits"), "no such rule can stand here")
    _, witness, symmetries = fields(step, "rule", "witness", "symmetries")
    group, shares = group_of(predicate, symmetries), []
    for t, weight in predicate.weighted(*fields(witness, "points", "weights")).items():
        orbit = orbit_rules.closure(t, lambda u: [orbit_rules.image(one, u) for one in group])
        shares += [(u, Fraction(weight, len(orbit))) for u in orbit]
    return shares


def shows(predicate, bands, step, degree):
    if step is None:
        return 0
    weights = weights_of(predicate, step)
    need(weights, "a dual has no points")
    for k in predicate.box():
        if sum(k) <= degree:
            need(sum(w * term(k, t) for t, w in weights) == 0, "a term does not cancel")
    ends = [bands[predicate.sign(t)][w < 0] for t, w in weights]
    need(inf not in ends and -inf not in ends, "a weight faces no end of a band")
    pushed = sum(w * end for (_, w), end in zip(weights, ends, strict=True))
    return Fraction(pushed) / sum(abs(w) for _, w in weights)


def need_within(predicate, bands, step, denominator, degree, error):
    actual, values = polynomial_of(predicate, step)
    need(actual <= degree and denominator > 0, "a wrong degree or denominator")
    need(any(map(predicate.sign, values)), "the promise is empty")
    for t, value in values.items():
        low, high = bands[predicate.sign(t)]
        height = Fraction(value, denominator)
        need(low <= height + error and height - error <= high, "the error is exceeded")


def check(statement, proof):
    required = "predicate", "error", "lower", "upper", "best"
    optional = {"best_lower": None, "bounded": False, "one_sided": False, "degree": None}
    source, error, lower, upper, best, best_lower, bounded, one_sided, degree = fields(
        statement, *required, **optional
    )
    predicate, lower, upper = predicate_of(source), integer(lower), integer(upper)
    error, best = fraction(error), fraction(best)
    best_lower = best if best_lower is None else fraction(best_lower)
    need(0 <= lower <= upper <= sum(predicate.axes.values()), "the degrees are out of order")
    need(0 <= best_lower <= best <= error <= 1, "the errors are out of order")
    if degree is not None:
        need(error == HALF and lower == 0 and upper == integer(degree), "another degree is proved")
    bands = {
        1: (1, inf if flag(one_sided) else 1),
        -1: (0, 0),
        0: (0, 1) if flag(bounded) else (-inf, inf),
    }

    merges, numerator, denominator, below, at_upper = fields(
        proof, merges=[], numerator=None, denominator=1, lower=None, best=None
    )
    predicate, denominator = after_merges(predicate, merges), integer(denominator)
    if numerator is None:
        need(upper >= sum(predicate.axes.values()) or best >= HALF, "there is no polynomial")
    else:
        need_within(predicate, bands, numerator, denominator, upper, best)
    need(shows(predicate, bands, at_upper, upper) >= best_lower, "the best error is not shown")
    need(lower == 0 or shows(predicate, bands, below, lower - 1) > error, "a lower degree may do")
