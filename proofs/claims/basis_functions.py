"""Fixed non-linear inputs let a linear unit do more."""

from collections.abc import Iterator
from itertools import product

from proofs.explanations.exhibits import Listing
from proofs.findings.finding import SLIDES, Claim, Finding, certified
from proofs.findings.replays import dot, unit_says
from proofs.findings.sentence import Sentence
from proofs.notation import say
from smt.implications import linear_certificate

WEIGHTS = (-1, 1, 1, -2)


def findings() -> Iterator[Finding]:
    names = ["w0", "w1", "w2", "w3"]
    rows = [(1, x, y, x * y) for x, y in product((0, 1), repeat=2)]
    without = [unit_says(x != y, dot((1, x, y), names[:3])) for _, x, y, _ in rows]
    with_product = [unit_says(x != y, dot((1, x, y, xy), names)) for _, x, y, xy in rows]
    chosen = [("eq", name, weight) for name, weight in zip(names, WEIGHTS, strict=True)]
    yield certified(
        "product",
        Sentence("No unit on $x$ and $y$ computes XOR, but one with the further input $x y$ does."),
        linear_certificate(without),
        linear_certificate(chosen, with_product),
    ).because(
        "A weight of zero ignores a new input, so nothing is lost; and here something is gained. "
        "The product is a mask of two cells, so a predicate's order measures how many such inputs "
        "have to be multiplied.",
        Listing(
            say(f"The weights {WEIGHTS} on 1, $x$, $y$ and $x y$"),
            (say("$x$"), say("$y$"), say("$x y$"), "sum"),
            [(*row[1:], sum(w * x for w, x in zip(WEIGHTS, row, strict=True))) for row in rows],
        ),
    )


CLAIM = Claim(
    title="Basis functions make a linear unit more general",
    source=f"{SLIDES}, slide 13",
    statement="A linear discriminant becomes more general when non-linear functions of the data "
    "are among its inputs.",
    findings=findings,
    uses=("xor",),
    roles={"theorem": ("product",)},
)
