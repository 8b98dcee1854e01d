"""proofs approx PREDICATE [--error 1/3]"""

from argparse import ArgumentParser, Namespace
from functools import partial

from proofs.api.approx import ERROR, approx, read_error
from proofs.commands import asking
from proofs.commands.options import symmetry_argument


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
    symmetry_argument(parser)


def run(options: Namespace) -> int:
    error = read_error(options.error)
    ask = partial(approx, error=error, unbounded=options.unbounded, symmetry=options.symmetry)
    return asking.answer(options, ask)
