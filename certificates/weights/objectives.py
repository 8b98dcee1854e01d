"""What is minimised: the sum of |weights|, the greatest |weight|, or |quota|.

`counts` has the number of masks of each term, and 0 for the constant, which is minus the quota.
"""

import numpy as np

from certificates.arrays import Array

NAMES = {"sum": "sum of |weights|", "greatest": "maximum of |weights|", "quota": "|quota|"}


def measure(objective: str, counts: Array, weights: Array) -> int:
    """Of a polynomial that gives each term's weight to all its masks."""
    sizes = np.abs(weights)
    if objective == "sum":
        return int(counts @ sizes)
    if objective == "greatest":
        return int(max(sizes[counts > 0], default=0))
    return int(sum(sizes[counts == 0]))


def least_measure(objective: str, counts: Array, factors: Array, bound: int) -> int | None:
    """What factors . v >= bound implies for a perceptron of mean weights v; None if it cannot hold.

    The constant comes first. With c for the factors, and c = 0 where the objective does not look,
    c . v is at most max(|c_k| / count_k) * sum, sum(|c_k|) * greatest, and |c_0| * |quota|.
    """
    constant, *others = map(abs, factors)
    unseen = any(others) if objective == "quota" else constant
    if unseen or bound <= 0:
        return 0
    if objective == "sum":
        shares = zip(others, counts[1:], strict=True)
        return min((-(-bound * count // c) for c, count in shares if c), default=None)
    total = constant + sum(others)
    return int(-(-bound // total)) if total else None
