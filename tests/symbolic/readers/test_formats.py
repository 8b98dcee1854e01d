"""Each reader against tables worked out by plain Python, on rules that treat cells unalike."""

import random
import re
from itertools import product

import pytest

from certificates.errors import InputError
from proofs import order

RULE = [-1, -1, -1, 1, -1, 1, -1, 1]  # a and (b or c), a the lowest bit
SHEET = "a,b,c,f\n" + "".join(
    f"{a},{b},{c},{a & (b | c)}\n" for a, b, c in product((0, 1), repeat=3)
)
PLA = ".i 3\n.o 1\n.ilb a b c\n.ob f\n.p 2\n11- 1\n1-1 1\n.e\n"
CNF = "c a rule\np cnf 3 2\n1 0\n2 3 0\n"
FILES = {
    "r.pla": PLA,
    "r.csv": SHEET,
    "r.cnf": CNF,
    "r.truth": "10101000\n",
    "r.hex": "a8\n",
    "r.blif": ".model r\n.inputs a b c\n.outputs f\n.names a b c f\n11- 1\n1-1 1\n.end\n",
    "r.bench": "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(f)\nf = AND(a, g)\ng = OR(b, c)\n",
    "r.aag": "aag 5 3 0 1 2\n2\n4\n6\n10\n8 5 7\n10 2 9\n",
    "r.txt": "a and\n(b or c)\n",
}


def tables(asked):
    return [one.predicate.table.tolist() for one in asked]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: "\n" + text.replace("\n", " \n \n"),
    ],
)
def test_every_format_keeps_the_order_of_bits_however_it_is_saved(read, name, saved):
    assert (
        tables(read(name, saved(FILES[name]))) == tables(read(name.upper(), FILES[name])) == [RULE]
    )


@pytest.mark.parametrize("name", FILES)
def test_the_weights_single_out_the_first_cell(read, name):
    result = order(read(name, FILES[name])[0])
    polynomial = result.polynomial
    symbols = {symbol.name: symbol for symbol in polynomial.free_symbols}
    cells = [symbols[cell] for cell in result.predicate.axes]
    first, *others = (polynomial.expand().coeff(cell) for cell in cells)
    assert result.order == 1 and first > max(others) and min(others) > 0


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x81\x8d", "expected text in UTF-8"),
        (b"a\0", "NUL"),
    ],
)
def test_files_that_are_no_text(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("f", [1, -1, -1, -1, -1, 1, -1, -1]),
        ("fd", [1, -1, 0, -1, -1, 0, -1, -1]),
        ("fr", [1, -1, 0, 0, 0, 1, 0, 0]),
        ("fdr", [1, -1, 0, 0, 0, 0, 0, 0]),
        ("r", [1, -1, 1, 1, 1, 1, 1, 1]),
        ("dr", [1, -1, 0, 1, 1, 0, 1, 1]),
    ],
)
def test_pla_types(read, kind, expected):
    rows = "000 1\n100 0\n010 -\n110 ~\n101 1\n101 2\n"
    assert tables(read("t.pla", f".i 3\n.o 1\n.type {kind}\n{rows}")) == [expected]
    if kind == "fd":
        assert tables(read("t.pla", f".i 3\n.o 1\n{rows}")) == [expected]


def test_pla_quirks_names_and_choices(read):
    text = "# two rules\n.I 3\n.o 2\n.ilb a<0> b c\n.ob f\n.phase 10\n1 1\t2|1 0# glued\n1-1|11\n"
    asked = read("q.pla", text)
    assert [one.title for one in asked] == ["q.pla: f", "q.pla: y1"]
    assert list(asked[0].predicate.axes) == ["a<0>", "b", "c"]
    assert tables(asked) == [RULE, [-1, -1, -1, -1, -1, 1, -1, 1]]
    for wanted in ("y1", "1", "Y1"):
        assert tables(read("q.pla", text, outputs=[wanted])) == tables(asked)[1:]
    assert tables(read("q.pla", text, outputs=["y1,f"])) == tables(asked)
    assert tables(read("q.pla", text, outputs=["f"], given="'a<0>'")) == [[0, -1, 0, 1, 0, 1, 0, 1]]
    with pytest.raises(InputError, match="no output '2'; there are 'f', 'y1', numbered 0 to 1"):
        read("q.pla", text, outputs=["2"])


def test_a_wide_pla_is_read_on_the_inputs_that_an_output_uses(read):
    text = f".i 70\n.o 2\n{'-' * 40}\n1{'-' * 28}0 10\n{'1' * 70} 01\n"
    (asked,) = read("w.pla", text, outputs=["0"])
    assert (list(asked.predicate.axes), tables([asked])) == (["x40", "x69"], [[-1, 1, -1, -1]])


@pytest.mark.parametrize("cells", [0, 1, 5, 6, 7, 10])
def test_random_cubes(read, cells):
    generator = random.Random(cells)
    cubes = ["".join(generator.choices("01--", k=cells)) for _ in range(12)]
    points = [f"{i:0{cells}b}"[::-1][:cells] for i in range(2**cells)]
    expected = [
        1 if any(re.fullmatch(c.replace("-", "."), p) for c in cubes) else -1 for p in points
    ]
    assert tables(read("c.pla", f".i {cells}\n.o 1\n" + "".join(f"{c} 1\n" for c in cubes))) == [
        expected
    ]


@pytest.mark.parametrize("count", [0, 1, 24, 25, 40])
def test_random_clauses(read, count):
    generator = random.Random(count)
    clauses = [
        [generator.choice((1, -1)) * generator.randint(1, 8) for _ in range(5)]
        for _ in range(count)
    ]
    text = (
        f"p  cnf 9 {count}\n"
        + " ".join("\n".join(map(str, clause)) + " 0" for clause in clauses)
        + "\n%\n0\n"
    )
    holds = [
        all(any(i >> (abs(v) - 1) & 1 == (v > 0) for v in clause) for clause in clauses)
        for i in range(512)
    ]
    assert tables(read("c.cnf", text)) == [[2 * value - 1 for value in holds]]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.cnf", "p cnf 1 1\n0\n", [[-1, -1]]),
        ("a.cnf", "p cnf 1 1\n-1\n", [[1, -1]]),
        ("a.truth", "1000\n11-0\n", [[-1, -1, -1, 1], [-1, 0, 1, 1]]),
        ("a.truth", "1\n", [[1]]),
        ("a.pla", ".i 1\n.o 1\n.e\n", [[-1, -1]]),
        ("a.pla", ".i 1\n.o 1\n0 3\n1 4\n", [[-1, 1]]),
        ("a.truth", "0x2\n0xE\n", [[-1, 1, -1, -1], [-1, 1, 1, 1]]),
        ("a.truth", "A8\n", [RULE]),
        ("a.hex", "0xa8\n0xA8\n", [RULE, RULE]),
        ("a.cnf", "1 0\n3 2 0\n", [RULE]),
        ("a.txt", "# wrapped\n0b1010\n1000\n", [RULE]),
        ("a.txt", "[3; 2,1,1]\n", [RULE]),
        ("a.csv", "x,y,f\n1,1,-1\n-1,+1,1\n1,-1,1\n-1,-1,-1\n", [[-1, 1, 1, -1]]),
        ("a.csv", "p,q,f\n0,0,\n1,0,X\n0,1,?\n1,1,1\n", [[0, 0, 0, 1]]),
        ("a.csv", "A,B,F\nT,T,T\nT,F,F\nF,T,T\nF,F,T\n", [[1, -1, 1, 1]]),
        ("a.csv", "n,f\n1,0\n0,-\n", [[0, -1]]),
        ("a.csv", "true,false\nFALSE,True\n", [[1, -1]]),
        ("a.csv", "a,b,c,f\n0,-,x,0\n1,0,0,0\n1,1,-,1\n1,-,1,1\n", [RULE]),
    ],
)
def test_small_files(read, name, text, expected):
    assert tables(read(name, text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(SHEET.replace(",", separator) for separator in (";", "\t", ", ", " , ", " ")),
        "sep= \n" + SHEET.replace(",", " "),
        "sep=:\n" + SHEET.replace(",", ":"),
        "The rule, revised\n\n" + SHEET,
        "The rule,,,\nRows,8,,\n,,,\n" + SHEET + ",,,\n",
        "inputs,,,output\n" + SHEET,
        "```csv\n" + SHEET + "```\n",
        "# " + SHEET,
        SHEET.replace("\n", ",\n"),
        SHEET.replace("1", "TRUE").replace("0", "false"),
        SHEET.replace("0", "0.0").replace("1", "1.0E+00"),
        SHEET.replace(",", ";").replace("1", "1,0"),
        re.sub(r"(\w)", r'"\1"', SHEET),
        "".join(f"{i or ''},{line}\n" for i, line in enumerate(SHEET.split())),
        SHEET + "1,1,1,1\n",
    ],
)
def test_sheets_as_they_are_saved(read, text):
    (asked,) = read("s.csv", text)
    assert (asked.title, list(asked.predicate.axes), tables([asked])) == (
        "s.csv: f",
        ["a", "b", "c"],
        [RULE],
    )


def test_outputs_of_a_sheet_may_stand_anywhere(read):
    asked = read(
        "s.csv", "sum,a,carry,b\n0,0,0,0\n1,1,0,0\n1,0,0,1\n0,1,1,1\n", outputs=["carry", "sum"]
    )
    assert [list(one.predicate.axes) for one in asked] == [["a", "b"]] * 2
    assert tables(asked) == [[-1, 1, 1, -1], [-1, -1, -1, 1]]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.pla",
            ".i 2\n.o 1\n.type fr\n1- 1\n00 0\n-1 0\n",
            "output y0: lines 4 and 6: the same inputs give 1 and 0",
        ),
        *(
            ("a.pla", f"{word} 3\n", f"line 1: {word} is for multiple-valued")
            for word in (".mv", ".kiss", ".symbolic")
        ),
        ("a.pla", ".i 2\n.o 1\n.type esop\n", "found 'esop'"),
        ("a.pla", ".i 2\n.o 1\n1 1\n", "line 3: expected 2 + 1 characters, found 2"),
        ("a.pla", ".i 2\n.o 1\n1é 1\n", "line 3: expected 0, 1 or - for an input, found 'é'"),
        ("a.pla", ".i 2\n.o 1\n11 7\n", "for an output, found '7'"),
        ("a.pla", ".o 1\n11 1\n", ".i is missing"),
        ("a.pla", ".i two\n.o 1\n", ".i: expected a number"),
        ("a.pla", ".i 2\n.i 3\n", "line 2: .i is given twice"),
        ("a.pla", ".i 2\n.o 1\n.ilb a a\n", "two inputs are named 'a'"),
        ("a.pla", ".i 2\n.o 1\n.ilb a b c\n", "at most 2 names"),
        ("a.pla", ".i 2\n.o 1\n.p 3\n11 1\n", "cut off"),
        ("a.pla", ".i 24\n.o 100\n", "pick some with --output"),
        ("a.pla", ".inputs 2\n", "unknown keyword '.inputs'"),
        ("a.pla", PLA + "000 1\n", "line 9: a row stands after .e"),
        ("a.pla", PLA + PLA, "line 9: .i stands after .e"),
        ("a.truth", "100\n", "power of two"),
        ("a.truth", "1000\n10\n", "line 2: expected 4 digits as on line 1, found 2"),
        ("a.truth", "1020\n", "start a hexadecimal table with 0x"),
        ("a.truth", "0xe8\n0xg0\n", "line 2, digit 1: expected a hex digit"),
        ("a.cnf", "p dnf 2 1\n1 2 0\n", "line 1: expected p cnf"),
        ("a.cnf", "c ind 1 0\n" + " ".join(map(str, range(25, -1, -1))), "delete those lines"),
        ("a.cnf", "p cnf 2 1\n1 3 0\n", "line 2: expected a literal from -2 to 2, found '3'"),
        ("a.cnf", "p cnf 2 2\n1 2 0\n", "announces 2 clauses, found 1"),
        ("a.cnf", "p cnf 2 1\n1 2 0\n0\n", "announces 1 clauses, found 2"),
        ("a.cnf", "p cnf 2 1\n1 2", "cut off"),
        ("a.hex", "1000\n", "0x if it is hexadecimal, 0b if binary"),
        ("a.hex", "e8\n96\n", "start each table with 0x"),
        ("a.txt", "0110\n", "starts with 0b or 0x"),
        ("a.csv", SHEET + "1,1,0,0\n", "lines 8 and 10: the same inputs give 1 and 0"),
        ("a.csv", SHEET + "1,1,0,\n", "lines 8 and 10: the same inputs give 1 and nothing"),
        ("a.csv", SHEET + "1,1,0\n", "line 10 has 3 fields, line 1 has 4"),
        ("a.csv", SHEET + "1,1,0,1,1\n", "line 1 has 4 fields, line 10 has 5"),
        (
            "a.csv",
            SHEET + "1,,0,1\n",
            "line 10, column 'b': expected 0, 1, -1, true, false or -, found an empty cell",
        ),
        ("a.csv", SHEET.replace("0,0,0,0", "n/a,0,0,0"), "line 2, column 'a'"),
        ("a.csv", SHEET.replace("1,1,1,1", "1,1,1,2"), "line 9, column 'f'"),
        ("a.csv", SHEET.replace("1,1,1,1", "1,1,1,-1"), "0 on line 2 and -1 on line 9"),
        ("a.csv", SHEET.replace("1,0,0,0", '1,0,0,"0'), "line 6: a quotation mark is left open"),
        (
            "a.csv",
            SHEET.replace("f\n", "f\nV,A,W,m\n"),
            "lines 1 and 2 ('V, A, W, m') both look like a header",
        ),
        ("a.csv", SHEET.replace("b", "a"), "two columns are named 'a'"),
        ("a.csv", SHEET.replace("b", ""), "line 2 fills field 2, which has no name"),
        ("a.csv", "a,f\n0,\n1,\n", "'f' has no values"),
        ("a.csv", "0,,,\n1,1,1,1\n", "line 1, column 'x1'"),
        ("a.csv", "a,b,f\n", "no rows of data"),
        ("a.csv", "0\n1\n", "two columns or more"),
        ("a.csv", "0," * 25 + "1\n", "25 inputs are past the limit"),
        ("a.xlsx", "PK", "no readable .xlsx workbook"),
        ("a.doc", "text", "expected a file that ends in .pla"),
        ("a.v", "module m;", "is Verilog, which is not read; convert it with: yosys"),
        ("a.ods", "PK", "convert it with: soffice"),
        ("a.arff", "@relation r", "use learn"),
        ("a.pla", ".i 1\n.o 1\n.type fr\n1 1\n0 3\n", "line 5: espresso's manual reads"),
    ],
)
def test_faults_are_named(read, name, text, cause):
    with pytest.raises(InputError, match=f"{name}: .*{re.escape(cause)}"):
        read(name, text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "¬a", "µm", "é", "€"])
def test_names_survive_each_encoding(functions, name, encoding):
    assert functions("a.csv", f"{name},f\n0,1\n1,0\n".encode(encoding)) == {"f": (name, "10")}


@pytest.mark.parametrize("name", ["¬a∧b", "⊕", "≤0", "α", "名前"])
def test_symbols_are_not_taken_for_mojibake(functions, name):
    assert functions("a.csv", f"a,{name}\n0,1\n1,0\n") == {name: ("a", "10")}


@pytest.mark.parametrize(
    ("head", "cells"),
    [
        (".i 2\n.o 1\n.ilb EN# D # a comment\n", "EN# D"),
        ("a gate of 2 inputs\n.i 2\n.o 1\n.ilb p\n  q\n", "p q"),
        (".i 2\n.o 1\n.ilb x1 \\\n x2\n", "x1 x2"),
        (".i 2# two\n.o 1\n.ilb p\n", "p x1"),
    ],
)
def test_a_plas_names(functions, head, cells):
    assert functions("a.pla", head + "x1 1\n") == {"": (cells, "0011")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p cnf 900 2\n700 0\n-31 -900 0\n", ("x31 x700 x900", "00110010")),
        ("c ind 3 1 0\np cnf 3 2\n1 2 0\n-2 -3 0\n", ("x1 x3", "1101")),
        ("p cnf 3 2\nc p show 1 0\nc p show 3 0\n1 2 0\n-2 -3 0\n", ("x1 x3", "1101")),
        ("c index of 1 0\np cnf 2 1\n1 0\n", ("x1 x2", "0101")),
    ],
)
def test_a_cnfs_cells(functions, text, expected):
    assert functions("a.cnf", text) == {"": expected}


def test_two_formulas_in_a_text_file_are_not_run_together(cli, tmp_path):
    (tmp_path / "two.txt").write_text("a + b\nc + d\n")
    status, out, _ = cli("order", tmp_path / "two.txt")
    assert (status, out) == (2, "")
