"""proofs learn DATA.csv"""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from proofs.api.learn import LearnResult, learn, origin
from proofs.api.separations import run_text
from proofs.commands.delivery import deliver, remark, so_far
from proofs.commands.options import force_argument, seconds
from proofs.commands.spinner import progress
from proofs.storage import slots
from symbolic.readers.datasets import Selection

KEYWORDS = ("label", "ignore", "keep", "classes", "positive", "decimal", "drop_incomplete")


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_list = partial(parser.add_argument, action="append", default=[])
    add_flag = partial(parser.add_argument, action="store_true")
    add("data", type=Path, metavar="DATA.csv", help="rows of numbers, each with its class")
    add("--label", metavar="COLUMN", help="the column of classes; by default the last")
    add_list("--ignore", metavar="COLUMNS", help="columns that are no features")
    add_list("--keep", metavar="COLUMNS", help="features, although they seem to count the rows")
    add_list("--classes", metavar="A,B", help="only the rows of these classes")
    add("--positive", metavar="CLASS", help="this class against all the others")
    add("--decimal", choices=(".", ","), metavar="MARK", help=". or , where 1,200 leaves it open")
    add_flag("--drop-incomplete", help="leave out the rows that lack a value")
    add_flag("--run", dest="full_run", help="run the learning rule for up to 300,000 updates")
    add("--out", metavar="PATH", help="write the certificate")
    force_argument(parser)
    add("--time-limit", type=seconds, metavar="SECONDS", help="then print what is certified so far")
    add_flag("--json", help="one JSON object")


def run(options: Namespace) -> int:
    selection = {name: getattr(options, name) for name in KEYWORDS}
    asked = origin(options.data, Selection(**selection))
    slot = None if options.out is None else slots.slot(options.out, asked, options.force)
    ask = partial(learn, options.data, **selection, run=options.full_run)
    with progress(options.data.name) as show:
        result, interrupted = so_far(partial(ask, time_limit=options.time_limit, progress=show))
    for note in result.notes:
        remark("note", note)
    deliver(result, options.json, slot)
    if not options.json:
        print_full_runs(result)
    if interrupted:
        return 130
    return 0 if result.settled else 3


def print_full_runs(result: LearnResult) -> None:
    """They are no part of the certificate, and so of its report."""
    for classes, training in (result.full_runs or {}).items():
        outcome = run_text(training) if training else "not made, as the data are too large"
        print(f"The learning rule's full run on {'/'.join(classes)} (tested): {outcome}")
