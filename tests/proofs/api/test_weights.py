import json
import random
from collections import Counter
from dataclasses import replace
from math import comb, inf

import pytest
import sympy

from certificates.errors import InputError
from proofs import load, weights
from smt.weights import doubles, search, spaces
from tests.proofs.api import oracles

UN = "[39; 7,7,7,7,7,1,1,1,1,1,1,1,1,1,1]"
EEC = "[12; 4,4,4,2,2,1]"
UNEVEN = (25, [7, 6, 6, 4, 4, 4, 3, 2])  # The last two voters are interchangeable.


def written(quota, votes):
    return f"[{quota}; {','.join(map(str, votes))}]"


def assert_perceptron(result, table):
    """The SymPy polynomial has the table's signs, and its masks have the weight that is claimed."""
    cells = len(table).bit_length() - 1
    values = oracles.evaluated(result.polynomial, cells)
    assert all(
        wanted is None or bool(value >= 0) == wanted
        for value, wanted in zip(values, table, strict=True)
    )
    for k in range(cells):
        values = [
            value - values[i ^ 1 << k] if i >> k & 1 else value for i, value in enumerate(values)
        ]
    assert sum(map(abs, values[1:])) == result.upper
    degree = max((i.bit_count() for i, value in enumerate(values) if value), default=0)
    assert degree <= result.order


@pytest.mark.parametrize(
    ("source", "least", "rule"),
    [
        (UN, 45, UN),
        (EEC, 8, "[6; 2,2,2,1,1,0]"),
        ("majority(101)", 101, written(51, [1] * 101)),
        ("majority(100001)", 100001, "[50001; 100001 x 1]"),
        ("a and (b or not c)", 4, "[2; 2,1,-1]"),
        ("0b00000010", 3, "[1; 1,-1,-1]"),
        ("0xff", 0, "[0; 0,0,0]"),
        ("0x00", 0, "[1; 0,0,0]"),
    ],
)
def test_rules(source, least, rule):
    result = weights(source)
    assert result.lower == result.upper == result.weight == least
    assert str(result.rule) == rule


@pytest.mark.parametrize("cells", [1, 2, 3, 8, 100])
def test_parity_needs_every_mask(cells):
    assert weights(f"parity({cells})").weight == (3**cells - 1) // 2


@pytest.mark.parametrize("seed", range(16))
def test_against_enumeration(seed):
    table = oracles.random_table(3, seed, undefined=0.2 * (seed % 2))
    result = weights(table, order=1 + seed % 4 // 2)
    assert result.settled
    assert result.weight == oracles.weight_by_enumeration(table, result.order, most=10)
    if result.possible:
        assert_perceptron(result, table)


@pytest.mark.parametrize("seed", range(12))
def test_against_an_integer_program(seed):
    table = oracles.random_table(4 + seed % 2, seed, undefined=0.3 * (seed % 3 == 0))
    result = weights(table)
    assert result.weight == oracles.weight_by_integer_program(table, result.order)
    assert oracles.weight_by_integer_program(table, result.order - 1) is None
    assert_perceptron(result, table)


@pytest.mark.parametrize(
    ("quota", "votes"),
    [
        UNEVEN,
        (12, UNEVEN[1]),
        (46, [33, 13, 12, 9, 8, 8, 7, 2, 2]),
        (56, [23, 15, 13, 11, 9, 8, 3, 2, 2]),
        (55, [31, 26, 23, 18, 10, 7, 6, 2, 1]),
        (3, [5, -4, 3, -3, 2, 2, -1]),
    ],
)
def test_voting_rules_against_an_integer_program(quota, votes):
    result, table = weights(written(quota, votes)), oracles.rule_table(quota, votes)
    assert result.weight == oracles.weight_by_integer_program(table, 1)
    assert oracles.rule_table(result.rule.quota, list(result.rule.weights.values())) == table


def test_cells_of_one_block_may_need_different_weights():
    formula = "7*a + 6*b + 4*c + 3*(d > 0) + 2*(d > 1) >= 25"
    result = weights(formula, sizes="b=2,c=3,d=2")
    assert result.weight == 36
    assert dict(result.rule.weights) == {"a": 7, "b": 6, "c": 4, "d#1": 3, "d#2": 2}
    a, b, c, first, second = map(sympy.Symbol, result.rule.weights)
    assert result.polynomial == 7 * a + 6 * b + 4 * c + 3 * first + 2 * second - 25


def test_blocks_at_order_two_are_weighed_as_their_cells():
    table = oracles.table_of(lambda a, b, c, d, e, f: a + b > e + f < c + d, 6)
    assert weights("two_majorities(2)").weight == oracles.weight_by_integer_program(table, 2)


@pytest.mark.parametrize(("voters", "most"), [(12, 1000), (12, 20), (17, 300)])
def test_random_rules_keep_their_coalitions(voters, most):
    chance = random.Random(voters)
    votes = [chance.randint(1, most) for _ in range(voters)]
    result = weights(written(quota := sum(votes) * 3 // 5, votes))
    tallies = [(-quota, -result.rule.quota)]
    for old, new in zip(votes, result.rule.weights.values(), strict=True):
        tallies += [(a + old, b + new) for a, b in tallies]
    assert result.weight == sum(result.rule.weights.values()) <= sum(votes)
    assert all((a >= 0) == (b >= 0) for a, b in tallies)


def test_a_rule_with_too_many_coalitions_to_visit():
    votes = list(range(1, 41))
    tripled = written(3 * 411 - 2, [3 * vote for vote in votes])
    assert str(weights(tripled).rule) == written(411, votes)


@pytest.mark.parametrize("rule", [UNEVEN, (3, [5, -4, 3, -3, 2, 2, -1]), (12, [4, 4, 4, 2, 2, 1])])
def test_tallies_give_what_the_table_gives(rule, monkeypatch, in_process):
    expected = weights(written(*rule)).weight
    monkeypatch.setattr(spaces, "TABULATED", 0)
    monkeypatch.setattr(spaces, "knapsack_work", lambda votes, box: 0)
    result = weights(written(*rule))
    assert result.weight == expected
    assert result.verified.certificate.proof.upper.witness.rule == "tallied"


def test_weights_past_floating_point():
    """Parity forces the weight 2^(k-1) on masks of k cells, also within a promise."""
    result = weights("parity(40)", given="t <= 20")
    assert (result.order, result.weight) == (20, sum(comb(40, k) << (k - 1) for k in range(1, 21)))


def test_comparing_binary_numbers_needs_weights_that_double():
    difference = " + ".join(f"{5**i}*(a{i} - b{i})" for i in range(7))
    assert weights(f"{difference} >= 0").weight == 2 * (2**7 - 1)


@pytest.mark.parametrize("failure", ["silent", "infeasible", "wrong", "hopeful"])
def test_a_failing_solver_costs_only_time(failure, monkeypatch, in_process):
    solve = doubles.InDoubles.solve

    def failing(*arguments):
        solution = solve(*arguments)
        return {
            "silent": None,
            "infeasible": replace(solution, value=inf, point=None),
            "wrong": replace(solution, multipliers=solution.multipliers * 0 + 1),
            "hopeful": replace(solution, value=solution.value + 2),
        }[failure]

    monkeypatch.setattr(doubles.InDoubles, "solve", failing)
    assert weights(written(*UNEVEN)).weight == 36
    assert weights("a + b + c >= 2 and d + e + f >= 2").weight == 9


def test_z3_searches_without_the_other_solvers(monkeypatch, in_process):
    monkeypatch.setattr("smt.weights.relaxation.InDoubles", None)
    monkeypatch.setattr("smt.lp.simplex.minimise", None)
    assert weights(EEC, engine="z3").weight == 8
    assert weights(written(*UNEVEN), engine="z3").weight == 36
    assert weights("x ^ y", order=1, engine="z3").trade


@pytest.mark.parametrize(
    ("source", "sets"),
    [
        ("x ^ y", 2),
        ("a and b or c and d", 2),
        ("a + b + c >= 2 and d + e + f + g >= 3", 2),
        (oracles.random_table(6, 1, undefined=0.7), None),
        (oracles.random_table(7, 3, undefined=0.85), None),
    ],
)
@pytest.mark.parametrize("order", [1, None])
def test_a_trade_rearranges_winning_sets_into_losing_ones(source, sets, order):
    result = weights(source, order=order)
    predicate, held = result.predicate, []
    for side, sign in ((result.trade.winning, 1), (result.trade.losing, -1)):
        listed = [figure for times, figure in side for _ in range(times)]
        numbers = [
            sum(figure.get(name, 0) << i for i, name in enumerate(predicate.axes))
            for figure in listed
        ]
        assert set(predicate.table[numbers]) == {sign}
        held.append((len(listed), sum(map(Counter, listed), Counter())))
    assert held[0] == held[1]
    assert sets in (None, held[0][0])


@pytest.mark.parametrize("source", ["one_in_a_box(10, 400)", "connectedness(6, 6)"])
def test_a_trade_needs_no_table(source):
    trade = weights(source, order=1).trade
    assert sum(times for times, _ in trade.winning) == sum(times for times, _ in trade.losing) == 2


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("minimise", ["sum", "greatest"])
def test_roles_are_those_of_the_table(seed, minimise):
    chance = random.Random(seed)
    votes = [chance.choice([1, 2, 3, 5, 8, 9, 20]) for _ in range(7)]
    quota, votes = UNEVEN if seed == 0 else (chance.randint(1, sum(votes)), votes)
    table, members = oracles.rule_table(quota, votes), range(len(votes))
    roles = weights(written(quota, votes), minimise=minimise).roles

    def is_idle(i):
        return all(wins == table[c ^ 1 << i] for c, wins in enumerate(table))

    def are_alike(i, j):
        differing = (c for c in range(len(table)) if (c >> i ^ c >> j) & 1)
        return all(table[c] == table[c ^ 1 << i ^ 1 << j] for c in differing)

    vetoes = [i for i in members if all(c >> i & 1 for c, wins in enumerate(table) if wins)]
    classes = {
        tuple(f"x{j}" for j in members if are_alike(i, j)) for i in members if not is_idle(i)
    }
    assert roles.complete
    assert roles.dummies == tuple(f"x{i}" for i in members if is_idle(i))
    assert roles.vetoes == tuple(f"x{i}" for i in vetoes)
    assert set(roles.interchangeable) == {own for own in classes if len(own) > 1}


@pytest.mark.parametrize(
    ("source", "given"),
    [("a and not b", ""), ("a or b", "a != b or a"), ("0xff", ""), ("a ^ b", "")],
)
def test_only_a_voting_rule_has_roles(source, given):
    assert weights(source, given=given).roles is None


def test_a_higher_order_may_be_lighter():
    assert [weights("a and b and c and d", order=order).weight for order in (0, 1, 2, 4, 99)] == [
        None,
        4,
        2,
        1,
        1,
    ]


def test_an_impossible_order_is_an_answer_without_bounds(cli):
    result = weights("parity(3)", order=2)
    assert (result.possible, result.polynomial) == (False, None)
    assert result.lower == result.upper == inf
    status, out, _ = cli("weights", "parity(3)", "--order", "2", "--json")
    answer = json.loads(out)
    assert (status, answer["lower"], answer["upper"], answer["possible"]) == (0, None, None, False)
    assert cli("weights", "parity(3)", "--order", "2", "--expect", "13")[0] == 1
    assert "rearranged" in cli("weights", "x ^ y", "--order", "1")[1]


def test_the_command_prints_and_saves_the_rule(cli, tmp_path):
    status, out, _ = cli("weights", EEC, "--out", tmp_path / "eec.json", "--expect", "8")
    assert status == 0 and "[6; 2,2,2,1,1,0]" in out
    summary = load(tmp_path / "eec.json").summary()
    assert (summary["lower"], summary["upper"]) == (8, 8)
    assert (summary["quota"], summary["weights"]["x5"]) == (6, 0)


def test_a_search_that_is_cut_short_gives_certified_bounds(cli, monkeypatch):
    status, out, _ = cli("weights", "two_majorities(6)", "--time-limit", "0", "--json")
    assert status == 3 and json.loads(out)["lower"] != json.loads(out)["upper"]
    monkeypatch.setattr(search, "ENTRIES", 1)
    status, out, _ = cli("weights", "one_in_a_box(3,3)", "--json")
    assert status == 3 and 0 < json.loads(out)["lower"] < 38 <= json.loads(out)["upper"]
    assert "nodes" in json.loads(out)["obstacle"]


@pytest.mark.parametrize(
    "keywords",
    [
        {"order": -1},
        {"order": 1.5},
        {"order": True},
        {"engine": "x"},
        {"given": "0"},
        {"minimise": "mean"},
        {"rule": 3},
    ],
)
def test_bad_input(keywords):
    with pytest.raises(InputError):
        weights("a and b", **keywords)
