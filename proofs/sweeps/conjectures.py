"""A closed form that fits a line of a sweep, as a statement; and whether it is proved."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from proofs.api.results import Result
from proofs.sweeps.fitting import fit
from proofs.sweeps.ranges import Setting, Template, setting_text
from proofs.sweeps.rows import Row

LINES = 12  # More closed forms would bury the table.


@dataclass(frozen=True)
class ClosedForm:
    """The measure equals the formula in every row of a line, from `start` on.

    The verdict is about all larger values too: "proved" or "refuted" by `proof`, or "conjecture".
    """

    formula: str
    parameter: str
    start: int
    step: int
    fixed: Setting
    quantity: str
    verdict: str = "conjecture"
    proof: Result | None = None

    @property
    def claim(self) -> str:
        values = f"{self.parameter} >= {self.start}"
        if self.step > 1:
            values = f"{self.parameter} = {self.start}, {self.start + self.step}, ..."
        fixed = f" at {setting_text(self.fixed)}" if self.fixed else ""
        return f"{self.quantity} = {self.formula} for {values}{fixed}"


def closed_forms(
    template: Template, parameter: str, lines: Sequence[Sequence[Row]]
) -> list[ClosedForm]:
    forms = (conjecture(parameter, line) for line in lines[:LINES])
    return [form for form in forms if form]


def conjecture(parameter: str, line: Sequence[Row]) -> ClosedForm | None:
    """The settled rows must be evenly spaced, and any open rows after them must agree."""
    values = [(row.parameters[parameter], row.value) for row in line if row.value is not None]
    steps = {after - before for (before, _), (after, _) in pairwise(values)}
    if len(steps) != 1 or not (fitted := fit(values, parameter)):
        return None
    for row in line:
        n = row.parameters[parameter]
        value = fitted.at(n) if n >= fitted.start else None
        if value is not None and row.defined and not row.lower <= value <= row.upper:
            return None
    fixed = {name: value for name, value in line[0].parameters.items() if name != parameter}
    quantity = line[0].measure.column
    return ClosedForm(fitted.formula, parameter, fitted.start, steps.pop(), fixed, quantity)
