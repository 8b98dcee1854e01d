"""proofs verify FILE|DIR..."""

import json
from argparse import ArgumentParser, Namespace

from certificates.checker import files
from certificates.errors import InputError, Rejected, complain
from proofs.verifying import verify


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE|DIR")
    parser.add_argument("--json", action="store_true", help="one JSON object per certificate per line")


def run(options: Namespace) -> int:
    status = 0
    for path in files(options.paths):
        try:
            result = verify(path)
        except (InputError, Rejected) as error:
            status = max(status, complain(error))
            continue
        print(
            json.dumps({"file": str(path)} | result.summary())
            if options.json
            else f"verified  {path}: {result.statement}"
        )
    return status
