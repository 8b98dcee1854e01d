"""A figure that is easy to recognise alone is hard to find among others."""

from collections.abc import Iterator
from itertools import product

from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Curve
from proofs.explanations.exhibits import Equation, Figures
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, cited
from proofs.findings.statements import (
    at_least,
    at_most,
    balance,
    boxing,
    exactly,
    freeing,
    grid,
    inherited,
    named,
    one_of,
    solved,
)
from proofs.notation import signs
from symbolic.constructions.curves import box_curve
from symbolic.constructions.figures import Figure
from symbolic.constructions.masks import expand
from symbolic.constructions.stratification import distance, stratify

TIGHT = (3, 4)  # boxes, and their size


def rows(retina: Block) -> list[list[str]]:
    return [
        named(retina, product(range(retina.width), [y])) for y in range(retina.size // retina.width)
    ]


def square(retina: Block, left: int, top: int, side: int) -> list[str]:
    outline = ((x, y) for x, y in product(range(side), repeat=2) if {x, y} & {0, side - 1})
    return named(retina, ((left + x, top + y) for x, y in outline))


def squares(retina: Block) -> list[list[str]]:
    """The outlines of side 3 or more, small ones first."""
    width, height = retina.width, retina.size // retina.width
    return [
        square(retina, left, top, side)
        for side in range(3, min(width, height) + 1)
        for left, top in product(range(width - side + 1), range(height - side + 1))
    ]


def contains(retina: Block, figures: list[list[str]]) -> Predicate:
    return Predicate((retina,), ("or", *(("and", *cells) for cells in figures)))


def row_findings(retina: Block, size: str, m: int) -> Iterator[Finding]:
    lines = rows(retina)
    alone = Predicate((retina,), one_of(retina, lines))
    tests = (
        ("mul", line[0], ("add", 1, ("mul", -2, distance(retina.axes, line)))) for line in lines
    )
    witness = balance(alone, lines[:2], [[], lines[0] + lines[1]])
    yield certified(
        "row",
        f'On the {size} grid, "is one full row" has order 2.',
        exactly(
            at_least("is one full row", alone, 2, witness),
            at_most("", alone, expand(("add", -1, *tests))),
        ),
    ).because(
        Equation(
            "Row r has the first cell x_r, and differs from the figure in d_r cells",
            (signs("P = -1 + Σ x_r (1 - 2 d_r)"),),
        ),
        "Order 1 fails: two single rows hold the same cells as their union and the empty figure, which are rejected.",
    )

    wide = grid(4 * m * m, m)
    curve = box_curve(m)
    white = Curve(
        tuple(("add", wide.width, ("mul", -1, count)) for count in curve.coordinates), curve.length
    )
    yield certified(
        "row_in_context",
        f'On the {wide.width}x{m} grid, "contains a full row" has order >= {m}.',
        at_least("contains a full row", contains(wide, rows(wide)), m, boxing(rows(wide)), white),
    ).because(
        "No row is full exactly when every row has a white cell: one-in-a-box, with colours and answer exchanged.",
        f"Leave (t - 2i + 1)^2 white cells in row i. The answer changes {2 * m} times as t goes from 0 to {2 * m}.",
    )


def square_findings(retina: Block, size: str) -> Iterator[Finding]:
    outlines = squares(retina)
    alone = Predicate((retina,), one_of(retina, outlines))
    machine = stratify(([cells[0], cells[-1]], distance(retina.axes, cells)) for cells in outlines)
    yield certified(
        "square",
        f'On the {size} grid, "is one hollow square" has order <= {machine.order}.',
        at_most("is one hollow square", alone, machine),
    ).because(
        "Two opposite corners name a square, and the distance to it is linear. Larger squares get larger weights, so "
        "the largest square whose corners are black decides. This works on any grid."
    )
    least = solved(alone)
    yield certified(
        "square_exact",
        f'On the {size} grid, "is one hollow square" has order {least.order}.',
        least.verified,
    )
    yield cited(
        "square_order_2", 'On every grid, "is one hollow square" has order at most 2.'
    ).because(
        "The essay says that squares behave as rows do, but gives no machine. For all grids, only 3 is established."
    )

    boxes, cells = TIGHT
    strip = grid(4 * boxes - 1, 3)
    placed = [square(strip, 4 * i, 0, 3) for i in range(boxes)]
    free, black = (
        [c for one in placed for c in one[:cells]],
        [c for one in placed for c in one[cells:]],
    )
    steps = freeing(strip, free, black), boxing(one[:cells] for one in placed)
    bound, verified = inherited("contains a hollow square", contains(strip, squares(strip)), *steps)
    drawn = frozenset(
        (i % strip.width, i // strip.width) for i, c in enumerate(strip.axes) if c in free + black
    )
    yield certified(
        "square_in_context",
        f'On the {strip.width}x3 grid, "contains a hollow square" has order >= {bound}.',
        verified,
    ).because(
        Figures(
            "Squares that share no cell act as the rows did",
            (("", str(Figure(strip.width, 3, drawn))),),
        ),
        f"Free {cells} cells of each. More and larger squares give more and larger boxes.",
    )


def findings(width: int, height: int, m: int) -> Iterator[Finding]:
    retina, size = grid(width, height), f"{width}x{height}"
    yield from row_findings(retina, size, m)
    yield from square_findings(retina, size)


CLAIM = Claim(
    "Figures in context",
    f"{ESSAY}, on section 6.6",
    '"Is one full row" has order 2, but "contains a full row" has unbounded order. A hollow square is likewise easy '
    "alone and hard in context.",
    findings,
    {
        "width": Size(4, 3, 5, "columns of the grid for a figure alone"),
        "height": Size(4, 3, 4, "rows of that grid"),
        "m": Size(4, 1, 16, "the bound for a row in context; the grid is 4m^2 x m"),
    },
    uses=("thm3_2", "thm5_4_1"),
)
