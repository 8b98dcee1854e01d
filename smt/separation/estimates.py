"""The best witnesses so far for one system. Every proposal is measured exactly before it is kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isqrt

import numpy as np

from smt.lp.simplex import primitive
from smt.separation.nearest import Corral, combined
from smt.separation.systems import System

CLOSE = 1 - Fraction(4, 10**7)  # the ratio of squared bounds that ends a search
KEPT = 10**7  # Shortening a witness changes its bound by less than one part in so many.


@dataclass(frozen=True)
class Estimate:
    """`upper` and `lower` are the squared bounds on the hull's distance from zero, before any shortening."""

    system: System
    radius: int  # No vector of the system is longer.
    corral: Corral
    upper: Fraction
    weights: tuple[int, ...] = ()
    lower: Fraction = Fraction(0)

    @property
    def decided(self) -> bool:
        return self.lower > 0 or self.upper == 0

    @property
    def tight(self) -> bool:
        return self.lower >= CLOSE * self.upper

    def with_weights(self, weights: Sequence[int]) -> "Estimate":
        weights = primitive(weights)
        lead = self.system.lowest(np.array(weights, object), 1)[1][0]
        if (
            lead <= 0
            or (bound := Fraction(lead**2, sum(weight**2 for weight in weights))) < self.lower
        ):
            return self
        short = shortened(weights, lead // (KEPT * self.radius * (isqrt(len(weights)) + 1)))
        return replace(self, weights=tuple(short), lower=bound)

    def with_corral(self, corral: Corral) -> "Estimate":
        """Multipliers that give zero are never shortened."""
        point = combined(self.system, corral)
        if (bound := Fraction(int(point @ point), sum(corral.values()) ** 2)) > self.upper:
            return self
        short = shortened(
            list(corral.values()), isqrt(point @ point) // (KEPT * self.radius * len(corral))
        )
        kept = {number: share for number, share in zip(corral, short, strict=True) if share}
        return replace(self, corral=kept, upper=bound)


def shortened(vector: Sequence[int], divisor: int) -> list[int]:
    return primitive(
        [(2 * entry + divisor) // (2 * divisor) for entry in vector] if divisor > 1 else vector
    )
