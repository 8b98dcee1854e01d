"""Lemmas for all sizes, on Z3's word."""

import z3

from smt.clock import apart

RESOURCES = 50_000_000  # Z3's own count of steps: unlike a timeout, it does not depend on the machine's load.


def is_valid(formula: z3.BoolRef) -> bool:
    """Whether Z3 finds the negation unsatisfiable and, for an implication, the premise satisfiable."""

    def answer(question: z3.BoolRef) -> str:
        solver = z3.Solver()
        solver.set(rlimit=RESOURCES)
        solver.add(question)
        return str(solver.check())

    premise = formula.arg(0) if z3.is_implies(formula) else z3.BoolVal(True)
    return apart(lambda: answer(z3.Not(formula)) == "unsat" and answer(premise) == "sat")
