"""Exact optima of linear programs, by Z3."""

import numpy as np

from certificates import limits
from certificates.arrays import Array
from smt import z3_bridge
from smt.lp.integers import over_common_denominator
from smt.lp.simplex import Multipliers, Optimum, Program, by_row

ENTRIES = 2**14  # of a program: Z3's simplex takes minutes on more


def require_small(entries: int) -> None:
    limits.require(
        "entries of a program for the engine z3", entries, ENTRIES, advice="try the default engine"
    )


def minimise(program: Program) -> Optimum:
    """Z3 finds the best point, and then multipliers on the rows that are tight there."""
    require_small(program.rows.size)
    constraints = z3_bridge.linear_constraints(program.rows, "ge", program.bounds)
    best = z3_bridge.minimum(len(program.cost), constraints, z3_bridge.linear(program.cost))
    if best is None:
        # Farkas: some multipliers sum the rows to zero and the bounds to one.
        with_bounds = np.column_stack([program.rows, program.bounds])
        contradiction = np.append(0 * program.cost, 1)
        return Optimum(
            None, 1, combination(with_bounds, np.arange(len(with_bounds)), contradiction)
        )
    numerators, denominator = over_common_denominator(best)
    point = np.array(numerators, object)
    tight = np.flatnonzero(program.rows @ point == program.bounds * denominator)
    return Optimum(point, denominator, combination(program.rows, tight, program.cost))


def combination(rows: Array, usable: Array, target: Array) -> Multipliers:
    """Multipliers that sum the usable rows to a multiple of the target."""
    sums = z3_bridge.linear_constraints(rows[usable].T, "eq", target)
    signs = z3_bridge.nonnegative(range(len(usable)))
    multipliers = z3_bridge.solution(len(usable), [*signs, *sums])
    if multipliers is None:
        raise ArithmeticError("Z3 found no multipliers for its own optimum")
    return by_row(usable.tolist(), over_common_denominator(multipliers)[0])
