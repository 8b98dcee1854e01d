"""One row of a sweep: the bounds at one value of the parameters, and what they rest on."""

from dataclasses import dataclass
from typing import Any

from proofs.api.order import OrderResult
from proofs.sweeps.ranges import Setting, setting_text

EMPTY_PROMISE = "the promise holds nowhere"


@dataclass(frozen=True)
class Row:
    """A bound comes from the named row's certificate, through the links; from none if trivial."""

    title: str
    parameters: Setting
    cells: int
    lower: int
    upper: int
    lower_from: Setting | None
    upper_from: Setting | None
    result: OrderResult | None  # the row's own certificate, if it was searched
    note: str = ""
    defined: bool = True  # False if the promise holds nowhere. Then there is no order to bound.

    @property
    def settled(self) -> bool:
        """Whether nothing is left to search for."""
        return self.lower == self.upper or not self.defined

    @property
    def order(self) -> int | None:
        return self.lower if self.settled and self.defined else None

    @property
    def capped(self) -> bool:
        """Whether the upper bound says more than the number of cells does."""
        return self.settled or self.upper < self.cells

    @property
    def rests_on(self) -> str:
        if not self.defined:
            return EMPTY_PROMISE
        below, above = self.origin(self.lower_from), self.origin(self.upper_from)
        basis = below if below == above else f"lower: {below}; upper: {above}"
        return f"{basis} ({self.note})" if self.note else basis

    def origin(self, source: Setting | None) -> str:
        if source is None:
            return "trivial"
        if source == self.parameters:
            return "own certificate"
        return f"restriction, from {setting_text(source)}"

    def summary(self) -> dict[str, Any]:
        """The object that --json prints."""
        return {
            "predicate": self.title,
            "parameters": self.parameters,
            "lower": self.lower if self.defined else None,
            "upper": self.upper if self.defined else None,
            "evidence": "certificate" if self.defined else "tested",
            "solved": self.result is not None,
            "lower_from": self.lower_from,
            "upper_from": self.upper_from,
            "rests_on": self.rests_on,
        }
