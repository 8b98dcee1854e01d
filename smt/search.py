"""The search for a predicate's order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from certificates.binomial import basis
from certificates.errors import InputError
from certificates.lower import Dual
from certificates.order import Step
from certificates.predicate import Predicate
from certificates.upper import Perceptron
from smt.simplex import Simplex


@dataclass(frozen=True)
class Bound:
    """A candidate bound on the order, and the steps that should prove it."""

    side: str
    order: int
    steps: tuple[Step, ...]


def bounds(predicate: Predicate, engine: str = "auto") -> Iterator[Bound]:
    """Ever better bounds, until they meet."""
    box, signs = predicate.box, predicate.table
    if not signs.any():
        raise InputError("the promise holds nowhere")
    everything, defined = box.points(np.arange(box.count)), np.flatnonzero(signs)
    for degree in range(predicate.cells + 1):
        terms = np.flatnonzero(everything.sum(axis=1) <= degree)
        simplex = Simplex(len(terms))
        simplex.add(basis(everything[defined], everything[terms]) * signs[defined, None])
        found = simplex.solve()
        if isinstance(found, list):
            step = Perceptron(tuple(int(t) for t, w in zip(terms, found, strict=True) if w), tuple(w for w in found if w))
            yield Bound("upper", degree, (step,))
            return
        weights = tuple(w * int(signs[defined[i]]) for i, w in found.items())
        yield Bound("lower", degree + 1, (Dual(tuple(int(defined[i]) for i in found), weights),))
