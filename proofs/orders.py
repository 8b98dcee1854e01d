"""The order of a predicate."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from certificates.checker import Certificate, Verified, conjoin, verify
from certificates.errors import InputError, TooLarge
from certificates.order import Proof, Statement
from certificates.predicate import Predicate
from proofs.inputs import question
from proofs.results import Bounds
from smt.bound import Bound
from smt.clock import OutOfTime
from smt.clock import time_limit as limited
from smt.search import bounds
from symbolic.language import Sizes

ENGINES = ("auto", "z3")


@dataclass(frozen=True, repr=False)
class OrderResult(Bounds):
    @property
    def predicate(self) -> Predicate:
        predicate: Predicate = self.verified.certificate.statement.predicate
        return predicate

    @property
    def order(self) -> int | None:
        """None while the bounds differ."""
        return self.lower if self.settled else None

    @property
    def polynomial(self) -> Any:
        """The perceptron as a SymPy expression, >= 0 exactly where the predicate holds; None if none was found."""
        from symbolic.polynomials import upper_polynomial

        return upper_polynomial(self.predicate, self.verified.certificate.proof.upper)


def order(
    source: Any,
    *,
    sizes: Sizes = "",
    given: str = "",
    output: str | int | None = None,
    cells: int | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> OrderResult:
    """Certified bounds on the order. They are equal unless the time limit, a size limit or Ctrl-C stops the search."""
    if engine not in ENGINES:
        raise InputError(f"the engine is {' or '.join(ENGINES)}, found {engine!r}")
    asked = question(source, sizes, given, output, cells)
    best = trivial = verify(Certificate(Statement(asked.predicate, 0, asked.predicate.cells), Proof(), asked.title))
    try:
        with one_thread(asked.predicate), limited(time_limit):
            for bound in bounds(asked.predicate, engine):
                best = improved(best, bound)
                if progress:
                    progress(f"order {best.certificate.statement.lower}..{best.certificate.statement.upper}")
    except OutOfTime:
        return OrderResult(best, obstacle="the time limit was reached")
    except TooLarge as limit:
        if best is trivial:
            raise
        return OrderResult(best, obstacle=str(limit))
    except KeyboardInterrupt:
        return OrderResult(best, interrupted=True)
    return OrderResult(best)


def one_thread(predicate: Predicate) -> AbstractContextManager[object]:
    """BLAS threads stall small solves whenever a core is busy. The command line never starts them."""
    if predicate.box.count < 2**8 or os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def improved(best: Verified, bound: Bound) -> Verified:
    known = best.certificate
    predicate = known.statement.predicate
    if bound.side == "lower":
        statement, proof = Statement(predicate, bound.order, predicate.cells), Proof(lower=bound.steps)
        return conjoin(verify(replace(known, statement=statement, proof=proof)), best)
    statement, proof = Statement(predicate, 0, bound.order), Proof(upper=bound.steps)
    return conjoin(best, verify(replace(known, statement=statement, proof=proof)))
