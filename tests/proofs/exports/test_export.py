"""The export command, and its SMT-LIB and LP files as other solvers read them."""

import json
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from math import prod

import cvc5
import numpy as np
import pytest
import z3
from highspy import Highs, HighsModelStatus, HighsStatus

import proofs
from certificates.checker import Certificate, verify
from certificates.errors import InputError, Rejected, TooLarge
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Curve, Dual
from certificates.order.statement import Proof, Statement, Trivial
from certificates.order.upper import Comparison, Perceptron, Roots
from proofs.exports.flattening import plain_dual, plain_polynomial
from proofs.exports.programs import checked_rows, program, program_smt
from proofs.exports.smtlib import smtlib
from symbolic.language.formulas import parse
from symbolic.language.tables import from_signs
from symbolic.language.text import read
from tests.proofs.exports.cases import IDENTITIES, NAME, RULES, certified, merge

SOPLEX = [
    "soplex",
    "--readmode=1",
    "--solvemode=2",
    "--int:syncmode=1",
    "--int:checkmode=2",
    "-f0",
    "-o0",
]


def smt_answers(text):
    """What Z3 and cvc5 answer, with the stated status removed so that neither can lean on it."""
    text = re.sub(r"\(set-info :status \w+\)", "", text)
    context, solver = z3.Context(), cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser, said = cvc5.InputParser(solver), ""
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "export")
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return {z3.Z3_eval_smtlib2_string(context.ref(), text).strip(), said.strip()}


def lp_answers(path):
    soplex, qsopt = (
        subprocess.run(
            [*command, path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=60,
        ).stdout
        for command in (SOPLEX, ["esolver", "-L"])
    )
    words = {
        "optimal": "feasible",
        "infeasible": "infeasible",
        "Solved Exactly": "feasible",
        "Is Infeasible": "infeasible",
    }
    return {
        words[re.search(r"problem is solved \[(\w+)\]", soplex)[1]],
        words[re.search(r"Problem (Solved Exactly|Is Infeasible)", qsopt)[1]],
    }


@pytest.mark.parametrize("name", RULES)
def test_every_rule_flattens_to_plain_witnesses(name):
    certificate = RULES[name].verified.certificate
    predicate, lower, upper = certificate.statement.predicate, RULES[name].lower, RULES[name].upper
    if lower:
        weights = plain_dual(predicate, certificate.proof.lower, lower)
        plain = Dual(predicate.box.numbers(list(weights)), tuple(weights.values()))
        assert verify(
            Certificate(Statement(predicate, lower, predicate.cells), Proof(lower=(plain,)))
        )
    if certificate.proof.upper != (Trivial(),) and predicate.box.count < 1000:
        terms = plain_polynomial(predicate, certificate.proof.upper)
        assert max(map(sum, terms), default=0) <= upper
        for point, sign in zip(
            predicate.box.points(range(predicate.box.count)).tolist(), predicate.table, strict=True
        ):
            value = sum(weight * prod(map(pow, point, term)) for term, weight in terms.items())
            assert not sign or (value >= 0) == (sign > 0)


@pytest.mark.parametrize("name", RULES | IDENTITIES)
def test_solvers_confirm_every_rule_and_operator(name):
    assert smt_answers(smtlib((RULES | IDENTITIES)[name].verified)) == {"unsat"}


def random_predicate(seed):
    chance = random.Random(seed)
    if seed % 4 < 2:
        choices = (1, -1, 0) if seed % 4 else (1, -1)
        return from_signs(np.array([1, *chance.choices(choices, k=2 ** chance.randint(1, 5) - 1)]))

    def formula(depth):
        if not depth:
            return chance.choice(["a", "b", "x", "a", "b", "(-2)", "3"])
        forms = ["+", "-", "*", "&", "|", "^", "<", "<=", "==", "!=", "and", "or"]
        forms = [f"({{}} {symbol} {{}})" for symbol in forms] + [
            "min({}, {})",
            "(abs({}) % 3)",
            "({} // -2)",
        ]
        return chance.choice(forms).format(formula(depth - 1), formula(depth - 1))

    blocks = {"a": Block("a", chance.randint(1, 4)), "b": Block("b", chance.randint(1, 3))}
    test = parse(f"({formula(3)} + a + b) % 3 > x", blocks, {})
    given = parse(f"a + b == 0 or {formula(2)} > 0", blocks, {}) if seed % 4 == 3 else 1
    return Predicate((*blocks.values(), Block("x")), test, given)


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_solvers_agree_on_random_predicates(first, tmp_path):
    """With our witnesses, and again without: the two linear programs give the order alone."""
    out, orders, partial = tmp_path / "x.smt2", set(), 0
    for seed in range(first, first + 50):
        result = proofs.order(random_predicate(seed))
        orders.add(result.order)
        partial += not result.predicate.table.all()
        for degree, status in ((None, "unsat"), (result.order - 1, "unsat"), (result.order, "sat")):
            if degree != -1:
                assert proofs.export(result, out, degree).expected == status
                assert f"(set-info :status {status})" in out.read_text()
                assert smt_answers(out.read_text()) == {status}, (seed, degree)
    assert partial >= 10
    assert orders >= {1, 2, 3}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(define-fun w0 () Int (- 1))", "(define-fun w0 () Int (- 2))"),
        ("(+ (- 1) (* t1 1))", "(+ 0 (* t1 1))"),
        ("(xor1 t0 t1)", "(xor1 t0 t0)"),
        ("(t2 Int)) Bool true)", "(t2 Int)) Bool (> t0 0))"),
    ],
    ids=["dual weight", "polynomial's weight", "formula", "promise"],
)
def test_solvers_refute_a_spoiled_file(old, new):
    text = smtlib(RULES["names"].verified)
    assert text.count(old) == 1
    assert smt_answers(text.replace(old, new)) == {"sat"}


@pytest.mark.parametrize(
    ("source", "given", "order"),
    [
        ("parity(54)", "", 54),
        ("two_majorities(6)", "", 2),
        ("connectedness(3, 3)", "", 3),
        ("0x6996", "", 4),
        ("x ^ y", "not (x and y)", 1),
    ],
)
@pytest.mark.needs("soplex", "esolver")
def test_exact_solvers_decide_both_programs(source, given, order, tmp_path):
    result = proofs.order(source, given=given)
    assert proofs.export(result, tmp_path / "x.lp").degree == order - 1
    assert lp_answers(tmp_path / "x.lp") == {"infeasible"}
    assert proofs.export(result, tmp_path / "x.lp", order).expected == "feasible"
    assert lp_answers(tmp_path / "x.lp") == {"feasible"}
    assert max(map(len, (tmp_path / "x.lp").read_text().splitlines())) < 255


@pytest.mark.parametrize(
    ("degree", "status"), [(2, HighsModelStatus.kInfeasible), (3, HighsModelStatus.kOptimal)]
)
def test_highs_reads_the_program(degree, status, tmp_path):
    (tmp_path / "x.lp").write_text(program(read("connectedness(3, 3)"), degree))
    highs = Highs()
    highs.readModel(str(tmp_path / "x.lp"))
    highs.run()
    assert highs.getModelStatus() == status


@pytest.mark.parametrize(
    ("source", "sizes", "degree"),
    [
        ("parity(54)", "", 53),
        ("parity(54)", "", 54),
        ("t % 7 == 0", "t=3000", 6),
        ("a > b", "a=60,b=1", 30),
    ],
)
def test_highs_reads_long_coefficients_exactly(source, sizes, degree, tmp_path):
    """Solve the rows that define the further unknowns, in integers: the others are then ours."""
    predicate = read(source, sizes)
    rows = checked_rows(predicate, degree)
    assert abs(rows).max() >= 10**15
    (tmp_path / "x.lp").write_text(program(predicate, degree))
    highs = Highs()
    assert highs.readModel(str(tmp_path / "x.lp")) == HighsStatus.kOk
    model = highs.getLp()
    matrix, names = model.a_matrix_, model.col_names_
    starts, indices, values = matrix.start_, matrix.index_, matrix.value_
    entries = np.zeros((model.num_row_, model.num_col_), object)
    multiples = np.zeros((model.num_col_, rows.shape[1]), object)
    for j, name in enumerate(names):
        column, _, power = name[1:].partition("_")
        multiples[j, int(column)] = 10 ** (6 * int(power or 0))
        for place in range(starts[j], starts[j + 1]):
            entries[indices[place], j] = int(values[place])
    products = entries @ multiples
    assert (products[: len(rows)] == rows).all()
    assert not products[len(rows) :].any()
    assert len(products) - len(rows) == len(names) - rows.shape[1]


def test_lines_stay_short_however_long_the_coefficients():
    """The entries of the last row have up to 359 digits."""
    text = program(read("t % 2", "t=1200", "t < 3 or t == 1200"), 600)
    assert max(map(len, text.splitlines())) < 255


def test_exports_in_threads_are_the_serial_ones(tmp_path):
    def exported(job):
        number, suffix = job
        return proofs.export(RULES["promise"], tmp_path / f"{number}{suffix}").path.read_bytes()

    jobs = list(enumerate([".lp", ".smt2", ".lean"] * 4))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(exported, jobs)) == [exported((99, suffix)) for _, suffix in jobs]


def test_programs_are_reduced_by_symmetry():
    """Of the 5 * 5 * 5 points, those with a >= b remain; of the terms 1, a, b, c, three."""
    text = program(read("two_majorities(4)"), 1)
    assert (text.count(">= 1"), text.count(" free")) == (75, 3)
    assert program_smt(read("two_majorities(4)"), 1).count("(assert") == 75


@pytest.mark.needs("soplex", "esolver")
def test_programs_of_one_sided_certificates(tmp_path):
    written = proofs.export(RULES["cover"], tmp_path / "x.lp")
    assert (written.degree, written.expected) == (0, "unknown")
    assert proofs.export(proofs.order("x or not x"), tmp_path / "x.lp").expected == "feasible"
    assert lp_answers(tmp_path / "x.lp") == {"feasible"}


@pytest.mark.parametrize(("suffix", "mark"), [(".lean", "--"), (".smt2", ";"), (".lp", "\\")])
@pytest.mark.needs("soplex", "esolver")
def test_names_stay_in_comments(suffix, mark, tmp_path):
    path = proofs.export(RULES["names"], tmp_path / f"x{suffix}").path
    lines = [
        line
        for line in path.read_text(encoding="utf-8").splitlines()
        if "exit" in line or "End:" in line
    ]
    assert NAME[:10] in "".join(lines)
    assert all(line.startswith(mark) and line.isascii() for line in lines)
    if suffix == ".lp":
        assert lp_answers(path) == {"infeasible"}


def too_large():
    cells = [f"x{i}" for i in range(30)]
    parity, wide = read("^".join(cells)), read("a > 0 and b >= 0", "a=10**4,b=1000")
    many = Predicate(tuple(Block(f"x{i}") for i in range(600)), ("gt", "x0", 0))
    above = certified(wide, 0, 1, (), (Perceptron((0, 1), (-1, 1)),))
    long = certified(read("0 < t < 9", "t=50000"), 0, 2, (), (Roots(-1, (0, 8)),))
    return [
        (certified(parity, 30, 30, (merge(t=cells), Curve(("t",), 30))), ".lean .smt2", "16,384"),
        (certified(read("parity(600)"), 600, 600, (Curve(("t",), 600),)), ".lean .smt2", "512"),
        (certified(many, 1, 1, (Dual((0, 1), (-1, 1)),), (Comparison(),)), ".lean .smt2", "512"),
        (above, ".lean", "262,144"),
        (above, ".smt2", "16,777,216"),
        (long, ".lean", "1,500,000,000"),
        (RULES["huge blocks"], ".lp", "67,108,864"),
    ]


def test_limits_are_named_and_nothing_is_written(tmp_path):
    for result, suffixes, limit in too_large():
        for suffix in suffixes.split():
            with pytest.raises(
                TooLarge, match=f"cannot export to {suffix}: .* past the limit of {limit}(;|$)"
            ):
                proofs.export(result, tmp_path / f"x{suffix}")
    assert not list(tmp_path.iterdir())


def test_command(tmp_path, cli):
    RULES["promise"].save(source := tmp_path / "x.json")
    status, said, _ = cli("export", source, "--out", tmp_path / "new" / "x.LP")
    assert status == 0
    assert RULES["promise"].statement in said
    assert "order <= 0" in said
    assert "expected  infeasible" in said
    status, said, _ = cli("export", source, "--out", tmp_path / "x.smt2", "--degree", 1, "--json")
    assert status == 0
    assert json.loads(said) == {
        "path": str(tmp_path / "x.smt2"),
        "statement": RULES["promise"].statement,
        "expected": "sat",
        "degree": 1,
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("x.json --out x.txt", "ends in .lean, .smt2 or .lp"),
        ("x.json --out x.lean --degree 1", "written as .lp or .smt2"),
        ("x.json --out x.lp --degree 3", "from 0 to 2, found 3"),
        ("x.json --out x.lp --degree -1", "from 0 to 2, found -1"),
        ("absent.json --out x.lp", "absent.json: No such file"),
        ("x.lp --out x.lp", "would overwrite the certificate"),
        ("x.json --out x.json/x.lp", "cannot write"),
    ],
)
def test_bad_input(words, message, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    for name in ("x.json", "x.lp"):
        RULES["promise"].save(name)
    status, _, complaint = cli("export", *words.split())
    assert status == 2
    assert message in complaint
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(
        ("x.json", "x.lp"), (tmp_path / "x.json").read_text()
    )


def test_a_false_certificate_is_not_exported(tmp_path):
    RULES["promise"].save(source := tmp_path / "x.json")
    source.write_text(source.read_text().replace('"lower":1,"upper":1', '"lower":2,"upper":2'))
    with pytest.raises(Rejected, match="lower bound"):
        proofs.export(source, tmp_path / "x.lp")
    assert not (tmp_path / "x.lp").exists()


def test_other_kinds_are_refused(tmp_path):
    with pytest.raises(InputError, match="only a certificate of an order .* kind 'weights'"):
        proofs.export(proofs.weights("x and y"), tmp_path / "x.lean")
