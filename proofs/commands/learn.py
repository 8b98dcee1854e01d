"""proofs learn DATA.csv"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from certificates.errors import InputError
from proofs.api.learn import learn
from proofs.commands.asking import deliver, progress, seconds, so_far
from proofs.storage import same_file


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data", type=Path, metavar="DATA.csv", help="rows of numbers, each with its class"
    )
    parser.add_argument(
        "--label", metavar="COLUMN", help="the column of classes; by default the last"
    )
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="COLUMNS",
        help="columns that are no features",
    )
    parser.add_argument(
        "--classes",
        action="append",
        default=[],
        metavar="A,B",
        help="only the rows of these classes",
    )
    parser.add_argument("--positive", metavar="CLASS", help="this class against all the others")
    parser.add_argument(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help=". or , where a number like 1,200 leaves it open",
    )
    parser.add_argument("--out", type=Path, metavar="PATH", help="write the certificate")
    parser.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help="then print the certified bounds so far",
    )
    parser.add_argument("--json", action="store_true", help="one JSON object")


def run(options: Namespace) -> int:
    out = options.out
    if out and out.is_dir():
        out /= f"{options.data.stem}.json"
    if out and same_file(out, os.path.expanduser(options.data)):
        raise InputError(f"--out {out} would overwrite the input")
    chosen = {
        name: getattr(options, name)
        for name in ("label", "ignore", "classes", "positive", "decimal")
    }
    with progress(options.data.name) as note:
        result, interrupted = so_far(
            lambda: learn(options.data, **chosen, time_limit=options.time_limit, progress=note)
        )
    deliver(result, options.json, out)
    return 130 if interrupted else 0 if result.settled else 3
