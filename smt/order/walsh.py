"""Truth tables without a matrix.

A perceptron and a dual are both vectors with the predicate's signs: one among the Walsh sums of
degree <= d, the other among those of degree > d. The two spaces are orthogonal complements, so one
iteration looks for both: reflect in the first, then fold back into the predicate's orthant (the
Douglas-Rachford method). Rounding Walsh coefficients keeps a vector in its space exactly.
"""

from math import comb

import numpy as np

from certificates.arithmetic.binomial import transform
from certificates.arrays import Array
from certificates.meaning.box import Box
from certificates.order.lower import Dual
from smt.order.bound import Bound, dual_bound, perceptron_bound
from smt.order.transforms import hadamard

STAGE_CELLS = 5  # Products with matrices of order 32 are about the fastest transform in NumPy.
RELAXATION = 0.9  # of a full step, which can cycle
RESCALING_PERIOD = 16  # steps, well within the range of single precision

# For a dual on a subcube.
SUBCUBE_TRY = 8  # steps, after which the iterate shows where a dual would be heavy
QUICK_ENTRIES = 2**22  # steps times figures: a dense dual often comes within these 40 ms
SUBCUBE_FROM_CELLS = 12  # On fewer, a step's cost is mostly NumPy's overhead.
FIXED_CELLS = 2  # at a time, so that with twice the steps, a subcube costs half of its table

# For a dual that must be zero on some figures.
FIRST_TRY = 64  # steps; it is tried again whenever their number has doubled
STEADY = 0.7  # if it kept this much of its length since the last try; else a perceptron is near
NEARLY_DUAL = 0.02  # Its wrong signs are within this share of its largest weight.
SUPPORT_GUESSES = 6
ZERO_WEIGHT = 1e-5  # as a share of the largest
VANISHED = 1e-6  # a squared length: the support holds no dual near this one
CONVERGED = 1e-29  # a squared share of the length: the precision of doubles
PROMISING = 1e-2  # the share of the squared error that may remain after an eighth of the steps
EQUATIONS, ENTRIES = 4500, 2**26  # in one exact solve, which then takes about a minute
ROUNDING_BITS = 48  # The weights that are not solved for magnify any rounding.


def walsh(vector: Array) -> Array:
    """The transform with entries +-1. On integers below 2^53 it is exact."""
    cells = len(vector).bit_length() - 1
    stages = -(-cells // STAGE_CELLS)
    for stage in range(stages):
        part = (cells + stage) // stages
        vector = vector.reshape(1 << part, -1).T @ hadamard(part, vector.dtype.char)
    return vector.ravel()


def mask_sizes(count: int) -> Array:
    """The number of cells in each mask or figure, by number."""
    return np.bitwise_count(np.arange(count, dtype=np.uint32))


def likely_order(signs: Array) -> int:
    """The degree that holds half of the spectrum. For a random table this is Cover's threshold."""
    spectrum = walsh(signs.astype(np.float32)) ** 2
    energy = np.bincount(mask_sizes(len(signs)), spectrum).cumsum()
    defined_share = np.count_nonzero(signs) / len(signs)
    return int(np.searchsorted(energy, energy[-1] * defined_share / 2))


def mask_weights(values: Array) -> Array:
    """In place, the weights of the masks that add up to these values (Moebius inversion)."""
    for axis in range(len(values).bit_length() - 1):
        halves = values.reshape(-1, 2, 1 << axis)
        halves[:, 1] -= halves[:, 0]
    return values


class Orthant:
    """The vectors with a table's signs. Outside the promise they are free."""

    def __init__(self, signs: Array) -> None:
        self.signs = signs.astype(np.float32)
        self.free = np.flatnonzero(signs == 0)

    def margin(self, vector: Array) -> float:
        products = vector * self.signs
        products[self.free] = np.inf
        return float(products.min())

    def fold(self, vector: Array) -> Array:
        folded = np.abs(vector) * self.signs
        folded[self.free] = vector[self.free]
        return np.asarray(folded)

    def integer_vector(self, vector: Array, spectrum: Array) -> Array | None:
        """The vector with these Walsh coefficients rounded, as coarsely as leaves it inside."""
        margin = self.margin(vector)
        if not margin > 0:
            return None
        return self.rounded(walsh(vector.astype(float)) * spectrum / len(vector), margin)

    def rounded(self, coefficients: Array, margin: float) -> Array | None:
        """The same, from the Walsh coefficients of a vector with this margin."""
        # Doubles must hold the values exactly, and 64 bits the weights of their masks.
        largest_scale = min(2.0**52, 2.0**62 / len(coefficients)) / np.abs(coefficients).sum()
        # Rounding errors add up like a random walk. The first try is a little too coarse for that.
        scale = np.sqrt(np.count_nonzero(coefficients)) / 8 / margin
        while scale < largest_scale:
            values = walsh(np.rint(coefficients * scale))
            if self.margin(values) > 0:
                return values.astype(np.int64)
            scale *= 4
        return None


def decide(signs: Array, degree: int, steps: int) -> Bound | None:
    """None if so many steps find neither a perceptron nor a dual."""
    return iterate(signs, degree, steps, max(SUBCUBE_TRY, QUICK_ENTRIES // len(signs)))


def iterate(signs: Array, degree: int, steps: int, subcube_try: int) -> Bound | None:
    orthant = Orthant(signs)
    low = mask_sizes(len(signs)) <= degree
    high = ~low
    projection = (low / len(signs)).astype(np.float32)
    point, next_try, earlier_share = orthant.signs, FIRST_TRY // 2, np.inf
    for step in range(steps):
        primal = walsh(walsh(point) * projection)
        dual = point - primal
        if (values := orthant.integer_vector(primal, low)) is not None:
            return perceptron_bound(degree, mask_weights(values))
        if not len(orthant.free) and (values := orthant.integer_vector(dual, high)) is not None:
            return dual_bound(degree, values)
        if step == subcube_try and (bound := dual_on_subcube(signs, degree, dual, steps)):
            return bound
        if step == next_try:
            next_try *= 2
            share = float(np.linalg.norm(dual) / np.linalg.norm(point))
            is_steady, earlier_share = share > STEADY * earlier_share, share
            if is_steady and (bound := dual_with_zeros(signs, degree, dual, primal, next_try)):
                return bound
        point = (1 - RELAXATION) * point + RELAXATION * orthant.fold(primal - dual)
        if (step + 1) % RESCALING_PERIOD == 0:
            point /= np.abs(point).max()
    return None


def dual_on_subcube(signs: Array, degree: int, near_dual: Array, steps: int) -> Bound | None:
    """A dual on a subcube is one on the whole table. Try that on which `near_dual` is heaviest."""
    if len(signs) < 2**SUBCUBE_FROM_CELLS:
        return None
    figures, masses = np.arange(len(signs)), near_dual**2
    for _ in range(FIXED_CELLS):
        cell, colour = heaviest_half(masses)
        figures, masses = (
            whole.reshape(-1, 2, 1 << cell)[:, colour].ravel() for whole in (figures, masses)
        )
    bound = iterate(signs[figures], degree, 2 * steps, SUBCUBE_TRY)
    if bound is None or not isinstance(dual := bound.steps[0], Dual):
        return None
    embedded = Dual(tuple(figures[list(dual.points)].tolist()), dual.weights)
    return Bound("lower", bound.order, (embedded,))


def heaviest_half(masses: Array) -> tuple[int, int]:
    """The cell and its colour on which the figures have the most mass."""
    cells = len(masses).bit_length() - 1
    white_excess = walsh(masses)[1 << np.arange(cells)]
    cell = int(np.abs(white_excess).argmax())
    return cell, int(white_excess[cell] < 0)


def dual_with_zeros(
    signs: Array, degree: int, near_dual: Array, primal: Array, steps: int
) -> Bound | None:
    """Guess where a dual must be zero, make it zero there, and then make it exact."""
    multipliers = near_dual * signs
    largest = multipliers.max()
    if largest <= 0 or multipliers.min() < -NEARLY_DUAL * largest:
        return None
    low = mask_sizes(len(signs)) <= degree
    support = (multipliers > np.abs(primal)) & (signs != 0)
    vector = multipliers.astype(float) * signs / largest
    for _ in range(SUPPORT_GUESSES):
        nearest = projected(vector * support, support, low, steps)
        if nearest is None:
            return None
        vector = nearest
        wrong = support & (vector * signs < ZERO_WEIGHT)
        if not wrong.any():
            return exact_dual(signs, degree, vector * signs) if support.any() else None
        support &= ~wrong
    return None


def projected(vector: Array, support: Array, low: Array, steps: int) -> Array | None:
    """The nearest vector on this support with no low Walsh coefficient, by conjugate gradients."""
    direction = residual = walsh(vector) * low
    first_error = error = residual @ residual
    for step in range(steps):
        squared_length = vector @ vector
        if squared_length < VANISHED:
            break
        if error < CONVERGED * len(vector) * squared_length:
            return vector
        if step == steps // 8 and error > PROMISING * first_error:
            break
        change = walsh(direction) * support
        vector = vector - error / (change @ change) * change
        residual = walsh(vector) * low
        previous, error = error, residual @ residual
        direction = residual + error / previous * direction
    return None


def exact_dual(signs: Array, degree: int, multipliers: Array) -> Bound | None:
    """Around a centre, the weights on figures of more than d cells determine the rest.

    So the only equations left to solve are those of the small figures on which the dual is zero.
    """
    from smt.lp.repair import repair

    sizes = mask_sizes(len(signs))
    small = sizes <= degree
    box = Box((1,) * int(sizes[-1]))
    # The centre with the most of the support within d cells of it leaves the fewest equations.
    nearby_support = walsh(walsh((multipliers > 0).astype(float)) * walsh(small.astype(float)))
    recentred = np.arange(len(signs)) ^ int(nearby_support.argmax())
    signs, multipliers = signs[recentred], multipliers[recentred]
    support = multipliers > 0
    below_support = transform(support.astype(np.int32), box, 1, transposed=True) > 0
    large = np.flatnonzero(support & ~small)
    zeros = np.flatnonzero(~support & small & below_support)
    if len(zeros) > EQUATIONS or not 0 < len(large) * (len(zeros) + 1) <= ENTRIES:
        return None
    rows = lagrange_values(large, zeros, degree) * signs[large, None]
    exact = repair(rows, multipliers[large], ROUNDING_BITS)
    if exact is None:
        return None
    dual = np.zeros(len(signs), object)
    dual[large] = exact * signs[large]
    sums = transform(dual.copy(), box, 1, transposed=True) * small
    dual -= mask_weights(sums[::-1].copy())[::-1]  # Reversed, it inverts the transposed sums.
    if (dual * signs < 0).any() or dual[signs == 0].any() or not dual.any():
        return None
    return dual_bound(degree, dual[recentred])


def lagrange_values(large: Array, small: Array, degree: int) -> Array:
    """At each large figure, the polynomial that is +-1 at one small figure and 0 at the others."""
    large_sizes, small_sizes = np.bitwise_count(large), np.bitwise_count(small)
    by_sizes = np.array(
        [
            [comb(max(outer - inner - 1, 0), degree - inner) for inner in range(degree + 1)]
            for outer in range(int(large_sizes.max()) + 1)
        ]
    )
    contained = (small & ~large[:, None]) == 0
    return np.asarray(by_sizes[np.ix_(large_sizes, small_sizes)] * contained)
