"""A certificate for every rule and an exhibit of every type, which no search can change."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import sympy

from certificates import agreement
from certificates.checker import Certificate, verify
from certificates.meaning.predicate import Block, Predicate
from certificates.order.cover import Cover
from certificates.order.lower import Curve, Dual
from certificates.order.reductions import Group, Merge, Restriction
from certificates.order.statement import Proof, Statement, Trivial
from certificates.order.swaps import Averaged, Sorted
from certificates.order.upper import Comparison, Perceptron, Roots
from proofs.api.verify import result
from proofs.explanations import exhibits
from proofs.findings import finding as findings
from symbolic.language import families

TRIVIAL = (Trivial(),)
NAMES = ("busB<31>", "x[i]", "a_b%", "</script>", "=1+1", "[red]`$\\input{x}|**b**", "--é&#35;")


def ordered(predicate, lower, upper, below=TRIVIAL, above=TRIVIAL, title="sample"):
    return result(
        verify(Certificate(Statement(predicate, lower, upper), Proof(below, above), title))
    )


def weighted(kind, predicate, weights):
    return kind(predicate.box.numbers(list(weights)), tuple(weights.values()))


def xor(x="x", y="y", title="x ^ y", scale=1):
    dual = Dual((0, 1, 2, 3), (-scale, scale, scale, -scale))
    perceptron = Perceptron((0, 1, 2, 3), (-scale, scale, scale, -2 * scale))
    return ordered(
        Predicate((Block(x), Block(y)), ("xor", x, y)), 2, 2, (dual,), (perceptron,), title
    )


def parity_by_dual(n):
    dual = Dual(tuple(range(n + 1)), tuple((-1) ** (t + 1) * comb(n, t) for t in range(n + 1)))
    perceptron = Perceptron(tuple(range(n + 1)), (-1, *((-2) ** k for k in range(n))))
    return ordered(families.parity(n), n, n, (dual,), (perceptron,))


def parity_by_curve(names):
    merge = Merge((Group("n", names),))
    predicate = Predicate(tuple(map(Block, names)), ("xor", *names))
    n = len(names)
    return ordered(predicate, n, n, (merge, Curve(("t",), n)), (merge, Roots(-1, tuple(range(n)))))


def parity_on_cells(n):
    """A dual on all 2^n figures and a perceptron of 2^n terms."""
    names = [f"x{i}" for i in range(n)]
    everything = tuple(range(2**n))
    dual = Dual(everything, tuple(1 if i.bit_count() % 2 else -1 for i in everything))
    perceptron = Perceptron(
        everything, (-1, *((-2) ** (i.bit_count() - 1) for i in everything[1:]))
    )
    return ordered(
        Predicate(tuple(map(Block, names)), ("xor", *names)), n, n, (dual,), (perceptron,)
    )


def boxes_by_curve():
    predicate = families.one_in_a_box(2, 9)
    curve = Curve(tuple(("pow", ("add", "t", -k), 2) for k in (1, 3)), 4)
    product = weighted(Perceptron, predicate, {(0, 0): -1, (1, 1): 1})
    return ordered(
        predicate, 2, 2, (curve,), (Cover(product, "terms", (0, -1, 1, -1, -1), (0, 0)),)
    )


def boxes_by_swaps():
    predicate, classes = families.one_in_a_box(2, 2), (("t1", "t2"),)
    dual = weighted(Dual, predicate, {(1, 1): 1, (2, 0): -1})
    product = weighted(Perceptron, predicate, {(0, 0): -1, (1, 1): 1})
    return ordered(predicate, 2, 2, (Averaged(dual, classes),), (Sorted(product, classes),))


def connected_row():
    predicate = families.connectedness(3, 1)
    masks = weighted(Perceptron, predicate, {(0, 1, 0): 1, (1, 0, 1): -1})
    return ordered(
        predicate, 1, 2, (weighted(Dual, predicate, {(1, 1, 1): 1, (1, 0, 1): -1}),), (masks,)
    )


def connected_by_restriction():
    step = Restriction((Block("p"), Block("q")), ("p", 0, 0, 0, 0, "q"))
    return ordered(families.connectedness(3, 2), 1, 6, (step, Dual((1, 3), (1, -1))))


def two_majorities():
    predicate = families.two_majorities(5)
    dual = weighted(Dual, predicate, {(1, 1, 0): 20, (0, 4, 0): -5, (0, 0, 0): -11, (5, 0, 0): -4})
    return ordered(predicate, 2, 15, (dual,))


def majority():
    return ordered(families.majority(9), 1, 1, (Curve(("t",), 9),), (Comparison(),))


def agreeing():
    square = ("pow", ("add", "a", 1), 2)
    statement = agreement.Statement(
        (Block("a", 4),), square, ("add", ("mul", "a", "a"), ("mul", 2, "a"), 1)
    )
    return result(verify(Certificate(statement, agreement.Proof(), "a square")))


def results():
    return [
        xor(),
        parity_by_dual(40),
        parity_by_curve(("p", "q", "r")),
        parity_on_cells(7),
        boxes_by_curve(),
        boxes_by_swaps(),
        connected_row(),
        connected_by_restriction(),
        two_majorities(),
        majority(),
        agreeing(),
        xor(scale=10**5000),
    ]


def gallery(text="caption"):
    """One exhibit of each type, with `text` wherever a user's text can stand."""
    t = sympy.Symbol("t")
    f = sum((-2) ** (k - 1) * sympy.binomial(t, k, evaluate=False) for k in range(1, 5)) - 1
    pictures = ((text, "##./.#./.##"), ("ring", "###/#.#/###"))
    points = ((0, 0), (0, 1), (1, 0), (Fraction(3, 2), 1))
    return exhibits.Explanation(
        f"On {text}",
        (
            text,
            exhibits.Equation(
                text, (sympy.Eq(sympy.Symbol("f"), f), t + sympy.Symbol(text) >= Fraction(1, 2))
            ),
            exhibits.Listing(text, (text, "weight"), ((text, Fraction(-1, 2)), ("long", 7**9000))),
            exhibits.Figures(text, pictures),
            exhibits.Balance(
                exhibits.Figures(text, pictures), exhibits.Figures("rejected", pictures)
            ),
            exhibits.Graph(text, f, (0, 1, 2, 3, 4)),
            exhibits.Graph(
                "steep", sympy.prod(2 * k + 1 - 2 * t for k in range(12)), tuple(range(13))
            ),
            exhibits.Walk(text, "##./.#./.##", ((0, 0), (1, 0), (1, 1), (1, 2), (2, 2), (3, 2))),
            exhibits.Run(
                text,
                points,
                (-1, -1, -1, 1),
                ((0, 0, 0), (-1, 1, 1), (-2, 1, 3), (-7, 4, 4)),
                (text, "y"),
            ),
            exhibits.Staircase(
                text,
                text,
                tuple((n, 1 + (n > 1) + (n > 11), 1 + (n > 1) + (n > 11)) for n in range(1, 31)),
            ),
            exhibits.Regions(
                text, (text, "b"), (0, 1, 2), (0, 1), ((-1, -1, -1), (-1, 1, 1)), ((1, 1), (2, 0))
            ),
        ),
    )


def claims(text="caption"):
    """Two checked claims: one with findings of each verdict, and one that uses it and failed."""
    found = (
        replace(findings.certified("bare", "XOR has order 2", xor().verified), role="theorem"),
        findings.certified("argued", text, xor().verified, majority().verified).because(
            *gallery(text).argument
        ),
        findings.tested("counter", "every number is even", [True]).refuting(),
        findings.cited("quoted", "a quoted theorem"),
    )
    sizes = {"n": findings.Size(4, 1, 9, "cells")}
    claim = findings.Claim("The first", "a text", text, list, sizes, erratum="a wrong step")
    second = replace(claim, title="The second", uses=("first",), erratum="")
    return [
        findings.Checked("first", claim, {"n": 6}, found),
        findings.Checked("second", second, {"n": 4}, (), "it broke"),
    ]
