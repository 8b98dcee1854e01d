"""The Euler number is a sum of masks of at most four cells."""

from collections.abc import Iterator

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Equation, Figures
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.grids import grid
from proofs.findings.sentence import Sentence
from proofs.findings.statements import agrees, at_most, exact_order
from proofs.notation import signs
from symbolic.constructions.figures import Figure, figure
from symbolic.constructions.masks import expand
from symbolic.constructions.topology import components, euler_number, euler_sum, holes, measured
from symbolic.language.text import read

EXAMPLES = ("##./##./..#", "###/#.#/###", "#####/#.#.#/#####")
DIAGONAL, DIAMOND = ".#/#.", ".#./#.#/.#."


def negative(picture: str) -> Figure:
    """Colours exchanged, inside a black border.

    The checker's measures then join cells by the other rule.
    """
    drawn = figure(picture)
    width, height = drawn.width + 2, drawn.height + 2
    cells = frozenset(
        (x, y) for x in range(width) for y in range(height) if (x - 1, y - 1) not in drawn.cells
    )
    return Figure(width, height, cells)


def differs(picture: str, black_corners: bool, white_corners: bool) -> Formula:
    """The sum is not components minus holes, if each colour joins at corners as stated."""
    drawn, other = figure(picture), negative(picture)
    parts = measured("holes", other) if black_corners else measured("components", drawn)
    gaps = measured("holes", drawn) if white_corners else ("add", measured("components", other), -1)
    return ("ne", euler_sum(drawn.width, drawn.bits), ("add", parts, ("mul", -1, gaps)))


def findings(width: int, height: int) -> Iterator[Finding]:
    retina = grid(width, height)
    euler, local = ("euler", width, *retina.axes), euler_sum(width, list(retina.axes))
    yield certified(
        "formula",
        Sentence(
            f"On all ${width}×{height}$ figures, components - holes = cells - adjacent pairs + "
            "full $2×2$ squares."
        ),
        agrees("the Euler number", [retina], euler, local),
    ).because(
        "Black cells join at their sides, white cells at sides and corners. Take the black cells "
        "as vertices, the adjacent pairs as edges and the full squares as faces.",
        Equation("Euler's formula for that complex", (signs("E = V - A + F"),)),
        Figures(
            "Components - holes",
            tuple((f"{components(p)} - {holes(p)} = {euler_number(p)}", p) for p in EXAMPLES),
        ),
        f"The checker compares the sum with a flood fill on all {2**retina.size:,} figures.",
    )

    machine = expand(("add", local, -1))
    yield certified(
        "order",
        Sentence(
            f'On the ${width}×{height}$ grid, "the Euler number is at least 1" has order '
            f"$<= {machine.order}$."
        ),
        at_most("euler(X) >= 1", Predicate((retina,), ("ge", euler, 1)), machine),
    ).because("The machine is the sum minus 1. Any other threshold changes only the constant.")

    needed = exact_order(read("euler(X) >= 3", "X=5x3"))
    yield certified(
        "needed",
        Sentence(f'On the $5×3$ grid, "the Euler number is at least 3" has order {needed.order}.'),
        needed.verified,
    ).because("A sign could need less than the value does. Here it does not.")

    yield certified(
        "conventions",
        "The sum is not components - holes under any of the three other rules for joining cells "
        "at corners.",
        agrees("black cells join at corners", (), differs(DIAGONAL, True, False)),
        agrees("both colours join at corners", (), differs(DIAGONAL, True, True)),
        agrees("neither colour joins at corners", (), differs(DIAMOND, False, False)),
    ).because(
        Figures(
            "The essay names no rule; these figures force it",
            (("diagonal", DIAGONAL), ("diamond", DIAMOND)),
        ),
        f"The diagonal has the sum {euler_number(DIAGONAL)}, so its cells must stay apart. The "
        f"diamond has the sum {euler_number(DIAMOND)}, so its centre must be no hole.",
    )


CLAIM = Claim(
    title="The Euler number has order 4",
    source=f"{ESSAY}, Theorem 5.8.1",
    statement=Sentence(
        "Components minus holes equals cells minus adjacent pairs plus full $2×2$ squares."
    ),
    findings=findings,
    sizes={
        "width": Size(4, 1, 5, "columns of the grid"),
        "height": Size(4, 1, 4, "rows of the grid"),
    },
    roles={"theorem": ("formula",)},
    lean={"thm5_8_1": ("formula",)},
)
