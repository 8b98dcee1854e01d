"""Symmetries that a user declares, as cycles of names: `(a b c)(d ~e)`."""

import re
from collections.abc import Sequence

from certificates.arithmetic.groups import Permutation, moved_axes, source
from certificates.costs.groups import GENERATORS, table_comparison
from certificates.errors import InputError, Rejected, brief
from certificates.limits import require
from certificates.meaning.predicate import Predicate
from certificates.order.orbits import keeps_form, require_permutation, require_same_table

CYCLE = re.compile(r"\(([^()]*)\)")
NAME = re.compile(r"(?:\[[^\]]*\]|[^\s,])+")  # Commas and spaces part names, except in brackets.
EXAMPLE = "cycles of cells, such as '(a b c)(d e)'"


def read_symmetries(predicate: Predicate, texts: str | Sequence[str]) -> tuple[Permutation, ...]:
    """Each text has one symmetry, or several with `;` between. All are confirmed."""
    listed = [texts] if isinstance(texts, str) else texts
    if not isinstance(listed, Sequence) or not all(isinstance(text, str) for text in listed):
        raise InputError(f"a symmetry is text with {EXAMPLE}, found {brief(texts)}")
    parts = [part.strip() for text in listed for part in text.split(";") if part.strip()]
    require("symmetries", len(parts), GENERATORS // 2, "give only generators of the group")
    symmetries = [confirmed(predicate, part) for part in parts]
    return tuple(symmetry for symmetry in symmetries if moved_axes(symmetry))


def confirmed(predicate: Predicate, text: str) -> Permutation:
    symmetry = permutation_of(predicate, text)
    try:
        require_permutation(predicate.box.sizes, symmetry)
        if not keeps_form(predicate, symmetry):
            table_comparison(1, predicate.box.count)
            require_same_table(predicate, symmetry)
    except Rejected as reason:
        raise InputError(f"{brief(text)} is no symmetry of the predicate: {reason}") from None
    return symmetry


def permutation_of(predicate: Predicate, text: str) -> Permutation:
    """Each cell of a cycle hands its colour to the next."""
    if CYCLE.sub("", text).strip():
        raise InputError(f"a symmetry is written as {EXAMPLE}, found {brief(text)}")
    names = list(predicate.axes)
    takes: dict[int, int] = {}
    for cycle in CYCLE.findall(text):
        entries = [entry_of(names, word) for word in NAME.findall(cycle)]
        for giver, taker in zip(entries, entries[1:] + entries[:1], strict=True):
            entry = ~giver if taker < 0 else giver
            if takes.setdefault(source(taker), entry) != entry:
                name = brief(names[source(taker)])
                advice = "part several symmetries with ';'"
                raise InputError(f"{name} occurs twice in the symmetry {brief(text)}; {advice}")
    return tuple(takes.get(axis, axis) for axis in range(len(names)))


def entry_of(names: list[str], word: str) -> int:
    name = "".join(word.removeprefix("~").split())
    if name not in names:
        known = brief(" ".join(names))
        raise InputError(f"a symmetry names {brief(name)}, but the cells and blocks are {known}")
    return ~names.index(name) if word.startswith("~") else names.index(name)


def cycles_text(names: Sequence[str], symmetry: Permutation) -> str:
    """As `read_symmetries` reads it."""
    hands_to = {entry: axis for axis, entry in enumerate(symmetry)}
    hands_to |= {~entry: ~axis for entry, axis in hands_to.items()}
    cycles, seen = [], set()
    for start in range(len(names)):
        if start in seen or hands_to[start] == start:
            continue
        cycle = [start]
        while hands_to[cycle[-1]] != start:
            cycle.append(hands_to[cycle[-1]])
        seen |= set(map(source, cycle))
        cycles.append(" ".join(f"~{names[~one]}" if one < 0 else names[one] for one in cycle))
    return "".join(f"({cycle})" for cycle in cycles) or "()"
