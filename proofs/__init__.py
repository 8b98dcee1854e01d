"""Certified answers about perceptrons. Each name loads on first use, so that a command pays only for what it needs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from certificates.errors import InputError as InputError
    from certificates.errors import Rejected as Rejected
    from proofs.approximating import ApproxResult as ApproxResult
    from proofs.approximating import approx as approx
    from proofs.checking import check as check
    from proofs.counting import CensusResult as CensusResult
    from proofs.counting import census as census
    from proofs.exporting import export as export
    from proofs.inputs import questions as questions
    from proofs.learning import LearnResult as LearnResult
    from proofs.learning import learn as learn
    from proofs.orders import OrderResult as OrderResult
    from proofs.orders import order as order
    from proofs.reporting import report as report
    from proofs.results import Interrupted as Interrupted
    from proofs.results import Result as Result
    from proofs.sweeping import SweepResult as SweepResult
    from proofs.sweeping import sweep as sweep
    from proofs.verifying import load as load
    from proofs.verifying import verify as verify
    from proofs.weighing import WeightsResult as WeightsResult
    from proofs.weighing import weights as weights
    from symbolic.families import connectedness as connectedness
    from symbolic.families import majority as majority
    from symbolic.families import one_in_a_box as one_in_a_box
    from symbolic.families import parity as parity
    from symbolic.families import two_majorities as two_majorities

_HOMES = {
    "certificates.errors": ("InputError", "Rejected"),
    "proofs.weighing": ("WeightsResult", "weights"),
    "proofs.approximating": ("ApproxResult", "approx"),
    "proofs.learning": ("LearnResult", "learn"),
    "proofs.counting": ("CensusResult", "census"),
    "proofs.sweeping": ("SweepResult", "sweep"),
    "proofs.inputs": ("questions",),
    "proofs.reporting": ("report",),
    "proofs.exporting": ("export",),
    "proofs.checking": ("check",),
    "proofs.orders": ("OrderResult", "order"),
    "proofs.results": ("Interrupted", "Result"),
    "proofs.verifying": ("load", "verify"),
    "symbolic.families": ("connectedness", "majority", "one_in_a_box", "parity", "two_majorities"),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module 'proofs' has no attribute {name!r}")
