"""Truth tables as people lay them out: which columns are inputs, and how the rows are drawn."""

import re
from itertools import product

import pytest

from certificates.errors import InputError

# A half subtractor, whose outputs both are unlike its inputs.
SUBTRACTOR = {"diff": ("a b", "0110"), "borrow": ("a b", "0010")}
ROWS = ["0,0,0,0", "0,1,1,1", "1,0,1,0", "1,1,0,0"]
IMPLIES = {"f": ("a b", "1011")}


def sheet(header, *rows):
    return "\n".join([header, *rows]) + "\n"


def counted(header, cells, row, count=None):
    inputs = list(product((0, 1), repeat=cells))[:count]
    return sheet(header, *(",".join(map(str, row(*bits))) for bits in inputs))


@pytest.mark.parametrize(
    "text",
    [
        sheet("a,b,diff,borrow", *ROWS),
        sheet("a,b,diff,borrow", *ROWS[::-1]),
        sheet("a,b,diff,borrow", ROWS[0], ROWS[1], ROWS[3], ROWS[2]),
        sheet("a,b,,diff,borrow", *(row[:4] + "," + row[4:] for row in ROWS)),
        sheet("a,,b,diff,borrow", *(row[:2] + "," + row[2:] for row in ROWS)),
        sheet('a,b,"|",diff,borrow', *(row[:4] + '"|",' + row[4:] for row in ROWS)),
        sheet("row,a,b,diff,borrow", *(f"{i},{row}" for i, row in enumerate(ROWS))),
        sheet("a,b,term,diff,borrow", *(f"{r[:4]}m{i},{r[4:]}" for i, r in enumerate(ROWS))),
        sheet("a,b,diff,borrow,note", *(row + "," for row in ROWS[:3]), ROWS[3] + ",equal"),
        sheet("ab,diff,borrow", *(row.replace(",", "", 1) for row in ROWS)),
    ],
)
def test_every_column_but_the_inputs_is_an_output(functions, text):
    assert functions("s.csv", text) == SUBTRACTOR
    for wanted in ("diff", "0"):
        assert functions("s.csv", text, outputs=[wanted]) == {"diff": SUBTRACTOR["diff"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (sheet("a,b,c,,f", "0,0,0,,0", "0,1,1,,1", "1,0,1,,1", "1,1,0,,0"), {"f": "0--0-11-"}),
        (sheet("a,b,c,f", "0,0,0,0", "0,0,1,1", "0,1,0,1", "0,1,1,0"), {"f": "0-1-1-0-"}),
        (
            counted("a,b,c,f,g", 3, lambda a, b, c: (a, b, c, b | c, a), 6),
            {"f": "001-111-", "g": "010-010-"},
        ),
        (
            counted("f,a,not a,b,c", 3, lambda a, b, c: (a & b, a, 1 - a, b, c)),
            {"f": "00010001", "not a": "10101010"},
        ),
        (
            counted("a,b,c,a or not a", 3, lambda a, b, c: (a, b, c, 1)),
            {"a or not a": "11111111"},
        ),
    ],
)
def test_partial_tables_and_scattered_inputs(functions, text, expected):
    assert functions("s.csv", text) == {name: ("a b c", bits) for name, bits in expected.items()}


def test_a_tautology_that_is_worked_out_is_no_list_of_true_rows(functions):
    text = counted("p,q,p & q,p & q -> p", 2, lambda p, q: (p, q, p & q, 1))
    assert functions("s.csv", text) == {"p & q": ("p q", "0001"), "p & q -> p": ("p q", "1111")}


def test_outputs_without_a_header_are_numbered(functions):
    expected = {"y0": ("x0 x1", "0110"), "y1": ("x0 x1", "0010")}
    assert functions("s.csv", "\n".join(ROWS)) == expected


def test_naming_an_output_settles_a_doubt(functions):
    text = counted("f,a,b", 2, lambda a, b: (a ^ b, a, b))
    with pytest.raises(InputError, match="the inputs may be 'f', 'a', or they may be 'a', 'b'"):
        functions("s.csv", text)
    assert functions("s.csv", text, outputs=["f"]) == {"f": ("a b", "0110")}


@pytest.mark.parametrize(
    ("text", "wanted", "cause"),
    [
        (sheet("a,b,,f", "0,1,,1", "1,0,,1"), [], "no row is false"),
        (sheet("a,b,f", "0,1,0", "1,0,0", "0,0,0"), [], "no row is true"),
        (sheet("a,b,c,f", "0,0,1,1", "0,1,0,1", "1,0,0,1", "1,1,1,1"), [], "no row is false"),
        (
            sheet("a,b,diff,borrow", *ROWS[1:]),
            [],
            "may be 'a', 'b', or they may be 'a', 'b', 'diff'",
        ),
        (sheet("a,b,diff,borrow", *ROWS[1:]), ["borrow"], "the inputs may be"),
        (counted("a,b,f", 2, lambda a, b: (a, b, a & b)), ["a"], "'a' is no output"),
        (sheet("a,b,diff,borrow", *ROWS), ["sum"], "there are 'diff', 'borrow'"),
        (sheet("a | b f", "0 | 0 0", "0 | 1 1", "1 | 0 1", "1 | 1 1"), [], "lines 2 and 3"),
        (sheet("a,f,door", "0,1,open", "1,0,shut"), [], "found 'open'"),
        (sheet("x,a,f", "1.5,0,1", "2.5,1,0", "7.25,1,1"), [], "use learn"),
    ],
)
def test_doubts_are_named(read, text, wanted, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read("s.csv", text, outputs=wanted)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.txt",
            "# Hints, for a, b\n# and f\n\na b | f\n~~~~~~~\n0 - | 1\n1 0 | 0\n1 1 | 1",
        ),
        ("t.txt", "a | b | f\n--+---+--\nF | F | T\nF | T | T\nT | F | F\nT | T | T\n"),
        ("t.txt", "+-----+\n|a|b||f|\n+-----+\n|0|x||1|\n|1|0||0|\n|1|1||1|\n+-----+\n"),
        ("t.txt", "a │ b ║ f\n──┼───╫──\n0 │ x ║ 1\n1 │ 0 ║ 0\n1 │ 1 ║ 1\n"),
        ("t.txt", "a\tb\tf\nL\tX\tH\nH\tL\tL\nH\tH\tH\n"),
        (
            "t.md",
            "# A\n\nSo, see.\n\n| $a$ | `b` | f |\n|-|:-:|-|\n|0|-|**1**|\n|1|0|0|\n|1|1|1|\n\nZ",
        ),
        ("t.md", "```\na b f\n0 - 1\n1 0 0\n1 1 1\n```\n"),
        ("t.tsv", '"a" "b" "f"\n"1" 0 0 1\n"2" 0 1 1\n"3" 1 0 0\n"4" 1 1 1\n'),
        ("t.csv", "a;b;f\nFAUX;FAUX;VRAI\nFAUX;VRAI;VRAI\nVRAI;FAUX;FAUX\nVRAI;VRAI;VRAI\n"),
        ("t.csv", "a;b;f\nFALSCH;d;WAHR\nWAHR;FALSCH;FALSCH\nWAHR;WAHR;WAHR\n"),
        ("t.csv", '"A title, with\ntwo lines, and, commas",,\na,b,f\n0,-,1\n1,0,0\n1,1,1\n'),
    ],
)
def test_tables_as_they_are_drawn(functions, name, text):
    assert functions(name, text) == IMPLIES


def test_a_bus_is_split_into_its_bits(functions):
    text = "A[1..0] | f\n~~~~~~~~~~~\n0- | 1\n10 | 0\n11 | 1\n"
    assert functions("t.txt", text) == {"f": ("A[1] A[0]", "1011")}


def test_a_page_with_two_tables(read):
    with pytest.raises(InputError, match="lines 1 and 6 each start a table"):
        read("t.md", "|a|f|\n|-|-|\n|0|1|\n|1|0|\n\n" * 2)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("p  not p\n0  1\n1  0\n", "not p"),
        ("p,F\nT,F\nF,T\n", "F"),
        ("# p f\n0 1\n1 0\n", "f"),
    ],
)
def test_names_that_might_be_split_or_taken_for_values(functions, text, name):
    assert functions("t.txt", text) == {name: ("p", "10")}


def test_a_formula_after_the_bar(functions):
    text = "a b | a -> b\n0 - | 1\n1 0 | 0\n1 1 | 1\n"
    assert functions("t.txt", text) == {"a -> b": IMPLIES["f"]}
