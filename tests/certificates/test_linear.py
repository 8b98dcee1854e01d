import random
from fractions import Fraction

import pytest
import z3

from certificates.checker import Certificate, verify
from certificates.costs import relations as costs
from certificates.errors import InputError, Rejected, TooLarge
from certificates.linear import Proof, Statement
from certificates.meaning.wording import abridge
from proofs.explanations.linear import explain
from smt.implications import formulas, linear_certificate


def certificate(premises, conclusions, multipliers, example=(), unknowns=("w", "v")):
    statement = Statement(unknowns, formulas(premises), formulas(conclusions))
    return Certificate(statement, Proof(multipliers, tuple(map(Fraction, example))))


CHAIN = ["w >= 1", "v > 2*w"]


def test_an_implication_and_a_contradiction_are_verified_and_worded():
    implied = verify(certificate(CHAIN, ["v > 2"], ((2, 1, 1),), (1, 3)))
    assert implied.text == "for all real w, v: [w >= 1; v > 2*w], which can hold, implies [v > 2]"
    assert explain(implied).headline == "The premises imply the conclusions."
    clash = verify(certificate(["w == v", "w > v"], [], ((-1, 1),)))
    assert clash.text == "no real w, v satisfy [w == v; w > v]"
    assert explain(clash).argument[0].rows[0][0] == -1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((CHAIN, ["v > 2"], (), (1, 3)), "expected 1 lists of multipliers, found 0"),
        ((CHAIN, ["v > 2"], ((2, 1),), (1, 3)), "expected 3 multipliers, found 2"),
        ((CHAIN, ["v > 2"], ((2, 1, 1, 0),), (1, 3)), "expected 3 multipliers, found 4"),
        ((CHAIN, ["v > 2"], ((2, 1, 1),), (1,)), "expected 2 values in the example"),
        ((CHAIN, ["v > 2"], ((1, 1, 1),), (1, 3)), "'w' does not cancel"),
        ((CHAIN, ["v > 2"], ((0, 0, 0),), (1, 3)), "0 >= 0, which is no contradiction"),
        ((CHAIN, ["v > 3"], ((2, 1, 1),), (1, 3)), "1 > 0, which is no contradiction"),
        ((CHAIN, ["v > 2", "v > 3"], ((2, 1, 1),) * 2, (1, 3)), "conclusion 2"),
        ((["w >= 1", "v >= 2*w"], ["v > 2"], ((2, 1, 1),), (1, 3)), "0 >= 0"),
        (
            (["w >= 0", "w >= 1"], [], ((-1, 1),)),
            "row 1 is an inequality, but its multiplier is -1",
        ),
        ((["w >= 0", "w <= 0", "v > 0"], [], ((1, 1, 0),)), "no contradiction"),
        (([], [], ((),)), "^the premises: .*no contradiction"),
        ((CHAIN, ["v > 2"], ((2, 1, 1),), (1, 2)), "the example breaks premise 2"),
        ((["w == 1"], ["w > 0"], ((1, 1),), (2, 0)), "the example breaks premise 1"),
        ((["w > 0", "w < 0"], ["v > 5"], ((1, 1, 0),), (1, 0)), "the example breaks premise 2"),
        (([f"w >= {2**64}", f"w <= {2**64}"], [], ((1, 1),)), "no contradiction"),
    ],
)
def test_a_broken_proof_is_rejected(arguments, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate(*arguments))


@pytest.mark.parametrize(
    ("premises", "conclusions", "unknowns", "reason"),
    [
        (["w*v > 0"], [], ("w", "v"), "a product with integers"),
        (["w**2 < 0"], [], ("w",), "a product with integers"),
        ([("lt", ("add",), 0)], [], (), "expected a sum"),
        ([("lt", ("mul",), 0)], [], (), "expected a sum"),
        (["w != 0"], [], ("w",), "expected a relation"),
        ([("ge", "w", 0, 0)], [], ("w",), "expected a relation"),
        ([5], [], ("w",), "expected a relation"),
        ([("ge", "w")], [], ("w",), "expected a relation"),
        (["w > 0"], ["w == 1"], ("w",), "state an equation as two"),
        (["u > 0"], [], ("w",), "not among the unknowns"),
        (["w > 0"], [], ("w", "w"), "two unknowns have one name"),
        ([("gt", "", 0)], [], ("",), "printable text"),
    ],
)
def test_a_malformed_statement_is_an_error(premises, conclusions, unknowns, reason):
    with pytest.raises(InputError, match=reason):
        verify(certificate(premises, conclusions, ((1,),), unknowns=unknowns))


BIG = 1 << 60_000
NAMES = tuple(f"w{i}" for i in range(2000))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([("gt", "w", BIG * BIG)], [], ((1,),)), "bits in a constant"),
        (([("gt", ("mul", BIG, BIG, "w"), 0)], [], ((1,),)), "bits in a coefficient"),
        (([("gt", ("mul", BIG, ("add", "w", "v")), 0)], [], ((1,),)), "a multiple of a sum"),
        (([("gt", "w", 0)] * 3000, [("gt", "w", 0)] * 3000, ()), "multipliers"),
        (([("gt", ("add", *NAMES), 0)], [], ((1 << 2**25,),), (), NAMES), "work to sum the rows"),
        ((["w > 0"], ["w > 0"], ((1, 1),), (BIG * BIG, 0)), "bits in the example"),
        (
            ([("gt", "w", -BIG)] * 6000, ["w >= w"], ((0,) * 6000 + (1,),), (BIG, 0)),
            "work to try the example",
        ),
        (([], [], ((),), (), tuple(f"w{i}" for i in range(40_000))), "unknowns"),
        (([("gt", ("add", *NAMES), 0)] * 600, [], (), (), NAMES), "parts of the relations"),
    ],
)
def test_long_work_is_refused(arguments, reason):
    with pytest.raises(TooLarge, match=reason):
        verify(certificate(*arguments))


def test_the_search_and_the_checker_agree_with_z3_on_random_systems():
    draw, (w, v), outcomes = random.Random(1), z3.Reals("w v"), set()
    for _ in range(60):
        rows = [
            ([draw.randint(-2, 2) for _ in "wv1"], draw.choice(["eq", "ge", "gt", "le", "lt"]))
            for _ in range(4)
        ]
        premises = [
            (sense, ("add", ("mul", a, "w"), ("mul", b, "v")), c) for (a, b, c), sense in rows
        ]
        solver = z3.Solver()
        solver.add([getattr(a * w + b * v, f"__{sense}__")(c) for (a, b, c), sense in rows])
        outcomes.add(feasible := solver.check() == z3.sat)
        if feasible:
            with pytest.raises(Rejected, match="found no contradiction"):
                linear_certificate(premises)
            guess = certificate(premises, [], (tuple(draw.randint(-1, 2) for _ in rows),))
            with pytest.raises(Rejected):
                verify(guess)
        else:
            found = linear_certificate(premises)
            assert verify(found).certificate == found
    assert outcomes == {True, False}


def test_the_wording_without_premises_and_of_many():
    alone = verify(certificate([], [("gt", 1, 0)], ((1,),), unknowns=()))
    assert alone.text == "for all real (no unknowns): [1 > 0]"
    many = verify(certificate(["w > w"] * 60, [], ((1,) * 60,)))
    assert many.text == f"no real w, v satisfy [{abridge('; '.join(['w > w'] * 60), 400)}]"
    assert "sha256" in many.text


def test_each_premise_is_measured_once(monkeypatch):
    """Measuring a long premise for each conclusion would take long before the refusal."""
    measured = []
    monkeypatch.setattr(costs, "row_size", lambda row: measured.append(row) or 2**26)
    with pytest.raises(TooLarge, match="work to sum the rows"):
        verify(certificate(CHAIN, ["v > 2"] * 10, ((2, 1, 1),) * 10, (1, 3)))
    assert len(measured) == 12


def test_the_denial_of_a_weak_inequality_is_strict():
    assert verify(certificate(["w >= 1"], ["2*w >= 2"], ((2, 1),), (1, 0))).text.endswith(
        "implies [2*w >= 2]"
    )


def test_long_conclusions_are_abridged():
    proof = ((2, 1, 1),) * 99
    text = verify(certificate(CHAIN, ["v > 2"] * 99, proof, (1, 3))).text
    assert text.endswith(f"[{abridge('; '.join(['v > 2'] * 99), 400)}]")
