"""Witnesses for a margin. Floating point proposes; where it falls short, the exact method goes on from there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, isqrt

import numpy as np

from certificates.arrays import Array
from certificates.separability import Data, Margin, Witness, attained, enclosed, radius_squared
from smt.lp.simplex import primitive
from smt.separation.estimates import Estimate
from smt.separation.floating import Guess, guess
from smt.separation.nearest import Corral, approach, combined
from smt.separation.systems import Differences, Leads, System, leads

FEW = 16  # With up to so many unknowns the exact optimum is cheap, and often has small integers.
DIGITS = 8  # of a bound


class Search:
    """For the margin of some classes. However the work is stopped, `claim` gives what it had found."""

    def __init__(self, data: Data, classes: tuple[int, ...], geometric: bool = False) -> None:
        self.data, self.classes, self.is_geometric = data, classes, geometric
        plain, self.rows = leads(data, classes)
        self.system: System = Differences(plain.points[:, 1:], plain.own) if geometric else plain
        first = (
            plain.own.argmax() * len(self.rows) + plain.own.argmin()
            if geometric
            else plain.numbers[0]
        )
        radius = isqrt(int(4 * radius_squared(data, classes) * data.denominator**2)) + 1
        self.best = Estimate(self.system, radius, {int(first): 1}, Fraction(radius**2))
        self.geometric: Search | None = None
        self.steps = self.improvements()

    def decide(self, others: Sequence["Search"] = ()) -> None:
        """Two classes that are inseparable leave no machine for more."""
        for other in others if len(self.classes) > 2 else ():
            if other.best.upper == 0 and set(other.classes) < set(self.classes):
                corral = {}
                for (row, rival), share in other.multipliers().items():
                    corral[
                        int(self.rows.searchsorted(row)) * len(self.classes)
                        + self.classes.index(rival)
                    ] = share
                self.best = self.best.with_corral(corral)
                break
        while not self.best.decided:
            next(self.steps)

    def refine(self) -> None:
        if self.best.upper == 0:
            return
        if len(self.classes) == 2 and not self.is_geometric:
            self.geometric = Search(self.data, self.classes, geometric=True)
        for _ in self.steps:
            if self.best.tight and self.system.unknowns > FEW:
                break
        if self.geometric:
            self.geometric.refine()

    def improvements(self) -> Iterator[None]:
        system = self.system
        start = self.standardised(system) if isinstance(system, Leads) else None
        yield
        if start is None or start.weights is not None:
            points = system.points - centre(system.points) if self.is_geometric else system.points
            found = guess(
                replace(system, points=(points / max(1, np.abs(points).max())).astype(float))
            )
            del points
            if found.weights is not None:
                self.best = self.best.with_weights(integers(found.weights)).with_corral(
                    shares(found)
                )
                yield
            start = found if found.weights is not None or start is None else start
        for corral in approach(system, shares(start)):
            self.best = self.best.with_corral(corral).with_weights(
                combined(system, corral).tolist()
            )
            yield

    def standardised(self, system: Leads) -> Guess:
        """Separability survives a change of origin and units, so it is first tried where floats do best."""
        origin = centre(system.points)
        origin[0] = 0
        points = system.points - origin
        units = np.maximum(np.abs(points).max(axis=0), 1)
        found = guess(replace(system, points=(points / units).astype(float)))
        if found.weights is not None:
            blocks = np.array(integers(found.weights), object).reshape(-1, len(units)) * (
                2**64 * units.max() // units
            )
            blocks[:, 0] -= blocks @ origin // self.data.denominator
            self.best = self.best.with_weights(blocks.ravel().tolist())
        return found

    def multipliers(self) -> dict[tuple[int, int], int]:
        """By row of the data and rival class."""
        found: dict[tuple[int, int], int] = {}
        for number, share in self.best.corral.items():
            i, j = divmod(number, len(self.rows) if self.is_geometric else len(self.classes))
            for row, rival in ((i, 0), (j, 1)) if self.is_geometric else ((i, j),):
                key = int(self.rows[row]), self.classes[rival]
                found[key] = found.get(key, 0) + share
        return found

    def machine(self) -> tuple[tuple[int, ...], ...]:
        """A geometric search has no bias: the hyperplane goes midway between the classes."""
        weights, own, width = list(self.best.weights), self.system.own, len(self.data.features) + 1
        if self.is_geometric and weights:
            scores = self.system.points @ np.array(weights, object)
            middle = scores[own == 1].min() + scores[own == 0].max()
            weights = primitive(
                [-middle, *(2 * self.data.denominator * weight for weight in weights)]
            )
        return tuple(
            tuple(weights[start : start + width]) for start in range(0, len(weights), width)
        )

    def claim(self) -> tuple[Margin, Witness]:
        entries = (
            (row, rival, share) for (row, rival), share in sorted(self.multipliers().items())
        )
        rows, rivals, multipliers = zip(*entries, strict=True)
        witness = Witness(rows, rivals, multipliers, self.machine())
        lower = (
            attained(self.data, self.classes, witness.weights, self.is_geometric)
            if witness.weights
            else Fraction()
        )
        upper = enclosed(self.data, self.classes, witness, self.is_geometric)
        return Margin(self.classes, root(lower)[0], root(upper)[1], self.is_geometric), witness


def centre(points: Array) -> Array:
    """The medians of a sample."""
    sample = np.sort(points[:: len(points) // 999 + 1], axis=0)
    return np.array(sample[len(sample) // 2])


def integers(floats: Array) -> list[int]:
    """In the same direction, to a float's precision."""
    largest = float(np.abs(floats).max())
    return [
        round(entry / largest * 2**80) if 0 < largest < np.inf else 0 for entry in floats.tolist()
    ]


def shares(found: Guess) -> Corral:
    pairs = zip(found.numbers.tolist(), integers(found.multipliers), strict=True)
    return {number: max(1, share) for number, share in pairs}


def root(square: Fraction) -> tuple[Fraction, Fraction]:
    """The nearest short decimals below and above the square root."""
    if not square:
        return square, square
    unit = Fraction(10) ** (
        (square.numerator.bit_length() - square.denominator.bit_length()) * 30103 // 200000
        - DIGITS
        - 1
    )
    while square >= (unit * 10**DIGITS) ** 2:
        unit *= 10
    return isqrt(floor(square / unit**2)) * unit, (isqrt(ceil(square / unit**2) - 1) + 1) * unit
