"""What it costs to restrict predicates, and to compare them at every point."""

from collections.abc import Sequence

from certificates import limits
from certificates.costs.meaning import visit
from certificates.meaning.formula import Formula, nodes
from certificates.meaning.predicate import Predicate

PARTS = 2**24  # of all the formulas that a certificate has the checker rewrite
FEWER_PAIRS = "try fewer or smaller predicates"


def restrictions(
    predicates: Sequence[Predicate],
    pairs: Sequence[tuple[int, int]],
    values: Sequence[Sequence[Formula]],
) -> None:
    sizes = [size(predicate) for predicate in predicates]
    rewritten = sum(
        sizes[i] + sizes[j] * max(map(parts, own), default=1)
        for (i, j), own in zip(pairs, values, strict=True)
    )
    limits.require("parts to rewrite", rewritten, PARTS, FEWER_PAIRS)


def size(predicate: Predicate) -> int:
    return len(predicate.axes) + parts(predicate.formula) + parts(predicate.given)


def parts(formula: Formula) -> int:
    """Each copy of a long name or constant is written out, so 16 characters count as a part."""
    return sum(1 + characters(part) // 16 for part in nodes(formula))


def characters(part: Formula) -> int:
    if isinstance(part, int):
        return part.bit_length() // 4  # in hexadecimal
    return len(part) if isinstance(part, str) else 0


def comparison_work(smaller: Predicate, restricted: Predicate) -> int:
    return smaller.box.count * (smaller.work + restricted.work)


def comparison(smaller: Predicate, restricted: Predicate, spent: int) -> int:
    """All comparisons share one limit. Returns what is spent with this one."""
    spent += comparison_work(smaller, restricted)
    limits.require("work to compare the predicates", spent, limits.WORK, FEWER_PAIRS)
    visit(smaller.box.count)
    return spent
