"""The perceptron convergence theorem."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from certificates.checker import Certificate
from certificates.errors import Rejected
from proofs.explanations.exhibits import Listing, Run
from proofs.explanations.linear import relations
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, refuted
from proofs.findings.replays import dot, replay
from proofs.findings.sentence import Sentence
from proofs.findings.vectors import inner, minus, plus, times, vector
from proofs.notation import say
from smt.implications import algebra_certificate, linear_certificate
from symbolic.constructions.examples import Number
from symbolic.constructions.learning_rule import train

POINTS = ((1, 2), (2, 0), (-1, 1), (0, -1), (2, 3), (1, -1))
LABELS = (1, 1, -1, -1, 1, -1)
SEPARATOR = (-1, 2, 2)  # with its bias first


def counterexamples() -> Iterator[Finding]:
    yield refuted(
        "any_margin",
        Sentence(
            "The rule converges within $(R/gamma)^2$ updates, where $gamma$ is the least "
            "$y (u . x)$ for some unit vector $u$."
        ),
        linear_certificate(["w >= 0", "w < 0"]),
    ).because(
        say(
            "Nothing asks $gamma$ to be positive. Give the point $x = 1$ both labels. Then "
            "$u = 1$ has $gamma = -1$ and $R = 1$, so one update should do. But no weight is "
            "right on both, so the rule never stops."
        )
    )
    run = train([[1]], [1], bias=False, start=[-2], trace=True)
    if run.updates <= 1:
        raise Rejected("the run from -2 keeps to the bound")
    yield refuted(
        "any_start",
        Sentence(
            "With $gamma > 0$, the rule makes at most $(R/gamma)^2$ updates, wherever the weights "
            "start."
        ),
        replay([[1]], [1], [-2], 1, run),
    ).because(
        say(
            "The one example $x = 1$ with label +1 has $R = gamma = 1$. From $w = -2$ the rule "
            f"makes {run.updates} updates."
        )
    )
    yield refuted(
        "any_sampling",
        Sentence(
            "With $gamma > 0$ and a start at zero, the rule converges however the examples are "
            "drawn."
        ),
        linear_certificate(["w == 0"], ["w >= 0", "-w >= 0"]),
    ).because(
        say(
            "Label $x = 1$ with +1 and $x = -1$ with -1, and only ever draw the first. The weight "
            "0 accepts both, so it is never updated, and it stays wrong on the second."
        )
    )


def induction(dimension: int) -> Finding:
    u, w, z = (vector(letter, dimension) for letter in "uwz")
    after = plus(w, z)
    invariant = [f"{inner(u, w)} >= k*gamma", f"{inner(w, w)} <= k*R**2"]
    example = dict.fromkeys(("u1", "z1", "gamma", "R"), 1)
    step = algebra_certificate(
        [*invariant, f"{inner(u, z)} >= gamma", f"{inner(z, z)} <= R**2", f"{inner(w, z)} <= 0"],
        [f"{inner(u, after)} >= (k + 1)*gamma", f"{inner(after, after)} <= (k + 1)*R**2"],
        depth=1,
        example=example,
    )
    end = algebra_certificate(
        ["k > 0", "gamma > 0", *invariant, f"{inner(u, u)} == 1"],
        ["k*gamma**2 <= R**2"],
        products=[(3,), (0, 1, 2)],
        squares=minus(w, times("k*gamma", u)),
        depth=0,
        scale=[0],
        example=example | {"k": 1, "w1": 1},
    )
    return certified(
        "bound",
        Sentence(
            f"In {dimension} dimensions, with $gamma > 0$ and a start at zero, each update keeps "
            "$u . w >= k gamma$ and $|w|^2 <= k R^2$, and these give $k <= (R/gamma)^2$ for the "
            "number $k$ of updates."
        ),
        step,
        end,
    ).because(
        say(
            "From zero, the rate only scales the weights, so let it be 1. Write $z = y x$ for the "
            "example that is wrong, so that $w . z <= 0$. Both invariants hold at $k = 0$, and an "
            "update keeps them:"
        ),
        *relations("Before", step.statement.premises),
        *relations("After", step.statement.conclusions),
        say(
            "Then $0 <= |w - k gamma u|^2 <= k R^2 - k^2 gamma^2$. So the updates stop; and if "
            "every example keeps coming back, all are right by then."
        ),
    )


def any_dimension() -> Finding:
    """The unknown uw stands for u . w, and so on."""
    invariant = ["uw >= k*gamma", "ww <= k*R**2"]
    example = dict.fromkeys(("k", "gamma", "R", "uw", "ww", "uz", "zz"), 1)
    step = algebra_certificate(
        [*invariant, "uz >= gamma", "zz <= R**2", "wz <= 0"],
        ["uw + uz >= (k + 1)*gamma", "ww + 2*wz + zz <= (k + 1)*R**2"],
        depth=1,
        example=example,
    )
    end = algebra_certificate(
        ["k > 0", "gamma > 0", *invariant, "uw**2 <= ww"],
        ["k*gamma**2 <= R**2"],
        products=[(2, 2), (0, 1, 2)],
        depth=1,
        scale=[0],
        example=example,
    )
    statement = Sentence(
        "In any dimension, with $gamma > 0$ and a start at zero, the rule makes at most "
        "$(R/gamma)^2$ updates."
    )
    finding = certified("any_dimension", statement, step, end)
    return finding.for_all_sizes().because(
        say(
            "Write $z = y x$ for the example that is wrong, so that $w . z <= 0$. The argument "
            "uses only five inner products, so it is about real numbers, in whatever dimension. "
            "By the first certificate, update $k$ leaves $u . w >= k gamma$ and $|w|^2 <= k R^2$."
        ),
        say(
            "The second gets the bound from these and from the Cauchy-Schwarz inequality, "
            "$(u . w)^2 <= |w|^2$. If every example keeps coming back, all are right once the "
            "updates stop."
        ),
    )


def scalar_product(left: Sequence[Number], right: Sequence[Number]) -> int:
    return int(sum(a * b for a, b in zip(left, right, strict=True)))


def within_bound(
    rows: Sequence[Sequence[int]], lead: int, squared_radius: int, updates: int
) -> Certificate:
    """The separator leads by `lead` on every row, so the theorem allows this many updates."""
    names = ("u0", "u1", "u2")
    values = dict(zip(names, SEPARATOR, strict=True)) | {"lead": lead, "RR": squared_radius}
    signed_rows = [[y * x for x in row] for row, y in zip(rows, LABELS, strict=True)]
    leads = [("ge", dot(row, names), "lead") for row in signed_rows]
    lengths = [("le", ("add", *(("pow", x, 2) for x in row)), "RR") for row in rows]
    bound = f"{updates}*lead**2 <= RR*(u0**2 + u1**2 + u2**2)"
    premises = [("eq", name, value) for name, value in values.items()]
    return algebra_certificate(premises, [*leads, *lengths, "lead > 0", bound])


def instance() -> Finding:
    rows = [(1, *point) for point in POINTS]
    run = train(POINTS, LABELS, trace=True)
    lead = min(y * scalar_product(SEPARATOR, row) for row, y in zip(rows, LABELS, strict=True))
    squared_radius = max(scalar_product(row, row) for row in rows)
    squared_length = scalar_product(SEPARATOR, SEPARATOR)
    bound = within_bound(rows, lead, squared_radius, run.updates)
    lines, history = [], []
    for k, update in enumerate(run.trace, 1):
        w = update.weights
        lines.append((w[0], w[1], w[2]))
        mistake = str(POINTS[update.row])
        history.append((k, mistake, str(w), scalar_product(SEPARATOR, w), scalar_product(w, w)))
    return certified(
        "run",
        f"On six points in the plane, with a bias, the rule stops after {run.updates} updates, "
        f"within its bound of {Fraction(squared_radius * squared_length, lead**2)}.",
        replay(rows, LABELS, (0, 0, 0), 1, run),
        bound,
    ).because(
        say(
            f"The weights {SEPARATOR} lead by at least {lead} on every point. Their squared "
            f"length is {squared_length}, and $R^2 = {squared_radius}$."
        ),
        Run("The line after each update", POINTS, LABELS, tuple(lines)),
        Listing(
            say("$separator . w$ grows at least linearly, and $|w|^2$ at most linearly"),
            (say("$k$"), "mistake", say("$w$"), say("$separator . w$"), say("$|w|^2$")),
            history,
        ),
    )


def findings(dimension: int) -> Iterator[Finding]:
    yield from counterexamples()
    yield induction(dimension)
    yield any_dimension()
    yield instance()


CLAIM = Claim(
    title="The learning rule converges",
    source=f"{ESSAY}, Definition 7 (the perceptron learning theorem)",
    statement=Sentence(
        "If the examples have length at most $R$, and $gamma$ is the least $y (u . x)$ for some "
        "unit vector $u$, the learning rule converges after at most $(R/gamma)^2$ updates."
    ),
    findings=findings,
    sizes={"dimension": Size(2, 1, 100, "coordinates of an example")},
    erratum=Sentence(
        "Three hypotheses are missing: $gamma$ is positive, the weights start at zero, and every "
        "example is presented again and again."
    ),
    roles={
        "theorem": ("any_margin", "any_start", "any_sampling"),
        "repair": ("any_dimension",),
        "lemma": ("bound",),
    },
    lean={"thm11_1": ("any_dimension",), "thm11_1_converges": ("any_dimension",)},
)
