"""Lean accepts the exports, and rejects them when spoiled. These tests need Lean 4."""

import random
import re

import pytest

import proofs
from certificates.errors import Rejected
from proofs.exports.lean import instance, prelude
from proofs.lean import toolchain
from proofs.lean.audit import STANDARD_AXIOMS
from tests.proofs.exports.cases import IDENTITIES, RULES

pytestmark = pytest.mark.needs("lean")

TABLE = f"0x{random.Random(12).getrandbits(2**12):01024x}"


def own_part(result, namespace="Export"):
    return instance(
        result.verified.certificate.statement, result.verified.certificate.proof, namespace
    )


def theorems(messages):
    """The theorems whose axioms Lean printed. All are standard, and Lean said nothing else."""
    reports = [
        re.fullmatch(r"'(.*)' depends on axioms: \[(.*)\]\s*", message.text, re.DOTALL)
        for message in messages
    ]
    assert all(reports), messages
    assert {axiom.strip() for report in reports for axiom in report[2].split(",")} <= set(
        STANDARD_AXIOMS
    )
    return [report[1] for report in reports]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Runs Lean on what follows the prelude, which is compiled once."""
    folder, lean = tmp_path_factory.mktemp("lean"), toolchain.find()
    (folder / "Prelude.lean").write_text(prelude(), encoding="utf-8")
    toolchain.run(lean, folder / "Prelude.lean", output=folder / "Prelude.olean")

    def run(text):
        (folder / "Own.lean").write_text(f"import Prelude\n{text}", encoding="utf-8")
        return theorems(toolchain.run(lean, folder / "Own.lean", [folder]))

    return run


def test_the_file_stands_alone(tmp_path):
    path = proofs.export(RULES["names"], tmp_path / "Names.lean").path
    text = path.read_text(encoding="utf-8")
    assert text.endswith(prelude() + "\n" + own_part(RULES["names"]))
    assert not re.search(r"^import|\bsorry\b|native_decide|\baxiom\b", text, re.MULTILINE)
    assert theorems(toolchain.run(toolchain.find(), path)) == ["Export.order"]


@pytest.mark.parametrize("cases", [RULES, IDENTITIES], ids=["rules", "operators"])
def test_every_rule_and_operator(cases, check):
    names = [f"case_{re.sub('[^a-z0-9]+', '_', name)}" for name in cases]
    assert check("".join(map(own_part, cases.values(), names))) == [
        f"{name}.order" for name in names
    ]


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("merge", "HasOrder (formula.holds sizes) 2"),
        (
            "restriction",
            "OrderAtLeast (formula.holds sizes) 2 ∧ OrderAtMost (formula.holds sizes) 19",
        ),
        ("promise", "OrderAtLeastGiven (promise.holds sizes) (formula.holds sizes) 1 ∧"),
    ],
)
def test_the_theorem_states_the_certified_bounds(name, claim):
    assert f"theorem order : {claim}" in " ".join(own_part(RULES[name]).split())


@pytest.mark.parametrize(
    ("source", "sizes"),
    [
        ("(x ^ y) or (a > c and z)", "a=3,c=4"),
        ("two_majorities(12)", ""),
        ("connectedness(4, 4)", ""),
        pytest.param(TABLE, "", marks=pytest.mark.slow, id="12 cells"),
    ],
)
def test_accepted_as_written_and_rejected_with_one_weight_spoiled(source, sizes, check):
    text = own_part(proofs.order(source, sizes=sizes))
    assert check(text) == ["Export.order"]
    # The other bound is left out of each spoiled file: it would only repeat its work.
    head, rest = text.split("noncomputable def polynomial")
    upper, lower = rest.split("/-! # The theorem")[0].split("-- Pairs")
    # The lanes are widened to hold the new weight, so that only a wrong sign can be the cause.
    spoiled = [
        "noncomputable def polynomial"
        + re.sub(r"\(term\s+\(?-?\d+\)?\)", f"(term {10**15})", upper, count=1).replace(
            "top := ", "top := 30 + "
        ),
        "--" + re.sub(r",(\d+)\)", lambda weight: f",{int(weight[1]) + 1})", lower, count=1),
    ]
    for part in spoiled:
        with pytest.raises(Rejected, match="(?s)(represents|balanced) .*is false"):
            check(head + part)


@pytest.mark.parametrize(
    ("name", "changes", "failing"),
    [
        ("names", {"apply .xor": "apply .bitor"}, "represents"),
        ("names", {"top := 3": "top := 1"}, "represents"),
        ("names", {"sizes) 2": "sizes) 1"}, "represents"),
        ("restriction", {"sizes) 2": "sizes) 3", "d := 1": "d := 2"}, "balanced"),
        ("restriction", {"apply .eq (block 2)": "apply .ne (block 2)"}, "allAre"),
        (
            "restriction",
            {"promise : Formula := number 1": "promise : Formula := block 0"},
            "allAre",
        ),
        ("trivial", {"sizes) 2": "sizes) 1"}, "sum"),
        ("huge blocks", {"sizes) 2": "sizes) 1"}, "comparison"),
    ],
)
def test_a_changed_statement_is_rejected(name, changes, failing, check):
    text = own_part(RULES[name])
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    with pytest.raises(Rejected, match=f"(?s){failing}.*is false"):
        check(text)
