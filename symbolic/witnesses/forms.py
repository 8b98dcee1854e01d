"""The conventions in which a witness may be written."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from certificates.errors import InputError, brief
from symbolic.witnesses import terms
from symbolic.witnesses.terms import Polynomial


@dataclass(frozen=True)
class Form:
    """The values of a cell, and where a polynomial accepts: at P >= 0, or else at P < 0."""

    name: str
    white: int
    black: int
    accepts: str
    products: str  # NAME(t,k) is the sum of all products of k cells of the block t.

    @property
    def sign(self) -> int:
        """That of a witness on the accepted figures."""
        return 1 if self.accepts == ">=" else -1

    def value(self, count: int, size: int) -> int:
        """The sum of a block's cells, if so many are black."""
        return self.black * count + self.white * (size - count)

    def count(self, value: Fraction, size: int) -> Fraction:
        return (value - self.white * size) / (self.black - self.white)

    def in_masks(self, polynomial: Polynomial, sizes: Sequence[int]) -> Polynomial:
        """The same function of the figure, from this form's terms to masks."""
        offset, slope = Fraction(self.white), Fraction(self.black - self.white)
        return terms.substituted(polynomial, sizes, offset, slope)

    def from_masks(self, polynomial: Polynomial, sizes: Sequence[int]) -> Polynomial:
        slope = Fraction(1, self.black - self.white)
        return terms.substituted(polynomial, sizes, -self.white * slope, slope)

    @property
    def convention(self) -> str:
        cells = f"a black (true) cell is {self.black} and a white one {self.white}"
        signs = f"P {self.accepts} 0 where the predicate holds"
        return f"In the {self.name} form, {cells}, and {signs}."


BOOLEAN = Form("boolean", white=0, black=1, accepts=">=", products="C")
FOURIER = Form("fourier", white=1, black=-1, accepts="<", products="e")
BIPOLAR = Form("bipolar", white=-1, black=1, accepts=">=", products="e")
FORMS = {form.name: form for form in (BOOLEAN, FOURIER, BIPOLAR)}


def form_named(name: str) -> Form:
    if not isinstance(name, str) or name.lower() not in FORMS:
        raise InputError(f"the form is one of {', '.join(FORMS)}, found {brief(name)}")
    return FORMS[name.lower()]
