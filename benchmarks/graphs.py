"""`proofs order` on graph properties, against exact SoPlex on the programs of orbits.

    python -m benchmarks.graphs [PREDICATE...]

Our time is the whole process, from the text to a verified certificate on disk. SoPlex gets the two
deciding linear programs already written, with a column for each orbit of masks, and a row for each
orbit of graphs whose row is new.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.compare import PEERS, seconds
from benchmarks.timing import PROOFS, header, median, row
from certificates.arrays import Array
from certificates.process import guarded
from proofs.exports.programs import TERMS_PER_LINE, inequalities, lp_file, unknown, whole_term
from symbolic.language.text import read
from symbolic.symmetry.detection import formula_group
from symbolic.symmetry.quotient import Quotient

SOPLEX = next(peer for peer in PEERS if peer.name == "SoPlex")
SUITE = (
    "connected_graph(7)",
    "bipartite(7)",
    "has_triangle(7)",
    "hamiltonian(7)",
    "connected_graph(8)",
    "bipartite(8)",
    "perfect_matching(8)",
    "has_triangle(8)",
    "has_cycle(8)",
    "hamiltonian(8)",
)


def orbit_rows(quotient: Quotient, degree: int) -> Array:
    units = np.eye(len(quotient.terms(degree).leaders), dtype=np.int64)
    rows = np.column_stack([quotient.values(degree, unit) for unit in units])
    return np.unique((rows * quotient.signs[:, None])[quotient.signs != 0], axis=0)


def compare(text: str, cap: float, folder: Path) -> None:
    """Print the predicate's row."""
    certificate = folder / "certificate.json"
    certificate.unlink(missing_ok=True)
    ours = median([*PROOFS, "order", text, "--out", certificate])
    order = json.loads(certificate.read_text())["statement"]["lower"]
    predicate = read(text)
    quotient = Quotient(predicate, formula_group(predicate).generators)
    times = []
    for degree in range(max(order - 1, 0), order + 1):
        rows, stem = orbit_rows(quotient, degree), folder / f"degree{degree}"
        constraints = inequalities(rows, whole_term, TERMS_PER_LINE)
        unknowns = [unknown(column) for column in range(rows.shape[1])]
        stem.with_suffix(".lp").write_text(lp_file([text], constraints, unknowns))
        times.append(seconds(SOPLEX, stem, degree == order, cap))
    total = sum(cap if taken is None else taken for taken in times)
    ratio = f"{'> ' if None in times else ''}{total / ours.seconds:.1f}"
    row([f"`{text}`", order, "{:,} x {:,}".format(*rows.shape), ours.seconds, total, ratio])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("predicates", nargs="*", help="instead of the suite")
    parser.add_argument("--cap", type=float, default=120, help="seconds for each program")
    options = parser.parse_args()
    if not shutil.which(SOPLEX.command[0]):
        raise SystemExit(f"Install SoPlex, and put it on PATH: {SOPLEX.install}")
    header("instance", "order d", "program of degree d", "ours", "SoPlex, both programs", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for text in options.predicates or SUITE:
            compare(text, options.cap, Path(folder))
    print("\nA ratio with > rests on a capped time, or on a run without the right answer.")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(main))
