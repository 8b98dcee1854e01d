"""An interior-point method for rows . w > 0, which also settles degenerate systems.

Let V be the space of the rows' values. By the Goldman-Tucker theorem the rows fall into two sets:
some vector >= 0 in V is positive on one, and some multipliers >= 0 that sum the rows to zero are
positive on the other. Mehrotra's predictor-corrector method converges to such a pair, so it tells
which multipliers are exactly zero. Each step rescales the rows, and keeps an orthonormal basis of
the rescaled V. So, unlike Newton's method on the hinge loss, it resolves values and multipliers
that range over a dozen orders of magnitude; but it is slower, as it works on all rows at once.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, qr, solve_triangular
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri

from certificates.arrays import Array

STEPS = 200  # A step widens the scales about twofold, so they pass SCALE_RANGE long before.
SCALE_RANGE = 1e15  # Beyond it, rounding errors in heavy rows swamp the light ones.
STEP_FRACTION = 0.9  # of the way to the boundary
MARGIN = 1e-2  # A projection counts as positive above this share of the iterate,
SEPARATED = 1e-6  # and as zero below this one,
NEARLY_SEPARATED = 1e-4  # or below this one if rounding errors have begun to raise it again.
RANK_TOLERANCE = 1e-11  # a little above the rounding errors of a large QR factorisation


@dataclass(frozen=True)
class NearDual:
    """Positive multipliers on some rows, which sum them nearly to zero.

    They are so ordered that the first ones that span the others are well-conditioned.
    """

    rows: Array
    multipliers: Array


@dataclass(frozen=True)
class Space:
    """The span of some orthonormal columns, or else its complement, where that needs fewer."""

    columns: Array
    is_complement: bool

    def project(self, vector: Array) -> Array:
        spanned = self.columns @ (vector @ self.columns)
        return np.asarray(vector - spanned if self.is_complement else spanned)

    def rescaled(self, factors: Array) -> "Space":
        factors = 1 / factors if self.is_complement else factors
        return Space(orthonormal(self.columns * factors[:, None]), self.is_complement)

    def basis(self) -> Array:
        if not self.is_complement:
            return self.columns
        return np.asarray(qr(self.columns)[0][:, self.columns.shape[1] :])


def solve(rows: Array) -> Array | NearDual | None:
    """Weights that make every row positive, or a dual; None if doubles cannot tell."""
    is_wide = 2 * rows.shape[1] > len(rows)
    first_basis, triangle, columns = qr(rows, mode="full" if is_wide else "economic", pivoting=True)
    pivots = np.abs(triangle.diagonal())
    rank = int(np.count_nonzero(pivots > RANK_TOLERANCE * pivots[0]))
    is_complement = len(rows) / 2 < rank < len(rows)
    spanning = first_basis[:, rank:] if is_complement else first_basis[:, :rank]
    outcome = follow_central_path(Space(np.asfortranarray(spanning), is_complement))
    if not isinstance(outcome, np.ndarray):
        return outcome
    weights = np.zeros(rows.shape[1])
    coordinates = outcome @ first_basis[:, :rank]
    weights[columns[:rank]] = solve_triangular(triangle[:rank, :rank], coordinates)
    return weights


def follow_central_path(space: Space) -> Array | NearDual | None:
    """A positive vector in the space, or a dual.

    The values are iterate / scales, and the multipliers are iterate * scales.
    """
    iterate = scales = np.ones(len(space.columns))
    blur = np.inf
    for _ in range(STEPS):
        inside = space.project(iterate)
        shares = inside / iterate  # They tend to 0 on the dual's rows, and to 1 on the others.
        if shares.min() > MARGIN:
            return np.asarray(inside / scales)
        earlier_blur, blur = blur, np.abs(shares - (shares > 0.5)).max()
        is_separated = blur < SEPARATED or earlier_blur < blur < NEARLY_SEPARATED
        if shares.max() < 1 - MARGIN or is_separated:
            return near_dual(space, iterate - inside, scales, shares < 1 - MARGIN)
        if scales.max() > SCALE_RANGE * scales.min():
            return near_dual(space, iterate - inside, scales, shares < 0.5)
        values, multipliers = predictor_corrector(space, iterate, inside)
        rescaling = np.sqrt(multipliers / values)
        iterate, scales = np.sqrt(values * multipliers), scales * rescaling
        space = space.rescaled(rescaling)
    return None


def predictor_corrector(space: Space, iterate: Array, inside: Array) -> tuple[Array, Array]:
    """The next values and multipliers, in the present scales."""
    outside = iterate - inside

    def newton_step(total: Array, fraction: float) -> tuple[Array, Array]:
        """The two changes add up to `total`. A full step ends in V and in its complement."""
        primal = space.project(total) + inside - outside
        dual = total - primal
        shrinkage = -(np.minimum(primal, dual) / iterate).min()
        length = fraction / max(shrinkage, fraction)
        return length * primal, length * dual

    gap = iterate @ iterate
    primal, dual = newton_step(-iterate, 1)
    centring = ((iterate + primal) @ (iterate + dual) / gap) ** 3
    target = max(centring, 1e-3) * gap / len(iterate)
    primal, dual = newton_step((target - primal * dual) / iterate - iterate, STEP_FRACTION)
    return iterate + primal, iterate + dual


def orthonormal(columns: Array) -> Array:
    """Cholesky QR: fast, and accurate as one step's rescaling is mild."""
    triangle = cholesky(columns.T @ columns, lower=True, check_finite=False)
    inverse, _ = dtrtri(triangle, lower=True)
    return np.asarray(dtrmm(1, inverse, columns, side=1, lower=True, trans_a=1, overwrite_b=True))


def near_dual(space: Space, outside: Array, scales: Array, support: Array) -> NearDual | None:
    rows = np.flatnonzero(support)
    if not len(rows):
        return None
    _, order = qr(space.basis()[rows].T, mode="r", pivoting=True)
    return NearDual(rows[order], (outside * scales)[rows[order]])
