"""From a predicate to ever better certificates of its approximate degree."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.approximation import Proof, Statement
from certificates.checker import Certificate
from certificates.errors import TooLarge
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from smt.approximation.fits import Method
from smt.reduction import Essential


def method(essential: Essential, engine: str) -> tuple[Method, int]:
    """The method, and by what share of itself a degree may rise while none is known to suffice: 1 / this number."""
    if engine == "auto" and len(essential.box.sizes) <= 1:
        from smt.approximation.exchange import Exchange

        return Exchange(essential), 1
    from smt.approximation.programs import Programs

    return Programs(essential, engine), 6


def certificates(predicate: Predicate, error: Fraction, engine: str) -> Iterator[Certificate]:
    """Raises TooLarge where it can get no further."""
    essential = Essential(predicate)
    solver, caution = method(essential, engine)
    lower, likely, trusted = 0, solver.top, True
    below: Dual | None = None
    while True:
        degree = min(lower + lower // caution, (lower + likely) // 2)
        try:
            if lower < likely and trusted:
                dual = solver.refute(degree, error)
            else:
                fit = solver.best(degree)
                dual = fit.dual if fit.error > error else None
        except TooLarge:
            if degree == lower:
                raise
            dual = None
        if dual:
            if degree == likely:  # Floating point misjudged it.
                likely, trusted = solver.top, False
            lower, below = degree + 1, dual
            statement = Statement(predicate, error, lower, predicate.cells, Fraction(0))
            yield Certificate(statement, Proof(essential.merges, lower=below))
        elif lower < likely:
            likely = degree
        else:
            proof = Proof(essential.merges, fit.numerator, fit.denominator, below, fit.dual)
            yield Certificate(Statement(predicate, error, lower, lower, fit.error), proof)
            return
