"""What `check` and `verify` share: the options of proof regression, and its outcome."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from certificates.errors import InputError, printable

if TYPE_CHECKING:
    from proofs.baseline import Baseline, Difference


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--baseline", type=Path, metavar="FILE", help="exit with 1 if a recorded statement is lost"
    )
    parser.add_argument("--update-baseline", action="store_true", help="record what is proved now")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write a JUnit report")


def same_file(first: Path, second: Path | None) -> bool:
    return second is not None and os.path.realpath(first) == os.path.realpath(second)


def recorded(options: Namespace, section: str) -> "Baseline | None":
    """The baseline, read before any work. One with nothing to compare would pass every run, so it is refused."""
    if options.baseline is None:
        if options.update_baseline:
            raise InputError("--update-baseline needs --baseline FILE")
        return None
    from proofs.baseline import read

    if same_file(options.baseline, options.junit):
        raise InputError(f"--junit {options.junit} would overwrite the baseline")
    baseline = read(options.baseline, missing_ok=options.update_baseline)
    if not options.update_baseline and not getattr(baseline, section):
        raise InputError(
            f"{options.baseline}: the baseline records no {section}; --update-baseline records them"
        )
    return baseline


def conclude(
    options: Namespace,
    differences: "Sequence[Difference]",
    statuses: set[int],
    updated: "Callable[[], Baseline]",
) -> int:
    """Print the differences, record the run if that is asked and it passed, and give the exit status."""
    if options.baseline:
        from proofs.baseline import save

        sys.stdout.flush()
        for difference in differences:
            if not (options.update_baseline and difference.change == "new"):
                print(difference, file=sys.stderr)
        losses = sum(difference.fails for difference in differences)
        if not options.update_baseline:
            statuses = statuses | {int(losses > 0)}
            outcome = f"{losses} regression{'s' * (losses > 1)}" if losses else "nothing is lost"
        elif any(statuses):
            outcome = "left as it was, because the run failed"
        else:
            save(options.baseline, updated())
            outcome = "recorded"
        print(printable(f"baseline  {options.baseline}: {outcome}"), file=sys.stderr)
    return 1 if 1 in statuses else max(statuses, default=0)
