"""Each rule gives its bounds, and each of its conditions fails when that alone is broken."""

from dataclasses import replace

import pytest

from certificates.errors import InputError, Rejected
from certificates.meaning.formula import substitute
from certificates.order.statement import Proof
from certificates.order.upper import Comparison
from certificates.theorem import rules
from certificates.theorem.branches import number
from certificates.theorem.families import Copies, Family, Sized
from certificates.theorem.formulas import implies
from certificates.theorem.rules import (
    Bounded,
    Boxes,
    Changes,
    Fixed,
    Lift,
    Perceptron,
    Product,
    Restriction,
    Sum,
    Total,
    Xor,
    XorOfCopies,
)
from smt.theorems.prover import tree_for
from symbolic.language.formulas import parse


def f(text):
    return parse(text, {}, {})


def family(text, given="1", copies=None, **sizes):
    retina = tuple(Sized(name, f(size)) for name, size in sizes.items())
    return Family(retina, f(text), f(given), copies and Copies(copies, "i", "n"))


def parity(name, size):
    return Bounded(family(f"{name} % 2 == 1", **{name: size}), Changes((), (name,)))


def examined(own, step):
    """The bounds at n = 5, and the places of the conditions that do not hold for all n >= 1."""
    proved = rules.bounds(own, step, ["n"])
    goals = [implies(("ge", "n", 1), condition) for condition in proved.conditions]
    broken = [place for place, goal in enumerate(goals) if not tree_for(goal)]
    return [number(substitute(bound, {"n": 5})) for bound in proved[:2]], broken


TOP = family("t >= n", t="n")
SUM = family("(a + b) % 2 == 1", a="n", b="n")
DIFFERENCE = family("(a + n - b) % 2 == 1", a="n", b="n", c="n")
SQUARE = family("a*a > b", a="n", b="n")
BOXES = family("t > 0", copies="all", t="4*n*n")
EVEN = Bounded(family("s % 2 == 0", s="2*n"), Changes((), ("s",)))
CURVE = Boxes(EVEN, (f("(s - 2*i - 1)**2"),), f("s // 2"))
PAIR = Bounded(family("a > b", a="2", b="2"), Fixed(0, 1, Proof(upper=(Comparison(),))))


@pytest.mark.parametrize(
    ("own", "step", "bounds"),
    [
        (parity("t", "n").family, Changes((), ("t",)), [5, 5]),
        (TOP, Changes(("n",), (0, 0)), [1, 1]),
        (family("t % 2 == 1", "t < 2", t="n"), Changes((), ("t",)), [0, 5]),
        (SQUARE, Perceptron(f("a**2 - b - 1")), [0, 2]),
        (TOP, Perceptron(f("n*t - n**2")), [0, 1]),
        (family("1", t="n"), Perceptron(("pow", "t", 0)), [0, 0]),
        (family("a*b % 2 == 1", a="n", b="1"), Lift(parity("s", "n"), (f("a*b"),)), [0, 10]),
        (SUM, Restriction(parity("s", "n"), ("s", 0)), [5, 10]),
        (family("t % 2 == 1", t="n*n"), Restriction(parity("s", "n"), (f("s*s"),)), [3, 25]),
        (replace(SUM, given=f("b == 0")), Restriction(parity("s", "n"), ("s", 0)), [5, 10]),
        (DIFFERENCE, Total(parity("s", "2*n"), (1, -1, 0)), [10, 10]),
        (SUM, Xor((parity("a", "n"), parity("b", "n"))), [10, 10]),
        (family("0", a="n"), Xor((parity("a", "n"), parity("a", "n"))), [0, 10]),
        (*(PAIR.family, PAIR.by), [0, 1]),
        (family("t % 2 == 1", copies="xor", t="2"), XorOfCopies(Changes((), ("t",))), [10, 10]),
        (BOXES, Product(f("t*t")), [0, 10]),
        (family("t > 0", copies="any", t="n"), Sum("t"), [0, 1]),
        (BOXES, CURVE, [5, 500]),
        (
            family("a > 0", a="n"),
            Total(Bounded(family("s > 0", s="n"), Perceptron(f("s - 1"))), (1,)),
            [0, 1],
        ),
        (
            family("a > 0", a="n"),
            Xor((Bounded(family("a", a="n"), Perceptron(f("a - 1"))),)),
            [0, 1],
        ),
        (
            family("t % 2 == 1", t="n*n", u="1"),
            Restriction(parity("s", "n"), (f("s*s"), 0)),
            [3, 26],
        ),
    ],
)
def test_bounds(own, step, bounds):
    assert examined(own, step) == (bounds, [])


@pytest.mark.parametrize(
    ("own", "step", "broken"),
    [
        (family("t >= 0", t="n"), Changes((0,), (0, 0)), [0]),
        (family("t > n", t="n"), Changes((f("n + 1"),), (0, 0)), [2]),
        (TOP, Changes((), (0,)), [1]),
        (family("t >= 1", t="n"), Changes((), (0,)), [1]),
        (family("t == 100000", t="n"), Changes((), (0,)), [1]),
        (family("t >= 0", t="n"), Changes((), ("t",)), [1]),
        (SQUARE, Perceptron(f("a*a - b")), [0]),
        (SUM, Lift(parity("s", "2*n - 1"), (f("a + b"),)), [3]),
        (SUM, Lift(parity("s", "2*n"), ("a",)), [4]),
        (SUM, Restriction(parity("s", "n + 1"), ("s", 0)), [3]),
        (SUM, Restriction(parity("s", "n"), ("s", -2)), [3]),
        (SUM, Restriction(parity("s", "n"), ("s", "s")), [4]),
        (replace(SUM, given=f("a < n")), Restriction(parity("s", "n"), ("s", 0)), [3]),
        (SUM, Restriction(Bounded(family("0", s="-1"), Perceptron(-1)), (0, 0)), [0]),
        (SUM, Total(parity("s", "2*n + 1"), (1, 1)), [3]),
        (SUM, Total(parity("s", "2*n"), (1, -1)), [4]),
        (SUM, Xor((parity("a", "n"),)), [3]),
        (BOXES, Product(f("t + 1")), [0]),
        (BOXES, Product(f("-t")), [0]),
        (BOXES, Sum("t"), [0]),
        (BOXES, Sum(0), [0]),
        (family("t > 0", copies="all", t="n*n"), CURVE, [3]),
        (family("t > 1", copies="all", t="4*n*n"), CURVE, [4]),
        (BOXES, replace(CURVE, deciding=0), [5]),
        (BOXES, replace(CURVE, other=Bounded(family("s % 2 == 0", s="2*n + 1"), EVEN.by)), [5]),
    ],
)
def test_a_broken_condition(own, step, broken):
    assert examined(own, step)[1] == broken


@pytest.mark.parametrize(
    ("own", "step", "reason"),
    [
        (SUM, Changes((), ("a",)), "expected 1 blocks"),
        (TOP, Changes(("n",), (0,)), "expected 2 counters"),
        (TOP, Changes(("t",), (0, 0)), "'t' has no meaning"),
        (TOP, Changes((), ("u",)), "'u' has no meaning"),
        (TOP, Perceptron(f("t % 2")), "expected a polynomial"),
        (TOP, Perceptron(("pow", "t", "n")), "expected a polynomial"),
        (TOP, Perceptron(("pow", "t", -1)), "expected a polynomial"),
        (TOP, Perceptron("u"), "'u' has no meaning"),
        (SUM, Lift(parity("s", "n"), ()), "expected 1 values"),
        (SUM, Restriction(parity("s", "n"), ("s", "b")), "'b' has no meaning"),
        (SUM, Restriction(parity("s", "a"), ("s", 0)), "'a' has no meaning"),
        (SUM, Restriction(parity("n", "3"), ("n", 0)), "one name"),
        (SUM, Lift(Bounded(BOXES, Product("t")), ("a",)), "no copies"),
        (SUM, Lift(Bounded(family("s", "0", s="n"), Perceptron(0)), ("a",)), "no promise"),
        (SUM, Lift(Bounded(family("s", "s", s="n"), Perceptron(0)), ("a",)), "no promise"),
        (TOP, Perceptron(("div", "n")), "takes 2 operands"),
        (TOP, Perceptron(("table", "n", *["n"] * 27)), "rows of a table"),
        (TOP, Perceptron(2**70000), "bits in a constant"),
        (SUM, Total(parity("s", "2*n"), (1, 3)), "a sign is"),
        (SUM, Total(parity("s", "2*n"), (1,)), "expected 2 signs"),
        (SUM, Xor((parity("a", "n + 1"), parity("b", "n"))), "a block that the family has not"),
        (family("a > b", a="n", b="n"), PAIR.by, "'n' has no meaning"),
        (PAIR.family, replace(PAIR.by, lower=1), "lower bound"),
        (BOXES, Perceptron("t"), "not for a family of copies"),
        (TOP, Product("t"), "not for a family without copies"),
        (BOXES, XorOfCopies(Perceptron("t")), "joined by xor"),
        (family("t > 0", copies="xor", t="n"), Sum("t"), "joined by all or any"),
        (family("t > 0", copies="xor", t="n"), Product("t"), "joined by all or any"),
        (BOXES, replace(CURVE, other=parity("i", "n")), "name of the index"),
        (BOXES, replace(CURVE, deciding="i"), "'i' has no meaning"),
        (BOXES, replace(CURVE, values=()), "expected 1 values"),
    ],
)
def test_a_malformed_rule(own, step, reason):
    with pytest.raises((Rejected, InputError), match=reason):
        rules.bounds(own, step, ["n"])


def test_a_map_to_a_family_without_blocks_has_degree_0():
    assert rules.top_degree([], ["t"], ["n"]) == 0
