"""The best rule for a family that applies at given values of the parameters, and can be proved."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from certificates.errors import InputError, Rejected
from certificates.meaning.formula import Formula
from certificates.order.simplifying import joined
from certificates.theorem import rules
from certificates.theorem.cases import Tree
from certificates.theorem.families import Copies, Family, member
from certificates.theorem.rules import Bounded, Bounds, Rule
from certificates.theorem.sentences import Sentence, Values
from certificates.theorem.statement import guarded
from smt.theorems.curves import box_curves, lines
from smt.theorems.instances import fixed_rule, orders
from smt.theorems.perceptrons import negated, perceptron, vanishing, without_constant_tests
from smt.theorems.runs import sign_changes
from smt.theorems.structure import on_own_blocks, through_one_value, xor_parts
from smt.theorems.terms import Proposal, mentions, value_at
from smt.theorems.windows import windows

Side = Literal["lower", "upper"]

PART_POINTS = 2**15  # A part of an XOR with so few is solved, in the hope of a window.
MOST_BLOCKS = 12  # Past this, a family is left to instances.


class Applied(NamedTuple):
    """A rule whose side conditions have been proved, where all the guards hold."""

    rule: Rule
    guards: tuple[Formula, ...]
    bounds: Bounds

    @property
    def guard(self) -> Formula:
        return joined("and", self.guards, 1)


@dataclass(frozen=True)
class Setting:
    sentence: Sentence
    values: Values
    prove: Callable[[Formula], Tree | None]
    guards: tuple[Formula, ...] = ()  # that are assumed already


def best(setting: Setting, family: Family, side: Side, known: int | None = None) -> Applied | None:
    """None unless it beats the bound that is known at these values."""
    if len(family.sizes) > MOST_BLOCKS or any(block.width for block in family.retina):
        return None
    return best_of(setting, family, side, proposals(setting, family, side), known)


def best_of(
    setting: Setting, family: Family, side: Side, proposed: Iterable[Proposal], known: int | None
) -> Applied | None:
    sign = -1 if side == "lower" else 1
    candidates: list[tuple[int, Applied]] = []
    with suppress(InputError, Rejected):  # A method has met a limit, or an operator that it lacks.
        for rule, guards in proposed:
            bounds = rules.bounds(family, rule, setting.sentence.names)
            candidate = Applied(rule, tuple(dict.fromkeys((*setting.guards, *guards))), bounds)
            if value_at(candidate.guard, setting.values):
                bound = value_at(getattr(bounds, side), setting.values)
                candidates.append((sign * bound, candidate))
    for looseness, candidate in sorted(candidates, key=lambda pair: pair[0]):
        if known is not None and looseness >= sign * known:
            break
        conditions = candidate.bounds.conditions
        goals = (guarded(setting.sentence, candidate.guard, one) for one in conditions)
        if all(map(setting.prove, goals)):
            return candidate
    return None


def proposals(setting: Setting, family: Family, side: Side) -> Iterator[Proposal]:
    """Of equally good rules the first is taken, so those that give both bounds come first."""
    if family.copies:
        yield from for_copies(setting, family, family.copies, side)
        return
    if len(family.sizes) == 1:
        yield from sign_changes(family, setting.values)
    else:
        yield from by_one_value(setting, family, side)
        yield from by_xor(setting, family, side)
    if side == "upper":
        if (polynomial := perceptron(family.formula, family, setting.values)) is not None:
            yield Proposal(rules.Perceptron(polynomial))
        if len(family.sizes) > 1:
            yield from while_small(setting, family)
    elif len(family.sizes) > 1 or family.given != 1:
        yield from by_lines(setting, family)


def best_for_part(setting: Setting, part: Family, side: Side) -> Applied | None:
    whole = ("add", part.formula, *part.sizes.values())
    if len(part.sizes) > 1 and not mentions(whole, setting.values):
        return best_of(setting, part, side, [Proposal(fixed_rule(part))], None)
    applied = best(setting, part, side)
    sees_one_total = len(part.sizes) == 1 or (applied and isinstance(applied.rule, rules.Total))
    if side == "upper" or sees_one_total:  # A window gives only lower bounds, and no better ones.
        return applied
    predicate = member(part, setting.values)
    if predicate.box.count > PART_POINTS:
        return applied
    *_, solved = orders(predicate)
    known = value_at(applied.bounds.lower, setting.values) if applied else 0
    return best_of(setting, part, side, windows(part, setting.values, solved), known) or applied


def by_one_value(setting: Setting, family: Family, side: Side) -> Iterator[Proposal]:
    if (through := through_one_value(family, setting.values)) is None:
        return
    line, polynomial, count = through
    signs = tuple(polynomial.get((name,), 0) for name in family.sizes)
    is_total = sum(abs(sign) == 1 for sign in signs) == len(polynomial)
    for rule, guards in sign_changes(line, setting.values):
        if is_total:
            yield Proposal(rules.Total(Bounded(line, rule), signs), guards)
        elif side == "upper":
            yield Proposal(rules.Lift(Bounded(line, rule), (count,)), guards)


def by_xor(setting: Setting, family: Family, side: Side) -> Iterator[Proposal]:
    for disjoint in (True,) if side == "lower" else (True, False):
        parts = xor_parts(family, setting.values, disjoint)
        if len(parts) < 2:
            continue
        applied = [own for part in parts if (own := best_for_part(setting, part, side))]
        if len(applied) == len(parts):
            bounded = map(Bounded, parts, (own.rule for own in applied))
            guards = (guard for own in applied for guard in own.guards)
            yield Proposal(rules.Xor(tuple(bounded)), tuple(guards))


def while_small(setting: Setting, family: Family) -> Iterator[Proposal]:
    """Until the blocks reach a threshold, the predicate is a simpler one."""
    guards: list[Formula] = []
    formula = without_constant_tests(family.formula, family, setting.values, guards)
    simpler = on_own_blocks(formula, family)
    if not guards:
        return
    if not simpler.retina:
        yield Proposal(rules.Perceptron(0 if value_at(formula, setting.values) else -1), (*guards,))
    elif own := best(replace(setting, guards=(*setting.guards, *guards)), simpler, "upper"):
        yield Proposal(rules.Lift(Bounded(simpler, own.rule), (*simpler.sizes,)), own.guards)


def by_lines(setting: Setting, family: Family) -> Iterator[Proposal]:
    nonempty = tuple(("ge", size, 1) for size in family.sizes.values() if not isinstance(size, int))
    for line, coordinates in lines(family, setting.values):
        for rule, guards in sign_changes(line, setting.values):
            restriction = rules.Restriction(Bounded(line, rule), coordinates)
            yield Proposal(restriction, guards)
            yield Proposal(restriction, (*nonempty, *guards))


def for_copies(setting: Setting, family: Family, copies: Copies, side: Side) -> Iterator[Proposal]:
    single = replace(family, copies=None)
    if copies.join == "xor":
        if own := best_for_part(setting, single, side):
            yield Proposal(rules.XorOfCopies(own.rule), own.guards)
    elif side == "upper":
        deciding = rules.decides(family, family.formula)
        if (idle := vanishing(negated(deciding), single, setting.values)) is not None:
            yield Proposal(rules.Sum(idle))
        if (factor := vanishing(deciding, single, setting.values)) is not None:
            yield Proposal(rules.Product(factor))
    else:
        if len(single.sizes) == 1:
            yield from box_curves(family, copies, setting.values)
        if own := best_for_part(setting, single, side):  # All the copies move together.
            diagonal = rules.Boxes(Bounded(single, own.rule), tuple(single.sizes), 0)
            yield Proposal(diagonal, (("ge", copies.count, 1), *own.guards))
