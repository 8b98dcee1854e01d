"""Certificates of approximations written by hand, each with one condition broken."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest

from certificates import approximation
from certificates.checker import Certificate, verify, verify_data
from certificates.errors import InputError, Rejected, TooLarge
from certificates.meaning.predicate import Block, Predicate
from certificates.order.lower import Dual
from certificates.order.reductions import Group, Merge
from certificates.order.upper import Perceptron
from symbolic.language.text import read
from tests import second_checker
from tests.certificates.cases import second_verdict
from tests.hunts import kinds
from tests.paths import STORED

MAJORITY = read("majority(3)")
BOTH = Merge((Group("t", ("a", "b")),))


def approximating(
    predicate=MAJORITY, error=Fraction(1, 3), least=1, upper=1, exact=Fraction(1, 4), **changes
):
    proof = approximation.Proof(
        (), Perceptron((0, 1), (-1, 2)), 4, Dual((1, 2), (-1, 1)), Dual((0, 1, 2), (1, -2, 1))
    )
    return Certificate(
        approximation.Statement(predicate, error, least, upper, exact), replace(proof, **changes)
    )


def test_sound_approximations():
    assert verify(approximating()).text.endswith(
        "on block t=3 = 1, and the best error at degree 1 = 1/4"
    )
    assert (
        "between 1 and 3"
        in verify(approximating(upper=3, exact=Fraction(0), numerator=None, best=None)).text
    )


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (approximating(least=-1), "0 <= lower <= upper"),
        (approximating(least=2), "0 <= lower <= upper"),
        (approximating(upper=4), "0 <= lower <= upper"),
        (approximating(error=Fraction(1, 5)), "best <= error"),
        (approximating(error=Fraction(2)), "error <= 1"),
        (approximating(upper=3, exact=Fraction(-1), numerator=None), "0 <= best"),
        (approximating(read("a and not b"), merges=(BOTH,)), "differs from another"),
        (approximating(numerator=None), "no polynomial"),
        (approximating(numerator=Perceptron((2, 3), (1, -2)), denominator=1), "degree 3, but 1"),
        (approximating(denominator=0), "denominator is positive"),
        (approximating(exact=Fraction(1, 5)), "error at figure {} exceeds 1/5"),
        (
            approximating(numerator=Perceptron((0, 1), (-(2**70), 2**71 + 1)), denominator=2**72),
            "{t=1} exceeds 1/4",
        ),
        (approximating(read("t == 2", "t=3")), "{t=3} exceeds"),
        (approximating(read("t > 0", "t=3")), "{t=1} exceeds"),
        (approximating(read("majority(3)", given="t > 3")), "holds nowhere"),
        (approximating(exact=Fraction(1, 3)), "best error: the dual does not show"),
        (approximating(best=None), "best error: the dual does not show"),
        (approximating(best=Dual((1, 2), (-1, 1))), "best error: .*term {t=1} to zero"),
        (approximating(read("majority(3)", given="t")), "figure {} is outside the promise"),
        (approximating(lower=None), "lower bound: the dual does not show"),
        (approximating(error=Fraction(1, 2)), "lower bound: the dual does not show"),
        (approximating(lower=Dual((1, 2), (1, -1))), "lower bound: the dual does not show"),
        (approximating(lower=Dual((2,), (1,))), "term {} to zero"),
        (approximating(lower=Dual((), ())), "no points"),
        (approximating(lower=Dual((1, 4), (-1, 1))), "outside the box"),
    ],
)
def test_unsound_approximations(certificate, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate)


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (approximating(read("majority(2**30)")), "points to visit"),
        (approximating(read("majority(10**6)"), denominator=2**10**5), "points to visit"),
        (approximating(denominator=2**2**20), "bits in the denominator"),
        (approximating(read("majority(10**7)")), "points to visit"),
        (
            approximating(Predicate((Block("t", 10**6),), ("max", *[("mod", "t", 7)] * 9000))),
            "evaluate the predicate",
        ),
    ],
)
def test_a_small_file_is_refused_before_any_long_work(certificate, reason, monkeypatch):
    monkeypatch.delattr(approximation, "transform")
    monkeypatch.delattr(Predicate, "table")
    with pytest.raises(TooLarge, match=reason):
        verify(certificate)


def test_a_degree_above_the_cells_that_a_merge_leaves():
    vast, kept = Predicate((Block("a"), Block("b", 2**36)), "a"), Merge((Group("a", ("a",)),))
    with pytest.raises(Rejected, match="best error: the weights do not sum"):
        verify(
            approximating(
                vast,
                upper=2**36,
                exact=Fraction(0),
                merges=(kept,),
                numerator=None,
                best=Dual((0,), (1,)),
            )
        )


def test_the_ends_of_the_ranges():
    statement = approximation.Statement(read("t > 9", "t=3"), Fraction(1), 0, 0, Fraction(0))
    text = verify(Certificate(statement, approximation.Proof(numerator=Perceptron((), ())))).text
    assert (
        text
        == "the degree within 1 of [t > 9] on block t=3 = 0, and the best error at degree 0 = 0"
    )


def test_long_weights_in_a_dual():
    verify(approximating(lower=Dual((1, 2), (-(2**70), 2**70))))


@pytest.mark.parametrize(
    ("value", "start"),
    [
        (Fraction(1, 10**24 - 1), "1/" + "9" * 24),
        (Fraction(1, 10**24), "1.00000000000...e-24 [sha256"),
        (Fraction(10**30 + 1, 10**36), "0.00000100000000000... ["),
        (Fraction(10**30 + 1, 10**37), "1.00000000000...e-7 ["),
        (Fraction(1, 3 * 10**60000), "3.33333333333...e-60001 ["),
    ],
)
def test_fractions_in_words(value, start):
    assert approximation.fraction_text(value).startswith(start)


def test_long_fractions_are_told_apart():
    texts = [approximation.fraction_text(Fraction(10**5000 + i, 3 * 10**5000)) for i in (1, 7)]
    assert texts[0] != texts[1] and all(
        text.startswith("0.333333333333... [sha256 ") for text in texts
    )
    assert approximation.fraction_text(Fraction(1, 2**90)).startswith("8.07793566946...e-28 ")
    assert approximation.fraction_text(Fraction(10**30 + 1, 8 * 10**32)).startswith(
        "0.00125000000000... "
    )


def promised(bounded=True, best_lower=None, error=Fraction(1, 5), exact=Fraction(0), **changes):
    """OR on three cells, given at most one. Within 0..1, a line errs by 1/3 and t(3 - t)/2 by 0."""
    predicate = read("t > 0", "t=3", given="t <= 1")
    statement = approximation.Statement(predicate, error, 2, 2, exact, bounded, best_lower)
    proof = approximation.Proof((), Perceptron((1, 2), (1, -1)), 1, Dual((0, 1, 3), (-2, 3, -1)))
    return Certificate(statement, replace(proof, **changes))


def test_a_bounded_statement_says_so():
    assert verify(promised()).text.endswith(
        ", and within 1/5 of 0..1 outside the promise, = 2, and the best error at degree 2 = 0"
    )
    verify(promised(error=Fraction(1, 3) - Fraction(1, 2**70)))


def test_an_enclosed_best_error_says_so():
    text = verify(promised(exact=Fraction(1, 6), best_lower=Fraction(0))).text
    assert text.endswith("the best error at degree 2 is between 0 and 1/6")


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (promised(bounded=False), "figure {t=3} is outside the promise"),
        (promised(numerator=Perceptron((1,), (1,))), "figure {t=2} exceeds 0"),
        (promised(numerator=Perceptron((1, 2), (1, -2))), "figure {t=3} exceeds 0"),
        (
            promised(numerator=Perceptron((1, 2), (2**70, -(2**70) - 1)), denominator=2**70),
            "figure {t=3} exceeds 0",
        ),
        (promised(error=Fraction(1, 3)), "lower bound: the dual does not show"),
        (promised(lower=Dual((0, 1, 3), (2, -3, 1))), "lower bound: the dual does not show"),
        (promised(lower=Dual((1, 2, 3), (1, -2, 1))), "lower bound: the dual does not show"),
        (promised(lower=Dual((1, 2, 3), (-1, 2, -1))), "lower bound: the dual does not show"),
        (promised(lower=Dual((0, 1), (-1, 1))), "term {t=1} to zero"),
        (promised(exact=Fraction(1, 6)), "best error: the dual does not show"),
        (promised(exact=Fraction(1, 6), best_lower=Fraction(1, 9)), "errs by 1/9"),
        (promised(best_lower=Fraction(1, 9)), "best_lower <= best"),
        (promised(best_lower=Fraction(-1)), "0 <= best_lower"),
    ],
)
def test_unsound_claims_under_a_promise(certificate, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate)


def test_a_positive_weight_outside_the_promise_counts_the_low_end():
    """The constant 0 is exact here. Counting the high end would show an error of 1/2."""
    predicate = read("t < 0", "t=3", given="t != 1")
    statement = approximation.Statement(predicate, Fraction(0), 1, 3, Fraction(0), bounded=True)
    with pytest.raises(Rejected, match="lower bound: the dual does not show"):
        verify(Certificate(statement, approximation.Proof(lower=Dual((0, 1), (-1, 1)))))


def restated(certificate, **changes):
    return replace(certificate, statement=replace(certificate.statement, **changes))


ONE_SIDED = restated(approximating(), one_sided=True)
# OR is within no error of t from one side, though this dual shows 1/4 from both.
OR_BY_ITS_COUNT = restated(
    approximating(
        read("t > 0", "t=3"),
        exact=Fraction(0),
        numerator=Perceptron((1,), (1,)),
        denominator=1,
        lower=Dual((0, 1), (-1, 1)),
        best=None,
    ),
    one_sided=True,
)
AT_DEGREE = restated(approximating(error=Fraction(1, 2), least=0, lower=None), degree=1)
UNSEARCHED = Certificate(
    replace(AT_DEGREE.statement, best=Fraction(1, 2), best_lower=Fraction(0)), approximation.Proof()
)


def reproved(certificate, **changes):
    return replace(certificate, proof=replace(certificate.proof, **changes))


@pytest.mark.parametrize(
    ("certificate", "words"),
    [
        (
            ONE_SIDED,
            "the one-sided degree within 1/3 of [2*t > 3] on block t=3 = 1,"
            " and the best one-sided error at degree 1 = 1/4",
        ),
        (OR_BY_ITS_COUNT, "and the best one-sided error at degree 1 = 0"),
        (AT_DEGREE, "the best error at degree 1 from [2*t > 3] on block t=3 = 1/4"),
        (restated(AT_DEGREE, one_sided=True), "the best one-sided error at degree 1 from"),
        (restated(AT_DEGREE, bounded=True), "t=3, and from 0..1 outside the promise, = 1/4"),
        (UNSEARCHED, "is between 0 and 1/2"),
    ],
)
def test_one_side_and_a_degree_are_stated(certificate, words):
    assert words in verify(certificate).text


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (restated(OR_BY_ITS_COUNT, one_sided=False), "{t=2} exceeds 0"),
        (reproved(OR_BY_ITS_COUNT, denominator=2), "{t=1} exceeds 0"),
        (reproved(OR_BY_ITS_COUNT, numerator=Perceptron((0,), (1,))), "figure {} exceeds 0"),
        (reproved(OR_BY_ITS_COUNT, best=Dual((0, 1, 2), (-1, 2, -1))), "a weight is negative"),
        (reproved(OR_BY_ITS_COUNT, lower=Dual((1, 2), (1, -1))), "a weight is negative"),
        (restated(promised(numerator=Perceptron((1,), (1,))), one_sided=True), "{t=2} exceeds 0"),
        (restated(AT_DEGREE, degree=0), "upper = degree"),
        (restated(AT_DEGREE, degree=2), "upper = degree"),
        (restated(AT_DEGREE, error=Fraction(1, 3)), "expected error = 1/2"),
        (restated(AT_DEGREE, lower=1), "lower = 0"),
        (restated(AT_DEGREE, upper=2, degree=2), "best error: .*term {t=2} to zero"),
        (restated(UNSEARCHED, best=Fraction(1, 2) - Fraction(1, 2**70)), "no polynomial"),
        (restated(UNSEARCHED, best_lower=None), "best error: the dual does not show"),
    ],
)
def test_unsound_claims_on_one_side_or_at_a_degree(certificate, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate)


def is_accepted(data):
    try:
        return bool(verify_data(data))
    except (Rejected, InputError):
        return False


@pytest.mark.parametrize("path", sorted(STORED.glob("approximation*.json")), ids=lambda p: p.stem)
def test_the_second_checker_judges_mutants_alike(path):
    parent, chance, verdicts = path.read_text(encoding="utf-8"), random.Random(0), []
    assert second_verdict(json.loads(parent))
    for _ in range(80):
        data = json.loads(kinds.mutant(chance, parent))
        if chance.random() < 0.3:
            data["statement"]["one_sided"] = not data["statement"].get("one_sided")
        with suppress(second_checker.TooLarge):
            verdicts.append(second_verdict(data))
            assert is_accepted(data) == verdicts[-1], data
    assert set(verdicts) == {True, False}
