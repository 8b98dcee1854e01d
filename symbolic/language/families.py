"""The book's predicates, by size. Baselines hold them, so their names and formulas are fixed."""

from collections.abc import Callable

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Block, Predicate


def positive(**sizes: int) -> None:
    for name, size in sizes.items():
        if type(size) is not int or size < 1:
            raise InputError(f"{name} is a whole number >= 1, found {brief(size)}")


def parity(n: int) -> Predicate:
    """An odd number of the n cells is black."""
    positive(n=n)
    return Predicate((Block("t", n),), ("eq", ("mod", "t", 2), 1))


def majority(n: int) -> Predicate:
    """More than half of the n cells are black."""
    positive(n=n)
    return Predicate((Block("t", n),), ("gt", ("mul", 2, "t"), n))


def one_in_a_box(boxes: int, size: int) -> Predicate:
    """Every box has a black cell."""
    positive(boxes=boxes, size=size)
    limits.require("boxes", boxes, limits.AXES)
    retina = tuple(Block(f"t{i + 1}", size) for i in range(boxes))
    return Predicate(retina, ("and", *(("gt", block.name, 0) for block in retina)))


def two_majorities(n: int) -> Predicate:
    """Of three blocks of n cells, a and b both have more black cells than c."""
    positive(n=n)
    retina = tuple(Block(name, n) for name in "abc")
    return Predicate(retina, ("and", ("gt", "a", "c"), ("gt", "b", "c")))


def connectedness(width: int, height: int) -> Predicate:
    """The figure has at most one component, its cells joined at their sides."""
    positive(width=width, height=height)
    grid = Block("X", width * height, width)
    return Predicate((grid,), ("connected", width, *grid.axes))


FAMILIES: dict[str, Callable[..., Predicate]] = {
    family.__name__: family
    for family in (parity, majority, one_in_a_box, two_majorities, connectedness)
}
