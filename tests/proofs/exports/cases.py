"""Certificates for every rule and operator, written out so that no search can change them."""

import numpy as np

from certificates.checker import Certificate, verify, verify_file
from certificates.meaning.formula import OPERATORS
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.topology import MEASURES
from certificates.order.cover import Cover
from certificates.order.lower import Curve, Dual
from certificates.order.reductions import Group, Merge, Restriction
from certificates.order.statement import Proof, Statement, Trivial
from certificates.order.swaps import Averaged, Sorted
from certificates.order.upper import Comparison, Perceptron, Roots
from proofs.api.order import OrderResult
from symbolic.language.text import read
from tests.paths import STORED

NAME = 'x -/ #exit | ) "é \\ End: ;'


def certified(predicate, lower, upper, below=(), above=()):
    proof = Proof(below or (Trivial(),), above or (Trivial(),))
    return OrderResult(
        verify(Certificate(Statement(predicate, lower, upper), proof, "title\n#exit\n(exit)\nEnd"))
    )


def merge(**groups):
    return Merge(tuple(Group(name, tuple(members)) for name, members in groups.items()))


def rules():
    both = read("a > 0 and b > 0", "a=4,b=4")
    product = Perceptron((0, 6), (-1, 1))
    parabolas = (("pow", ("add", "t", -1), 2), ("pow", ("add", "t", -3), 2))
    # Rows 1 and 3 are free, and the others black.
    # The grid is connected just if each free row has a black cell.
    rows = {row: [f"{row}{x}" for x in range(9)] for row in "ab"}
    wiring = Restriction(
        tuple(Block(name) for names in rows.values() for name in names),
        (*[1] * 9, *rows["a"], *[1] * 9, *rows["b"], *[1] * 9),
    )
    line = Curve(("t",), 5)
    named = Predicate((Block(NAME), Block("c0"), Block("holds")), ("xor", NAME, "c0"))
    return {
        "curve, roots": certified(
            read("parity(6)"), 6, 6, (Curve(("t",), 6),), (Roots(-1, (0, 1, 2, 3, 4, 5)),)
        ),
        "a longer curve than needed": certified(read("parity(6)"), 3, 6, (Curve(("t",), 6),)),
        "merge": certified(
            read("1 < a + b + x < 4", "a=2,b=2"),
            2,
            2,
            (merge(t="xba"), line),
            (merge(t="xba"), Roots(-1, (1, 3))),
        ),
        "two merges, comparison": certified(
            read("a or b or c or d"),
            1,
            1,
            (merge(s="ac", t="bd"), Dual((0, 4), (-1, 1))),
            (merge(t="abcd"), Comparison()),
        ),
        "merged square": certified(
            read("(a + b + c - 2)**2 <= 0", "a=2"), 0, 2, (), (merge(t="abc"), Comparison())
        ),
        "dropped cells": certified(
            read("(x ^ y) + 0 * a", "a=3"),
            2,
            2,
            (merge(t="xy"), Curve(("t",), 2)),
            (merge(t="xy"), Roots(-1, (0, 1))),
        ),
        "many merged cells": certified(
            read("+".join(f"x{i}" for i in range(60)) + " > 30"),
            1,
            1,
            (merge(t=[f"x{i}" for i in range(60)]), Dual((30, 31), (-1, 1))),
            (Comparison(),),
        ),
        "huge blocks": certified(
            read("a*a < c*b", "a=10**9,b=10**9,c=10**9"),
            1,
            2,
            (Curve((0, 1, "t"), 1),),
            (Comparison(),),
        ),
        "restriction": certified(
            read("a > 0 and b > 0 and not x", "a=9,b=9"),
            2,
            19,
            (Restriction((Block("s", 9), Block("u", 9)), ("u", "s", 0)), Curve(parabolas, 4)),
        ),
        "negation": certified(
            read("x and y or z and w"),
            2,
            4,
            (
                Restriction(
                    (Block("s"), Block("t")),
                    (("add", 1, ("mul", -1, "t")), "s", "t", ("add", 1, ("mul", -1, "s"))),
                ),
                Dual((0, 1, 2, 3), (1, -1, -1, 1)),
            ),
        ),
        "wired grid": certified(
            read("connectedness(9, 5)"), 2, 45, (wiring, merge(**rows), Curve(parabolas, 4))
        ),
        "averaged, sorted": certified(
            both,
            2,
            2,
            (Averaged(Dual((2, 6), (-1, 1)), (("a", "b"),)),),
            (Sorted(product, (("a", "b"),)),),
        ),
        "cover": certified(both, 0, 2, (), (Cover(product, "terms", (0, -1, 1, -1, -1), (0, 0)),)),
        "promise": certified(
            read("x ^ y", given="x or y"),
            1,
            1,
            (Dual((1, 3), (1, -1)),),
            (Perceptron((0, 1, 2), (1, -1, -1)),),
        ),
        **{
            rule: OrderResult(verify_file(STORED / f"order-{rule}.json"))
            for rule in ("lift", "cascade", "composition")
        },
        "trivial": certified(read("x ^ y"), 0, 2),
        "no cells": certified(Predicate((), 1), 0, 0, (), (Perceptron((), ()),)),
        "names": certified(
            named,
            2,
            2,
            (Dual((0, 1, 2, 3), (-1, 1, 1, -1)),),
            (Perceptron((0, 1, 2, 3), (-1, 1, 1, -2)),),
        ),
    }


def identity(retina, formula):
    """That the formula equals a list of the checker's values for it: a predicate of order 0."""
    own = Predicate(retina, formula)
    points = own.box.points(np.arange(own.box.count))
    values = own.values(formula, list(points.T)).tolist()
    if max(own.box.sizes) == 1:
        rows = {v: sum(1 << i for i, found in enumerate(values) if found == v) for v in set(values)}
        parts = [("mul", v, ("table", bits, *own.axes)) for v, bits in rows.items()]
    else:
        tests = [
            [("eq", *pair) for pair in zip(own.axes, point, strict=True)]
            for point in points.tolist()
        ]
        parts = [("mul", v, ("and", *test)) for v, test in zip(values, tests, strict=True)]
    return certified(
        Predicate(retina, ("eq", formula, ("add", *parts))), 0, 0, (), (Perceptron((), ()),)
    )


def operators():
    blocks, a, b = (Block("a", 4), Block("b", 2)), ("add", ("mul", 3, "a"), -6), ("add", "b", -1)
    formulas = {}
    for name, operator in OPERATORS.items():
        if name in ("div", "mod"):
            formulas |= {
                name: (name, a, ("add", "b", 2)),
                f"{name} by a negative": (name, a, ("add", "b", -5)),
            }
        elif name == "pow":
            formulas |= {name: (name, a, "b"), "cube": (name, a, 3), "zeroth power": (name, a, 0)}
        elif operator.arity:
            formulas[name] = (name, *(("add", "a", -2), b, "b")[: operator.arity])
        else:
            formulas |= {f"{name} of {n}": (name, *(a, b, "a")[:n]) for n in (1, 2, 3)}
    formulas |= {
        "xor of counts": ("xor", "a", "b"),
        "table of counts": ("table", 0b0100_1101, a, b, "b"),
    }
    formulas["picture of formulas"] = ("euler", 3, 1, a, 1, b, 0, 2, 1, "b", 1)
    found = {name: identity(blocks, formula) for name, formula in formulas.items()}
    for width, height in ((3, 3), (1, 4), (4, 1), (4, 2)):
        grid = Block("X", width * height, width)
        found |= {
            f"{name} {width}x{height}": identity((grid,), (name, width, *grid.axes))
            for name in MEASURES
        }
    inner = [
        Block(f"x{i}") for i in range(7)
    ]  # Holes that touch at corners, and one that may reach the edge.
    x = [block.name for block in inner]
    cells = (1, 1, 1, 1, x[6], 1, x[0], x[1], x[2], 1, 1, x[3], x[4], x[5], 1, 1, 1, 1, 1, 1)
    return found | {"several holes": identity(tuple(inner), ("holes", 5, *cells))}


RULES, IDENTITIES = rules(), operators()
