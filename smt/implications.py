"""Finding the witnesses of `linear` and `algebra` statements, for small systems. Nothing here is trusted.

    linear_certificate(["w >= 1", "v > 2*w"], ["v > 2"])          an implication
    linear_certificate(["w >= 0", "w < 0"])                       no solution
    algebra_certificate([], ["(a + b)**2 == a**2 + 2*a*b + b**2"])
    algebra_certificate(["t > 0"], ["t*a**2 + t > 2*t*a - t"], squares=["a - 1"])

A relation is a formula, or a text in the predicate language.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import lcm, prod
from typing import Any

import z3

from certificates import algebra, linear
from certificates.checker import Certificate
from certificates.errors import Rejected
from certificates.meaning.formula import Formula, nodes
from certificates.meaning.wording import abridge, formula_text
from smt.z3_bridge import RESOURCES
from symbolic.language.formulas import parse

COMPARISONS = {"eq": "=", "ge": ">=", "gt": ">"}


def formulas(parts: Sequence[Formula]) -> tuple[Formula, ...]:
    return tuple(parse(part, {}, {}) if isinstance(part, str) else part for part in parts)


def joined(operator: str, *operands: Formula) -> Formula:
    """A sum or a product, without its neutral operands."""
    neutral = int(operator == "mul")
    kept = [operand for operand in operands if operand != neutral]
    return (operator, *kept) if kept[1:] else kept[0] if kept else neutral


def slope(name: str, function: Formula, unknown: str) -> Formula:
    """The equation that gives this name to a derivative."""
    return ("eq", name, ("derivative", *formulas([function]), unknown))


def names(relations: Sequence[Formula]) -> tuple[str, ...]:
    """In the order of their first use, but in `name == formula` the name comes last."""
    sides = [
        (r[0], r[2], r[1]) if isinstance(r, tuple) and r[0] == "eq" and isinstance(r[1], str) else r
        for r in relations
    ]
    return tuple(
        dict.fromkeys(
            part for relation in sides for part in nodes(relation) if isinstance(part, str)
        )
    )


def solve(
    count: int, rows: Sequence[tuple[Mapping[tuple[int, ...], Any], str]], goal: str
) -> list[Fraction]:
    """Rationals that make each row zero, >= 0 or > 0. A row gives the coefficients of products of their numbers."""

    def term(numbers: tuple[int, ...], coefficient: Any) -> str:
        size = f"(/ {abs(coefficient.numerator)} {coefficient.denominator})"
        return f"(* {f'(- {size})' if coefficient < 0 else size} {' '.join(f'v{i}' for i in numbers) or 1})"

    lines = [f"(declare-const v{i} Real)" for i in range(count)]
    for row, sense in rows:
        lines.append(
            f"(assert ({COMPARISONS[sense]} (+ 0 {' '.join(term(*item) for item in row.items())}) 0))"
        )
    solver = z3.Solver(ctx=(context := z3.Context()))
    solver.set(rlimit=RESOURCES)
    solver.from_string("\n".join(lines))
    if solver.check() == z3.sat:
        model = solver.model()
        values = [
            model.eval(z3.Real(f"v{i}", context), model_completion=True) for i in range(count)
        ]
        if all(map(z3.is_rational_value, values)):
            return [value.as_fraction() for value in values]
    raise Rejected(f"found no {abridge(goal)}")


def whole(values: Sequence[Fraction]) -> tuple[int, ...]:
    scale = lcm(*(value.denominator for value in values))
    return tuple(int(value * scale) for value in values)


def multipliers(rows: Sequence[linear.Row], goal: str) -> tuple[int, ...]:
    """The unknowns cancel; the constant is <= 0; and either it is negative or a strict row is used."""
    sums: dict[str, dict[tuple[int, ...], int]] = {}
    for i, (coefficients, _) in enumerate(rows):
        for name, value in coefficients.items():
            sums.setdefault(name, {})[i,] = value
    deficit = {key: -value for key, value in sums.pop(linear.ONE, {}).items()}
    strict = {(i,): deficit.get((i,), 0) + (sense == "gt") for i, (_, sense) in enumerate(rows)}
    signs = [({(i,): 1}, "ge") for i, (_, sense) in enumerate(rows) if sense != "eq"]
    wanted: list[Any] = [
        *((total, "eq") for total in sums.values()),
        *signs,
        (deficit, "ge"),
        (strict, "gt"),
    ]
    return whole(solve(len(rows), wanted, goal))


def linear_certificate(
    premises: Sequence[Formula], conclusions: Sequence[Formula] = (), title: str = ""
) -> Certificate:
    """The premises imply the conclusions; with none, they have no solution."""
    given, shown = formulas(premises), formulas(conclusions)
    statement = linear.Statement(names(given + shown), given, shown)
    systems = linear.systems(statement)
    if not shown:
        return Certificate(
            statement, linear.Proof((multipliers(systems[0], "contradiction"),)), title
        )
    found = tuple(
        multipliers(rows, f"proof of {formula_text(c)}")
        for rows, c in zip(systems, shown, strict=True)
    )
    keys = {name: (i,) for i, name in enumerate(statement.unknowns)} | {linear.ONE: ()}
    rows: list[Any] = [
        ({keys[name]: value for name, value in row.items()}, sense)
        for row, sense in systems[0][:-1]
    ]
    example = solve(len(statement.unknowns), rows, "solution of the premises")
    return Certificate(statement, linear.Proof(found, tuple(example)), title)


def algebra_certificate(
    premises: Sequence[Formula],
    conclusions: Sequence[Formula],
    title: str = "",
    *,
    squares: Sequence[Formula] = (),
    depth: int = 2,
    products: Sequence[tuple[int, ...]] = (),
    scale: Sequence[int] = (),
    example: Mapping[str, int | Fraction] | None = None,
) -> Certificate:
    """Looks among the products of up to `depth` inequalities, each perhaps times the square of one of `squares`.

    `products` names further products by the premises' numbers, counted from 0.
    An equation among the premises is used to eliminate the newest of its unknowns. `scale` numbers the strict
    premises by which the conclusions are multiplied. `example` solves the premises, with 0 for a name left out.
    """
    given, shown = formulas(premises), formulas(conclusions)
    statement = algebra.Statement(names(given + shown), given, shown)
    ring = algebra.Ring(statement.unknowns)
    rows = list(map(ring.row, given))
    usable = [i for i, (_, sense) in enumerate(rows) if sense != "eq"]
    short = [
        chosen
        for size in range(depth + 1)
        for chosen in combinations_with_replacement(usable, size)
    ]
    terms = [
        algebra.Term(1, square, chosen) for square in (1, *formulas(squares)) for chosen in short
    ]
    terms += [algebra.Term(1, 1, chosen) for chosen in products]
    derivations = tuple(
        derivation(ring, rows, conclusion, terms, tuple(scale)) for conclusion in shown
    )
    if example is not None or not given:
        values = [Fraction((example or {}).get(name, 0)) for name in statement.unknowns if given]
    else:
        values = solve(
            len(statement.unknowns), [(monomials(p), sense) for p, sense in rows], "example"
        )
    return Certificate(statement, algebra.Proof(derivations, tuple(values)), title)


def monomials(polynomial: Any) -> dict[tuple[int, ...], Any]:
    """Each monomial as the numbers of its unknowns, with repeats."""
    return {
        tuple(i for i, power in enumerate(powers[-2::-1]) for _ in range(power)): coefficient
        for powers, coefficient in polynomial.terms()
    }


def divided(polynomial: Any, rows: Sequence[algebra.Row]) -> tuple[dict[int, Any], Any]:
    """The quotients by the equations, and the remainder."""
    quotients: dict[int, Any] = {}
    before = None
    while before is None or before != polynomial:
        before = polynomial
        for i, (divisor, sense) in reversed(list(enumerate(rows))):
            if sense == "eq":
                quotient, polynomial = divmod(polynomial, divisor)
                quotients[i] = quotient + quotients.get(i, 0)
    return {i: quotient for i, quotient in quotients.items() if quotient != 0}, polynomial


def derivation(
    ring: algebra.Ring,
    rows: Sequence[algebra.Row],
    conclusion: Formula,
    terms: Sequence[algebra.Term],
    by: tuple[int, ...],
) -> algebra.Derivation:
    """Matches remainders by a linear program; what is left over is a sum of multiples of the equations."""
    ring.spent = 0  # The checker keeps its own account.
    goal, sense = ring.row(conclusion)
    goal *= prod(rows[i][0] for i in by)
    candidates = [] if sense == "eq" else [algebra.signed(ring, rows, term) for term in terms]
    sums: dict[Any, dict[tuple[int, ...], Any]] = {}
    for key, polynomial in [((), -goal), *(((i,), p) for i, (p, _) in enumerate(candidates))]:
        for powers, coefficient in divided(polynomial, rows)[1].terms():
            sums.setdefault(powers, {})[key] = coefficient
    wanted: list[Any] = [(total, "eq") for total in sums.values()] + [
        ({(i,): 1}, "ge") for i in range(len(candidates))
    ]
    if sense == "gt":
        wanted.append(({(i,): 1 for i, (_, own) in enumerate(candidates) if own == "gt"}, "gt"))
    *factors, scale = whole(
        [*solve(len(candidates), wanted, f"proof of {formula_text(conclusion)}"), Fraction(1)]
    )
    rest = scale * goal - sum(
        factor * p for factor, (p, _) in zip(factors, candidates, strict=True)
    )
    quotients = divided(rest, rows)[0]
    clear = lcm(*(int(c.denominator) for quotient in quotients.values() for c in quotient.coeffs()))
    found = [
        algebra.Term(f * clear, t.square, t.premises)
        for f, t in zip(factors, terms, strict=False)
        if f
    ]
    unknowns = list(ring.places)[::-1]
    for i, quotient in quotients.items():
        parts = [
            joined("mul", int(c * clear), *(unknowns[j] for j in key))
            for key, c in monomials(quotient).items()
        ]
        found.append(algebra.Term(joined("add", *parts), 1, (i,)))
    return algebra.Derivation(tuple(found), algebra.Term(scale * clear, 1, by))
