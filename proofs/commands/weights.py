"""proofs weights PREDICATE [--order D]"""

from argparse import ArgumentParser, Namespace
from functools import partial

from proofs.api.weights import weights
from proofs.commands import asking


def arguments(parser: ArgumentParser) -> None:
    asking.arguments(parser)
    parser.add_argument(
        "--order", type=int, metavar="D", help="masks of at most D cells; by default the least D"
    )


def run(options: Namespace) -> int:
    return asking.answer(options, partial(weights, order=options.order))
