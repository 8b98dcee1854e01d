"""The certificates that claims about retinas are made of, from a machine, a few figures, a reduction or a search."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce

from certificates import agreement
from certificates.checker import Certificate, Verified, verify
from certificates.errors import TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Curve, Dual
from certificates.order.reductions import Group, Merge, Restriction
from certificates.order.statement import Proof, Statement, Step, reduced
from proofs.api.order import OrderResult, order
from symbolic.constructions.masks import Machine


def grid(width: int, height: int, name: str = "X") -> Block:
    return Block(name, width * height, width)


def named(block: Block, cells: Iterable[tuple[int, int]]) -> list[str]:
    """The names of a grid's cells (x, y), row by row."""
    names = list(block.axes)
    return [names[place] for place in sorted(y * block.width + x for x, y in cells)]


def single(names: Iterable[str]) -> tuple[Block, ...]:
    return tuple(map(Block, names))


def either(cases: Sequence[Formula]) -> Formula:
    return ("or", *cases) if cases[1:] else cases[0]


def one_of(block: Block, figures: Iterable[Collection[str]]) -> Formula:
    """The figure on the grid is exactly one of these, none of which is empty."""
    by_size: dict[int, list[Formula]] = {}
    for cells in figures:
        by_size.setdefault(len(cells), []).append(("and", *cells))
    count = ("add", *block.axes)
    return either(
        [("and", ("eq", count, size), either(masks)) for size, masks in sorted(by_size.items())]
    )


def agrees(title: str, retina: Sequence[Block], left: Formula, right: Formula = 1) -> Certificate:
    """Two formulas have the same value on every figure; on an empty retina, this is one fact of arithmetic."""
    return Certificate(agreement.Statement(tuple(retina), left, right), agreement.Proof(), title)


def at_most(title: str, predicate: Predicate, machine: Machine) -> Certificate:
    """The machine decides the predicate, whose order is therefore at most the machine's."""
    return Certificate(
        Statement(predicate, 0, machine.order), Proof(upper=(machine.perceptron(predicate),)), title
    )


def at_least(title: str, predicate: Predicate, bound: int, *steps: Step) -> Certificate:
    return Certificate(Statement(predicate, bound, predicate.cells), Proof(lower=steps), title)


def exactly(lower: Certificate, upper: Certificate) -> Certificate:
    """One certificate's lower bound with another's upper bound, which must be the same number."""
    bound = lower.statement.lower
    proof = Proof(lower.proof.lower, upper.proof.upper)
    return Certificate(Statement(lower.statement.predicate, bound, bound), proof, lower.title)


def balance(
    predicate: Predicate, accepted: Sequence[Collection[str]], rejected: Sequence[Collection[str]]
) -> Dual:
    """Weight +1 on each accepted figure and -1 on each rejected one."""
    points = [[int(cell in figure) for cell in predicate.axes] for figure in (*accepted, *rejected)]
    return Dual(predicate.box.numbers(points), (1,) * len(accepted) + (-1,) * len(rejected))


def counting(cells: Sequence[str]) -> tuple[Merge, Curve]:
    """The steps that bound parity: only the count of these cells matters, so follow it from 0 to the top."""
    return Merge((Group("t", tuple(cells)),)), Curve(("t",), len(cells))


def freeing(block: Block, free: Collection[str], black: Collection[str] = ()) -> Restriction:
    """Keep the free cells, and fix all others: white, unless they are named black."""
    kept, filled = set(free), set(black)
    return Restriction(
        single(free), tuple(cell if cell in kept else int(cell in filled) for cell in block.axes)
    )


def boxing(boxes: Iterable[Sequence[str]]) -> Merge:
    return Merge(tuple(Group(f"t{i}", tuple(cells)) for i, cells in enumerate(boxes, 1)))


def solved(predicate: Predicate) -> OrderResult:
    """The exact order, by search."""
    result = order(predicate)
    if not result.settled:
        raise TooLarge(f"the order is only known to lie between {result.lower} and {result.upper}")
    return result


def inherited(title: str, predicate: Predicate, *reductions: Step) -> tuple[int, Verified]:
    """The order of what the reductions leave, as a lower bound for the whole predicate."""
    found = solved(reduce(lambda left, step: reduced(left, step, "lower"), reductions, predicate))
    steps = found.verified.certificate.proof.lower
    return found.lower, verify(at_least(title, predicate, found.lower, *reductions, *steps))
