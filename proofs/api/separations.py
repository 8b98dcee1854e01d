"""What a certificate says about one set of classes, and the learning rule's run on them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any

import numpy as np
from flint import fmpq

from certificates.errors import Rejected
from certificates.separability import (
    Data,
    Margin,
    Witness,
    number_text,
    radius_squared,
    updates,
    weighted,
)
from smt.separation.systems import leads
from symbolic.constructions.learning_rule import Training, train

TIGHT = 1 - Fraction(1, 10**6)
UPDATES, LEAST_UPDATES = 300_000, 1_000  # for all the runs on one data set; for any one run
RUN_WORK = 4 * 10**10  # updates times the numbers in an epoch
RUN_NUMBERS = 2**23


@dataclass(frozen=True, repr=False)
class Separation:
    """Two classes, or all classes at once. Of two, the second is the positive one."""

    data: Data
    claim: Margin
    witness: Witness
    geometric: "Separation | None" = None

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.data.classes[label] for label in self.claim.classes)

    @property
    def separable(self) -> bool | None:
        """None while that is undecided."""
        return True if self.claim.lower else None if self.claim.upper else False

    @property
    def margin(self) -> tuple[Fraction, Fraction]:
        """Bounds on the convergence theorem's gamma, in which the bias counts as a weight."""
        return self.claim.lower, self.claim.upper

    @property
    def geometric_margin(self) -> tuple[Fraction, Fraction] | None:
        """Bounds on half the distance between the convex hulls of two separable classes."""
        return self.geometric.margin if self.geometric else None

    @property
    def settled(self) -> bool:
        return self.claim.lower >= TIGHT * self.claim.upper and (
            not self.geometric or self.geometric.settled
        )

    @property
    def radius_squared(self) -> Fraction:
        return radius_squared(self.data, self.claim.classes)

    @property
    def update_bound(self) -> int | None:
        return updates(self.data, self.claim) if self.separable else None

    @property
    def weights(self) -> dict[str, tuple[int, ...]]:
        """By class: the bias, then a weight for each feature. Of two classes, only the positive one has weights."""
        names = (self.data.classes[label] for label in weighted(self.claim.classes))
        return dict(zip(names, self.witness.weights, strict=False))

    @property
    def mixtures(self) -> dict[str, dict[int, Fraction]]:
        """For two inseparable classes: shares of each one's rows, counted from 0, that mix to the common point."""
        if self.separable is not False or len(self.classes) > 2:
            return {}
        found: dict[str, dict[int, Fraction]] = {name: {} for name in self.classes}
        total = sum(self.witness.multipliers)
        for row, multiplier in zip(self.witness.rows, self.witness.multipliers, strict=True):
            shares = found[self.data.classes[self.data.labels[row]]]
            shares[row] = shares.get(row, 0) + Fraction(2 * multiplier, total)
        return found

    @property
    def common_point(self) -> tuple[Fraction, ...] | None:
        """A point in the convex hulls of both of two inseparable classes."""
        if not self.mixtures:
            return None
        pairs = zip(self.witness.rows, self.witness.multipliers, strict=True)
        total, *sums = np.sum(
            [self.data.points[row] * multiplier for row, multiplier in pairs], axis=0
        )
        return tuple(Fraction(part, total) for part in sums)

    def train(self, max_updates: int, trace: bool = False) -> Training:
        """The learning rule from zero, on the rows in their order. A tie is a mistake. A run is no certificate."""
        system, _ = leads(self.data, self.claim.classes)
        vectors = system.vectors(system.numbers)
        run = train(
            vectors,
            [1] * len(vectors),
            bias=False,
            strict=True,
            max_updates=max_updates,
            trace=trace,
        )
        if (run.converged and self.separable is False) or run.updates > (
            self.update_bound or run.updates
        ):
            raise Rejected(
                f"a run of the learning rule ({run.outcome}, {run.updates} updates) belies the certificate"
            )

        def unscaled(weights: tuple[int | Fraction, ...]) -> tuple[Fraction, ...]:
            return tuple(Fraction(weight, self.data.denominator) for weight in weights)

        steps = (
            replace(step, row=step.row // (system.classes - 1), weights=unscaled(step.weights))
            for step in run.trace
        )
        mistakes = np.reshape(run.mistakes, (-1, system.classes - 1)).sum(axis=1)
        return replace(
            run,
            weights=unscaled(run.weights),
            mistakes=tuple(mistakes.tolist()),
            trace=tuple(steps),
        )

    @cached_property
    def run(self) -> Training | None:
        """`train`, stopped after a second or so of work. None if the search was cut short or the rows are too many."""
        classes, rows = (
            self.claim.classes,
            sum(len(self.data.members[label]) for label in self.claim.classes),
        )
        size = rows * (len(classes) - 1) * len(weighted(classes)) * (len(self.data.features) + 1)
        if not self.settled or size > RUN_NUMBERS:
            return None
        most = (
            min(UPDATES, RUN_WORK // size) // comb(len(self.data.classes), 2)
            if self.separable
            else 0
        )
        return self.train(max(most, LEAST_UPDATES))

    def summary(self) -> dict[str, Any]:
        run, point = self.run, self.common_point
        return {
            "classes": self.classes,
            "separable": self.separable,
            "margin": interval(self.margin),
            "geometric_margin": interval(self.geometric.margin) if self.geometric else None,
            "radius_squared": ratio(self.radius_squared),
            "update_bound": None if self.update_bound is None else whole(self.update_bound),
            "weights": {name: [*map(whole, vector)] for name, vector in self.weights.items()}
            or None,
            "common_point": point and [*map(ratio, point)],
            "run": run
            and {
                "outcome": run.outcome,
                "updates": run.updates,
                "epochs": run.epochs,
                "evidence": "tested",
            },
        }

    def __repr__(self) -> str:
        return f"<{', '.join(self.classes)}: {VERDICTS[self.separable]}>"


VERDICTS = {True: "separable", False: "not separable", None: "undecided"}


def ratio(number: Fraction) -> str:
    return str(fmpq(number.numerator, number.denominator))


def whole(number: int) -> int | str:
    """Python writes no JSON number past 4,300 digits."""
    return number if number.bit_length() < 2**13 else ratio(Fraction(number))


def interval(bounds: tuple[Fraction, Fraction]) -> dict[str, float | str]:
    """A bound is a JSON number where that is written with exactly its digits."""

    def written(bound: Fraction) -> float | str:
        return (
            float(bound)
            if bound < 10**300 and Fraction(repr(float(bound))) == bound
            else number_text(bound)
        )

    return {"lower": written(bounds[0]), "upper": written(bounds[1])}
