"""The largest of several affine scores cuts space into convex regions."""

from collections.abc import Iterator
from fractions import Fraction

from proofs.explanations.linear import relations
from proofs.findings.finding import SLIDES, Claim, Finding, Size, certified, lemma
from smt.implications import algebra_certificate


def findings(dimension: int) -> Iterator[Finding]:
    def beats(point: str) -> str:
        own, rival = (
            " + ".join([f"{w}0", *(f"{w}{i}*{point.format(i)}" for i in range(1, dimension + 1))])
            for w in "ab"
        )
        return f"{own} > {rival}"

    segment = algebra_certificate(
        [beats("p{0}"), beats("q{0}"), "t > 0", "t < 1"],
        [beats("(t*p{0} + (1 - t)*q{0})")],
        example={"a0": 1, "t": Fraction(1, 2)},
    )
    yield certified(
        "segment",
        f"In {dimension} dimensions, an affine score that beats another at two points beats it everywhere between"
        " them.",
        segment,
    ).because(
        *relations("If", segment.statement.premises),
        *relations("then", segment.statement.conclusions),
        "The lead at the point between is t times the lead at p, plus 1 - t times the lead at q. A class's region is"
        " where it beats every rival, so it is convex however many classes there are.",
    )

    from z3 import And, Function, Implies, Reals, RealSort

    g = Function("g", RealSort(), RealSort())
    a, b, c, d, t = Reals("a b c d t")
    between = t * a + (1 - t) * c, t * b + (1 - t) * d
    rising = [
        Implies(x < y, g(x) < g(y))
        for pair in ((a, b), (c, d), between)
        for x, y in (pair, pair[::-1])
    ]
    yield lemma(
        "activation",
        "In any dimension, the same holds after one strictly increasing activation is applied to every score.",
        Implies(
            And(*rising, t >= 0, t <= 1, g(a) > g(b), g(c) > g(d)), g(between[0]) > g(between[1])
        ),
    ).because(
        "Let the two scores be a and b at one end, and c and d at the other. Affine scores mix as the points do, and"
        " a strictly increasing function changes no comparison. So the boundaries stay hyperplanes."
    )


CLAIM = Claim(
    title="Decision regions are convex",
    source=f"{SLIDES}, slides 10 to 13",
    statement="Giving each point to the class with the largest affine score makes convex regions, also when the scores"
    " pass through a monotonic activation.",
    findings=findings,
    sizes={"dimension": Size(2, 1, 80, "coordinates of a point")},
)
