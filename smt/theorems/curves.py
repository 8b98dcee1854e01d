"""Curves along which a predicate changes sign often."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

import numpy as np

from certificates.meaning.formula import Formula, substitute
from certificates.theorem.families import Copies, Family, Sized, member
from certificates.theorem.formulas import difference
from certificates.theorem.rules import Bounded, Boxes, Changes, decides, only_block
from certificates.theorem.sentences import Values
from smt.theorems.runs import sign_changes
from smt.theorems.terms import Proposal, fresh_name, tidied, value_at

MOST_LINES = 8**4  # that are compared
BEST_LINES = 3  # of those, that are proposed
LONGEST_SAMPLE = 2**12  # points of a line, on which its changes are counted


def lines(family: Family, values: Values) -> Iterator[tuple[Family, tuple[Formula, ...]]]:
    """The best lines at these values: the predicate along each, and its coordinates."""
    s, predicate = fresh_name(family, values), member(family, values)
    if len(predicate.axes) < len(family.sizes):
        return
    steps = np.arange(min(max(predicate.box.sizes), LONGEST_SAMPLE) + 1)
    choices = [
        [(start, value_at(start, values), slope, size) for start, slope in courses(size)]
        for size in family.sizes.values()
    ]
    scored = []
    for line in islice(product(*choices), MOST_LINES):
        moving = [own for own, (*_, slope, _) in enumerate(line) if slope]
        if not moving or line[moving[0]][2] < 0 or line[moving[0]][0] != 0:
            continue
        length = min(predicate.box.sizes[axis] for axis in moving)
        signs = predicate.signs(
            [start + slope * steps[: length + 1] for _, start, slope, _ in line]
        )
        if signs.all():
            scored.append((np.count_nonzero(np.diff(signs)), -len(moving), -len(scored), line))
    for *_, line in sorted(scored, reverse=True)[:BEST_LINES]:
        coordinates = tuple(
            tidied(("add", start, ("mul", slope, s))) for start, _, slope, _ in line
        )
        sizes = list(dict.fromkeys(size for *_, slope, size in line if slope))
        block = Sized(s, sizes[0] if len(sizes) == 1 else ("min", *sizes))
        image = dict(zip(family.sizes, coordinates, strict=True))
        yield Family((block,), substitute(family.formula, image)), coordinates


def courses(size: Formula) -> list[tuple[Formula, int]]:
    """Where a count may start on a line, and its slope."""
    fixed = dict.fromkeys([0, 1, size, tidied(("div", size, 2)), tidied(("add", size, -1))])
    return [(0, 1), (size, -1), *((start, 0) for start in fixed)]


def box_curves(family: Family, copies: Copies, values: Values) -> Iterator[Proposal]:
    """Minsky and Papert's curve: at s = 2i + 1 alone, copy i is at a count that decides the join.

    Its count is then at an edge of the deciding counts, and elsewhere a square away from that edge.
    """
    single = replace(family, copies=None)
    t, size = only_block(single)
    s = fresh_name(family, values)
    is_odd = ("eq", ("mod", s, 2), 1)
    path = Family((Sized(s, tidied(("mul", 2, copies.count))),), decides(family, is_odd))
    square = ("pow", ("add", s, ("mul", -2, copies.index), -1), 2)
    edges: list[Formula] = [0, size]
    for proposal in sign_changes(single, values):
        assert isinstance(proposal.rule, Changes)
        edges += [
            one for start in proposal.rule.starts for one in (tidied(("add", start, -1)), start)
        ]
    for edge in dict.fromkeys(edges):
        if value_at(decides(family, substitute(family.formula, {t: edge})), values):
            for count in (square if edge == 0 else ("add", edge, square), difference(edge, square)):
                inside = ("le", tidied(("pow", ("add", ("mul", 2, copies.count), -1), 2)), size)
                rule = Boxes(Bounded(path, Changes((), (s,))), (count,), ("div", s, 2))
                yield Proposal(rule)
                yield Proposal(rule, (inside,))
