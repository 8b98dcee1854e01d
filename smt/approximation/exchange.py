"""Best approximation on one block, by Remez's exchange: first in floating point, then exactly.

A reference is degree + 2 points. One polynomial misses them by equal amounts with alternating signs, and the weights
1 / prod(x_i - x_j) are a dual which shows that amount. Exchanging points for worse ones raises it to the best error.
"""

from dataclasses import replace
from fractions import Fraction
from math import prod

import numpy as np
from flint import fmpz, fmpz_poly

from certificates import limits
from certificates.arrays import Array
from certificates.order.lower import Dual
from smt.approximation.fits import Fit, dual_at, interpolated, shown
from smt.reduction import Essential

DEGREE = 2**12
NOISE = 1e-13
ENTRIES = 2**27  # points times degree


class Exchange:
    def __init__(self, essential: Essential) -> None:
        self.essential = essential
        self.counts = np.flatnonzero(essential.signs)
        self.accepted = essential.signs[self.counts] > 0
        self.top = len(self.counts) - 1
        self.spread: list[int] = []  # Leja's points: each is farthest from those before it
        self.distances = np.zeros(len(self.counts))
        self.references: dict[int, Array] = {}

    def refute(self, degree: int, error: Fraction) -> Dual | None:
        if (degree := self.paired(degree)) >= self.top:
            return None
        reference = self.nearly(degree, float(error) + 1e-9)
        weights = self.weights(reference)[0]
        level = shown(weights, self.accepted[reference])
        return (
            self.dual(reference, weights if level > 0 else -weights) if abs(level) > error else None
        )

    def paired(self, degree: int) -> int:
        """For an even or odd predicate every second degree gains nothing, but has a better conditioned reference."""
        mirrored = np.ptp(self.counts + self.counts[::-1]) == 0
        return min(
            self.top,
            degree + int(mirrored and (self.accepted ^ self.accepted[::-1] == degree % 2).all()),
        )

    def best(self, degree: int) -> Fit:
        degree = self.paired(degree)
        limits.require("degree of an approximation", degree, DEGREE)
        reference = self.nearly(degree, 1) if degree < self.top else np.arange(self.top + 1)
        corner = self.essential.box.points(np.arange(degree + 1))
        while True:
            weights, common = self.weights(reference)
            accepted, signs = self.accepted[reference], np.sign(weights)
            level = shown(weights, accepted) if degree < self.top else Fraction(0)
            heights = accepted.astype(object) * level.denominator - signs * level.numerator
            through = lagrange(self.counts[reference].tolist(), (weights * heights).tolist())[0]
            start = np.array([int(through(count)) for count in range(degree + 1)], object)
            fit, misses = interpolated(
                self.essential, degree, corner, start, common * level.denominator
            )
            turn = 1 if level >= 0 else -1
            if fit.error == abs(level):
                return replace(fit, dual=self.dual(reference, turn * weights) if level else None)
            reference = exchanged(reference, turn * signs, misses[self.counts])

    def dual(self, reference: Array, weights: Array) -> Dual:
        return dual_at(self.essential, self.essential.box.points(self.counts[reference]), weights)

    def weights(self, reference: Array) -> tuple[Array, int]:
        """The dual's weights times a common denominator, and that denominator."""
        counts = self.counts[reference]
        products = [fmpz(prod(filter(None, (count - counts).tolist()))) for count in counts]
        common = fmpz(1)
        for product in products:
            common = common.lcm(product)
        return np.array([int(common // product) for product in products], object), int(common)

    def first(self, degree: int) -> Array:
        (changes,) = np.nonzero(np.diff(self.accepted))
        if len(changes) > degree:  # No polynomial of this degree does better than the constant 1/2.
            return np.append(changes[0], changes[: degree + 1] + 1)
        while len(self.spread) < degree + 2:
            edge = len(self.spread) < 2 and len(
                changes
            )  # A reference with only one value would show nothing.
            self.spread.append(
                int(
                    changes[len(changes) // 2] + len(self.spread)
                    if edge
                    else self.distances.argmax()
                )
            )
            with np.errstate(divide="ignore"):
                self.distances += np.log(np.abs(self.counts - self.counts[self.spread[-1]]))
        return np.sort(self.spread[: degree + 2])

    def nearly(self, degree: int, enough: float) -> Array:
        """The best reference that doubles can find, or the first that shows an error above `enough`."""
        limits.require("degree of an approximation", degree, DEGREE)
        limits.require("points times degree", len(self.counts) * degree, ENTRIES)
        reference = self.references[degree] if degree in self.references else self.first(degree)
        seen: set[bytes] = set()
        while (
            reference.tobytes() not in seen and len(seen) < 2 * degree + 64
        ):  # A gap in the reference moves slowly.
            seen.add(reference.tobytes())
            level, signs, misses = levelled(self.counts, self.accepted, reference)
            if level > enough or np.abs(misses).max() <= level + NOISE:
                break
            reference = exchanged(reference, signs, misses)
        self.references[degree] = reference
        return reference


def lagrange(counts: list[int], factors: list[int]) -> tuple[fmpz_poly, fmpz_poly]:
    """The sum of factor_i times the product of all other (t - count_j); and the product of them all."""
    if len(counts) == 1:
        return fmpz_poly(factors), fmpz_poly([-counts[0], 1])
    half = len(counts) // 2
    (a, left), (b, right) = (
        lagrange(counts[:half], factors[:half]),
        lagrange(counts[half:], factors[half:]),
    )
    return a * right + b * left, left * right


def levelled(counts: Array, accepted: Array, reference: Array) -> tuple[float, Array, Array]:
    """The reference's error, the signs of its misses, and the miss at every point, by the barycentric formula."""
    nodes = counts[reference].astype(float)
    logs = -np.log(np.abs(nodes[:, None] - nodes) + np.eye(len(nodes))).sum(axis=1)
    signs = 1 - 2 * (np.arange(len(nodes)) & 1)
    weights = signs * np.exp(logs - logs.max())
    level = weights @ accepted[reference] / np.abs(weights).sum()
    pair = np.column_stack([weights * (accepted[reference] - signs * level), weights])
    misses = np.zeros(len(counts))
    others = np.setdiff1d(np.arange(len(counts)), reference)
    for part in np.array_split(others, len(others) * len(nodes) // 2**16 + 1):
        gaps = counts[part, None] - nodes
        above, summed = ((1 / gaps) @ pair).T
        # The sum is more accurate than the product that it equals, unless it cancels: then even its sign is wrong.
        size = np.exp(np.maximum(-np.log(np.abs(gaps)).sum(axis=1) - logs.max(), -690))
        product = size * (2 * (np.searchsorted(reference, part) & 1) - 1)
        misses[part] = accepted[part] - above / np.where(
            np.abs(summed - product) < 1e-9 * size, summed, product
        )
    misses[reference] = signs * level
    return abs(float(level)), signs if level >= 0 else -signs, misses


def exchanged(reference: Array, signs: Array, misses: Array) -> Array:
    """Move each point to the worst miss of its sign between its neighbours; then take in the worst miss of all."""
    moved: list[int] = []
    for sign, place, end in zip(
        signs, reference.tolist(), [*reference[1:], len(misses)], strict=True
    ):
        start = moved[-1] + 1 if moved else 0
        worst = start + int(misses[start:end].argmax() if sign > 0 else misses[start:end].argmin())
        moved.append(place if misses[worst] == misses[place] else worst)
    worst = int(np.abs(misses).argmax())
    if worst not in moved:
        place = int(np.searchsorted(moved, worst))
        if place and (signs[place - 1] > 0) == (misses[worst] > 0):
            moved[place - 1] = worst
        elif place < len(moved) and (signs[place] > 0) == (misses[worst] > 0):
            moved[place] = worst
        else:
            moved = [*moved[1:], worst] if place else [worst, *moved[:-1]]
    return np.array(moved)
