"""What it costs to check both bounds on a dimension."""

from collections.abc import Collection, Mapping, Sequence

from certificates import limits
from certificates.arithmetic.halves import HALF_POINTS, Form, half_points, largest_value
from certificates.meaning.predicate import Predicate

UNITS = 2**14
FIGURES = 2**10
TRADES = 2**18
TRADE_COUNTS = 2**22  # One trade is added up as a matrix, perhaps of long integers.
FREE_SETS = 2**17  # while they are listed: the maximal ones, and as many on trial
HELD_MEMBERS = 2**22  # of the free sets that are held at once, at up to 64 bytes each
LISTING_WORK = 2**28  # members of sets that are read or copied
BITS_PER_MEMBER = 2**12  # of a long integer take as long to compare as a member takes to copy
COMPARED = 2**38  # points times forms: a comparison of ranks takes a fraction of an operation
FEWER = "try fewer members or cells"


def units(count: int) -> None:
    limits.require("units", count, UNITS)


def every_point(
    predicate: Predicate, cases: Mapping[int, Sequence[Sequence[Form]]] | None, cuts: Sequence[Form]
) -> None:
    box = predicate.box
    if cases is None:
        predicate.afford(box.count)
    criteria = [form for own in (cases or {}).values() for case in own for form in case]
    forms = [*cuts, *criteria]
    limits.require("figures times criteria", box.count * (1 + len(forms)), COMPARED, FEWER)
    each = sum(limits.cost(largest_value(form, box)) for form in forms)
    tallies = half_points(box)
    limits.require("tallies of half the members", tallies, HALF_POINTS, FEWER)
    limits.require("words in those tallies", (1 + each) * tallies, 4 * limits.POINTS, FEWER)


def trades(figures: int, times: Sequence[Sequence[int]], axes: int) -> None:
    limits.require("figures in conflict", figures, FIGURES)
    limits.require("trades", len(times), TRADES)
    longest = max(map(len, times), default=0)
    limits.require("counts in one trade", longest * (1 + axes), TRADE_COUNTS)
    words = sum(len(own) * limits.cost(max(own, default=0) << 52) for own in times)
    limits.require("work to add up the trades", words * (1 + axes), limits.WORK)


class Meter:
    """How many free sets there are is known only by listing them, so each step is estimated."""

    def __init__(self) -> None:
        self.work = 0

    def add(self, work: int) -> None:
        self.work += work
        limits.require("work to list the sets without a conflict", self.work, LISTING_WORK)

    def reading(self, sets: Sequence[object], conflicts: Sequence[Collection[int]]) -> None:
        self.add(len(sets) * sum(map(len, conflicts)))

    def making(self, count: int, size: int, held: int) -> None:
        """So many sets of about this size, beside those that are held."""
        require_room(held + count, (held + count) * size)
        self.add(count * (1 + size))

    def comparing(self, sets: Sequence[Collection[int]]) -> None:
        members = sum(map(len, sets))
        require_room(len(sets), members)
        self.add(members * (1 + len(sets) // BITS_PER_MEMBER))


def require_room(sets: int, members: int) -> None:
    limits.require("sets of figures without a conflict", sets, FREE_SETS)
    limits.require("figures in the sets without a conflict", members, HELD_MEMBERS)
