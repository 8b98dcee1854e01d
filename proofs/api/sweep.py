"""The order of a predicate at each value of its parameters."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from certificates.checker import Certificate, Verified, conjoin
from certificates.errors import InputError, brief
from certificates.meaning.wording import abridge
from proofs.api.inputs import Question
from proofs.api.order import OrderResult, order
from proofs.api.results import Interrupted, Result
from proofs.batch.running import Settings, run
from proofs.batch.tasks import Task
from proofs.sweeps.bisection import Bisection
from proofs.sweeps.links import chains, lines, link
from proofs.sweeps.ranges import Ranges, Setting, Template, read_ranges, setting_text, settings
from proofs.sweeps.table import Row
from proofs.sweeps.table import SweepResult as SweepResult
from symbolic.language.text import Sizes


def solve(template: Template, setting: Setting, seconds: float | None) -> Certificate:
    """Runs on a worker."""
    asked = Question(template.title_at(setting), template.at(setting))
    return order(asked, time_limit=seconds).verified.certificate


class Sweep:
    """The job. Each task is one row, named by its parameters."""

    def __init__(
        self,
        template: Template,
        chosen: list[Setting],
        parameter: str,
        seconds: float | None,
        out: Path | None,
    ) -> None:
        self.template, self.settings, self.parameter, self.effort, self.out = (
            template,
            chosen,
            parameter,
            seconds,
            out,
        )
        self.identity: Mapping[str, Any] = {
            "command": "sweep",
            "predicate": template.title,
            "over": list(chosen[0]),
        }
        self.predicates = template.over(chosen)
        self.numbers = {setting_text(setting): number for number, setting in enumerate(chosen)}
        self.results: dict[int, OrderResult] = {}
        self.notes: dict[int, str] = {}
        verified = link(chosen, self.predicates, f"restrictions in {abridge(template.title)}")
        self.links = Result(verified) if verified else None
        pairs = set(verified.certificate.statement.pairs if verified else ())
        stretches = [chain for line in lines(chosen, parameter) for chain in chains(line, pairs)]
        self.search = Bisection(
            [predicate.cells for predicate in self.predicates], pairs, stretches
        )
        if self.links:
            self.save(self.links, "links", self.links.statement)

    def save(self, result: Result, label: str, identity: str) -> None:
        """The digest tells apart sweeps that look alike as file names."""
        if self.out:
            stem = re.sub(
                r"[^\w=-]+", "_", f"{self.template.text.strip()[:40]} {label[:80]}", flags=re.ASCII
            ).strip("_-=")
            digest = sha256(ascii((self.template.title, identity)).encode()).hexdigest()[:8]
            result.save(self.out / f"{stem}-{digest}.json")

    def asks(self, name: str) -> bool:
        known = self.results.get(self.numbers.get(name, -1))
        return name in self.numbers and not (known and known.settled)

    def concerns(self, name: str, certificate: Certificate) -> bool:
        row = self.numbers[name]
        return (
            certificate.kind == "order"
            and certificate.statement.predicate == self.predicates[row]
            and certificate.title == self.template.title_at(self.settings[row])
        )

    def record(self, name: str, verified: Verified, final: bool) -> None:
        row = self.numbers[name]
        result = OrderResult(verified)
        if known := self.results.get(row):
            below, above = (
                max(known, result, key=lambda one: one.lower),
                min(known, result, key=lambda one: one.upper),
            )
            result = OrderResult(conjoin(below.verified, above.verified))
        self.results[row] = result
        self.save(result, name, name)
        self.search.learn(row, result.lower, result.upper)
        if final:
            self.search.tried.add(row)

    def abandon(self, name: str, cause: str) -> None:
        self.notes[self.numbers[name]] = f"not solved: {cause}"
        self.search.tried.add(self.numbers[name])

    def wanted(self, running: Set[str]) -> Iterator[Task]:
        for row in self.search.wanted({self.numbers[name] for name in running}):
            yield Task(
                setting_text(self.settings[row]),
                solve,
                (self.template, self.settings[row], self.effort),
            )

    def needs(self, name: str) -> bool:
        return not self.search.settled(self.numbers[name])

    def status(self) -> str:
        return f"{self.search.settled_rows:,} of {len(self.settings):,} rows settled, by {len(self.results):,} searches"

    def row(self, number: int) -> Row:
        setting, (lower, upper) = self.settings[number], self.search.bounds(number)
        sources = (side.sources[number] for side in (self.search.below, self.search.above))
        lower_from, upper_from = (
            None if source is None else self.settings[source] for source in sources
        )
        title, cells = self.template.title_at(setting), self.predicates[number].cells
        result, note = self.results.get(number), self.notes.get(number, "")
        return Row(title, setting, cells, lower, upper, lower_from, upper_from, result, note)

    def table(self) -> SweepResult:
        rows = tuple(map(self.row, range(len(self.settings))))
        return SweepResult(abridge(self.template.title), self.parameter, rows, self.links)


def sweep(
    predicate: str,
    ranges: Ranges = "",
    /,
    *,
    sizes: Sizes = "",
    given: str = "",
    where: str = "",
    time_limit: float | None = None,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    progress: Callable[[str], None] | None = None,
    **parameters: int | str | Iterable[int],
) -> SweepResult:
    """Certified bounds on the order at each value, as in sweep("two_majorities(n)", n=range(2, 201)).

    The time limit is for each search, and `out` is a folder for the certificates. A run that was stopped resumes from
    its journal.
    """
    if not isinstance(predicate, str):
        raise InputError(
            f"expected the text of a family or formula with parameters, found {brief(predicate)}"
        )
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"expected a number of seconds, found {brief(time_limit)}")
    folder = None if out is None else Path(out)
    if folder and not folder.is_dir() and (folder.exists() or folder.suffix.lower() == ".json"):
        raise InputError(f"{folder}: a sweep writes several certificates, so name a folder")
    how, values = Settings(jobs, scheduler, journal, fresh, folder), read_ranges(ranges, parameters)
    parameter = max(reversed(values), key=lambda name: len(values[name]))
    if progress:
        progress("looking for restrictions")
    job = Sweep(
        Template(predicate, sizes, given), settings(values, where), parameter, time_limit, folder
    )
    try:
        run(job, how, progress)
    except KeyboardInterrupt:
        raise Interrupted(replace(job.table(), interrupted=True)) from None
    return job.table()
