from fractions import Fraction

import pytest

from certificates.algebra import Derivation, Proof, Statement, Term
from certificates.checker import Certificate, verify
from certificates.errors import InputError, Rejected, TooLarge
from proofs.explanations.algebra import explain
from smt.implications import algebra_certificate, formulas, slope

ONE = Term()


def certificate(premises, conclusion, terms=(), example=(), scale=ONE, unknowns=("a", "b")):
    statement = Statement(unknowns, formulas(premises), formulas([conclusion]))
    return Certificate(
        statement, Proof((Derivation(tuple(terms), scale),), tuple(map(Fraction, example)))
    )


GAP = ("add", "a", ("mul", -1, "b"))


@pytest.mark.parametrize(
    "arguments",
    [
        ([], "(a + b)**2 == a**2 + 2*a*b + b**2"),
        ([], ("eq", ("derivative", ("mul", ("pow", "a", 3), "b"), "a"), ("mul", 3, "a", "a", "b"))),
        ([], "a**2 + b**2 >= 2*a*b", [Term(1, GAP)]),
        ([], "2*a*b < a**2 + b**2 + 1", [Term(1, GAP), ONE]),
        (["a > 0", "b > 0"], "a*b > 0", [Term(1, 1, (0, 1))], (1, 1)),
        (["a == 2*b"], "a*a == 4*b*b", [Term(("add", "a", ("mul", 2, "b")), 1, (0,))], (1, "1/2")),
        (["a > 0", "a*b >= 0"], "b >= 0", [Term(1, 1, (1,))], (1, 0), Term(1, 1, (0,))),
        ([], ("eq", ("add", "a", "b", 1, "a", "b", 2), ("add", 3, ("mul", 2, ("add", "a", "b"))))),
        ([], ("eq", ("pow", "a", 0), 1)),
        ([], ("eq", ("pow", 2, 3), 8), [], (), ONE, ()),
    ],
)
def test_true_statements_are_verified_and_explained(arguments):
    verified = verify(certificate(*arguments))
    assert verified.text.startswith("for all real")
    assert len(explain(verified).argument) >= 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([], "(a + b)**2 == a**2 + b**2"), "different polynomials"),
        (([], f"{2**64}*a == {2**64 + 1}*a"), "different polynomials"),
        (([], ("eq", ("derivative", ("mul", "a", "b"), "a"), "a")), "different polynomials"),
        (([], "a**2 + b**2 <= 2*a*b", [Term(1, GAP)]), "different polynomials"),
        (([], "a**2 + b**2 <= 2*a*b", [Term(-1, GAP)]), "positive integer as its factor"),
        (([], "a >= 0", [Term("a")]), "positive integer as its factor"),
        (([], "a > a", [Term(0)]), "positive integer as its factor"),
        (([], "a**2 > 0", [Term(1, "a")]), "a strict inequality needs"),
        (([], ("eq", ("add", "a", 0, 0, "b"), "a")), "different polynomials"),
        (([], "a > a"), "a strict inequality needs"),
        (
            (["a > 0", "b >= 0"], "a*b > 0", [Term(1, 1, (0, 1))], (1, 1)),
            "a strict inequality needs",
        ),
        ((["a == 0"], "a > 0", [Term(1, 1, (0,))], (0, 0)), "a strict inequality needs"),
        (([], "a**2 == 0", [Term(1, "a")]), "from equations only"),
        (
            (["a >= 0", "a*b >= 0"], "b >= 0", [Term(1, 1, (1,))], (1, 0), Term(1, 1, (0,))),
            "scale is not known",
        ),
        (([], "a >= 0", [], (), Term(1, 0)), "scale is not known"),
        (
            (["a == 0"], "b == 0", [Term("b", 1, (0,))], (0, 0), Term(1, 1, (0,))),
            "scale is not known",
        ),
        ((["a > 0"], "a > 0", [Term(1, 1, (1,))], (1, 0)), "not among the 1"),
        ((["a > 0"], "a > 0", [Term(1, 1, (-1,))], (1, 0)), "not among the 1"),
        ((["a > 0"], "a > 0", [Term(1, 1, (0,))], (0, 1)), "the example breaks premise 1"),
        ((["a > 0"], "a > 0", [Term(1, 1, (0,))], (1,)), "expected 2 values"),
    ],
)
def test_a_broken_proof_is_rejected(arguments, reason):
    with pytest.raises(Rejected, match=reason):
        verify(certificate(*arguments))


def test_every_conclusion_needs_its_derivation():
    with pytest.raises(Rejected, match="no conclusion"):
        verify(Certificate(Statement(("a",), (), ()), Proof(())))
    statement = Statement(("a",), (), formulas(["a == a", "a == 1"]))
    with pytest.raises(Rejected, match="expected 2 derivations"):
        verify(Certificate(statement, Proof((Derivation(),))))
    with pytest.raises(Rejected, match="conclusion 2"):
        verify(Certificate(statement, Proof((Derivation(),) * 2)))


@pytest.mark.parametrize(
    "side",
    [
        ("pow", "a", -1),
        ("pow", "a", "b"),
        ("div", "a", 2),
        ("add",),
        ("mul",),
        ("derivative", "a", 1),
    ],
)
def test_only_polynomials_are_read(side):
    with pytest.raises(InputError, match="expected a sum, product"):
        verify(certificate([], ("eq", side, 1)))


def test_a_proof_may_not_bring_its_own_unknowns():
    with pytest.raises(InputError, match="not among the unknowns"):
        verify(certificate([], "a*a >= 0", [Term(1, "c")]))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([], ("eq", ("pow", "a", 10**12), 0)), "an exponent"),
        (([], ("eq", ("pow", ("pow", "a", 100), 100), 0)), "degree of a polynomial"),
        (([], ("eq", ("pow", 1 << 4000, 4000), 0)), "bits in a coefficient"),
        (([], "(a + b + c + d + 1)**4000 == 0", (), (), ONE, tuple("abcd")), "work to expand"),
        (([], "a == a", (), (), ONE, ("a", *(f"w{i}" for i in range(600)))), "unknowns"),
        (([("gt", 1, 0)], "a == a", (), (1 << 70000, 0)), "bits in a value"),
        ((["a > 0"] * 999, "a == a", (), (Fraction(3**19000, 2**30000), 0)), "work to expand"),
        (
            ([("gt", ("mul", 3**37000, "a"), 0)], "a > 0", [Term(1, 1, (0,))] * 999, (1, 0)),
            "work to expand",
        ),
        ((["a**100 > 0"], "a == a", (), (1 << 4000, 0)), "bits in a value"),
    ],
)
def test_long_work_is_refused(arguments, reason):
    with pytest.raises(TooLarge, match=reason):
        verify(certificate(*arguments))


def test_the_search_eliminates_definitions_and_fails_on_a_falsehood():
    premises = [slope("g", "w**2", "w"), "w > 0", "r > 0", "r < 1"]
    found = verify(algebra_certificate(premises, ["(w - r*g)**2 < w**2"], depth=4))
    assert "g == derivative(w ** 2, w)" in found.text
    with pytest.raises(Rejected, match="found no proof"):
        algebra_certificate([*premises[:3], "r < 2"], ["(w - r*g)**2 < w**2"], depth=4)
    with pytest.raises(Rejected, match="different polynomials|found no proof"):
        verify(algebra_certificate([], ["(a + b)**2 == a**2 + b**2"]))
