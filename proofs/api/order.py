"""The order of a predicate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from certificates.checker import Certificate, Verified, conjoin, verify
from certificates.order.statement import Proof, Statement
from proofs.api.inputs import question
from proofs.api.origins import answering, origin
from proofs.api.results import Bounds
from proofs.api.searching import follow, is_small, require_engine
from smt.order.search import bounds
from symbolic.language.text import Given, Sizes


@dataclass(frozen=True, repr=False)
class OrderResult(Bounds):
    @property
    def order(self) -> int | None:
        """None while the bounds differ."""
        return self.lower if self.settled else None

    @property
    def polynomial(self) -> Any:
        """The perceptron in SymPy, >= 0 exactly where the predicate holds; None if unknown."""
        from symbolic.algebra.polynomials import upper_polynomial

        return upper_polynomial(self.predicate, self.verified.certificate.proof.upper)


def order(
    source: Any,
    *,
    sizes: Sizes = "",
    given: Given = "",
    output: str | int | None = None,
    cells: int | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> OrderResult:
    """Certified bounds on the order. They are equal unless a limit of time or size is reached."""
    require_engine(engine)
    asked = question(source, sizes, given, output, cells)
    statement = Statement(asked.predicate, 0, asked.predicate.cells)
    trivial = Certificate(statement, Proof(), asked.title)
    search = partial(improvements, trivial, engine)
    small = is_small(asked.predicate, engine)
    own = origin("order", source, asked.title, sizes, given)
    with answering(own):
        result = follow(OrderResult, trivial, search, time_limit, progress, small=small)
    return replace(result, asked=own)


def improvements(trivial: Certificate, engine: str) -> Iterator[Verified]:
    """Each new bound is verified alone, and joined to the best one on the other side."""
    best, whole = verify(trivial), trivial.statement
    for bound in bounds(whole.predicate, engine):
        side: dict[str, Any] = {bound.side: bound.order}
        proof = Proof(**{bound.side: bound.steps})
        new = verify(Certificate(replace(whole, **side), proof, trivial.title))
        best = conjoin(new, best) if bound.side == "lower" else conjoin(best, new)
        yield best
