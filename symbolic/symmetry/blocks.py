"""Finding cells that a predicate sees only by their total."""

from collections import Counter
from itertools import count

import numpy as np

from certificates import limits
from certificates.meaning.formula import nodes
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Group, Merge, rewritten


def tabulable(predicate: Predicate) -> bool:
    """Whether the checker will list the predicate's sign at every point."""
    points = predicate.box.count
    return points <= limits.POINTS and points * predicate.work <= limits.WORK


def interchangeable(predicate: Predicate) -> Merge | None:
    """A merge that the checker will confirm, from the formula's form or else from its table; None if there is none."""
    names = list(predicate.axes)
    step = merging(names, by_form(predicate))
    if step and rewritten(predicate, step)[1]:
        return step
    if (
        len(names) > 1
        and tabulable(predicate)
        and (max(predicate.box.sizes) == 1 or predicate.box.count <= 2**22)
    ):
        return merging(names, by_table(predicate))
    return None


def essential(predicate: Predicate) -> Merge | None:
    """A merge that drops the axes on which the table does not depend; None if it depends on all."""
    table = predicate.table.reshape([size + 1 for size in predicate.box.sizes], order="F")
    lines = (np.moveaxis(table, axis, 0) for axis in range(table.ndim))
    sample = tuple(predicate.box.points(telling(predicate)).T)
    kept = [
        name
        for axis, (name, line) in enumerate(zip(predicate.axes, lines, strict=True))
        if np.ptp(line[:, *sample[:axis], *sample[axis + 1 :]], axis=0).any()
        or (line != line[0]).any()
    ]
    return Merge(tuple(Group(name, (name,)) for name in kept)) if len(kept) < table.ndim else None


def merging(names: list[str], groups: list[list[str]]) -> Merge | None:
    if len(groups) == len(names):
        return None
    several = sum(len(members) > 1 for members in groups) > 1
    taken = set(names)
    fresh = (name for name in (f"t{i or ''}" for i in count(int(several))) if name not in taken)
    return Merge(
        tuple(
            Group(next(fresh) if members[1:] else members[0], tuple(members)) for members in groups
        )
    )


def by_form(predicate: Predicate) -> list[list[str]]:
    """Names that always stand together, once each, in sums and symmetric connectives."""
    places: dict[str, list[object]] = {name: [] for name in predicate.axes}
    for place, part in enumerate(nodes(("max", predicate.formula, predicate.given))):
        if isinstance(part, tuple):
            for name, times in Counter(
                operand for operand in part[1:] if isinstance(operand, str)
            ).items():
                alike = part[0] in ("add", "or") or (
                    part[0] in ("and", "xor") and predicate.axes[name] == 1
                )
                places[name].append(place if alike and times == 1 else name)
    groups: dict[tuple[object, ...], list[str]] = {}
    for name, where in places.items():
        groups.setdefault(tuple(where), []).append(name)
    return list(groups.values())


def by_table(predicate: Predicate) -> list[list[str]]:
    """Axes between which moving one black cell never changes the sign."""
    sizes, names = predicate.box.sizes, list(predicate.axes)
    table = predicate.table.reshape([size + 1 for size in sizes], order="F")
    sample = predicate.box.points(telling(predicate))

    def alike(a: int, b: int) -> bool:
        for source, target in ((a, b), (b, a)):
            points = sample[(sample[:, source] > 0) & (sample[:, target] < sizes[target])]
            moved = points.copy()
            moved[:, source] -= 1
            moved[:, target] += 1
            if (table[tuple(points.T)] != table[tuple(moved.T)]).any():
                return False
        pair = np.moveaxis(table, (a, b), (0, 1))
        return np.array_equal(pair[1:, :-1], pair[:-1, 1:])

    groups: list[list[int]] = []
    for axis in range(len(sizes)):
        group = next((group for group in groups if alike(group[0], axis)), None)
        if group is None:
            groups.append([axis])
        else:
            group.append(axis)
    return [[names[axis] for axis in group] for group in groups]


def telling(predicate: Predicate) -> list[int]:
    """A few points with the rarer sign: a false symmetry usually fails on them."""
    stride = predicate.box.count >> 20 | 1
    rare = min(
        (np.flatnonzero(predicate.table[::stride] == sign) * stride for sign in (1, -1)), key=len
    )
    return list(rare[:: len(rare) // 61 + 1])
