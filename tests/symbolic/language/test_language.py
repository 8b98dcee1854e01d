"""What a user types, against Python's own reading of it."""

import ast
import re
from itertools import product
from random import Random

import pytest

from certificates.codec import decode
from certificates.errors import InputError, TooLarge
from certificates.meaning.formula import nodes
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import formula_text
from symbolic.language.formulas import parse
from symbolic.language.text import read
from tests import random_predicates

BLOCKS = {"a": Block("a", 3), "b": Block("b", 2), "x": Block("x"), "y": Block("y")}
ON_BLOCKS = Predicate(tuple(BLOCKS.values()), 0)
GATHERING = ["sum", "any", "all", "min", "max"]
INFIX = ["+", "-", "*", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "and", "or"]


def counts(predicate):
    """Every point, by number: the first axis runs fastest."""
    ranges = [range(size + 1) for size in reversed(predicate.axes.values())]
    return [dict(zip(predicate.axes, t[::-1], strict=True)) for t in product(*ranges)]


def values(formula):
    predicate = Predicate(ON_BLOCKS.retina, formula)
    return predicate.values(
        formula, list(predicate.box.points(range(predicate.box.count)).T)
    ).tolist()


def signs(text, sizes="", given=""):
    return read(text, sizes, given).table.tolist()


def expression(chance, depth):
    """Text with few brackets, so that precedence decides what it means."""
    if depth == 0:
        return chance.choice(
            [*BLOCKS, *BLOCKS, "0", "1", "2", "7", "0x1f", "1_000", "True", str(2**63), "(~x)"]
        )
    p, q, r = (expression(chance, chance.randrange(depth)) for _ in range(3))
    return chance.choice(
        [
            *[f"{p} {chance.choice(INFIX)} {q}" for _ in range(5)],
            f"{p} {chance.choice(INFIX)} {q} {chance.choice(INFIX)} {r}",
            f"({p})",
            f"{chance.choice('+-')}{p}",
            f"not {p}",
            f"{p} {chance.choice(['//', '%'])} {chance.choice(['2', '-3', '(b + 1)'])}",
            f"({p} {chance.choice(['**', '<<', '>>'])} {chance.choice(['0', '2', 'b', 'x ** b'])})",
            f"{p} if {q} else {r}",
            f"({p} {chance.choice(['in', 'not in'])} ({q}, {r}))",
            f"{chance.choice(GATHERING)}([{chance.choice([p, f'{p}, {q}'])}])",
            f"{chance.choice(['min', 'max'])}({p}, {q})",
            f"abs({p})",
        ]
    )


def acts_on_bits_of_blocks(formula):
    """The checker prints bitand(a, b) as a & b, which on blocks is read as logic."""
    return any(
        part[0] in ("bitand", "bitor", "xor") and ({"a", "b"} & set(part) or len(part) == 2)
        for part in nodes(formula)
        if isinstance(part, tuple)
    )


class Truths(ast.NodeTransformer):
    """Unlike in Python, `and` and `or` give 0 or 1, and ~ negates a truth value."""

    def visit_BoolOp(self, node):
        return ast.Call(ast.Name("bool", ast.Load()), [self.generic_visit(node)], [])

    def visit_UnaryOp(self, node):
        return ast.UnaryOp(
            ast.Not() if isinstance(node.op, ast.Invert) else node.op, self.visit(node.operand)
        )


@pytest.mark.parametrize("seed", range(4))
def test_a_formula_has_pythons_values_and_reads_back_from_its_print(seed):
    chance, points, compared = Random(seed), counts(ON_BLOCKS), 0
    for text in (expression(chance, 4) for _ in range(400)):
        if re.search(r"(?<!\w)[ab]\)* [&|^]|[&|^] [(+]*[ab](?!\w)|all\(", text):
            continue  # On blocks these are logic, unlike in Python.
        try:
            tree = ast.parse(text, mode="eval")
        except SyntaxError:
            with pytest.raises(InputError):
                parse(text, BLOCKS, {})
            continue
        code = compile(ast.fix_missing_locations(Truths().visit(tree)), "<formula>", "eval")
        expected, formula = [eval(code, point) for point in points], parse(text, BLOCKS, {})
        assert values(formula) == expected, text
        if not acts_on_bits_of_blocks(formula):
            assert values(parse(formula_text(formula), BLOCKS, {})) == expected, text
        compared += 1
    assert compared > 150


def test_every_operator_reads_back_from_its_print():
    chance = Random(0)
    for _ in range(600):
        source = {
            "retina": [{"name": "a", "size": 3}, {"name": "x"}],
            "formula": random_predicates.formula(chance, "ax", 3),
        }
        formula = decode(source, Predicate).formula
        text = formula_text(formula)
        is_ambiguous = re.search(r"(min|max|xor|mul|and)\(a\)", text)
        if not is_ambiguous and not acts_on_bits_of_blocks(formula):
            assert values(parse(text, BLOCKS, {})) == values(formula), text


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("connected(X) and holes(X) < X - 2*X[2,0]", "X=3x3"),
        ("euler(X) == components(X)", "X=3x3"),
        ("'a b' and not \"or\"", ""),
        ("0x1e", ""),
        ("[2; 1,1,1]", ""),
        ("[1/2; 0.3,-1,0.3,2]", ""),
    ],
)
def test_a_predicate_reads_back_from_its_print(text, sizes):
    predicate = read(text, sizes)
    again = read(formula_text(predicate.formula, predicate.grids), sizes)
    assert (again.retina, again.table.tolist()) == (predicate.retina, predicate.table.tolist())


def test_the_first_cell_is_the_lowest_bit():
    assert (
        signs("0b0010")
        == signs("0x2")
        == signs("x0 and not x1")
        == signs("table(2, p, q)")
        == [-1, 1, -1, -1]
    )
    assert signs("0x1_0") == signs("x2 and not x0 and not x1")
    assert signs("0X02") == signs("0B00000010") == signs("[1; 1,-1,-1]")


def test_names_are_in_natural_order():
    assert list(read("x10 + x2 + b + x02 + x002 + a", "b=2").axes) == [
        "a",
        "b",
        "x002",
        "x02",
        "x2",
        "x10",
    ]


def test_a_grid_is_width_by_height_and_a_cell_is_column_then_row():
    predicate = read("X[2,0] and not X[0,1]", "X=3x2")
    assert list(predicate.axes) == ["X[0,0]", "X[1,0]", "X[2,0]", "X[0,1]", "X[1,1]", "X[2,1]"]
    assert predicate.table.tolist() == [1 if i & 4 and not i & 8 else -1 for i in range(64)]
    assert (
        signs("connectedness(3, 2)")
        == signs("connected(X)", "X=3x2")
        != signs("connected(X)", "X=2x3")
    )
    assert [signs("connectedness(3, 2)")[figure] for figure in (0b001001, 0b001100, 0b000101)] == [
        1,
        -1,
        -1,
    ]


@pytest.mark.parametrize(
    ("text", "sizes", "meaning"),
    [
        ("parity(5)", "", lambda t: t % 2),
        ("Majority(2 + 2)", "", lambda t: t >= 3),
        ("one_in_a_box(2, 3)", "", lambda s, t: s and t),
        ("two_majorities(2)", "", lambda a, b, c: min(a, b) > c),
        ("[3; 2 1 1]", "", lambda a, b, c: a and (b or c)),
        ("[0.3: 0.1, 0.2, 1/4,]", "", lambda a, b, c: a + b + c >= 2),
        ("all(X)", "X=2x2", lambda *cells: all(cells)),
        ("any(X)", "X=2x2", lambda *cells: any(cells)),
        ("sum(X) == 1", "X=2x2", lambda *cells: sum(cells) == 1),
        ("'X' == 1", {"X": (2, 2)}, lambda *cells: sum(cells) == 1),
        ("all( a )", "a=3", lambda a: a == 3),
        ("all(a, b)", "a = 3 b = 2", lambda a, b: (a, b) == (3, 2)),
        ("max(X[0,0], X[1,0])", "X=2×1", lambda a, b: a or b),
        ("XOR(a, b, c) and AND(a, b,)", "", lambda a, b, c: a and b and c),
        ("x₁ and\n not x₂", "", lambda a, b: a > b),
    ],
)
def test_meanings(text, sizes, meaning):
    predicate = read(text, sizes)
    assert predicate.table.tolist() == [
        1 if meaning(*point.values()) else -1 for point in counts(predicate)
    ]


def test_promises_and_constants():
    assert signs("x", given="x or y") == [0, 1, -1, 1]
    assert signs("parity(3)", given="t != 1") == [-1, 0, -1, 1]
    assert read("a > n", "a=2*n", "a != n", {"n": 2}).table.tolist() == [-1, -1, 0, 1, 1]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected a name, a number or '(', found the end"),
        ("x and", 6, "expected a name, a number or '(', found the end"),
        ("(x or y", 8, "expected ')', found the end"),
        ("x = y", 1, "write =="),
        ("x / 2", 3, "write //"),
        ("x if y", 7, "expected 'else'"),
        ("x not y", 7, "expected 'in'"),
        ("x in y", 3, "expected a list, found the cell y"),
        ("x in (0, 1) == y", 3, "expected one value, found a list"),
        ("x in (0, 1) + y", 13, "expected one value, found a list"),
        ("x + x² > 1", 5, "write a power as x**2"),
        pytest.param("x > " + "9" * 5000, 5, "expected at most 4,300 digits", id="digits"),
        ("x or ''", 6, "a name is printable text"),
        ("x or ~(2*a)", 6, "~ negates a truth value"),
        ("x + 1 // 0", 7, "a divisor may be zero"),
        ("x + x % 0", 7, "a divisor may be zero"),
        ("x + 6 // (a - 2)", 7, "a divisor may be zero"),
        ("2 ** (1 - a)", 3, "an exponent may be negative"),
        ("x << 1 << -a", 8, "an exponent may be negative"),
        ("x[y]", 1, "an index is a constant"),
        ("x or X[3,0]", 6, "X has no cell X[3,0]: its cells are X[0,0] to X[2,1]"),
        ("holes(a)", 1, "expected the name of a grid"),
        ("holes(2, x)", 1, "1 cells do not fill rows of width 2"),
        ("table(x, y)", 1, "expected a table's bits first"),
        ("table(0xe8, x, y)", 1, "a table of 2 cells has 4 bits"),
        ("abs(x, y)", 1, "expected abs(value)"),
        ("xor(a)", 1, "a stands for a count, not a list of cells"),
        ("x or conected(X)", 6, "did you mean connected?"),
        ("__import__('os')", 1, "unknown function '__import__'; known: "),
        ("x.real", 2, "found a dot"),
        ("parity()", 1, "expected parity(n)"),
        ("one_in_a_box(2, n)", 1, "size is a whole number >= 1, found 'n'"),
    ],
)
def test_an_error_points_at_its_place(text, column, cause):
    with pytest.raises(InputError) as caught:
        read(text, "a=3,X=3x2" if text != "parity()" else "")
    message, excerpt, caret = str(caught.value).split("\n")
    assert message.startswith(f"predicate: column {column}: ") and cause in message
    assert excerpt[caret.index("^") :] == text[column - 1 : column + 24]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x and\n  y or\n )"], "predicate: line 3, column 2: expected a name"),
        (["x", "", "x <"], "promise: column 4: expected a name"),
        (["parity(3)", "", "x"], "promise: the predicate has no name 'x'; it has t"),
        (["parity(3)", "t=3"], "sizes belong to formulas"),
        (["parity(0)"], "n is a whole number >= 1, found 0"),
        (["x", "a=3"], "sizes: the formula has no name 'a'"),
        (["a", "a=3,a=4"], "sizes: expected distinct names with sizes"),
        (["a", "a"], "sizes: expected distinct names with sizes"),
        (["a", "a=0"], "sizes: a: expected a whole number >= 1, or WIDTHxHEIGHT, found '0'"),
        (["a", "a=2x2x2"], "found '2x2x2'"),
        (["0xe8e"], "a truth table has a power of two of rows, found 12"),
        (["0xeg"], "expected a hexadecimal digit, found 'g'"),
        (["0b12"], "expected a binary digit, found '2'"),
        (["[3, 2, 1]"], "expected a voting rule such as"),
        (["[q; 1]"], "the quota: expected a number, found 'q'"),
        (["[3; 2,,1]"], "weight 2: expected a number, found ''"),
        (["[3; 2, 1/0]"], "weight 2: expected a number, found '1/0'"),
        (["[3; 1,000 2,000]"], "separated by blanks and hold commas"),
    ],
)
def test_other_errors(arguments, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(*arguments)


PAST_A_LIMIT = {
    "a tower": (["9**9**9"], "column 2: bits in a power"),
    "a shift": (["x << 10**9"], "bits in a power"),
    "a family": (["parity(10**12)"], "cells in 't'"),
    "a grid": (["connectedness(10**6, 10**6)"], "cells in 'X'"),
    "many grids": (["X0", ",".join(f"X{i}=180x180" for i in range(3000))], "blocks and grid cells"),
    "brackets": (["(" * 1000 + "x" + ")" * 1000], "column 102: the formula nests past"),
    "negations": (["not " * 1000 + "x"], "nests past"),
    "divisions": (["x" + " // 2" * 1000], "nests past"),
    "every level in each bracket": (
        ["a or b and c == d | e ^ f & g + h * (" * 99 + "x" + ")" * 99],
        "nests past",
    ),
    "4 MB": (["a+" * 2_000_000 + "a"], "written out"),
    "5 MB": (["a" * 5_000_000], "characters in a formula"),
    "lists that double their operand": (["(" * 40 + "a" + " in (0, 1))" * 40], "written out"),
    "chains that double their operand": (["(0 < " * 40 + "a" + " < 2)" * 40], "written out"),
    "a grid named often": (["X + " * 1000 + "1", "X=180x180"], "written out"),
    "a measure taken often": (["holes(X) + " * 1000 + "1", "X=180x180"], "written out"),
    "large constants": (["9**19000 % 7 + " * 2000 + "x"], "written out"),
    "a table": (["0x" + "e8" * 2**22], "cells of a truth table"),
    "voters": (["[1; " + "1," * 2_000_000 + "1]"], "voters"),
    "denominators": (
        ["[1; " + ",".join(f"1/{10**900 + i}" for i in range(3000)) + "]"],
        "common denominator",
    ),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(name):
    arguments, cause = PAST_A_LIMIT[name]
    with pytest.raises(TooLarge, match=cause):
        read(*arguments)


def test_within_the_limits():
    assert read(" + ".join(f"-{i}*x{i}" for i in range(30_000)) + " > 5").cells == 30_000
    assert read("0x" + "e8" * 2**21).cells == 24
    assert signs("(" * 100 + "x" + ")" * 100) == signs("x" + " " * 4_000_000 + "+ 0") == [-1, 1]
    assert (
        read(
            "".join(f"x{i} {'and' if i % 2 else 'or'} (" for i in range(100)) + "y" + ")" * 100
        ).cells
        == 101
    )
    assert (
        read(" + ".join(f"abs(X[{i % 64},{i // 64}] - 1)" for i in range(4096)), "X=64x64").cells
        == 4096
    )
    assert signs("a", "a=1," + " " * 200_000) == [-1, 1]
