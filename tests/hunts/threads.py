"""Mixed calls of the API on eight threads must give the serial results, and change nothing else.

python -m tests.hunts.threads CALLS ROUNDS
"""

import signal
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from random import Random

import proofs

THREADS = 8


def table(chance, cells):
    return [chance.randrange(2) for _ in range(2**cells)]


def claim(chance):
    checked = proofs.check(chance.choice(["xor", "gates", "thm3_1", "thm11_1"]))
    return checked.error, [finding.statement for finding in checked.results]


def voting_rule(chance):
    votes = [chance.randint(1, 20) for _ in range(chance.randint(5, 10))]
    return f"[{sum(votes) // 2 + 1}; {' '.join(map(str, votes))}]"


def separability(chance):
    rows = [[chance.randint(-9, 9) for _ in range(4)] for _ in range(12)]
    return proofs.learn(rows, [0, 1] * 6)


CALLS = [
    lambda chance: proofs.order(table(chance, 4)),
    lambda chance: proofs.order(table(chance, 9)),
    lambda chance: proofs.order(table(chance, 5), time_limit=600),
    lambda chance: proofs.order(table(chance, 4), engine="z3"),
    lambda chance: proofs.approx(table(chance, 5)),
    lambda chance: proofs.approx(table(chance, 9)),
    lambda chance: proofs.weights(voting_rule(chance)),
    lambda chance: proofs.report(proofs.order(table(chance, 3)), format="html"),
    separability,
    claim,
]


def call(seed):
    return repr(CALLS[seed % len(CALLS)](Random(seed)))


def host_state():
    from threadpoolctl import threadpool_info

    # A library adds filters for its own warnings when it is first imported.
    builtin = [entry for entry in warnings.filters if entry[2].__module__ == "builtins"]
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    return builtin, handlers, {library["num_threads"] for library in threadpool_info()}


def main(calls, rounds):
    import numpy  # noqa: F401  Its BLAS must be loaded to be counted.

    before, serial = host_state(), None
    for number in range(1, rounds + 1):
        # Threads go first, so that they also race to import.
        with ThreadPoolExecutor(THREADS) as threads:
            threaded = list(threads.map(call, range(calls)))
        serial = serial or list(map(call, range(calls)))
        assert threaded == serial
        assert host_state() == before
        print(f"round {number}: {calls} calls gave the serial results", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
