"""Minimising a weighted sum of absolute values with HiGHS, under changing limits."""

from collections.abc import Mapping, Sequence
from math import inf

import highspy
import numpy as np

from certificates.arrays import Array

OPTIONS = {
    "output_flag": False,
    "presolve": "off",
    "simplex_dual_edge_weight_strategy": 1,
    "simplex_iteration_limit": 200,  # Between runs, Ctrl-C and the time limit get their turn.
}
RUNS = 2**10  # for one solution; a program that needs more is left to the exact method
TOLERANCE = 1e-6  # ten times HiGHS's own
IDLE = 4  # A row with no multiplier in so many solutions leaves HiGHS, until it is violated again.


class Floating:
    """Each unknown is a difference of two columns that are >= 0. Callers check the answers."""

    def __init__(self, costs: Array) -> None:
        self.highs, self.unknowns = highspy.Highs(), len(costs)
        for name, value in OPTIONS.items():
            self.highs.setOptionValue(name, value)
        width = 2 * self.unknowns
        self.highs.addVars(width, np.zeros(width), np.full(width, inf))
        self.highs.changeColsCost(
            width, np.arange(width, dtype=np.int32), np.tile(costs.astype(float), 2)
        )
        self.forms, self.floors = np.zeros((0, self.unknowns)), np.zeros(0)
        self.loaded = np.zeros(0, np.int64)  # for each row in HiGHS, its form
        self.idle = np.zeros(0, np.int64)  # and the solutions since it last had a multiplier
        self.point: Array | None = None
        self.multipliers = np.zeros(0)  # for each form

    def add(self, forms: Array, floors: Sequence[float]) -> None:
        self.forms = np.concatenate([self.forms, forms.astype(float)])
        self.floors = np.concatenate([self.floors, floors])

    def load(self, forms: Array, lows: Array, highs: Array) -> None:
        matrix = np.hstack([self.forms[forms], -self.forms[forms]])
        rows, columns = np.nonzero(matrix)
        starts = np.searchsorted(rows, np.arange(len(forms))).astype(np.int32)
        entries = len(rows), starts, columns.astype(np.int32), matrix[rows, columns]
        self.highs.addRows(len(forms), lows[forms], highs[forms], *entries)
        self.loaded, self.idle = np.append(self.loaded, forms), np.append(self.idle, 0 * forms)

    def unload(self) -> None:
        """Deleting rows is slow, so they go many at a time; and only those that are not tight."""
        stale = self.idle >= IDLE
        if np.count_nonzero(stale) <= self.unknowns // 2 + 8:
            return
        basic = highspy.HighsBasisStatus.kBasic
        stale &= np.array([status == basic for status in self.highs.getBasis().row_status])
        self.highs.deleteRows(int(stale.sum()), np.flatnonzero(stale).astype(np.int32))
        self.loaded, self.idle = self.loaded[~stale], self.idle[~stale]

    def solve(self, path: Mapping[tuple[int, int], int], roughly: bool = False) -> float | None:
        """The minimum, infinite if there is no point; None if HiGHS fails.

        `roughly` loads only the path's rows.
        """
        lows, highs = self.floors.copy(), np.full(len(self.floors), inf)
        for (form, side), bound in path.items():
            (lows if side > 0 else highs)[form] = side * bound
        if not roughly:
            self.unload()
        rows = np.arange(len(self.loaded), dtype=np.int32)
        self.highs.changeRowsBounds(len(rows), rows, lows[self.loaded], highs[self.loaded])
        missing = np.setdiff1d(np.array([form for form, _ in path], np.int64), self.loaded)
        while True:
            if len(missing):
                self.load(missing, lows, highs)
            if (value := self.run()) is None or roughly:
                return value
            self.read(feasible=value < inf)
            if self.point is None:
                return value
            misses = lows - self.forms @ self.point
            misses[self.loaded] = 0
            violated = np.count_nonzero(misses > TOLERANCE)
            missing = np.argsort(-misses)[: min(self.unknowns, violated)]
            if not len(missing):
                self.idle = (self.idle + 1) * (self.multipliers[self.loaded] == 0)
                return value

    def run(self) -> float | None:
        failures = 0
        for _ in range(RUNS):
            self.highs.run()
            status = self.highs.getModelStatus()
            if self.highs.getNumRow() != len(self.loaded):
                break
            if status == highspy.HighsModelStatus.kInfeasible:
                return inf
            if status == highspy.HighsModelStatus.kOptimal:
                return float(self.highs.getObjectiveValue())
            if status != highspy.HighsModelStatus.kIterationLimit:
                if (failures := failures + 1) > 1:
                    break
                self.highs.clearSolver()
        return None

    def read(self, feasible: bool) -> None:
        self.point, self.multipliers = None, np.zeros(len(self.forms))
        if feasible:
            solution = self.highs.getSolution()
            plus, minus = np.array(solution.col_value).reshape(2, -1)
            self.point, self.multipliers[self.loaded] = plus - minus, solution.row_dual
        else:
            ray = np.array(self.highs.getDualRay()[2])
            self.multipliers[self.loaded] = ray / np.abs(ray).max(initial=1e-300)
