"""Coordinates in which integer rows of any size make a well-conditioned floating-point problem."""

import numpy as np

from certificates.arrays import Array

PRIME = 2**61 - 1
integers = np.frompyfunc(int, 1, 1)


def unit(rows: Array) -> Array:
    if rows.dtype == object:
        excess = [max(0, largest.bit_length() - 400) for largest in np.abs(rows).max(axis=1)]
        rows = rows >> np.array(excess, object)[:, None]
    floats = rows.astype(float)
    return np.asarray(floats / np.maximum(np.linalg.norm(floats, axis=1, keepdims=True), 1e-300))


def product(left: Array, right: Array) -> Array:
    from flint import fmpz_mat

    result = fmpz_mat(*left.shape, left.ravel().tolist()) * fmpz_mat(
        *right.shape, right.ravel().tolist()
    )
    return np.array([int(entry) for entry in result.entries()], object).reshape(
        len(left), right.shape[1]
    )


def independent(rows: Array) -> Array:
    """The places of the first columns that span the others. Modulo a prime, this is right but for a tiny chance."""
    from flint import nmod_mat

    echelon, rank = nmod_mat(*rows.shape, rows.ravel().tolist(), PRIME).rref()
    return np.array(
        [next(j for j in range(rows.shape[1]) if int(echelon[i, j])) for i in range(rank)], np.int64
    )


def exactly(floats: Array) -> Array:
    """Integers in nearly the same proportions."""
    return np.asarray(integers(np.rint(floats / np.abs(floats).max(initial=1e-300) * 2.0**60)))


def directions(rows: Array) -> tuple[Array, Array]:
    """The singular values, one for each unknown, and their directions as columns."""
    _, singular, turn = np.linalg.svd(np.linalg.qr(rows, mode="r"))
    return np.r_[singular, np.zeros(len(turn) - len(singular))], turn.T


class Frame:
    """A change of unknowns after which the rows, scaled to length 1, point evenly in all directions (Forster).

    Where doubles cannot hold the change, its first part is an integer matrix that is applied exactly.
    """

    def __init__(self, rows: Array) -> None:
        self.exact: Array | None = None
        self.change = np.eye(rows.shape[1])
        sample = rows[:: len(rows) // (20 * rows.shape[1]) + 1]
        if (spread := self.balance(unit(sample))) < 1e9:
            return
        if len(columns := independent(sample)) < rows.shape[1]:
            sample, columns = rows, independent(rows)
        self.exact = np.eye(rows.shape[1], dtype=np.int64)[:, columns].astype(object)
        for _ in range(40):
            spread = self.balance(unit(product(sample, self.exact)))
            if spread < 1e6:
                break
            self.exact = product(self.exact, exactly(self.change))
        else:
            self.change = np.eye(len(columns))

    def balance(self, rows: Array) -> float:
        """Set `change` for these rows, and return its condition number."""
        self.change, spread = np.eye(rows.shape[1]), 1.0
        for _ in range(8):
            singular, turn = directions(unit(rows @ self.change))
            ratios = singular[0] / np.maximum(singular, singular[0] * spread / 1e12)
            self.change = self.change @ (turn * ratios)
            spread = float(np.linalg.cond(self.change))
            if ratios[-1] < 3 or spread > 1e11:
                break
        return spread

    def zoom(self, floats: Array) -> None:
        """Stretch the directions in which these rows, which seemed to sum to zero, are too short to tell."""
        singular, turn = directions(floats)
        exact = (
            exactly(self.change)
            if self.exact is None
            else product(self.exact, exactly(self.change))
        )
        self.exact, self.change = exact, turn / np.maximum(singular, singular[0] * 1e-5)

    def floats(self, rows: Array) -> Array:
        return unit(unit(rows if self.exact is None else product(rows, self.exact)) @ self.change)

    def weights(self, found: Array) -> Array:
        """Integer weights for the original rows."""
        weights = exactly(self.change @ found)
        return weights if self.exact is None else np.asarray(self.exact @ weights)
