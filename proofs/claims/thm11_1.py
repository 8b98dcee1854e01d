"""The perceptron convergence theorem."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.errors import Rejected
from proofs.explanations.exhibits import Listing, Run
from proofs.explanations.linear import relations
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, lemma
from proofs.findings.replays import dot, replay
from smt.implications import algebra_certificate, linear_certificate
from symbolic.constructions.learning_rule import train

POINTS, LABELS = ((1, 2), (2, 0), (-1, 1), (0, -1), (2, 3), (1, -1)), (1, 1, -1, -1, 1, -1)
SEPARATOR = (-1, 2, 2)


def counterexamples() -> Iterator[Finding]:
    yield (
        certified(
            "any_margin",
            "The rule converges within (R/gamma)^2 updates, where gamma is the least y (u . x) for some unit vector u.",
            linear_certificate(["w >= 0", "w < 0"]),
        )
        .refuting()
        .because(
            "Nothing asks gamma to be positive. Give the point x = 1 both labels. Then u = 1 has gamma = -1 and R = 1,"
            " so one update should do. But no weight is right on both, so the rule never stops."
        )
    )
    run = train([[1]], [1], bias=False, start=[-2], trace=True)
    if run.updates <= 1:
        raise Rejected("the run from -2 keeps to the bound")
    yield (
        certified(
            "any_start",
            "With gamma > 0, the rule makes at most (R/gamma)^2 updates, wherever the weights start.",
            replay([[1]], [1], [-2], 1, run),
        )
        .refuting()
        .because(
            f"The one example x = 1 with label +1 has R = gamma = 1. From w = -2 the rule makes {run.updates} updates."
        )
    )
    yield (
        certified(
            "any_sampling",
            "With gamma > 0 and a start at zero, the rule converges however the examples are drawn.",
            linear_certificate(["w == 0"], ["w >= 0", "-w >= 0"]),
        )
        .refuting()
        .because(
            "Label x = 1 with +1 and x = -1 with -1, and only ever draw the first. The weight 0 accepts both, so it is"
            " never updated, and it stays wrong on the second."
        )
    )


def induction(dimension: int) -> Finding:
    def inner(a: str, b: str) -> str:
        return " + ".join(f"{a.format(i)}*{b.format(i)}" for i in range(1, dimension + 1))

    u, w, z, after = "u{0}", "w{0}", "z{0}", "(w{0} + z{0})"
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
        squares=[f"w{i} - k*gamma*u{i}" for i in range(1, dimension + 1)],
        depth=0,
        scale=[0],
        example=example | {"k": 1, "w1": 1},
    )
    return certified(
        "bound",
        f"In {dimension} dimensions, with gamma > 0 and a start at zero, each update keeps u . w >= k gamma and"
        " |w|^2 <= k R^2, and these give k <= (R/gamma)^2 for the number k of updates.",
        step,
        end,
    ).because(
        "From zero, the rate only scales the weights, so let it be 1. Write z = y x for the example that is wrong, so"
        " that w . z <= 0. Both invariants hold at k = 0, and an update keeps them:",
        *relations("Before", step.statement.premises),
        *relations("After", step.statement.conclusions),
        "Then 0 <= |w - k gamma u|^2 <= k R^2 - k^2 gamma^2. So the updates stop; and if every example keeps coming"
        " back, all are right by then.",
    )


def any_dimension() -> Finding:
    from z3 import And, Implies, Reals

    k, gamma, radius, uw, ww, uz, wz, zz = Reals("k gamma R uw ww uz wz zz")
    invariant = And(k >= 0, gamma > 0, uw >= k * gamma, ww <= k * radius**2)
    kept = And(uw + uz >= (k + 1) * gamma, ww + 2 * wz + zz <= (k + 1) * radius**2)
    valid = Implies(
        And(invariant, uw**2 <= ww),
        And(k * gamma**2 <= radius**2, Implies(And(uz >= gamma, zz <= radius**2, wz <= 0), kept)),
    )
    return lemma(
        "any_dimension",
        "In any dimension, the same two steps hold for inner products that satisfy (u . w)^2 <= |w|^2.",
        valid,
    ).because("The argument uses only five inner products, so it is one fact about real numbers.")


def instance() -> Finding:
    rows = [(1, *point) for point in POINTS]
    run = train(POINTS, LABELS, trace=True)
    leads = [
        y * sum(u * x for u, x in zip(SEPARATOR, row, strict=True))
        for row, y in zip(rows, LABELS, strict=True)
    ]
    radius, length = max(sum(x * x for x in row) for row in rows), sum(u * u for u in SEPARATOR)
    names = ("u0", "u1", "u2")
    values = {**dict(zip(names, SEPARATOR, strict=True)), "lead": min(leads), "RR": radius}
    within_bound = algebra_certificate(
        [("eq", *pair) for pair in values.items()],
        [
            *(
                ("ge", dot([y * x for x in row], names), "lead")
                for row, y in zip(rows, LABELS, strict=True)
            ),
            *(("le", ("add", *(("pow", x, 2) for x in row)), "RR") for row in rows),
            "lead > 0",
            f"{run.updates}*lead**2 <= RR*(u0**2 + u1**2 + u2**2)",
        ],
    )
    history = [(0, 0, 0), *(update.weights for update in run.trace)]
    return certified(
        "run",
        f"On six points in the plane, with a bias, the rule stops after {run.updates} updates, within its bound of"
        f" {Fraction(radius * length, min(leads) ** 2)}.",
        replay(rows, LABELS, (0, 0, 0), 1, run),
        within_bound,
    ).because(
        f"The weights {SEPARATOR} lead by at least {min(leads)} on every point. Their squared length is {length},"
        f" and R^2 = {radius}.",
        Run(
            "The line after each update",
            POINTS,
            LABELS,
            tuple((b, x, y) for b, x, y in history[1:]),
        ),
        Listing(
            "separator . w grows at least linearly, and |w|^2 at most linearly",
            ("k", "mistake", "w", "separator . w", "|w|^2"),
            [
                (
                    k,
                    str(POINTS[one.row]),
                    str(w),
                    sum(a * b for a, b in zip(SEPARATOR, w, strict=True)),
                    sum(a * a for a in w),
                )
                for k, (one, w) in enumerate(zip(run.trace, history[1:], strict=True), 1)
            ],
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
    statement="If the examples have length at most R, and gamma is the least y (u . x) for some unit vector u, the"
    " learning rule converges after at most (R/gamma)^2 updates.",
    findings=findings,
    sizes={"dimension": Size(2, 1, 100, "coordinates of an example")},
    erratum="Three hypotheses are missing: gamma is positive, the weights start at zero, and every example is"
    " presented again and again.",
)
