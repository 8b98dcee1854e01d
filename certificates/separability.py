"""Whether labelled data are linearly separable, and bounds on their margins.

A row x stands for the vector (1, x). A machine has a weight vector for each class; of two classes,
the first one's is zero. A row's lead over a rival class is its own class's score less the rival's.
The margin is the greatest least lead among machines of length at most 1. In the geometric margin
of two classes, the bias does not count towards the length.

Separation is complete if some machine has all leads positive. It is weak if none has, but some
machine has a positive lead and no negative one. Otherwise the classes overlap.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import ClassVar

import numpy as np

from certificates import limits
from certificates.arrays import Array, batches
from certificates.costs import separability as costs
from certificates.errors import InputError, Rejected, brief, within
from certificates.meaning.wording import abridge, formula_text, name_text, number_text

NUMBERS = 2**23  # in the data
DATA_BITS = 2**12
CLASSES = 64

COMPLETE, WEAK, OVERLAP = "complete", "weak", "overlap"
PHRASES = {
    COMPLETE: "are completely separated",
    WEAK: "are only weakly separated",
    OVERLAP: "overlap",
}

Machine = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Data:
    """Feature j of row i is columns[j][i] / denominator, and its class is classes[labels[i]]."""

    features: tuple[str, ...]
    classes: tuple[str, ...]
    denominator: int
    columns: tuple[tuple[int, ...], ...]
    labels: tuple[int, ...]

    def __post_init__(self) -> None:
        limits.require("classes", len(self.classes), CLASSES, "try fewer classes")
        numbers = len(self.labels) * len(self.features)
        limits.require("numbers in the data", numbers, NUMBERS, costs.LESS_DATA)
        for names in (self.features, self.classes):
            printable = all(name and name.isprintable() for name in names)
            if not names or len(set(names)) < len(names) or not printable:
                raise InputError("the features, and the classes, need distinct printable names")
        if [len(column) for column in self.columns] != [len(self.labels)] * len(self.features):
            raise InputError(f"expected {len(self.features)} columns of {len(self.labels)} numbers")
        if set(self.labels) != set(range(len(self.classes))):
            last = len(self.classes) - 1
            raise InputError(f"expected every label from 0 to {last}, and no other")
        if self.denominator < 1:
            raise InputError(f"expected a positive denominator, found {brief(self.denominator)}")
        limits.require("bits in a number of the data", self.bits, DATA_BITS, limits.SHORTER_NUMBERS)

    @cached_property
    def bits(self) -> int:
        largest = max(max(max(column), -min(column)) for column in self.columns)
        return max(self.denominator, largest).bit_length()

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
        squares = np.asarray(sum(column * column for column in self.points.T))
        return [Fraction(squares[rows].max(), self.denominator**2) for rows in self.members]


@dataclass(frozen=True)
class Margin:
    """lower <= the margin of the rows of these classes <= upper."""

    classes: tuple[int, ...]
    lower: Fraction
    upper: Fraction
    geometric: bool = False


@dataclass(frozen=True)
class Witness:
    """For the upper bound, multipliers on leads of rows over rivals; for the lower, a machine."""

    rows: tuple[int, ...]
    rivals: tuple[int, ...]
    multipliers: tuple[int, ...]
    weights: Machine = ()


@dataclass(frozen=True)
class Verdict:
    classes: tuple[int, ...]
    separation: str  # COMPLETE, WEAK or OVERLAP


@dataclass(frozen=True)
class Separator:
    rule: ClassVar[str] = "separator"
    weights: Machine


@dataclass(frozen=True)
class Balance:
    """Every lead has the multiplier `base`, and those listed have more."""

    rule: ClassVar[str] = "balance"
    base: int
    rows: tuple[int, ...] = ()
    rivals: tuple[int, ...] = ()
    multipliers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Statement:
    data: Data
    margins: tuple[Margin, ...]
    verdicts: tuple[Verdict, ...] = ()


@dataclass(frozen=True)
class Proof:
    """A witness for each margin, and grounds for each verdict."""

    witnesses: tuple[Witness, ...]
    grounds: tuple[Separator | Balance, ...] = ()


def check(statement: Statement, proof: Proof) -> None:
    data, margins, verdicts = statement.data, statement.margins, statement.verdicts
    if not margins or len(margins) != len(proof.witnesses):
        counts = f"{len(margins)} and {len(proof.witnesses)}"
        raise Rejected(f"expected margins with a witness each, found {counts}")
    if len(verdicts) != len(proof.grounds):
        counts = f"{len(verdicts)} and {len(proof.grounds)}"
        raise Rejected(f"expected verdicts with grounds for each, found {counts}")
    for margin in margins:
        if not distinct(data, margin.classes):
            raise Rejected("a margin is between two or more distinct classes")
        if margin.geometric and len(margin.classes) > 2:
            raise Rejected("a geometric margin is between two classes")
    if not all(distinct(data, verdict.classes) for verdict in verdicts):
        raise Rejected("a verdict is about two or more distinct classes")
    costs.total(estimates(statement, proof))
    for number, (margin, witness) in enumerate(zip(margins, proof.witnesses, strict=True), 1):
        with within(f"margin {number}"):
            check_margin(data, margin, witness)
    inseparable = {margin.classes for margin in margins if margin.upper == 0}
    for number, (verdict, grounds) in enumerate(zip(verdicts, proof.grounds, strict=True), 1):
        with within(f"verdict {number}"):
            check_verdict(data, verdict, grounds, verdict.classes in inseparable)


def distinct(data: Data, classes: tuple[int, ...]) -> bool:
    """Whether these are two or more distinct classes of the data."""
    known = set(classes) & set(range(len(data.classes)))
    return len(known) == len(classes) >= 2


def check_margin(data: Data, margin: Margin, witness: Witness) -> None:
    if not 0 <= margin.lower <= margin.upper:  # condition 1
        raise Rejected("expected 0 <= lower <= upper")
    lower_squared = attained(data, margin.classes, witness.weights, margin.geometric)
    if lower_squared < margin.lower**2:  # condition 2
        raise Rejected(f"the weights do not reach the lower bound {number_text(margin.lower)}")
    upper_squared = enclosed(data, margin.classes, witness, margin.geometric)  # condition 3
    if upper_squared > margin.upper**2:  # condition 4
        raise Rejected(f"the multipliers do not reach the upper bound {number_text(margin.upper)}")


def attained(data: Data, classes: tuple[int, ...], weights: Machine, geometric: bool) -> Fraction:
    """The square of a lower bound on the margin: the machine's least lead, over its length."""
    if not weights:
        return Fraction(0)
    lead = least_lead(data, classes, weights)
    measured = np.array(weights, object)[:, 1 if geometric else 0 :]
    return Fraction(lead**2, (measured**2).sum() * data.denominator**2)


def enclosed(data: Data, classes: tuple[int, ...], witness: Witness, geometric: bool) -> Fraction:
    """The square of an upper bound on the margin.

    The mean of the listed leads is W . v for one vector v, so no least lead exceeds |v|.
    """
    if not witness.rows:
        raise Rejected("expected as many rows as rivals and multipliers, and at least one")
    sums = listed_sum(data, classes, witness)
    if geometric and sums[classes[1]][0]:
        raise Rejected("the multipliers of the two classes have different sums")
    length = sum((sums[label] ** 2).sum() for label in weighted(classes))
    return Fraction(length, (sum(witness.multipliers) * data.denominator) ** 2)


def check_verdict(
    data: Data, verdict: Verdict, grounds: Separator | Balance, inseparable: bool
) -> None:
    if verdict.separation == COMPLETE and isinstance(grounds, Separator):
        least_lead(data, verdict.classes, grounds.weights)
    elif verdict.separation == WEAK and isinstance(grounds, Separator):
        if not inseparable:
            raise Rejected("no margin of 0 shows that the separation is not complete")
        separates_weakly(data, verdict.classes, grounds.weights)
    elif verdict.separation == OVERLAP and isinstance(grounds, Balance):
        balances(data, verdict.classes, grounds)
    else:
        raise Rejected("expected complete or weak with a separator, or overlap with a balance")


def least_lead(data: Data, classes: tuple[int, ...], weights: Machine) -> int:
    """Every lead is positive. Returns the least."""
    least = []
    for rows, batch in leads(data, classes, weights):
        each = batch.min(axis=1)
        if each.min() <= 0:
            raise Rejected(f"the weights do not put row {rows[each.argmin()]} in its class")
        least.append(each.min())
    return int(min(least))


def separates_weakly(data: Data, classes: tuple[int, ...], weights: Machine) -> None:
    """No lead is negative, and one is positive."""
    some_positive = False
    for rows, batch in leads(data, classes, weights):
        each = batch.min(axis=1)
        if each.min() < 0:
            raise Rejected(f"the weights put row {rows[each.argmin()]} in another class")
        some_positive |= batch.max() > 0
    if not some_positive:
        raise Rejected("the weights give every row a tie")


def balances(data: Data, classes: tuple[int, ...], balance: Balance) -> None:
    """Stiemke's lemma: if all leads, times positive multipliers, add up to zero for every machine,
    then a machine with a positive lead has a negative one.
    """
    if balance.base <= 0:
        raise Rejected(f"the base {brief(balance.base)} is not positive")
    sums = listed_sum(data, classes, balance)
    totals = {label: data.points[data.members[label]].sum(axis=0) for label in classes}
    everything = sum(totals.values())
    for label in classes:
        # A row is added to its own class once for each rival, and taken once from each rival.
        of_all_leads = len(classes) * totals[label] - everything
        if (sums[label] + balance.base * of_all_leads).any():
            raise Rejected("the multiples of the leads do not add up to zero")


def leads(data: Data, classes: tuple[int, ...], weights: Machine) -> Iterator[tuple[Array, Array]]:
    """Batches of rows, with each row's lead over each rival, times the denominator."""
    count, width = len(weighted(classes)), len(data.features) + 1
    if [len(vector) for vector in weights] != [width] * count:
        raise Rejected(f"expected {count} vectors of {width} weights")
    machine = np.array(weights, object)
    for place, label in enumerate(classes):
        for batch in batches(len(data.members[label]), costs.BATCH):
            rows = data.members[label][batch]
            scores = data.points[rows] @ machine.T
            if len(classes) == 2:
                scores = np.hstack([0 * scores, scores])
            yield rows, scores[:, [place]] - np.delete(scores, place, axis=1)


def listed_sum(data: Data, classes: tuple[int, ...], listed: Witness | Balance) -> dict[int, Array]:
    """By class, the vector v for which the listed multiples of leads add up to W . v."""
    if not len(listed.rows) == len(listed.rivals) == len(listed.multipliers):
        raise Rejected("expected as many rows as rivals and multipliers")
    sums = {label: np.zeros(len(data.features) + 1, object) for label in classes}
    for row, rival, multiplier in zip(listed.rows, listed.rivals, listed.multipliers, strict=True):
        if not 0 <= row < len(data.labels) or data.labels[row] not in sums:
            raise Rejected(f"row {brief(row)} is in none of these classes")
        if rival not in sums or rival == data.labels[row]:
            raise Rejected(f"class {brief(rival)} is no rival of row {row}")
        if multiplier <= 0:
            amount = brief(multiplier)
            raise Rejected(f"row {row} has the multiplier {amount}, which is not positive")
        sums[data.labels[row]] += data.points[row] * multiplier
        sums[rival] -= data.points[row] * multiplier
    return sums


def weighted(classes: tuple[int, ...]) -> tuple[int, ...]:
    """The classes that have weights."""
    return classes[1:] if len(classes) == 2 else classes


def radius_squared(data: Data, classes: tuple[int, ...]) -> Fraction:
    """R^2. An update adds a row to its class's weights, and takes it from the rival's, if any."""
    return max(data.radii[label] for label in classes) * (1 if len(classes) == 2 else 2)


def updates(data: Data, margin: Margin) -> int:
    """The convergence theorem: from zero, the rule makes at most (R/gamma)^2 updates."""
    return radius_squared(data, margin.classes) // margin.lower**2


def estimates(statement: Statement, proof: Proof) -> Iterator[int]:
    """The work of each margin and verdict. It decides only whether the check is attempted."""
    data = statement.data

    def part(classes: tuple[int, ...]) -> costs.Part:
        rows = sum(len(data.members[label]) for label in classes)
        return costs.Part(len(classes), rows, len(data.features) + 1, data.bits)

    for margin, witness in zip(statement.margins, proof.witnesses, strict=True):
        costs.bounds(margin.lower, margin.upper)
        yield costs.work(part(margin.classes), witness.weights, witness.multipliers)
    for verdict, grounds in zip(statement.verdicts, proof.grounds, strict=True):
        if isinstance(grounds, Separator):
            yield costs.work(part(verdict.classes), grounds.weights, ())
        else:
            yield costs.balance_work(part(verdict.classes), grounds.base, grounds.multipliers)


def classes_text(classes: tuple[int, ...], names: list[str]) -> str:
    *others, last = (names[label] for label in classes)
    return f"{', '.join(others)} and {last}"


def margin_text(data: Data, margin: Margin, names: list[str]) -> str:
    subject = classes_text(margin.classes, names)
    lower, upper = number_text(margin.lower), number_text(margin.upper)
    bounds = lower if lower == upper else f"{lower} to {upper}"
    if margin.geometric:
        return f"{subject} have geometric margin {bounds}"
    manner = "linearly separable" if len(margin.classes) == 2 else "separable by a linear machine"
    if margin.lower:
        most = formula_text(updates(data, margin))
        return f"{subject} are {manner}, with margin {bounds} and at most {most} updates"
    return f"{subject} have margin {bounds}" if margin.upper else f"{subject} are not {manner}"


def describe(statement: Statement) -> str:
    data = statement.data
    digest = sha256(ascii(data).encode()).hexdigest()[:32]
    features = abridge(", ".join(map(name_text, data.features)))
    names = [abridge(name_text(name)) for name in data.classes]
    margins = [margin_text(data, margin, names) for margin in statement.margins]
    verdicts = [
        f"{classes_text(verdict.classes, names)} {PHRASES[verdict.separation]}"
        for verdict in statement.verdicts
    ]
    facts = "; ".join(abridge("; ".join(part), 800) for part in (margins, verdicts) if part)
    return f"in {len(data.labels)} rows of {features} [sha256 {digest}]: {facts}"
