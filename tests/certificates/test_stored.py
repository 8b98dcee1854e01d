"""The files in stored/ pin version 1 of the format. More may be added, but none may change."""

import json

import pytest

from certificates import checker
from certificates.meaning.formula import OPERATORS
from certificates.meaning.topology import MEASURES
from certificates.order.reductions import Merge, rewritten
from certificates.order.steps import Step
from certificates.weights.tree import Branch, Leaf, Parity
from tests import second_checker
from tests.paths import STORED

TEXTS = {path.name: path.read_text(encoding="utf-8") for path in sorted(STORED.glob("*.json"))}
STATEMENTS = dict(
    line.split(": ", 1)
    for line in (STORED / "statements.txt").read_text(encoding="utf-8").splitlines()
)


def of_kind(*kinds):
    return {
        name: data for name, text in TEXTS.items() if (data := json.loads(text))["kind"] in kinds
    }


def parts(value):
    yield value
    for part in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from parts(part)


def values_of(field, value):
    return {part[field] for part in parts(value) if isinstance(part, dict) and field in part}


@pytest.mark.parametrize("name", sorted({*TEXTS, *STATEMENTS}))
def test_each_proves_its_recorded_statement(name):
    verified = checker.verify_file(STORED / name)
    assert verified.text == STATEMENTS[name]
    assert checker.verify(verified.certificate) == verified


@pytest.mark.parametrize("name", of_kind("order", "agreement"))
def test_the_second_checker_accepts_each_and_refuses_a_stronger_claim(name):
    second_checker.check(TEXTS[name])
    data = json.loads(TEXTS[name])
    statement = data["statement"]
    if data["kind"] == "agreement":
        changes = [{"left": ["add", statement["left"], 1]}]
    else:
        changes = [
            {"lower": second_checker.integer(statement["lower"]) + 1},
            {"upper": statement["upper"] - 1},
        ]
    for change in changes:
        with pytest.raises(second_checker.Refused):
            second_checker.check(json.dumps(data | {"statement": statement | change}))


def test_every_kind_is_stored():
    assert {json.loads(text)["kind"] for text in TEXTS.values()} == set(checker.KINDS)


def test_every_rule_is_stored():
    assert values_of("rule", of_kind("order")) == {step.rule for step in Step.__subclasses__()}
    assert values_of("bound", of_kind("order")) == {"terms", "bernstein"}
    assert values_of("rule", of_kind("weights")) >= {
        Branch.rule,
        Leaf.rule,
        Parity.rule,
        "tallied",
    }


def test_every_operator_is_stored():
    lists = [part for part in parts(of_kind("agreement")) if isinstance(part, list) and part]
    heads = {part[0] for part in lists if isinstance(part[0], str)}
    assert heads >= {*OPERATORS, *MEASURES, "table", "integer"}
    assert set(second_checker.MEANINGS) == {*OPERATORS, *MEASURES, "table"}


@pytest.mark.parametrize(
    ("name", "evident", "drops"),
    [
        ("add-or", True, False),
        ("xor-and", True, False),
        ("bridges", True, False),
        ("loose", False, False),
        ("loose-blocks", False, False),
        ("dropping", False, True),
    ],
)
def test_every_sort_of_merge_is_stored(name, evident, drops):
    certificate = checker.verify_text(TEXTS[f"order-merge-{name}.json"]).certificate
    predicate, step = certificate.statement.predicate, certificate.proof.upper[0]
    assert isinstance(step, Merge)
    merged, seen = rewritten(predicate, step)
    assert (seen, merged.cells < predicate.cells) == (evident, drops)
