"""Meet in the middle: the least value of a linear form where some others are all >= 0.

A point of a box is a point of its left half with a point of its right half. A form is its
constant, and then each count's factor.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from certificates import limits
from certificates.arithmetic.knapsack import spread_of
from certificates.arrays import Array, exact_type
from certificates.meaning.box import Box

Form: TypeAlias = tuple[int, ...]

HALF_POINTS = 2**22  # A group followed by a rank fits in 64 bits.


@dataclass(frozen=True)
class Pairing:
    """Point lefts[i] pairs with rights[starts[i]] and all later points of the same group."""

    lefts: Array
    starts: Array
    rights: Array
    groups: Array  # of the rights; they never fall


@dataclass(frozen=True)
class Side:
    """Some points of one half, each in a group. For each criterion, all its points have a rank."""

    points: Array
    groups: Array
    ranks: Sequence[Array]


def halves(box: Box) -> tuple[Box, Box]:
    """The first axes and the others, with about equally many points."""
    axes, count = 0, 1
    while axes < len(box.sizes) and count**2 * (box.sizes[axes] + 1) <= box.count:
        count *= box.sizes[axes] + 1
        axes += 1
    return Box(box.sizes[:axes]), Box(box.sizes[axes:])


def half_points(box: Box) -> int:
    """How many points the larger half has."""
    return max(half.count for half in halves(box))


def exact(form: Sequence[int], box: Box) -> Array:
    """The form in a type that holds its values in the box, and their differences."""
    return np.array(form, exact_type(largest_value(form, box)))


def half_values(form: Array, box: Box) -> tuple[Array, Array]:
    """The form's values on the left half, with its constant, and on the right half, without."""
    left, right = halves(box)
    middle = 1 + len(left.sizes)
    return form[0] + left.totals_in_type(form[1:middle]), right.totals_in_type(form[middle:])


def pairings(criteria: Sequence[Form], box: Box) -> Iterator[Pairing]:
    """Together they pair exactly the points at which all the criteria are >= 0.

    The last criterion takes one pass and the others one for each bit, so the widest goes last.
    """
    limits.guard("coalitions of half the members", half_points(box), HALF_POINTS)
    needs, offers = [], []
    always = (0,) * (1 + len(box.sizes))
    for form in sorted(criteria, key=lambda form: spread_of(form, box.sizes)) or [always]:
        on_left, on_right = half_values(exact(form, box), box)
        levels, places = np.unique(on_right, return_inverse=True)
        # left + right >= 0 just if more levels are <= right than are < -left.
        needs.append(np.searchsorted(levels, -on_left))
        offers.append(places + 1)
    return matched(whole_side(needs), whole_side(offers))


def whole_side(ranks: Sequence[Array]) -> Side:
    count = len(ranks[0])
    return Side(np.arange(count), np.zeros(count, np.int64), ranks)


def matched(left: Side, right: Side) -> Iterator[Pairing]:
    """The pairs within a group in which the right point has the higher rank by every criterion.

    Of two ranks, the higher has a 1 at the first bit where they differ. So each bit settles the
    first criterion for the pairs that agree above it, and these make the new groups.
    """
    if not len(left.points) or not len(right.points):
        return
    need, offer = left.ranks[0][left.points], right.ranks[0][right.points]
    bits = int(max(need.max(), offer.max())).bit_length()
    left_keys, right_keys = left.groups << bits | need, right.groups << bits | offer
    if len(left.ranks) == 1:
        yield by_last_criterion(left, right, left_keys, right_keys)
        return
    for bit in range(bits):
        low, high = need >> bit & 1 == 0, offer >> bit & 1 == 1
        prefixes = np.append(left_keys[low], right_keys[high]) >> (bit + 1)
        _, groups = np.unique(prefixes, return_inverse=True)
        left_groups, right_groups = np.split(groups, [np.count_nonzero(low)])
        yield from matched(
            Side(left.points[low], left_groups, left.ranks[1:]),
            Side(right.points[high], right_groups, right.ranks[1:]),
        )


def by_last_criterion(left: Side, right: Side, left_keys: Array, right_keys: Array) -> Pairing:
    """A key is a point's group followed by its rank."""
    rising = np.argsort(right_keys)
    groups = right.groups[rising]
    starts = np.searchsorted(right_keys[rising], left_keys, side="right")
    paired = np.append(groups, -1)[starts] == left.groups
    return Pairing(left.points[paired], starts[paired], right.points[rising], groups)


def least_values(pairing: Pairing, on_left: Array, on_right: Array) -> Array:
    """For each of the lefts, a form's least value over its pairs.

    One running minimum serves all the groups, once each is lifted above the one before.
    """
    values = on_right[pairing.rights]
    lifts: Array | None = None
    if last_group := int(pairing.groups[-1]):
        step = 2 * int(np.abs(values).max()) + 2
        kind = exact_type(step * (last_group + 1))
        lifts = pairing.groups.astype(kind) * step
        values = values + lifts
    least = np.minimum.accumulate(values[::-1])[::-1][pairing.starts]
    if lifts is not None:
        least = least - lifts[pairing.starts]
    return np.asarray(on_left[pairing.lefts] + least)


def largest_value(form: Sequence[int], box: Box) -> int:
    """A bound on the form's values in the box, and on their differences."""
    return abs(form[0]) + spread_of(form, box.sizes)
