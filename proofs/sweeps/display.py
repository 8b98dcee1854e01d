"""A sweep's table for a reader."""

from collections.abc import Iterator

from proofs.explanations.exhibits import Exhibit, Explanation, Folded, Listing, Staircase
from proofs.notation import counted
from proofs.sweeps.ranges import setting_text
from proofs.sweeps.rows import Row
from proofs.sweeps.spreadsheet import Fields, fields, header
from proofs.sweeps.table import SweepResult, Threshold

STAIRCASES = 12  # More pictures would bury the table.


def explain(result: SweepResult, pictures: bool) -> Explanation:
    settled = sum(row.settled for row in result.rows)
    headline = f"{settled:,} of {counted(len(result.rows), 'row')} settled"
    if result.interrupted:
        headline += ", when the sweep was interrupted"
    return Explanation(headline, tuple(parts(result, pictures)))


def parts(result: SweepResult, pictures: bool) -> Iterator[str | Exhibit]:
    along, others, runs = result.parameter, tuple(result.fixed(result.rows[0])), result.runs
    rows: list[Fields] = [
        (*result.fixed(run[0]).values(), extent(run, along), bounds(run), basis(run))
        for run in runs
    ]
    yield Listing("", (*others, along, "order", "rests on"), rows, whole=True)
    if len(runs) < len(result.rows) and (thresholds := result.thresholds):
        steps: list[Fields] = [(*one.fixed.values(), one.order, place(one)) for one in thresholds]
        columns = (*others, "order reached", f"least {along}")
        yield Listing("Thresholds, among the values swept", columns, steps, whole=True)
    if pictures:
        lines = ([row for row in line if row.defined] for line in result.lines[:STAIRCASES])
        yield from (staircase(result, line) for line in lines if len(line) > 1)
        yield Folded("Every row", lambda: [every_row(result)])
    yield from (f"{setting_text(row.parameters)}: {row.note}" for row in result.rows if row.note)
    if not result.settled and not result.interrupted:
        yield (
            "An open row's search stopped at a limit of time or size."
            " A longer --time-limit resumes with those rows."
        )
    yield f"Verified in exact arithmetic, for these sizes: {evidence(result)}."


def every_row(result: SweepResult) -> Listing:
    return Listing("", header(result.rows[0]), [fields(row) for row in result.rows], whole=True)


def evidence(result: SweepResult) -> str:
    searched = counted(sum(row.result is not None for row in result.rows), "certificate")
    if result.links is None:
        return searched
    links = counted(len(result.links.verified.certificate.statement.pairs), "restriction")
    return f"{searched} and {links} between rows (a restriction cannot raise order)"


def extent(run: list[Row], along: str) -> str:
    values = [row.parameters[along] for row in run]
    if len(values) == 1:
        return str(values[0])
    has_gaps = values[-1] - values[0] >= len(values)
    span = f"{values[0]}..{values[-1]}"
    return f"{span} ({len(values):,} values)" if has_gaps else span


def bounds(run: list[Row]) -> str:
    row = run[0]
    if not row.defined:
        return "none"
    if row.settled:
        return str(row.lower)
    return f"{row.lower}..{row.upper}, open" if row.capped else f">= {row.lower}, open"


def basis(run: list[Row]) -> str:
    def own(row: Row) -> bool:
        return row.result is not None and all(
            source in (None, row.parameters) for source in (row.lower_from, row.upper_from)
        )

    if len(run) == 1 or not run[0].defined:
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
    if threshold.earliest == threshold.latest:
        return str(threshold.latest)
    return f"{threshold.earliest}..{threshold.latest}, open"


def staircase(result: SweepResult, line: list[Row]) -> Staircase:
    """A trivial upper bound would flatten the picture, so a line with one shows lower bounds."""
    capped = all(row.capped for row in line)
    steps = tuple(
        (row.parameters[result.parameter], row.lower, row.upper if capped else row.lower)
        for row in line
    )
    quantity = "order" if capped else "lower bound"
    fixed = setting_text(result.fixed(line[0]))
    caption = f"The {quantity} at {fixed}" if fixed else f"The {quantity}"
    return Staircase(caption, result.parameter, steps, quantity)
