"""Best approximation on any box, as a linear program."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from certificates import limits
from certificates.costs.arithmetic import additions_per_point
from smt.approximation.enclosures import nearly_best, rounded_bound
from smt.approximation.fits import (
    FEWER_CELLS,
    Bound,
    Fit,
    Refutation,
    Target,
    bound_from,
    interpolated,
)
from smt.approximation.interior import Iterate, by_row_generation, iterates, slacks_of
from smt.approximation.spans import Orbits, Span
from smt.approximation.vertices import exactly, pivoted, recovered
from smt.differences import differences

WIDTH = 2**12  # the limit on a span's width
SHORT_DUAL_WIDTH = 2**7  # Up to it, every degree gets its best dual, which is short.
SIMPLEX_ENTRIES = 2**12  # On a degenerate program with more, the exact simplex may take minutes.
CAREFUL_UNKNOWNS = 2**9  # Up to it, being careful costs less than a failed first attempt.
LONG_BLOCK = 8  # On longer blocks, a dual's weights differ too much in size for a Gram matrix.
TALL = 64  # With so many points for each unknown, row generation is quicker.
INTERPOLATION_WORK = 2**24  # Up to it, the exact degree takes no time worth saving.
SETTLED_GAP = 1e-10  # Below it, the guess at the tight points is worth an exact solve.
FEASIBLE = 1e-10  # A polynomial that exceeds the error by less probably meets it exactly.
REFUTED = 1e-6  # A dual that exceeds the error by more survives its rounding.


class Programs:
    def __init__(self, target: Target, engine: str) -> None:
        self.target, self.engine, self.orbits = target, engine, Orbits(target)
        self.fits: dict[int, Fit] = {}
        self.top, self.below_top = sum(target.box.sizes), Bound()
        work = target.box.count * additions_per_point(target.box, self.top)
        if engine == "auto" and work <= INTERPOLATION_WORK:
            self.top, self.below_top = exact_degree(target)

    def refute(self, degree: int, error: Fraction) -> Refutation | None:
        if self.below_top.error > error:
            return self.below_top.dual
        span = Span(self.orbits, degree)
        if self.engine == "auto":
            decisive = (near for near in floating(span) if decides(span, near, float(error)))
            near = next(decisive, None)
            if near and seems_within(span, near, float(error)):
                return None
            if near and span.width > SHORT_DUAL_WIDTH and self.target.banded.all():
                bound = rounded_bound(span, near)
                if bound.error > error:
                    return bound.dual
        fit = self.fit(degree, error)
        return fit.bound.dual if fit.error > error else None

    def fit(self, degree: int, error: Fraction) -> Fit:
        if degree not in self.fits:
            span = Span(self.orbits, degree)
            if self.engine == "z3":
                self.fits[degree] = exactly(span, self.engine)
            elif degree >= self.top:
                lows = self.target.lows[self.orbits.numbers[: len(span.corner)]]
                self.fits[degree], _ = interpolated(
                    self.target, degree, span.corner, lows.tolist(), 1
                )
            else:
                self.fits[degree] = optimum(span, error)
        return self.fits[degree]


def exact_degree(target: Target) -> tuple[int, Bound]:
    """The degree of the polynomial through the bands' low ends, and a bound for all below it.

    The bound's weights pick out a term of the highest degree, and so cancel every lower degree.
    """
    box = target.box
    terms = np.flatnonzero(differences(target.lows.astype(object), box))
    if not len(terms):
        return 0, Bound()
    degrees = box.totals([1] * len(box.sizes))
    leading = terms[degrees[terms].argmax()]
    unit = np.zeros(box.count, object)
    unit[leading] = 1
    weights = differences(unit, box, transposed=True)
    return int(degrees[leading]), bound_from(target, np.arange(box.count), weights)


def optimum(span: Span, error: Fraction) -> Fit:
    """The exact optimum if floating point leads to it, or if nothing less decides this error."""
    target = span.orbits.target
    delicate = max(target.box.sizes, default=0) > LONG_BLOCK and span.unknowns <= CAREFUL_UNKNOWNS
    near = None
    for careful in [True] if delicate else [False, True]:
        for near in steady(floating(span, careful)):
            if fit := recovered(span, near):
                return fit
    if near and len(span.orbits.banded) * span.unknowns > SIMPLEX_ENTRIES:
        fit = nearly_best(span, near) if target.banded.all() else pivoted(span, near)
        if fit and (fit.error <= error or fit.bound.error > error):
            return fit
    return exactly(span, "auto", near)


def floating(span: Span, careful: bool = False) -> Iterator[Iterate]:
    limits.require("unknowns of an approximation", span.width, WIDTH, FEWER_CELLS)
    orbits, space = span.orbits, span.space
    lows, highs = orbits.lows[orbits.banded], orbits.highs[orbits.banded]
    if not space.complement and len(lows) > TALL * (span.unknowns + 16):
        return by_row_generation(space.columns, lows, highs)
    return iterates(space, lows, highs, careful)


def decides(span: Span, near: Iterate, error: float) -> bool:
    return seems_within(span, near, error) or seems_refuted(span, near, error)


def seems_within(span: Span, near: Iterate, error: float) -> bool:
    orbits = span.orbits
    lows, highs = orbits.lows[orbits.banded], orbits.highs[orbits.banded]
    return bool(slacks_of(near.heights, error, lows, highs).min() >= -FEASIBLE)


def seems_refuted(span: Span, near: Iterate, error: float) -> bool:
    orbits, dual = span.orbits, near.dual
    ends = np.where(dual > 0, orbits.lows[orbits.banded], orbits.highs[orbits.banded])
    return bool(dual @ ends > (error + REFUTED) * np.abs(dual).sum())


def steady(sequence: Iterable[Iterate]) -> Iterator[Iterate]:
    """Those iterates whose guess at the tight points is new and has settled; and the last."""
    last = tried = None
    for near in sequence:
        if near.gap < SETTLED_GAP and same_sides(near, last) and not same_sides(near, tried):
            tried = near
            yield near
        last = near
    if last is not None and last is not tried:
        yield last


def same_sides(near: Iterate, other: Iterate | None) -> bool:
    return other is not None and np.array_equal(near.sides, other.sides)
