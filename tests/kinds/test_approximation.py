"""Certificates of approximations written by hand, each with one condition broken."""

from dataclasses import replace
from fractions import Fraction

import pytest

from certificates import approximation
from certificates.checker import Certificate, verify
from certificates.errors import Rejected, TooLarge
from certificates.lower import Dual
from certificates.reductions import Group, Merge
from certificates.upper import Perceptron
from symbolic.language import read

MAJORITY = read("majority(3)")
BOTH = Merge((Group("t", ("a", "b")),))


def approximating(predicate=MAJORITY, error=Fraction(1, 3), least=1, upper=1, exact=Fraction(1, 4), **changes):
    proof = approximation.Proof((), Perceptron((0, 1), (-1, 2)), 4, Dual((1, 2), (-1, 1)), Dual((0, 1, 2), (1, -2, 1)))
    return Certificate(approximation.Statement(predicate, error, least, upper, exact), replace(proof, **changes))


def test_sound_approximations():
    assert verify(approximating()).text.endswith("on block t=3 = 1, and the best error at degree 1 = 1/4")
    assert "between 1 and 3" in verify(approximating(upper=3, exact=Fraction(0), numerator=None, best=None)).text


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
        (approximating(numerator=Perceptron((0, 1), (-(2**70), 2**71 + 1)), denominator=2**72), "{t=1} exceeds 1/4"),
        (approximating(read("t == 2", "t=3")), "{t=3} exceeds"),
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
    "certificate",
    [
        approximating(read("majority(2**30)")),
        approximating(read("majority(10**6)"), denominator=2**10**5),
    ],
)
def test_a_small_file_cannot_ask_for_long_work(certificate):
    with pytest.raises(TooLarge):
        verify(certificate)


def test_long_fractions_are_told_apart():
    texts = [approximation.fraction_text(Fraction(10**5000 + i, 3 * 10**5000)) for i in (1, 7)]
    assert texts[0] != texts[1] and all(text.startswith("0.333333333333... [sha256 ") for text in texts)
    assert approximation.fraction_text(Fraction(1, 2**90)).startswith("8.07793566946...e-28 ")
    assert approximation.fraction_text(Fraction(10**30 + 1, 8 * 10**32)).startswith("0.00125000000000... ")
