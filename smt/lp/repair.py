"""From multipliers that nearly sum integer rows to zero, to ones that do so exactly."""

from functools import partial

import numpy as np

from certificates.arrays import Array


def vertex(rows: Array, multipliers: Array) -> Array:
    """Rows, one more than their rank, that other multipliers >= 0 give the same sum (Caratheodory)."""
    order = np.argsort(-multipliers)[: np.count_nonzero(multipliers > 0)]
    size, multipliers = rows.shape[1] + 1, multipliers.copy()
    kept = order[:0]
    for start in range(0, len(order), size):
        kept = np.r_[kept, order[start : start + size]]
        turn, singular, _ = np.linalg.svd(np.c_[rows[kept], np.ones(len(kept))])
        directions = turn[:, np.count_nonzero(singular > 1e-12 * singular[0]) :].T
        weights, alive = multipliers[kept], np.ones(len(kept), bool)
        while len(
            directions
        ):  # Follow one that changes no sum until a multiplier is zero; then keep that row out.
            shares = np.where(alive, directions[0] / weights, 0)
            gone = int(np.abs(shares).argmax())
            weights, alive[gone] = np.maximum(weights * (1 - shares / shares[gone]), 1e-100), False
            pivot = int(np.abs(directions[:, gone]).argmax())
            directions = np.delete(
                directions
                - np.outer(directions[:, gone] / directions[pivot, gone], directions[pivot]),
                pivot,
                0,
            )
        multipliers[kept], kept = weights, kept[alive]
    return kept


def repair(rows: Array, multipliers: Array, bits: int = 0) -> Array | None:
    """Round the multipliers outside a basis to at least so many bits, and solve for those in it.

    None unless all stay >= 0.
    """
    work = partial(solved, rows, multipliers, bits)
    try:
        with np.errstate(all="ignore"):
            return work()
    except (ValueError, ArithmeticError):  # The basis only seemed regular.
        return None


def solved(rows: Array, multipliers: Array, bits: int) -> Array | None:
    from flint import fmpz_mat

    rows = rows[:, rows.any(axis=0)]
    weighted = rows * (multipliers / multipliers.max())[:, None]
    chosen, columns = basis(rows, weighted)
    square = rows[np.ix_(chosen, columns)].T
    rest = np.setdiff1d(np.arange(len(rows)), chosen)
    if not len(rest):
        return None
    whole = rounded(rows[np.ix_(rest, columns)], multipliers[rest], square, bits)
    if whole is None:
        return None
    exact = np.zeros(len(rows), object)
    exact[rest] = whole
    if len(chosen):
        target = -combine(whole, rows[np.ix_(rest, columns)])
        solution = fmpz_mat(square.tolist()).solve(fmpz_mat(len(target), 1, target.tolist()))
        numerators, denominator = solution.numer_denom()
        exact *= int(denominator)
        exact[chosen] = [int(entry) for entry in numerators.entries()]
    others = np.delete(rows, columns, axis=1)  # Doubles said that these depend on the rest.
    return exact if exact.min() >= 0 and not (exact @ others.astype(object)).any() else None


def combine(multipliers: Array, rows: Array) -> Array:
    """The exact sum of rows with 64-bit multipliers."""
    if int(np.abs(rows).max()) * len(rows) >= 2**36:
        return np.asarray(multipliers.astype(object) @ rows.astype(object))
    high, low = np.divmod(multipliers, 2**26)
    return np.asarray(((high @ rows).astype(object) << 26) + (low @ rows).astype(object))


def basis(rows: Array, weighted: Array) -> tuple[Array, Array]:
    """Rows and columns of a well-conditioned square part of full rank, preferring heavy rows."""
    scaled = weighted / np.abs(weighted).max(axis=0, initial=1e-300)
    gram = scaled.T @ scaled
    columns = pivots(gram, 1e-13)
    if len(columns) > 500:
        from scipy.linalg import lu

        return np.argsort(lu(scaled[:, columns], p_indices=True)[0])[: len(columns)], columns
    heavy = np.argsort(-np.abs(scaled).sum(axis=1))[: 4 * len(columns)]
    if len(heavy) < len(rows) and len(pivots(scaled[heavy].T @ scaled[heavy], 1e-13)) < len(
        columns
    ):
        heavy = np.arange(len(rows))
    return heavy[spanning(scaled[np.ix_(heavy, columns)])], columns


def pivots(gram: Array, tolerance: float) -> Array:
    """Independent columns, by Cholesky's method with pivoting."""
    lengths = np.sqrt(np.maximum(gram.diagonal(), 1e-300))
    gram = gram / lengths / lengths[:, None]
    if len(gram) > 500:
        from scipy.linalg.lapack import dpstrf

        _, order, rank, _ = dpstrf(gram, tol=tolerance * len(gram))
        return np.asarray(order[:rank] - 1)
    factor, left = np.zeros_like(gram), gram.diagonal().copy()
    chosen: list[int] = []
    while len(left) and left[best := int(left.argmax())] > tolerance * len(gram):
        done = len(chosen)
        factor[done] = (gram[best] - factor[:done, best] @ factor[:done]) / np.sqrt(left[best])
        left -= factor[done] ** 2
        chosen.append(best)
    return np.array(chosen, np.int64)


def spanning(matrix: Array) -> Array:
    """As many independent rows as there are columns, by elimination with partial pivoting."""
    factor, upper, chosen = np.zeros(matrix.shape[::-1]), np.zeros((matrix.shape[1],) * 2), []
    for k in range(matrix.shape[1]):
        column = matrix[:, k] - upper[:k, k] @ factor[:k]
        best = int(np.abs(column).argmax())
        factor[k], upper[k] = column / column[best], matrix[best] - factor[:k, best] @ upper[:k]
        chosen.append(best)
    return np.array(chosen, np.int64)


def rounded(rest: Array, multipliers: Array, square: Array, bits: int) -> Array | None:
    """The coarsest rounding of the multipliers outside the basis that should leave those inside it positive."""
    scales = 2.0 ** np.arange(bits, 53, 4)
    trials = np.rint(np.outer(scales, multipliers / multipliers.max()))
    inside = np.linalg.solve(square.astype(float), -(trials @ rest).T).T / scales[:, None]
    for trial, found in zip(trials, inside, strict=True):
        if (found >= inside[-1] / 2 - 1e-11).all():
            return np.asarray(trial.astype(np.int64)) if found.min(initial=0) > -1e-9 else None
    return None
