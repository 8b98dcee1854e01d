"""Minimising a weighted sum of absolute values with HiGHS, again and again under changing limits."""

from collections.abc import Mapping, Sequence
from math import inf

import highspy
import numpy as np

from certificates.picture import Array

OPTIONS = {"output_flag": False, "presolve": "off", "threads": 1, "simplex_iteration_limit": 20_000}


class Floating:
    """Each unknown is a difference of two columns that are >= 0. Nothing that it answers is believed unchecked."""

    def __init__(self, costs: Array) -> None:
        self.highs, self.unknowns = highspy.Highs(), len(costs)
        for name, value in OPTIONS.items():
            self.highs.setOptionValue(name, value)
        width = 2 * self.unknowns
        self.highs.addVars(width, np.zeros(width), np.full(width, inf))
        self.highs.changeColsCost(width, np.arange(width, dtype=np.int32), np.tile(costs.astype(float), 2))
        self.forms, self.floors = np.zeros((0, self.unknowns)), np.zeros(0)
        self.path: Mapping[tuple[int, int], int] = {}

    def add(self, forms: Array, floors: Sequence[float]) -> None:
        forms, lows = forms.astype(float), np.array(floors, float)
        self.forms, self.floors = np.concatenate([self.forms, forms]), np.concatenate([self.floors, lows])
        matrix = np.hstack([forms, -forms])
        rows, columns = np.nonzero(matrix)
        starts = np.searchsorted(rows, np.arange(len(forms))).astype(np.int32)
        highs = np.full(len(forms), inf)
        self.highs.addRows(len(forms), lows, highs, len(rows), starts, columns.astype(np.int32), matrix[rows, columns])

    def solve(self, path: Mapping[tuple[int, int], int]) -> float | None:
        """The minimum, infinite if there is no point; None if HiGHS fails."""
        for form in {form for (form, _), _ in path.items() ^ self.path.items()}:
            self.highs.changeRowBounds(form, path.get((form, 1), self.floors[form]), -path.get((form, -1), -inf))
        self.path = path
        for _ in range(2):
            self.highs.run()
            status = self.highs.getModelStatus()
            if status == highspy.HighsModelStatus.kInfeasible:
                return inf
            if status == highspy.HighsModelStatus.kOptimal and self.highs.getNumRow() == len(self.forms):
                return float(self.highs.getObjectiveValue())
            self.highs.clearSolver()
        return None

    def answer(self) -> tuple[Array | None, Array]:
        """The last point, if there was one, and a multiplier for each form."""
        if self.highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            ray = np.array(self.highs.getDualRay()[2])
            return None, ray / np.abs(ray).max(initial=1e-300)
        solution = self.highs.getSolution()
        plus, minus = np.array(solution.col_value).reshape(2, -1)
        return plus - minus, np.array(solution.row_dual)
