"""Rules that replace the predicate by a simpler one. Each returns the new predicate."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.box import Box
from certificates.errors import Rejected, brief
from certificates.formula import Formula, degree, substitute
from certificates.picture import first, flood, pack
from certificates.predicate import Block, Predicate
from certificates.wording import point_text


@dataclass(frozen=True)
class Restriction:
    """A new retina, and each old count in turn as a linear formula in the new ones."""

    rule: ClassVar[str] = "restriction"
    retina: tuple[Block, ...]
    values: tuple[Formula, ...]


@dataclass(frozen=True)
class Group:
    name: str
    members: tuple[str, ...]


@dataclass(frozen=True)
class Merge:
    """Each group of axes becomes one block, and the axes in no group are dropped."""

    rule: ClassVar[str] = "merge"
    groups: tuple[Group, ...]


def restriction(predicate: Predicate, step: Restriction) -> Predicate:
    """The collapsing theorem: a linear substitution cannot raise a polynomial's degree, so it cannot raise order."""
    if len(step.values) != len(predicate.axes):
        raise Rejected(f"the box has {len(predicate.axes)} axes, found {len(step.values)} values")
    inner = Predicate(step.retina, ("max", 0, *step.values))
    limits.require("work to bound the values", inner.work * len(inner.axes) * 2**5, limits.WORK)
    for (name, size), value in zip(predicate.axes.items(), step.values, strict=True):
        if degree(value) not in (0, 1):
            raise Rejected(f"the value of {brief(name)} is not linear")
        low, high = inner.extent(value)
        if low < 0 or high > size:
            raise Rejected(f"the value of {brief(name)} may leave 0..{size}")
    values = dict(zip(predicate.axes, step.values, strict=True))
    return Predicate(step.retina, substitute(predicate.formula, values), substitute(predicate.given, values))


def merge(predicate: Predicate, step: Merge) -> Predicate:
    """Group invariance: a predicate that sees only each group's total has the order of that function of the totals."""
    merged, evident = rewritten(predicate, step)
    if not evident:
        signs = predicate.table
        stride = {name: Box(merged.box.sizes[:i]).count for i, g in enumerate(step.groups) for name in g.members}
        totals = predicate.box.totals([stride.get(name, 0) for name in predicate.axes])
        for i in np.flatnonzero(signs != merged.table[totals])[:1]:
            figure = point_text(predicate, predicate.box.points([i])[0])
            raise Rejected(f"figure {figure} differs from another with the same totals")
    return merged


def rewritten(predicate: Predicate, step: Merge) -> tuple[Predicate, bool]:
    """The predicate where each total fills its group's members in turn, and whether its form shows it equal."""
    sizes = predicate.axes
    group_of = {name: group for group in step.groups for name in group.members}
    if len(group_of.keys() & sizes.keys()) < sum(len(group.members) for group in step.groups):
        raise Rejected("the groups must hold distinct blocks and grid cells of the retina")
    retina = tuple(Block(group.name, sum(sizes[name] for name in group.members)) for group in step.groups)
    filled: dict[str, Formula] = dict.fromkeys(sizes, 0)
    for group in step.groups:
        for name, before in zip(
            group.members, accumulate(map(sizes.__getitem__, group.members), initial=0), strict=False
        ):
            share = ("max", 0, ("min", sizes[name], ("add", group.name, -before)))
            filled[name] = ("gt", group.name, before) if sizes[name] == 1 else share
    loose = []

    def rewrite(formula: Formula) -> Formula:
        if isinstance(formula, str):
            if formula in group_of and len(group_of[formula].members) == 1:
                return group_of[formula].name
            loose.append(formula)
            return filled[formula]
        if isinstance(formula, int):
            return formula
        name, *operands = formula
        times = Counter(operand for operand in operands if isinstance(operand, str) and operand in group_of)
        present = {group_of[member].name: group_of[member] for member in times}.values()
        whole = [g for g in present if len(g.members) > 1 and all(times[member] == 1 for member in g.members)]
        if name in ("and", "xor"):
            whole = [group for group in whole if all(sizes[member] == 1 for member in group.members)]
        elif name == "connected":
            whole = [group for group in whole if bridges(operands[0], operands[1:], group, group_of)]
        elif name not in ("add", "or"):
            whole = []
        replaced: dict[Formula, Formula] = {member: int(name == "and") for group in whole for member in group.members}
        for group in whole:
            totals: dict[str, Formula] = {
                "add": group.name,
                "and": ("eq", group.name, len(group.members)),
                "xor": ("mod", group.name, 2),
            }
            replaced[group.members[0]] = totals.get(name, ("gt", group.name, 0))
        parts = [replaced[o] if isinstance(o, str) and o in replaced else rewrite(o) for o in operands]
        if whole and name != "connected":
            parts = [part for part in parts if part != int(name == "and")]
            return parts[0] if len(parts) == 1 and len(operands) == len(whole[0].members) else (name, *parts)
        return (name, *parts)

    merged = Predicate(retina, rewrite(predicate.formula), rewrite(predicate.given))
    return merged, not loose


def bridges(width: int, cells: list[Formula], group: Group, group_of: Mapping[str, Group]) -> bool:
    """Whether the members all touch the same fixed black components, at least one, and no other free cell.

    Then any one of them joins those components, and more of them join nothing more.
    """

    def figure(on: list[bool]) -> int:
        return int(pack(width, list(np.array(on)[:, None]))[0])

    def around(region: int) -> int:
        return region << 1 | region >> 1 | region << (width + 1) | region >> (width + 1)

    limits.require("work to trace the grid", len(cells) ** 2 * len(cells) // len(group.members) // 8, limits.WORK)
    own = [isinstance(cell, str) and group_of.get(cell) is group for cell in cells]
    members, black = figure(own), figure([isinstance(cell, int) and cell != 0 for cell in cells])
    others = figure([not isinstance(cell, int) for cell in cells]) ^ members
    touched = np.array([around(members) & black], object)
    if around(members) & others or not touched[0]:
        return False
    while touched[0]:
        component = int(flood(first(touched), np.array([black], object), width)[0])
        if members & ~around(component):
            return False
        touched &= ~component
    return True
