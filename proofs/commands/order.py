"""proofs order PREDICATE"""

from argparse import Namespace

from proofs.api.order import order
from proofs.commands.asking import answer
from proofs.commands.asking import arguments as arguments


def run(options: Namespace) -> int:
    return answer(options, order)
