"""Whether labelled data are linearly separable, by what margin, and how long learning may take."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from html import escape
from pathlib import Path
from time import monotonic
from typing import Any

from certificates import limits
from certificates.errors import InputError
from certificates.separability import Data
from proofs.api.results import Interrupted, Result
from proofs.api.searching import follow, require_time_limit
from proofs.api.separations import Separation, separations_in
from proofs.storage.names import Asked, chosen_options
from proofs.workers import running
from smt.separation.search import Progress, certificates
from symbolic.constructions.learning_rule import Training
from symbolic.readers.data.arrays import from_arrays
from symbolic.readers.datasets import (
    Selection,
    dataset_with_notes,
    read_dataset_with_notes,
)

SCORES = 2**26  # numbers in the data, times classes
UNKNOWNS = 2**12  # weights of a machine
SMALL_NUMBERS = 2**10  # On fewer numbers, the search is too brief to be worth a worker.

Runs = Mapping[tuple[str, ...], Training | None]  # by classes


@dataclass(frozen=True, repr=False)
class LearnResult(Result):
    """`notes` say what the reader left out or expanded. `full_runs` are there if asked for."""

    notes: tuple[str, ...] = field(default=(), compare=False)
    full_runs: Runs | None = field(default=None, compare=False)

    @property
    def data(self) -> Data:
        data: Data = self.verified.certificate.statement.data
        return data

    @cached_property
    def separations(self) -> tuple[Separation, ...]:
        """Each pair of classes; and then, if there are more than two, all at once."""
        return separations_in(self.verified.certificate)

    @property
    def pairs(self) -> dict[tuple[str, ...], Separation]:
        return {one.classes: one for one in self.separations if len(one.classes) == 2}

    @property
    def overall(self) -> Separation | None:
        """All classes at once. Only a certificate that `learn` did not write can lack it."""
        return next((one for one in self.separations if one.is_overall), None)

    @property
    def separable(self) -> bool | None:
        """By a hyperplane or, of more classes, by a linear machine. None while undecided."""
        return self.overall.separable if self.overall else None

    @property
    def separation(self) -> str | None:
        """It is "complete", "weak" or "overlap"; None while that is undecided."""
        return self.overall.separation if self.overall else None

    @property
    def margin(self) -> tuple[Fraction, Fraction] | None:
        return self.overall.margin if self.overall else None

    @property
    def update_bound(self) -> int | None:
        return self.overall.update_bound if self.overall else None

    @property
    def settled(self) -> bool:
        """A search is done when it has tight margins and verdicts. A file may hold margins only."""
        if self.obstacle and not all(one.verdict for one in self.separations):
            return False
        return all(one.settled for one in self.separations)

    def reported_run(self, one: Separation) -> Training | None:
        if self.full_runs is not None:
            return self.full_runs.get(one.classes)
        return None if self.obstacle else one.brief_run

    def summary(self) -> dict[str, Any]:
        data = self.data
        summary = {"data": self.title, "rows": len(data.labels), "features": data.features}
        if self.overall:
            summary |= self.overall.summary(self.reported_run(self.overall))
        if len(data.classes) > 2:
            summary["pairs"] = [one.summary(self.reported_run(one)) for one in self.pairs.values()]
        return summary | {"notes": self.notes} | super().summary()

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(note)}</p>" for note in self.notes) + super()._repr_html_()

    def __repr__(self) -> str:
        return " ".join([super().__repr__(), *self.notes])


def learn(
    source: Any,
    labels: Any = None,
    *,
    label: str | int | None = None,
    ignore: str | Sequence[str | int] = (),
    keep: str | Sequence[str | int] = (),
    classes: str | Sequence[Any] = (),
    positive: Any = None,
    decimal: str | None = None,
    drop_incomplete: bool = False,
    run: bool = False,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> LearnResult:
    """The source is a data file's path, or rows of numbers with their `labels`.

    Each margin's bounds agree to six digits, unless the time limit stops the search. With `run`,
    the summary holds the learning rule's full run, and not only its start.
    """
    require_time_limit(time_limit)
    deadline = None if time_limit is None else monotonic() + time_limit
    selection = Selection(
        label=None if label is None else str(label),
        ignore=texts(ignore),
        keep=texts(keep),
        classes=texts(classes),
        positive=None if positive is None else str(positive),
        decimal=decimal,
        drop_incomplete=drop_incomplete,
    )
    title, data, notes = read_data(source, labels, selection)
    require_searchable(data)
    trivial, search = Progress(data).certificate(title), partial(certificates, data)
    small = len(data.labels) * (len(data.features) + 1) < SMALL_NUMBERS
    known: dict[str, Any] = {"notes": notes}
    if labels is None:
        known["asked"] = origin(source, selection)
    try:
        result = follow(LearnResult, trivial, search, left(deadline), progress, small=small)
    except Interrupted as stop:
        raise Interrupted(replace(stop.result, **known)) from None
    result = replace(result, **known)
    return with_full_runs(result, left(deadline)) if run and not result.obstacle else result


def left(deadline: float | None) -> float | None:
    return None if deadline is None else max(0, deadline - monotonic())


def origin(file: str | os.PathLike[str], selection: Selection) -> Asked:
    """The question about a file, which names its certificate in a folder."""
    path = Path(os.path.expanduser(file))
    options = chosen_options(Selection, **asdict(selection))
    return Asked("separability", path.name, path.absolute(), options)


def texts(names: Any) -> list[str]:
    return [str(name) for name in ([names] if isinstance(names, str | int) else names)]


def read_data(source: Any, labels: Any, selection: Selection) -> tuple[str, Data, tuple[str, ...]]:
    """A title, the data, and the reader's notes."""
    if isinstance(source, str | os.PathLike):
        if labels is None:
            path = Path(os.path.expanduser(source))
            data, notes = read_dataset_with_notes(path, selection)
            return path.name, data, tuple(notes)
    elif labels is not None and selection.label is None:
        data, notes = dataset_with_notes(from_arrays(source, labels), selection)
        return f"{len(data.labels):,} labelled rows", data, tuple(notes)
    raise InputError(
        "expected the path of a data file, in which label= names a column; or rows and their labels"
    )


def require_searchable(data: Data) -> None:
    classes, width = len(data.classes), len(data.features) + 1
    advice = "try fewer classes with --classes or --positive, or fewer columns with --ignore"
    scores = len(data.labels) * width * classes
    limits.require("numbers in the data, times classes", scores, SCORES, advice)
    limits.require("weights to find", width * (classes if classes > 2 else 1), UNKNOWNS, advice)


def with_full_runs(result: LearnResult, seconds: float | None) -> LearnResult:
    """They are made in a worker, so that the time limit holds."""
    runs: dict[tuple[str, ...], Training | None] = {}
    try:
        with closing(running.values(partial(full_runs, result.separations), seconds)) as finished:
            runs.update(finished)
    except running.Stopped as stop:
        note = f"The learning rule's run was stopped: {stop}."
        return replace(result, full_runs=runs, notes=(*result.notes, note))
    except KeyboardInterrupt:
        raise Interrupted(replace(result, full_runs=runs)) from None
    return replace(result, full_runs=runs)


def full_runs(
    separations: Sequence[Separation],
) -> Iterator[tuple[tuple[str, ...], Training | None]]:
    for one in separations:
        yield one.classes, one.run
