"""Stratified machines: the first task is to find the case at hand, whose test then outweighs all others."""

from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from itertools import product
from math import factorial

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.formula import Formula
from symbolic.constructions.masks import Machine, Weight, expand
from symbolic.language.families import positive

LINE = 64
HALF = Fraction(1, 2)


def distance(retina: Iterable[str], target: Collection[str]) -> Formula:
    """The number of cells in which the figure differs from the target."""
    return ("add", len(target), *(("mul", -1, cell) if cell in target else cell for cell in retina))


def stratify(strata: Iterable[tuple[Sequence[str], Formula]]) -> Machine:
    """Each stratum is a mask and a count of faults. Accept if the last stratum whose mask is black finds no fault.

    The machine is -1 + sum of W * mask * (1 - 2 * faults), where each W exceeds all that came before it.
    """
    terms: list[Formula] = [-1]
    weight = 1
    for mask, faults in strata:
        test: Formula = ("mul", *mask, ("add", 1, ("mul", -2, faults)))
        terms.append(("mul", weight, test))
        weight *= 1 + sum(abs(int(each)) for each in expand(test).weights.values())
    return expand(("add", *terms))


def squared_factorial(span: int) -> int:
    return factorial(span) ** 2


def symmetry_machine(
    cells: int,
    weights: Callable[[int], Weight] | Sequence[Weight] = squared_factorial,
    offset: Weight = HALF,
) -> Machine:
    """On cells x0, x1, ...: the sum over m <= n of weight(n - m) * x_m * x_n * (f + offset).

    Here f is minus the number of black cells in m..n whose mirror image in m..n is white.
    """
    positive(cells=cells)
    limits.require("cells on the line", cells, LINE)
    chosen = list(
        map(weights, range(cells))
        if callable(weights)
        else weights
        if isinstance(weights, Iterable)
        else ()
    )
    if len(chosen) < cells:
        raise InputError(
            f"expected a weight for each span from 0 to {cells - 1}, found {len(chosen)} weights"
        )
    for number in (
        number for number in (*chosen, offset) if not isinstance(number, int | Fraction)
    ):
        raise InputError(f"expected an integer or a Fraction, found {brief(number)}")
    terms: list[tuple[Iterable[str], Weight]] = []
    for n in range(cells):
        for m in range(n + 1):
            ends, weight = (f"x{m}", f"x{n}"), chosen[n - m]
            terms.append((ends, weight * offset))
            for i in range(m, n + 1):
                terms += [((*ends, f"x{i}", f"x{m + n - i}"), weight), ((*ends, f"x{i}"), -weight)]
    return Machine(terms)


def least_weights(cells: int) -> list[int]:
    """For each span in turn, the least whole weight >= 1 with which `symmetry_machine` decides its figures."""
    positive(cells=cells)
    limits.require("cells on the line", cells, 12)
    weights = [1]
    for span in range(1, cells):
        inner, outer = (
            symmetry_machine(span + 1, [*weights, 0]),
            symmetry_machine(span + 1, [0] * span + [1]),
        )
        needs = [1]
        for middle in product((0, 1), repeat=span - 1):
            black = [f"x{i}" for i, bit in enumerate((1, *middle, 1)) if bit]
            rest, own = inner.value(black), outer.value(black)
            needs.append(-(rest // own) if own > 0 else rest // -own + 1)
        weights.append(max(needs))
    return weights
