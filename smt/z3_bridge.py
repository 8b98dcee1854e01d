"""Lemmas for all sizes, on Z3's word."""

from collections.abc import Callable

import z3

from certificates.meaning.formula import Formula

RESOURCES = 50_000_000  # Z3's own count of steps: unlike a timeout, it does not depend on the machine's load.


def is_valid(formula: z3.BoolRef) -> bool:
    """Whether Z3 finds the negation unsatisfiable and, for an implication, the premise satisfiable."""

    def answer(question: z3.BoolRef) -> str:
        solver = z3.Solver()
        solver.set(rlimit=RESOURCES)
        solver.add(question)
        return str(solver.check())

    premise = formula.arg(0) if z3.is_implies(formula) else z3.BoolVal(True)
    return answer(z3.Not(formula)) == "unsat" and answer(premise) == "sat"


def term(formula: Formula, variable: Callable[[str], z3.ArithRef]) -> z3.ArithRef | int:
    """A polynomial formula, over z3.Int or z3.Real."""
    if not isinstance(formula, tuple):
        return variable(formula) if isinstance(formula, str) else formula
    name, *operands = formula
    parts = [term(operand, variable) for operand in operands]
    return (
        z3.Sum(parts)
        if name == "add"
        else z3.Product(parts if name == "mul" else parts[:1] * operands[1])
    )
