"""Averaging a machine over a group of permutations, as in the group invariance theorem."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from certificates import limits
from certificates.errors import InputError, brief, within
from symbolic.constructions.closure import closure
from symbolic.constructions.masks import MAX_MASKS, Machine, Weight, cell_set, require_machine

Permutation = Mapping[str, str]


def cycle(*cells: str) -> Permutation:
    """Each cell goes to the next, and the last to the first."""
    if len(cell_set(cells)) < len(cells):
        raise InputError("a cycle names each cell once")
    return dict(zip(cells, cells[1:] + cells[:1], strict=True))


def orbit(mask: frozenset[str], generators: Sequence[Permutation]) -> set[frozenset[str]]:
    def images(cells: frozenset[str]) -> list[frozenset[str]]:
        return [frozenset(move.get(cell, cell) for cell in cells) for move in generators]

    return closure(mask, images, "masks in an orbit", MAX_MASKS)


def require_permutation(move: Permutation) -> None:
    if not isinstance(move, Mapping):
        example = {"x": "y", "y": "x"}
        raise InputError(f"expected a permutation such as {example}, found {brief(move)}")
    if missed := cell_set(move) - cell_set(move.values()):
        raise InputError(f"expected a permutation, but no cell goes to {brief(min(missed))}")


def average(machine: Machine, *generators: Permutation) -> Machine:
    """The mean over the generated group: each orbit of masks shares its weight evenly.

    The group is never listed. The result decides the same predicate, provided that the generators
    leave the predicate unchanged.
    """
    require_machine(machine)
    for number, move in enumerate(generators, 1):
        with within(f"generator {number}"):
            require_permutation(move)
    weights: dict[frozenset[str], Weight] = {}
    for mask in machine.weights:
        if mask not in weights:
            masks = orbit(mask, generators)
            total = sum(machine.weights.get(image, 0) for image in masks)
            weights |= dict.fromkeys(masks, Fraction(total, len(masks)))
            limits.require("masks in the average", len(weights), MAX_MASKS)
    return Machine(weights.items())
