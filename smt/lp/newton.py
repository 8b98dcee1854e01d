"""Newton's method on the squared hinge loss, the sum of max(0, 1 - row . w)^2."""

from abc import ABC, abstractmethod

import numpy as np

from certificates.arrays import Array, batches

NUMERICAL_FAILURES = (ValueError, ArithmeticError)  # a singular matrix; a number that is not finite

STEPS = 300  # for one solve; a few dozen are usual
FAIR_MARGIN = 0.3  # on every row, so that rounding and most unseen rows keep their signs
DAMPING = 1e-12  # times the Gram matrix's diagonal: just above its rounding errors
GRAM_ROWS = 2048  # added to the Gram matrix at a time, to bound the memory

# By the share of the loss that a step removes:
CENTRED = 0.1  # the ridge has done its work
STALLED = 0.01  # the ridge is in the way, and is cut
CONVERGED = 1e-15  # doubles show no more progress
RIDGE_CUT = 30
LEAST_RIDGE = 1e-9  # times the Gram matrix's diagonal; a lesser one becomes zero

LINE_SEARCH_STEPS = 30
CENTRING_STEPS = 40
CHOLESKY_FROM = 800  # unknowns; on fewer, loading SciPy costs more than it saves


class HingeLoss(ABC):
    """A loss below 1 means that every row is positive.

    At a minimum above it, the residuals sum the rows to zero. The rows with a residual are active.
    """

    def __init__(self, unknowns: int, ridge: float) -> None:
        """The ridge draws the weights towards zero, which centres them and saves batches."""
        self.ridge = ridge
        self.weights = np.zeros(unknowns)
        self.gram = np.zeros((unknowns, unknowns))

    @abstractmethod
    def values(self, weights: Array) -> Array:
        """Of the rows."""

    @abstractmethod
    def combination(self, residuals: Array) -> Array:
        """The sum of the rows, each times its residual."""

    @abstractmethod
    def activate(self, active: Array) -> None:
        """Make `gram` the Gram matrix of these rows."""

    def step(self, margins: Array) -> tuple[Array, float]:
        """The new margins, and about what share of the loss the step removed."""
        residuals = np.maximum(1 - margins, 0)
        self.activate(residuals > 0)
        descent = self.combination(residuals) - self.ridge * self.weights
        damping = self.ridge + DAMPING * self.gram.diagonal().max() + 1e-300
        direction = damped_solution(self.gram, damping, descent)
        change = self.values(direction)
        length = self.line_search(margins, change, direction)
        self.weights = self.weights + length * direction
        loss = residuals @ residuals + self.ridge * (self.weights @ self.weights)
        return margins + length * change, length * (descent @ direction) / (loss + 1e-300)

    def line_search(self, margins: Array, change: Array, direction: Array) -> float:
        """The loss along a line is convex and piecewise quadratic: Newton's method, bracketed."""
        ridge_slope = self.ridge * (self.weights @ direction)
        ridge_curvature = self.ridge * (direction @ direction)
        low, high, length = 0.0, np.inf, 1.0
        for _ in range(LINE_SEARCH_STEPS):
            residuals = np.maximum(1 - margins - length * change, 0)
            slope = ridge_slope + length * ridge_curvature - residuals @ change
            curvature = ridge_curvature + (change * change) @ (residuals > 0)
            if abs(slope) <= 1e-9 * curvature * length:
                break
            low, high = (length, high) if slope < 0 else (low, length)
            guess = length - slope / curvature
            length = guess if low < guess < high else (low + min(high, 4 * length)) / 2
        return length


class Hinge(HingeLoss):
    """On rows that arrive in batches. The weights carry over, and so does the Gram matrix."""

    def __init__(self, rows: Array, ridge: float) -> None:
        super().__init__(rows.shape[1], ridge)
        self.rows = rows
        self.at_minimum = False  # whether the last solve ended at one, with rows still wrong
        self.active = np.zeros(len(rows), bool)

    @property
    def margins(self) -> Array:
        return self.values(self.weights)

    def values(self, weights: Array) -> Array:
        return np.asarray(self.rows @ weights)

    def combination(self, residuals: Array) -> Array:
        return np.asarray(residuals @ self.rows)

    def add(self, rows: Array) -> None:
        self.rows = np.concatenate([self.rows, rows])
        self.active = np.pad(self.active, (0, len(rows)))

    def activate(self, active: Array) -> None:
        """Update the Gram matrix, or start it afresh if that takes fewer rows."""
        if np.count_nonzero(active != self.active) > np.count_nonzero(active):
            self.gram[:] = 0
            self.active = np.zeros_like(active)
        for update, changed in (
            (np.add, active & ~self.active),
            (np.subtract, self.active & ~active),
        ):
            places = np.flatnonzero(changed)
            for batch in batches(len(places), GRAM_ROWS):
                part = self.rows[places[batch]]
                update(self.gram, part.T @ part, out=self.gram)
        self.active = active

    def solve(self, steps: int = STEPS) -> Array | None:
        """None once `weights` makes every row positive; else the residuals."""
        margins, self.at_minimum = self.margins, False
        for _ in range(steps):
            margins, progress = self.step(margins)
            if margins.min() > FAIR_MARGIN and (progress < CENTRED or not self.ridge):
                return None
            if self.ridge and progress < STALLED:
                negligible = self.ridge <= LEAST_RIDGE * self.gram.diagonal().max()
                self.ridge = 0 if negligible else self.ridge / RIDGE_CUT
            elif progress < CONVERGED:
                self.at_minimum = True
                break
        return None if margins.min() > 0 else np.maximum(1 - margins, 0)


def analytic_centre(rows: Array, weights: Array) -> Array:
    """From weights that make every unit row positive, towards those that are farthest inside.

    Damped Newton steps minimise the barrier |w|^2 / 2 - sum log(row . w).
    """
    weights = weights * np.sqrt(len(rows) / (weights @ weights))
    for _ in range(CENTRING_STEPS):
        scaled = rows / (rows @ weights)[:, None]
        descent = scaled.sum(axis=0) - weights
        direction = damped_solution(scaled.T @ scaled, 1, descent)
        shrinkage = -(scaled @ direction).min()
        weights = weights + direction / max(1, 1.25 * shrinkage)  # Margins keep at least a fifth.
        if descent @ direction < CENTRED:
            break
    return np.asarray(weights)


def damped_solution(gram: Array, damping: float, target: Array) -> Array:
    """The x with (gram + damping * identity) x = target."""
    matrix = gram.copy()
    matrix.flat[:: len(gram) + 1] += damping
    if len(gram) < CHOLESKY_FROM:
        return np.linalg.solve(matrix, target)
    from scipy.linalg import cho_factor, cho_solve

    factor = cho_factor(matrix.T, overwrite_a=True, check_finite=False)
    return np.asarray(cho_solve(factor, target, check_finite=False))
