"""A machine of order 4 decides whether a figure on a line is symmetric."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from certificates.meaning.formula import Formula, substitute
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Equation, Figures, Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, refuted, tested
from proofs.findings.grids import single_cells
from proofs.findings.sentence import Sentence
from proofs.findings.statements import agrees, at_most
from proofs.notation import say, signs
from symbolic.constructions.stratification import (
    HALF,
    least_weights,
    squared_factorial,
    symmetry_machine,
)

MAX_CELLS_MINIMISED = 8  # Finding the least weights tries every figure.


def symmetric(n: int) -> Predicate:
    """The figure is empty, or it reads the same from both its ends."""
    cells = [f"x{i}" for i in range(n)]
    cases: list[Formula] = [("not", ("or", *cells))]
    for left, right in combinations_with_replacement(range(n), 2):
        mirrored = (
            ("eq", cells[i], cells[left + right - i])
            for i in range(left + 1, (left + right + 1) // 2)
        )
        outside = (("not", cell) for cell in cells[:left] + cells[right + 1 :])
        cases.append(("and", cells[left], cells[right], *mirrored, *outside))
    return Predicate(single_cells(cells), ("or", *cases))


def veto(span: int) -> Formula:
    """A bracket of this span outweighs all those inside it.

    One of span d has |2f + 1| <= max(1, d - 2), and lies in span - d + 1 places.
    """
    inner = (("mul", squared_factorial(d), span - d + 1, max(1, d - 2)) for d in range(span))
    return ("gt", squared_factorial(span), ("add", *inner))


def too_small(weights: list[int], span: int) -> bool:
    """Whether the machine errs on some figure once this span's weight is lowered by 1."""
    lowered = symmetry_machine(span + 1, [*weights[:span], weights[span] - 1])
    wanted = symmetric(span + 1)
    computed = Predicate(wanted.retina, lowered.predicate().formula)
    return bool((computed.table != wanted.table).any())


def as_printed() -> Finding:
    printed = symmetry_machine(1, offset=-HALF)
    wrong = ("and", symmetric(1).formula, ("not", printed.predicate().formula))
    return refuted(
        "printed",
        Sentence(
            "The sum of $M(n - m) x_m x_n (f - 1/2)$ over all brackets $m <= n$ is $>= 0$ exactly "
            "on the symmetric figures."
        ),
        agrees("a single point is symmetric and rejected", (), substitute(wrong, {"x0": 1})),
    ).because(
        say(
            "Here $f$ is minus the number of black cells in $m..n$ whose mirror image is white: 0 "
            "if $m..n$ is symmetric."
        ),
        Figures("Symmetric, but rejected", ((f"value {printed.value(['x0'])}", "#"),)),
        say(
            "As $f <= 0$, every $f - 1/2$ is negative: with positive weights the machine rejects "
            "all but the empty figure."
        ),
    )


def repaired(n: int, span: int) -> Iterator[Finding]:
    machine = symmetry_machine(n)
    yield certified(
        "repaired",
        Sentence(
            "With $f + 1/2$ and the weights $(d!)^2$, the machine decides symmetry on a line of "
            f"{n} cells, with order {machine.order}."
        ),
        at_most("is symmetric", symmetric(n), machine),
    ).because(
        Equation(say("With $d = n - m$"), (signs("P = Σ (d!)^2 x_m x_n (f_{m,n} + 1/2)"),)),
        "The figure's own ends give the widest bracket with both ends black. It adds at least "
        "half its weight if the figure is symmetric, and takes off as much if not. All narrower "
        "brackets together are too light to matter.",
    )

    yield certified(
        "veto",
        Sentence(
            f"For each span $d$ from 3 to {span}, the weight $(d!)^2$ exceeds all that the "
            "narrower brackets can add up to."
        ),
        agrees("the widest bracket decides", (), ("and", *map(veto, range(3, span + 1)))),
    ).because(
        say(
            "A bracket of span $e$ has $|2f + 1| <= max(1, e - 2)$, and fits in $d - e + 1$ places."
        ),
        say(
            "Spans below 3 hold only symmetric figures. So on any line it is right on figures of "
            f"span $<= {span}$."
        ),
    )


def small_weights(cells: int) -> Iterator[Finding]:
    least = least_weights(cells)
    yield certified(
        "small_weights",
        f"On a line of {cells} cells, the weights {', '.join(map(str, least))} suffice.",
        at_most("is symmetric", symmetric(cells), symmetry_machine(cells, least)),
    ).because(
        Listing(
            "Weights",
            (say("$d$"), "least", say("$(d!)^2$")),
            tuple((d, w, squared_factorial(d)) for d, w in enumerate(least)),
        )
    )
    yield tested(
        "least_weights",
        f"Chosen in turn, none of these {cells} weights can be a smaller positive integer.",
        (weight == 1 or too_small(least, d) for d, weight in enumerate(least)),
    )


def findings(n: int, span: int) -> Iterator[Finding]:
    yield as_printed()
    yield from repaired(n, span)
    yield from small_weights(min(n, MAX_CELLS_MINIMISED))


CLAIM = Claim(
    title="Symmetry on a line, by stratification",
    source=f"{ESSAY}, Example 1, on chapter 7",
    statement="The essay's machine of order 4, with steeply growing weights, decides whether a "
    "figure on a line is symmetric.",
    findings=findings,
    sizes={
        "n": Size(12, 4, 20, "cells on the line"),
        "span": Size(30, 3, 200, "widest bracket whose veto is checked"),
    },
    erratum=Sentence(
        "The essay's machine sums $M(n - m) x_m x_n (f - 1/2)$, with $f <= 0$, so it rejects all "
        "figures but the empty one. The smallest counterexample is a single point: it is "
        "symmetric, and gets the value $-M(0)/2$. With $f + 1/2$ the machine is right."
    ),
    roles={"theorem": ("printed",), "repair": ("repaired",), "lemma": ("veto",)},
)
