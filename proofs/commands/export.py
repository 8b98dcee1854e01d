"""proofs export FILE --out X.lean|X.smt2|X.lp"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from proofs.api.export import export
from proofs.commands.options import force_argument


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a certificate of an order")
    parser.add_argument(
        "--out", required=True, metavar="X.lean|X.smt2|X.lp", help="the file to write"
    )
    force_argument(parser)
    parser.add_argument(
        "--degree",
        type=int,
        metavar="D",
        help="write the linear program for order <= D; for .lp, D is lower - 1 by default",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    written = export(options.file, options.out, options.degree, force=options.force)
    if options.json:
        print(json.dumps(asdict(written), default=str))
        return 0
    meaning = ""
    if written.degree is not None:
        meaning = f" (the linear program for order <= {written.degree})"
    print(f"verified  {options.file}: {written.statement}")
    print(f"wrote     {written.path}{meaning}")
    print(f"expected  {written.expected}")
    return 0
