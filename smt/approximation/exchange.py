"""Best approximation on one block, by Remez's exchange: first in floating point, then exactly.

A reference is degree + 2 points. One polynomial misses their bands by the same amount, the level,
on alternating sides; and the weights 1 / prod(x_i - x_j) are a dual which shows that amount.
Exchanging points for worse ones raises the level to the best error.

A band is known here by its centre and its radius, and a miss is the centre less the polynomial.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod

import numpy as np
from flint import fmpz, fmpz_poly

from certificates import limits
from certificates.approximation import shown
from certificates.arrays import Array
from smt.approximation.fits import Fit, Method, Refutation, Target, bound_from, interpolated

DEGREE = 2**12
ENTRIES = 2**27  # points times degree
ADVICE = "try a smaller block or a larger error"
NOISE = 1e-13  # A miss that exceeds the level by less may be a rounding error.
MARGIN = 1e-9  # A level that exceeds an error by this much will do so in exact arithmetic too.
CHUNK = 2**16  # entries of one temporary matrix, so that it stays in the cache
LEAST_LOG = -690  # The exponential of anything less is zero in doubles.


@dataclass(frozen=True)
class Levelled:
    """A reference's level, the signs of its misses, and the miss at every point."""

    level: float
    sides: Array
    misses: Array


class Exchange:
    """A reference lists places in `counts`, which are the points that have a band."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.counts = np.flatnonzero(target.banded)
        self.signs = target.reduction.signs[self.counts]
        self.lows, self.highs = target.lows[self.counts], target.highs[self.counts]
        self.centres, self.radii = (self.highs + self.lows) / 2, (self.highs - self.lows) / 2
        self.top = len(self.counts) - 1
        self.leja: list[int] = []  # Each of these places is farthest from those before it.
        self.distances = np.zeros(len(self.counts))  # the logarithms of their products
        self.references: dict[int, Array] = {}

    def refute(self, degree: int, error: Fraction) -> Refutation | None:
        degree = self.paired(degree)
        if degree >= self.top:
            return None
        counts = self.counts[self.nearly_best(degree, float(error) + MARGIN)]
        bound = bound_from(self.target, counts, dual_weights(counts)[0])
        return bound.dual if bound.error > error else None

    def fit(self, degree: int, error: Fraction) -> Fit:
        paired = self.paired(degree)
        require_degree(paired)
        if paired == self.top:
            weights, common = dual_weights(self.counts)
            doubled_centres = self.lows + self.highs
            return self.through(paired, self.counts, weights * doubled_centres, 2 * common)[0]
        reference = self.nearly_best(paired, 1)
        while True:
            counts, signs = self.counts[reference], self.signs[reference]
            weights, common = dual_weights(counts)
            level, turn = max(
                (shown(self.target.bands, signs, turn * weights), turn) for turn in (1, -1)
            )
            if level < 0:
                return self.program.fit(degree, error)
            sides = turn * np.sign(weights)
            ends = np.where(sides > 0, self.lows[reference], self.highs[reference])
            heights = ends.astype(object) * level.denominator - sides * level.numerator
            fit, values = self.through(
                paired, counts, weights * heights, common * level.denominator
            )
            if fit.error == level:
                return replace(fit, bound=bound_from(self.target, counts, weights))
            # Both are doubled, to make them integers.
            misses = (self.highs + self.lows).astype(object) * fit.denominator - 2 * values
            radii = (self.highs - self.lows).astype(object) * fit.denominator
            reference = exchanged(reference, sides, misses, radii)

    @cached_property
    def program(self) -> Method:
        """Where wide bands let the best error be zero, no reference has that level."""
        from smt.approximation.programs import Programs  # It loads SciPy.

        return Programs(self.target, "auto")

    def through(
        self, degree: int, counts: Array, factors: Array, denominator: int
    ) -> tuple[Fit, Array]:
        """The polynomial of Lagrange's formula, and its numerator at each point with a band."""
        polynomial = lagrange(counts.tolist(), factors.tolist())[0]
        heights = np.array([int(polynomial(count)) for count in range(degree + 1)], object)
        corner = self.target.box.points(np.arange(degree + 1))
        fit, values = interpolated(self.target, degree, corner, heights, denominator)
        return fit, values[self.counts]

    def paired(self, degree: int) -> int:
        """The next degree, if the predicate's symmetry lets it gain nothing.

        Its reference is symmetric too, and better conditioned.
        """
        mirrored = np.ptp(self.counts + self.counts[::-1]) == 0
        mirror_image = -self.signs[::-1] if degree % 2 else self.signs[::-1]
        if mirrored and np.array_equal(self.signs, mirror_image):
            degree += 1
        return min(self.top, degree)

    def first_reference(self, degree: int) -> Array:
        defined = np.flatnonzero(self.signs)
        changes = np.flatnonzero(np.diff(self.signs[defined]))
        if len(changes) > degree:  # No polynomial of this degree does better than 1/2.
            return defined[np.append(changes[0], changes[: degree + 1] + 1)]
        if len(changes) and not self.leja:  # A reference with only one value would show nothing.
            middle = changes[len(changes) // 2]
            self.add_leja(int(defined[middle]))
            self.add_leja(int(defined[middle + 1]))
        while len(self.leja) < degree + 2:
            self.add_leja(int(self.distances.argmax()))
        return np.sort(self.leja[: degree + 2])

    def add_leja(self, place: int) -> None:
        self.leja.append(place)
        with np.errstate(divide="ignore"):
            self.distances += np.log(np.abs(self.counts - self.counts[place]))

    def nearly_best(self, degree: int, enough: float) -> Array:
        """The best reference that doubles can find, or the first whose level is above `enough`."""
        require_degree(degree)
        limits.require("points times degree", len(self.counts) * degree, ENTRIES, ADVICE)
        if degree not in self.references:
            self.references[degree] = self.first_reference(degree)
        reference = self.references[degree]
        seen: set[bytes] = set()
        rounds = 2 * degree + 64  # A gap in the reference moves by one place in a round.
        while reference.tobytes() not in seen and len(seen) < rounds:
            seen.add(reference.tobytes())
            near = levelled(self.counts, self.centres, self.radii, reference)
            worst = (np.abs(near.misses) - self.radii).max()
            if near.level > enough or worst <= near.level + NOISE:
                break
            reference = exchanged(reference, near.sides, near.misses, self.radii)
        self.references[degree] = reference
        return reference


def require_degree(degree: int) -> None:
    limits.require("degree of an approximation", degree, DEGREE, ADVICE)


def dual_weights(counts: Array) -> tuple[Array, int]:
    """The weights 1 / prod(x_i - x_j) times a common denominator, and that denominator."""
    products = [fmpz(prod(filter(None, (count - counts).tolist()))) for count in counts]
    common = fmpz(1)
    for product in products:
        common = common.lcm(product)
    return np.array([int(common // product) for product in products], object), int(common)


def lagrange(counts: list[int], factors: list[int]) -> tuple[fmpz_poly, fmpz_poly]:
    """The sum of factor_i times the product of all other (t - count_j); and the whole product."""
    if len(counts) == 1:
        return fmpz_poly(factors), fmpz_poly([-counts[0], 1])
    half = len(counts) // 2
    left_sum, left_product = lagrange(counts[:half], factors[:half])
    right_sum, right_product = lagrange(counts[half:], factors[half:])
    return left_sum * right_product + right_sum * left_product, left_product * right_product


@np.errstate(all="ignore")
def levelled(counts: Array, centres: Array, radii: Array, reference: Array) -> Levelled:
    """By the barycentric formula."""
    nodes = counts[reference].astype(float)
    logs = -np.log(np.abs(nodes[:, None] - nodes) + np.eye(len(nodes))).sum(axis=1)
    sizes = np.exp(logs - logs.max())
    alternating = 1 - 2 * (np.arange(len(nodes)) & 1)
    weights = alternating * sizes
    tilt = weights @ centres[reference]
    level = (abs(tilt) - sizes @ radii[reference]) / sizes.sum()
    sides = alternating if tilt >= 0 else -alternating
    misses = np.zeros(len(counts))
    misses[reference] = sides * (level + radii[reference])
    factors = np.column_stack([weights * (centres[reference] - misses[reference]), weights])
    others = np.setdiff1d(np.arange(len(counts)), reference)
    for part in np.array_split(others, len(others) * len(nodes) // CHUNK + 1):
        gaps = counts[part, None] - nodes
        numerator, as_sum = ((1 / gaps) @ factors).T
        # The denominator is more accurate as a sum, unless that cancels: then even its sign is
        # wrong, and the product that it equals is used.
        size = np.exp(np.maximum(-np.log(np.abs(gaps)).sum(axis=1) - logs.max(), LEAST_LOG))
        as_product = size * (2 * (np.searchsorted(reference, part) & 1) - 1)
        denominator = np.where(np.abs(as_sum - as_product) < 1e-9 * size, as_sum, as_product)
        misses[part] = centres[part] - numerator / denominator
    return Levelled(float(level), sides, misses)


def exchanged(reference: Array, sides: Array, misses: Array, radii: Array) -> Array:
    """Move each point to the worst on its side between its neighbours; then take in the worst."""
    errors = {1: misses - radii, -1: -misses - radii}  # on each side
    moved: list[int] = []
    ends = [*reference[1:], len(misses)]
    for side, place, end in zip(sides, reference.tolist(), ends, strict=True):
        start = moved[-1] + 1 if moved else 0
        worst = start + int(errors[side][start:end].argmax())
        moved.append(place if errors[side][worst] == errors[side][place] else worst)
    others = np.setdiff1d(np.arange(len(misses)), reference, assume_unique=True)
    if not len(others):
        return reference
    worst = int(others[np.maximum(errors[1], errors[-1])[others].argmax()])
    if worst not in moved:
        moved = taken_in(moved, sides, worst, 1 if misses[worst] > 0 else -1)
    return np.array(moved)


def taken_in(reference: list[int], sides: Array, new: int, side: int) -> list[int]:
    """The reference with one new point, and without the one that lets the sides alternate."""
    place = int(np.searchsorted(reference, new))
    for neighbour in (place - 1, place):
        if 0 <= neighbour < len(reference) and sides[neighbour] == side:
            return [*reference[:neighbour], new, *reference[neighbour + 1 :]]
    return [*reference[1:], new] if place else [new, *reference[:-1]]
