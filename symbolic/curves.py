"""Curves along which a predicate alternates."""

from certificates.lower import Curve


def box_curve(m: int) -> Curve:
    """((t-1)^2, (t-3)^2, ..., (t-2m+1)^2) for t = 0..2m: it empties a box at each odd t, and none at even t."""
    return Curve(tuple(("pow", ("add", "t", 1 - 2 * i), 2) for i in range(1, m + 1)), 2 * m)
