"""The claims on what machines can represent: their values, and that they can fail."""

from dataclasses import replace
from fractions import Fraction
from importlib import import_module

import pytest

import proofs
from certificates.checker import verify
from certificates.errors import Rejected
from certificates.order.reductions import Restriction
from proofs.checking import claim
from proofs.claims import stratification_growth, thm5_1
from symbolic.constructions import stratification, topology
from symbolic.constructions.masks import Machine
from tests.proofs.claims.checked import findings

# The findings that are not proved by a certificate.
OTHERWISE = {
    "thm1_5_1": {},
    "thm2_3": {"mask_average": "refuted certificate"},
    "thm5_4_1": {},
    "thm5_1": {"rectangles": "refuted certificate"},
    "thm5_8_1": {},
    "thm5_9": {
        "theorem": "unchecked cited",
        "empty": "refuted certificate",
        "natural": "refuted certificate",
    },
    "spectra": {"half_turns": "proved tested", "triples": "proved tested"},
    "circle": {},
    "context": {"square_order_2": "unchecked cited"},
    "stratification": {"printed": "refuted certificate", "least_weights": "proved tested"},
    "stratification_growth": {"printed": "refuted certificate"},
    "translates": {"dilations": "unchecked cited"},
    "diameter_limited": {},
    "robots": {
        "positions": "proved tested",
        "pebble": "proved tested",
        "no_pebble": "unchecked cited",
    },
    "thm10_4_1": {"printed": "refuted certificate"},
    "bounded_fan_in": {},
    "gamba": {"low_order": "refuted certificate"},
}


@pytest.mark.parametrize("id", OTHERWISE)
def test_verdicts_and_evidence(id):
    outcomes = {name: f"{f.verdict} {f.evidence}" for name, f in findings(id).items()}
    unusual = {name: how for name, how in outcomes.items() if how != "proved certificate"}
    assert unusual == OTHERWISE[id]
    assert bool(claim(id).erratum) == any(how.startswith("refuted") for how in outcomes.values())


@pytest.mark.parametrize("id", OTHERWISE)
def test_the_least_sizes_give_the_same_findings(id):
    least = {name: size.least for name, size in claim(id).sizes.items()}
    assert list(findings(id, **least)) == list(findings(id))


@pytest.mark.parametrize(
    ("id", "name", "ending"),
    [
        ("thm5_4_1", "lower_bound", "= 4"),
        ("thm5_1", "tight", "[connected(X)] on grid X=7x9 >= 4"),
        ("thm5_1", "square", "[connected(X)] on grid X=4x4 = 3"),
        ("thm5_1", "strip", "[connected(X)] on grid X=16x1 <= 2"),
        ("thm5_1", "empty", "[connected(X) and X > 0] on grid X=3x1 = 2"),
        ("thm5_8_1", "needed", "[euler(X) >= 3] on grid X=5x3 = 4"),
        ("circle", "machine", "X=4x4 <= 4"),
        ("circle", "small", "X=4x4 = 3"),
        ("circle", "needed", "X=5x5 >= 4"),
        ("context", "row", "X=4x4 = 2"),
        ("context", "row_in_context", "X=64x4 >= 4"),
        ("context", "square_in_context", "X=11x3 >= 3"),
        ("spectra", "confused", "X=4x4 >= 3"),
        ("stratification", "repaired", "<= 4"),
        ("translates", "fixed", "X=4x4 = 2"),
        ("translates", "lines", "<= 4"),
        ("diameter_limited", "ends", "on cells left, right = 2"),
        ("thm10_4_1", "window", "X=14x1 <= 2"),
        ("bounded_fan_in", "tight", "= 4"),
        ("gamba", "low_order", "t=16 = 16"),
        ("gamba", "two_units", "c=12 = 3"),
    ],
)
def test_what_the_checker_proved(id, name, ending):
    assert findings(id)[name].verified[-1].text.endswith(ending)


def test_the_numbers_in_the_errata():
    assert list(stratification_growth.weights(4).values()) == [1, 10, 195, 5360]
    assert "for d = 19..24" in findings("stratification_growth")["values"].statement
    assert len(findings("spectra")["confused"].verified) == 6


def test_connectedness_on_the_400x21_grid():
    (verified,) = findings("thm5_1", m=10)["grid"].verified
    assert verified.text == "the order of [connected(X)] on grid X=400x21 >= 10"
    assert [step.rule for step in verified.certificate.proof.lower] == [
        "restriction",
        "merge",
        "curve",
    ]


def test_the_reduction_is_not_assumed():
    """With a filled row cut in two, the cells of the box under it are no longer interchangeable."""
    good = thm5_1.lower_bound(1)
    step, *rest = good.proof.lower
    cut = Restriction(step.retina, (1, 0, *step.values[2:]))
    with pytest.raises(Rejected, match="merge"):
        verify(replace(good, proof=replace(good.proof, lower=(cut, *rest))))


def lighter(make):
    """The construction, with its constant term too low by one."""
    return lambda *arguments: Machine([*make(*arguments).weights.items(), ([], -1)])


def without_top_masks(make):
    def broken(*arguments):
        machine = make(*arguments)
        return Machine(term for term in machine.weights.items() if len(term[0]) < machine.order)

    return broken


def hasty(robot):
    """It steps over every gap without following the boundary."""
    done = ("east", ("black",))
    return replace(
        robot,
        program=lambda state, sight: done if state == ("gap",) else robot.program(state, sight),
    )


@pytest.mark.parametrize(
    ("id", "name", "damage", "reason"),
    [
        ("thm1_5_1", "to_masks", without_top_masks, "the polynomial"),
        (
            "thm1_5_1",
            "moebius",
            lambda make: lambda values: abs(make(values)),
            "the two sides differ",
        ),
        ("thm2_3", "average", lambda _: lambda machine, *moves: machine, "the two sides differ"),
        ("thm5_4_1", "restrict", without_top_masks, "the polynomial"),
        (
            "thm5_1",
            "box_curve",
            lambda make: lambda m: replace(make(m), length=2),
            "it proves 1, but 3 is claimed",
        ),
        (
            "thm5_8_1",
            "euler_sum",
            lambda _: lambda *a: topology.euler_sum(*a)[:-1],
            "the two sides differ",
        ),
        ("thm5_9", "EIGHT", lambda _: "####/#..#/####", "the two sides differ"),
        ("spectra", "spectrum", lambda make: lambda piece, _: make(piece, 1), "step 1 (dual)"),
        ("circle", "circle_machine", lighter, "the polynomial rejects"),
        ("context", "stratify", without_top_masks, "the polynomial"),
        (
            "translates",
            "stratify",
            lambda make: lambda strata: make(list(strata)[::-1]),
            "the polynomial rejects",
        ),
        (
            "stratification",
            "least_weights",
            lambda make: lambda n: [*make(n)[:-1], 502],
            "the polynomial",
        ),
        (
            "stratification",
            "least_weights",
            lambda make: lambda n: [*make(n)[:-1], 504],
            "1 of 8 cases fail",
        ),
        ("stratification", "squared_factorial", lambda _: lambda d: 2**d, "the two sides differ"),
        (
            "stratification_growth",
            "weights",
            lambda make: lambda d: make(d) | {3: 196},
            "the two sides differ",
        ),
        ("diameter_limited", "ladder", lambda make: lambda *a: make(*a)[:3], "has weight"),
        ("robots", "TWO_POSITIONS", hasty, "cases fail"),
        ("robots", "ONE_PEBBLE", hasty, "cases fail"),
        ("thm10_4_1", "tilt", lambda make: lambda n: -make(n), "example"),
        ("thm10_4_1", "STEEP", lambda _: 1, "found no proof"),
        ("thm10_4_1", "MIRRORED", lambda _: (0, 1, 2), "found no contradiction"),
        ("bounded_fan_in", "expand", without_top_masks, "the polynomial"),
        ("gamba", "alternating", lambda make: lambda n: make(n - 1), "the two sides differ"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_broken_construction_fails_its_claim(id, name, damage, reason, monkeypatch):
    module = import_module(f"proofs.claims.{id}")
    monkeypatch.setattr(module, name, damage(getattr(module, name)))
    assert reason in proofs.check(id).error


@pytest.mark.usefixtures("in_process")
def test_the_printed_symmetry_machine_is_not_accepted_as_the_repaired_one(monkeypatch):
    def printed(cells, *weights, offset=None):
        return stratification.symmetry_machine(cells, *weights, offset=Fraction(-1, 2))

    monkeypatch.setattr("proofs.claims.stratification.symmetry_machine", printed)
    assert "the polynomial rejects figure {x0}" in proofs.check("stratification").error
