"""The result of a sweep: a row for each value, and the runs and thresholds that they make."""

import os
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from proofs.api.order import OrderResult
from proofs.api.results import Result
from proofs.storage import write
from proofs.sweeps.links import lines
from proofs.sweeps.ranges import Setting, setting_text


@dataclass(frozen=True)
class Row:
    """Each bound comes from the certificate of the named row, through the links; from none if it is trivial."""

    title: str
    parameters: Setting
    cells: int
    lower: int
    upper: int
    lower_from: Setting | None
    upper_from: Setting | None
    result: OrderResult | None  # the row's own certificate, if it was searched
    note: str = ""

    @property
    def settled(self) -> bool:
        return self.lower == self.upper

    @property
    def order(self) -> int | None:
        return self.lower if self.settled else None

    @property
    def rests_on(self) -> str:
        def origin(source: Setting | None) -> str:
            if source is None:
                return "trivial"
            return (
                "own certificate"
                if source == self.parameters
                else f"restriction, from {setting_text(source)}"
            )

        below, above = origin(self.lower_from), origin(self.upper_from)
        return (
            below if below == above else f"lower: {below}; upper: {above}"
        ) + f" ({self.note})" * bool(self.note)

    def summary(self) -> dict[str, Any]:
        """The object that --json prints."""
        return {
            "predicate": self.title,
            "parameters": self.parameters,
            "lower": self.lower,
            "upper": self.upper,
            "evidence": "certificate",
            "solved": self.result is not None,
            "lower_from": self.lower_from,
            "upper_from": self.upper_from,
            "rests_on": self.rests_on,
        }


@dataclass(frozen=True)
class Threshold:
    """Of the values swept, the least with at least this order lies in earliest..latest.

    `latest` is None if no value is known to reach the order. `fixed` holds the other parameters.
    """

    fixed: Setting
    order: int
    earliest: int
    latest: int | None


@dataclass(frozen=True, repr=False)
class SweepResult:
    """Runs and thresholds are along `parameter`: the one with the most values, and of several such the last."""

    title: str
    parameter: str
    rows: tuple[Row, ...]
    links: Result | None  # the verified restrictions between rows
    interrupted: bool = False

    @property
    def settled(self) -> bool:
        return all(row.settled for row in self.rows)

    @property
    def lines(self) -> list[list[Row]]:
        """The rows, grouped by the other parameters."""
        return [
            [self.rows[i] for i in line]
            for line in lines([row.parameters for row in self.rows], self.parameter)
        ]

    def fixed(self, row: Row) -> Setting:
        return {name: value for name, value in row.parameters.items() if name != self.parameter}

    @property
    def runs(self) -> list[list[Row]]:
        """Neighbours with the same bounds. Open rows that have only the trivial upper bound count as the same."""

        def key(row: Row) -> tuple[int, int | None]:
            return row.lower, row.upper if row.settled or row.upper < row.cells else None

        return [list(run) for line in self.lines for _, run in groupby(line, key)]

    @property
    def thresholds(self) -> list[Threshold]:
        """For each order that the first row of a line is not known to have reached already."""
        found = []
        for line in self.lines:
            values, fixed = [row.parameters[self.parameter] for row in line], self.fixed(line[0])
            reached, possible = line[0].lower, 0
            for row, value in zip(line, values, strict=True):
                if row.lower > reached:
                    reached = row.lower
                    while line[possible].upper < reached:
                        possible += 1
                    found.append(Threshold(fixed, reached, values[possible], value))
            beyond = [value for row, value in zip(line, values, strict=True) if row.upper > reached]
            found += [
                Threshold(fixed, reached + 1, value, None)
                for value in beyond[:1]
                if value != values[0]
            ]
        return found

    def save_csv(self, path: str | os.PathLike[str]) -> None:
        from proofs.sweeps.display import csv_text

        write(path, csv_text(self))

    def __repr__(self) -> str:
        return f"<sweep of {self.title}: {sum(row.settled for row in self.rows)} of {len(self.rows)} rows settled>"
