"""What `order`, `weights` and `approx` share: their options, and the loop over a source's outputs."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar

from certificates.errors import InputError, Rejected, complain
from proofs.api.inputs import Question, as_path, questions
from proofs.api.results import Bounds, Interrupted, Result
from proofs.api.searching import ENGINES
from proofs.storage import same_file

Found = TypeVar("Found")


def seconds(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d+)?", text):
        raise ArgumentTypeError(f"expected a number of seconds, found {text!r}")
    return float(text)


def predicate_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sizes", action="append", default=[], help="sizes of blocks and grids: a=9,b=9,X=5x3"
    )
    parser.add_argument(
        "--given",
        default="",
        metavar="EXPR",
        help="a promise: the predicate is undefined elsewhere",
    )
    parser.add_argument(
        "--output", action="append", default=[], metavar="NAME", help="only this output of a file"
    )


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "predicate",
        help="a family, formula, truth table, voting rule or file; - reads standard input",
    )
    predicate_arguments(parser)
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="write the certificate; a folder for several"
    )
    parser.add_argument("--engine", choices=ENGINES, default="auto")
    parser.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help="then print the certified bounds so far",
    )
    parser.add_argument(
        "--expect", type=int, metavar="N", help="exit with 1 if the answer is not N"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object per result per line")


@contextmanager
def progress(title: str) -> Iterator[Callable[[str], None]]:
    """A spinner on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(title[:50])) as status:
        yield lambda text: status.update(Text(f"{title[:50]}: {text}"))


def so_far(search: Callable[[], Found]) -> tuple[Found, bool]:
    """The search's result, and whether Ctrl-C cut it short."""
    try:
        return search(), False
    except Interrupted as stop:
        return stop.result, True


def present(result: Result, as_json: bool, path: Path | None) -> None:
    if as_json:
        print(
            json.dumps(
                result.summary() | ({"obstacle": result.obstacle} if result.obstacle else {})
            ),
            flush=True,
        )
    else:
        from proofs.reports import show

        show(result, path)


def deliver(result: Result, as_json: bool, path: Path | None) -> None:
    """Save and print. An answer that cannot be saved is still printed."""
    saved = None
    try:
        if path:
            result.save(path)
            saved = path
    finally:
        present(result, as_json, saved)


def destinations(out: Path | None, asked: Sequence[Question], source: str) -> Sequence[Path | None]:
    if out is None:
        return [None] * len(asked)
    if len(asked) == 1 and not out.is_dir():
        if same_file(out, as_path(source) or source):
            raise InputError(f"--out {out} would overwrite the input")
        return [out]
    if out.is_file() or out.suffix.lower() == ".json":
        raise InputError(
            f"--out {out}: there are {len(asked)} results, so name a folder, or pick one with --output"
        )
    stems = [
        re.sub(r"[^\w-]+", "_", Path(one.title).name, flags=re.ASCII).strip("_")[:60]
        for one in asked
    ]
    return [out / f"{stem}-{one_digest(one)}.json" for stem, one in zip(stems, asked, strict=True)]


def one_digest(asked: Question) -> str:
    """Tells apart questions whose titles look alike as file names."""
    from hashlib import sha256

    from certificates.meaning.wording import predicate_text

    return sha256(f"{asked.title}\n{predicate_text(asked.predicate)}".encode()).hexdigest()[:8]


def answer(options: Namespace, ask: Callable[..., Bounds]) -> int:
    """Call ask(question, engine=, time_limit=, progress=) on each output. The time limit is for them all."""
    start, statuses = monotonic(), {0}
    source = sys.stdin.read() if options.predicate == "-" else options.predicate
    asked = questions(source, ",".join(options.sizes), options.given, options.output)
    for one, path in zip(asked, destinations(options.out, asked, source), strict=True):
        left = (
            None if options.time_limit is None else max(0, start + options.time_limit - monotonic())
        )
        with progress(one.title) as note:
            result, interrupted = so_far(
                partial(ask, one, engine=options.engine, time_limit=left, progress=note)
            )
        deliver(result, options.json, path)
        if interrupted:
            return 130
        if options.expect is not None and not result.lower <= options.expect <= result.upper:
            found = result.lower if result.settled else f"{result.lower}..{result.upper}"
            statuses.add(
                complain(Rejected(f"{one.title}: expected {options.expect}, found {found}"))
            )
        statuses.add(0 if result.settled else 3)
    return 1 if 1 in statuses else max(statuses)
