"""The collapsing theorem."""

from collections.abc import Iterator

from certificates.meaning.formula import Formula, substitute
from certificates.meaning.predicate import Predicate
from certificates.order.reductions import Restriction
from proofs.explanations.exhibits import Equation
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified
from proofs.findings.grids import single_cells
from proofs.findings.statements import at_least, at_most, exactly, parity_steps
from proofs.notation import formula, say
from symbolic.constructions.collapsing import literal, restrict
from symbolic.constructions.masks import expand


def findings(n: int) -> Iterator[Finding]:
    xs = [f"x{i}" for i in range(n)]
    ys = [f"y{i}" for i in range(n)]
    pairs = list(zip(xs, ys, strict=True))
    product = Predicate(single_cells(xs + ys), ("xor", *(("and", x, y) for x, y in pairs)))
    machine = expand(("mul", -1, *(("add", 3, ("mul", -2, x), ("mul", -2, y)) for x, y in pairs)))

    values: dict[str, int | str] = {"y0": 1, "y1": "x1", "y2": "not x0"}
    formulas: dict[str, Formula] = {cell: literal(value) for cell, value in values.items()}
    collapsed = Predicate(single_cells(xs + ys[3:]), substitute(product.formula, formulas))
    smaller = restrict(machine, values)
    title = f"inner product of {n} pairs"
    upper = at_most(title, product, machine)
    yield certified(
        "machine",
        f'A machine of order {machine.order} decides "an odd number of {n} pairs is black". With '
        f"one cell fixed, one identified and one negated, it has order {smaller.order} and "
        "decides the predicate so changed.",
        upper,
        at_most("the collapsed machine", collapsed, smaller),
    ).because(
        say(
            "The machine is minus the product of the factors $3 - 2x - 2y$, each of which is "
            "negative on a black pair only."
        ),
        say("Put $y0 = 1$, $y1 = x1$ and $y2 = 1 - x0$. Each is linear, so no mask grows."),
        Equation("The collapsed predicate", (formula(collapsed.formula),)),
    )

    parity = Restriction(single_cells(xs), (*xs, *[1] * n))
    yield certified(
        "lower_bound",
        f'"An odd number of {n} pairs is black" has order exactly {n}.',
        exactly(at_least(title, product, n, parity, *parity_steps(xs)), upper),
    ).because(
        say(
            "Read backwards, the theorem gives lower bounds. Fix every $y$ to 1: what is left is "
            f"parity on {n} cells."
        ),
        f"A machine of order below {n} would collapse to one for parity, and there is none.",
    )


CLAIM = Claim(
    title="The collapsing theorem",
    source=f"{ESSAY}, Theorem 5.4.1",
    statement="Fixing, identifying or negating cells cannot raise a predicate's order.",
    findings=findings,
    sizes={"n": Size(4, 3, 9, "pairs of cells")},
    uses=("thm1_5_1", "thm3_1"),
    roles={"theorem": ("machine",)},
    lean={"thm5_4_1": ("machine",)},
)
