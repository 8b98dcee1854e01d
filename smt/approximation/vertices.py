"""From a floating-point optimum to the exact one; and exact methods, for when that fails or Z3 is asked for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from flint import fmpz_mat

from certificates import limits
from certificates.arrays import Array
from smt.approximation.fits import Fit, dual_at, interpolated, shown
from smt.approximation.interior import Iterate
from smt.approximation.spans import Span
from smt.lp.frames import independent, product
from smt.lp.optima import Z3_ENTRIES, Program, by_simplex, by_z3, column, integers, rounded

EXACT_ENTRIES = 2**23
GRIDS = (
    12,
    12 << 40,
)  # Values that the optimum leaves free are rounded to the first of these that will do.


def fitted(span: Span, heights: Array, denominator: int, dual: Array) -> Fit | None:
    """The polynomial with these values on the corner, if the weights on orbits show it best."""
    orbits = span.orbits
    heights = np.repeat(heights, orbits.sizes[: span.low])
    fit = interpolated(orbits.essential, span.degree, span.corner, heights, denominator)[0]
    if not fit.error:
        return fit
    if fit.error != shown(dual, orbits.signs > 0) or dual[orbits.signs == 0].any():
        return None
    return replace(fit, dual=dual_at(orbits.essential, orbits.all, orbits.shared(dual)))


def solved(matrix: fmpz_mat, target: Array) -> tuple[Array, int]:
    numerators, denominator = matrix.solve(column(target)).numer_denom()
    return integers(numerators), int(denominator)


def determining(span: Span, sides: Array) -> Array:
    """Defined points at which conditions determine the polynomial and its error: tight ones as far as they go."""
    from scipy.linalg import lu

    if np.count_nonzero(sides) == span.dimension + 1:
        return np.flatnonzero(sides)
    matrix = np.column_stack([span.columns, sides]) if sides.any() else span.columns
    places = lu(matrix * np.where(sides, 1, 1e-6)[:, None], p_indices=True)[0]
    return np.flatnonzero(places < matrix.shape[1])


def recovered(span: Span, near: Iterate) -> Fit | None:
    """Solve p + side * error = target at the determining points, and the transposed system for the dual.

    At such a point of the corner this gives a value of p outright, which leaves a much smaller system.
    """
    orbits, low, defined = span.orbits, span.low, span.orbits.defined
    sides, guess, near_dual = np.zeros((3, len(orbits.points)))
    sides[defined], guess[defined], near_dual[defined] = (
        near.sides * (near.error > 1e-10),
        near.heights,
        near.dual,
    )
    guess = np.where((sides != 0) | (near.error <= 1e-10), orbits.signs > 0, guess)
    chosen = np.zeros(len(sides), bool)
    chosen[defined[determining(span, sides[defined])]] = True
    sides = sides.astype(np.int64)
    high = low + np.flatnonzero((chosen | (sides != 0))[low:])
    lagrange, given, inside = span.lagrange(high), chosen[:low], chosen[high]
    slopes = sides[high] - lagrange[:, given].astype(object) @ sides[:low][given]
    system = np.column_stack([slopes, lagrange[:, ~given]])
    unknowns = (
        np.arange(system.shape[1])
        if system.shape[1] == inside.sum()
        else independent(system[inside])
    )
    if len(unknowns) != inside.sum():
        return None
    square = fmpz_mat(
        len(unknowns), len(unknowns), system[np.ix_(inside, unknowns)].ravel().tolist()
    )

    def attempts() -> Iterator[Fit | None]:
        for grid in GRIDS[len(unknowns) > 100 :]:
            targets, found = rounded(guess * grid), np.zeros(system.shape[1], object)
            rest = (
                targets[high[inside]]
                - lagrange[np.ix_(inside, given)].astype(object) @ targets[:low][given]
            )
            found[unknowns], denominator = solved(square, rest)
            heights = targets[:low] * denominator - sides[:low].astype(object) * found[0]
            heights[~given] = found[1:]
            dual = rounded(near_dual * grid * (~chosen & (sides != 0)))
            if sides.any():
                rest = (
                    np.append(grid - sides[:low] @ dual[:low], -dual[:low][~given])
                    - dual[high] @ system
                )
                weights, scale = solved(square.transpose(), rest[unknowns])
                dual *= scale
                dual[high[inside]] = weights
                dual[:low] = -product(dual[None, high], lagrange)[0]
            yield fitted(span, heights, denominator * grid, dual)

    try:
        return next(filter(None, attempts()), None)
    except ZeroDivisionError:
        return None


def exactly(span: Span, engine: str, near: Iterate | None = None) -> Fit:
    """The whole linear program in integers. The simplex method starts where floating point found the largest misses."""
    orbits, rows = span.orbits, span.orbits.defined
    if engine == "z3":
        limits.require(
            "entries of a program for the engine z3", 2 * len(rows) * (span.low + 1), Z3_ENTRIES
        )
    limits.require(
        "entries of a program that floating point does not solve",
        len(rows) * span.low,
        EXACT_ENTRIES,
    )
    if near is not None:
        rows = rows[np.lexsort((-np.abs(near.dual), near.sides == 0))]
    lagrange = span.lagrange(rows).astype(object)
    unknowns, targets = independent(lagrange), (orbits.signs[rows] > 0).astype(int).astype(object)
    lagrange = lagrange[:, unknowns]
    matrix = np.column_stack([np.vstack([lagrange, -lagrange]), np.ones(2 * len(rows), object)])
    program = Program(
        matrix, np.append(targets, -targets), np.array([0] * len(unknowns) + [1], object)
    )
    found = by_z3(program) if engine == "z3" else by_simplex(program, reference(lagrange))
    heights, dual = np.zeros(span.low, object), np.zeros(len(orbits.points), object)
    for row, multiplier in found.multipliers.items():
        dual[rows[row % len(rows)]] += multiplier if row < len(rows) else -multiplier
    if found.point is not None:
        heights[unknowns] = found.point[:-1]
    if (fit := fitted(span, heights, found.denominator, dual)) is None:
        raise RuntimeError("an exact optimum does not match its dual")
    return fit


def reference(lagrange: Array) -> list[int]:
    """The first independent points and one more have a dual. Its signs choose each point's side of the program."""
    spanning = independent(lagrange.T).tolist()
    extra = next((row for row in range(len(lagrange)) if row not in spanning), spanning[0])
    weights = solved(fmpz_mat(lagrange[spanning].T.tolist()), -lagrange[extra])[0]
    return [
        *(
            row + len(lagrange) * (weight < 0)
            for row, weight in zip(spanning, weights, strict=True)
        ),
        extra,
    ]
