"""Being a circle has order 4."""

from collections.abc import Iterator
from itertools import combinations

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from proofs.explanations.exhibits import Equation, Figures
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.grids import cell_names, grid, one_of, positions
from proofs.findings.sentence import Sentence
from proofs.findings.statements import at_most, exact_order, inherited_bound, restriction_to
from proofs.notation import say, signs
from symbolic.constructions.figures import Cell, Figure, figure
from symbolic.constructions.masks import Machine, expand
from symbolic.constructions.stratification import distance

# With all other cells white, the predicate still has order 4 on these.
ORDER_4_CELLS = "#...#/..#../.#.#./..#../#...#"


def circle_through(triple: tuple[Cell, Cell, Cell], cells: list[Cell]) -> frozenset[Cell]:
    """Those of the cells that lie on the triple's circle; none if the triple lies on a line.

    With the first cell as origin, the circle is D (x^2 + y^2) = A x + B y, by Cramer's rule.
    """
    (x0, y0), (x1, y1), (x2, y2) = triple
    x1, y1, x2, y2 = x1 - x0, y1 - y0, x2 - x0, y2 - y0
    determinant = x1 * y2 - y1 * x2
    if determinant == 0:
        return frozenset()
    norm1, norm2 = x1**2 + y1**2, x2**2 + y2**2
    a, b = norm1 * y2 - y1 * norm2, x1 * norm2 - norm1 * x2

    def on_circle(x: int, y: int) -> bool:
        return determinant * (x**2 + y**2) == a * x + b * y

    return frozenset((x, y) for x, y in cells if on_circle(x - x0, y - y0))


def circles(retina: Block) -> dict[tuple[Cell, Cell, Cell], frozenset[Cell]]:
    """For every three cells, the cells on their circle."""
    cells = sorted(positions(retina))
    return {triple: circle_through(triple, cells) for triple in combinations(cells, 3)}


def distinct_circles(retina: Block) -> set[frozenset[Cell]]:
    return {cells for cells in circles(retina).values() if cells}


def is_circle(retina: Block) -> Predicate:
    figures = sorted(cell_names(retina, cells) for cells in distinct_circles(retina))
    return Predicate((retina,), one_of(retina, figures))


def circle_machine(retina: Block) -> Machine:
    faults: list[Formula] = []
    for triple, circle in circles(retina).items():
        fault = distance(retina.axes, cell_names(retina, circle)) if circle else 1
        faults.append(("mul", *cell_names(retina, triple), fault))
    return expand(("add", *retina.axes, -3, ("mul", -retina.size, ("add", *faults))))


def findings(width: int, height: int) -> Iterator[Finding]:
    retina = grid(width, height)
    machine = circle_machine(retina)
    shapes = distinct_circles(retina)
    by_size = {len(cells): Figure(width, height, cells) for cells in sorted(shapes, key=sorted)}
    yield certified(
        "machine",
        Sentence(
            f'On the ${width}×{height}$ grid, "is one of the {len(shapes)} circles" has order '
            f"$<= {machine.order}$."
        ),
        at_most("is a circle", is_circle(retina), machine),
    ).because(
        "A circle is the set of all cells on the circle through some three cells.",
        Figures(
            "One circle of each size",
            tuple((f"{n} cells", str(by_size[n])) for n in sorted(by_size)),
        ),
        say(
            "For each three black cells, count the cells where the figure differs from their "
            "circle, or 1 if they lie on a line. The total $V$ is a sum of masks of at most four "
            "cells."
        ),
        Equation("The machine", (signs(f"P = |X| - 3 - {retina.size} V"),)),
        say("$P >= 0$ exactly when the figure has three cells or more and $V = 0$."),
    )

    small = exact_order(is_circle(grid(4, 4)))
    yield certified(
        "small",
        Sentence(f'On the $4×4$ grid, "is a circle" has order {small.order}.'),
        small.verified,
    )

    hard = figure(ORDER_4_CELLS)
    large = grid(hard.width, hard.height)
    restriction = restriction_to(large, cell_names(large, hard.cells))
    bound, verified = inherited_bound("is a circle", is_circle(large), restriction)
    yield certified(
        "needed",
        Sentence(
            f'On the ${hard.width}×{hard.height}$ grid, "is a circle" has order $>= {bound}$.'
        ),
        verified,
    ).because(
        Figures(
            f"With all other cells white, these {len(hard.cells)} already need it",
            (("", ORDER_4_CELLS),),
        )
    )


CLAIM = Claim(
    title="Being a circle has order 4",
    source=f"{ESSAY}, on section 6.4",
    statement='"The figure is a complete circle" has order 4.',
    findings=findings,
    sizes={
        "width": Size(4, 2, 5, "columns of the grid"),
        "height": Size(4, 2, 4, "rows of the grid"),
    },
    uses=("thm5_4_1",),
    roles={"theorem": ("machine", "needed")},
)
