"""The group invariance theorem's construction: the mean of a machine over a group of permutations."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from certificates import limits
from certificates.errors import InputError, brief, within
from symbolic.constructions.masks import MASKS, Machine, Weight, cell_set

Permutation = Mapping[str, str]


def cycle(*cells: str) -> Permutation:
    """Each cell goes to the next, and the last to the first."""
    if len(cell_set(cells)) < len(cells):
        raise InputError("a cycle names each cell once")
    return dict(zip(cells, cells[1:] + cells[:1], strict=True))


def orbit(mask: frozenset[str], generators: Sequence[Permutation]) -> set[frozenset[str]]:
    found, pending = {mask}, [mask]
    while pending:
        current = pending.pop()
        images = {
            frozenset(move.get(cell, cell) for cell in current) for move in generators
        } - found
        found |= images
        pending += images
        limits.require("masks in an orbit", len(found), MASKS)
    return found


def average(machine: Machine, *generators: Permutation) -> Machine:
    """The mean over the generated group, which is never listed: each orbit of masks shares its weight evenly.

    The result decides the same predicate, provided that the generators leave the predicate unchanged.
    """
    if not isinstance(machine, Machine):
        raise InputError(f"expected a machine, as to_masks gives, found {brief(machine)}")
    for number, move in enumerate(generators, 1):
        with within(f"generator {number}"):
            if not isinstance(move, Mapping):
                raise InputError(
                    f"expected a permutation such as {{'x': 'y', 'y': 'x'}}, found {brief(move)}"
                )
            for cell in sorted(cell_set(move) - cell_set(move.values())):
                raise InputError(f"expected a permutation, but no cell goes to {brief(cell)}")
    weights: dict[frozenset[str], Weight] = {}
    for mask in machine.weights:
        if mask not in weights:
            masks = orbit(mask, generators)
            weights |= dict.fromkeys(
                masks, Fraction(sum(machine.weights.get(m, 0) for m in masks), len(masks))
            )
            limits.require("masks", len(weights), MASKS)
    return Machine(weights.items())
