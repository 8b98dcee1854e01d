"""A fixed number of layers of small units has bounded order."""

from collections.abc import Iterator
from itertools import pairwise

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Equation
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.grids import single_cells
from proofs.findings.sentence import Sentence
from proofs.findings.statements import at_least, at_most, parity_steps
from proofs.notation import formula, say
from symbolic.constructions.masks import expand


def xor_tree(cells: list[str]) -> Formula:
    half = len(cells) // 2
    return ("ne", xor_tree(cells[:half]), xor_tree(cells[half:])) if half else cells[0]


def findings(depth: int, n: int) -> Iterator[Finding]:
    cells = [f"x{i}" for i in range(n)]
    first = [("xor", a, b) if i % 2 else ("or", a, b) for i, (a, b) in enumerate(pairwise(cells))]
    second = [("gt", first[i], first[(i + 2) % len(first)]) for i in range(len(first))]
    network = Predicate(single_cells(cells), ("ge", ("add", *second), 2))
    machine = expand(("add", *second, -2))
    yield certified(
        "product",
        Sentence(
            f"A network on {n} cells, two layers of two-input units under one threshold, has "
            f"order $<= {machine.order}$."
        ),
        at_most("two layers of fan-in 2", network, machine),
    ).because(
        say(
            "A unit of the second layer depends on at most $2 * 2$ cells, so it is a sum of masks "
            f"of that size, however large the retina. This network becomes {len(machine.weights)} "
            "masks."
        ),
        "In general the order is at most the product of the layers' fan-ins.",
    )

    leaves = [f"x{i}" for i in range(2**depth)]
    tree = Predicate(single_cells(leaves), xor_tree(leaves))
    yield certified(
        "tight",
        f"A tree of two-input XOR units of depth {depth} has order {len(leaves)}, the product of "
        "its fan-ins.",
        at_least("a tree of XOR units", tree, len(leaves), *parity_steps(leaves)),
    ).because(
        Equation("The tree", (formula(tree.formula),)),
        "It computes parity. The order doubles with each layer, so the claim needs a fixed number "
        "of layers.",
    )


CLAIM = Claim(
    title="Layers of bounded fan-in have bounded order",
    source=f"{ESSAY}, on chapter 13",
    statement="A network without loops, with a fixed number of layers and a bound on each unit's "
    "inputs, has bounded order.",
    findings=findings,
    sizes={
        "depth": Size(2, 1, 4, "layers of the XOR tree"),
        "n": Size(12, 6, 20, "cells under the two-layer network"),
    },
    uses=("thm1_5_1", "thm3_1"),
    roles={"theorem": ("product",)},
)
