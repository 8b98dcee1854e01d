import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from certificates.errors import InputError, TooLarge
from symbolic.constructions.descent import descend, squared_errors
from symbolic.constructions.learning_rule import reachable, train

XOR = [[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 0]


def by_hand(rows, labels, start, rate, strict, updates):
    """The rule as a textbook has it."""
    weights, log, epoch = list(start), [], 0
    while True:
        before = len(log)
        for i, (row, label) in enumerate(zip(rows, labels, strict=True)):
            value = sum(w * x for w, x in zip(weights, [1, *row], strict=True))
            if (value >= 0) != (label > 0) or (strict and value == 0):
                if len(log) == updates:
                    return log
                weights = [w + rate * label * x for w, x in zip(weights, [1, *row], strict=True)]
                log.append((epoch, i, tuple(weights)))
        if len(log) == before:
            return log
        epoch += 1


@pytest.mark.parametrize(
    "scale", [1, Fraction(1, 7), 2**26, 2**28, 2**29, 2**31, 2**60, 10**40, 10**400]
)
@pytest.mark.parametrize("strict", [False, True])
def test_the_run_is_the_textbook_one_at_every_magnitude(scale, strict):
    draw = random.Random(str(scale))
    for trial in range(8):
        rows = [
            [draw.randint(-3, 3) * scale + draw.randint(-1, 1) for _ in range(3)] for _ in range(40)
        ]
        labels = [
            1 if (row[0] > row[1] if trial % 2 else draw.random() < 0.5) else -1 for row in rows
        ]
        start = [Fraction(draw.randint(-5, 5), 3) if trial > 5 else 0 for _ in range(4)]
        rate = Fraction(2, 5) if trial > 3 else 1
        run = train(
            rows, labels, start=start, rate=rate, strict=strict, max_updates=150, trace=True
        )
        expected = by_hand(
            rows, labels, start, rate, strict, run.updates if run.outcome == "cycles" else 150
        )
        assert [(one.epoch, one.row, one.weights) for one in run.trace] == expected
        assert run.weights == expected[-1][2]
        assert run.mistakes == tuple(sum(row == i for _, row, _ in expected) for i in range(40))


def test_a_sum_that_outgrows_64_bits_during_the_run_is_exact():
    """The second row's sum starts inside 64 bits.

    It would wrap around to a mistake as the first row is learnt.
    """
    run = train([[1, 2**29], [-1, 2**29]], [1, 1], bias=False, start=[-5 * 2**60, 0])
    assert (run.outcome, run.mistakes) == ("converged", (20, 0))
    assert run.weights[1] * 2**29 - run.weights[0] > 2**63


def test_a_difference_of_one_beside_huge_numbers_decides():
    big = 10**30
    assert (
        train([[big, big + 1]], [1], bias=False, start=[1, -1], max_updates=0).outcome == "capped"
    )
    assert train([[big + 1, big]], [1], bias=False, start=[1, -1], max_updates=0).converged


def test_outcomes():
    assert (train(*XOR).outcome, train(*XOR).weights) == ("cycles", (0, 0, -1))
    assert (train(*XOR, max_updates=2).outcome, train(*XOR, max_updates=2).updates) == ("capped", 2)
    done = train(XOR[0], [0, 0, 0, 1])
    assert done.converged
    assert not done.trace
    assert train(XOR[0], [0, 0, 0, 1], max_updates=done.updates) == done


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.uint64, bool, float, object])
def test_arrays_give_the_same_run_as_lists(kind):
    assert train(np.array(XOR[0], kind), np.array([0, 1, 1, 1], kind)) == train(
        XOR[0], [-1, 1, 1, 1]
    )


def test_extreme_machine_integers():
    for rows in (
        np.array([[-(2**63)], [5]]),
        np.array([[2**64 - 1], [5]], np.uint64),
        np.array([[-128], [5]], np.int8),
    ):
        assert train(rows, [-1, 1], max_updates=5) == train(rows.tolist(), [-1, 1], max_updates=5)
        assert train(rows, [-1, 1], max_updates=1).weights == (-1, -int(rows[0, 0]))


def test_floats_are_read_as_decimals():
    run = train([[0.1], [Decimal("0.3")]], [-1, 1], rate=0.5, max_updates=1)
    assert run.weights == (Fraction(-1, 2), Fraction(-1, 20))


@pytest.mark.parametrize(
    ("rows", "labels", "options", "reason"),
    [
        ([], [], {}, "no examples"),
        ([1, 2], [1, 1], {}, "row 0: expected a list"),
        ([[1], [1, 2]], [1, 1], {}, "row 1: expected 1 numbers"),
        ([[float("nan")]], [1], {}, "row 0: expected a finite number"),
        ([["1"]], [1], {}, "finite number"),
        ([[1]], [1, 1], {}, "1 rows, but 2 labels"),
        ([[1]], [2], {}, "label 0"),
        ([[1], [2]], [0, -1], {}, "label 0"),
        ([[1]], [1], {"rate": 0}, "rate: expected a positive"),
        ([[1]], [1], {"start": [0]}, "start: expected 2 numbers"),
        ([[1]], [1], {"max_updates": -1}, "max_updates"),
    ],
)
def test_bad_input_is_named(rows, labels, options, reason):
    with pytest.raises(InputError, match=reason):
        train(rows, labels, **options)


def test_the_weights_within_reach_on_xor():
    rows = [[1, *row] for row in XOR[0]]
    states = reachable(rows, XOR[1])
    assert len(states) == 53
    assert {update.weights for update in train(*XOR, trace=True).trace} <= states
    with pytest.raises(TooLarge):
        reachable(rows, XOR[1], limit=20)


def test_batch_and_sequential_descent():
    errors, weights = squared_errors([[2], [3]], [1, -1])
    start = dict.fromkeys(weights, 0)
    batch = descend(errors, start, 0.1, 1)
    assert [(step.weights, step.error) for step in batch] == [
        ((0, 0), 1),
        ((0, Fraction(-1, 10)), Fraction(193, 200)),
    ]
    steps = [step.weights for step in descend(errors, start, 0.1, 1, sequential=True)]
    assert steps == [
        (0, 0),
        (Fraction(1, 10), Fraction(1, 5)),
        (Fraction(-7, 100), Fraction(-31, 100)),
    ]


W, V = sympy.symbols("w v")


@pytest.mark.parametrize(
    ("error", "start", "reason"),
    [
        ("w**2", {W: 1}, "expected a SymPy rational function"),
        (sympy.exp(W), {W: 1}, "expected a SymPy rational function"),
        (0.5 * W, {W: 1}, "without floats"),
        (W * V, {W: 1}, "no value to v"),
        (W, {"w": 1}, "a SymPy symbol"),
        ([], {W: 1}, "no errors"),
        (1 / W, {W: 0}, "start: .* no rational value"),
        (W**4, {W: Fraction(1, 3)}, "bits in an exact weight"),
    ],
)
def test_descent_refuses_what_it_cannot_do_exactly(error, start, reason):
    with pytest.raises(InputError, match=reason):
        descend(error, start, Fraction(1, 10), 100)
