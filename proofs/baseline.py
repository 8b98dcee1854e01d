"""Proof regression: record the statements that were proved, and find what a later run has lost."""

from proofs.regression.comparing import Difference, compare_certificates, compare_claims
from proofs.regression.records import Baseline, fact, read, save, with_certificates, with_claims

__all__ = [
    "Baseline",
    "Difference",
    "compare_certificates",
    "compare_claims",
    "fact",
    "read",
    "save",
    "with_certificates",
    "with_claims",
]
