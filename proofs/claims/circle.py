"""Being a circle has order 4."""

from collections.abc import Iterator
from itertools import combinations, product

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from proofs.explanations.exhibits import Equation, Figures
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.statements import at_most, freeing, grid, inherited, named, one_of, solved
from proofs.notation import signs
from symbolic.constructions.figures import Cell, Figure, figure
from symbolic.constructions.masks import Machine, expand
from symbolic.constructions.stratification import distance

HARD = "#...#/..#../.#.#./..#../#...#"


def circles(retina: Block) -> dict[tuple[Cell, Cell, Cell], frozenset[Cell]]:
    """For every three cells, all cells on their circle; none if the three lie on a line."""
    cells = list(product(range(retina.width), range(retina.size // retina.width)))
    found = {}
    for triple in combinations(cells, 3):
        (x, y), *others = triple
        (a, b, p), (c, d, q) = ((u - x, v - y, (u - x) ** 2 + (v - y) ** 2) for u, v in others)
        area, across, down = a * d - b * c, p * d - b * q, a * q - p * c
        on = (
            (u, v)
            for u, v in cells
            if area * ((u - x) ** 2 + (v - y) ** 2) == across * (u - x) + down * (v - y)
        )
        found[triple] = frozenset(on if area else ())
    return found


def is_circle(retina: Block) -> Predicate:
    figures = sorted(named(retina, cells) for cells in set(circles(retina).values()) if cells)
    return Predicate((retina,), one_of(retina, figures))


def circle_machine(retina: Block) -> Machine:
    faults: list[Formula] = [
        ("mul", *named(retina, triple), distance(retina.axes, named(retina, cells)) if cells else 1)
        for triple, cells in circles(retina).items()
    ]
    return expand(("add", *retina.axes, -3, ("mul", -retina.size, ("add", *faults))))


def findings(width: int, height: int) -> Iterator[Finding]:
    retina = grid(width, height)
    machine, shapes = circle_machine(retina), set(circles(retina).values()) - {frozenset()}
    by_size = {len(cells): Figure(width, height, cells) for cells in sorted(shapes, key=sorted)}
    yield certified(
        "machine",
        f'On the {width}x{height} grid, "is one of the {len(shapes)} circles" has order <= {machine.order}.',
        at_most("is a circle", is_circle(retina), machine),
    ).because(
        "A circle is the set of all cells on the circle through some three cells.",
        Figures(
            "One circle of each size",
            tuple((f"{n} cells", str(by_size[n])) for n in sorted(by_size)),
        ),
        "For each three black cells, count the cells where the figure differs from their circle, or 1 if they lie on "
        "a line. The total V is a sum of masks of at most four cells.",
        Equation("The machine", (signs(f"P = |X| - 3 - {retina.size} V"),)),
        "P >= 0 exactly when the figure has three cells or more and V = 0.",
    )

    small = solved(is_circle(grid(4, 4)))
    yield certified(
        "small", f'On the 4x4 grid, "is a circle" has order {small.order}.', small.verified
    )

    hard = figure(HARD)
    large = grid(hard.width, hard.height)
    bound, verified = inherited(
        "is a circle", is_circle(large), freeing(large, named(large, hard.cells))
    )
    yield certified(
        "needed",
        f'On the {hard.width}x{hard.height} grid, "is a circle" has order >= {bound}.',
        verified,
    ).because(
        Figures(
            f"With all other cells white, these {len(hard.cells)} already need it", (("", HARD),)
        )
    )


CLAIM = Claim(
    "Being a circle has order 4",
    f"{ESSAY}, on section 6.4",
    '"The figure is a complete circle" has order 4.',
    findings,
    {"width": Size(4, 2, 5, "columns of the grid"), "height": Size(4, 2, 4, "rows of the grid")},
    uses=("thm5_4_1",),
)
