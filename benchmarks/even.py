"""python -m benchmarks.even [SEED]: every command and its API function, on a usual input and one ten times the size."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import instances
from benchmarks.instances import random_table, saved
from benchmarks.timing import PROOFS, header, median, row, run

Job = tuple[str, list[str], str]  # a label, the command's words, and the same as a call


def asking(command: str, label: str, source: str, sizes: str = "") -> Job:
    return (
        f"`{command}` {label}",
        [command, source, f"--sizes={sizes}"],
        f"{command}({source!r}, sizes={sizes!r})",
    )


def jobs(folder: Path, seed: int, large: bool) -> Iterator[Job]:
    """Cells count exponentially, so three or four more make ten times the rows."""
    scale = 10 if large else 1
    cells, n = 14 + 4 * large, 47 * scale
    table = saved(folder / "table.hex", random_table(cells, seed))
    yield asking("order", f"random table, {cells} cells", table)
    partial = saved(folder / "partial.pla", instances.partial_table(10 + 3 * large, 0.2, seed))
    yield asking("order", f"PLA with don't-cares, {10 + 3 * large} cells", partial)
    yield asking("order", f"3-CNF, {cells} cells", instances.three_cnf(cells, 2 * cells, seed))
    yield asking("order", f"`a > b > c`, blocks of {n}", "a > b > c", f"a={n},b={n},c={n}")
    yield asking("order", f"sum of {300 * scale} cells", instances.symmetric(300 * scale))
    yield asking("weights", f"{12 + 4 * large} voters", instances.voting_rule(12 + 4 * large, seed))
    yield asking("approx", f"`t > 2`, {700 * scale} cells", "t > 2", f"t={700 * scale}")
    yield asking(
        "approx", f"random table, {6 + 3 * large} cells", random_table(6 + 3 * large, seed)
    )
    for kind, noise in (("separable", 0.0), ("noisy", 0.05)):
        data = saved(folder / f"{kind}.csv", instances.data_set(10_000 * scale, 20, seed, noise))
        yield f"`learn` {10_000 * scale:,} x 20, {kind}", ["learn", data], f"learn({data!r})"
    words = ["sweep", "a > b > c", f"n=1..{15 * scale}", "--sizes", "a=n,b=n,c=n", "--fresh"]
    yield (
        f"`sweep` {15 * scale} sizes",
        words,
        f"sweep({words[1]!r}, {words[2]!r}, sizes={words[4]!r}, fresh=True)",
    )
    yield (
        f"`census` {3 + large}",
        ["census", str(3 + large), "--fresh"],
        f"census({3 + large}, fresh=True)",
    )
    yield (
        f"`check thm3_1`, n={n * 5}",
        ["check", "thm3_1", f"--set=n={n * 5}"],
        f"check('thm3_1', n={n * 5})",
    )
    yield (
        f"`check thm3_2`, m={7 * scale}",
        ["check", "thm3_2", f"--set=m={7 * scale}"],
        f"check('thm3_2', m={7 * scale})",
    )
    big, small = str(folder / "big.json"), str(folder / "small.json")
    run([*PROOFS, "order", table, "--out", big])
    run([*PROOFS, "order", random_table(8 + 3 * large, seed), "--out", small])
    yield f"`verify` {cells} cells", ["verify", big], f"verify({big!r})"
    for command, source, size, suffixes in (
        ("report", big, cells, ("html", "tex")),
        ("export", small, 8 + 3 * large, ("lean", "smt2", "lp")),
    ):
        for suffix in suffixes:
            out = str(folder / f"out.{suffix}")
            label = f"`{command}` .{suffix}, {size} cells"
            yield label, [command, source, "--out", out], f"{command}({source!r}, out={out!r})"


def timed(job: Job) -> list[object]:
    """The call's time leaves out Python's start and the first import."""
    label, words, call = job
    command = median([*PROOFS, *words])
    name = call.partition("(")[0]
    script = f"from proofs import {name}; import time; t = time.perf_counter(); {call}; print(time.perf_counter() - t)"
    return [
        label,
        command.seconds,
        float(median([sys.executable, "-c", script]).output),
        command.megabytes,
    ]


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    header("usual", "command", "API", "MB", "ten times", "command", "API", "MB")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        for usual, large in zip(
            jobs(Path(one), seed, False), jobs(Path(other), seed, True), strict=True
        ):
            row([*timed(usual), *timed(large)])
    print()
    header("command", "seconds", "MB")
    for words in (["list"], ["check", "--all"], ["report", "--all", "--format", "html"]):
        whole = median([*PROOFS, *words])
        row([f"`{' '.join(words)}`", whole.seconds, whole.megabytes])


if __name__ == "__main__":
    main()
