"""`order` and `verify` at sizes that no exact solver reaches, and start-up time.

python -m benchmarks.reach [SEED]
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks import instances
from benchmarks.instances import random_table, saved
from benchmarks.timing import PROOFS, header, median, row


def suite(folder: Path, seed: int) -> dict[str, list[str]]:
    families = (
        "two_majorities(1000)",
        "connectedness(5, 5)",
        "one_in_a_box(8, 16)",
        "parity(10000)",
    )
    return {
        **{
            f"random table, {n} cells": [saved(folder / f"{n}.hex", random_table(n, seed))]
            for n in (13, 15, 20)
        },
        "13 cells, 30% don't-cares": [
            saved(folder / "partial.pla", instances.partial_table(13, 0.3, seed))
        ],
        **{f"`{family}`": [family] for family in families},
        "`a > c or b > c`, blocks of 1000": ["a > c or b > c", "--sizes", "a=1000,b=1000,c=1000"],
        "middle bit of a 7x7 multiplier": [instances.multiplier(7)],
        "inner product, 16 cells": [instances.inner_product(16)],
        "random 3-CNF, 16 cells, 40 clauses": [instances.three_cnf(16, 40, seed)],
        "multiplexer, 20 cells": [instances.multiplexer(4)],
        "`(x0 + ... + x999) ** 2 % 7 < 2`": [instances.symmetric(1000)],
    }


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    header("instance", "order", "`order`, s", "MB", "`verify`, s", "MB", "certificate, KB")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "certificate.json")
        for label, words in suite(Path(folder), seed).items():
            search = median([*PROOFS, "order", *words, "--out", out])
            check = median([*PROOFS, "verify", out, "--json"])
            order = json.loads(check.output)["lower"]
            costs = [search.seconds, search.megabytes, check.seconds, check.megabytes]
            row([label, order, *costs, out.stat().st_size // 1024])
    ours = median([*PROOFS, "order", "x ^ y"]).seconds
    imports = median([sys.executable, "-c", "import numpy, flint, rich.console"]).seconds
    print(
        f'\n`order "x ^ y"` takes {ours:.3f} s, {ours / imports:.2f} times the {imports:.3f} s of '
        "the bare imports."
    )


if __name__ == "__main__":
    main()
