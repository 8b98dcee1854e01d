"""proofs census N"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from proofs.api.census import census
from proofs.batch.options import batch_arguments, batch_options
from proofs.commands.asking import present, progress


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cells", type=int, metavar="N", help="the number of cells, at most 5")
    parser.add_argument("--out", type=Path, metavar="PATH", help="write the certificate")
    parser.add_argument(
        "--json", action="store_true", help="one JSON object, whose counts are indexed by order"
    )
    batch_arguments(parser)


def run(options: Namespace) -> int:
    with progress(f"census {options.cells}") as note:
        result = census(options.cells, progress=note, **batch_options(options))
    present(result, options.json, options.out)
    return 0
