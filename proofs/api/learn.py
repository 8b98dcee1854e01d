"""Whether labelled data are linearly separable, by what margin, and how long the learning rule may take."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations
from pathlib import Path
from time import monotonic
from typing import Any

from certificates import limits
from certificates.checker import Certificate
from certificates.errors import InputError, within
from certificates.separability import Data, Proof, Statement
from proofs.api.results import Result
from proofs.api.searching import follow, require_time_limit
from proofs.api.separations import Separation
from smt.separation.search import Search
from symbolic.readers.datasets import Selection, dataset, from_arrays
from symbolic.readers.files import file_text
from symbolic.readers.sheets import read_sheet

SCORES = 2**26  # numbers in the data, times classes
SMALL_NUMBERS = 2**10  # On fewer numbers, the search is too brief to be worth a worker.
UNKNOWNS = 2**12  # weights of a machine


@dataclass(frozen=True, repr=False)
class LearnResult(Result):
    @property
    def data(self) -> Data:
        data: Data = self.verified.certificate.statement.data
        return data

    @cached_property
    def separations(self) -> tuple[Separation, ...]:
        """Each pair of classes; and then, if there are more than two, all at once."""
        certificate = self.verified.certificate
        parts = zip(certificate.statement.margins, certificate.proof.witnesses, strict=True)
        found = [Separation(self.data, *part) for part in parts]
        geometric = {one.classes: one for one in found if one.claim.geometric}
        plain = [one for one in found if not one.claim.geometric]
        return tuple(
            Separation(self.data, one.claim, one.witness, geometric.get(one.classes))
            for one in plain
        )

    @property
    def pairs(self) -> dict[tuple[str, ...], Separation]:
        return {one.classes: one for one in self.separations if len(one.classes) == 2}

    @property
    def overall(self) -> Separation | None:
        """All classes at once. Only a certificate that `learn` did not write can lack it."""
        return next(
            (one for one in self.separations if len(one.classes) == len(self.data.classes)), None
        )

    @property
    def separable(self) -> bool | None:
        """By a hyperplane or, with more than two classes, by a linear machine. None while that is undecided."""
        return self.overall.separable if self.overall else None

    @property
    def margin(self) -> tuple[Fraction, Fraction] | None:
        return self.overall.margin if self.overall else None

    @property
    def update_bound(self) -> int | None:
        return self.overall.update_bound if self.overall else None

    @property
    def settled(self) -> bool:
        return all(one.settled for one in self.separations)

    def summary(self) -> dict[str, Any]:
        head = {"data": self.title, "rows": len(self.data.labels), "features": self.data.features}
        pairs = (
            {"pairs": [one.summary() for one in self.pairs.values()]}
            if len(self.data.classes) > 2
            else {}
        )
        return head | (self.overall.summary() if self.overall else {}) | pairs | super().summary()


def learn(
    source: Any,
    labels: Any = None,
    *,
    label: str | int | None = None,
    ignore: str | Sequence[str | int] = (),
    classes: str | Sequence[Any] = (),
    positive: Any = None,
    decimal: str | None = None,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> LearnResult:
    """The source is a CSV file's path, or rows of numbers with their `labels`.

    Each margin's bounds agree to six digits, unless the time limit stops the search.
    """
    start = monotonic()
    label, positive = (None if word is None else str(word) for word in (label, positive))
    title, data = read_data(
        source, labels, Selection(label, texts(ignore), texts(classes), positive, decimal)
    )
    every, width = tuple(range(len(data.classes))), len(data.features) + 1
    limits.require(
        "numbers in the data, times classes", len(data.labels) * width * len(every), SCORES
    )
    limits.require("weights to find", width * (len(every) if len(every) > 2 else 1), UNKNOWNS)
    require_time_limit(time_limit)
    left = None if time_limit is None else max(0, start + time_limit - monotonic())
    trivial = claimed(data, searches_of(data), title)
    small = len(data.labels) * width < SMALL_NUMBERS
    return follow(LearnResult, trivial, partial(certificates, data), left, progress, small=small)


def texts(names: Any) -> list[str]:
    return [str(name) for name in ([names] if isinstance(names, str | int) else names)]


def read_data(source: Any, labels: Any, selection: Selection) -> tuple[str, Data]:
    is_path = isinstance(source, str | os.PathLike)
    if is_path != (labels is None) or (not is_path and selection.label is not None):
        raise InputError(
            "expected the path of a CSV file, in which label= names a column; or rows and their labels"
        )
    if not is_path:
        data = dataset(from_arrays(source, labels), selection)
        return f"{len(data.labels):,} labelled rows", data
    path = Path(os.path.expanduser(source))
    with within(str(path)):
        return path.name, dataset(read_sheet(file_text(path)), selection)


def searches_of(data: Data) -> list[Search]:
    every = tuple(range(len(data.classes)))
    return [Search(data, part) for part in dict.fromkeys([*combinations(every, 2), every])]


def claimed(data: Data, searches: list[Search], title: str = "") -> Certificate:
    geometric = [search.geometric for search in searches if search.geometric]
    margins, witnesses = zip(*(search.claim() for search in searches + geometric), strict=True)
    return Certificate(Statement(data, margins), Proof(witnesses), title)


def certificates(data: Data) -> Iterator[Certificate]:
    """Every verdict comes before any margin is refined."""
    searches = searches_of(data)
    for search in searches:
        search.decide(searches)
    yield claimed(data, searches)
    for search in searches:
        search.refine()
    yield claimed(data, searches)
