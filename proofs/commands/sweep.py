"""proofs sweep PREDICATE n=2..200"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from certificates.errors import InputError
from proofs import reports
from proofs.api.sweep import sweep
from proofs.batch.options import batch_arguments, batch_options
from proofs.commands.asking import progress, seconds, so_far
from proofs.sweeps.display import explain


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "predicate", help='a family or formula with parameters, such as "two_majorities(n)"'
    )
    parser.add_argument(
        "ranges", nargs="+", metavar="NAME=RANGE", help="n=2..200, n=1..99:2 or n=1,2,4..8"
    )
    parser.add_argument(
        "--sizes", action="append", default=[], help="sizes of blocks and grids: a=n,b=2*n,X=wxh"
    )
    parser.add_argument(
        "--given",
        default="",
        metavar="EXPR",
        help="a promise: the predicate is undefined elsewhere",
    )
    parser.add_argument(
        "--where",
        default="",
        metavar="EXPR",
        help='only values that meet this, such as "w*h <= 25"',
    )
    parser.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help="for each search; then its bounds so far",
    )
    parser.add_argument("--json", action="store_true", help="one JSON object per row per line")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the rows")
    parser.add_argument(
        "--report",
        type=Path,
        metavar="FILE",
        help="write the table and its staircase: .html, .md, .tex",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the certificates")
    batch_arguments(parser)


def run(options: Namespace) -> int:
    if options.report:
        reports.format_of(options.report)
    for path in (options.csv, options.report):
        if path and path.is_dir():
            raise InputError(f"{path}: expected a file's name, found a folder")
    paths = [
        path.resolve()
        for path in (options.csv, options.report, options.journal, options.out)
        if path
    ]
    if len(set(paths)) < len(paths):
        raise InputError("--csv, --report, --journal and --out each need a path of their own")
    with progress(" ".join(options.predicate.split())) as note:
        search = partial(
            sweep,
            options.predicate,
            " ".join(options.ranges),
            sizes=",".join(options.sizes),
            given=options.given,
            where=options.where,
            time_limit=options.time_limit,
            progress=note,
            **batch_options(options),
        )
        result, interrupted = so_far(search)
    try:
        if options.csv:
            result.save_csv(options.csv)
        if options.report:
            reports.write_explanation(options.report, result.title, explain(result, pictures=True))
    finally:
        if options.json:
            print("\n".join(json.dumps(row.summary()) for row in result.rows))
        else:
            reports.show_explanation(result.title, explain(result, pictures=False))
    return 130 if interrupted else 0 if result.settled else 3
