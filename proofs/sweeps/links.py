"""Which neighbours in a sweep are restrictions of each other."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from certificates.checker import Certificate, Verified, verify
from certificates.meaning.predicate import Predicate
from certificates.monotone import Proof, Statement
from proofs.sweeps.ranges import Setting
from smt.order.embeddings import Embedder


def lines(settings: Sequence[Setting], parameter: str) -> list[list[int]]:
    """The rows that differ in this parameter alone."""
    rows: dict[tuple[int, ...], list[int]] = {}
    for row, setting in enumerate(settings):
        others = tuple(value for name, value in setting.items() if name != parameter)
        rows.setdefault(others, []).append(row)
    return list(rows.values())


def link(
    settings: Sequence[Setting], predicates: Sequence[Predicate], title: str
) -> Verified | None:
    """One certificate for all the neighbours of which one is a restriction of the other."""
    embedder, restrictions = Embedder(), {}
    for line in (line for parameter in settings[0] for line in lines(settings, parameter)):
        for before, after in pairwise(line):
            for i, j in ((before, after), (after, before)):
                if (values := embedder.find(predicates[i], predicates[j])) is not None:
                    restrictions[i, j] = values
                    if predicates[i] != predicates[j]:
                        break
    if not restrictions:
        return None
    statement = Statement(tuple(predicates), tuple(restrictions))
    return verify(Certificate(statement, Proof(tuple(restrictions.values())), title))


def chains(line: Sequence[int], pairs: Set[tuple[int, int]]) -> Iterator[list[int]]:
    """Cut a line into stretches along which the order cannot fall. Each starts at its small end."""
    start = 0
    while start < len(line):
        rising, falling = start + 1, start + 1
        while rising < len(line) and (line[rising - 1], line[rising]) in pairs:
            rising += 1
        while falling < len(line) and (line[falling], line[falling - 1]) in pairs:
            falling += 1
        yield list(line[start:rising] if rising >= falling else reversed(line[start:falling]))
        start = max(rising, falling)
