"""What engineers, students and analysts type: one reading, or a stop that shows each."""

import re

import pytest

from certificates.errors import InputError
from symbolic.language.text import read

SAME = [
    ("A'B + AB'", "A ^ B"),
    ("a’b + a b’", "a ^ b"),
    ("(A+B)(C+D)", "(A or B) and (C or D)"),
    ("A(B + C)'", "A and not (B or C)"),
    ("AB + CD", "A and B or C and D"),
    ("x1x2 + x3x4", "x1 and x2 or x3 and x4"),
    ("xy + yz + xz", "x + y + z >= 2"),
    ("S'A + SB", "B if S else A"),
    ("AB + (A ⊕ B)C", "A + B + C >= 2"),
    ("A·B + !C", "A and B or not C"),
    ("A & B + C'", "A and B or not C"),
    ("CS' * RD", "not CS and RD"),
    ("rain + snow", "rain or snow"),
    ("a xor b", "a ^ b"),
    ("1 ⊕ x1 ⊕ x1x2", "not x1 or x2"),
    ("a ⊕ b ∧ c", "a ^ (b and c)"),
    ("!a && b || c", "not a and b or c"),
    ("¬a ∧ b ∨ c", "not a and b or c"),
    (r"\neg a \land b", "not a and b"),
    ("a AND b OR NOT c", "a and b or not c"),
    ("NOT(a) & b", "not a and b"),
    ("a NAND b", "not (a and b)"),
    ("(a Nor b) xnor c", "(a or b) ^ c"),
    ("a -> b -> c", "not a or not b or c"),
    ("a ∧ b → c ↔ d", "(not (a and b) or c) == d"),
    ("s ? a : b", "a if s else b"),
    ("~(a + b)", "not (a or b)"),
    ("a + b ≥ 1 ∧ a ≠ c", "(a or b) and a != c"),
    ("majority(a,b,c)", "a + b + c >= 2"),
    ("0.5*a + 0.5*b >= 0.7", "a and b"),
    ("0.1a + 0.2b = 0.3", "a and b"),
    ("2x1 + x2 + x3 >= 3", "x1 and (x2 or x3)"),
    ("(a + b + c) / 3 > 1/2", "a + b + c >= 2"),
    ("1e-3*a + 2.5e-3*b > .002", "b + 0*a"),
    ("(a + b + c) mod 2 = 1", "a ^ b ^ c"),
    ("(a + b + c) & 1", "a ^ b ^ c"),
    ("(a + b >= 1) | (c + d >= 1)", "a or b or c or d"),
    ("s == a ^ b", "not (a ^ b ^ s)"),
    ("1 - a*b", "not (a and b)"),
    ("F = A & B", "A and B"),
    ("F(A, B, C) = AB", "A and B and (C or not C)"),
    ("assign y = a & ~b | 1'b0;", "a and not b"),
    ("8'hE8", "0xe8"),
    ("16'h8", "0x0008"),
    ("Σm(1,3,5)", "0b00101010"),
    ("ΠM(0, 2-3)", "0b0010"),
    ("F(A,B,C) = Σ(4, 5)", "A and not B and (C or not C)"),
    ("{5; 4,3,2}", "[2; 1,1,1]"),
    ("[51%: 45%, 35%, 20%]", "[2; 1,1,1]"),
    ("[60%; 4 3 2]", "[6; 4,3,2]"),
    ("[>50%; 2, 1, 1]", "[3; 2,1,1]"),
    ("[1,500; 1,200, 800, 950]", "[2; 1,1,1]"),
    ("[39; 5 x 7, 10 x 1]", "[39; 7,7,7,7,7,1,1,1,1,1,1,1,1,1,1]"),
    ("[3; 2,1,1] and [2; 1,1,1]", "x0 and (x1 or x2)"),
    ("[2; 1,1,0] and [1; 0,1,1] or [1; 0,0,1]", "x0 and x1 or x2"),
]


@pytest.mark.parametrize(("text", "plain"), SAME)
def test_one_reading(text, plain):
    typed, expected = read(text), read(plain)
    assert (typed.retina, typed.table.tolist()) == (expected.retina, expected.table.tolist())


STOPS = [
    ("(A + B) & C", "(a or b) and c"),
    ("A & B + C", "may be OR or a sum"),
    ("a and b + c", "add brackets"),
    ("not a & b", "(not a) & b or not (a & b)"),
    ("a | b and c", "add brackets"),
    ("a xor b or c", "add brackets"),
    ("A ⊕ B + C", "add brackets"),
    ("a nand b nand c", "add brackets"),
    ("a <-> b <-> c", "add brackets"),
    ("a + b >= 1 | c + d >= 1", "may be OR or a sum"),
    ("a == 1 & b == 0", "(a >= 1) & (b >= 1)"),
    ("x^2 + y^2 >= 1", "x**2"),
    ("sum(2^i * x[i] for i in range(3)) > 2", "x**2"),
    ("a >> b", "a -> b or a // 2**b"),
    ("a + b => 2", "write >="),
    ("-a | b", "~a for not"),
    ("2*a + b - 2", ">= 0 or != 0"),
    ("t > 2", "--sizes t=9"),
    ("1 <= t <= 3", "--sizes t=9"),
    ("t in (1, 4)", "--sizes t=9"),
    ("t % 3 == 0", "--sizes t=9"),
    ("a + b > 5", "holds nowhere"),
    ("sum(x) == 1", "--sizes x=9"),
    ("parity(n)", "--sizes n=9"),
    ("sum(1,3,5)", "m(1,3,5)"),
    ("E8", "0xE8"),
    ("majority", "majority(3)"),
    ("AB or CD", '"AB" or A*B'),
    ("sel'a + sel b", "sel"),
    ("x1x2 + x3 >= 1", '"x1x2" or x1*x2'),
    ("a adn b", "found 'adn'"),
    ("p v q", "write or"),
    ("(p ∧ q) v (r ∧ s)", "write or"),
    ("2 x a + b >= 2", "write *"),
    ("(A + B)*(C + D) ^ E", "may be OR or a sum"),
    ("1 + a + a*b", "modulo 2"),
    ("a # b", "write or"),
    ("Ā + B", "write A'"),
    ("2e1 + 3e2 >= x", "2*e1"),
    ("0x1 + 2x2 >= 1", "0*x1"),
    ("a & b\nc & d", "second formula"),
    ("S = a ^ b; C = a & b", "S is never used"),
    ("F(A, B) = A + C", "has no cell C"),
    ("F(a, b, c) = 0xe8", "table(0xe8"),
    ("4'hE8", "more than its width"),
    ("Σm(1, 2) + d(2)", "both"),
    ("F(A, B) = Σm(4)", "rows 0..3"),
    ("[1500; 1,200, 800, 950]", "write 1200"),
    ("[2; 1,5, 0,5, 1]", "1.5"),
    ("[1500; 1,000,800]", "write 1000"),
    ("[0.5; 4,3,2]", "write 50%"),
    ("[5; 40%, 3, 2]", "one unit"),
    ("[5; North=4, 3]", "name all voters"),
    ("[5; A=4, A=3]", "two voters are named 'A'"),
    ("[2; 1,1] and [2; 1,1,1]", "the same voters"),
]


@pytest.mark.parametrize(("text", "advice"), STOPS)
def test_two_readings(text, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        read(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("all(a, b)", "a == 2 and b == 3"),
        ("all([a]) or b", "a == 2 or b > 0"),
        ("a & b", "a > 0 and b > 0"),
        ("xor(a, b, c)", "(a > 0) ^ (b > 0) ^ c"),
        ("parity(a, b)", "(a + b) % 2"),
        ("majority(a, b)", "a + b >= 3"),
        ("bitand(a, b)", "a % 2 and b % 2 or a >= 2 and b >= 2"),
        ("a > 1 & b > 1", None),
        ("a ^ b == 0", None),
    ],
)
def test_operators_on_blocks(text, plain):
    if plain is None:
        with pytest.raises(InputError, match="brackets"):
            read(text, "a=2,b=3")
    else:
        assert read(text, "a=2,b=3").table.tolist() == read(plain, "a=2,b=3").table.tolist()


def test_a_declared_cell_may_be_compared_with_anything():
    assert read("t > 2", "t=1").table.tolist() == [-1, -1]


def test_dont_cares():
    assert read("Σm(1,3,5)+d(7)").table.tolist() == [-1, 1, -1, 1, -1, 1, -1, 0]


@pytest.mark.parametrize("text", ["x[0] ^ x[1]", "x0 ^ x1"])
def test_a_stem_in_a_promise_stands_for_its_cells(text):
    assert read(text, given="sum(x) == 1").table.tolist() == [0, 1, 1, 0]


def test_a_stem_stands_for_cells_that_come_later():
    assert read("sum(x) == 2 and x[0] and not x[1] or 0*x[2]").table.tolist().index(1) == 0b101


@pytest.mark.parametrize(
    "text", ["[5; North=4, South Bay=3, East=2]", '{5: North: 4; "South Bay": 3; East: 2}']
)
def test_members_name_their_cells(text):
    rule = read(text)
    assert list(rule.axes) == ["North", "South Bay", "East"]
    assert rule.table.tolist() == read("[2; 1,1,1]").table.tolist()


def test_many_equal_voters_are_a_block():
    assert read("[9; 2000 x 1, 3 x 5]").axes == {"x0": 2000, "x2000": 3}
