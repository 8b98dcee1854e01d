"""The closed forms that a sweep proposes, and their verdicts."""

import pytest

import proofs
from proofs.sweeps import conjectures


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(conjectures, "PROVING_SECONDS", 60)


def test_a_proved_form_has_its_certificate(worker, patient, cli, tmp_path):
    status, out, _ = cli("sweep", "t % 2 == 1", "n=1..8", "--sizes", "t=n", "--out", tmp_path / "d")
    assert status == 0
    assert "Proved for all sizes: order = n for n >= 1." in out
    (theorem,) = (tmp_path / "d").glob("*-theorem-*.json")
    assert proofs.verify(theorem).verified.certificate.kind == "theorem"


def test_a_form_that_fails_later_is_refuted(worker, patient):
    (form,) = proofs.sweep("t % 2 == 1 and t < 12", n=range(1, 9), sizes="t=n").closed_forms
    assert (form.formula, form.verdict) == ("n", "refuted")
    assert form.proof.counterexample == {"n": 13}


def test_steps_and_other_parameters_are_part_of_the_statement(worker):
    table = proofs.sweep("t % k == 1", "k=2 n=3..15:2", sizes="t=n", given="t >= 0")
    (form,) = table.closed_forms
    call = "order(t % k == 1, t=n, given=t >= 0)"
    assert form.statement == f"for n >= 3, k in 2..2 if n % 2 == 1: {call} == n"
    assert (form.verdict, form.proof) == ("conjecture", None)


def test_an_unproved_form_is_called_a_conjecture(worker, cli):
    _, out, _ = cli("sweep", "t == 1", "n=1..7", "--sizes", "t=n", "--measure", "weights")
    assert "Conjecture, not proved: weight = n**2 for n >= 1." in out
    assert "Proved" not in out


def test_unevenly_spaced_rows_get_no_form(worker):
    assert proofs.sweep("parity(n)", "n=1..6,9,20").closed_forms == []
