"""Theorem 3.2, one-in-a-box: with m boxes of 4m^2 cells, "every box holds a cell" has order m."""

from collections.abc import Iterator

import sympy

from certificates.checker import Certificate
from certificates.order.cover import Cover
from certificates.order.statement import Proof, Statement
from certificates.order.upper import Perceptron
from proofs.explanations.exhibits import Equation, Graph
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.infeasibility import infeasible, unsat_core
from proofs.findings.sentence import Sentence
from proofs.notation import say
from smt.implications import algebra_certificate
from symbolic.algebra.encodings import coordinates, encoding
from symbolic.constructions.curves import box_count, box_curve
from symbolic.language.families import one_in_a_box

MAX_BOXES_FOR_Z3 = 3  # Z3 refutes degree m - 1 up to this many boxes.
BOXES_SHOWN = 2  # The argument writes out an example with this many.


def order_certificate(m: int) -> Certificate:
    """The product of the counts, less 1, decides the predicate.

    The cover has a sub-box for each box that may be the first empty one, and one where none is.
    """
    predicate = one_in_a_box(m, 4 * m * m)
    product = Perceptron(predicate.box.numbers([[0] * m, [1] * m]), (-1, 1))
    leaf = -1
    tree = (*(node for axis in range(m) for node in (axis, leaf)), leaf)
    cover = Cover(product, "terms", tree, (0,) * m)
    return Certificate(Statement(predicate, m, m), Proof((box_curve(m),), (cover,)))


def curve_lemmas() -> Iterator[Finding]:
    count = box_count("i")
    on_curve = ["t >= 0", "t <= 2*m", "i >= 1", "i <= m"]
    widest = ("pow", ("add", ("mul", 2, "m"), -1), 2)
    yield certified(
        "curve in the box",
        Sentence(
            "For all $m$, $i = 1..m$ and $t = 0..2m$, the count $(t - 2i + 1)^2$ lies in "
            "$0..(2m - 1)^2$, so below $4m^2$."
        ),
        algebra_certificate(
            on_curve, [("ge", count, 0), ("le", count, widest)], squares=["t - 2*i + 1"]
        ),
    ).for_all_sizes()
    yield certified(
        "curve alternates",
        Sentence(
            "For all $m$ and $t = 0..2m$, the curve leaves no box empty at even $t$, and box "
            "$(t + 1)/2$ empty at odd $t$."
        ),
        algebra_certificate(["t == 2*i - 1"], [("eq", count, 0)]),
        algebra_certificate(["t == 2*j", "j >= i"], [("gt", count, 0)]),
        algebra_certificate(["t == 2*j", "j <= i - 1"], [("gt", count, 0)]),
    ).for_all_sizes()


def findings(m: int) -> Iterator[Finding]:
    small = min(m, MAX_BOXES_FOR_Z3)
    encodings = {k: encoding(one_in_a_box(k, 4 * k * k), k - 1) for k in range(small, 0, -1)}
    refutations = {k: infeasible(encodings[k]) for k in encodings}
    boxes = min(m, BOXES_SHOWN)
    shown = encodings[boxes]
    curve = box_curve(boxes)
    yield certified(
        "lower degrees",
        Sentence(
            f"For every $m$ up to {small}, no polynomial $P$ of degree below $m$ decides $m$ "
            "boxes of $4m^2$ cells."
        ),
        *refutations.values(),
    ).because(
        say(
            "Permuting cells inside a box keeps the predicate, so a perceptron becomes a "
            "polynomial $P$ in the boxes' counts. $Q$ is $P$ along a curve on which each count is "
            "a square."
        ),
        Equation(
            f"With {boxes} boxes and degree {boxes - 1}",
            (
                sympy.Eq(sympy.Function("P")(*shown.counts), shown.polynomial),
                sympy.Eq(sympy.Function("Q")(sympy.Symbol("t")), shown.along(curve)),
            ),
        ),
        unsat_core(shown, refutations[boxes]),
    )

    yield from curve_lemmas()
    product = sympy.Mul(*coordinates(curve)) - 1
    yield certified(
        "order",
        f"One-in-a-box with {m} boxes of {4 * m * m} cells has order exactly {m}.",
        order_certificate(m),
    ).because(
        say(
            f"$Q$ changes sign {2 * m} times, and its degree is at most twice that of $P$. So $P$ "
            f"has degree at least {m}."
        ),
        Graph(
            say(f"$Q(t)$ for the product of {boxes} counts, less 1"),
            product,
            tuple(range(curve.length + 1)),
        ),
    )


CLAIM = Claim(
    title="One-in-a-box",
    source=ESSAY,
    statement=Sentence(
        "With $m$ disjoint boxes of $4m^2$ cells, the predicate that every box holds a cell has "
        "order at least $m$."
    ),
    findings=findings,
    sizes={"m": Size(3, 1, 400, "boxes")},
    uses=("thm2_3",),
    roles={
        "theorem": ("order",),
        "lemma": ("lower degrees", "curve in the box", "curve alternates"),
    },
    lean={"thm3_2": ("order",)},
)
