"""The options that `sweep` and `census` share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any


def batch_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="searches at once; by default, one for each core"
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler"
    )
    where = "by default beside the certificates of --out, else in the user's cache folder"
    parser.add_argument(
        "--journal", type=Path, metavar="FILE", help=f"the record that a run resumes from; {where}"
    )
    parser.add_argument("--fresh", action="store_true", help="empty the journal first")


def batch_options(options: Namespace) -> dict[str, Any]:
    return {
        name: getattr(options, name) for name in ("out", "jobs", "scheduler", "journal", "fresh")
    }
