"""proofs export FILE --out X.lean|X.smt2|X.lp"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from proofs.api.export import export


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a certificate of an order")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="X.lean|X.smt2|X.lp", help="the file to write"
    )
    parser.add_argument(
        "--degree",
        type=int,
        metavar="D",
        help="write the linear program for order <= D; for .lp the default is one less than the lower bound",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    written = export(options.file, options.out, options.degree)
    if options.json:
        print(json.dumps(asdict(written), default=str))
        return 0
    meaning = (
        "" if written.degree is None else f" (the linear program for order <= {written.degree})"
    )
    print(f"verified  {options.file}: {written.statement}")
    print(f"wrote     {written.path}{meaning}")
    print(f"expected  {written.expected}")
    return 0
