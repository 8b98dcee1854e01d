"""Best approximation on any box, as a linear program."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.binomial import passes, transform
from certificates.order.lower import Dual
from smt.approximation.fits import Fit, dual_at, interpolated, shown
from smt.approximation.interior import Iterate, iterates, sampled
from smt.approximation.spans import Orbits, Span
from smt.approximation.vertices import exactly, recovered
from smt.differences import differences
from smt.lp.optima import rounded
from smt.reduction import Essential

UNKNOWNS = 2**12  # of the space or its complement, whichever is smaller
SMALL = 2**7  # With so few, every degree gets its best dual, which is short.


class Programs:
    def __init__(self, essential: Essential, engine: str) -> None:
        self.essential, self.engine, self.orbits = essential, engine, Orbits(essential)
        self.fits: dict[int, Fit] = {}
        self.top, self.leading = sum(essential.box.sizes), 0
        box = essential.box
        if engine == "auto" and box.count * passes(box, self.top) <= 2**24:
            (terms,) = np.nonzero(
                differences((essential.signs > 0).astype(int).astype(object), box)
            )
            degrees = box.totals([1] * len(box.sizes))
            self.leading = int(terms[degrees[terms].argmax()]) if len(terms) else 0
            self.top = int(degrees[self.leading])

    def refute(self, degree: int, error: Fraction) -> Dual | None:
        if self.leading and (dual := self.dual(self.difference(), error)):
            return dual
        span = Span(self.orbits, degree)
        if self.engine == "auto" and min(span.low, len(self.orbits.points) - span.low) > SMALL:
            near = self.decisive(span, float(error))
            if near is None:
                return None
            if dual := self.dual(self.mended(span, near), error):
                return dual
        fit = self.best(degree)
        return fit.dual if fit.error > error else None

    def dual(self, weights: Array, error: Fraction) -> Dual | None:
        """Weights at every point of the box, if they keep to the promise and show a greater error."""
        signs, (support,) = self.essential.signs, np.nonzero(weights)
        level = shown(weights, signs > 0)
        if abs(level) <= error or not signs[support].all():
            return None
        return dual_at(
            self.essential,
            self.essential.box.points(support),
            weights[support] * (1 if level > 0 else -1),
        )

    def difference(self) -> Array:
        """The weights that pick out a term of the highest degree, and so cancel every lower degree."""
        unit = np.zeros(self.essential.box.count, object)
        unit[self.leading] = 1
        return differences(unit, self.essential.box, transposed=True)

    def iterates(self, span: Span, careful: bool = False) -> Iterator[Iterate]:
        limits.require(
            "unknowns of an approximation",
            min(span.low, len(self.orbits.points) - span.low),
            UNKNOWNS,
        )
        (columns, complement), targets = (
            span.smaller,
            (self.orbits.signs[self.orbits.defined] > 0).astype(float),
        )
        if not complement and len(targets) > 64 * (span.low + 16):
            return sampled(columns, targets)
        return iterates(columns, complement, targets, careful)

    def decisive(self, span: Span, error: float) -> Array | None:
        """The first dual that seems to show a greater error; None if a polynomial seems to be within it."""
        accepted, dual = (
            self.orbits.signs[self.orbits.defined] > 0,
            np.zeros(len(self.orbits.defined)),
        )
        for near in self.iterates(span):
            dual = near.dual
            if np.abs(near.heights - accepted).max() <= error + 1e-10:
                return None
            if dual @ accepted > (error + 1e-6) * np.abs(dual).sum():
                break
        return dual

    def mended(self, span: Span, near: Array) -> Array:
        """Round a dual outside the corner. Its weights on the corner then follow."""
        orbits, box = self.orbits, self.essential.box
        weights, each = np.zeros(box.count, object), np.zeros(len(orbits.points))
        each[orbits.defined] = near / np.abs(near).max(initial=1e-300) * 2**44
        weights[orbits.numbers] = np.repeat(rounded(each / orbits.sizes), orbits.sizes)
        sums = transform(weights.copy(), box, span.degree, transposed=True)
        sums[orbits.numbers[len(span.corner) :]] = 0
        return np.asarray(weights - differences(sums, box, transposed=True))

    def best(self, degree: int) -> Fit:
        if degree not in self.fits:
            span = Span(self.orbits, degree)
            if self.engine == "z3":
                self.fits[degree] = exactly(span, self.engine)
            elif degree >= self.top:
                heights = (
                    self.essential.signs[self.orbits.numbers[: len(span.corner)]] > 0
                ).astype(int)
                self.fits[degree] = interpolated(
                    self.essential, degree, span.corner, heights.tolist(), 1
                )[0]
            else:
                self.fits[degree] = self.optimum(span)
        return self.fits[degree]

    def optimum(self, span: Span) -> Fit:
        near = None
        delicate = max(self.essential.box.sizes) > 8 and span.low <= 4 * SMALL
        for careful in (False, True)[delicate:]:
            for near in steady(self.iterates(span, careful)):
                if fit := recovered(span, near):
                    return fit
        return exactly(span, self.engine, near)


def steady(found: Iterable[Iterate]) -> Iterator[Iterate]:
    """Those iterates whose guess at the tight points is new and has settled; and the last."""
    last = tried = None
    for near in found:
        settled = last is not None and near.gap < 1e-10 and np.array_equal(near.sides, last.sides)
        if settled and (tried is None or not np.array_equal(near.sides, tried.sides)):
            yield (tried := near)
        last = near
    if last is not None and last is not tried:
        yield last
