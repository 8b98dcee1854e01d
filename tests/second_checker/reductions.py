"""Restrictions and merges. Each returns the new predicate."""

from tests.second_checker.formulas import (
    SIDES,
    degree,
    formula_in,
    laid_out,
    pieces,
    spans_of,
    substituted,
    values_over,
)
from tests.second_checker.predicates import Predicate, axes_of
from tests.second_checker.syntax import each, fields, need, text


def restriction(predicate, retina, values):
    axes = axes_of(retina)
    values = each(lambda source: formula_in(axes, source), values)
    need(len(values) == len(predicate.axes), "expected a value for each axis")
    for formula, size in zip(values, predicate.axes.values(), strict=True):
        need(degree(formula) <= 1, "a value is not linear")
        need(
            all(0 <= v <= size for v in values_over(formula, spans_of(axes))),
            "a value leaves its axis",
        )
    values = dict(zip(predicate.axes, values, strict=True))
    return Predicate(
        axes, substituted(predicate.formula, values), substituted(predicate.given, values)
    )


def are_bridges(members, width, *cells):
    grid = laid_out(width, cells)
    black = pieces([place for place, cell in grid.items() if isinstance(cell, int) and cell], SIDES)
    touched = set()
    for (x, y), cell in grid.items():
        if cell in members:
            near = {(x + dx, y + dy) for dx, dy in SIDES} & set(grid)
            if not all(isinstance(grid[place], int) or grid[place] in members for place in near):
                return False
            touched.add(tuple(i for i, piece in enumerate(black) if piece & near))
    return len(touched) == 1 and () not in touched


def gathered(head, operands, name, members, sizes):
    """What a group's first member becomes among these operands; None if its names are loose."""
    if len(members) < 2 or any(operands.count(member) != 1 for member in members):
        return None
    if head == "or" or (head == "connected" and are_bridges(members, *operands)):
        return ("gt", name, 0)
    if all(sizes[member] == 1 for member in members) and head in ("and", "xor"):
        return ("eq", name, len(members)) if head == "and" else ("mod", name, 2)
    return name if head == "add" else None


def merge(predicate, groups):
    groups = [
        (name, each(text, members))
        for name, members in each(lambda g: fields(g, "name", "members"), groups)
    ]
    listed, sizes = [member for _, members in groups for member in members], predicate.axes
    need(len(set(listed)) == len(listed) and set(listed) <= set(sizes), "bad members")
    axes = axes_of(
        [{"name": name, "size": hex(sum(map(sizes.get, members)))} for name, members in groups]
    )
    alone = {members[0]: name for name, members in groups if len(members) == 1}
    shares, loose = dict.fromkeys(sizes, 0), []
    for name, members in groups:
        before = 0
        for member in members:
            n = sizes[member]
            shares[member] = (
                ("gt", name, before) if n == 1 else ("max", 0, ("min", n, ("add", name, -before)))
            )
            before += n

    def rewritten(formula):
        if isinstance(formula, int) or formula in alone:
            return alone.get(formula, formula)
        if isinstance(formula, str):
            loose.append(formula)
            return shares[formula]
        head, *operands = formula
        neutral, taken = int(head == "and"), {}
        for name, members in groups:
            if first := gathered(head, operands, name, members, sizes):
                if len(members) == len(operands):
                    return first
                taken |= dict.fromkeys(members, neutral) | {members[0]: first}
        operands = [
            taken[operand] if operand in taken else rewritten(operand) for operand in operands
        ]
        return (head, *(o for o in operands if o != neutral or not taken or head == "connected"))

    merged = Predicate(axes, rewritten(predicate.formula), rewritten(predicate.given))
    for t in predicate.box() if loose else ():
        counts = dict(zip(sizes, t, strict=True))
        totals = [sum(map(counts.get, members)) for _, members in groups]
        need(merged.sign(totals) == predicate.sign(t), "the sign depends on more than the totals")
    return merged


def after_merges(predicate, merges):
    merges = each(lambda one: fields(one, "groups")[0], merges)
    need(len(merges) <= 4, "too many merges")
    for groups in merges:
        predicate = merge(predicate, groups)
    return predicate
