"""Random predicates through the search, to find wrong orders, crashes, hangs and open answers.

python -m tests.hunts.searches COUNT POINTS LARGEST_BLOCK [FIRST_SEED]
"""

import faulthandler
import json
import sys
import traceback
from collections import Counter
from random import Random

from tests import oracle, random_predicates, second_checker
from tests.smt.order.test_properties import disguises, searched

Z3_POINTS = 128


def trial(seed, points, largest, tally):
    chance = Random(seed)
    source = random_predicates.predicate(
        chance, chance.choice(random_predicates.SHAPES), points, largest
    )
    try:
        orders = {"search": searched(source)}
        orders["disguised"] = searched(chance.choice(list(disguises(chance, source).values())))
        count = len(list(second_checker.predicate_of(source).box()))
        if count <= oracle.MOST_POINTS:
            orders["oracle"] = oracle.order(source)
        if count <= Z3_POINTS:
            orders["z3"] = searched(source, "z3")
        tally.update(list(orders))
        assert len(set(orders.values())) == 1, orders
    except Exception:
        tally["faults"] += 1
        print(f"seed {seed}: {json.dumps(source)}\n{traceback.format_exc()}", flush=True)


def main(count, points, largest, first=0):
    tally = Counter(faults=0)
    for seed in range(first, first + count):
        # A search that outlives its time limit shows where it is.
        faulthandler.dump_traceback_later(400)
        trial(seed, points, largest, tally)
    print(dict(tally))
    return tally["faults"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
