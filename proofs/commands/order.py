"""proofs order PREDICATE"""

from argparse import Namespace

from proofs.commands.asking import answer
from proofs.commands.asking import arguments as arguments
from proofs.orders import order


def run(options: Namespace) -> int:
    return answer(options, order)
