"""The weights of a parity machine double with each cell of a mask."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from certificates.checker import Certificate
from certificates.linear import Proof, Statement
from certificates.meaning.formula import Formula
from proofs.explanations.exhibits import Listing
from proofs.explanations.linear import relations
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.replays import dot
from proofs.findings.sentence import Sentence
from proofs.notation import say


def has_margin(size: int, value: Formula) -> Formula:
    """The value on a figure of this size is >= 1 if that is odd, and otherwise <= 0."""
    return ("ge", value, 1) if size % 2 else ("le", value, 0)


def large(name: str, size: int) -> Formula:
    """The theorem's bound on the weight of a mask of this size."""
    return ("ge", dot([(-1) ** (size - 1)], [name]), 2 ** (size - 1))


def least(size: int) -> int:
    """The weight that just meets that bound."""
    return int((-2) ** (size - 1)) if size else 0


def growth(
    names: Sequence[str], sizes: Sequence[int], inside: Sequence[Sequence[int]]
) -> Certificate:
    """Figure i has sizes[i] cells, and contains inside[i][j] masks of weight names[j].

    A mask's weight is the alternating sum of the values on the figures in it, so `inside` gives the
    multipliers too.
    """
    premises = tuple(
        has_margin(size, dot(row, names)) for size, row in zip(sizes, inside, strict=True)
    )
    statement = Statement(tuple(names), premises, tuple(map(large, names[1:], sizes[1:])))
    multipliers = tuple((*row, 1) for row in inside[1:])
    example = tuple(Fraction(least(size)) for size in sizes)
    return Certificate(statement, Proof(multipliers, example))


def tight(names: Sequence[str], inside: Sequence[Sequence[int]]) -> Certificate:
    """The least weights meet every margin."""
    weights = [least(size) for size in range(len(names))]
    premises = tuple(("eq", name, weight) for name, weight in zip(names, weights, strict=True))
    conclusions = tuple(has_margin(t, dot(row, names)) for t, row in enumerate(inside))
    multipliers = tuple(
        (*(count if t % 2 else -count for count in row), 1) for t, row in enumerate(inside)
    )
    return Certificate(
        Statement(tuple(names), premises, conclusions),
        Proof(multipliers, tuple(map(Fraction, weights))),
    )


def findings(n: int, cells: int) -> Iterator[Finding]:
    names = [f"b{k}" for k in range(n + 1)]
    inside = [[comb(t, k) for k in range(n + 1)] for t in range(n + 1)]
    symmetric = growth(names, range(n + 1), inside)
    yield certified(
        "growth",
        Sentence(
            f"On {n} cells, a symmetric machine that is $>= 1$ on odd figures and $<= 0$ on even "
            "ones gives the masks of $M + 1$ cells a weight $b$ with $(-1)^M b >= 2^M$, for every "
            f"$M < {n}$."
        ),
        symmetric,
    ).because(
        say(
            "A figure of $t$ cells contains $C(t, k)$ masks of $k$ cells. So the machine's values "
            "are linear in its weights:"
        ),
        *relations("", symmetric.statement.premises),
        say(
            "Add the line for $t$ cells $C(M + 1, t)$ times, reversing the even ones. All weights "
            "but one cancel, and the odd lines leave half of $2^(M+1)$:"
        ),
        *relations("", symmetric.statement.conclusions),
    )
    yield certified(
        "tight",
        Sentence(
            f"On {n} cells, the weights $b0 = 0$ and $b = (-2)^M$ meet those margins, so no bound "
            "can be raised."
        ),
        tight(names, inside),
    ).because(
        Listing(
            "The least weights, and the machine's value on a figure of each size",
            ("cells", "weight", "value"),
            [
                (t, least(t), sum(count * least(k) for k, count in enumerate(row)))
                for t, row in enumerate(inside)
            ],
        ),
        say(
            "A machine accepts at 0, so this one accepts every figure. With $b0 = -1/2$ it "
            "computes parity."
        ),
    )
    figures = range(2**cells)
    masks = ["b" + "".join(f"_{i}" for i in range(cells) if mask >> i & 1) for mask in figures]
    contained = [[int(mask & figure == mask) for mask in figures] for figure in figures]
    yield certified(
        "every_mask",
        f"On {cells} cells, the bound holds for each mask of any machine with those margins, "
        "symmetric or not.",
        growth(masks, [figure.bit_count() for figure in figures], contained),
    ).because(
        "A mask's weight is the alternating sum of the machine's values on the figures inside it. "
        "Half of those are odd, and each adds at least 1; the even ones can only help. No "
        "averaging is needed."
    )


CLAIM = Claim(
    title="Parity needs exponential weights",
    source=f"{ESSAY}, Example 2 (Theorem 10.1)",
    statement=Sentence(
        "A symmetric parity machine with a margin of $1/2$ gives its masks of $M + 1$ cells a "
        "weight $b$ with $(-1)^M b >= 2^M$."
    ),
    findings=findings,
    sizes={
        "n": Size(8, 1, 400, "cells of the symmetric machine"),
        "cells": Size(4, 1, 9, "cells of any machine"),
    },
    uses=("thm2_3", "thm3_1"),
    erratum="The bound is true. But the margins as printed allow the value 0 on an even figure, "
    "which the essay's own threshold accepts; the threshold has to lie between 0 and 1.",
    roles={"theorem": ("growth",)},
    lean={"thm10_1_gap": ("growth",)},
)
