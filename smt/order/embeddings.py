"""Finding one predicate inside another, from their retinas and formulas alone."""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import TypeAlias

from certificates import limits
from certificates.costs.monotone import comparison_work
from certificates.errors import Rejected, TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.monotone import alike, compare
from certificates.order.reductions import Restriction, restriction

Values: TypeAlias = tuple[Formula, ...]

CANDIDATES = 16  # placements tried for one pair; those that work come early
COMPARISON = 2**28  # the most work for one comparison, point by point


class Embedder:
    """Its comparisons together stay within what the checker will do for one certificate."""

    def __init__(self) -> None:
        self.budget = limits.WORK

    def find(self, smaller: Predicate, larger: Predicate) -> Values | None:
        """Values for the larger predicate's counts that leave the smaller one."""
        same_formulas = (smaller.formula, smaller.given) == (larger.formula, larger.given)
        unlike = []
        for number, values in enumerate(candidates(smaller, larger)):
            only_sizes_differ = same_formulas and values == tuple(smaller.axes)
            if only_sizes_differ and number == 0 and not smaller.grids:
                return values
            try:
                restricted = restriction(larger, Restriction(smaller.retina, values))
            except TooLarge:
                return None
            if alike(smaller, restricted):
                return values
            unlike.append((values, restricted))
        for values, restricted in unlike:
            if self.equal(smaller, restricted):
                return values
        return None

    def equal(self, smaller: Predicate, restricted: Predicate) -> bool:
        cost = comparison_work(smaller, restricted)
        if cost > min(COMPARISON, self.budget) or smaller.box.count > limits.POINTS:
            return False
        self.budget -= cost
        try:
            compare(smaller, restricted)
        except Rejected:
            return False
        return True


def candidates(smaller: Predicate, larger: Predicate) -> Iterator[Values]:
    """First those that treat all blocks alike."""
    inner = {block.name: block for block in smaller.retina}
    choices = [placements(inner.pop(block.name, None), block) for block in larger.retina]
    if inner or not all(choices):
        return
    most_ways = max(map(len, choices), default=1)
    uniform = (tuple(ways[min(k, len(ways) - 1)] for ways in choices) for k in range(most_ways))
    distinct = dict.fromkeys(chain(uniform, islice(product(*choices), CANDIDATES)))
    for chosen in islice(distinct, CANDIDATES):
        yield tuple(chain(*chosen))


def placements(inner: Block | None, outer: Block) -> list[Values]:
    """Ways to fix the cells of a block or grid that the smaller predicate lacks."""
    ways: list[Values]
    if inner is None:
        ways = [(count,) * len(outer.axes) for count in (0, 1, max(outer.axes.values()))]
    elif inner.size > outer.size or bool(inner.width) != bool(outer.width):
        ways = []
    elif not outer.width:
        spare = outer.size - inner.size
        extra_black = (0, spare, spare // 2, spare - spare // 2)
        ways = [(("add", inner.name, black) if black else inner.name,) for black in extra_black]
    else:
        right = outer.width - inner.width
        below = outer.size // outer.width - inner.size // inner.width
        corners = ((0, 0), (right, below)) if right >= 0 and below >= 0 else ()
        ways = [framed(inner, outer, *corner, colour) for colour in (0, 1) for corner in corners]
    return list(dict.fromkeys(ways))


def framed(inner: Block, outer: Block, left: int, top: int, colour: int) -> Values:
    cells: list[Formula] = [colour] * outer.size
    for i, name in enumerate(inner.axes):
        cells[(top + i // inner.width) * outer.width + left + i % inner.width] = name
    return tuple(cells)
