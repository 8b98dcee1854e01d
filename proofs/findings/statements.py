"""Certificates for claims on retinas: from a machine, a few figures, a reduction or a search."""

from collections.abc import Collection, Iterable, Sequence

from certificates import agreement
from certificates.checker import Certificate, Verified, verify
from certificates.errors import TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Curve, Dual
from certificates.order.reductions import Group, Merge, Restriction
from certificates.order.statement import Proof, Statement, reduced
from certificates.order.steps import Step
from proofs.api.order import OrderResult, order
from proofs.findings.grids import single_cells
from symbolic.constructions.masks import Machine


def agrees(title: str, retina: Sequence[Block], left: Formula, right: Formula = 1) -> Certificate:
    """Two formulas have the same value on every figure. With no retina, they are two numbers."""
    return Certificate(agreement.Statement(tuple(retina), left, right), agreement.Proof(), title)


def at_most(title: str, predicate: Predicate, machine: Machine) -> Certificate:
    """The machine decides the predicate, whose order is therefore at most the machine's."""
    proof = Proof(upper=(machine.perceptron(predicate),))
    return Certificate(Statement(predicate, 0, machine.order), proof, title)


def at_least(title: str, predicate: Predicate, bound: int, *steps: Step) -> Certificate:
    return Certificate(Statement(predicate, bound, predicate.cells), Proof(lower=steps), title)


def exactly(lower: Certificate, upper: Certificate) -> Certificate:
    """One certificate's lower bound with another's upper bound, which must be the same number."""
    bound = lower.statement.lower
    proof = Proof(lower.proof.lower, upper.proof.upper)
    return Certificate(Statement(lower.statement.predicate, bound, bound), proof, lower.title)


def balanced_dual(
    predicate: Predicate, accepted: Sequence[Collection[str]], rejected: Sequence[Collection[str]]
) -> Dual:
    """Weight +1 on each accepted figure and -1 on each rejected one."""
    points = [[int(cell in figure) for cell in predicate.axes] for figure in (*accepted, *rejected)]
    return Dual(predicate.box.numbers(points), (1,) * len(accepted) + (-1,) * len(rejected))


def parity_steps(cells: Sequence[str]) -> tuple[Merge, Curve]:
    """The lower bound for parity: merge the cells, and follow their count from none to all."""
    return Merge((Group("t", tuple(cells)),)), Curve(("t",), len(cells))


def restriction_to(block: Block, free: Collection[str], black: Collection[str] = ()) -> Restriction:
    """Keep the free cells, and fix all others: white, unless they are named black."""
    free_cells, black_cells = set(free), set(black)
    values = (cell if cell in free_cells else int(cell in black_cells) for cell in block.axes)
    return Restriction(single_cells(free), tuple(values))


def merge_boxes(boxes: Iterable[Sequence[str]]) -> Merge:
    """Each of these sets of cells becomes a block: t1, t2, ..."""
    return Merge(tuple(Group(f"t{i}", tuple(cells)) for i, cells in enumerate(boxes, 1)))


def exact_order(predicate: Predicate | str) -> OrderResult:
    """The exact order, by search."""
    result = order(predicate)
    if not result.settled:
        raise TooLarge(f"the order is only known to lie between {result.lower} and {result.upper}")
    return result


def inherited_bound(title: str, predicate: Predicate, *reductions: Step) -> tuple[int, Verified]:
    """The order of what the reductions leave, as a lower bound for the whole predicate."""
    smaller = predicate
    for step in reductions:
        smaller = reduced(smaller, step, "lower")
    result = exact_order(smaller)
    steps = (*reductions, *result.verified.certificate.proof.lower)
    return result.lower, verify(at_least(title, predicate, result.lower, *steps))
