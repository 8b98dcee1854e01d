"""Theorem 3.1: parity on n cells has order n."""

from collections.abc import Iterator

import sympy

from certificates.checker import Certificate
from certificates.order.lower import Curve, Dual
from certificates.order.statement import Proof, Statement
from certificates.order.upper import Perceptron, Roots
from proofs.explanations.exhibits import Equation, Graph
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.infeasibility import infeasible, unsat_core
from proofs.findings.sentence import Sentence
from proofs.notation import say
from symbolic.algebra.encodings import encoding
from symbolic.algebra.polynomials import upper_polynomial
from symbolic.language.families import parity

MAX_CELLS_FOR_Z3 = 6  # Z3 refutes every lower degree up to this size.
# Past this size the witnesses stay factored, as their expansions have about n^2 digits.
MAX_CELLS_EXPANDED = 2500


def witnesses(n: int) -> Proof:
    """The n-th difference, with weights (-1)^(t+1) C(n, t); and b_0 = -1, b_k = (-2)^(k-1)."""
    if n > MAX_CELLS_EXPANDED:
        return Proof((Curve(("t",), n),), (Roots(-1, tuple(range(n))),))
    counts = tuple(range(n + 1))
    difference = [-1]
    for t in range(n):
        difference.append(-difference[t] * (n - t) // (t + 1))
    weights = (-1, *((-2) ** k for k in range(n)))
    return Proof((Dual(counts, tuple(difference)),), (Perceptron(counts, weights),))


def findings(n: int) -> Iterator[Finding]:
    small = min(n, MAX_CELLS_FOR_Z3)
    lower = encoding(parity(small), small - 1)
    refutations = [
        infeasible(encoding(parity(k), d))
        for k in range(small, 0, -1)
        for d in range(k - 1, -1, -1)
    ]
    statement = Sentence(
        f"For every $n$ up to {small}, no polynomial $f$ of any degree below $n$ has the signs of "
        "parity."
    )
    yield certified("lower degrees", statement, *refutations).because(
        say(
            "Permuting cells keeps parity, so all masks of $k$ cells may share one weight $b_k$. "
            "A figure of $t$ cells holds $C(t, k)$ of them, which turns the perceptron into a "
            "polynomial in $t$ alone."
        ),
        Equation(
            f"Degree {small - 1}", (sympy.Eq(sympy.Function("f")(*lower.counts), lower.polynomial),)
        ),
        say(
            "It must be at least 0 at odd $t$, and after scaling at most -1 at even $t$. Z3 finds "
            "these constraints unsatisfiable, and the checker confirms that from its unsat core."
        ),
        unsat_core(lower, refutations[0]),
    )
    factored = upper_polynomial(parity(small), (Roots(-1, tuple(range(small))),))
    yield certified(
        "order",
        f"Parity on {n} cells has order exactly {n}.",
        Certificate(Statement(parity(n), n, n), witnesses(n)),
    ).because(
        say(
            f"From $t = 0$ to $t = {n}$ the sign of $f$ changes {n} times, which takes degree "
            f"{n}. That degree suffices."
        ),
        Graph(
            say(f"An $f(t)$ with the signs of parity on {small} cells"),
            factored,
            tuple(range(small + 1)),
        ),
    )


CLAIM = Claim(
    title="Parity needs every cell",
    source=ESSAY,
    statement=Sentence(
        "The predicate that a figure has an odd number of cells has order $n$ on a retina of $n$ "
        "cells."
    ),
    findings=findings,
    sizes={"n": Size(8, 1, 1_000_000, "cells of the retina")},
    uses=("thm1_5_1", "thm2_3"),
    roles={"theorem": ("order",), "lemma": ("lower degrees",)},
    lean={"thm3_1": ("order",)},
)
