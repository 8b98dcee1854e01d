"""Z3 decides a SymPy encoding, and its unsat cores become exact Farkas multipliers."""

import numpy as np
import sympy

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from smt import z3_bridge
from smt.lp.integers import over_common_denominator, primitive
from smt.lp.simplex import positive_solution
from smt.order import scans
from smt.order.bound import Bound, sparse
from smt.order.sampling import landmarks
from symbolic.algebra.encodings import Encoding

UNKNOWNS = 300  # Z3's simplex takes minutes on more
RANDOM_POINTS = 32  # to start with; a small table is taken whole
LANDMARKS = 16  # per unknown, to start with
NEW_POINTS = 16  # of the worst, and as many others, in each round


def decide(encoding: Encoding) -> Bound:
    """Z3 gets the constraints of a few points, and then of points that its model gets wrong."""
    predicate, unknowns = encoding.predicate, len(encoding.weights)
    box, degree = predicate.box, int(encoding.terms.sum(axis=1).max())
    limits.require("unknown weights for Z3", unknowns, UNKNOWNS, advice="try the default engine")
    random = np.random.default_rng(0)
    points = first_points(predicate, unknowns, random)
    relations = encoding.constraints(points)
    while True:
        rows, bounds = inequalities(relations, encoding.weights)
        constraints = z3_bridge.linear_constraints(rows, "ge", bounds)
        answer = z3_bridge.solution_or_core(unknowns, constraints)
        if isinstance(answer, z3_bridge.UnsatCore):
            witness = dual(predicate, points[answer.places], rows[answer.places])
            return Bound("lower", degree + 1, (witness,))
        weights = primitive(over_common_denominator(answer)[0])
        candidate = Perceptron(*sparse(box.numbers(encoding.terms), weights))
        outcome = scans.table(predicate, candidate, random, NEW_POINTS)
        if not isinstance(outcome, np.ndarray):
            return Bound("upper", degree, (outcome,))
        points = np.concatenate([points, outcome])
        relations += encoding.constraints(outcome)


def first_points(predicate: Predicate, unknowns: int, random: np.random.Generator) -> Array:
    defined = np.flatnonzero(predicate.table)
    points = predicate.box.points(np.sort(random.permutation(defined)[:RANDOM_POINTS]))
    if len(defined) <= RANDOM_POINTS:
        return points
    more = landmarks(predicate, random, LANDMARKS * unknowns)
    points = np.unique(np.concatenate([points, more]), axis=0)
    return np.asarray(points[predicate.at(points) != 0])


def inequalities(
    relations: list[sympy.Rel], unknowns: tuple[sympy.Symbol, ...]
) -> tuple[Array, Array]:
    """The relations, each >= or <=, as rows . w >= bounds."""
    rows, bounds = [], []
    for relation in relations:
        sign = {">=": 1, "<=": -1}[relation.rel_op]
        coefficients = relation.lhs.as_coefficients_dict()
        rows.append([sign * int(coefficients.get(unknown, 0)) for unknown in unknowns])
        bounds.append(sign * int(relation.rhs))
    return np.array(rows, object), np.array(bounds, object)


def dual(predicate: Predicate, points: Array, rows: Array) -> Dual:
    """The witness on the points of an unsat core."""
    multipliers = positive_solution(rows)
    if not isinstance(multipliers, dict):
        raise ArithmeticError("Z3 called a satisfiable system unsatisfiable")
    support = points[list(multipliers)]
    weights = np.array(list(multipliers.values()), object) * predicate.at(support)
    return Dual(*sparse(predicate.box.numbers(support), weights))
