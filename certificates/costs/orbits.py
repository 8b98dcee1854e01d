"""What the rules on orbits cost."""

from certificates.meaning.predicate import Predicate
from certificates.order.orbits import Invariant, OrbitDual


def invariant(predicate: Predicate, step: Invariant, claimed: int) -> None:
    pass


def orbit_dual(predicate: Predicate, step: OrbitDual, claimed: int) -> None:
    pass
