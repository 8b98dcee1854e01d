"""The rules for a predicate that a group of symmetries leaves unchanged."""

from dataclasses import dataclass
from typing import ClassVar

from certificates.errors import Rejected
from certificates.meaning.predicate import Predicate
from certificates.order.steps import Step


@dataclass(frozen=True)
class Invariant(Step):
    rule: ClassVar[str] = "invariant"


@dataclass(frozen=True)
class OrbitDual(Step):
    rule: ClassVar[str] = "orbits"


def invariant(predicate: Predicate, step: Invariant) -> int:
    raise Rejected("the step has no witness")


def orbit_dual(predicate: Predicate, step: OrbitDual, order: int) -> int:
    raise Rejected("the step has no witness")
