"""A closed form that fits some values. A fit proves nothing.

The forms are quasi-polynomials, which are a polynomial on each class of remainders, and the least
or greatest of two. Each must fit more values than it has unknowns.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product, takewhile
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from certificates.numerals import decimal

Values: TypeAlias = Sequence[tuple[int, int]]  # (n, the value at n), by rising n
Coefficients: TypeAlias = tuple[Fraction, ...]  # the constant first

DEGREE, PERIOD = 4, 8  # The period is counted in steps of the parameter.
SPARE_VALUES = 3  # beyond the unknowns, and at least a whole period more
EXCEPTIONS = 4  # So many of the first values may differ, if they are at most a quarter.


class Fit(NamedTuple):
    formula: str  # in the language of predicates
    start: int  # the least n from which it fits
    at: Callable[[int], Fraction | None]  # None for a remainder that no value had


@dataclass(frozen=True)
class QuasiPolynomial:
    period: int
    by_remainder: Mapping[int, Coefficients]

    def at(self, n: int) -> Fraction | None:
        coefficients = self.by_remainder.get(n % self.period)
        return None if coefficients is None else evaluated(coefficients, n)


def evaluated(coefficients: Sequence[Fraction | int], n: int) -> Fraction:
    return sum((c * n**power for power, c in enumerate(coefficients)), Fraction(0))


def fit(values: Values, name: str) -> Fit | None:
    """The simplest form that fits all the values, or else all but a few at the start."""
    tails = list(quasi_polynomials(values[::-1], SPARE_VALUES))
    for exceptions in (0, min(EXCEPTIONS, len(values) // 4)):
        for tail, fitted in tails:
            if len(values) - fitted <= exceptions:
                return Fit(text(tail, name), values[-fitted][0], tail.at)
    heads = [head for head, _ in quasi_polynomials(values, 1)] if tails else []
    for (tail, _), head, extreme in product(tails, heads, (min, max)):
        at = partial(extreme_at, extreme, head, tail)
        if all(at(n) == value for n, value in values):
            formula = f"{extreme.__name__}({text(head, name)}, {text(tail, name)})"
            return Fit(formula, values[0][0], at)
    return None


def extreme_at(
    extreme: Callable[..., Fraction], first: QuasiPolynomial, second: QuasiPolynomial, n: int
) -> Fraction | None:
    both = (first.at(n), second.at(n))
    return None if None in both else extreme(both)


def quasi_polynomials(values: Values, spare: int) -> Iterator[tuple[QuasiPolynomial, int]]:
    """Those that fit enough of the first values, fewest unknowns first; and how many they fit."""
    step = gcd(*(n - values[0][0] for n, _ in values))
    shapes = [(steps, degree) for steps in range(1, PERIOD + 1) for degree in range(DEGREE + 1)]
    for steps, degree in sorted(shapes, key=lambda shape: shape[0] * (shape[1] + 1)):
        needed = steps * (degree + 1) + max(spare, steps)
        if len(values) < needed:
            continue
        period = steps * step
        classes: dict[int, list[tuple[int, int]]] = {}
        for n, value in values[:needed]:
            classes.setdefault(n % period, []).append((n, value))
        if len(classes) < steps or min(map(len, classes.values())) <= degree + 1:
            continue
        polynomials = {r: interpolated(own[: degree + 1]) for r, own in classes.items()}
        candidate = QuasiPolynomial(period, polynomials)
        if (fitted := fitted_count(candidate, values)) >= needed:
            yield candidate, fitted


def fitted_count(candidate: QuasiPolynomial, values: Values) -> int:
    return len(list(takewhile(lambda pair: candidate.at(pair[0]) == pair[1], values)))


def interpolated(values: Values) -> Coefficients:
    """Newton's method: each value adds a multiple of the product of n - m, for the earlier m."""
    result, nodal = [Fraction(0)] * len(values), [1]
    for n, value in values:
        factor = (value - evaluated(result, n)) / evaluated(nodal, n)
        for power, c in enumerate(nodal):
            result[power] += factor * c
        nodal = [low - n * high for low, high in zip([0, *nodal], [*nodal, 0], strict=True)]
    return tuple(result)


def text(form: QuasiPolynomial, name: str) -> str:
    """One floor or one remainder, if the classes differ only in a constant; otherwise cases."""
    classes = dict(sorted(form.by_remainder.items()))
    if len({coefficients[1:] for coefficients in classes.values()}) == 1:
        constants = {remainder: coefficients[0] for remainder, coefficients in classes.items()}
        shared = next(iter(classes.values()))[1:]
        if max(constants.values()) - min(constants.values()) < 1:
            return floor_text((max(constants.values()), *shared), name)
        if written := remainder_text(form.period, constants, shared, name):
            return written
    *cases, (_, otherwise) = classes.items()
    tests = (f"{floor_text(own, name)} if {name} % {form.period} == {r} else " for r, own in cases)
    return f"({''.join(tests)}{floor_text(otherwise, name)})"


def remainder_text(
    period: int, constants: Mapping[int, Fraction], shared: Coefficients, name: str
) -> str:
    """A polynomial plus a multiple of the remainder, or else nothing."""
    constant, slope = interpolated([(r, int(c)) for r, c in constants.items()][:2])
    coefficients = (constant, *shared)
    is_linear = all(constant + slope * r == c for r, c in constants.items())
    if not is_linear or any(c.denominator > 1 for c in (*coefficients, slope)):
        return ""
    remainder = f"{name} % {period}" if slope == 1 else f"({name} % {period})"
    return sum_text([*power_terms(coefficients, name), (int(slope), remainder)])


def floor_text(coefficients: Coefficients, name: str) -> str:
    """The polynomial rounded down. Whole parts of its constant are written outside."""
    denominator = lcm(*(c.denominator for c in coefficients))
    if denominator == 1:
        return sum_text(power_terms(coefficients, name))
    outside = coefficients[0] // 1
    inside = (coefficients[0] - outside, *coefficients[1:])
    terms = [term for term in power_terms([c * denominator for c in inside], name) if term[0]]
    is_product = len(terms) == 1 and terms[0][0] > 0
    numerator = sum_text(terms) if is_product else f"({sum_text(terms)})"
    return sum_text([(1, f"{numerator} // {decimal(denominator)}"), (outside, "")])


def power_terms(coefficients: Sequence[Fraction], name: str) -> list[tuple[int, str]]:
    """Whole coefficients with their powers, the highest first."""
    powers = ["", name, *(f"{name}**{power}" for power in range(2, len(coefficients)))]
    return [(int(c), power) for c, power in zip(coefficients, powers, strict=False)][::-1]


def sum_text(terms: Sequence[tuple[int, str]]) -> str:
    written = ""
    for weight, factor in terms:
        if not weight:
            continue
        size = "" if factor and abs(weight) == 1 else decimal(abs(weight))
        plus, minus = (" + ", " - ") if written else ("", "-")
        written += (minus if weight < 0 else plus) + "*".join(filter(None, (size, factor)))
    return written or "0"
