"""What the rules on orbits cost. Too many terms are refused before any symmetry is confirmed."""

from certificates.arithmetic.binomial import top_degree
from certificates.costs import groups
from certificates.meaning.predicate import Predicate
from certificates.order.orbits import Invariant, OrbitDual


def invariant(predicate: Predicate, step: Invariant, claimed: int) -> None:
    degree = top_degree(step.polynomial.powers(predicate.box))
    groups.term_orbits(predicate.box, degree, len(step.symmetries))


def orbit_dual(predicate: Predicate, step: OrbitDual, claimed: int) -> None:
    groups.term_orbits(predicate.box, max(0, claimed - 1), len(step.symmetries))
