"""Second opinions: an order certificate for Lean, an SMT solver or an LP solver."""

from dataclasses import dataclass
from pathlib import Path

from certificates.checker import Verified
from certificates.errors import InputError, within
from proofs.api.results import Result
from proofs.api.verify import verify
from proofs.storage import files, kinds

SUFFIXES = (".lean", ".smt2", ".lp")


@dataclass(frozen=True)
class Export:
    """A written file, the verified statement behind it, and what its checker should answer."""

    path: Path
    statement: str
    # accepted (Lean); unsat or sat; infeasible or feasible; or unknown, between the bounds
    expected: str
    degree: int | None = None  # of the linear program, if the file is one


def export(
    source: files.Place | Result,
    out: files.Place,
    degree: int | None = None,
    *,
    force: bool = False,
) -> Export:
    """Verify an order certificate and write it in the language that the suffix of `out` names.

    With `degree`, write the linear program that is feasible exactly if the order is at most that.
    An .lp file is always such a program; by default, the infeasible one behind the lower bound.
    """
    path, suffix = Path(out), Path(out).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: expected a name that ends in .lean, .smt2 or .lp")
    if suffix == ".lean" and degree is not None:
        raise InputError("a degree chooses a linear program, which is written as .lp or .smt2")
    verified = verify(source).verified
    if (kind := verified.certificate.kind) != "order":
        raise InputError(
            f"only a certificate of an order can be exported, found one of kind {kind!r}"
        )
    if suffix == ".lp" and degree is None:
        degree = max(verified.certificate.statement.lower - 1, 0)
    with within(f"cannot export to {suffix}"):
        if degree is None:
            text, expected = witnessed(verified, suffix)
        else:
            text, expected = decided(verified, suffix, degree)
    inputs = [] if isinstance(source, Result) else [source]
    file = files.target(out, kinds.EXPORT, inputs, force)
    file.write(text)
    return Export(file.path, verified.text, expected, degree)


def witnessed(verified: Verified, suffix: str) -> tuple[str, str]:
    from proofs.exports.lean import lean
    from proofs.exports.smtlib import smtlib

    return (lean(verified), "accepted") if suffix == ".lean" else (smtlib(verified), "unsat")


def decided(verified: Verified, suffix: str, degree: int) -> tuple[str, str]:
    from proofs.exports.programs import program, program_smt

    statement = verified.certificate.statement
    no, yes = ("infeasible", "feasible") if suffix == ".lp" else ("unsat", "sat")
    if degree < statement.lower:
        expected = no
    elif degree >= statement.upper:
        expected = yes
    else:
        expected = "unknown"
    notes = [f"Verified: {verified.text}", f"Expected: {expected}"]
    if suffix == ".lp":
        return program(statement.predicate, degree, notes), expected
    return program_smt(statement.predicate, degree, notes, expected), expected
