"""Threshold density of random truth tables, against big-M models in HiGHS and CP-SAT.

    python -m benchmarks.masks --cells 6 --count 5 --seed 1 --cap 120 --ortools PYTHON

Our time is that of the whole command, with the check. A peer's is that of its solver alone. Its
model bounds each weight, so its optimum proves nothing about larger weights.
"""

import json
import random
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from statistics import geometric_mean
from time import perf_counter

import numpy as np

from benchmarks.timing import PROOFS, row
from certificates.masks.terms import term_values
from proofs.explanations.census import literal

BIG_M = 128  # A smaller bound on the weights helps the peers, but may cut the optimum off.
LOADING_SECONDS = 20  # A peer may take so long beyond its cap to start.

# Each script reads the rows, M and the cap, and prints its two bounds and its seconds.
HIGHS = """
import highspy, json, math, sys
rows, big, cap = json.load(sys.stdin)
h = highspy.Highs(); h.setOptionValue("output_flag", False); h.setOptionValue("time_limit", cap)
weights, used = [h.addVariable(-big, big) for _ in rows[0]], [h.addBinary() for _ in rows[0]]
for weight, one in zip(weights, used):
    h.addConstr(weight <= big * one); h.addConstr(weight >= -big * one)
for row in rows:
    h.addConstr(h.qsum(entry * weight for entry, weight in zip(row, weights)) >= 1)
h.minimize(h.qsum(used)); info = h.getInfo()
print(json.dumps([info.mip_dual_bound, info.objective_function_value, h.getRunTime()]))
"""
CP_SAT = """
import json, sys
from ortools.sat.python import cp_model as cp
(rows, big, cap), model, solver = json.load(sys.stdin), cp.CpModel(), cp.CpSolver()
weights = [model.new_int_var(-big, big, "") for _ in rows[0]]
used = [model.new_bool_var("") for _ in rows[0]]
for weight, one in zip(weights, used):
    model.add(weight <= big * one); model.add(weight >= -big * one)
for row in rows:
    model.add(cp.LinearExpr.weighted_sum(weights, row) >= 1)
model.minimize(sum(used)); solver.parameters.max_time_in_seconds = cap
best = solver.objective_value if solver.solve(model) in (cp.OPTIMAL, cp.FEASIBLE) else len(used)
print(json.dumps([solver.best_objective_bound, best, solver.wall_time]))
"""


@dataclass(frozen=True)
class Outcome:
    lower: int
    upper: int
    seconds: float

    @property
    def settled(self) -> bool:
        return self.lower == self.upper

    def __str__(self) -> str:
        answer = self.lower if self.settled else f"{self.lower}..{self.upper}"
        return f"{answer} in {self.seconds:.1f} s"


def ours(table: int, cells: int, cap: float) -> Outcome:
    command = [*PROOFS, "masks", literal(table, cells), "--basis", "parity"]
    start = perf_counter()
    done = subprocess.run([*command, "--json", "--time-limit", str(cap)], capture_output=True)
    seconds, summary = perf_counter() - start, json.loads(done.stdout)
    return Outcome(summary["lower"], summary["upper"] or 2**cells, seconds)


def peer(python: str, script: str, table: int, cells: int, cap: float) -> Outcome:
    every = np.arange(2**cells)
    signs = np.array([2 * (table >> figure & 1) - 1 for figure in range(2**cells)])
    rows = signs[:, None] * term_values("parity", every, every)
    model = json.dumps([rows.tolist(), BIG_M, cap])
    printed = subprocess.check_output(
        [python, "-c", script], input=model, text=True, timeout=cap + LOADING_SECONDS
    )
    lower, upper, seconds = json.loads(printed)
    return Outcome(int(np.ceil(max(lower, 0) - 1e-6)), round(min(upper, 2**cells)), seconds)


def parsed(arguments: list[str] | None) -> Namespace:
    parser = ArgumentParser(description="Threshold density, against big-M models.")
    parser.add_argument("--cells", type=int, default=6, choices=range(2, 9))
    parser.add_argument("--count", type=int, default=5, help="of random tables")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cap", type=float, default=120, help="seconds for each run")
    parser.add_argument("--ortools", metavar="PYTHON", help="a Python with OR-Tools, for CP-SAT")
    parser.add_argument("--no-peers", action="store_true", help="time only this program")
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> int:
    options = parsed(arguments)
    peers = {} if options.no_peers else {"HiGHS": (sys.executable, HIGHS)}
    if options.ortools and peers:
        peers["CP-SAT"] = (options.ortools, CP_SAT)
    print("| " + " | ".join(["table", "proofs", *peers]) + " |\n" + "|---" * (2 + len(peers)) + "|")
    chance, outcomes, ratios = random.Random(options.seed), [], []
    for _ in range(options.count):
        table = chance.getrandbits(2**options.cells)
        own = ours(table, options.cells, options.cap)
        theirs = [peer(*how, table, options.cells, options.cap) for how in peers.values()]
        row([literal(table, options.cells), own, *theirs])
        if any(other.upper < own.lower for other in theirs):
            raise SystemExit("a peer claims fewer parities than the certified lower bound")
        outcomes.append(own)
        if theirs and own.settled:
            ratios.append(min(other.seconds for other in theirs) / own.seconds)
    settled, longest = sum(own.settled for own in outcomes), max(own.seconds for own in outcomes)
    print(f"\n{settled} of {len(outcomes)} settled; the longest run took {longest:.1f} s.")
    if ratios:
        print(
            f"The faster peer took {geometric_mean(ratios):.1f} times as long in the geometric"
            f" mean, and at least {min(ratios):.1f} times. A capped run counts as the cap."
        )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
