"""Finding one predicate inside another, from their retinas and formulas alone."""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import TypeAlias

from certificates import limits
from certificates.errors import Rejected, TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.monotone import alike, compare, work
from certificates.order.reductions import Restriction, restriction

Values: TypeAlias = tuple[Formula, ...]

CANDIDATES = 16
COMPARISON = 2**28  # the most work for one comparison, point by point


class Embedder:
    """It keeps all its comparisons together within what the checker will do for one certificate."""

    def __init__(self) -> None:
        self.budget = limits.WORK

    def find(self, smaller: Predicate, larger: Predicate) -> Values | None:
        """Values for the larger predicate's counts that leave the smaller one."""
        unlike = []
        for number, values in enumerate(candidates(smaller, larger)):
            same = (smaller.formula, smaller.given, tuple(smaller.axes)) == (
                larger.formula,
                larger.given,
                values,
            )
            if same and number == 0 and not smaller.grids:
                return values
            try:
                restricted = restriction(larger, Restriction(smaller.retina, values))
            except TooLarge:
                return None
            if alike(smaller, restricted):
                return values
            unlike.append((values, restricted))
        return next(
            (values for values, restricted in unlike if self.equal(smaller, restricted)), None
        )

    def equal(self, smaller: Predicate, restricted: Predicate) -> bool:
        cost = work(smaller, restricted)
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
    uniform = (tuple(ways[min(k, len(ways) - 1)] for ways in choices) for k in range(4))
    for chosen in islice(
        dict.fromkeys(chain(uniform, islice(product(*choices), CANDIDATES))), CANDIDATES
    ):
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
        ways = [
            (("add", inner.name, black) if black else inner.name,)
            for black in (0, spare, spare // 2, -(-spare // 2))
        ]
    else:
        right, below = (
            outer.width - inner.width,
            outer.size // outer.width - inner.size // inner.width,
        )
        corners = ((0, 0), (right, below)) if right >= 0 and below >= 0 else ()
        ways = [
            framed(inner, outer, left, top, colour) for colour in (0, 1) for left, top in corners
        ]
    return list(dict.fromkeys(ways))


def framed(inner: Block, outer: Block, left: int, top: int, colour: int) -> Values:
    cells: list[Formula] = [colour] * outer.size
    for i, name in enumerate(inner.axes):
        cells[(top + i // inner.width) * outer.width + left + i % inner.width] = name
    return tuple(cells)
