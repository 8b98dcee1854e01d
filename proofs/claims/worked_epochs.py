"""The two epochs that the slides work by hand."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.errors import Rejected
from proofs.explanations.exhibits import Listing, Run
from proofs.findings.finding import SLIDES, Claim, Finding, certified
from proofs.findings.replays import replay
from proofs.findings.sentence import Sentence
from proofs.notation import say
from symbolic.constructions.examples import Number
from symbolic.constructions.learning_rule import train

ROWS, LABELS = ((1, 2), (1, 3)), (1, -1)
START, RATE = (Fraction(3, 2), 0), Fraction(1, 10)
PRINTED = (Fraction(13, 10), Fraction(-3, 5))  # where the second epoch begins


def findings() -> Iterator[Finding]:
    """On a mistake t - y is 2t, so this is the learning rule at twice the rate."""
    run = train(ROWS, LABELS, bias=False, start=START, rate=2 * RATE, trace=True)
    if (run.outcome, run.epochs, run.weights) != ("converged", 2, PRINTED):
        raise Rejected(f"the run is not the printed one: {run.outcome} in epoch {run.epochs}")
    after = {(update.epoch, update.row): update.weights for update in run.trace}
    weights: tuple[Number, ...] = START
    steps = []
    for epoch in range(run.epochs):
        for i, ((_, x), t) in enumerate(zip(ROWS, LABELS, strict=True)):
            value = weights[0] + weights[1] * x
            weights = after.get((epoch, i), weights)
            steps.append((epoch + 1, x, t, value, 1 if value >= 0 else -1, *weights))
    final = ", ".join(map(str, run.weights))
    yield certified(
        "epochs",
        f"The first epoch makes {run.updates} update, to ({final}), and the second none.",
        replay(ROWS, LABELS, START, 2 * RATE, run),
    ).because(
        say(
            "Each example adds $rate (t - y) (1, x)$ to the weights, where $y$ is the sign of "
            "$w0 + w1 x$."
        ),
        Listing(
            "",
            ("epoch", say("$x$"), say("$t$"), "sum", say("$y$"), say("new $w0$"), say("new $w1$")),
            steps,
        ),
        Run(
            "The threshold comes to rest between the two examples",
            tuple((x, 0) for _, x in ROWS),
            LABELS,
            tuple((update.weights[0], update.weights[1], 0) for update in run.trace),
        ),
    )


CLAIM = Claim(
    title="The two worked epochs",
    source=f"{SLIDES}, slides 29 and 30",
    statement=Sentence(
        "From the weights $(1.5, 0)$, at the rate 0.1, one epoch on $2 -> 1$ and $3 -> -1$ leads "
        "to $(1.3, -0.6)$."
    ),
    findings=findings,
    uses=("delta_rule",),
    roles={"theorem": ("epochs",)},
)
