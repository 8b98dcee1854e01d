"""A certificate of weights in the predicate's own names: its parts, its voting rule, its trade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from flint import fmpz

from certificates.checker import Verified
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.reductions import Merge
from certificates.weights.statement import Parts

SPELLED = 2**10  # A rule of more voters is written with COUNT x WEIGHT.

Side: TypeAlias = tuple[tuple[int, Mapping[str, int]], ...]


@dataclass(frozen=True)
class Rule:
    """Each cell of a name has its weight, and there are `sizes[name]` of them. A figure wins by reaching the quota."""

    quota: int
    weights: Mapping[str, int]
    sizes: Mapping[str, int]

    def __str__(self) -> str:
        pairs = [(str(fmpz(weight)), self.sizes[name]) for name, weight in self.weights.items()]
        spelled = sum(self.sizes.values()) <= SPELLED
        runs = (
            ",".join([weight] * size) if spelled or size == 1 else f"{size} x {weight}"
            for weight, size in pairs
        )
        return f"[{fmpz(self.quota)}; {','.join(runs)}]"


@dataclass(frozen=True)
class Trade:
    """Each side lists (how many times, figure), a figure giving the count of each name that it has."""

    winning: Side
    losing: Side


def figures(side: Side) -> list[dict[str, Any]]:
    return [{"times": times, "figure": dict(figure)} for times, figure in side]


def members(predicate: Predicate, merges: tuple[Merge, ...]) -> dict[str, list[str]]:
    """The predicate's own names behind each merged block."""
    found = {name: [name] for name in predicate.axes}
    for step in merges:
        found = {
            group.name: [name for member in group.members for name in found[member]]
            for group in step.groups
        }
    return found


def shares(predicate: Predicate, parts: Parts) -> dict[str, dict[str, tuple[int, int]]]:
    """Each block's cells fill its parts in turn. For each name, its pieces: NAME or NAME#i -> (part, cells)."""
    found: dict[str, dict[str, tuple[int, int]]] = {name: {} for name in predicate.axes}
    part, blocks = -1, members(predicate, parts.merges).values()
    whole = [(sum(predicate.axes[name] for name in names),) for names in blocks]
    for names, sizes in zip(blocks, parts.sizes or whole, strict=True):
        coming, room = iter(sizes), 0
        for name in names:
            left = predicate.axes[name]
            while left:
                if not room:
                    part, room = part + 1, next(coming)
                taken = min(left, room)
                found[name][
                    name if taken == predicate.axes[name] else f"{name}#{len(found[name]) + 1}"
                ] = part, taken
                left, room = left - taken, room - taken
    return found


def part_counts(predicate: Predicate, parts: Parts) -> list[dict[str, int]]:
    """For each part, the names whose counts add up to its own, and their sizes."""
    found: dict[int, dict[str, int]] = {}
    for pieces in shares(predicate, parts).values():
        for name, (part, size) in pieces.items():
            found.setdefault(part, {})[name] = size
    return [found[part] for part in sorted(found)]


def rule(verified: Verified) -> Rule | None:
    predicate, found = verified.certificate.statement.predicate, verified.certificate.proof.upper
    if found is None:
        return None
    powers = found.polynomial.powers(
        Box(tuple(sum(part.values()) for part in part_counts(predicate, found.parts)))
    )
    if (powers.sum(axis=1) > 1).any():
        return None
    weights = np.array(found.polynomial.weights, object)
    each = [*(weights @ powers), 0]  # The last is for the cells that do not matter.
    pieces: dict[str, tuple[int, int]] = {}
    for name, own in shares(predicate, found.parts).items():
        pieces |= own or {name: (-1, predicate.axes[name])}
    return Rule(
        -int(weights @ ~powers.any(axis=1)),
        {name: int(each[part]) for name, (part, _) in pieces.items()},
        {name: size for name, (_, size) in pieces.items()},
    )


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
    if (
        not steps
        or not isinstance(steps[-1], Dual)
        or not all(isinstance(step, Merge) for step in steps[:-1])
    ):
        return None
    listed = weighed(predicate, steps[:-1], steps[-1])
    return Trade(
        *(tuple((abs(w), figure) for w, figure in listed if w * sign > 0) for sign in (1, -1))
    )
