"""proofs order PREDICATE"""

from argparse import ArgumentParser, Namespace
from functools import partial

from proofs.api.order import order
from proofs.commands import asking


def arguments(parser: ArgumentParser) -> None:
    asking.arguments(parser)


def run(options: Namespace) -> int:
    return asking.answer(options, partial(order))
