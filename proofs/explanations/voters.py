"""A certificate of weights in the predicate's own names: its parts, its voting rule, its trade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from certificates.checker import Verified
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.numerals import decimal
from certificates.order.lower import Dual
from certificates.order.reductions import Merge
from certificates.weights.parts import Parts
from certificates.weights.perceptrons import Weighted

SPELLED = 2**10  # A rule of more voters is written with COUNT x WEIGHT.

Side: TypeAlias = tuple[tuple[int, Mapping[str, int]], ...]


@dataclass(frozen=True)
class Rule:
    """A name has `sizes[name]` cells, each of its weight. A figure wins by reaching the quota."""

    quota: int
    weights: Mapping[str, int]
    sizes: Mapping[str, int]

    def __str__(self) -> str:
        pairs = [(decimal(weight), self.sizes[name]) for name, weight in self.weights.items()]
        spelled = sum(self.sizes.values()) <= SPELLED
        runs = (
            ",".join([weight] * size) if spelled or size == 1 else f"{size} x {weight}"
            for weight, size in pairs
        )
        return f"[{decimal(self.quota)}; {','.join(runs)}]"


@dataclass(frozen=True)
class Trade:
    """Each side lists (how many times, figure). A figure gives the count of each of its names."""

    winning: Side
    losing: Side


def figures(side: Side) -> list[dict[str, Any]]:
    return [{"times": times, "figure": dict(figure)} for times, figure in side]


def members(predicate: Predicate, merges: tuple[Merge, ...]) -> dict[str, list[str]]:
    """The predicate's own names behind each merged block."""
    names = {name: [name] for name in predicate.axes}
    for step in merges:
        names = {
            group.name: [name for member in group.members for name in names[member]]
            for group in step.groups
        }
    return names


class Piece(NamedTuple):
    """So many cells of one name, which lie in one part."""

    part: int
    cells: int


def pieces(predicate: Predicate, parts: Parts) -> dict[str, dict[str, Piece]]:
    """Each block's cells fill its parts in turn. A name that is split has NAME#1, NAME#2, ..."""
    by_name: dict[str, dict[str, Piece]] = {name: {} for name in predicate.axes}
    blocks = members(predicate, parts.merges).values()
    whole = [(sum(predicate.axes[name] for name in names),) for names in blocks]
    part = -1
    for names, sizes in zip(blocks, parts.sizes or whole, strict=True):
        coming, room = iter(sizes), 0
        for name in names:
            own, left = by_name[name], predicate.axes[name]
            while left:
                if not room:
                    part, room = part + 1, next(coming)
                taken = min(left, room)
                label = name if taken == predicate.axes[name] else f"{name}#{len(own) + 1}"
                while label != name and label in predicate.axes:
                    label += "'"
                own[label] = Piece(part, taken)
                left -= taken
                room -= taken
    return by_name


def part_counts(predicate: Predicate, parts: Parts) -> list[dict[str, int]]:
    """For each part, the names whose counts add up to its own, and their sizes."""
    counts: dict[int, dict[str, int]] = {}
    for own in pieces(predicate, parts).values():
        for label, piece in own.items():
            counts.setdefault(piece.part, {})[label] = piece.cells
    return [counts[part] for part in sorted(counts)]


def rule(verified: Verified) -> Rule | None:
    certificate = verified.certificate
    return as_rule(certificate.statement.predicate, certificate.proof.upper)


def as_rule(predicate: Predicate, upper: Weighted | None) -> Rule | None:
    if upper is None:
        return None
    box = Box(tuple(sum(part.values()) for part in part_counts(predicate, upper.parts)))
    powers = upper.polynomial.powers(box)
    if (powers.sum(axis=1) > 1).any():
        return None
    coefficients = np.array(upper.polynomial.weights, object)
    part_weights = coefficients @ powers
    constant = int(coefficients @ ~powers.any(axis=1))
    weights, sizes = {}, {}
    for name, own in pieces(predicate, upper.parts).items():
        if not own:  # A merge dropped these cells, as they do not matter.
            weights[name], sizes[name] = 0, predicate.axes[name]
        for label, piece in own.items():
            weights[label], sizes[label] = int(part_weights[piece.part]), piece.cells
    return Rule(-constant, weights, sizes)


def weighed(
    predicate: Predicate, merges: tuple[Merge, ...], dual: Dual
) -> list[tuple[int, dict[str, int]]]:
    """A dual's weights and figures. A merged count is named by its sum, as in a+b."""
    blocks = members(predicate, merges).values()
    box = Box(tuple(sum(predicate.axes[name] for name in names) for names in blocks))
    sums = ["+".join(names) for names in blocks]
    return [
        (weight, {name: count for name, count in zip(sums, point, strict=True) if count})
        for weight, point in zip(dual.weights, box.points(dual.points).tolist(), strict=True)
    ]


def trade(verified: Verified) -> Trade | None:
    predicate, steps = verified.certificate.statement.predicate, verified.certificate.proof.trade
    if not steps:
        return None
    *reductions, dual = steps
    if not isinstance(dual, Dual) or not all(isinstance(step, Merge) for step in reductions):
        return None
    listed = weighed(predicate, tuple(reductions), dual)
    winning = tuple((weight, figure) for weight, figure in listed if weight > 0)
    losing = tuple((-weight, figure) for weight, figure in listed if weight < 0)
    return Trade(winning, losing)
