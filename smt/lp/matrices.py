"""Exact linear algebra on NumPy arrays of integers, by FLINT."""

import numpy as np
from flint import fmpz_mat, nmod_mat

from certificates.arrays import Array

PRIME = 2**61 - 1


def to_flint(array: Array) -> fmpz_mat:
    """A vector becomes a column."""
    columns = array.shape[1] if array.ndim == 2 else 1
    return fmpz_mat(len(array), columns, array.ravel().tolist())


def entries(matrix: fmpz_mat) -> Array:
    """Row after row, as a vector of Python integers."""
    return np.array([int(entry) for entry in matrix.entries()], object)


def product(left: Array, right: Array) -> Array:
    """A matrix times a matrix or a vector."""
    return entries(to_flint(left) * to_flint(right)).reshape(len(left), *right.shape[1:])


def solve(square: Array | fmpz_mat, target: Array) -> tuple[Array, int]:
    """The numerators and the denominator of x with square . x = target.

    Raises ZeroDivisionError if the matrix is singular.
    """
    matrix = to_flint(square) if isinstance(square, np.ndarray) else square
    numerators, denominator = matrix.solve(to_flint(target)).numer_denom()
    return entries(numerators), int(denominator)


def left_kernel(rows: Array) -> Array:
    """A basis, as columns, of the multipliers that sum the rows to zero."""
    vectors, nullity = to_flint(rows.T).nullspace()
    return np.array(
        [[int(vectors[i, j]) for j in range(nullity)] for i in range(len(rows))], object
    )


def independent_columns(rows: Array) -> Array:
    """The places of the first columns that span the others.

    They are found modulo a prime: they are independent, and span but for a tiny chance.
    """
    echelon, rank = nmod_mat(*rows.shape, rows.ravel().tolist(), PRIME).rref()
    places, column = [], 0
    for row in range(rank):
        while not int(echelon[row, column]):
            column += 1
        places.append(column)
    return np.array(places, np.int64)
