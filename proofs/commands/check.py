"""proofs check ID|FILE.thm... | --all"""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from certificates.checker import Verified
from certificates.errors import InputError, within
from proofs import baseline, checking
from proofs.commands import guarding
from proofs.commands.options import regression_arguments, seconds
from proofs.commands.spinner import progress
from proofs.findings.finding import Checked
from proofs.regression import junit, records
from proofs.storage import files, slots


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids",
        nargs="*",
        metavar="ID|FILE.thm",
        help="a claim, as `proofs list` names it, or a file of theorems",
    )
    parser.add_argument(
        "--all", action="store_true", help="every claim; prints only the closing table"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="n=200", help="a size; ID.n=200 for one claim"
    )
    parser.add_argument("--out", metavar="DIR", help="write the certificates into this folder")
    parser.add_argument(
        "--lean", action="store_true", help="also have Lean check the theorems for all sizes"
    )
    parser.add_argument(
        "--time-limit", type=seconds, metavar="SECONDS", help="for each theorem of a file"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object per claim per line")
    regression_arguments(parser)


def run(options: Namespace) -> int:
    tasks = chosen_tasks(options)
    files.require_distinct({"--out": options.out, "--junit": options.junit})
    folder = None if options.out is None else prepared(options, tasks)
    report = guarding.junit_target(options, [task.claim.file for task in tasks if task.claim.file])
    old = guarding.recorded(options, "claims")
    if options.baseline and not options.update_baseline:
        require_recorded(old, tasks, options)
    checked: list[Checked] = []
    with progress("checking") as note:
        for one in checking.run(tasks, options.lean):
            checked.append(one)
            note(f"{len(checked)} of {len(tasks)} claims done")
        differences = baseline.compare_claims(old, checked, options.all) if options.baseline else []
    losses = [] if options.update_baseline else [one for one in differences if one.fails]
    try:
        if folder:
            save(checked, folder, options.force)
        if report:
            report.write(junit.junit_text(junit.claim_cases(checked, losses)))
    finally:
        present(checked, losses, options)
    statuses = set(map(checking.status, checked))
    return guarding.conclude(
        options, differences, statuses, lambda: baseline.with_claims(old, checked, options.all)
    )


def chosen_tasks(options: Namespace) -> list[checking.Task]:
    if options.all == bool(options.ids):
        raise InputError(
            "name the claims or .thm files to check, or give --all, but not both; "
            "`proofs list` names the claims"
        )
    with within("--set"):
        settings = checking.read_settings(",".join(options.set))
    planned = checking.plan(options.ids or checking.ids(), settings)
    return checking.tasks(planned, options.time_limit)


def require_recorded(
    old: baseline.Baseline, tasks: Sequence[checking.Task], options: Namespace
) -> None:
    if not records.covered(old, tasks, options.all):
        what = f"no results of {', '.join(options.ids) or 'the claims'}"
        raise guarding.nothing_recorded(options.baseline, what)


def prepared(options: Namespace, tasks: Sequence[checking.Task]) -> Path:
    """The folder of --out. No finding is known yet, so a claim may use any of its names."""
    folder = files.folder(options.out)
    for task in tasks:
        for path in folder.glob(f"{task.id}-*.json"):
            if not (options.baseline and files.same_file(path, options.baseline)):
                slots.folder_slot(folder, path.name, options.force)
    return folder


def save(checked: list[Checked], folder: Path, force: bool) -> None:
    for claim in checked:
        for name, verified in named_certificates(claim):
            slots.save(slots.folder_slot(folder, name, force), verified)


def named_certificates(claim: Checked) -> Iterator[tuple[str, Verified]]:
    """ID-FINDING.json. A size that is not the default, and a number if need be, come after it."""
    defaults = claim.claim.sizes
    sizes = [f"{name}={n}" for name, n in claim.sizes.items() if n != defaults[name].default]
    for finding in claim.results:
        stem = "-".join([claim.id, re.sub(r"\W+", "_", finding.name), *sizes])
        for number, verified in enumerate(finding.verified, 1):
            suffix = f"-{number}" if len(finding.verified) > 1 else ""
            yield f"{stem}{suffix}.json", verified


def present(checked: list[Checked], losses: list[baseline.Difference], options: Namespace) -> None:
    if options.json:
        for claim in checked:
            own = [str(loss) for loss in losses if loss.owner == claim.id]
            regressed = {"ok": False, "regressions": own} if own else {}
            print(json.dumps(checking.summary(claim) | regressed))
        return
    from proofs.reports import show, show_verdicts

    if not options.all:
        for claim in checked:
            show(claim)
    show_verdicts(checked)
