"""The collapsing theorem's construction: a machine with cells fixed, identified or negated."""

from collections.abc import Mapping

from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula
from symbolic.constructions.masks import Machine, expand, require_machine
from symbolic.language.formulas import parse


def literal(value: int | str) -> Formula:
    """0, 1, a cell or "not CELL", as a linear formula."""
    match parse(value, {}, {}) if isinstance(value, str) else value:
        case int(constant) if constant in (0, 1):
            return int(constant)
        case str(cell):
            return cell
        case ("not", str(cell)):
            return ("add", 1, ("mul", -1, cell))
    raise InputError(f"expected 0, 1, a cell or 'not CELL', found {brief(value)}")


def restrict(machine: Machine, values: Mapping[str, int | str]) -> Machine:
    """Replace cells, all at once, by their values. No mask grows, so the order cannot rise."""
    require_machine(machine)
    if not isinstance(values, Mapping):
        example = {"x": 1, "y": "not z"}
        raise InputError(f"expected values such as {example}, found {brief(values)}")
    formulas: dict[str, Formula] = {cell: cell for cell in machine.cells}
    for cell, value in values.items():
        if cell not in formulas:
            raise InputError(f"the machine has no cell {brief(cell)}")
        with within(brief(cell)):
            formulas[cell] = literal(value)
    terms = []
    for mask, weight in machine.weights.items():
        replaced = expand(("mul", 1, *(formulas[cell] for cell in mask)))
        terms += [(part, weight * factor) for part, factor in replaced.weights.items()]
    return Machine(terms)
