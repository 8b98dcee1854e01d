"""Proofs that a formula is true for all integer values of its names: trees of cases."""

from dataclasses import dataclass
from functools import reduce
from typing import ClassVar

from certificates.costs import theorem as costs
from certificates.errors import Rejected
from certificates.meaning.formula import Formula, substitute
from certificates.theorem.branches import Branch
from certificates.theorem.formulas import require_well_formed
from certificates.theorem.polynomials import constant, is_constant, opposite, plus, times


class Tree:
    """The base of each node's dataclass."""

    rule: ClassVar[str]


@dataclass(frozen=True)
class Evident(Tree):
    """The case decides every comparison that is met, and the formula comes out true."""

    rule: ClassVar[str] = "evident"


EVIDENT = Evident()


@dataclass(frozen=True)
class Split(Tree):
    """The case `on` >= 0, and the case `on` <= -1."""

    rule: ClassVar[str] = "split"
    on: Formula
    nonnegative: Tree = EVIDENT
    negative: Tree = EVIDENT


@dataclass(frozen=True)
class Residues(Tree):
    """With m cases, case r has m*name + r in place of the name. It starts with no assumption."""

    rule: ClassVar[str] = "residues"
    name: str
    cases: tuple[Tree, ...]


@dataclass(frozen=True)
class Pinned(Tree):
    """The case leaves a name one value, which takes its place. `then` starts with no assumption."""

    rule: ClassVar[str] = "pinned"
    name: str
    value: int
    then: Tree = EVIDENT


@dataclass(frozen=True)
class Farkas(Tree):
    """The case is empty: a sum of products of nonnegative factors is a negative constant."""

    rule: ClassVar[str] = "farkas"
    products: tuple[tuple[Formula, ...], ...]


def require_valid(goal: Formula, tree: Tree) -> None:
    costs.cases(goal, leaves(tree))
    close(goal, tree, Branch())


def leaves(tree: Tree) -> int:
    if isinstance(tree, Split):
        return leaves(tree.nonnegative) + leaves(tree.negative)
    if isinstance(tree, Pinned):
        return leaves(tree.then)
    return sum(map(leaves, tree.cases)) if isinstance(tree, Residues) else 1


def close(goal: Formula, tree: Tree, branch: Branch) -> None:
    """The goal is true at every point of the branch."""
    match tree:
        case Split(on, nonnegative, negative):
            require_well_formed(on)
            polynomial = branch.value(on)
            close(goal, nonnegative, branch.where(polynomial))
            close(goal, negative, branch.where(opposite(polynomial)))
        case Residues(name, cases):
            if not cases:
                raise Rejected("there is no residue")
            for residue, case in enumerate(cases):
                close(in_class(goal, name, len(cases), residue), case, Branch())
        case Pinned(name, value, then):
            if not branch.holds(("eq", name, value)):
                raise Rejected("the name has another value in its case")
            close(substitute(goal, {name: value}), then, Branch())
        case Farkas(products):
            require_empty(branch, products)
        case _:
            if not branch.holds(goal):
                raise Rejected("the formula is false in one of its cases")


def in_class(goal: Formula, name: str, modulus: int, residue: int) -> Formula:
    return substitute(goal, {name: ("add", ("mul", modulus, name), residue)})


def require_empty(branch: Branch, products: tuple[tuple[Formula, ...], ...]) -> None:
    terms = []
    for factors in products:
        require_well_formed(*factors)
        polynomials = [branch.value(factor) for factor in factors]
        if not all(map(branch.knows, polynomials)):
            raise Rejected("a factor is not known to be nonnegative in its case")
        terms.append(reduce(times, polynomials, constant(1)))
    total = plus(*terms)
    if not is_constant(total) or total.get((), 0) >= 0:
        raise Rejected("the products do not sum to a negative constant")
