"""The claims on learning and those of the slides: their values, and that they can fail."""

from dataclasses import replace
from importlib import import_module

import pytest

from certificates.checker import verify
from certificates.errors import Rejected
from proofs import checking, reports
from proofs.claims import cycling
from symbolic.constructions.learning_rule import reachable, train
from tests.proofs.claims.checked import findings

REFUTED = {
    "thm10_1": [],
    "thm11_1": ["any_margin", "any_start", "any_sampling"],
    "cycling": [],
    "parity_learning": [],
    "gates": [],
    "xor": [],
    "convex_regions": [],
    "sigmoid_posterior": ["any_gaussians", "any_bits"],
    "basis_functions": [],
    "gradient_descent": ["flat_is_minimum", "closest"],
    "single_minimum": ["sigmoid"],
    "error_count": [],
    "flat_error": [],
    "delta_rule": [],
    "worked_epochs": [],
}


@pytest.mark.parametrize("id", REFUTED)
def test_verdicts_are_the_same_at_other_sizes(id):
    usual = checking.check(id)
    assert usual.error == ""
    refuted = [finding for finding in usual.results if finding.verdict == "refuted"]
    assert [finding.name for finding in refuted] == REFUTED[id]
    assert all(finding.verified for finding in refuted)
    assert usual.claim.erratum or not refuted
    assert usual.results[-1].verdict == "proved"
    assert usual.claim.title in reports.render(reports.describe(usual), "markdown")
    verdicts = [(finding.name, finding.verdict) for finding in usual.results]
    least = {name: size.least for name, size in usual.claim.sizes.items()}
    larger = {name: size.default + 1 for name, size in usual.claim.sizes.items()}
    for sizes in (least, larger):
        assert [(name, f.verdict) for name, f in findings(id, **sizes).items()] == verdicts


@pytest.mark.parametrize(
    ("id", "sizes", "text"),
    [
        ("thm10_1", {"n": 5}, "b1 >= 1; -b2 >= 2; b3 >= 4; -b4 >= 8; b5 >= 16"),
        ("cycling", {}, "a set of 53 vectors"),
        ("parity_learning", {"n": 5}, "3, 17, 115, 817, 5977 updates"),
        ("parity_learning", {"n": 3}, "c7 >= 63"),
        ("xor", {}, "14 are linearly separable; 0b0110 and 0b1001"),
        ("worked_epochs", {}, "1 update, to (13/10, -3/5)"),
    ],
)
def test_values(id, sizes, text):
    results = findings(id, **sizes).values()
    statements = [finding.statement for finding in results]
    certified = [verified.text for finding in results for verified in finding.verified]
    assert any(text in sentence for sentence in statements + certified)


def overshooting(*arguments, **options):
    run = train(*arguments, **options)
    return replace(run, weights=(run.weights[0] + 1, *run.weights[1:]))


def skipping(*arguments, **options):
    run = train(*arguments, **options)
    return replace(run, trace=run.trace[1:], updates=run.updates - 1)


@pytest.mark.parametrize(
    ("id", "name", "broken"),
    [
        ("thm10_1", "least", lambda size: (-2) ** size // 4),
        (
            "thm10_1",
            "large",
            lambda name, size: ("ge", ("mul", (-1) ** (size - 1), name), 2 ** (size - 1) + 1),
        ),
        ("thm11_1", "train", overshooting),
        ("thm11_1", "SEPARATOR", (1, 0, 1)),
        ("cycling", "train", skipping),
        ("cycling", "reachable", lambda *data: frozenset(sorted(reachable(*data))[1:])),
        ("parity_learning", "label", lambda figure: 1 if figure & 1 else -1),
        ("gates", "GATES", {"x and y": (-1, 1, 1)}),
        ("gates", "EXERCISE", {"x and y": (-2, 1, 1)}),
        ("basis_functions", "WEIGHTS", (-1, 1, 1, -1)),
        ("gradient_descent", "VALLEYS", "3*{0}**4 + 8*{0}**3 - 18*{0}**2"),
        ("single_minimum", "EXAMPLES", ((1, 0), (3, 1), (4, 0))),
        ("error_count", "CASES", ((0, 0), (0, 1))),
        ("worked_epochs", "train", skipping),
        ("worked_epochs", "LABELS", (-1, 1)),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_broken_construction_fails_its_claim(monkeypatch, id, name, broken):
    monkeypatch.setattr(import_module(f"proofs.claims.{id}"), name, broken)
    assert checking.status(checking.check(id)) == 1


def test_a_trap_without_zero_is_rejected():
    states = reachable([(1, 0, 0), (1, 1, 0), (1, 0, 1), (1, 1, 1)], [-1, 1, 1, -1])
    with pytest.raises(Rejected, match="differ"):
        verify(cycling.closed(states - {(0, 0, 0)}, 2))
