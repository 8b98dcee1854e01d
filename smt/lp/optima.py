# TEMPORARY: use smt.lp.simplex, smt.lp.z3_programs, smt.lp.matrices and smt.lp.integers
from smt.lp.integers import rounded
from smt.lp.matrices import entries as integers
from smt.lp.matrices import to_flint as column
from smt.lp.simplex import Program
from smt.lp.simplex import minimise as by_simplex
from smt.lp.z3_programs import ENTRIES as Z3_ENTRIES
from smt.lp.z3_programs import minimise as by_z3

__all__ = ["Z3_ENTRIES", "Program", "by_simplex", "by_z3", "column", "integers", "rounded"]
