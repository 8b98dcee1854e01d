"""The approximate degree of a predicate."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from flint import fmpq

from certificates.approximation import Proof, Statement
from certificates.checker import Certificate
from certificates.errors import InputError, brief
from proofs.api.inputs import question
from proofs.api.results import Bounds
from proofs.api.searching import follow, is_small, require_engine
from symbolic.language.text import Sizes

ERROR = Fraction(1, 3)


@dataclass(frozen=True, repr=False)
class ApproxResult(Bounds):
    """Bounds on the least degree of a polynomial that is within `error` of the predicate's values 0 and 1."""

    @property
    def claimed(self) -> Statement:
        statement: Statement = self.verified.certificate.statement
        return statement

    @property
    def error(self) -> Fraction:
        return self.claimed.error

    @property
    def degree(self) -> int | None:
        """None while the bounds differ."""
        return self.lower if self.settled else None

    @property
    def best_error(self) -> Fraction:
        """The least error of any polynomial of degree `upper`."""
        return self.claimed.best

    @property
    def polynomial(self) -> Any:
        """A SymPy expression that has the best error; None if none was found."""
        from symbolic.algebra.polynomials import upper_polynomial

        proof = self.verified.certificate.proof
        if proof.numerator is None:
            return None
        numerator: Any = upper_polynomial(self.predicate, (*proof.merges, proof.numerator))
        return numerator / proof.denominator

    @property
    def dual(self) -> tuple[tuple[dict[str, int], Fraction], ...]:
        """The dual polynomial for degree `lower` - 1: figures, and weights whose absolute values add up to 1."""
        from proofs.api.voters import weighed

        proof = self.verified.certificate.proof
        if not self.lower:
            return ()
        total = sum(map(abs, proof.lower.weights))
        return tuple(
            (figure, Fraction(w, total))
            for w, figure in weighed(self.predicate, proof.merges, proof.lower)
        )

    def summary(self) -> dict[str, Any]:
        error, best = (
            str(fmpq(*value.as_integer_ratio())) for value in (self.error, self.best_error)
        )
        return super().summary() | {
            "error": error,
            "best_error": best,
            "best_error_decimal": float(self.best_error),
        }


def read_error(error: object) -> Fraction:
    """A float stands for the simple fraction that rounds to it, if there is one, so that 1/3 is a third."""
    value = None
    if isinstance(error, float) and 0 <= error <= 1:
        simple = Fraction(error).limit_denominator(10**6)
        value = simple if float(simple) == error else Fraction(str(error))
    elif isinstance(error, Fraction):
        value = error
    elif isinstance(error, str | Decimal) or hasattr(error, "denominator"):
        text = re.sub(r"\s*/\s*", "/", str(error).strip())
        if len(text) <= 1000 and re.fullmatch(
            r"\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", text
        ):
            value = Fraction(text)
    if value is None or not 0 <= value <= 1:
        raise InputError(
            f"the error is a number from 0 to 1, such as 1/3 or 0.25, found {brief(error)}"
        )
    return value


def approx(
    source: Any,
    *,
    error: Fraction | Decimal | str | float = ERROR,
    sizes: Sizes = "",
    given: str = "",
    output: str | int | None = None,
    cells: int | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> ApproxResult:
    """Certified bounds on the approximate degree. They are equal unless a limit or Ctrl-C stops the search."""
    from smt.approximation.search import certificates

    require_engine(engine)
    allowed, asked = read_error(error), question(source, sizes, given, output, cells)
    statement = Statement(asked.predicate, allowed, 0, asked.predicate.cells, Fraction(0))
    trivial = Certificate(statement, Proof(), asked.title)
    search = partial(certificates, asked.predicate, allowed, engine)
    small = is_small(asked.predicate, engine)
    return follow(ApproxResult, trivial, search, time_limit, progress, small=small)
