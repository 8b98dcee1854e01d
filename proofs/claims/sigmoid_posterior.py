"""When a sigmoid unit's output is a posterior probability."""

from collections.abc import Iterator
from itertools import product

from proofs.explanations.linear import relations
from proofs.findings.finding import SLIDES, Claim, Finding, Size, certified, refuted
from proofs.findings.replays import dot
from proofs.findings.sentence import Sentence
from proofs.findings.vectors import matrix, minus, vector
from proofs.notation import say
from smt.implications import algebra_certificate, joined, linear_certificate


def counterexamples() -> Iterator[Finding]:
    equations = []
    for x in (-1, 0, 1):  # Both sides are multiplied by 8, to make them integers.
        log_odds = joined("add", ("mul", 8, "c"), -4 * x**2 + x**2)
        equations.append(("eq", dot((8, 8 * x), ("w0", "w1")), log_odds))
    gaussians = linear_certificate(equations)
    yield refuted(
        "any_gaussians",
        "For any two Gaussian classes, some sigmoid unit gives the posterior.",
        gaussians,
    ).because(
        say(
            "The sigmoid is one-to-one, so the unit's sum $w0 + w1 x$ would have to equal the "
            "log-odds. For $N(0, 1)$ against $N(0, 4)$ those are $c - x^2/2 + x^2/8$, where $c$ "
            "is ln 2 plus the priors' log-odds. At $x = -1$, 0 and 1:"
        ),
        *relations("", gaussians.statement.premises),
        "No line passes through three points of a parabola.",
    )
    sums = [
        ("eq", dot((1, x, y), ("w0", "w1", "w2")), dot([1 if x != y else -1], ["c"]))
        for x in (0, 1)
        for y in (0, 1)
    ]
    bits = linear_certificate([*sums, "c > 0"])
    yield refuted(
        "any_bits",
        "For any two classes whose inputs are Bernoulli bits, some sigmoid unit gives the "
        "posterior.",
        bits,
    ).because(
        say(
            "Let two fair bits differ with probability $3/4$ in one class, and $1/4$ in the "
            "other, with equal priors. The log-odds are $c$ = ln 3 where the bits differ, and "
            "$-c$ where they agree. That is XOR:"
        ),
        *relations("", bits.statement.premises),
    )


def equal_covariances(dimension: int) -> Finding:
    u, v, x = (vector(letter, dimension) for letter in "uvx")
    s = matrix("S", dimension, dimension)

    def form(left: list[str], right: list[str]) -> str:
        """left S right, for a symmetric S."""
        pairs = product(range(dimension), repeat=2)
        terms = (f"{s[min(i, j)][max(i, j)]}*{left[i]}*{right[j]}" for i, j in pairs)
        return f"({' + '.join(terms)})"

    from_v = form(minus(x, v), minus(x, v))
    from_u = form(minus(x, u), minus(x, u))
    affine = f"2*{form(minus(u, v), x)} + {form(v, v)} - {form(u, u)}"
    return certified(
        "equal_covariances",
        Sentence(
            f"For Gaussians in {dimension} dimensions with one covariance, the log-odds are "
            "affine in $x$."
        ),
        algebra_certificate([], [f"{from_v} - {from_u} == {affine}"]),
    ).because(
        say(
            "Let the means be $u$ and $v$, and $S$ the inverse covariance. Up to a constant, "
            "twice the log-odds are $(x - v) S (x - v) - (x - u) S (x - u)$. The terms $x S x$ "
            "cancel, which leaves $2 (u - v) S x + v S v - u S u$."
        )
    )


def independent_bits(dimension: int) -> Finding:
    bits = range(1, dimension + 1)
    log_odds = " + ".join(f"x{i}*a{i} + (1 - x{i})*b{i}" for i in bits)
    affine = " + ".join(f"b{i} + (a{i} - b{i})*x{i}" for i in bits)
    independent = algebra_certificate([], [f"{log_odds} == {affine}"])
    return certified(
        "independent_bits",
        Sentence(
            f"For {dimension} bits that are independent within each class, the log-odds are "
            "affine in $x$."
        ),
        independent,
    ).because(
        say(
            "Independence makes the log-odds a sum over the bits. Bit $i$ adds some $a_i$ when it "
            "is 1, and some $b_i$ when it is 0; both are finite if no bit is certain."
        ),
        *relations("", independent.statement.conclusions),
    )


def bayes_rule() -> Finding:
    bayes = algebra_certificate(
        ["A > 0", "p*(A + r*A) == A"], ["p*(1 + r) == 1"], scale=[0], example={"A": 1, "p": 1}
    )
    return certified(
        "bayes",
        Sentence("The posterior is $1 / (1 + r)$, where $r$ is the odds against the class."),
        bayes,
    ).because(
        say(
            "With joint probabilities $A$ and $r A$ for the two classes, the posterior is "
            "$p = A / (A + r A)$. If a unit's sum $a$ is the log-odds, then $r = e^(-a)$, and $p$ "
            "is the sigmoid of $a$."
        )
    )


def findings(dimension: int) -> Iterator[Finding]:
    yield from counterexamples()
    yield equal_covariances(dimension)
    yield independent_bits(dimension)
    yield bayes_rule()


CLAIM = Claim(
    title="A sigmoid unit gives the posterior",
    source=f"{SLIDES}, slide 13",
    statement="If the classes are Gaussian or Bernoulli, a sigmoid unit's output can be read as a "
    "class's posterior probability.",
    findings=findings,
    sizes={"dimension": Size(2, 1, 20, "inputs")},
    uses=("xor",),
    erratum="It needs Gaussians with equal covariances, or bits that are independent within each "
    "class.",
    roles={
        "theorem": ("any_gaussians", "any_bits"),
        "repair": ("equal_covariances", "independent_bits"),
        "lemma": ("bayes",),
    },
)
