"""Rules that replace the predicate by a simpler one. Each returns the new predicate."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, cast

import numpy as np

from certificates import limits
from certificates.errors import Rejected, brief
from certificates.meaning.box import Box
from certificates.meaning.formula import Formula, degree, nodes, substitute
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import point_text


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
    values = dict(zip(predicate.axes, step.values, strict=True))
    added = {name: sum(1 for _ in nodes(value)) - 1 for name, value in values.items()}
    growth = sum(added[part] for part in predicate.parts if isinstance(part, str)) - sum(
        added.values()
    )
    limits.require("parts that the values add by being repeated", growth, limits.ADDED_NODES)
    for (name, size), value in zip(predicate.axes.items(), step.values, strict=True):
        if degree(value) not in (0, 1):
            raise Rejected(f"the value of {brief(name)} is not linear")
        low, high = inner.extent(value)
        if low < 0 or high > size:
            raise Rejected(f"the value of {brief(name)} may leave 0..{size}")
    return Predicate(
        step.retina, substitute(predicate.formula, values), substitute(predicate.given, values)
    )


def merge(predicate: Predicate, step: Merge) -> Predicate:
    """Group invariance: a predicate that sees only each group's total has the order of that function of the totals."""
    merged, evident = rewritten(predicate, step)
    if not evident:
        compare(predicate, step, merged)
    return merged


def compare(predicate: Predicate, step: Merge, merged: Predicate) -> None:
    """Reject unless every point has the sign that the merged predicate gives its totals."""
    signs = predicate.table
    stride = {
        name: Box(merged.box.sizes[:i]).count
        for i, group in enumerate(step.groups)
        for name in group.members
    }
    totals = predicate.box.totals([stride.get(name, 0) for name in predicate.axes])
    for point in predicate.box.points(np.flatnonzero(signs != merged.table[totals])[:1]):
        raise Rejected(
            f"figure {point_text(predicate, point)} differs from another with the same totals"
        )


def rewritten(predicate: Predicate, step: Merge) -> tuple[Predicate, bool]:
    """The predicate where each total fills its group's members in turn, and whether its form shows it equal."""
    sizes = predicate.axes
    group_of = {name: group for group in step.groups for name in group.members}
    if not all(group.members for group in step.groups):
        raise Rejected("a group is empty")
    if len(group_of.keys() & sizes.keys()) < sum(len(group.members) for group in step.groups):
        raise Rejected("the groups must hold distinct blocks and grid cells of the retina")
    retina, loose = [], []
    filled: dict[str, Formula] = dict.fromkeys(sizes, 0)
    for group in step.groups:
        before = 0
        for name in group.members:
            share = ("max", 0, ("min", sizes[name], ("add", group.name, -before)))
            filled[name] = ("gt", group.name, before) if sizes[name] == 1 else share
            before += sizes[name]
        retina.append(Block(group.name, before))

    def summed(name: str, operands: list[Formula]) -> list[Group]:
        """The groups of several members that this operator sees only by their totals."""
        times = Counter(operand for operand in operands if isinstance(operand, str))
        led = [
            group_of[member]
            for member in times
            if member in group_of and group_of[member].members[0] == member
        ]
        whole = [
            group
            for group in led
            if len(group.members) > 1 and all(times[m] == 1 for m in group.members)
        ]
        if name in ("and", "xor"):
            return [group for group in whole if all(sizes[member] == 1 for member in group.members)]
        if name == "connected":
            return bridges(cast(int, operands[0]), operands[1:], whole)
        return whole if name in ("add", "or") else []

    def rewrite(formula: Formula) -> Formula:
        if isinstance(formula, int):
            return formula
        if isinstance(formula, str):
            if formula in group_of and len(group_of[formula].members) == 1:
                return group_of[formula].name
            loose.append(formula)
            return filled[formula]
        name, *operands = formula
        whole, neutral = summed(name, operands), int(name == "and")
        replaced: dict[str, Formula] = {
            member: neutral for group in whole for member in group.members
        }
        replaced |= {group.members[0]: total(name, group) for group in whole}
        parts = [
            replaced[o] if isinstance(o, str) and o in replaced else rewrite(o) for o in operands
        ]
        if not whole or name == "connected":
            return (name, *parts)
        parts = [part for part in parts if part != neutral]
        return parts[0] if len(operands) == len(whole[0].members) else (name, *parts)

    return Predicate(tuple(retina), rewrite(predicate.formula), rewrite(predicate.given)), not loose


def total(name: str, group: Group) -> Formula:
    """What an operator makes of a group's members, from their total."""
    forms: dict[str, Formula] = {
        "add": group.name,
        "and": ("eq", group.name, len(group.members)),
        "xor": ("mod", group.name, 2),
    }
    return forms.get(name, ("gt", group.name, 0))


def bridges(width: int, cells: Sequence[Formula], groups: Sequence[Group]) -> list[Group]:
    """The groups whose members all touch the same fixed black components, at least one, and no other free cell.

    Then any one member joins those components, and more of them join nothing more.
    """

    def beside(i: int) -> list[int]:
        row = [j for j in (i - 1, i + 1) if j // width == i // width]
        return row + [j for j in (i - width, i + width) if 0 <= j < len(cells)]

    black = {i for i, cell in enumerate(cells) if isinstance(cell, int) and cell}
    component: dict[int, int] = {}
    pending = [(i, i) for i in black]
    while pending:
        i, label = pending.pop()
        if i in black and i not in component:
            component[i] = label
            pending += [(j, label) for j in beside(i)]
    place = {cell: i for i, cell in enumerate(cells) if isinstance(cell, str)}

    def bridge(members: set[int]) -> bool:
        touched = [{component[j] for j in beside(i) if j in black} for i in members]
        apart = all(j in members or isinstance(cells[j], int) for i in members for j in beside(i))
        return apart and all(found and found == touched[0] for found in touched)

    return [group for group in groups if bridge({place[member] for member in group.members})]
