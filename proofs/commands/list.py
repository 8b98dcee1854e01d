"""proofs list"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

from proofs.checking import claims, settings_text, sizes_of
from proofs.findings.finding import Claim


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--json",
        action="store_true",
        help="one JSON object per claim per line, with the sizes' ranges",
    )


def run(options: Namespace) -> int:
    known = claims()
    width = max(map(len, known), default=0)
    for id, claim in known.items():
        print(json.dumps(summary(id, claim)) if options.json else line(id, claim, width))
    return 0


def summary(id: str, claim: Claim) -> dict[str, Any]:
    keys = ("title", "source", "statement", "erratum", "uses")
    words = {key: getattr(claim, key) for key in keys}
    sizes = {name: asdict(size) for name, size in claim.sizes.items()}
    return {"id": id, **words, "sizes": sizes}


def line(id: str, claim: Claim, width: int) -> str:
    parts = [id.ljust(width), claim.title]
    if claim.sizes:
        parts.append(f"({settings_text(sizes_of(id, {}))})")
    if claim.erratum:
        parts.append("[erratum]")
    return "  ".join(parts)
