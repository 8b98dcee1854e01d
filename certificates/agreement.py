"""The statement that two formulas have the same value at every point where a promise holds."""

from dataclasses import dataclass

import numpy as np

from certificates.errors import Rejected
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import point_text, predicate_text
from certificates.order.upper import somewhere


@dataclass(frozen=True)
class Statement:
    """On an empty retina this is one fact of integer arithmetic."""

    retina: tuple[Block, ...]
    left: Formula
    right: Formula = 1
    given: Formula = 1

    @property
    def predicate(self) -> Predicate:
        return Predicate(self.retina, ("eq", self.left, self.right), self.given)


@dataclass(frozen=True)
class Proof:
    """There is no witness: the checker visits every point."""


def describe(statement: Statement) -> str:
    return f"{predicate_text(statement.predicate)} holds at every point"


def check(statement: Statement, proof: Proof) -> None:
    predicate = statement.predicate
    for point in predicate.box.points(np.flatnonzero(predicate.table < 0)[:1]):
        raise Rejected(f"the two sides differ on figure {point_text(predicate, point)}")
    somewhere(bool(predicate.table.any()))
