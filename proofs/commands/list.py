"""proofs list"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from proofs.checking import claims, settings_text, sizes_of


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--json",
        action="store_true",
        help="one JSON object per claim per line, with the sizes' ranges",
    )


def run(options: Namespace) -> int:
    found = claims()
    width = max(map(len, found), default=0)
    for id, claim in found.items():
        if options.json:
            words = {
                key: getattr(claim, key)
                for key in ("title", "source", "statement", "erratum", "uses")
            }
            print(
                json.dumps(
                    {"id": id}
                    | words
                    | {"sizes": {name: asdict(s) for name, s in claim.sizes.items()}}
                )
            )
        else:
            sizes = f"  ({settings_text(sizes_of(id, {}))})" if claim.sizes else ""
            print(f"{id:{width}}  {claim.title}{sizes}{'  [erratum]' * bool(claim.erratum)}")
    return 0
