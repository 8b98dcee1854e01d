"""Bounds on the margins of labelled data. Classes are linearly separable exactly if their margin is positive.

A row x stands for the vector (1, x). A machine has a weight vector for each class; of two classes, the first one's is
zero. A row's lead over a rival class is its own class's score less the rival's. The margin is the greatest least lead
among machines of length at most 1. In the geometric margin of two classes, the bias does not count towards the length.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property
from hashlib import sha256

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, Rejected, brief, within
from certificates.meaning.wording import abridge, formula_text, name_text

NUMBERS = 2**23  # in the data
DATA_BITS = 2**12
CLASSES = 64
BOUND_BITS = 2**13
BATCH = 2**10  # rows


@dataclass(frozen=True)
class Data:
    """Feature j of row i is columns[j][i] / denominator, and the row's class is classes[labels[i]]."""

    features: tuple[str, ...]
    classes: tuple[str, ...]
    denominator: int
    columns: tuple[tuple[int, ...], ...]
    labels: tuple[int, ...]

    def __post_init__(self) -> None:
        limits.require("classes", len(self.classes), CLASSES)
        limits.require("numbers in the data", len(self.labels) * len(self.features), NUMBERS)
        for names in (self.features, self.classes):
            if (
                not names
                or len(set(names)) < len(names)
                or not all(name and name.isprintable() for name in names)
            ):
                raise InputError("the features, and the classes, need distinct printable names")
        if [len(column) for column in self.columns] != [len(self.labels)] * len(self.features):
            raise InputError(f"expected {len(self.features)} columns of {len(self.labels)} numbers")
        if set(self.labels) != set(range(len(self.classes))):
            raise InputError(
                f"expected every label from 0 to {len(self.classes) - 1}, and no other"
            )
        if self.denominator < 1:
            raise InputError(f"expected a positive denominator, found {brief(self.denominator)}")
        limits.require("bits in a number of the data", self.bits, DATA_BITS)

    @cached_property
    def bits(self) -> int:
        return max(
            self.denominator, *(max(max(column), -min(column)) for column in self.columns)
        ).bit_length()

    @cached_property
    def points(self) -> Array:
        """Each row's vector (1, x) times the denominator, in Python's integers."""
        return np.array([(self.denominator,) * len(self.labels), *self.columns], object).T

    @cached_property
    def members(self) -> list[Array]:
        labels = np.array(self.labels)
        return [np.flatnonzero(labels == label) for label in range(len(self.classes))]

    @cached_property
    def radii(self) -> list[Fraction]:
        """For each class, the greatest squared length of a vector (1, x)."""
        squares = sum(column * column for column in self.points.T)
        return [
            Fraction(np.asarray(squares)[rows].max(), self.denominator**2) for rows in self.members
        ]


@dataclass(frozen=True)
class Margin:
    """lower <= the margin of the rows of these classes <= upper."""

    classes: tuple[int, ...]
    lower: Fraction
    upper: Fraction
    geometric: bool = False


@dataclass(frozen=True)
class Witness:
    """A machine for the lower bound; for the upper bound, positive multipliers on the leads of rows over rivals."""

    rows: tuple[int, ...]
    rivals: tuple[int, ...]
    multipliers: tuple[int, ...]
    weights: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Statement:
    data: Data
    margins: tuple[Margin, ...]


@dataclass(frozen=True)
class Proof:
    witnesses: tuple[Witness, ...]


def weighted(classes: tuple[int, ...]) -> tuple[int, ...]:
    """The classes that have weights."""
    return classes[len(classes) == 2 :]


def radius_squared(data: Data, classes: tuple[int, ...]) -> Fraction:
    """R^2: an update adds a row's vector to one class's weights, and takes it from the rival's if that has any."""
    return max(data.radii[label] for label in classes) * (1 if len(classes) == 2 else 2)


def updates(data: Data, margin: Margin) -> int:
    """The convergence theorem: from zero, on rows in any order, the rule makes at most (R/gamma)^2 updates."""
    return radius_squared(data, margin.classes) // margin.lower**2


def batches(data: Data, classes: tuple[int, ...]) -> Iterator[tuple[int, Array]]:
    """Each class's place and its rows, a few at a time: one score may take kilobytes."""
    for place, label in enumerate(classes):
        for start in range(0, len(rows := data.members[label]), BATCH):
            yield place, rows[start : start + BATCH]


def attained(
    data: Data, classes: tuple[int, ...], weights: tuple[tuple[int, ...], ...], geometric: bool
) -> Fraction:
    """The square of a lower bound: the machine's least lead, over its length."""
    if [len(vector) for vector in weights] != [len(data.features) + 1] * len(weighted(classes)):
        raise Rejected(
            f"expected {len(weighted(classes))} vectors of {len(data.features) + 1} weights"
        )
    machine, leads = np.array(weights, object), []
    for place, rows in batches(data, classes):
        scores = data.points[rows] @ machine.T
        if len(classes) == 2:
            scores = np.hstack([0 * scores, scores])
        lead = scores[:, place] - np.delete(scores, place, axis=1).max(axis=1)
        leads.append(lead.min())
        if leads[-1] <= 0:
            raise Rejected(f"the weights do not put row {rows[lead.argmin()]} in its class")
    return Fraction(
        min(leads) ** 2, (machine[:, int(geometric) :] ** 2).sum() * data.denominator**2
    )


def enclosed(data: Data, classes: tuple[int, ...], witness: Witness, geometric: bool) -> Fraction:
    """The square of an upper bound. The mean lead is w . v for one vector v, so no machine's least lead exceeds |v|."""
    if not witness.rows or not len(witness.rows) == len(witness.rivals) == len(witness.multipliers):
        raise Rejected("expected as many rows as rivals and multipliers, and at least one")
    sums = {label: np.zeros(len(data.features) + 1, object) for label in classes}
    for row, rival, multiplier in zip(
        witness.rows, witness.rivals, witness.multipliers, strict=True
    ):
        if not 0 <= row < len(data.labels) or data.labels[row] not in sums:
            raise Rejected(f"row {brief(row)} is in none of these classes")
        if rival not in sums or rival == data.labels[row]:
            raise Rejected(f"class {brief(rival)} is no rival of row {row}")
        if multiplier <= 0:
            raise Rejected(
                f"row {row} has the multiplier {brief(multiplier)}, which is not positive"
            )
        sums[data.labels[row]] += data.points[row] * multiplier
        sums[rival] -= data.points[row] * multiplier
    if geometric and sums[classes[1]][0]:
        raise Rejected("the multipliers of the two classes have different sums")
    length = sum((sums[label] ** 2).sum() for label in weighted(classes))
    return Fraction(length, (sum(witness.multipliers) * data.denominator) ** 2)


def work(data: Data, margin: Margin, witness: Witness) -> int:
    bounds = (*margin.lower.as_integer_ratio(), *margin.upper.as_integer_ratio())
    limits.require("bits in a bound", max(map(int.bit_length, bounds)), BOUND_BITS)
    weight = max((w.bit_length() for vector in witness.weights for w in vector), default=0)
    multiplier = max(map(int.bit_length, witness.multipliers), default=0)
    limits.require("bits in a weight or multiplier", max(weight, multiplier), limits.VALUE_BITS)
    width, own, other = (
        len(data.features) + 1,
        *(1 + bits // 512 for bits in (data.bits, max(weight, multiplier))),
    )
    leads = (
        sum(len(data.members[label]) for label in margin.classes)
        * len(witness.weights)
        * (1 + weight // 512)
    )
    products = width * (
        own * (leads + other * len(witness.rows)) + len(margin.classes) * (own + other) ** 2
    )
    return limits.BIG * (products + 64 * (own + other) ** 2 + 2**12)


def check(statement: Statement, proof: Proof) -> None:
    data, margins = statement.data, statement.margins
    if not margins or len(margins) != len(proof.witnesses):
        raise Rejected(
            f"expected margins with a witness each, found {len(margins)} and {len(proof.witnesses)}"
        )
    for margin in margins:
        known = set(margin.classes) & set(range(len(data.classes)))
        if (
            len(known) != len(margin.classes)
            or len(known) < 2
            or (margin.geometric and len(known) > 2)
        ):
            raise Rejected(
                "a margin is between two or more distinct classes; a geometric one between two"
            )
    pairs = list(zip(margins, proof.witnesses, strict=True))
    limits.require(
        "work to check the margins", sum(work(data, *pair) for pair in pairs), limits.WORK
    )
    for number, (margin, witness) in enumerate(pairs, 1):
        with within(f"margin {number}"):
            if not 0 <= margin.lower <= margin.upper:
                raise Rejected("expected 0 <= lower <= upper")
            proved = (
                attained(data, margin.classes, witness.weights, margin.geometric)
                if witness.weights
                else 0
            )
            if proved < margin.lower**2:
                raise Rejected(
                    f"the weights do not reach the lower bound {number_text(margin.lower)}"
                )
            if enclosed(data, margin.classes, witness, margin.geometric) > margin.upper**2:
                raise Rejected(
                    f"the multipliers do not reach the upper bound {number_text(margin.upper)}"
                )


def number_text(number: Fraction) -> str:
    """Exactly: as a decimal if that is short."""
    quotient = Context(prec=30).divide(number.numerator, number.denominator)
    if Fraction(quotient) == number:
        return format(quotient, "g")
    return "/".join(map(formula_text, number.as_integer_ratio()))


def margin_text(data: Data, margin: Margin, known: list[str]) -> str:
    names = [known[label] for label in margin.classes]
    subject = f"{', '.join(names[:-1])} and {names[-1]}"
    lower, upper = number_text(margin.lower), number_text(margin.upper)
    bounds = lower if lower == upper else f"{lower} to {upper}"
    if margin.geometric:
        return f"{subject} have geometric margin {bounds}"
    manner = "linearly separable" if len(names) == 2 else "separable by a linear machine"
    if margin.lower:
        return f"{subject} are {manner}, with margin {bounds} and at most {formula_text(updates(data, margin))} updates"
    return f"{subject} have margin {bounds}" if margin.upper else f"{subject} are not {manner}"


def describe(statement: Statement) -> str:
    data = statement.data
    digest = sha256(ascii(data).encode()).hexdigest()[:32]
    names = [abridge(name_text(name)) for name in data.classes]
    facts = abridge(
        "; ".join(margin_text(data, margin, names) for margin in statement.margins), 800
    )
    return f"in {len(data.labels)} rows of {abridge(', '.join(map(name_text, data.features)))} [sha256 {digest}]: {facts}"
