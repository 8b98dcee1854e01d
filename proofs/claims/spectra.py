"""Weights that are the same everywhere see only a figure's spectrum."""

from collections.abc import Iterator
from itertools import combinations, product

from certificates.checker import Certificate
from certificates.meaning.predicate import Block, Predicate
from proofs.explanations.exhibits import Figures, Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, tested
from proofs.findings.statements import at_least, balance, grid, named, one_of
from symbolic.constructions.figures import Figure, shape
from symbolic.constructions.spectra import polyominoes, spectrum


def around(torus: Block, piece: Figure) -> list[list[str]]:
    side = torus.width
    shifts = product(range(side), repeat=2)
    return [
        named(torus, (((x + i) % side, (y + j) % side) for x, y in piece.cells)) for i, j in shifts
    ]


def confused(side: int, one: Figure, other: Figure) -> Certificate:
    """All translates of one piece hold each mask of up to two cells as often as those of the other."""
    torus = grid(side, side)
    ones, others = around(torus, one), around(torus, other)
    which = Predicate((torus,), one_of(torus, ones), one_of(torus, ones + others))
    return at_least(
        f"{one} or {other}, anywhere on a torus", which, 3, balance(which, ones, others)
    )


def findings(cells: int) -> Iterator[Finding]:
    pieces = polyominoes(cells)
    pairs_in = {piece: spectrum(piece, 2) for piece in pieces}
    twins = [(a, b) for a, b in combinations(pieces, 2) if pairs_in[a] == pairs_in[b]]
    pictures = tuple((f"pair {i}", str(piece)) for i, pair in enumerate(twins, 1) for piece in pair)
    yield certified(
        "confused",
        f"For each of {len(twins)} pairs of polyominoes of {cells} cells, no machine of order 2 tells the translates "
        f"of one from those of the other on the {cells}x{cells} torus.",
        *(confused(cells, *pair) for pair in twins),
    ).because(
        "If a mask weighs the same wherever it lies, a machine of order 2 sees only how many cells a figure has, and "
        "how many pairs at each displacement.",
        Figures("Pieces with the same counts", pictures),
        Listing(
            "The counts of pair 1", ("pair of cells", "times"), tuple(pairs_in[twins[0][0]].items())
        ),
        "On a torus even uneven weights fail: summed over all positions, both pieces get the same total.",
    )

    yield tested(
        "half_turns",
        f"Among the {len(pieces)} polyominoes of {cells} cells, two have the same 2-point spectrum exactly when one is "
        "the other turned by half a turn.",
        (
            (pairs_in[a] == pairs_in[b]) == (shape((-x, -y) for x, y in a.cells) == b)
            for a, b in combinations(pieces, 2)
        ),
    ).because("Half a turn reverses each displacement, and a pair of cells has no direction.")

    triples = [spectrum(piece, 3) for piece in pieces]
    yield tested(
        "triples",
        f"The {len(pieces)} polyominoes of {cells} cells all have different 3-point spectra.",
        (a != b for a, b in combinations(triples, 2)),
    )


CLAIM = Claim(
    "Order 2 confuses two tetrominoes",
    f"{ESSAY}, on chapter 6",
    "Masks of at most two cells, with weights that do not depend on position, cannot tell certain tetrominoes apart.",
    findings,
    {"cells": Size(4, 3, 6, "cells in a piece")},
    uses=("thm2_3",),
)
