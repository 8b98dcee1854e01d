"""proofs weights PREDICATE [--rule RULE] [--order D] [--minimise WHAT] [--unique]"""

from argparse import ArgumentParser, Namespace
from functools import partial

from certificates.weights.objectives import NAMES
from proofs.api.inputs import unused
from proofs.api.weights import WeightsResult, members_question, weights
from proofs.commands import asking
from proofs.commands.delivery import deliver, present, so_far
from proofs.commands.spinner import progress


def arguments(parser: ArgumentParser) -> None:
    asking.arguments(parser)
    parser.add_argument(
        "--rule",
        help="the file is a table of members, and this is their rule:"
        " 'votes >= 255 and members >= 14 and population >= 62%%'",
    )
    parser.add_argument(
        "--order",
        type=int,
        metavar="D",
        help="masks of at most D cells; by default the least D, or with --rule 1",
    )
    parser.add_argument(
        "--minimise",
        choices=NAMES,
        default="sum",
        help="the sum of |weights| (by default), the greatest |weight|, or the quota",
    )
    parser.add_argument(
        "--unique", action="store_true", help="also decide whether the least weights are unique"
    )


def run(options: Namespace) -> int:
    ask = partial(weights, order=options.order, minimise=options.minimise, unique=options.unique)
    if options.rule is None:
        return asking.answer(options, ask, status)
    unused("a table of members", sizes=bool(options.sizes), output=bool(options.output))
    asked = members_question(options.predicate, options.rule, options.given)
    (slot,) = [None] if options.out is None else asking.reserve([asked], options, ask)
    with progress(asked.title) as note:
        search = partial(ask, engine=options.engine, time_limit=options.time_limit, progress=note)
        result, interrupted = so_far(partial(search, asked))
    deliver(result, options.json, slot, present)
    return 130 if interrupted else status(result, options.expect)


def status(result: WeightsResult, expected: int | None) -> int:
    """The bounds may meet, and yet a limit have left uniqueness open."""
    of_bounds = asking.status(result, expected)
    was_asked = result.asked is not None and "unique" in result.asked.options
    is_open = was_asked and result.possible and result.unique is None
    return of_bounds or (3 if is_open else 0)
