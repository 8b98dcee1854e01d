"""On an infinite line, bounded weights do not make the group invariance theorem true."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import z3

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Equation, Figures
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, lemma
from proofs.findings.grids import grid, one_of
from proofs.findings.sentence import Sentence
from proofs.findings.statements import at_most
from proofs.notation import say, signs
from smt.implications import algebra_certificate, linear_certificate
from smt.z3_bridge import term
from symbolic.constructions.figures import shape
from symbolic.constructions.masks import Machine, Weight, expand

WANTED, MIRRORED = (0, 1, 3), (0, 2, 3)
# c, the weight of a pair by its distance.
NEAR = {1: 1, 2: 1, 3: 2}
FAR = -2
TILT_SIGNS = {1: 1, 2: -1, 3: 0}  # how g enters that weight
STEEP, BAR = 20, 4  # The machine starts with -STEEP * (count - 3)^2 - BAR.


def tilt(n: Any) -> Any:
    """g(n), for a Fraction or a real number of Z3. It falls strictly from 1/4 to -1/4."""
    return -n / (4 * (1 + abs(n)))


def pair_weight(distance: Any, tilted: Any, choose: Callable[[Any, Any, Any], Any]) -> Any:
    """The weight of a pair whose left cell has this g.

    `choose` is a conditional, on numbers or in Z3.
    """
    weight = FAR
    for gap, near in NEAR.items():
        weight = choose(distance == gap, near + TILT_SIGNS[gap] * tilted, weight)
    return weight


def conditional(test: bool, yes: Weight, no: Weight) -> Weight:
    return yes if test else no


def window(cells: dict[int, str]) -> Machine:
    """The machine's masks that lie in these cells."""
    excess = ("add", *cells.values(), -3)
    count_terms = expand(("add", -BAR, ("mul", -STEEP, ("pow", excess, 2))))
    pairs = [
        ([cells[i], cells[j]], pair_weight(j - i, tilt(Fraction(i)), conditional))
        for i, j in combinations(cells, 2)
    ]
    return Machine([*count_terms.weights.items(), *pairs])


def whole_line() -> Any:
    """The steps that show the machine right on every finite figure."""
    u, v, g, h, rest = z3.Reals("u v g h rest")
    left, right, count, far = z3.Ints("left right count far")
    small = [4 * z3.Abs(value) < 1 for value in (g, h)]
    tilt_falls = z3.Implies(u < v, z3.And(tilt(u) > tilt(v), 4 * z3.Abs(tilt(u)) < 1))

    # Three cells have the gaps `left` and `right`. The first has the tilt g, and the second h.
    pairs = ((left, g), (right, h), (left + right, g))
    value = -BAR + sum(pair_weight(gap, tilted, z3.If) for gap, tilted in pairs)
    is_wanted = z3.And(left == WANTED[1], left + right == WANTED[2])
    triples = z3.Implies(z3.And(left >= 1, right >= 1, g > h, *small), (value >= 0) == is_wanted)

    # The pairs that start at one cell add at most `share`, which is too little at any other count.
    share = sum(NEAR.values()) + z3.Q(1, 4)
    weights = {gap: pair_weight(z3.IntVal(gap), g, z3.If) for gap in NEAR}
    near = sum(z3.If(z3.Bool(f"black{gap}"), weight, 0) for gap, weight in weights.items())
    one_cell = z3.Implies(z3.And(far >= 0, *small), near + FAR * far <= share)
    other_counts = z3.Implies(
        z3.And(count >= 0, count != 3, rest <= share * count),
        rest - STEEP * (count - 3) * (count - 3) - BAR < 0,
    )
    return z3.And(tilt_falls, triples, one_cell, other_counts)


def picture(cells: tuple[int, ...]) -> str:
    return str(shape((x, 0) for x in cells))


def invariant_value(cells: tuple[int, ...]) -> Formula:
    """The value of a machine of order 2 whose weights depend on distance alone."""
    pairs = [f"pair{j - i}" for i, j in combinations(cells, 2)]
    return ("add", "bias", ("mul", len(cells), "cell"), *pairs)


def bounded_machine(n: int) -> Iterator[Finding]:
    yield lemma(
        "machine",
        "On the infinite line, a machine of order 2 with bounded weights accepts exactly the "
        "translates of {0, 1, 3}.",
        whole_line(),
    ).because(
        Equation(
            say("Summed over $i < j$, and over $n$"),
            (
                signs(
                    f"P = -{STEEP}(|X| - 3)^2 - {BAR} + Σ c(j - i) x_i x_j + Σ g(n) x_n "
                    "(x_{n+1} - x_{n+2})"
                ),
            ),
        ),
        say(
            "Here $c(1) = c(2) = 1$, $c(3) = 2$, $c = -2$ otherwise, and "
            "$g(n) = -n / (4(1 + |n|))$ falls from $1/4$ to $-1/4$."
        ),
        say(
            "The pairs that start at one cell add at most $4 + 1/4$, so the first term rejects "
            "all counts but 3."
        ),
        say(
            "Among three cells, $c$ leaves {0, 1, 3} and its mirror image tied at 0. The slope of "
            "$g$ breaks the tie."
        ),
        "Z3 confirms each of these steps, for all positions and counts.",
    )

    line = grid(n, 1)
    cells = dict(enumerate(line.axes, -(n // 2)))
    starts = [start for start in cells if start + WANTED[-1] in cells]
    copies = [[cells[start + i] for i in WANTED] for start in starts]
    yield certified(
        "window",
        f"On cells {min(cells)}..{max(cells)}, the bounded machine accepts exactly the translates "
        "of {0, 1, 3}.",
        at_most(
            "is a translate of {0, 1, 3}", Predicate((line,), one_of(line, copies)), window(cells)
        ),
    )


def no_invariant_machine() -> Iterator[Finding]:
    accepted, rejected = invariant_value(WANTED), invariant_value(MIRRORED)
    pictures = (("accepted", picture(WANTED)), ("rejected", picture(MIRRORED)))
    yield certified(
        "invariant",
        "No machine of order 2 with translation-invariant weights accepts {0, 1, 3} and rejects "
        "{0, 2, 3}.",
        linear_certificate(
            [("ge", accepted, 0), ("lt", rejected, 0)], title="invariant weights of order 2"
        ),
    ).because(
        Figures("Each has three cells, and one pair at each of the distances 1, 2 and 3", pictures)
    )

    yield (
        lemma(
            "printed",
            "On the infinite line, a machine with bounded weights for a translation-invariant "
            "predicate can be given translation-invariant weights, at no cost in order.",
            z3.And(whole_line(), term(accepted, z3.Real) == term(rejected, z3.Real)),
        )
        .refuting()
        .because(
            "The machine above has order 2 and bounded weights, and no invariant machine of order "
            "2 matches it."
        )
    )


def with_a_margin() -> Finding:
    steps = ["k >= 1", "k*least <= total", "total <= k*most", "least <= new", "new <= most"]
    grown = ["(k + 1)*least <= total + new", "total + new <= (k + 1)*most"]
    return certified(
        "repaired",
        "A mean over finitely many translations keeps any bounds on the weights, and any margin "
        "between the values of accepted and rejected figures.",
        algebra_certificate(steps, grown, "one more term in a mean", depth=1, example={"k": 1}),
    ).because(
        "The certificate is the step of an induction: a mean stays between any bounds that hold "
        "for all its terms.",
        "So the theorem needs a margin: all rejected figures below one negative number. Bounded "
        "means then have a limit point, which is invariant and keeps the margin. That passage to "
        "the limit is not checked here.",
        say(
            "The machine above has no margin: far from 0, $g$ is nearly flat, and the mirror "
            "image is only just rejected."
        ),
    )


def footnote_example() -> Finding:
    u, v, t = z3.Reals("u v t")
    x, y = z3.Bools("x y")
    return lemma(
        "footnote",
        Sentence(
            "The footnote's machine, the sum of exp($-n^2$) $x_n$ - exp($-n^4$) $x_n x_(n+1)$, "
            "accepts every figure."
        ),
        z3.And(
            z3.Implies(z3.Or(t == 0, z3.Abs(t) >= 1), t * t * t * t >= t * t),
            z3.Implies(z3.And(u >= v, v > 0), z3.If(x, u, 0) - z3.If(z3.And(x, y), v, 0) >= 0),
        ),
    ).because(
        say("As $n^4 >= n^2$, the first weight is at least the second, so no term is negative."),
        "The zero machine does the same, and is invariant. So the example does not refute the "
        "theorem; it only shows that a mean over all translations can lose every weight.",
    )


def findings(n: int) -> Iterator[Finding]:
    yield from bounded_machine(n)
    yield from no_invariant_machine()
    yield with_a_margin()
    yield footnote_example()


CLAIM = Claim(
    title="Group invariance on an infinite line",
    source=f"{ESSAY}, footnote 4, on Theorem 10.4.1",
    statement="If a machine's weights are bounded, the group invariance theorem holds for the "
    "translations of an infinite line.",
    findings=findings,
    sizes={"n": Size(14, 4, 20, "cells in the window around 0")},
    uses=("thm2_3", "spectra"),
    erratum="The essay's footnote finds the proof broken, and leaves the theorem open. As the "
    "footnote words it, the theorem is false if the order must stay the same. Bounded weights of "
    "order 2 accept exactly the translates of {0, 1, 3}. Invariant weights of order 2 cannot, as "
    "{0, 2, 3} has the same distances. The footnote's own example accepts every figure, so it is "
    "no counterexample.",
)
