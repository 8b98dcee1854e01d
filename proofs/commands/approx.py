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
    parser.add_argument(
        "--unbounded",
        action="store_true",
        help="outside a promise, let the polynomial take any value",
    )


def run(options: Namespace) -> int:
    ask = partial(approx, error=read_error(options.error), unbounded=options.unbounded)
    return asking.answer(options, ask)
