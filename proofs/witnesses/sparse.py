"""An order's certificate with a short dual witness."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from certificates.checker import Certificate, Verified, conjoin, verify
from certificates.errors import InputError
from certificates.order.lower import Dual
from proofs.witnesses.plain import dual_step, lower_certificate, plain_points
from smt.order.polish import length
from smt.witnesses.narrowing import narrowed
from smt.witnesses.sparse import is_least, sparsest


def sparsened(verified: Verified) -> Iterator[Verified]:
    """The same bounds, with ever shorter duals as the whole proof of the lower one."""
    certificate = verified.certificate
    predicate, order = certificate.statement.predicate, certificate.statement.lower
    best: Dual | None = None
    for start in starts(certificate):
        with suppress(InputError):  # The dual may be too long on the predicate's own retina.
            dual = sparsest(predicate, order, dual_step(predicate, plain_points(start)))
            if best is None or length(dual) < length(best):
                lower = verify(lower_certificate(predicate, order, dual, certificate.title))
                yield conjoin(lower, verified)
                best = dual
        if best and is_least(predicate, order, best):
            return


def starts(certificate: Certificate) -> Iterator[Certificate]:
    """Proofs of the lower bound: one on a small sub-box, and the certificate's own."""
    statement = certificate.statement
    if statement.lower:
        if steps := narrowed(statement.predicate, statement.lower):
            yield replace(certificate, proof=replace(certificate.proof, lower=steps))
        yield certificate
