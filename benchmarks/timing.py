"""Timing whole processes, and printing Markdown tables."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROOFS = (sys.executable, "-m", "proofs")
# Byte code is cached, as in any installed copy, and BLAS picks its own kernel.
UNSET = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: int
    status: int  # negative if the cap ended it
    output: str


def run(command: Sequence[str | Path], cap: float = 600, folder: Path | None = None) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=folder,
            env=ENVIRONMENT,
        )
        timer = threading.Timer(cap, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss // 1024, process.returncode, output.read())


REPEATS = 5
LONG_SECONDS = 3  # Noise hardly shows in a run this long, so one is enough.


def median(command: Sequence[str | Path], folder: Path | None = None) -> Run:
    """The median of several runs, or a single long run. The command must succeed."""
    first = run(command, folder=folder)
    if first.status:
        words = " ".join(map(str, command))
        raise SystemExit(f"{words[:200]} exited with {first.status}:\n{first.output[-2000:]}")
    if first.seconds >= LONG_SECONDS:
        return first
    runs = [first, *(run(command, folder=folder) for _ in range(REPEATS - 1))]
    return sorted(runs, key=lambda one: one.seconds)[REPEATS // 2]


def header(*titles: str) -> None:
    row(titles)
    row(["---"] * len(titles))


def cell_text(cell: object) -> str:
    """A time keeps about three digits."""
    if not isinstance(cell, float):
        return str(cell)
    if cell < 10:
        return f"{cell:.2f}"
    return f"{cell:.1f}" if cell < 100 else f"{cell:.0f}"


def row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(cell_text, cells))} |", flush=True)
