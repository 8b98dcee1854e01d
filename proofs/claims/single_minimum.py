"""A linear unit's squared error has one minimum; a sigmoid unit's need not."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

import sympy

from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Graph, Listing
from proofs.findings.finding import SLIDES, Claim, Finding, Size, certified, refuted
from proofs.findings.sentence import Sentence
from proofs.findings.vectors import inner, matrix, minus, plus, squared_length, vector
from proofs.notation import say
from smt.implications import algebra_certificate, formulas

EXAMPLES = ((1, 0), (3, 1), (40, 0))  # (x, t)
# Values of u = e^w between which the error falls and rises in turn.
PROBES = (Fraction(1, 2), Fraction(9, 10), Fraction(8, 7), Fraction(7, 5), Fraction(2))


def two_valleys() -> Finding:
    """The sigmoid of w x is u^x / (1 + u^x), which is rational where u = e^w is."""
    outputs, premises = {}, []
    for i, probe in enumerate(PROBES):
        for x, _ in EXAMPLES:
            name, power = f"y[{i},{x}]", probe**x
            outputs[name] = power / (1 + power)
            top, bottom = power.as_integer_ratio()
            premises.append(f"({bottom} + {top})*{name} == {top}")
    errors = [" + ".join(f"(y[{i},{x}] - {t})**2" for x, t in EXAMPLES) for i in range(len(PROBES))]
    zigzag = [f"{a} {'<' if i % 2 else '>'} {b}" for i, (a, b) in enumerate(pairwise(errors))]
    u = sympy.Symbol("u")
    curve = sympy.Add(*((u**x / (1 + u**x) - t) ** 2 for x, t in EXAMPLES))
    return refuted(
        "sigmoid",
        "The squared error of a sigmoid unit has only one local minimum.",
        algebra_certificate(premises, zigzag, example=outputs),
    ).because(
        say(
            "Take one weight $w$, no bias, and the examples $(x, t)$ = "
            f"{', '.join(map(str, EXAMPLES))}. With $u = e^w$ the output is $u^x / (1 + u^x)$, so "
            "the error at a rational $u$ is exact."
        ),
        Graph(say("The error, against $u$"), curve, PROBES),
        Listing(
            "",
            (say("$u$"), "error, rounded"),
            [(probe, f"{float(curve.subs(u, probe)):.4f}") for probe in PROBES],
        ),
        "It falls, rises, falls and rises. So there is a local minimum on each side of the middle "
        "value.",
    )


def one_valley(dimension: int, examples: int) -> Finding:
    w, h = vector("w", dimension), vector("h", dimension)

    def outputs(weights: list[str]) -> list[str]:
        return [f"({inner(row, weights)})" for row in matrix("x", examples, dimension)]

    def error(weights: list[str]) -> str:
        return squared_length(minus(vector("t", examples), outputs(weights)))

    here, there, moved = formulas([error(w), error(plus(w, h)), squared_length(outputs(h))])
    changes = [("mul", h_i, ("derivative", here, w_i)) for h_i, w_i in zip(h, w, strict=True)]
    tangent: Formula = ("add", *changes)
    return certified(
        "linear",
        Sentence(
            f"For a linear unit with {dimension} weights and any {examples} examples, the squared "
            "error satisfies $E(w + h) = E(w) + gradient . h + |X h|^2$."
        ),
        algebra_certificate([], [("eq", there, ("add", here, tangent, moved))]),
    ).because(
        say(
            "$X$ has a row for each example. Where the gradient is zero, every move $h$ adds "
            "$|X h|^2 >= 0$, so a local minimum is global. If the columns of $X$ are independent, "
            "only $h = 0$ adds nothing, and the minimum is the only one."
        )
    )


def findings(dimension: int, examples: int) -> Iterator[Finding]:
    yield two_valleys()
    yield one_valley(dimension, examples)


CLAIM = Claim(
    title="A perceptron's error has one minimum",
    source=f"{SLIDES}, slide 22",
    statement="A perceptron's error has a single minimum, so local minima are no problem for it.",
    findings=findings,
    sizes={"dimension": Size(2, 1, 8, "weights"), "examples": Size(3, 1, 12, "examples")},
    uses=("gradient_descent",),
    erratum="It holds for a linear unit whose inputs are independent columns, but not for the "
    "sigmoid unit of the same slides.",
    roles={"theorem": ("sigmoid",), "repair": ("linear",)},
)
