"""The dual simplex method in floating point, on a dense tableau.

It minimises the sum of cost x |form| over linear forms, each of which stays between its limits.
A node of the tree is a few pivots from its parent. Here those cost far less than a call to a sparse
solver, and the tableau also tells which form is worth a branch. Callers check the answers.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from certificates.arrays import Array

TOLERANCE = 1e-6  # of a form's value
ROUNDING = 2.0**-44  # relative: some hundreds of times the precision of a double
DRIFT = 2**-6  # the share of the tolerance that the tableau's own errors may take
SAMPLED = 128  # forms at which those are measured, at most: an error soon spreads to all
SMALLEST_PIVOT = 1e-9  # as a share of its row's largest entry
TIE = 1e-9  # Ratios so close are equal, and the larger pivot is taken.
BATCH = 48  # pivots that are kept as a product of low rank before the tableau is rewritten
REFINED_FROM = 2**16  # the sum of |unknowns| past which the tableau's errors show in the bound
PRICED = 24  # most violated forms, among which the steepest edge is sought


@dataclass(frozen=True)
class Program:
    """For each form. The first forms are multiples of the unknowns, and only they have a cost."""

    costs: Array
    lows: Array
    highs: Array

    def of(self, form: int) -> tuple[float, float, float]:
        return self.costs[form], self.lows[form], self.highs[form]

    def slopes(self, forms: Array, values: Array) -> tuple[Array, Array]:
        """Of each form's cost, to the left and right of its value. At a limit it is infinite."""
        costs = self.costs[forms]
        left = np.where(values > 0, costs, -costs)
        right = np.where(values < 0, -costs, costs)
        left[values <= self.lows[forms]] = -inf
        right[values >= self.highs[forms]] = inf
        return left, right


@dataclass(frozen=True, slots=True)
class Vertex:
    """The forms that are held, at a limit or at zero, and the sign that each unknown is given."""

    held: Array
    values: Array
    signs: Array


@dataclass(frozen=True, slots=True)
class Solution:
    """The multipliers, on these forms' limits, show that the minimum is at least the value.

    Without a point, the value is infinite or has passed the ceiling.
    """

    vertex: Vertex
    value: float
    point: Array | None
    forms: Array
    multipliers: Array


@dataclass(frozen=True, slots=True)
class Corner:
    """A vertex in the tableau's order: `values` and `prices` of the held forms, and `levels` and
    `slopes` of the free ones.
    """

    vertex: Vertex
    values: Array
    prices: Array
    levels: Array
    slopes: Array


class Tableau:
    """Row i of `entries` is the form `free[i]` as a combination of the forms `held`."""

    def __init__(self, units: Array) -> None:
        """It starts with these multiples of the unknowns."""
        self.units, self.forms = units, np.diag(units)
        self.held, self.free = np.arange(len(units)), np.arange(0)
        self.entries = np.zeros((0, len(units)))
        self.corner: Corner | None = None  # the last that it moved to

    def add(self, forms: Array) -> None:
        unknowns = len(self.units)
        on_units = forms / self.units
        rows, columns = np.flatnonzero(self.free < unknowns), np.flatnonzero(self.held < unknowns)
        entries = on_units[:, self.free[rows]] @ self.entries[rows]
        entries[:, columns] += on_units[:, self.held[columns]]
        self.entries = np.concatenate([self.entries, entries])
        self.free = np.append(self.free, len(self.forms) + np.arange(len(forms)))
        self.forms, self.corner = np.concatenate([self.forms, forms]), None

    def move(self, program: Program, vertex: Vertex) -> Corner:
        """Hold the vertex's forms."""
        if self.corner and self.corner.vertex is vertex:
            return self.corner
        self.corner = None
        of_forms = np.full(len(self.forms), np.nan)
        of_forms[vertex.held] = vertex.values
        if len(columns := np.flatnonzero(np.isnan(of_forms[self.held]))):
            self.exchange(np.flatnonzero(~np.isnan(of_forms[self.free])), columns)
        values = of_forms[self.held]
        levels = self.entries @ values
        if len(columns) and self.has_drifted(values, levels):
            self.entries = self.forms[self.free] @ np.linalg.inv(self.forms[self.held])
            levels = self.entries @ values
        slopes = program.costs.copy()
        slopes[: len(self.units)] *= vertex.signs
        slopes = slopes[self.free]
        self.corner = Corner(vertex, values, -slopes @ self.entries, levels, slopes)
        return self.corner

    def exchange(self, rows: Array, columns: Array) -> None:
        """Many pivots at once."""
        entries = self.entries
        inverse = np.linalg.inv(entries[np.ix_(rows, columns)])
        across, down = inverse @ entries[rows], entries[:, columns]
        across[:, columns] = np.eye(len(rows)) - inverse
        entries -= down @ across
        across[:, columns] = -inverse
        entries[rows] = -across
        self.free[rows], self.held[columns] = self.held[columns], self.free[rows]

    def of_forms(self, of_held: Array, of_free: Array) -> Array:
        """The two together, with the last axis in the order of the forms."""
        together = np.empty((*of_held.shape[:-1], len(self.forms)))
        together[..., self.held], together[..., self.free] = of_held, of_free
        return together

    def has_drifted(self, values: Array, levels: Array) -> bool:
        """Whether rounding errors have grown enough to be worth a fresh inverse."""
        of_forms = self.of_forms(values, levels)
        point = of_forms[: len(self.units)] / self.units
        sample = slice(None, None, 1 + len(self.forms) // SAMPLED)
        errors = np.abs(self.forms[sample] @ point - of_forms[sample])
        return bool(errors.max() > DRIFT * tolerance(point))

    def minimise(
        self, program: Program, start: Vertex, ceiling: float, batches: int
    ) -> Solution | None:
        """From the minimum under limits that were no tighter. None if the method fails."""
        for _ in range(batches):
            try:
                pivots = Pivots(self, program, start)
                if solution := pivots.run(ceiling):
                    return solution
            except np.linalg.LinAlgError:
                return None
            start = pivots.vertex()
        return None

    def step_costs(self, program: Program, vertex: Vertex) -> Array:
        """What each held form adds to the minimum by a unit down, and by a unit up, at least."""
        corner = self.move(program, vertex)
        left, right = program.slopes(self.held, corner.values)
        return np.asarray(np.maximum([corner.prices - left, right - corner.prices], 0))


class Pivots:
    """A batch of pivots. It leaves the tableau as it is, and subtracts downs.T @ acrosses.

    Each held form has a price, which stays between the slopes of its cost. Each free form has one
    slope, and a range in which that is right. The method ends when all are in their ranges.
    """

    def __init__(self, tableau: Tableau, program: Program, start: Vertex) -> None:
        corner = tableau.move(program, start)
        self.tableau, self.program, self.signs = tableau, program, start.signs.copy()
        self.held, self.free = held, free = tableau.held.copy(), tableau.free.copy()
        self.values = np.clip(corner.values, program.lows[held], program.highs[held])
        moves = self.values - corner.values
        self.levels = corner.levels + (tableau.entries @ moves if moves.any() else 0)
        self.slopes, self.prices = corner.slopes.copy(), corner.prices.copy()
        self.left, self.right = program.slopes(held, self.values)
        lows, highs = program.lows[free], program.highs[free]
        self.lows = np.clip(np.where(self.slopes > 0, 0, -inf), lows, highs)
        self.highs = np.clip(np.where(self.slopes < 0, 0, inf), lows, highs)
        self.downs, self.acrosses = np.empty((BATCH, len(free))), np.empty((BATCH, len(held)))
        self.count = 0
        self.value = float(self.slopes @ self.levels + program.costs[held] @ np.abs(self.values))

    def vertex(self) -> Vertex:
        return Vertex(self.held, self.values, self.signs)

    def point(self) -> Array:
        levels = np.empty(len(self.tableau.forms))
        levels[self.held], levels[self.free] = self.values, self.levels
        return np.asarray(levels[: len(self.held)] / self.tableau.units)

    def run(self, ceiling: float) -> Solution | None:
        """None if it needs another batch."""
        slack = tolerance(self.point()) / 4  # so that callers, who allow it all, see no miss
        for _ in range(BATCH):
            misses = np.maximum(self.lows - self.levels, self.levels - self.highs)
            (rows,) = (misses > slack).nonzero()
            if not len(rows):
                return self.minimum()
            if self.value > ceiling:
                return self.solution(None)
            if ray := self.step(*self.steepest(rows, misses[rows])):
                return ray
        return None

    def minimum(self) -> Solution:
        point, forms = self.point(), self.tableau.forms
        if np.abs(point).sum() > REFINED_FROM:
            point = refined(forms[self.held], self.values, point)
            self.prices = refined(forms[self.held].T, -self.slopes @ forms[self.free], self.prices)
        self.value = float(self.program.costs[: len(point)] @ np.abs(point * self.tableau.units))
        return self.solution(point)

    def solution(self, point: Array | None) -> Solution:
        """A limit's multiplier is the part of the price that the form's cost does not pay."""
        costs = self.program.costs[self.held]
        paid = np.where(self.values, np.sign(self.values) * costs, self.prices.clip(-costs, costs))
        return Solution(self.vertex(), self.value, point, self.held, paid - self.prices)

    def steepest(self, rows: Array, misses: Array) -> tuple[int, Array]:
        """The row that is furthest from its range, and its entries."""
        if len(rows) > PRICED:
            worst = misses.argpartition(-PRICED)[-PRICED:]
            rows, misses = rows[worst], misses[worst]
        entries = self.tableau.entries[rows]
        if self.count:
            entries -= self.downs[: self.count, rows].T @ self.acrosses[: self.count]
        best = (misses * misses / (1 + np.vecdot(entries, entries))).argmax()
        return rows[best], entries[best]

    def step(self, row: int, entries: Array) -> Solution | None:
        """Bring the row's form into its range. Returns the proof, if nothing can."""
        program, form = self.program, self.free[row]
        rises = self.levels[row] < self.lows[row]
        direction, target = (1, self.lows[row]) if rises else (-1, self.highs[row])
        moves, sizes = (entries if rises else -entries), np.abs(entries)
        room = np.where(moves > 0, self.right - self.prices, self.prices - self.left)
        sizes[sizes < SMALLEST_PIVOT * max(sizes.max(), 1)] = 0
        column = (sizes / (np.abs(room) + TIE)).argmax()
        ratio = max(room[column], 0) / sizes[column] if sizes[column] else inf
        miss = abs(target - self.levels[row])
        is_limit = target == (program.lows if rises else program.highs)[form]
        if not is_limit and ratio >= 2 * program.costs[form]:  # It is cheaper to change sign.
            self.prices += 2 * program.costs[form] * moves
            self.value += 2 * program.costs[form] * miss
            self.set_free(row, form, -direction)
        elif ratio < inf:
            self.prices += ratio * moves
            self.value += ratio * miss
            price = self.slopes[row] - direction * ratio
            self.pivot(row, int(column), entries, target, 1 if moves[column] > 0 else -1)
            self.set_held(int(column), form, target, price)
        else:
            forms = self.tableau.forms
            moves = refined(forms[self.held].T, direction * forms[form], moves)
            multipliers = np.append(-moves, direction) / max(sizes.max(), 1)
            return Solution(self.vertex(), inf, None, np.append(self.held, form), multipliers)
        return None

    def pivot(self, row: int, column: int, entries: Array, target: float, direction: int) -> None:
        """The row's form moves to the target, and frees the column's, which moves that way."""
        count, pivot, value = self.count, entries[column], self.values[column]
        down = self.tableau.entries[:, column] - self.acrosses[:count, column] @ self.downs[:count]
        move = (target - self.levels[row]) / pivot
        self.levels += move * down
        self.levels[row] = value + move
        self.downs[count], self.acrosses[count] = down, entries / pivot
        self.downs[count, row] += 1
        self.acrosses[count, column] -= 1 / pivot
        self.count += 1
        self.set_free(row, self.held[column], 1 if (value or direction) > 0 else -1)

    def set_free(self, row: int, form: int, sign: int) -> None:
        cost, low, high = self.program.of(form)
        if cost:
            self.signs[form], zero = sign, min(max(0, low), high)
            low, high = (zero, high) if sign > 0 else (low, zero)
        self.free[row], self.slopes[row] = form, sign * cost
        self.lows[row], self.highs[row] = low, high

    def set_held(self, column: int, form: int, value: float, price: float) -> None:
        """As `Program.slopes` does for many."""
        cost, low, high = self.program.of(form)
        self.held[column], self.values[column], self.prices[column] = form, value, price
        self.left[column] = -inf if value <= low else cost if value > 0 else -cost
        self.right[column] = inf if value >= high else -cost if value < 0 else cost


def refined(square: Array, target: Array, guess: Array) -> Array:
    """A better solution of square @ x = target, by iterative refinement."""
    residual = target - square.astype(np.longdouble) @ guess
    return np.asarray(guess + np.linalg.solve(square, residual.astype(float)))


def tolerance(point: Array) -> float:
    """How far a short form's value at this point may be from the true one."""
    return max(TOLERANCE, ROUNDING * float(np.abs(point).sum()))
