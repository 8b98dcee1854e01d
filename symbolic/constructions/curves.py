"""The curve along which one-in-a-box alternates."""

from certificates.meaning.formula import Formula
from certificates.order.lower import Curve


def box_count(i: int) -> Formula:
    """(t - 2i + 1)^2, the count in box i."""
    return ("pow", ("add", "t", 1 - 2 * i), 2)


def box_curve(m: int) -> Curve:
    """For t = 0..2m, it empties a box at each odd t and none at even t."""
    return Curve(tuple(box_count(i) for i in range(1, m + 1)), 2 * m)
