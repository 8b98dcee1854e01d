"""proofs approx PREDICATE [--error 1/3]"""

from argparse import ArgumentParser, Namespace
from functools import partial

from proofs.api.approx import ERROR, approx, read_error
from proofs.commands import asking


def arguments(parser: ArgumentParser) -> None:
    asking.arguments(parser)
    parser.add_argument(
        "--error", default=ERROR, metavar="E", help=f"a fraction or a decimal; by default {ERROR}"
    )


def run(options: Namespace) -> int:
    return asking.answer(options, partial(approx, error=read_error(options.error)))
