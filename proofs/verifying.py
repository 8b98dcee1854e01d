"""Certificates from files."""

import os
from importlib import import_module
from pathlib import Path

from certificates import checker
from certificates.checker import Verified
from proofs.results import Result

# The result class of each kind of statement that has its own.
RESULTS = {
    "order": ("proofs.orders", "OrderResult"),
    "weights": ("proofs.weighing", "WeightsResult"),
    "approximation": ("proofs.approximating", "ApproxResult"),
    "separability": ("proofs.learning", "LearnResult"),
    "census": ("proofs.counting", "CensusResult"),
}


def result(verified: Verified) -> Result:
    home, name = RESULTS.get(verified.certificate.kind, ("proofs.results", "Result"))
    found: Result = getattr(import_module(home), name)(verified)
    return found


def verify(source: str | os.PathLike[str] | Result) -> Result:
    """Verify a certificate file, or a result again. Raises Rejected or InputError."""
    if isinstance(source, Result):
        return result(checker.verify(source.verified.certificate))
    return result(checker.verify_file(Path(source)))


load = verify
