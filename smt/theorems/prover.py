"""A tree of cases for a formula that is true at all integers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import gcd

from certificates.errors import Rejected, TooLarge
from certificates.meaning.formula import Formula, canonical, substitute
from certificates.theorem.branches import Branch, Undetermined
from certificates.theorem.cases import Evident, Farkas, Pinned, Residues, Split, Tree, in_class
from certificates.theorem.polynomials import (
    Polynomial,
    as_formula,
    constant,
    minus,
    opposite,
    unknown,
)
from smt.theorems.infeasibility import assumptions, by_products, cut, degree, relaxation
from smt.theorems.terms import expanded, factors_in, nonlinear_names

MOST_CASES = 40_000  # of one tree: some tens of seconds
MOST_DEPTH = 150  # which leaves room in Python's stack for reading the tree back
QUICK_CASES = 60  # are tried before any split into residues, which may be needless
LATEST_FACTS = 4
FEW_VALUES = 32  # of a name, which are then taken one by one
SMALL_DIVISOR = 256  # Past this, a quotient stays an unknown.
MOST_CLASSES = 4096  # of residues, for all the names together


class Failed(Exception):
    """The formula is false somewhere, or too hard."""


class Periodic(Exception):
    """A quotient was met that a split into these residues would remove."""

    def __init__(self, name: str, modulus: int) -> None:
        self.name, self.modulus = name, modulus


def tree_for(goal: Formula) -> Tree | None:
    for prover, classes in ((Prover(QUICK_CASES), MOST_CLASSES), (Prover(MOST_CASES), 1)):
        with suppress(Failed, Rejected, TooLarge):
            return prover.afresh(goal, classes, 0)
        if prover.is_refuted:
            break
    return None


class Prover:
    def __init__(self, cases: int) -> None:
        self.cases_left, self.is_refuted = cases, False

    def afresh(self, goal: Formula, classes: int, depth: int) -> Tree:
        """`classes` is the product of the moduli so far."""
        try:
            return Goal(self, goal, classes).closed(Branch(), depth)
        except Periodic as period:
            name, modulus = period.name, period.modulus
        goals = (in_class(goal, name, modulus, residue) for residue in range(modulus))
        cases = (self.afresh(own, classes * modulus, depth + 1) for own in goals)
        return Residues(name, tuple(cases))


class Goal:
    def __init__(self, prover: Prover, formula: Formula, classes: int) -> None:
        self.prover, self.formula, self.classes = prover, formula, classes

    def closed(self, branch: Branch, depth: int) -> Tree:
        self.prover.cases_left -= 1
        if self.prover.cases_left < 0 or depth > MOST_DEPTH:
            raise Failed
        polynomial = None
        try:
            if branch.holds(self.formula):
                return Evident()
        except Undetermined as open_question:
            polynomial = open_question.polynomial
        except Rejected:  # A divisor is zero, so the case had better be empty.
            pass
        return self.decided(branch, polynomial, depth)

    def decided(self, branch: Branch, polynomial: Polynomial | None, depth: int) -> Tree:
        """Go on where the formula depends on the polynomial's sign; without one, is not true."""
        if refutation := linear_refutation(branch):
            return refutation
        is_nonlinear = any(len(monomial) > 1 for form in branch.offsets for monomial, _ in form)
        if (is_nonlinear or polynomial is None) and (pinned := self.pinned(branch, depth)):
            return pinned
        if polynomial is None:
            return self.emptied(branch, depth)
        for name, modulus in periods(polynomial):
            if modulus <= SMALL_DIVISOR and self.classes * modulus <= MOST_CLASSES:
                raise Periodic(name, modulus)
        return self.split(branch, polynomial, depth)

    def split(self, branch: Branch, polynomial: Polynomial, depth: int) -> Tree:
        above = self.closed(branch.where(polynomial), depth + 1)
        below = self.closed(branch.where(opposite(polynomial)), depth + 1)
        return Split(as_formula(polynomial), above, below)

    def pinned(self, branch: Branch, depth: int) -> Tree | None:
        """Take the few values of a name in turn, if it is in a product, a divisor or a power."""
        for name in self.nonlinear_names:
            minus_bottom, top = (branch.offsets.get(frozenset({((name,), s)})) for s in (1, -1))
            if minus_bottom is None or top is None or minus_bottom + top >= FEW_VALUES:
                continue
            if minus_bottom + top > 0:
                return self.split(branch, minus(unknown(name), constant(top)), depth)
            goal = substitute(self.formula, {name: top})
            return Pinned(name, top, self.prover.afresh(goal, self.classes, depth + 1))
        return None

    @cached_property
    def nonlinear_names(self) -> list[str]:
        return sorted(nonlinear_names(self.formula))

    def emptied(self, branch: Branch, depth: int) -> Tree:
        """The formula is false in this case, so the case must have no integer point."""
        facts = assumptions(branch)
        linear = [fact for fact in facts if degree(fact) == 1]
        point = relaxation([(fact,) for fact in linear])
        if isinstance(point, Farkas):
            return point
        is_linear = len(linear) == len(facts)
        if not is_linear:
            # The latest assumptions are the signs of factors, and often suffice.
            latest = [fact for fact in facts if fact not in linear[:-LATEST_FACTS]]
            if refutation := by_products(latest):
                return refutation
            if factor := next(self.unsigned_factors(branch), None):
                return self.split(branch, factor, depth)
            if refutation := by_products(facts):
                return refutation
        if (place := cut(linear, point)) is not None:
            return self.split(branch, branch.value(place), depth)
        self.prover.is_refuted = is_linear
        raise Failed

    def unsigned_factors(self, branch: Branch) -> Iterator[Polynomial]:
        """For each factor in the formula of which the case lacks the sign, a split that helps."""
        products = (own for fact in assumptions(branch) for own in fact if len(own) > 1)
        multiplied = {part for own in products for part in own}
        for factor in (*factors_in(self.formula), *sorted(multiplied, key=canonical)):
            with suppress(Rejected):
                value = branch.value(factor)
                if multiplied.isdisjoint(part for own in value for part in own):
                    continue
                for bound in (minus(value, constant(1)), value):
                    if not branch.knows(bound) and not branch.knows(opposite(bound)):
                        yield bound


def linear_refutation(branch: Branch) -> Farkas | None:
    if all(len(form) == 1 for form in branch.offsets):  # A split never crosses such bounds.
        return None
    outcome = relaxation([(fact,) for fact in assumptions(branch)])
    return outcome if isinstance(outcome, Farkas) else None


def periods(polynomial: Polynomial) -> Iterator[tuple[str, int]]:
    """Names inside quotients, with the modulus that takes each out. Inner quotients come first."""
    for monomial in polynomial:
        for part in monomial:
            if isinstance(part, tuple) and isinstance(part[2], int):
                dividend = expanded(part[1])
                yield from periods(dividend)
                for own, factor in dividend.items():
                    for name in (name for name in own if isinstance(name, str)):
                        yield name, part[2] // gcd(factor, part[2])
