"""The longer reasons for a rejection. They are worded after the verdict, so need no trust."""

from certificates.arrays import Array
from certificates.errors import brief
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import point_text

STATES = {1: "accepted by the predicate", -1: "rejected by the predicate", 0: "outside the promise"}


def figure(predicate: Predicate, point: Array | list[int] | int) -> str:
    """A figure, given by its point or by that point's number."""
    counts = predicate.box.points([point])[0] if isinstance(point, int) else point
    return f"figure {point_text(predicate, counts)}"


def wrong_weight(predicate: Predicate, point: Array, sign: int, weight: int) -> str:
    return f"{figure(predicate, point)} is {STATES[sign]} but has weight {brief(weight)}"


def wrong_sign(predicate: Predicate, point: Array | int, accepts: bool) -> str:
    verb, other = ("accepts", "rejects") if accepts else ("rejects", "accepts")
    return f"the polynomial {verb} {figure(predicate, point)}, but the predicate {other} it"


def unsettled(predicate: Predicate, low: Array, high: Array) -> str:
    corners = f"{point_text(predicate, low)} to {point_text(predicate, high)}"
    return f"the polynomial is not shown to have the predicate's sign on the box from {corners}"


def too_weak(proved: int, claimed: int) -> str:
    return f"it proves {brief(proved)}, but {brief(claimed)} is claimed"


def bounds_out_of_order(lower: int, upper: int, cells: int) -> str:
    return f"expected 0 <= lower <= upper <= {cells} cells, found {brief(lower)} and {brief(upper)}"
