"""Stratified machines: a mask picks out the case at hand, whose test outweighs all others."""

from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import ceil, factorial, floor

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.formula import Formula
from symbolic.constructions.masks import Machine, Weight, expand
from symbolic.language.families import positive

MAX_LINE = 64  # A machine on n cells has about n^3 terms.
MAX_LINE_FOR_LEAST_WEIGHTS = 12  # The search tries every figure.
HALF = Fraction(1, 2)


def distance(retina: Iterable[str], target: Collection[str]) -> Formula:
    """The number of cells in which the figure differs from the target."""
    return ("add", len(target), *(("mul", -1, cell) if cell in target else cell for cell in retina))


def stratify(strata: Iterable[tuple[Sequence[str], Formula]]) -> Machine:
    """Each stratum is a mask and a count of faults.

    Accept if the last stratum whose mask is black finds no fault.

    The machine is -1 + sum of W * mask * (1 - 2 * faults), where each W exceeds all that came
    before it.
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


def span_weights(weights: Callable[[int], Weight] | Sequence[Weight], cells: int) -> list[Weight]:
    """The weights for the spans 0, 1, ..., from a function or a list."""
    if callable(weights):
        return [weights(span) for span in range(cells)]
    listed = list(weights) if isinstance(weights, Iterable) else []
    if len(listed) < cells:
        raise InputError(
            f"expected a weight for each span from 0 to {cells - 1}, found {len(listed)} weights"
        )
    return listed


def symmetry_machine(
    cells: int,
    weights: Callable[[int], Weight] | Sequence[Weight] = squared_factorial,
    offset: Weight = HALF,
) -> Machine:
    """On cells x0, x1, ...: the sum over m <= n of weight(n - m) * x_m * x_n * (f + offset).

    Here f is minus the number of black cells in m..n whose mirror image in m..n is white.
    """
    positive(cells=cells)
    limits.require("cells on the line", cells, MAX_LINE)
    by_span = span_weights(weights, cells)
    for number in (*by_span, offset):
        if not isinstance(number, int | Fraction):
            raise InputError(f"expected an integer or a Fraction, found {brief(number)}")
    terms: list[tuple[Iterable[str], Weight]] = []
    for m, n in combinations_with_replacement(range(cells), 2):
        ends, weight = (f"x{m}", f"x{n}"), by_span[n - m]
        terms.append((ends, weight * offset))
        for i in range(m, n + 1):
            cell, mirror = f"x{i}", f"x{m + n - i}"
            terms += [((*ends, cell, mirror), weight), ((*ends, cell), -weight)]
    return Machine(terms)


def least_weights(cells: int) -> list[int]:
    """For each span in turn, the least whole weight >= 1 that makes `symmetry_machine` right."""
    positive(cells=cells)
    limits.require("cells on the line", cells, MAX_LINE_FOR_LEAST_WEIGHTS)
    weights = [1]
    for span in range(1, cells):
        narrower = symmetry_machine(span + 1, [*weights, 0])
        widest = symmetry_machine(span + 1, [0] * span + [1])
        least = 1
        for middle in product((0, 1), repeat=span - 1):
            black = [f"x{i}" for i, bit in enumerate((1, *middle, 1)) if bit]
            # The value is weight * own + rest. It must be >= 0 if own > 0, and otherwise < 0.
            own, rest = widest.value(black), narrower.value(black)
            break_even = Fraction(-rest, own)
            least = max(least, ceil(break_even) if own > 0 else floor(break_even) + 1)
        weights.append(least)
    return weights
