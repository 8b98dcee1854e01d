"""The search for least weights, on large rules and against an enumeration of small ones."""

import random
from functools import reduce
from itertools import islice, product
from math import inf

import numpy as np
import pytest

from certificates.checker import verify
from certificates.errors import TooLarge
from smt.weights import relaxation, spaces, splits
from smt.weights.branching import Branching
from smt.weights.search import WeightSearch
from symbolic.language.text import read
from symbolic.symmetry.reduction import Reduction


def last(text, order=None, given="", **keywords):
    search = WeightSearch(read(text, given=given), order, "auto", **keywords)
    *_, verified = map(verify, search.certificates())
    return verified.certificate


def random_rule(members, most, seed):
    chance = random.Random(seed)
    votes = [chance.randint(1, most) for _ in range(members)]
    return f"[{sum(votes) * chance.randint(40, 70) // 100}; {','.join(map(str, votes))}]"


def by_enumeration(predicate, objective, most=5):
    """The least value at order 1, and how many weights up to `most` reach it."""
    weights = np.array(list(product(range(-most, most + 1), repeat=predicate.cells)))
    values = weights @ predicate.box.points(range(predicate.box.count)).T
    highest = values[:, predicate.table > 0].min(axis=1, initial=99)
    lowest = values[:, predicate.table < 0].max(axis=1, initial=-99) + 1
    measures = {
        "sum": np.abs(weights).sum(axis=1),
        "greatest": np.abs(weights).max(axis=1),
        "quota": np.abs(np.clip(0, lowest, highest)),
    }[objective][lowest <= highest]
    return (measures.min(), np.sum(measures == measures.min())) if len(measures) else (None, 0)


@pytest.mark.parametrize("objective", ["sum", "greatest", "quota"])
@pytest.mark.parametrize("by_halves", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_objectives_and_uniqueness_against_enumeration(seed, by_halves, objective, monkeypatch):
    if by_halves:
        monkeypatch.setattr(spaces, "TABULATED", 0)
        monkeypatch.setattr(spaces, "HALF_WORK", 0)
    chance = random.Random(seed)

    def criterion():
        votes = [chance.choice([-2, 1, 2, 3, 5]) for _ in range(4)]
        return f"[{chance.randint(1, 5)}; {','.join(map(str, votes))}]"

    text = f" {chance.choice(['and', 'or'])} ".join(criterion() for _ in range(1 + seed % 2))
    given = "x0 + x1 >= x2" if seed % 3 == 2 else ""
    statement = last(text, 1, given, objective=objective, unique=True).statement
    least, count = by_enumeration(statement.predicate, objective)
    assert statement.upper == least
    if least is not None:
        assert (statement.lower, statement.unique) == (least, count == 1)


@pytest.mark.parametrize("objective", ["sum", "greatest", "quota"])
def test_nine_digit_votes_need_few_nodes(objective):
    certificate = last(random_rule(22, 10**9, 1), objective=objective)
    assert certificate.statement.lower == certificate.statement.upper > 10**4
    assert certificate.proof.upper.witness.rule == "halved"
    assert len(certificate.proof.lower.nodes) < 200


def test_the_exact_method_gives_what_doubles_give(monkeypatch):
    rule = random_rule(16, 10**6, 2)
    expected = last(rule).statement
    monkeypatch.setattr(relaxation, "LARGEST_VALUE", 0)
    assert last(rule).statement == expected


def test_odd_max_bit_has_fibonacci_weights():
    fibonacci = [1, 1]
    while len(fibonacci) < 28:
        fibonacci.append(sum(fibonacci[-2:]))
    statement = last("odd_max_bit(28)").statement
    assert statement.lower == statement.upper == sum(fibonacci)


def test_several_criteria_may_make_one_weighted_rule():
    votes = list(range(31, 1, -1))
    first = f"[400; {','.join(map(str, votes))}]"
    implied = f"[100; {','.join(str(vote * vote) for vote in votes)}]"
    certificate = last(f"{first} and {implied}")
    assert certificate.statement.lower == certificate.statement.upper == last(first).statement.upper
    assert certificate.proof.upper.witness.rule == "halved"


@pytest.mark.parametrize("members", [30, 60])
@pytest.mark.parametrize("blocking", [False, True])
def test_a_double_majority_has_a_trade_of_two_for_two(members, blocking):
    people = [10**8 // rank for rank in range(2, members + 2)]
    ones = f"{members} x 1"
    text = f"[65%; {','.join(map(str, people))}] and [55%; {ones}]"
    (dual,) = last(f"{text} or [{members - 3}; {ones}]" if blocking else text, 1).proof.trade
    assert sorted(dual.weights) == [-1, -1, 1, 1]


def test_a_rule_too_large_to_compare_gets_the_relaxations_bound():
    search = WeightSearch(read(random_rule(70, 10**9, 3)), None, "auto")
    given, bounded = (verify(own).certificate for own in islice(search.certificates(), 2))
    assert 0 < bounded.statement.lower < bounded.statement.upper == given.statement.upper


def test_a_long_decision_list_is_weighed_without_its_table():
    ladder = " ".join(f"{1 - i % 2} if x{i} else" for i in reversed(range(27))) + " 0"
    chain = reduce(lambda rest, i: f"x{i} {'or' if i % 2 else 'and'} ({rest})", range(1, 27), "x0")
    for text in (ladder, chain):
        statement = last(text).statement
        assert statement.lower == statement.upper == 514228  # the first 27 Fibonacci numbers


def test_a_large_rule_that_is_not_weighted_stops_at_its_trade():
    votes = range(27, 0, -1)
    linear, squares = (",".join(str(vote**power) for vote in votes) for power in (1, 2))
    search = WeightSearch(read(f"[250; {linear}] and [4000; {squares}]"), None, "auto")
    with pytest.raises(TooLarge, match="no weighted rule"):
        list(search.certificates())
    assert verify(search.certificate).certificate.statement.needed == 2


def random_table(cells, seed):
    return f"{random.Random(seed).getrandbits(2**cells):#0{2**cells // 4 + 2}x}"


@pytest.mark.parametrize(("cells", "seed", "least"), [(7, 1, 1585), (7, 6, 162), (8, 2, 361)])
def test_random_tables_need_few_nodes(cells, seed, least):
    """HiGHS's own branch and bound gives these values too."""
    certificate = last(random_table(cells, seed))
    assert certificate.statement.lower == certificate.statement.upper == least
    assert len(certificate.proof.lower.nodes) < 100


@pytest.mark.parametrize("unique", [False, True])
def test_parity_shrinks_the_tree_and_changes_no_answer(unique, monkeypatch):
    with_parity = last(random_table(8, 7), unique=unique)
    monkeypatch.setattr(splits, "THIN", -1)
    without = last(random_table(8, 7), unique=unique)
    assert with_parity.statement == without.statement
    assert "parity" in {node.rule for node in with_parity.proof.lower.nodes}
    assert len(with_parity.proof.lower.nodes) < len(without.proof.lower.nodes)


def test_the_lightest_perceptron_is_found_near_the_root():
    """The tree alone takes hundreds of nodes to reach it."""
    space = spaces.Space(Reduction((read(random_table(8, 8)),)), 4, "sum", cut=False)
    branching = Branching(space, "auto", equal_masks=False, cutoff=inf)
    list(branching.run(40))
    assert branching.cutoff == 219


@pytest.mark.parametrize("objective", ["sum", "greatest", "quota"])
@pytest.mark.parametrize("text", ["one_in_a_box(3, 3)", "connectedness(3, 2)"])
def test_symmetries_change_no_least_weight(text, objective, monkeypatch):
    with_symmetries = last(text, objective=objective).statement
    monkeypatch.setattr(spaces, "ORBITAL_ENTRIES", 0)
    assert last(text, objective=objective).statement == with_symmetries
    assert with_symmetries.lower == with_symmetries.upper


def test_large_weights_are_found_near_the_bound_though_no_dive_gets_through():
    space = spaces.Space(Reduction((read(random_table(9, 15)),)), 4, "sum", cut=False)
    branching = Branching(space, "auto", equal_masks=False, cutoff=inf)
    list(branching.run(70))
    assert branching.lower < branching.cutoff < 1.2 * branching.lower
