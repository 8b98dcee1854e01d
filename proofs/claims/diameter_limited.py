"""Units that cannot see both ends of a figure cannot decide connectedness."""

from collections.abc import Iterator

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Figures
from proofs.findings.finding import ESSAY, SLIDES, Claim, Finding, Size, certified
from proofs.findings.statements import at_least, balance, single
from symbolic.constructions.topology import components


def ladder(
    length: int, left: Formula, right: Formula, flipped: tuple[Formula, Formula]
) -> list[list[Formula]]:
    """Three full rows. At each end, one link joins the middle row to the top (1) or to the bottom (0)."""
    full: list[Formula] = [1] * length
    return [
        full,
        [left, *[0] * (length - 2), right],
        full,
        [flipped[0], *[0] * (length - 2), flipped[1]],
        full,
    ]


def picture(length: int, left: int, right: int) -> str:
    rows = ladder(length, left, right, (1 - left, 1 - right))
    return "/".join("".join("#" if cell else "." for cell in row) for row in rows)


def findings(length: int) -> Iterator[Finding]:
    rows = ladder(length, "left", "right", (("not", "left"), ("not", "right")))
    ends = Predicate(
        single(["left", "right"]), ("connected", length, *(cell for row in rows for cell in row))
    )
    witness = balance(ends, [["left"], ["right"]], [[], ["left", "right"]])
    drawn = [picture(min(length, 12), left, right) for left in (1, 0) for right in (1, 0)]
    yield certified(
        "ends",
        f"On the {length}x5 grid, no machine decides connectedness if each of its units misses the first column or "
        "the last.",
        at_least("connectedness, by the links at the two ends", ends, 2, witness),
    ).because(
        Figures(
            "Four figures that differ only in their end columns",
            tuple(("connected" if components(one) == 1 else "split", one) for one in drawn),
        ),
        "On these figures each unit depends on one link at most, however many cells it sees. So the machine's value "
        "is a + b * left + c * right: it has order 1 in the two links.",
        "The two connected figures then have the same total as the two split ones. One total must be >= 0 and the "
        "other < 0. The certificate shows that connectedness has order 2 in the links.",
        f"A unit of diameter below {length - 1} cannot see both ends.",
    )


CLAIM = Claim(
    "Local units cannot decide connectedness",
    f"{SLIDES}, slide 33; {ESSAY}, on chapter 8",
    "No machine whose units have a limited diameter decides connectedness on a long enough retina.",
    findings,
    {"length": Size(12, 2, 1000, "columns of the grid")},
    uses=("thm5_4_1", "xor"),
)
