"""Z3 decides a SymPy encoding, and its unsat cores become exact Farkas multipliers."""

from math import lcm

import numpy as np
import sympy
import z3

from certificates import limits
from certificates.arrays import Array
from certificates.order.lower import Dual
from certificates.order.upper import Perceptron
from smt.lp.simplex import primitive
from smt.lp.systems import exact_solution
from smt.order import scans
from smt.order.bound import Bound, sparse
from smt.order.sampling import landmarks
from symbolic.algebra.encodings import Encoding

TERMS = 300


def decide(encoding: Encoding) -> Bound:
    """Z3 gets the constraints of a few points, and then those of the points that its model gets wrong."""
    predicate, degree = encoding.predicate, int(encoding.terms.sum(axis=1).max())
    box, random = predicate.box, np.random.default_rng(0)
    defined = np.flatnonzero(predicate.table)
    limits.require("unknown weights for Z3", len(encoding.weights), TERMS)
    points, fresh = box.points([]), box.points(np.sort(random.permutation(defined)[:32]))
    if len(defined) > len(fresh):
        fresh = np.unique(
            np.concatenate([fresh, landmarks(predicate, random, 16 * len(encoding.weights))]),
            axis=0,
        )
        fresh = fresh[predicate.at(fresh) != 0]
    constraints: list[sympy.Rel] = []
    while True:
        points, constraints = (
            np.concatenate([points, fresh]),
            constraints + encoding.constraints(fresh),
        )
        rows = np.array(
            [coefficients(constraint.lhs, encoding.weights) for constraint in constraints], object
        )
        core, model = ask(constraints, rows)
        if core:
            signs = predicate.at(points[core])
            multipliers = exact_solution(rows[core] * signs[:, None])
            if not isinstance(multipliers, dict):
                raise ArithmeticError("Z3 called a satisfiable system unsatisfiable")
            weights = [m * int(signs[row]) for row, m in multipliers.items()]
            return Bound(
                "lower",
                degree + 1,
                (Dual(*sparse(box.numbers(points[core][list(multipliers)]), weights)),),
            )
        found = scans.table(
            predicate, Perceptron(*sparse(box.numbers(encoding.terms), model)), random, 16
        )
        if not isinstance(found, np.ndarray):
            return Bound("upper", degree, (found,))
        fresh = found


def coefficients(linear: sympy.Expr, unknowns: tuple[sympy.Symbol, ...]) -> list[int]:
    found = linear.as_coefficients_dict()
    return [int(found.get(unknown, 0)) for unknown in unknowns]


def ask(constraints: list[sympy.Rel], rows: Array) -> tuple[list[int], list[int]]:
    """The places of an unsat core; or none, and a model in integers."""

    def number(value: int) -> str:
        return str(value) if value >= 0 else f"(- {-value})"

    lines = [f"(declare-const w{j} Real)" for j in range(rows.shape[1])]
    for i, (constraint, row) in enumerate(zip(constraints, rows, strict=True)):
        total = " ".join(f"(* {number(c)} w{j})" for j, c in enumerate(row) if c)
        relation = f"({constraint.rel_op} (+ 0 {total}) {number(int(constraint.rhs))})"
        lines.append(f"(declare-const p{i} Bool) (assert (=> p{i} {relation}))")
    solver = z3.SolverFor("QF_LRA")
    solver.from_string("\n".join(lines))

    def work() -> tuple[list[int], list[int]]:
        answer = solver.check([z3.Bool(f"p{i}") for i in range(len(rows))])
        if answer == z3.unsat:
            return sorted(int(str(name)[1:]) for name in solver.unsat_core()), []
        if answer != z3.sat:
            raise KeyboardInterrupt  # With no limit set, Z3 answers "unknown" only after it has swallowed one.
        model = solver.model()
        values = [
            model.eval(z3.Real(f"w{j}"), model_completion=True).as_fraction()
            for j in range(rows.shape[1])
        ]
        scale = lcm(*(value.denominator for value in values))
        return [], primitive([int(value * scale) for value in values])

    return work()
