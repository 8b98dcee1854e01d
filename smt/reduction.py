# TEMPORARY: use symbolic.symmetry.reduction.Reduction (the type) and .reduced (to make one)
from symbolic.symmetry.reduction import reduced as Essential

__all__ = ["Essential"]
