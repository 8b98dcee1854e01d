"""How a merge rewrites a formula in the totals of groups, as docs/format.md prescribes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias, cast

from certificates.meaning.formula import Formula

Members: TypeAlias = tuple[str, ...]


class Rewriter:
    """Rewrites formulas. Until it meets a loose name, each result equals its original everywhere.

    A name is loose unless it is alone in its group, or an operator sees its group only by the
    total. A loose name takes the value that it has when the total fills the members in turn.
    """

    def __init__(self, sizes: Mapping[str, int], groups: Sequence[tuple[str, Members]]) -> None:
        self.sizes = sizes
        self.met_loose_name = False
        self.alone = {members[0]: total for total, members in groups if len(members) == 1}
        self.led_by = {members[0]: members for _, members in groups if len(members) > 1}
        self.total_of = {members[0]: total for total, members in groups}
        self.filled: dict[str, Formula] = dict.fromkeys(sizes, 0)
        for total, members in groups:
            before = 0
            for name in members:
                self.filled[name] = share(total, before, sizes[name])
                before += sizes[name]

    def rewrite(self, formula: Formula) -> Formula:
        if isinstance(formula, int):
            return formula
        if isinstance(formula, str):
            if formula in self.alone:
                return self.alone[formula]
            self.met_loose_name = True
            return self.filled[formula]
        operator, *operands = formula
        groups = self.seen_by_total(operator, operands)
        neutral = 1 if operator == "and" else 0
        replaced: dict[str, Formula] = {}
        for members in groups:
            first = members[0]
            replaced |= dict.fromkeys(members, neutral)
            replaced[first] = from_total(operator, self.total_of[first], len(members))
        parts = [
            replaced[part] if isinstance(part, str) and part in replaced else self.rewrite(part)
            for part in operands
        ]
        if not groups or operator == "connected":
            return (operator, *parts)
        parts = [part for part in parts if part != neutral]
        one_group_is_all = len(operands) == len(groups[0])
        return parts[0] if one_group_is_all else (operator, *parts)

    def seen_by_total(self, operator: str, operands: list[Formula]) -> list[Members]:
        """The groups of several members that this operator sees only by their totals."""
        times = Counter(operand for operand in operands if isinstance(operand, str))
        led = [self.led_by[name] for name in times if name in self.led_by]
        whole = [group for group in led if all(times[name] == 1 for name in group)]
        if operator in ("add", "or"):
            return whole
        if operator in ("and", "xor"):
            return [group for group in whole if all(self.sizes[name] == 1 for name in group)]
        if operator == "connected":
            picture = Picture(cast(int, operands[0]), operands[1:])
            return [group for group in whole if picture.are_bridges(group)]
        return []


def share(total: str, before: int, size: int) -> Formula:
    """A member's count, when the total first fills so many cells before it."""
    if size == 1:
        return ("gt", total, before)
    return ("max", 0, ("min", size, ("add", total, -before)))


def from_total(operator: str, total: str, members: int) -> Formula:
    """What an operator makes of a group's members, from their total."""
    forms: dict[str, Formula] = {
        "add": total,
        "or": ("gt", total, 0),
        "and": ("eq", total, members),
        "xor": ("mod", total, 2),
        "connected": ("gt", total, 0),
    }
    return forms[operator]


class Picture:
    """The cells of a `connected`, and the components of those that are constantly black."""

    def __init__(self, width: int, cells: Sequence[Formula]) -> None:
        self.width, self.cells = width, cells
        self.place = {cell: i for i, cell in enumerate(cells) if isinstance(cell, str)}
        self.component: dict[int, int] = {}
        black = {i for i, cell in enumerate(cells) if isinstance(cell, int) and cell}
        pending = [(i, i) for i in black]
        while pending:
            i, label = pending.pop()
            if i in black and i not in self.component:
                self.component[i] = label
                pending += [(j, label) for j in self.beside(i)]

    def beside(self, i: int) -> list[int]:
        in_row = [j for j in (i - 1, i + 1) if j // self.width == i // self.width]
        in_column = [j for j in (i - self.width, i + self.width) if 0 <= j < len(self.cells)]
        return in_row + in_column

    def are_bridges(self, members: Members) -> bool:
        """Whether all touch the same black components, at least one, and no other free cell.

        Then any one member joins those components, and more of them join nothing more.
        """
        places = {self.place[name] for name in members}
        touched = {
            frozenset(self.component[j] for j in self.beside(i) if j in self.component)
            for i in places
        }
        neighbours = {j for i in places for j in self.beside(i)} - places
        only_constants = all(isinstance(self.cells[j], int) for j in neighbours)
        return only_constants and len(touched) == 1 and all(touched)
