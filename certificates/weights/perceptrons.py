"""The upper bound on weights: a perceptron that gives one weight to all the masks of a term."""

from dataclasses import dataclass

import numpy as np

from certificates.errors import Rejected
from certificates.meaning.box import Box
from certificates.meaning.predicate import Predicate
from certificates.order.cover import Cover
from certificates.order.statement import proved_bound
from certificates.order.swaps import Sorted
from certificates.order.upper import Perceptron
from certificates.weights.parts import Parts, masks
from certificates.weights.tallies import Tallied, tallied


@dataclass(frozen=True)
class Weighted:
    parts: Parts
    witness: Perceptron | Sorted | Cover | Tallied

    @property
    def polynomial(self) -> Perceptron:
        return self.witness if isinstance(self.witness, Perceptron) else self.witness.polynomial


def weighted(in_parts: Predicate, step: Weighted, order: int) -> int:
    """The polynomial is a perceptron of at most this order. Returns its sum of |weights|."""
    if isinstance(step.witness, Tallied):
        degree = tallied(in_parts, step.witness)
    else:
        degree = proved_bound(in_parts, step.witness, "upper", order)
    if degree > order:
        raise Rejected(f"the perceptron has order {degree}, but {order} is claimed")
    return weight(in_parts.box, step.polynomial)


def weight(box: Box, polynomial: Perceptron) -> int:
    """The sum of |weights| over all masks but the empty one."""
    return int(masks(box, polynomial.powers(box)) @ np.abs(np.array(polynomial.weights, object)))
