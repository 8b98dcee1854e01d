"""Newton's method on the squared hinge loss, the sum of max(0, 1 - row . w)^2."""

import numpy as np

from certificates.arrays import Array


class Hinge:
    """A loss below 1 means that every row is positive. At a minimum above it, the residuals sum the rows to zero.

    Rows arrive in batches. The weights and the Gram matrix of the active rows carry over.
    """

    def __init__(self, rows: Array, ridge: float, weights: Array | None = None) -> None:
        """The ridge draws the weights towards zero, which centres them and so saves rounds of new rows."""
        self.rows, self.ridge = rows, ridge
        self.weights = np.zeros(rows.shape[1]) if weights is None else weights
        self.active = np.zeros(len(rows), bool)
        self.gram = np.zeros((rows.shape[1],) * 2)

    def add(self, rows: Array) -> None:
        self.rows, self.active = (
            np.concatenate([self.rows, rows]),
            np.r_[self.active, np.zeros(len(rows), bool)],
        )

    def keep(self, chosen: Array) -> None:
        self.activate(self.active & chosen)
        self.rows, self.active = self.rows[chosen], self.active[chosen]

    def activate(self, active: Array) -> None:
        if np.count_nonzero(active != self.active) > np.count_nonzero(active):
            self.gram[:], self.active = 0, np.zeros_like(active)
        for sign, changed in ((1, active & ~self.active), (-1, self.active & ~active)):
            for start in range(0, len(places := np.flatnonzero(changed)), 2048):
                part = self.rows[places[start : start + 2048]]
                self.gram += sign * (part.T @ part)
        self.active = active

    def solve(self) -> Array | None:
        """None once `weights` has a fair margin on every row; else the residuals."""
        values = self.rows @ self.weights
        for _ in range(300):
            residuals = np.maximum(1 - values, 0)
            self.activate(residuals > 0)
            gradient = residuals @ self.rows - self.ridge * self.weights
            direction = damped_solution(
                self.gram, self.ridge + 1e-12 * self.gram.diagonal().max() + 1e-300, gradient
            )
            change = self.rows @ direction
            length = self.line_search(values, change, direction)
            self.weights, values = self.weights + length * direction, values + length * change
            loss = residuals @ residuals + self.ridge * (self.weights @ self.weights)
            gain = length * (gradient @ direction) / (loss + 1e-300)
            if values.min() > 0.3 and (gain < 0.1 or not self.ridge):
                return None
            if self.ridge and gain < 0.01:
                self.ridge = (
                    self.ridge / 30 if self.ridge > 1e-9 * self.gram.diagonal().max() else 0
                )
            elif gain < 1e-15:
                break
        return None if values.min() > 0 else np.maximum(1 - values, 0)

    def line_search(self, values: Array, change: Array, direction: Array) -> float:
        """The loss along a line is convex and piecewise quadratic."""
        slope, curvature = (
            self.ridge * (self.weights @ direction),
            self.ridge * (direction @ direction),
        )
        low, high, length = 0.0, np.inf, 1.0
        for _ in range(30):
            residuals = np.maximum(1 - values - length * change, 0)
            first = slope + length * curvature - residuals @ change
            second = curvature + (change * change) @ (residuals > 0)
            if abs(first) <= 1e-9 * second * length:
                break
            low, high = (length, high) if first < 0 else (low, length)
            length = (
                guess
                if low < (guess := length - first / second) < high
                else (low + min(high, 4 * length)) / 2
            )
        return length


def centre(rows: Array, weights: Array) -> Array:
    """From weights that make every unit row positive, towards the point of the unit ball that is farthest inside.

    It minimises the barrier |w|^2 / 2 - sum log(row . w), by damped Newton steps.
    """
    weights = weights * np.sqrt(len(rows) / (weights @ weights))
    for _ in range(40):
        scaled = rows / (rows @ weights)[:, None]
        gradient = scaled.sum(axis=0) - weights
        direction = damped_solution(scaled.T @ scaled, 1, gradient)
        weights = weights + direction / max(1, -1.25 * (scaled @ direction).min())
        if gradient @ direction < 0.1:
            break
    return np.asarray(weights)


def damped_solution(gram: Array, ridge: float, target: Array) -> Array:
    matrix = gram.copy()
    matrix.flat[:: len(gram) + 1] += ridge
    if len(gram) < 800:
        return np.linalg.solve(matrix, target)
    from scipy.linalg import cho_factor, cho_solve

    def work() -> Array:
        return np.asarray(
            cho_solve(
                cho_factor(matrix.T, overwrite_a=True, check_finite=False),
                target,
                check_finite=False,
            )
        )

    return work()
