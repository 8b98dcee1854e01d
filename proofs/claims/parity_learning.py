"""Learning parity from all masks takes exponentially many updates."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.checker import Certificate
from certificates.linear import Proof, Statement
from proofs.explanations.exhibits import Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, tested
from proofs.findings.replays import dot
from proofs.findings.sentence import Sentence
from proofs.notation import say
from symbolic.constructions.learning_rule import Training, train

MAX_CELLS_LEARNT = 6  # Each further cell takes about seven times the updates.


def label(figure: int) -> int:
    return 1 if figure.bit_count() % 2 else -1


def least_updates(n: int) -> Certificate:
    """The unknown c_Y counts the updates on figure Y.

    Each moves the value at X by the number of masks inside both.
    """
    figures = range(2**n)
    names = [f"c{figure}" for figure in figures]
    values = [dot([label(y) * 2 ** (x & y).bit_count() for y in figures], names) for x in figures]
    premises = tuple(
        ("ge", value, 0) if label(x) > 0 else ("le", value, -1) for x, value in enumerate(values)
    )
    total = ("add", *names)
    conclusions = (("ge", ("mul", n, total), 2**n), ("ge", total, (5**n + 1) // 2))
    shares = [3 ** (n - x.bit_count()) * 2 ** x.bit_count() for x in figures]
    # The example meets every premise with equality. The matrix of the 2^|X & Y| is a tensor power
    # of ((1, 1), (1, 2)), whose inverse is ((2, -1), (-1, 1)).
    example = [Fraction(share, 2) for share in shares]
    example[0] += Fraction(1, 2)
    multipliers = ((*(n * share for share in shares), 1), (*shares, 1))
    statement = Statement(tuple(names), premises, conclusions)
    return Certificate(statement, Proof(multipliers, tuple(example)))


def learn_parity(n: int) -> Training:
    figures = range(2**n)
    masks_inside = [[int(mask & x == mask) for mask in figures] for x in figures]
    return train(masks_inside, [label(x) for x in figures], bias=False)


def findings(n: int) -> Iterator[Finding]:
    yield certified(
        "updates",
        Sentence(
            f"With all masks on {n} cells as 0/1 inputs, from zero and in any order, learning "
            f"parity takes at least $(5^n + 1)/2 = {(5**n + 1) // 2:,}$ updates, and so at least "
            "$2^n / n$."
        ),
        least_updates(n),
    ).because(
        say(
            "Let the rate be 1. An update on figure $Y$ adds its label to every mask in $Y$, so "
            "it moves the value at $X$ by $2^k$, where $k$ counts the cells that $X$ and $Y$ "
            "share. At the end the values are integers: at least 0 on odd figures, and at most -1 "
            "on even ones."
        ),
        say(
            "Add these inequalities, taking $3^(n-t) 2^t$ times each figure of $t$ cells. Every "
            "update then counts exactly once, and the even figures contribute $(5^n + 1)/2$."
        ),
        "The bound concerns these inputs. Other hidden units can make parity easy to learn.",
    )
    runs = {cells: learn_parity(cells) for cells in range(1, min(n, MAX_CELLS_LEARNT) + 1)}
    yield tested(
        "runs",
        f"With the figures in binary order, the rule learns parity on 1 to {len(runs)} cells in"
        f" {', '.join(str(run.updates) for run in runs.values())} updates.",
        (run.converged and 2 * run.updates > 5**cells for cells, run in runs.items()),
    ).because(
        Listing(
            "The two lower bounds, and the run",
            ("cells", say("$2^n / n$"), say("$(5^n + 1)/2$"), "updates", "weight of the full mask"),
            [
                (k, Fraction(2**k, k), (5**k + 1) // 2, run.updates, run.weights[-1])
                for k, run in runs.items()
            ],
        )
    )


CLAIM = Claim(
    title="Learning parity takes exponentially many updates",
    source=f"{ESSAY}, after Definition 7",
    statement=Sentence(
        "From zero weights, the learning rule needs at least $2^n / n$ updates to learn parity on "
        "$n$ cells."
    ),
    findings=findings,
    sizes={"n": Size(4, 1, 9, "cells")},
    uses=("thm10_1", "thm11_1"),
    roles={"theorem": ("updates",)},
)
