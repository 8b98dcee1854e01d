"""A figure's components, holes and Euler number, by the checker's own flood fill."""

from collections.abc import Sequence

from certificates.meaning.formula import Formula, evaluate
from symbolic.constructions.figures import Figure, figure


def measured(measure: str, picture: str | Figure) -> Formula:
    """One of the checker's measures on a fixed figure, as a formula."""
    drawn = figure(picture)
    return (measure, drawn.width, *drawn.bits)


def flood_fill(measure: str, picture: str | Figure) -> int:
    return int(evaluate(measured(measure, picture), {}, int)[0])


def components(picture: str | Figure) -> int:
    """Black cells join at their sides."""
    return flood_fill("components", picture)


def holes(picture: str | Figure) -> int:
    """White cells join at their sides and corners. A hole does not reach the grid's edge."""
    return flood_fill("holes", picture)


def euler_number(picture: str | Figure) -> int:
    """Components minus holes."""
    return flood_fill("euler", picture)


def euler_sum(width: int, cells: Sequence[Formula]) -> Formula:
    """Cells - adjacent pairs + full 2x2 squares, for a grid's cells row by row."""
    across = [i for i in range(len(cells)) if (i + 1) % width]
    pairs = [(i, i + 1) for i in across] + [(i, i + width) for i in range(len(cells) - width)]
    squares = [(i, i + 1, i + width, i + width + 1) for i in across if i + width < len(cells)]
    return (
        "add",
        *cells,
        *(("mul", -1, cells[a], cells[b]) for a, b in pairs),
        *(("mul", *(cells[i] for i in square)) for square in squares),
    )
