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


def median(command: Sequence[str | Path], folder: Path | None = None) -> Run:
    """The median of five runs, or a single run if that takes 3 s. The command must succeed."""
    runs = [run(command, folder=folder)]
    if runs[0].status:
        raise SystemExit(
            f"{' '.join(map(str, command))[:200]} exited with {runs[0].status}:\n{runs[0].output[-2000:]}"
        )
    runs += [run(command, folder=folder) for _ in range(4 if runs[0].seconds < 3 else 0)]
    return sorted(runs, key=lambda one: one.seconds)[len(runs) // 2]


def header(*titles: str) -> None:
    row(titles)
    row(["---"] * len(titles))


def row(cells: Iterable[object]) -> None:
    texts = (
        f"{cell:.{2 if cell < 10 else 1 if cell < 100 else 0}f}"
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    )
    print(f"| {' | '.join(texts)} |", flush=True)
