"""Linear algebra in floating point that NumPy lacks. SciPy loads only where it repays its time."""

from collections.abc import Callable

import numpy as np

from certificates.arrays import Array, batches

LAPACK_FROM = 500  # columns; on fewer, loading SciPy costs more than it saves
BLOCK = 64  # rows of a triangle that are solved for at once
RANK_TOLERANCE = 1e-11  # A smaller share of the largest singular value counts as zero.


def cholesky_solver(gram: Array) -> Callable[[Array], Array]:
    """target -> x with gram . x = target. Raises LinAlgError unless it is positive definite."""
    lower = np.linalg.cholesky(gram)
    blocks = batches(len(gram), BLOCK)
    inverses = [(rows, np.linalg.inv(lower[rows, rows])) for rows in blocks]

    def solution(target: Array) -> Array:
        x = target.copy()
        for rows, inverse in inverses:
            x[rows] = inverse @ (x[rows] - lower[rows, : rows.start] @ x[: rows.start])
        for rows, inverse in reversed(inverses):
            x[rows] = (x[rows] - x[rows.stop :] @ lower[rows.stop :, rows]) @ inverse
        return x

    return solution


def column_space(matrix: Array) -> Array:
    """An orthonormal basis, as columns."""
    left, singular, _ = np.linalg.svd(matrix, full_matrices=False)
    return np.asarray(left[:, : rank_from(singular)])


def null_space(matrix: Array) -> Array:
    """An orthonormal basis, as columns."""
    _, singular, right = np.linalg.svd(matrix, full_matrices=len(matrix) < matrix.shape[1])
    return np.asarray(right[rank_from(singular) :].T)


def rank_from(singular_values: Array) -> int:
    return int(np.count_nonzero(singular_values > RANK_TOLERANCE * singular_values.max(initial=0)))


def pivot_rows(matrix: Array) -> Array:
    """As many independent rows as there are columns, by elimination with partial pivoting."""
    height, width = matrix.shape
    if width > LAPACK_FROM:
        from scipy.linalg import lu

        places, _, _ = lu(matrix, p_indices=True)
        return np.argsort(places)[:width]
    lower, upper, pivots = np.zeros((width, height)), np.zeros((width, width)), []
    for k in range(min(height, width)):
        column = matrix[:, k] - upper[:k, k] @ lower[:k]
        pivot = int(np.abs(column).argmax())
        lower[k] = column / (column[pivot] or 1)
        upper[k] = matrix[pivot] - lower[:k, pivot] @ upper[:k]
        pivots.append(pivot)
    return np.array(pivots, np.int64)
