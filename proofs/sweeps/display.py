"""A sweep's table for a reader, and as CSV."""

import csv
from collections.abc import Iterator
from io import StringIO
from typing import TypeAlias

from proofs.explanations.exhibits import Exhibit, Explanation, Folded, Listing, Staircase
from proofs.notation import counted
from proofs.sweeps.ranges import setting_text
from proofs.sweeps.table import Row, SweepResult, Threshold

Cells: TypeAlias = tuple[int | str, ...]
STAIRCASES = 12


def explain(result: SweepResult, pictures: bool) -> Explanation:
    settled = sum(row.settled for row in result.rows)
    headline = f"{settled:,} of {counted(len(result.rows), 'row')} settled"
    return Explanation(
        headline + ", when the sweep was interrupted" * result.interrupted,
        (*parts(result, pictures),),
    )


def parts(result: SweepResult, pictures: bool) -> Iterator[str | Exhibit]:
    along, others, runs = result.parameter, tuple(result.fixed(result.rows[0])), result.runs
    rows: list[Cells] = [
        (*result.fixed(run[0]).values(), extent(run, along), bounds(run), basis(run))
        for run in runs
    ]
    yield Listing("", (*others, along, "order", "rests on"), rows, whole=True)
    if len(runs) < len(result.rows) and (found := result.thresholds):
        steps: list[Cells] = [(*one.fixed.values(), one.order, place(one)) for one in found]
        yield Listing(
            "Thresholds, among the values swept",
            (*others, "order reached", f"least {along}"),
            steps,
            True,
        )
    if pictures:
        yield from (staircase(result, line) for line in result.lines[:STAIRCASES] if len(line) > 1)
        yield Folded(
            "Every row",
            lambda: [Listing("", header(result), [fields(row) for row in result.rows], True)],
        )
    yield from (f"{setting_text(row.parameters)}: {row.note}" for row in result.rows if row.note)
    if not result.settled and not result.interrupted:
        yield "An open row's search stopped at a limit of time or size. A longer --time-limit resumes with those rows."
    searched = counted(sum(row.result is not None for row in result.rows), "certificate")
    links = result.links.verified.certificate.statement.pairs if result.links else ()
    carried = (
        f" and {counted(len(links), 'restriction')} between rows (a restriction cannot raise order)"
        * bool(links)
    )
    yield f"Verified in exact arithmetic, for these sizes: {searched}{carried}."


def extent(run: list[Row], along: str) -> str:
    values = [row.parameters[along] for row in run]
    if len(values) == 1:
        return str(values[0])
    gaps = values[-1] - values[0] >= len(values)
    return f"{values[0]}..{values[-1]}" + f" ({len(values):,} values)" * gaps


def bounds(run: list[Row]) -> str:
    row = run[0]
    if row.settled:
        return str(row.lower)
    return f"{row.lower}..{row.upper}, open" if row.upper < row.cells else f">= {row.lower}, open"


def basis(run: list[Row]) -> str:
    def own(row: Row) -> bool:
        return row.result is not None and all(
            s in (None, row.parameters) for s in (row.lower_from, row.upper_from)
        )

    if len(run) == 1:
        return run[0].rests_on
    if all(row.lower_from is None and row.upper_from is None for row in run):
        return "trivial"
    direct = sum(map(own, run))
    if direct == len(run):
        return "a certificate for each"
    return f"{counted(direct, 'certificate')}, the rest by restriction" if direct else "restriction"


def place(threshold: Threshold) -> str:
    if threshold.latest is None:
        return f">= {threshold.earliest}, if any"
    return (
        str(threshold.latest)
        if threshold.earliest == threshold.latest
        else f"{threshold.earliest}..{threshold.latest}, open"
    )


def staircase(result: SweepResult, line: list[Row]) -> Staircase:
    """The trivial upper bound would flatten the picture, so a line that has one shows its lower bounds alone."""
    capped = all(row.settled or row.upper < row.cells for row in line)
    rows = tuple(
        (row.parameters[result.parameter], row.lower, row.upper if capped else row.lower)
        for row in line
    )
    quantity, fixed = "order" if capped else "lower bound", setting_text(result.fixed(line[0]))
    return Staircase(
        f"The {quantity}{f' at {fixed}' * bool(fixed)}", result.parameter, rows, quantity
    )


def header(result: SweepResult) -> tuple[str, ...]:
    return (*result.rows[0].parameters, "order", "lower", "upper", "rests_on")


def fields(row: Row) -> Cells:
    return (
        *row.parameters.values(),
        row.lower if row.settled else "",
        row.lower,
        row.upper,
        row.rests_on,
    )


def inert(cell: int | str) -> int | str:
    """A spreadsheet runs text that starts with one of these signs, unless an apostrophe comes first."""
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
        else cell
    )


def csv_text(result: SweepResult) -> str:
    """The title has no semicolon, at which some spreadsheets would start a cell."""
    title = result.title.replace(";", ",")
    rows = [(*header(result), "predicate"), *((*fields(row), title) for row in result.rows)]
    text = StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue()
