"""All predicates on N cells, counted by order."""

import os
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certificates.census import Batch, Proof, Statement, require_cells
from certificates.checker import Certificate, Verified, verify
from certificates.errors import InputError, brief
from proofs.api.results import Result
from proofs.batch.running import Settings, run
from proofs.batch.tasks import Task
from proofs.storage import files, slots
from proofs.storage.names import Asked
from smt.census.classes import classes
from smt.census.pivoting import certificate

PART = 4096  # classes in a task


@dataclass(frozen=True, repr=False)
class CensusResult(Result):
    @property
    def cells(self) -> int:
        return int(self.verified.certificate.statement.cells)

    @property
    def counts(self) -> tuple[int, ...]:
        """The number of predicates of each order, from 0."""
        return tuple(self.verified.certificate.statement.counts)

    @property
    def classes(self) -> tuple[int, ...]:
        """The number of classes of each order, under permutation and negation."""
        counts = [0] * (self.cells + 1)
        for batch in self.verified.certificate.proof.batches:
            counts[batch.order] += len(batch.tables)
        return tuple(counts)

    @property
    def settled(self) -> bool:
        return bool(self.verified.certificate.statement.complete)

    def summary(self) -> dict[str, Any]:
        own = {"cells": self.cells, "counts": list(self.counts), "classes": list(self.classes)}
        return own | {"complete": self.settled} | super().summary()


class Census:
    """The job. Each task is a stretch of the classes."""

    effort: float | None = None

    def __init__(self, cells: int) -> None:
        self.cells, tables = cells, classes(cells)
        self.identity: Mapping[str, Any] = {"command": "census", "cells": cells}
        stretches = (tables[start : start + PART] for start in range(0, len(tables), PART))
        self.parts = {f"tables {int(part[0]):#x}..{int(part[-1]):#x}": part for part in stretches}
        self.done: dict[str, Certificate] = {}

    def asks(self, name: str) -> bool:
        return name in self.parts and name not in self.done

    needs = asks

    def concerns(self, name: str, certificate: Certificate) -> bool:
        if certificate.kind != "census" or certificate.statement.cells != self.cells:
            return False
        batches = certificate.proof.batches
        tables = sorted(table for batch in batches for table in batch.tables)
        return len(batches) <= self.cells + 1 and tables == self.parts[name].tolist()

    def record(self, name: str, verified: Verified, final: bool) -> None:
        self.done[name] = verified.certificate

    def abandon(self, name: str, cause: str) -> None:
        raise InputError(f"{name}: {cause}; run the command again to resume")

    def wanted(self, running: Set[str]) -> Iterator[Task]:
        for name, tables in self.parts.items():
            if name not in self.done and name not in running:
                yield Task(name, certificate, (self.cells, tables))

    def status(self) -> str:
        if len(self.done) == len(self.parts):
            return "verifying the whole"
        return f"{len(self.done)} of {len(self.parts)} parts"

    def whole(self) -> Certificate:
        parts = [self.done[name] for name in self.parts]
        counts = tuple(map(sum, zip(*(part.statement.counts for part in parts), strict=True)))
        batches: tuple[Batch, ...] = tuple(batch for part in parts for batch in part.proof.batches)
        return Certificate(Statement(self.cells, counts), Proof(batches), f"census {self.cells}")


def census(
    cells: int,
    *,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    force: bool = False,
    progress: Callable[[str], None] | None = None,
) -> CensusResult:
    """Count the predicates on at most 5 cells by order. A stopped run resumes from its journal.

    `out` is the certificate's file, or a folder for it.
    """
    if type(cells) is not int:
        raise InputError(f"expected a whole number of cells, found {brief(cells)}")
    require_cells(cells)
    files.require_distinct({"--out": out, "--journal": journal})
    slot = None if out is None else census_slot(cells, out, force)
    journal_folder = slot.path.parent if slot and not files.is_stream(slot.path) else None
    settings = Settings(jobs, scheduler, journal, fresh, journal_folder)
    job = Census(cells)
    run(job, settings, progress)
    result = CensusResult(verify(job.whole()))
    if slot:
        slots.save(slot, result.verified)
    return result


def census_path(cells: int, out: files.Place) -> Path:
    path = files.expanded(out)
    return path / f"census-{cells}.json" if files.names_folder(out) else path


def census_slot(cells: int, out: files.Place, force: bool) -> slots.Slot:
    slot = slots.slot(census_path(cells, out), Asked("census", f"census {cells}", ""), force)
    slots.require_same_question(slot, Certificate(Statement(cells, ()), None))
    return slot
