"""An exact simplex method without fractions, for few unknowns and rows that arrive one batch at a time."""

from collections.abc import Sequence
from math import gcd

import numpy as np
from flint import fmpz, fmpz_mat

from certificates.arrays import Array


def primitive(vector: Sequence[int]) -> list[int]:
    """The shortest integer vector in this direction."""
    integers = [int(entry) for entry in vector]
    divisor = gcd(*integers) or 1
    return [entry // divisor for entry in integers]


class Simplex:
    """Looks for w with row . w >= 1 for every row; else for multipliers >= 0 that sum the rows to zero.

    It keeps a basis of tight rows and minimises a positive combination of the first ones, so the basis's multipliers
    stay >= 0, the objective never falls, and each batch of rows resumes from the last vertex. A slot that no row has
    taken yet holds w_j = 0.
    """

    def __init__(self, unknowns: int) -> None:
        self.unknowns = unknowns
        self.rows = np.zeros((0, unknowns), object)
        self.basis: list[int | None] = [None] * unknowns
        self.inverse = fmpz_mat(
            np.eye(unknowns, dtype=int).tolist()
        )  # of the basis, times the determinant
        self.determinant = fmpz(1)
        self.multipliers = [fmpz(0)] * unknowns  # times the determinant

    def add(self, rows: Array) -> None:
        self.rows = np.concatenate([self.rows, rows.astype(object)])

    def vertex(self) -> fmpz_mat:
        return self.inverse * fmpz_mat([[int(row is not None)] for row in self.basis])

    def solve(self) -> list[int] | dict[int, int]:
        """An integer vector on which every row is positive, or multipliers by row."""
        matrix = fmpz_mat(len(self.rows), self.unknowns, self.rows.ravel().tolist())
        lengths = [int(length).bit_length() for length in np.abs(self.rows).sum(axis=1)]
        stalled = 0
        while True:
            vertex = self.vertex()
            values = (matrix * vertex).entries()
            violated = [i for i, value in enumerate(values) if value <= 0]
            if not violated:
                return primitive(vertex.entries())
            # After many steps without progress, the least-index rule rules out a cycle.
            if stalled <= self.unknowns:
                violated.sort(key=lambda i: lengths[i] - values[i].bit_length())
            row = violated[0]
            shares = (fmpz_mat([self.rows[row].tolist()]) * self.inverse).entries()
            slot = self.leaving(shares)
            if slot is None:
                rows = [
                    row,
                    *(
                        r
                        for r, share in zip(self.basis, shares, strict=True)
                        if share and r is not None
                    ),
                ]
                return dict(
                    zip(
                        rows, primitive([self.determinant, *(-s for s in shares if s)]), strict=True
                    )
                )
            stalled = 0 if self.multipliers[slot] or self.basis[slot] is None else stalled + 1
            self.pivot(row, slot, shares)

    def leaving(self, shares: list[fmpz]) -> int | None:
        """A free slot that the new row can take; else the slot whose multiplier reaches zero first."""
        best = None
        for slot, (row, share) in enumerate(zip(self.basis, shares, strict=True)):
            if row is None:
                if share:
                    return slot
            elif share > 0 and (
                best is None
                or (self.multipliers[slot] * shares[best], row)
                < (self.multipliers[best] * share, self.basis[best])
            ):
                best = slot
        return best

    def pivot(self, row: int, slot: int, shares: list[fmpz]) -> None:
        pivot, old = shares[slot], self.determinant
        step = list(shares)
        step[slot] = pivot - old
        column = fmpz_mat([[self.inverse[i, slot]] for i in range(self.unknowns)])
        divisor = old if pivot > 0 else -old
        self.inverse = (self.inverse * pivot - column * fmpz_mat([step])) / divisor
        own = self.multipliers[slot]
        self.multipliers = [
            (m * pivot - own * s) // divisor for m, s in zip(self.multipliers, step, strict=True)
        ]
        self.determinant = abs(pivot)
        if self.basis[slot] is None:
            self.multipliers[slot] = self.determinant
        self.basis[slot] = row
