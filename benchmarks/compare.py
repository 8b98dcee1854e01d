"""`proofs order` against exact solvers, on the same problems.

    python -m benchmarks.compare [PREDICATE...]

Our time is the whole process, from the text to a verified certificate on disk. A peer gets the two
deciding linear programs, reduced by symmetry and already written, and the fastest peer counts for
each program.
"""

import argparse
import json
import re
import shutil
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from benchmarks.instances import random_table
from benchmarks.timing import PROOFS, header, median, row, run
from certificates.process import guarded
from proofs.exports.programs import program, program_smt
from symbolic.language.text import read


@dataclass(frozen=True)
class Peer:
    name: str
    command: tuple[str, ...]
    suffix: str
    feasible: str  # patterns in its output
    infeasible: str
    install: str


SUITE = (
    "two_majorities(32)",
    "two_majorities(64)",
    "connectedness(4, 4)",
    "connectedness(5, 4)",
    "one_in_a_box(6, 12)",
    "10",  # A number stands for a random table on that many cells.
    "11",
    "12",
)
SOLVE = (
    "import highspy, sys; h = highspy.Highs(); "
    "h.readModel(sys.argv[1]); h.run(); print(h.getModelStatus())"
)
EXACT_MODE = (
    "--readmode=1",
    "--solvemode=2",
    "--int:syncmode=1",
    "--int:checkmode=2",
    "-f0",
    "-o0",
)
Z3 = str(Path(sysconfig.get_path("scripts"), "z3"))
PEERS = (
    Peer(
        "QSopt_ex",
        ("esolver", "-L"),
        ".lp",
        "Problem Solved Exactly",
        "Problem Is Infeasible",
        "apt-get install qsopt-ex",
    ),
    Peer(
        "SoPlex",
        ("soplex", *EXACT_MODE),
        ".lp",
        r"\[optimal\]",
        r"\[infeasible\]",
        "micromamba install -c conda-forge soplex",
    ),
    Peer("Z3", (Z3,), ".smt2", "^sat", "^unsat", "pip install z3-solver"),
)
FLOATING = Peer(
    "HiGHS", (sys.executable, "-c", SOLVE), ".lp", "kOptimal", "kInfeasible", "pip install highspy"
)


def seconds(peer: Peer, stem: Path, feasible: bool, cap: float) -> float | None:
    """How long the peer takes to give the right answer; None if it gives none within the cap."""
    attempt = run([*peer.command, stem.with_suffix(peer.suffix)], cap, stem.parent)
    right_answer = peer.feasible if feasible else peer.infeasible
    return attempt.seconds if re.search(right_answer, attempt.output, re.M) else None


def fastest(stem: Path, feasible: bool, cap: float) -> tuple[float, str]:
    """Each peer runs only as long as it could still be the fastest.

    With no winner, the time is the cap.
    """
    best, winner = cap, "capped"
    for peer in PEERS:
        if (taken := seconds(peer, stem, feasible, best)) is not None and taken < best:
            best, winner = taken, peer.name
    return best, winner


def compare(label: str, text: str, cap: float, folder: Path) -> float:
    """Print the predicate's row, and return the peers' time divided by ours."""
    ours = median([*PROOFS, "order", text, "--out", folder / "certificate.json"])
    order = json.loads((folder / "certificate.json").read_text())["statement"]["lower"]
    exact, floating = [], []
    for degree in range(max(order - 1, 0), order + 1):
        stem = folder / f"degree{degree}"
        stem.with_suffix(".lp").write_text(program(read(text), degree))
        stem.with_suffix(".smt2").write_text(program_smt(read(text), degree))
        exact.append(fastest(stem, degree == order, cap))
        floating.append(seconds(FLOATING, stem, degree == order, cap))
    ratio = sum(taken for taken, _ in exact) / ours.seconds
    capped = any(winner == "capped" for _, winner in exact)
    ratio_text = f"> {ratio:.0f}" if capped else f"{ratio:.0f}"
    highs = "no answer" if None in floating else sum(filter(None, floating))
    peers = [f"{taken:.1f} {winner}" for taken, winner in exact]
    if order == 0:
        peers.insert(0, "-")  # There is no lower degree to refute.
    row([label, order, ours.seconds, *peers, ratio_text, highs])
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "predicates", nargs="*", help="instead of the suite; a number stands for a random table"
    )
    parser.add_argument(
        "--cap", type=float, default=120, help="seconds for each peer on each program"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    absent = [peer for peer in PEERS if not shutil.which(peer.command[0])]
    if absent:
        missing = [f"{peer.name}: {peer.install}" for peer in absent]
        raise SystemExit("\n  ".join(["Install these peers, and put them on PATH:", *missing]))
    suite = options.predicates or SUITE
    header(
        "instance",
        "order d",
        "ours",
        "peer, degree d-1",
        "peer, degree d",
        "ratio",
        "HiGHS, floats",
    )
    with tempfile.TemporaryDirectory() as folder:
        ratios = []
        for name in suite:
            label = f"random table, {name} cells" if name.isdigit() else f"`{name}`"
            text = random_table(int(name), options.seed) if name.isdigit() else name
            ratios.append(compare(label, text, options.cap, Path(folder)))
    print(
        f"\nGeometric mean of the ratios: {geometric_mean(ratios):.0f}. A ratio with > rests on a "
        "capped time."
    )
    return 0


if __name__ == "__main__":
    sys.exit(guarded(main))
