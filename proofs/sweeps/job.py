"""A sweep as a batch job. Each task is one row, named by its parameters."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

from certificates.checker import Certificate, Verified
from certificates.errors import InputError, TooLarge
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import abridge
from proofs.api.inputs import Question
from proofs.api.results import Bounds, Result
from proofs.api.verify import result as result_of
from proofs.batch.tasks import Task
from proofs.storage import slots
from proofs.storage.combining import combined
from proofs.sweeps.bisection import Bisection
from proofs.sweeps.links import chains, lines, link
from proofs.sweeps.measures import Measure
from proofs.sweeps.ranges import Setting, Template, setting_text
from proofs.sweeps.rows import EMPTY_PROMISE, Row
from proofs.sweeps.table import SweepResult

# A promise on so few points is tested in every row, as that costs no more than linking the row.
# A larger one is tested only in the rows that are searched.
FEW_POINTS = 2**12


def solve(
    measure: Measure, template: Template, setting: Setting, seconds: float | None
) -> Certificate:
    """Runs on a worker. A row whose promise holds nowhere gets the trivial bounds."""
    asked = Question(template.title_at(setting), template.at(setting), parameters=setting)
    try:
        return measure.ask(asked, seconds).verified.certificate
    except InputError:
        if not holds_nowhere(asked.predicate):
            raise
        return measure.ask(asked, 0).verified.certificate


def bounds_in(verified: Verified) -> Bounds:
    return cast(Bounds, result_of(verified))


def holds_nowhere(predicate: Predicate) -> bool:
    """Whether the promise fails at every point. False if there are too many to visit."""
    try:
        return predicate.given != 1 and not predicate.table.any()
    except TooLarge:
        return False


class Sweep:
    def __init__(
        self,
        measure: Measure,
        template: Template,
        settings: list[Setting],
        parameter: str,
        seconds: float | None,
        folder: Path | None,
        force: bool,
    ) -> None:
        self.template, self.settings, self.parameter = template, settings, parameter
        self.measure = measure
        self.effort, self.folder, self.force = seconds, folder, force
        self.identity: Mapping[str, Any] = {
            "command": "sweep",
            "predicate": template.title,
            "over": list(settings[0]),
        }
        if measure.label:
            self.identity = {**self.identity, "measure": measure.label}
        self.predicates = template.over(settings)
        self.numbers = {setting_text(setting): row for row, setting in enumerate(settings)}
        if folder and folder.exists():
            for name in self.numbers:  # Refuse a file that is in the way before any search.
                self.slot(folder, name, name)
        self.results: dict[int, Bounds] = {}
        self.notes: dict[int, str] = {}
        self.undefined = {
            row
            for row, predicate in enumerate(self.predicates)
            if predicate.given != 1
            and predicate.box.count <= FEW_POINTS
            and holds_nowhere(predicate)
        }
        self.require_defined_row()
        title = f"restrictions in {abridge(template.title)}"
        self.links = link(settings, self.predicates, title) if measure.linked else None
        pairs = set(self.links.certificate.statement.pairs if self.links else ())
        stretches = [chain for line in lines(settings, parameter) for chain in chains(line, pairs)]
        ceilings = [measure.ceiling(predicate.cells) for predicate in self.predicates]
        self.search = Bisection(ceilings, pairs, stretches)
        self.search.tried |= self.undefined
        if self.links:
            self.save(self.links, "links", self.links.text)

    def require_defined_row(self) -> None:
        if len(self.undefined) == len(self.settings):
            raise InputError(f"{EMPTY_PROMISE}, at any of these values")

    def slot(self, folder: Path, label: str, identity: str) -> slots.Slot:
        """The digest tells apart sweeps that look alike as file names."""
        if self.measure.label:
            label = f"{label[:80]} {self.measure.name}"
            identity += f" {self.measure.label}"
        words = f"{self.template.text.strip()[:40]} {label[:80]}"
        stem = re.sub(r"[^\w=-]+", "_", words, flags=re.ASCII).strip("_-=")
        digest = sha256(ascii((self.template.title, identity)).encode()).hexdigest()[:8]
        slot = slots.folder_slot(folder, f"{stem}-{digest}.json", self.force)
        return replace(slot, options=tuple(self.measure.options))

    def save(self, verified: Verified, label: str, identity: str) -> Verified:
        """What the folder then holds, which may have better bounds from an earlier run."""
        if self.folder is None:
            return verified
        return slots.save(self.slot(self.folder, label, identity), verified).verified

    def asks(self, name: str) -> bool:
        known = self.results.get(self.numbers.get(name, -1))
        return name in self.numbers and not (known and known.settled)

    def unsearched(self, row: int) -> Certificate:
        """The row's question, with the trivial bounds."""
        setting = self.settings[row]
        asked = Question(self.template.title_at(setting), self.predicates[row], parameters=setting)
        return self.measure.ask(asked, 0).verified.certificate

    def concerns(self, name: str, certificate: Certificate) -> bool:
        unsearched = self.unsearched(self.numbers[name])
        return (
            slots.same_matter(certificate, unsearched)
            and certificate.title == unsearched.title
            and self.measure.answers(certificate, unsearched)
        )

    def record(self, name: str, verified: Verified, final: bool) -> None:
        row = self.numbers[name]
        if self.search_was_refused(row, bounds_in(verified)):
            self.undefined.add(row)
            self.search.tried.add(row)
            self.require_defined_row()
            return
        if known := self.results.get(row):
            verified = combined(known.verified, verified)
        result = self.results[row] = bounds_in(self.save(verified, name, name))
        self.search.learn(row, result.lower, result.upper)
        if final:
            self.search.tried.add(row)

    def search_was_refused(self, row: int, result: Bounds) -> bool:
        if self.predicates[row].given == 1:
            return False
        trivial = result.verified.certificate.statement == self.unsearched(row).statement
        return trivial and holds_nowhere(self.predicates[row])

    def abandon(self, name: str, cause: str) -> None:
        self.notes[self.numbers[name]] = f"not solved: {cause}"
        self.search.tried.add(self.numbers[name])

    def wanted(self, running: Set[str]) -> Iterator[Task]:
        for row in self.search.wanted({self.numbers[name] for name in running}):
            setting = self.settings[row]
            search = partial(solve, self.measure)
            yield Task(setting_text(setting), search, (self.template, setting, self.effort))

    def needs(self, name: str) -> bool:
        return not self.search.settled(self.numbers[name])

    def status(self) -> str:
        settled = f"{self.search.settled_rows:,} of {len(self.settings):,} rows settled"
        return f"{settled}, by {len(self.results):,} searches"

    def row(self, number: int) -> Row:
        setting = self.settings[number]
        title, cells = self.template.title_at(setting), self.predicates[number].cells
        if number in self.undefined:
            return Row(self.measure, title, setting, cells, 0, cells, defined=False)
        lower, upper = self.search.bounds(number)
        sources = (side.sources[number] for side in (self.search.below, self.search.above))
        lower_from, upper_from = (None if row is None else self.settings[row] for row in sources)
        result, note = self.results.get(number), self.notes.get(number, "")
        return Row(
            self.measure, title, setting, cells, lower, upper, lower_from, upper_from, result, note
        )

    def table(self) -> SweepResult:
        rows = tuple(map(self.row, range(len(self.settings))))
        links = Result(self.links) if self.links else None
        title = abridge(self.template.title)
        return SweepResult(title, self.parameter, rows, links, self.template)
