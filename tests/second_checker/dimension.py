"""The kind `dimension`, from docs/format/dimension.md."""

from tests.second_checker.hitting import at_least
from tests.second_checker.predicates import Predicate, predicate_of
from tests.second_checker.reductions import after_merges
from tests.second_checker.syntax import TooLarge, each, fields, integer, need, text

MOST_SETS = 200_000


class InParts:
    """A predicate, seen by the counts of the parts."""

    def __init__(self, predicate, source):
        merges, sizes = fields(source, merges=[], sizes=[])
        predicate = after_merges(predicate, merges)
        self.whole, wholes = predicate, list(predicate.axes.values())
        self.blocks = each(lambda own: each(integer, own), sizes) or [[size] for size in wholes]
        self.sizes = [size for block in self.blocks for size in block]
        need([sum(block) for block in self.blocks] == wholes, "the parts do not add up")
        need(all(size >= 1 for size in self.sizes), "an empty part")
        self.numbering = Predicate(dict(enumerate(self.sizes)), 1, 1)

    def sign(self, t):
        counts = iter(t)
        return self.whole.sign([sum(next(counts) for _ in block) for block in self.blocks])


def units_hold(predicate, connective, count, source):
    parts, forms = fields(source, "parts", "forms")
    retina, forms = InParts(predicate, parts), each(lambda own: each(integer, own), forms)
    need(len(forms) == count, "another number of units")
    need(all(len(form) == 1 + len(retina.sizes) for form in forms), "a unit of another length")
    join = all if connective == "and" else any
    signs = {t: sign for t in retina.numbering.box() if (sign := retina.sign(t))}
    need(signs, "the promise is empty")
    for t, sign in signs.items():
        values = (sum(w * n for w, n in zip(form, (1, *t), strict=True)) for form in forms)
        need(join(value >= 0 for value in values) == (sign > 0), "the units differ from it")


def conflict_of(retina, target, figures, source):
    places, others, times = (
        each(integer, own) for own in fields(source, "targets", "others", "times")
    )
    need(all(0 <= place < len(figures) for place in places), "no such target")
    others = [retina.numbering.point(number) for number in others]
    need(all(retina.sign(t) == -target for t in others), "a wrong sign in a trade")
    rows = [(1, *figures[place]) for place in places] + [(-1, *(-n for n in t)) for t in others]
    need(len(times) == len(rows) > 0 and min(times) >= 1, "bad multiples")
    for column in zip(*rows, strict=True):
        need(sum(k * n for k, n in zip(times, column, strict=True)) == 0, "the sides differ")
    return set(places)


def maximal_free_sets(count, conflicts):
    """Every free set is listed, and those that no figure can join are kept."""

    def is_free(own):
        return not any(conflict <= own for conflict in conflicts)

    free = [frozenset()]
    for figure in range(count):
        free += [own | {figure} for own in free if is_free(own | {figure})]
        if len(free) > MOST_SETS:
            raise TooLarge("the free sets")
    listed = set(free)
    outside = ((own, set(range(count)) - own) for own in free)
    return sorted(
        sorted(own) for own, rest in outside if not any(own | {i} in listed for i in rest)
    )


def conflicts_hold(predicate, connective, least, source):
    parts, numbers, trades, refutation = fields(source, "parts", "figures", "trades", "refutation")
    retina, numbers = InParts(predicate, parts), each(integer, numbers)
    target = -1 if connective == "and" else 1
    need(len(set(numbers)) == len(numbers), "a figure stands twice")
    figures = [retina.numbering.point(number) for number in numbers]
    for t in figures:
        need(all(n in (0, size) for n, size in zip(t, retina.sizes, strict=True)), "a mixed part")
        need(retina.sign(t) == target, "a figure is no target")
    conflicts = each(lambda trade: conflict_of(retina, target, figures, trade), trades)
    free = maximal_free_sets(len(figures), conflicts)
    holding = [{j for j, own in enumerate(free) if i in own} for i in range(len(figures))]
    at_least(holding, len(free), least, refutation)


def check(statement, proof):
    source, connective, lower, upper = fields(
        statement, "predicate", connective="and", lower=0, upper=None
    )
    conflicts, units = fields(proof, lower=None, upper=None)
    predicate, lower = predicate_of(source), integer(lower)
    need(text(connective) in ("and", "or"), "another connective")
    need(lower >= 0 and (lower == 0) == (conflicts is None), "a lower bound without its proof")
    need((upper is None) == (units is None), "an upper bound without its proof")
    if conflicts is not None:
        conflicts_hold(predicate, connective, lower, conflicts)
    if units is not None:
        units_hold(predicate, connective, integer(upper), units)
