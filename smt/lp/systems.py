"""Growing systems of rows . w > 0, solved in floating point and answered in integers."""

from typing import TypeAlias

import numpy as np
from flint import fmpz_mat

from certificates.arrays import Array
from smt.lp.frames import Frame, integers
from smt.lp.newton import Hinge, centre
from smt.lp.repair import repair, vertex
from smt.lp.simplex import positive_solution as exact_solution
from smt.lp.simplex import primitive

Multipliers: TypeAlias = dict[int, int]
RIDGE = 1e-2
ZOOMS = 20


def dependence(rows: Array) -> Multipliers | None:
    """Positive multipliers that sum some of these rows to zero, for rows that are all but independent.

    They are a positive vector in the kernel, which has few dimensions. What rules one out names rows that take no part.
    """
    places = np.arange(len(rows))
    while len(places):
        vectors = kernel(rows[places])
        if len(places := places[used := (vectors != 0).any(axis=1)]):
            found = exact_solution(vectors[used])
            if not isinstance(found, dict):
                return dict(
                    zip(places.tolist(), primitive((vectors[used] @ found).tolist()), strict=True)
                )
            places = np.delete(places, list(found))
    return None


def kernel(rows: Array) -> Array:
    """A basis, as columns, of the multipliers that sum the rows to zero."""
    vectors, nullity = fmpz_mat(rows.T.tolist()).nullspace()
    return np.array(
        [[int(vectors[i, j]) for j in range(nullity)] for i in range(len(rows))], object
    )


class Few:
    """Few unknowns and entries of any size: Newton's method in a balanced frame, and a simplex for duals."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.frame = rows, Frame(rows)
        self.hinge = Hinge(self.frame.floats(rows), RIDGE / 10)

    def add(self, rows: Array) -> None:
        self.rows = np.concatenate([self.rows, rows])
        self.hinge.add(self.frame.floats(rows))

    def solve(self) -> Array | Multipliers:
        for _ in range(ZOOMS):
            residuals = self.hinge.solve()
            if residuals is None:
                weights = self.frame.weights(centre(self.hinge.rows, self.hinge.weights))
                short = shortened(
                    self.rows[np.argsort(self.hinge.rows @ self.hinge.weights)[:400]], weights
                )
                for trial in (short, weights):
                    if (self.rows @ trial > 0).all():
                        return trial
                break
            few = vertex(self.hinge.rows, residuals)
            if found := dependence(self.rows[few]):
                return {int(few[place]): multiplier for place, multiplier in found.items()}
            self.frame.zoom(self.hinge.rows[residuals > 0])
            self.hinge = Hinge(self.frame.floats(self.rows), 0)
        return exact_solution(self.rows, residuals)

    def margins(self, rows: Array) -> Array:
        return np.asarray(self.frame.floats(rows) @ self.hinge.weights)


class Many:
    """Many unknowns and small entries: Newton's method on the rows as they are, and an exact repair for duals."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.scale = (
            rows,
            1 / np.sqrt(np.maximum(np.abs(rows).max(axis=0).astype(float), 1)),
        )
        self.hinge = Hinge(rows * self.scale, RIDGE)

    def add(self, rows: Array) -> None:
        self.rows = np.concatenate([self.rows, rows])
        self.hinge.add(rows * self.scale)

    def solve(self) -> Array | Multipliers:
        residuals = self.hinge.solve()
        if residuals is None:
            weights, values = self.hinge.weights * self.scale, self.hinge.rows @ self.hinge.weights
            for scale in 2.0 ** np.arange(6, 50, 3):
                whole = np.rint(weights * scale)
                if (
                    np.abs(self.hinge.rows @ (whole / self.scale) / scale - values)
                    < np.abs(values) / 8
                ).all():
                    return np.asarray(integers(whole))
        else:
            support = np.flatnonzero(residuals > 1e-9)
            if (multipliers := repair(self.rows[support], residuals[support])) is not None:
                return {
                    int(row): multiplier
                    for row, multiplier in zip(support, multipliers, strict=True)
                    if multiplier
                }
        return exact_solution(self.rows, residuals)

    def margins(self, rows: Array) -> Array:
        return np.asarray(rows @ (self.scale * self.hinge.weights))


def solution(system: Few | Many) -> Array | Multipliers:
    """A numerical failure costs time, never the answer."""
    try:
        with np.errstate(all="ignore"):
            return system.solve()
    except (ValueError, ArithmeticError):  # A singular matrix, or a number that is not finite.
        return exact_solution(system.rows)


def shortened(rows: Array, weights: Array) -> Array:
    """The weights with as many low bits dropped as changes no row's value by an eighth."""
    rows, low, high = rows.astype(object), 0, max(map(abs, weights)).bit_length()
    values = rows @ weights
    while high - low > 2:
        middle = (low + high) // 2
        trial = (weights + (1 << middle >> 1)) >> middle
        low, high = (
            (middle, high)
            if (np.abs((rows @ trial << middle) - values) * 8 < values).all()
            else (low, middle)
        )
    return np.asarray((weights + (1 << low >> 1)) >> low)
