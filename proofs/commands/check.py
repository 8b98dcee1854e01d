"""proofs check ID... | --all"""

import json
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from certificates.errors import InputError, within
from proofs import baseline, checking
from proofs.commands import guarding
from proofs.commands.asking import progress
from proofs.findings.finding import Checked
from proofs.regression import junit
from proofs.storage import certificate_text, write


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="a claim, as `proofs list` names it")
    parser.add_argument(
        "--all", action="store_true", help="every claim; prints only the closing table"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="n=200", help="a size; ID.n=200 for one claim"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write the certificates into this folder"
    )
    parser.add_argument(
        "--lean", action="store_true", help="also have Lean check the theorems for all sizes"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object per claim per line")
    guarding.arguments(parser)


def run(options: Namespace) -> int:
    if options.all == bool(options.ids):
        raise InputError(
            "name the claims to check, or give --all, but not both; `proofs list` names them"
        )
    if options.out and options.out.exists() and not options.out.is_dir():
        raise InputError(f"--out {options.out}: expected a folder, found a file")
    with within("--set"):
        settings = checking.read_settings(",".join(options.set))
    planned = checking.plan(options.ids or checking.ids(), settings)
    old = guarding.recorded(options, "claims") or baseline.Baseline()
    checked: list[Checked] = []
    with progress("checking") as note:
        for one in checking.check_many(planned, lean=options.lean):
            checked.append(one)
            note(f"{len(checked)} of {len(planned)} claims done")
        differences = baseline.compare_claims(old, checked, options.all) if options.baseline else []
    losses = (
        []
        if options.update_baseline
        else [difference for difference in differences if difference.fails]
    )
    try:
        if options.out:
            save(checked, options.out)
        if options.junit:
            write(options.junit, junit.junit_text(junit.claim_cases(checked, losses)))
    finally:
        present(checked, losses, options)
    statuses = set(map(checking.status, checked))
    return guarding.conclude(
        options, differences, statuses, lambda: baseline.with_claims(old, checked, options.all)
    )


def save(checked: list[Checked], folder: Path) -> None:
    for one in checked:
        for finding in one.results:
            stem = "-".join([one.id, re.sub(r"\W+", "_", finding.name)])
            for number, verified in enumerate(finding.verified, 1):
                write(
                    folder / f"{stem}{f'-{number}' * (len(finding.verified) > 1)}.json",
                    certificate_text(verified),
                )


def present(checked: list[Checked], losses: list[baseline.Difference], options: Namespace) -> None:
    if options.json:
        for one in checked:
            own = [str(loss) for loss in losses if loss.owner == one.id]
            print(
                json.dumps(
                    checking.summary(one) | ({"ok": False, "regressions": own} if own else {})
                )
            )
        return
    from proofs.reports import show, show_verdicts

    for one in [] if options.all else checked:
        show(one)
    show_verdicts(checked)
