"""proofs verify FILE|DIR..."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from certificates.checker import Verified, files
from certificates.errors import InputError, Rejected, brief, complain, within
from proofs.api.verify import verify
from proofs.commands import guarding
from proofs.commands.asking import predicate_arguments


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE|DIR")
    parser.add_argument(
        "--json", action="store_true", help="one JSON object per certificate per line"
    )
    parser.add_argument(
        "--about", metavar="PREDICATE", help="exit with 1 unless each is about this file or formula"
    )
    predicate_arguments(parser)
    guarding.arguments(parser)


def run(options: Namespace) -> int:
    if options.about == "-":
        options.about = sys.stdin.read()
    if options.about is None and (options.sizes or options.given or options.output):
        raise InputError("--sizes, --given and --output belong to --about PREDICATE")
    old = guarding.recorded(options, "certificates")
    paths = [
        path for path in files(options.paths) if not guarding.same_file(path, options.baseline)
    ]
    if not paths:
        raise InputError("no certificate was given, only the baseline")
    if any(guarding.same_file(path, options.junit) for path in paths):
        raise InputError(f"--junit {options.junit} would overwrite a certificate")
    outcomes: list[tuple[Path, Verified | Rejected | InputError]] = []
    statuses = {0}
    for path in paths:
        try:
            result = verify(path)
            if options.about is not None:
                with within(str(path)):
                    confirm(result.verified, options)
        except (InputError, Rejected) as error:
            statuses.add(complain(error))
            outcomes.append((path, error))
            continue
        if options.baseline or options.junit:
            outcomes.append((path, result.verified))
        name = str(path) if str(path).isprintable() else json.dumps(str(path))
        print(
            json.dumps({"file": str(path)} | result.summary())
            if options.json
            else f"verified  {name}: {result.statement}"
        )
    if not options.baseline and not options.junit:
        return max(statuses)
    from proofs import baseline, storage
    from proofs.regression import junit

    facts = [baseline.fact(one, str(path)) for path, one in outcomes if isinstance(one, Verified)]
    differences = baseline.compare_certificates(old, facts) if old else []
    if options.junit:
        cases = junit.certificate_cases(outcomes, [] if options.update_baseline else differences)
        storage.write(options.junit, junit.junit_text(cases))
    updated = baseline.with_certificates(old or baseline.Baseline(), facts)
    return guarding.conclude(options, differences, {max(statuses)}, lambda: updated)


def confirm(verified: Verified, options: Namespace) -> None:
    from proofs.regression.about import is_about

    with within("--about"):
        about = is_about(
            verified, options.about, ",".join(options.sizes), options.given, options.output
        )
    if not about:
        raise Rejected(f"it is not about {brief(options.about)}; it proves that {verified.text}")
