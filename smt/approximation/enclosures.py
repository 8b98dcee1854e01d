"""Exact witnesses that are nearly best, from floating-point ones, however high the degree.

Rounded values are projected exactly onto the polynomials of the degree, and a rounded dual onto
their orthogonal complement. An orthogonal projection magnifies no rounding error. It spreads over
the whole box, so it serves only where every point has a band.
"""

from dataclasses import replace
from math import lcm

import numpy as np

from certificates.arrays import Array
from certificates.meaning.box import Box
from smt.approximation.fits import Bound, Fit, bound_from, interpolated
from smt.approximation.interior import Iterate
from smt.approximation.spans import Span
from smt.lp.integers import rounded

SCALE = 2**44  # Floats are rounded to multiples of its inverse: the method is no more accurate.


def nearly_best(span: Span, near: Iterate) -> Fit:
    orbits = span.orbits
    values, denominator = projected(span, on_box(span, near.heights))
    heights = values[orbits.numbers[: len(span.corner)]]
    fit, _ = interpolated(orbits.target, span.degree, span.corner, heights, denominator * SCALE)
    return replace(fit, bound=rounded_bound(span, near))


def rounded_bound(span: Span, near: Iterate) -> Bound:
    weights = on_box(span, near.dual / span.orbits.sizes)
    excess, denominator = projected(span, weights)
    return bound_from(span.orbits.target, np.arange(len(weights)), weights * denominator - excess)


def on_box(span: Span, floats: Array) -> Array:
    """Each orbit's number at all its points, scaled and rounded."""
    orbits = span.orbits
    integers = np.zeros(len(orbits.numbers), object)
    integers[orbits.numbers] = np.repeat(rounded(floats * SCALE), orbits.sizes)
    return integers


def projected(span: Span, values: Array) -> tuple[Array, int]:
    """The nearest polynomial of the span's degree: its values, and their denominator."""
    box = span.orbits.target.box
    bases = [chebyshev(size, min(size, span.degree)) for size in box.sizes]
    table, denominator = values.reshape([size + 1 for size in box.sizes], order="F"), 1
    for basis in bases:  # Each product turns the first axis, and makes it the last.
        norms = (basis * basis).sum(axis=0)
        common = lcm(*norms)
        table = np.tensordot(table, basis, (0, 0)) * (common // norms)
        denominator *= common
    terms = Box(tuple(basis.shape[1] - 1 for basis in bases))
    degrees = terms.totals([1] * len(bases)).reshape(table.shape, order="F")
    table[degrees > span.degree] = 0
    for basis in bases:
        table = np.tensordot(table, basis, (0, 1))
    return table.ravel(order="F"), denominator


def chebyshev(size: int, degree: int) -> Array:
    """The discrete Chebyshev polynomials, which are orthogonal on 0..size, as integer columns."""
    centred = np.arange(-size, size + 1, 2).astype(object)
    columns = [np.zeros(size + 1, object), np.ones(size + 1, object)]
    for k in range(degree):
        multiple = (2 * k + 1) * centred * columns[-1] - ((size + 1) ** 2 - k**2) * columns[-2]
        columns.append(multiple // (k + 1) ** 2)
    return np.column_stack(columns[1:])
