# TEMPORARY: use smt.lp.matrices.independent_columns
from smt.lp.matrices import independent_columns as independent

__all__ = ["independent"]
