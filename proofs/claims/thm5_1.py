"""Connectedness has unbounded order."""

from collections.abc import Iterator

from certificates.checker import Certificate
from certificates.meaning.predicate import Block
from certificates.order.reductions import Merge, Restriction
from proofs.explanations.exhibits import Figures, Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, refuted
from proofs.findings.grids import grid_rows, single_cells
from proofs.findings.sentence import Sentence
from proofs.findings.statements import (
    agrees,
    at_least,
    at_most,
    exact_order,
    inherited_bound,
    merge_boxes,
    restriction_to,
)
from proofs.notation import say
from symbolic.constructions.curves import box_curve
from symbolic.constructions.masks import expand
from symbolic.constructions.topology import euler_sum
from symbolic.language.families import connectedness
from symbolic.language.text import read

BOXES, BOX_SIZE = 4, 7  # One-in-a-box already has order 4 with these.
BOXES_DRAWN = 2


def shelves(grid: Block) -> tuple[Restriction, Merge]:
    """Fill rows 0, 2, 4, ... Each row between them is a box."""
    rows = grid_rows(grid)
    filled, boxes = rows[0::2], rows[1::2]
    free = [cell for row in boxes for cell in row]
    black = [cell for row in filled for cell in row]
    return restriction_to(grid, free, black), merge_boxes(boxes)


def lower_bound(m: int) -> Certificate:
    connected = connectedness(4 * m * m, 2 * m + 1)
    title = f"connectedness({4 * m * m}, {2 * m + 1})"
    return at_least(title, connected, m, *shelves(connected.retina[0]), box_curve(m))


def shelf_picture(counts: list[int], width: int) -> str:
    full = "#" * width
    rows = [full]
    for count in counts:
        rows += [("#" * count).ljust(width, "."), full]
    return "/".join(rows)


def grid_finding(m: int) -> Finding:
    width, height = 4 * m * m, 2 * m + 1
    fewest = [min(counts) for counts in box_curve(m).points().tolist()]
    drawn = min(m, BOXES_DRAWN)
    pictures = [shelf_picture(p, 4 * drawn**2) for p in box_curve(drawn).points().tolist()]
    return certified(
        "grid",
        Sentence(f"Connectedness on the ${width}×{height}$ grid has order $>= {m}$."),
        lower_bound(m),
    ).because(
        f"Fill every other row. The figure is then connected exactly when each of the {m} rows "
        "between has a black cell. The checker confirms that every cell of such a row touches the "
        "same two filled rows and nothing else.",
        say(
            f"That is one-in-a-box with boxes of {width} cells. Put $(t - 2i + 1)^2$ cells in box "
            f"$i$, for $t = 0..{2 * m}$."
        ),
        Figures(
            say(f"These figures for $m = {drawn}$"),
            tuple((f"t = {t}", picture) for t, picture in enumerate(pictures)),
        ),
        Listing(
            "Along the curve",
            (say("$t$"), "fewest cells in a box", "figure"),
            [(t, count, "connected" if count else "split") for t, count in enumerate(fewest)],
        ),
        say(
            f"The answer changes {2 * m} times. A machine of order $k$ is a polynomial of degree "
            f"$<= 2k$ in $t$, so $k >= {m}$. The grid has $R = {width * height:,}$ cells, and "
            "$R <= 12 m^3$."
        ),
    )


def strip_findings(n: int) -> Iterator[Finding]:
    starts_a_component = ("and", "new", ("not", "last"))
    cells_less_pairs = ("add", "new", ("mul", -1, "last", "new"))
    retina = single_cells(["last", "new"])
    finding = refuted(
        "rectangles",
        Sentence("On all rectangles of $R$ cells, connectedness has order $Omega(R^(1/3))$."),
        agrees("one more cell in a row", retina, starts_a_component, cells_less_pairs),
    )
    yield finding.for_all_sizes().because(
        "On a single row of any length the order is at most 2: components = cells - adjacent "
        "pairs.",
        "Both sides start at 0. The certificate shows that a new cell after the last one changes "
        "them alike.",
    )
    strip = connectedness(n, 1)
    machine = expand(("add", 1, ("mul", -1, euler_sum(n, list(strip.axes)))))
    yield certified(
        "strip",
        Sentence(f"Connectedness on the ${n}×1$ grid has order $<= {machine.order}$."),
        at_most(f"connectedness({n}, 1)", strip, machine),
    ).because("The machine is 1 - cells + adjacent pairs.")


def findings(m: int, side: int, n: int) -> Iterator[Finding]:
    yield grid_finding(m)
    yield from strip_findings(n)

    width, height = BOX_SIZE, 2 * BOXES + 1
    narrow = connectedness(width, height)
    title = f"connectedness({width}, {height})"
    bound, verified = inherited_bound(title, narrow, *shelves(narrow.retina[0]))
    yield certified(
        "tight",
        Sentence(f"Connectedness on the ${width}×{height}$ grid has order $>= {bound}$."),
        verified,
    ).because(
        "The same reduction, with a dual witness in place of the curve, which would need "
        f"{4 * BOXES**2} columns."
    )

    square = exact_order(connectedness(side, side))
    yield certified(
        "square",
        Sentence(f"Connectedness on the ${side}×{side}$ grid has order {square.order}."),
        square.verified,
    )

    counted = exact_order(read("connected(X)", "X=3x1"))
    barred = exact_order(read("connected(X) and X > 0", "X=3x1"))
    yield certified(
        "empty",
        Sentence(
            f"On the $3×1$ grid the order is {counted.order} if the empty figure counts as "
            f"connected, else {barred.order}."
        ),
        counted.verified,
        barred.verified,
    ).because(
        "Everywhere else in this toolkit it counts as connected. The reduction above never meets "
        "it."
    )


CLAIM = Claim(
    title="Connectedness has unbounded order",
    source=f"{ESSAY}, Theorem 5.1",
    statement=Sentence(
        "On the grid of $4m^2$ columns and $2m + 1$ rows, connectedness has order at least $m$, "
        "about the cube root of the number of cells."
    ),
    findings=findings,
    sizes={
        "m": Size(3, 1, 12, Sentence("the bound; the grid is $4m^2 × (2m+1)$")),
        "side": Size(4, 1, 4, "side of the square whose exact order is found"),
        "n": Size(16, 2, 22, "cells in the single row"),
    },
    uses=("thm3_2", "thm5_4_1"),
    erratum=Sentence(
        "The essay states the bound $Omega(R^(1/3))$ with no condition on the retina's shape. It "
        "holds on the grids of its proof, $4m^2 × (2m+1)$. On a single row, $R × 1$, the order is "
        "at most 2 for every $R$: a figure is connected when cells - adjacent pairs $<= 1$."
    ),
    roles={"theorem": ("grid",), "erratum": ("rectangles", "strip")},
    lean={"thm5_1": ("grid",)},
)
