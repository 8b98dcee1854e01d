"""Statements are proved for all sizes, or refuted at their least counterexample."""

import pytest

from certificates.checker import to_data, verify
from certificates.errors import InputError
from smt.theorems import search
from smt.theorems.search import certificate, outcomes
from symbolic.statements.reading import read_statement
from tests.hunts.theorems import judge

TRUE = [
    # One block
    "for n >= 1: order(t % 4 == 1, t=n) == (n + 3)//4 + (n + 2)//4",
    "for n >= 1: order(t % 6 >= 3, t=n) == n // 3",
    "for n >= 1: order(t % 7 in (2, 3, 4), t=n) == (n + 5)//7 + (n + 2)//7",
    "for n >= 1: order(t // 5 % 2 == 0, t=n) == n // 5",
    "for n >= 1: order(t % 2 == 0 or t % 3 == 0, t=n) >= 2*n//3 - 1",
    "for n >= 1: order(4*t >= 3*n, t=n) == 1",
    "for n >= 4: order(n < 4*t < 3*n, t=n) == 2",
    "for n >= 1: order(t % 2 == 1 and t <= 10, t=n) == min(n, 10)",
    "for n >= 1: order(t % 2 == 1, t=2*n + 1) == 2*n + 1",
    "for n >= 2: order(t == 0 or t == n, t=n) == 2",
    "for n >= 1: order((n - t) % 4 < 2, t=n) == n // 2",
    "for n >= 1, k in 0..n: order(t % 2 == 1 and t <= k, t=n) >= k",
    # Several blocks
    "for n >= 1: order(a + b >= c + d, a=n, b=n, c=n, d=n) == 1",
    "for n >= 2: order(3*a > 2*b + c, a=n, b=n, c=n) == 1",
    "for n, m >= 1: order(a + b != c, a=n, b=n, c=m) == 2",
    "for n >= 3: order(0 <= a - b <= 2, a=n, b=n) == 2",
    "for n >= 1: order((a >= b) xor (c % 2 == 0), a=n, b=n, c=2*n) == 2*n + 1",
    "for n >= 1: order((a == b) ^ (c == d), a=n, b=n, c=n, d=n) == 4",
    "for n >= 1: order((a % 4 < 2) == (3*b > n), a=n, b=n) == n//2 + 1",
    "for n, m >= 1: order(parity(a, b), a=n, b=m) == n + m",
    # From some size on
    "for n >= 40: order(t % 5 == 0, t=n) >= 16",
    "for n >= 15: order(a > b and b > c, a=n, b=n, c=n) >= 3",
    "for n >= 12: order(max(a, b) >= c, a=n, b=n, c=n) >= 3",
    "for n >= 4: order(a == n or b == n, a=n, b=n) == 2",
    "for n >= 40: order(2*a >= n or 2*b >= n, a=n, b=n) >= 3",
    # Any number of blocks
    "for m >= 1: order(any(t[i] == 0 for i in range(m)), t=(2*m - 1)**2 + 1) == m",
    "for m >= 1: order(xor(t[i] % 2 for i in range(m)), t=3) == 3*m",
]
FALSE = [
    ("for n >= 1: order(t % 4 == 1, t=n) == n // 2", {"n": 1}),
    ("for n >= 1: order(t % 6 >= 3, t=n) <= 500", {"n": 1503}),
    ("for n >= 1: order(t % 2 == 1 or t > 4000, t=n) == n", {"n": 4002}),
    ("for n >= 1: order(t == 1234, t=n) <= 1", {"n": 1235}),
    ("for n >= 1: order(t % 2003 == 0, t=n) == 1", {"n": 2003}),
    ("for n >= 1: order(t > 0 and t != 10**12, t=n) == 1", {"n": 10**12}),
    ("for n >= 1: order(t % 2 == 0, t=n) == n + (n == 77777)", {"n": 77777}),
    ("for n >= 1: order(t % 2 == 0, t=n) == n % 65536", {"n": 65536}),
    ("for n >= 1: order(1000*t > n or t == 1, t=n) <= 1", {"n": 2000}),
    ("for n >= 1: order(t > 2000 and 2*t < n, t=n) == 0", {"n": 4003}),
    ("for n >= 1: 1000 * order(t % 2 == 1, t=n) >= n*n", {"n": 1001}),
    ("for n >= 2: order(n < 4*t < 3*n, t=n) == 2 + (n % 1500 == 0)", {"n": 1500}),
    ("for n >= 1: order(a - b == 3000, a=n, b=n) <= 1", {"n": 3001}),
    ("for n >= 1: order((a > 0) ^ (b >= 2500), a=n, b=n) == 1", {"n": 2500}),
    ("for n >= 1: order((a + b) % 2 == 0, a=n, b=n) < 3000", {"n": 1500}),
    ("for n >= 1: order(a == n or b == n, a=n, b=n) == 2", {"n": 1}),
    ("for n >= 2: order(a > b and b > c, a=n, b=n, c=n) <= 2", {"n": 15}),
    ("for n >= 1, k in 0..n: order(t == k, t=n) == 1", {"n": 2, "k": 1}),
    ("for n, m >= 1: order(parity(a, b), a=n, b=m) == 2*n", {"n": 1, "m": 2}),
    ("for m >= 1: order(one_in_a_box(m, 4*m*m)) <= 1200", {"m": 1201}),
    ("for m >= 1: order(one_in_a_box(m, 1)) == m", {"m": 2}),
    ("for n in 1..9: approx(t > 0, t=n) == 1", {"n": 4}),
    ("for f in predicates(2): order(f) <= 1", {"f": 6}),
    ("for n in 1..5: order(address(n)) == 1", {"n": 1}),
]


def last(text):
    *_, outcome = outcomes(read_statement(text))
    return outcome


@pytest.mark.parametrize("text", TRUE)
def test_true_for_all_sizes(text):
    conjecture = read_statement(text)
    proved = verify(certificate(conjecture)).certificate
    assert proved.statement.sentences == (conjecture.sentence,)
    judge(to_data(proved)["statement"])


@pytest.mark.parametrize(("text", "counterexample"), FALSE)
def test_refuted_at_the_least_counterexample(text, counterexample):
    outcome = last(text)
    assert (outcome.verdict, outcome.counterexample) == ("refuted", counterexample)
    assert outcome.is_least
    values = ", ".join(f"{name} = {value}" for name, value in counterexample.items())
    assert f"for {values}: " in verify(outcome.certificate).text


@pytest.mark.parametrize(
    "text",
    [
        "for n >= 1: order(t % 3 == 0, t=n) == 2*(n//3) + (n % 3 > 0)",
        "for n >= 12: order(a > c and b > c, a=n, b=n, c=n) >= 3",
        "for m >= 1: order(all(t[i] > 0 for i in range(m)), t=4*m*m) == m",
        "for n in 1..40: approx(t > 0, t=n) ** 2 <= 2*n",
        "for f in predicates(2), g in predicates(1): order(f ^ g) == order(f) + order(g)",
        "for n >= 1: order(t % 1009 == 0, t=n) == 2*(n//1009) + (n % 1009 > 0)",
        "for n >= 1, k in 2..3: order(t % k == 0, t=n) <= 2*(n//k) + 1",
        "for n >= 1: order(t & 2, t=n) == n // 2",
        "for n >= 2: order(t*t > n, t=n) == 1",
        "for n >= 0: order(min(t, n - t) % 2 == 1, t=n) == 2*(n//2)",
        "for n >= 1: order(a % 3 == b % 3, a=n, b=n) >= n",
        "for n >= 1: order(a > b or (a == b and c > d), a=n, b=n, c=n, d=n) == 1",
        "for n >= 2: order(a == b or c == d, a=n, b=n, c=n, d=n) <= 4",
        "for n >= 12: order((a > c and b > c) ^ (d % 2), a=n, b=n, c=n, d=n) >= n + 3",
        "for m >= 2, n >= 2: order(one_in_a_box(m, n)) >= 2",
        "for n >= 1: order(inner_product(n)) == n",
        "for n in 1..4: order(greater_than(n)) == 1",
        "for n in 1..10**9: order(majority(n)) == 1",
        "for m >= 1, i in 1..m, t in 0..2*m: (t - 2*i + 1)**2 <= (2*m - 1)**2",
        "for x, y in integers: 1000*x != 1000*y + 1 + x % 999",
        "for n in 1..20: 2**n > n",
    ],
)
def test_each_method(text):
    verify(certificate(read_statement(text)))


@pytest.mark.parametrize(
    ("text", "checked"),
    [
        ("for n >= 2: approx(t > 0, t=n) <= n", {"n": [2, 6]}),
        ("for n >= 1: order(greater_than(n)) == 1", {"n": [1, 5]}),
        ("for n >= 1: 2**n != 2**40", {"n": [1, 5]}),
        ("for n, m >= 1: approx(a > b, a=n, b=m) >= 1", {"m + n": [2, 3]}),
    ],
)
def test_finitely_many_sizes_never_count_as_all(monkeypatch, text, checked):
    monkeypatch.setattr(search, "MOST_INSTANCES", 5)
    outcome = last(text)
    assert (outcome.verdict, outcome.checked) == ("undecided", checked)
    assert "no argument for all sizes" in outcome.obstacle
    proved = verify(outcome.certificate).certificate.statement
    assert read_statement(text).sentence not in proved.sentences
    with pytest.raises(InputError, match="is undecided"):
        certificate(read_statement(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("for n in 5..4: order(t > 0, t=n) == 7", "no value is in the range"),
        ("for n >= 1 if n < 0: order(t > 0, t=n) == 7", "no value is in the range"),
        ("for n >= 1: order(t > 0, t=n - 3) <= 1", "at n = 1: a size is negative"),
        ("for n >= 1: order(t % (n - 2) == 0, t=n) <= n", "at n = 2: .*divisor"),
        ("for n in 1..3: n // (n - 2) < 9", "at n = 2: a divisor is zero"),
        ("for n in 1..3, k in 0..6 // (n - 2): k < 9", "a divisor is zero"),
        ("for n in 2..3: weights(t % 2 == 1, t=n, order=1) > 0", "no weights at order 1"),
    ],
)
def test_a_statement_without_a_meaning_is_an_error(text, message):
    with pytest.raises(InputError, match=message):
        last(text)
