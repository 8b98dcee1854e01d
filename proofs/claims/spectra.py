"""Weights that are the same everywhere see only a figure's spectrum."""

from collections.abc import Iterator
from itertools import combinations, product

from certificates.checker import Certificate
from certificates.meaning.predicate import Block, Predicate
from proofs.explanations.exhibits import Figures, Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, tested
from proofs.findings.grids import cell_names, grid, one_of
from proofs.findings.sentence import Sentence
from proofs.findings.statements import at_least, balanced_dual
from symbolic.constructions.figures import Figure, shape
from symbolic.constructions.spectra import polyominoes, spectrum


def translates(torus: Block, piece: Figure) -> list[list[str]]:
    side = torus.width
    shifts = product(range(side), repeat=2)
    return [
        cell_names(torus, (((x + i) % side, (y + j) % side) for x, y in piece.cells))
        for i, j in shifts
    ]


def confused(side: int, one: Figure, other: Figure) -> Certificate:
    """Over all their translates, both pieces hold each mask of up to two cells equally often."""
    torus = grid(side, side)
    ones, others = translates(torus, one), translates(torus, other)
    which = Predicate((torus,), one_of(torus, ones), one_of(torus, ones + others))
    witness = balanced_dual(which, ones, others)
    return at_least(f"{one} or {other}, anywhere on a torus", which, 3, witness)


def half_turn(piece: Figure) -> Figure:
    return shape((-x, -y) for x, y in piece.cells)


def findings(cells: int) -> Iterator[Finding]:
    pieces = polyominoes(cells)
    pair_spectrum = {piece: spectrum(piece, 2) for piece in pieces}
    alike = [(a, b) for a, b in combinations(pieces, 2) if pair_spectrum[a] == pair_spectrum[b]]
    pictures = tuple((f"pair {i}", str(piece)) for i, pair in enumerate(alike, 1) for piece in pair)
    yield certified(
        "confused",
        Sentence(
            f"For each of {len(alike)} pairs of polyominoes of {cells} cells, no machine of order "
            f"2 tells the translates of one from those of the other on the ${cells}×{cells}$ "
            "torus."
        ),
        *(confused(cells, *pair) for pair in alike),
    ).because(
        "If a mask weighs the same wherever it lies, a machine of order 2 sees only how many "
        "cells a figure has, and how many pairs at each displacement.",
        Figures("Pieces with the same counts", pictures),
        Listing(
            "The counts of pair 1",
            ("pair of cells", "times"),
            tuple(pair_spectrum[alike[0][0]].items()),
        ),
        "On a torus even uneven weights fail: summed over all positions, both pieces get the same "
        "total.",
    )

    yield tested(
        "half_turns",
        f"Among the {len(pieces)} polyominoes of {cells} cells, two have the same 2-point "
        "spectrum exactly when one is the other turned by half a turn.",
        (
            (pair_spectrum[a] == pair_spectrum[b]) == (half_turn(a) == b)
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
    title="Order 2 confuses two tetrominoes",
    source=f"{ESSAY}, on chapter 6",
    statement="Masks of at most two cells, with weights that do not depend on position, cannot "
    "tell certain tetrominoes apart.",
    findings=findings,
    sizes={"cells": Size(4, 3, 6, "cells in a piece")},
    uses=("thm2_3",),
    roles={"theorem": ("confused",)},
)
