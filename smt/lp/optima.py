"""Exact optima of linear programs, by the simplex method or by Z3."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from flint import fmpz, fmpz_mat

from certificates import limits
from certificates.arrays import Array
from smt.lp.simplex import Simplex, primitive

Z3_ENTRIES = 2**14


@dataclass(frozen=True)
class Program:
    """Minimise cost . x where rows . x >= bounds. All entries are Python integers, and the minimum is bounded."""

    rows: Array
    bounds: Array
    cost: Array


@dataclass(frozen=True)
class Optimum:
    """The multipliers sum the rows to a multiple of the cost; if there is no point, to zero."""

    point: Array | None  # times the denominator
    denominator: int
    multipliers: dict[int, int]
    basis: tuple[int, ...] = ()


def integers(matrix: fmpz_mat) -> Array:
    return np.array([int(entry) for entry in matrix.entries()], object)


def rounded(floats: Array) -> Array:
    return np.array([int(value) for value in np.rint(floats).tolist()], object)


def column(entries: Array) -> fmpz_mat:
    return fmpz_mat(len(entries), 1, entries.tolist())


def positive(rows: Iterable[int], multipliers: Sequence[int]) -> dict[int, int]:
    return {
        row: multiplier
        for row, multiplier in zip(rows, primitive(multipliers), strict=True)
        if multiplier
    }


def by_simplex(program: Program, start: Sequence[int]) -> Optimum:
    """The dual simplex method, from independent rows of which the cost is a combination with factors >= 0."""
    basis, state = list(start), Simplex(len(start))
    square = fmpz_mat(program.rows[basis].tolist())
    state.basis, state.determinant = list(basis), abs(square.det())
    state.inverse = (square.inv() * state.determinant).numer_denom()[0]
    state.multipliers = (column(program.cost).transpose() * state.inverse).entries()
    matrix, bounds = fmpz_mat(program.rows.tolist()), column(program.bounds)
    lengths = [int(length).bit_length() for length in np.abs(program.rows).sum(axis=1)]
    stalled = 0
    while True:
        vertex = state.inverse * column(program.bounds[basis])
        gaps = (bounds * state.determinant - matrix * vertex).entries()
        violated = [i for i, gap in enumerate(gaps) if gap > 0]
        if not violated:
            return Optimum(
                integers(vertex),
                int(state.determinant),
                positive(basis, state.multipliers),
                tuple(basis),
            )
        # After many steps without progress, the least-index rule rules out a cycle.
        row = (
            violated[0]
            if stalled > 4 * len(basis)
            else max(violated, key=lambda i: gaps[i].bit_length() - lengths[i])
        )
        shares = (fmpz_mat([program.rows[row].tolist()]) * state.inverse).entries()
        slot = state.leaving(shares)
        if slot is None:
            return Optimum(
                None, 1, positive([row, *basis], [state.determinant, *(-share for share in shares)])
            )
        stalled = 0 if state.multipliers[slot] else stalled + 1
        state.pivot(row, slot, shares)
        basis[slot] = row


def by_z3(program: Program) -> Optimum:
    """Z3 finds the best point, and then multipliers on the rows that are tight there."""
    import z3

    limits.require("entries of a program for the engine z3", program.rows.size, Z3_ENTRIES)

    def forms(matrix: Array, unknowns: list[Any]) -> list[Any]:
        terms = (
            [z3.RealVal(str(fmpz(a))) * x for a, x in zip(row, unknowns, strict=True) if a]
            for row in matrix
        )
        return [z3.Sum(z3.RealVal(0), *row) for row in terms]

    def model(solver: Any, unknowns: list[Any]) -> tuple[Array, int]:
        found: list[Fraction] = [
            solver.model().eval(x, model_completion=True).as_fraction() for x in unknowns
        ]
        denominator = lcm(*(value.denominator for value in found))
        return np.array([int(value * denominator) for value in found], object), denominator

    def work() -> Optimum:
        primal, x = z3.Optimize(), z3.RealVector("x", len(program.cost))
        primal.add(
            *(
                form >= bound
                for form, bound in zip(forms(program.rows, x), program.bounds, strict=True)
            )
        )
        primal.minimize(*forms(program.cost[None], x))
        if primal.check() == z3.sat:
            point, denominator = model(primal, x)
            tight = np.flatnonzero(program.rows @ point == program.bounds * denominator)
            matrix, targets = program.rows[tight].T, program.cost
        else:
            point, denominator, tight = None, 1, np.arange(len(program.rows))
            matrix, targets = (
                np.vstack([program.rows.T, program.bounds]),
                np.append(0 * program.cost, 1),
            )
        dual, y = z3.SolverFor("QF_LRA"), z3.RealVector("y", len(tight))
        dual.add(
            *(v >= 0 for v in y),
            *(form == t for form, t in zip(forms(matrix, y), targets, strict=True)),
        )
        if dual.check() != z3.sat:
            raise RuntimeError("Z3 found no multipliers for its own optimum")
        return Optimum(point, denominator, positive(tight.tolist(), model(dual, y)[0].tolist()))

    return work()
