"""Two layers of threshold units reach any order."""

from collections.abc import Iterator

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Curve
from proofs.explanations.exhibits import Equation
from proofs.findings.finding import SLIDES, Claim, Finding, Size, certified, refuted
from proofs.findings.grids import single_cells
from proofs.findings.sentence import Sentence
from proofs.findings.statements import agrees, at_least, at_most, exact_order
from proofs.notation import formula, say
from symbolic.constructions.masks import to_masks
from symbolic.language.families import parity, two_majorities


def alternating(n: int) -> Formula:
    """Unit k fires when k cells or more are black. The output adds them with alternating signs."""
    units = (("mul", (-1) ** (k + 1), ("ge", "t", k)) for k in range(1, n + 1))
    return ("ge", ("add", *units), 1)


def parity_in_two_layers(n: int) -> Finding:
    odd = parity(n)
    layers = Predicate(odd.retina, alternating(n))
    return refuted(
        "low_order",
        f"On {n} cells, two layers of threshold units compute only predicates of order below {n}.",
        agrees(f"{n} threshold units compute parity", odd.retina, layers.formula, odd.formula),
        at_least("two layers of threshold units", layers, n, Curve(("t",), n)),
    ).because(
        say(
            "With $t$ black cells, the first $t$ units fire. Their weights 1, -1, 1, ... add up "
            "to 1 if $t$ is odd, else 0."
        ),
        Equation("For three cells", (formula(alternating(3)),)),
        f"So {n} units compute parity, whose order {n} is the highest that any predicate on {n} "
        "cells has.",
    )


def two_wide_units(block: int) -> Finding:
    retina = two_majorities(block).retina
    two_units = Predicate(retina, ("ge", ("add", ("gt", "a", "c"), ("gt", "b", "c")), 2))
    result = exact_order(two_units)
    return certified(
        "two_units",
        f"On three blocks of {block} cells, two threshold units under a third compute a predicate "
        f"of order {result.order}.",
        result.verified,
    ).because(
        Equation("The machine", (formula(two_units.formula),)),
        "It is the predicate of Theorem 4.0, whose order grows without bound as the blocks grow.",
    )


def narrow_units() -> Finding:
    cells = [f"x{i}" for i in range(9)]
    units = (("ge", ("add", *cells[i : i + 3]), 2) for i in range(0, len(cells), 3))
    narrow = Predicate(single_cells(cells), ("ge", ("add", *units), 2))
    machine = to_masks(narrow)
    return certified(
        "narrow_units",
        Sentence(
            f"A majority of three majorities, each of 3 cells, has order $<= {machine.order}$."
        ),
        at_most("a majority of majorities", narrow, machine),
    ).because(
        "What does bound the order is the number of cells that one unit sees, by Theorem 1.5.1."
    )


def findings(n: int, block: int) -> Iterator[Finding]:
    yield parity_in_two_layers(n)
    yield two_wide_units(block)
    yield narrow_units()


CLAIM = Claim(
    title="Two layers of threshold units",
    source=f"{SLIDES}, slide 35",
    statement="Two layers of threshold units, a Gamba machine, can do little more than a "
    "perceptron of low order.",
    findings=findings,
    sizes={
        "n": Size(16, 2, 2000, "cells, and units, for parity"),
        "block": Size(12, 1, 100, "cells in each of three blocks"),
    },
    uses=("thm3_1", "thm4_0", "thm1_5_1"),
    erratum=Sentence(
        "The slides quote this as a belief, not a theorem. Read as a bound on order, it is false: "
        "$n$ threshold units under one more compute parity on $n$ cells, which has order $n$. The "
        "smallest case is XOR, $[x + y >= 1] - [x + y >= 2] >= 1$."
    ),
    roles={"theorem": ("low_order",)},
)
