"""Units that cannot see both ends of a figure cannot decide connectedness."""

from collections.abc import Iterator

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Figures
from proofs.findings.finding import ESSAY, SLIDES, Claim, Finding, Size, certified
from proofs.findings.grids import single_cells
from proofs.findings.sentence import Sentence
from proofs.findings.statements import at_least, balanced_dual
from proofs.notation import say
from symbolic.constructions.figures import draw
from symbolic.constructions.topology import components

MAX_DRAWN = 12  # Longer pictures would show nothing more.


def ladder(
    length: int, upper: tuple[Formula, Formula], lower: tuple[Formula, Formula]
) -> list[list[Formula]]:
    """Three full rows. Between them lie two rows that are white but for these links at the ends."""
    full: list[Formula] = [1] * length
    white: list[Formula] = [0] * (length - 2)
    return [full, [upper[0], *white, upper[1]], full, [lower[0], *white, lower[1]], full]


def picture(length: int, left: int, right: int) -> str:
    """At each end, one link joins the middle row to the top (1) or to the bottom (0)."""
    return draw(ladder(length, (left, right), (1 - left, 1 - right)))


def findings(length: int) -> Iterator[Finding]:
    rows = ladder(length, ("left", "right"), (("not", "left"), ("not", "right")))
    cells = [cell for row in rows for cell in row]
    ends = Predicate(single_cells(["left", "right"]), ("connected", length, *cells))
    witness = balanced_dual(ends, [["left"], ["right"]], [[], ["left", "right"]])
    drawn = [picture(min(length, MAX_DRAWN), left, right) for left in (1, 0) for right in (1, 0)]
    yield certified(
        "ends",
        Sentence(
            f"On the ${length}×5$ grid, no machine decides connectedness if each of its units "
            "misses the first column or the last."
        ),
        at_least("connectedness, by the links at the two ends", ends, 2, witness),
    ).because(
        Figures(
            "Four figures that differ only in their end columns",
            tuple(("connected" if components(one) == 1 else "split", one) for one in drawn),
        ),
        say(
            "On these figures each unit depends on one link at most, however many cells it sees. "
            "So the machine's value is $a + b * left + c * right$: it has order 1 in the two "
            "links."
        ),
        say(
            "The two connected figures then have the same total as the two split ones. One total "
            "must be $>= 0$ and the other $< 0$. The certificate shows that connectedness has "
            "order 2 in the links."
        ),
        f"A unit of diameter below {length - 1} cannot see both ends.",
    )


CLAIM = Claim(
    title="Local units cannot decide connectedness",
    source=f"{SLIDES}, slide 33; {ESSAY}, on chapter 8",
    statement="No machine whose units have a limited diameter decides connectedness on a long "
    "enough retina.",
    findings=findings,
    sizes={"length": Size(12, 2, 1000, "columns of the grid")},
    uses=("thm5_4_1", "xor"),
    roles={"theorem": ("ends",)},
    lean={"diameter_limited": ("ends",)},
)
