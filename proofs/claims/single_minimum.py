"""A linear unit's squared error has one minimum; a sigmoid unit's need not."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

import sympy

from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Graph, Listing
from proofs.findings.finding import SLIDES, Claim, Finding, Size, certified
from smt.implications import algebra_certificate, formulas

EXAMPLES = ((1, 0), (3, 1), (40, 0))  # (x, t)
PROBES = (
    Fraction(1, 2),
    Fraction(9, 10),
    Fraction(8, 7),
    Fraction(7, 5),
    Fraction(2),
)  # values of u = e^w


def two_valleys() -> Finding:
    """The sigmoid of w x is u^x / (1 + u^x), which is rational where u = e^w is."""
    outputs = {
        f"y[{i},{x}]": Fraction(u**x, 1 + u**x)
        for i, u in enumerate(PROBES)
        for x in sorted({x for x, _ in EXAMPLES})
    }
    premises = [
        f"({u.denominator**x} + {u.numerator**x})*y[{i},{x}] == {u.numerator**x}"
        for i, u in enumerate(PROBES)
        for x in sorted({x for x, _ in EXAMPLES})
    ]
    errors = [" + ".join(f"(y[{i},{x}] - {t})**2" for x, t in EXAMPLES) for i in range(len(PROBES))]
    zigzag = [f"{a} {'<' if i % 2 else '>'} {b}" for i, (a, b) in enumerate(pairwise(errors))]
    u = sympy.Symbol("u")
    curve = sympy.Add(*((u**x / (1 + u**x) - t) ** 2 for x, t in EXAMPLES))
    return (
        certified(
            "sigmoid",
            "The squared error of a sigmoid unit has only one local minimum.",
            algebra_certificate(premises, zigzag, example=outputs),
        )
        .refuting()
        .because(
            f"Take one weight w, no bias, and the examples (x, t) = {', '.join(map(str, EXAMPLES))}. With u = e^w the"
            " output is u^x / (1 + u^x), so the error at a rational u is exact.",
            Graph("The error, against u", curve, PROBES),
            Listing(
                "",
                ("u", "error, rounded"),
                [(probe, f"{float(curve.subs(u, probe)):.4f}") for probe in PROBES],
            ),
            "It falls, rises, falls and rises. So there is a local minimum on each side of the middle value.",
        )
    )


def one_valley(dimension: int, examples: int) -> Finding:
    axes, rows = range(1, dimension + 1), range(1, examples + 1)

    def output(m: int, weight: str) -> str:
        return f"({' + '.join(f'x[{m},{i}]*{weight.format(i)}' for i in axes)})"

    here, there = formulas(
        [" + ".join(f"(t{m} - {output(m, w)})**2" for m in rows) for w in ("w{0}", "(w{0} + h{0})")]
    )
    (moved,) = formulas([" + ".join(f"{output(m, 'h{0}')}**2" for m in rows)])
    tangent: Formula = ("add", *(("mul", f"h{i}", ("derivative", here, f"w{i}")) for i in axes))
    return certified(
        "linear",
        f"For a linear unit with {dimension} weights and any {examples} examples, the squared error satisfies"
        " E(w + h) = E(w) + gradient . h + |X h|^2.",
        algebra_certificate([], [("eq", there, ("add", here, tangent, moved))]),
    ).because(
        "X has a row for each example. Where the gradient is zero, every move h adds |X h|^2 >= 0, so a local minimum"
        " is global. If the columns of X are independent, only h = 0 adds nothing, and the minimum is the only one."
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
    erratum="It holds for a linear unit whose inputs are independent columns, but not for the sigmoid unit of the same"
    " slides.",
)
