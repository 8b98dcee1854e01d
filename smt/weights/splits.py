"""Choosing the branch at a node, among all the forms whose values must be integers."""

from dataclasses import dataclass
from math import floor

import numpy as np

from certificates.arrays import Array
from smt.weights.doubles import Path
from smt.weights.relaxation import Outcome, Relaxation
from smt.weights.tableau import tolerance

ORBIT_GAIN = 3  # A floor under a whole orbit raises the bound about so many times as much as one.
THIN = 0.5  # the share of the fractional forms that may be thinner than a sum worth holding


@dataclass(frozen=True)
class Split:
    """The form is <= cut on side -1, and > cut on side 1."""

    form: int
    cut: int
    cheaper_side: int = 1


def best_split(
    relaxation: Relaxation, outcome: Outcome, path: Path, room: float, in_orbits: bool = False
) -> Split | None:
    """The one whose sides both promise to raise the bound most, by their harmonic mean.

    The objective may rise by `room`. Without doubles there is no estimate, and it is the first
    fractional form.
    """
    forms, cuts, fractions = fractional(relaxation, outcome)
    if not len(forms):
        return None
    if relaxation.doubles is None or outcome.vertex is None:
        return Split(int(forms[0]), int(cuts[0]))
    widths = relaxation.doubles.widths(path, outcome.vertex, room)
    if split := for_parity(relaxation, outcome, path, widths, forms):
        return split
    down, up = fractions, (1 - fractions) * (ORBIT_GAIN if in_orbits else 1)
    best = (widths[forms] * (1 / down + 1 / up)).argmin()
    return Split(int(forms[best]), int(cuts[best]), 1 if up[best] < down[best] else -1)


def for_parity(
    relaxation: Relaxation, outcome: Outcome, path: Path, widths: Array, rivals: Array
) -> Split | None:
    """At the top of the tree, hold the sum of all weights to one value, if it can take only few.

    That decides the parity of the objective, so in half of the cases the bound gains a unit.
    """
    total, point = relaxation.signed_sum, outcome.point
    if total is None or point is None or relaxation.parity(path) is not None:
        return None
    if any(form != total for form, _ in path) or (widths[rivals] < widths[total]).mean() > THIN:
        return None
    cut = floor(relaxation.forms[total] @ point + tolerance(point))
    lowest, highest = path.get((total, 1), cut), -path.get((total, -1), -cut - 1)
    return Split(total, min(max(cut, lowest), highest - 1))


def fractional(relaxation: Relaxation, outcome: Outcome) -> tuple[Array, Array, Array]:
    """The integer forms that are no integers at its point, with their whole parts and fractions."""
    point, forms = outcome.point, relaxation.integer_forms
    if point is None:
        return np.zeros(0), np.zeros(0), np.zeros(0)
    if relaxation.doubles and point.dtype == float:
        cuts, fractions = np.divmod(relaxation.doubles.levels(point)[forms], 1)
        (places,) = np.nonzero(np.abs(fractions - 0.5) < 0.5 - tolerance(point))
        return forms[places], cuts[places], fractions[places]
    forms = forms[: len(point)]  # a basis of them all
    levels = relaxation.forms[forms] @ point
    rests = levels % outcome.denominator
    places = np.flatnonzero(rests)
    shares = (rests[places] / outcome.denominator).astype(float)
    return forms[places], levels[places] // outcome.denominator, shares
