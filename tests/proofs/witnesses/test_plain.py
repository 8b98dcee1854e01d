"""Witnesses on the predicate's own retina, judged figure by figure."""

import json
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest
import sympy

import proofs
from certificates.errors import InputError
from certificates.order.lower import Dual
from smt.order import scans

PREDICATES = [
    ("x ^ y", ""),
    ("a + b + c + d >= 2 and e or (a ^ b ^ c ^ d)", ""),
    ("0x1ee1d24b", ""),
    ("connectedness(3, 2)", ""),
    ("parity(5)", ""),
    ("a > c or b > c", "a=3,b=3,c=3"),
    ("2*a + 3*b >= 4 + c", ""),
    ("all(x[i] == y[i] for i in range(3))", ""),
]
VALUES = {"boolean": (0, 1), "fourier": (1, -1), "bipolar": (-1, 1)}


def points(predicate):
    return list(product(*(range(size + 1) for size in predicate.box.sizes)))


def value_at(polynomial, predicate, point, form):
    white, black = VALUES[form]
    cells = {
        sympy.Symbol(name): [black] * count + [white] * (size - count)
        for (name, size), count in zip(predicate.axes.items(), point, strict=True)
    }
    polynomial = polynomial.replace(
        sympy.Function("e"), lambda t, k: sum(map(prod, combinations(cells[t], int(k))))
    )
    return polynomial.xreplace({t: sympy.Integer(sum(own)) for t, own in cells.items()}).doit()


def require_dual(result, dual, sign=1):
    predicate = result.predicate
    weights = {tuple(figure.get(name, 0) for name in predicate.axes): w for figure, w in dual}
    assert sum(map(abs, weights.values())) == 1
    signs = predicate.at(np.array(list(weights)))
    assert [sign * (1 if w > 0 else -1) for w in weights.values()] == signs.tolist()
    for term in points(predicate):
        if sum(term) < result.lower:
            assert sum(w * prod(map(comb, point, term)) for point, w in weights.items()) == 0


@pytest.mark.parametrize(("text", "sizes"), PREDICATES)
@pytest.mark.parametrize("form", VALUES)
def test_both_witnesses_hold_in_every_form(text, sizes, form):
    result = proofs.order(text, sizes=sizes)
    witnesses, sign = result.witnesses(form), -1 if form == "fourier" else 1
    require_dual(result, witnesses.dual, sign)
    assert witnesses.notes == ()
    every, polynomial = points(result.predicate), witnesses.polynomial
    for point, expected in zip(every, result.predicate.at(np.array(every)), strict=True):
        value = sign * value_at(polynomial, result.predicate, point, form)
        assert bool(value >= 0) == (expected > 0)
        assert value != 0 or form == "boolean"


def test_the_dual_has_the_shape_of_an_approximation_s():
    quarter = Fraction(1, 4)
    expected = (({}, -quarter), ({"x": 1}, quarter), ({"y": 1}, quarter))
    assert proofs.order("x ^ y").dual == (*expected, ({"x": 1, "y": 1}, -quarter))
    assert proofs.order("x or not x").dual == ()


def test_parity_is_one_character():
    x, y, z = sympy.symbols("x y z")
    assert proofs.order("x ^ y ^ z").witnesses("fourier").polynomial == x * y * z
    with pytest.raises(InputError, match="the form is one of"):
        proofs.order("x").witnesses("walsh")


def test_a_missing_witness_is_explained():
    result = proofs.order("parity(9)", time_limit=0)
    witnesses = result.witnesses()
    assert (result.polynomial, witnesses.polynomial, witnesses.dual) == (None, None, ())
    assert [note.partition(":")[0] for note in witnesses.notes] == [
        "No polynomial is listed",
        "No dual witness is listed",
    ]


@pytest.mark.parametrize(("text", "sizes"), PREDICATES[1:6])
def test_a_sparse_dual_is_the_certificate_s_own(text, sizes):
    plain, sparse = (proofs.order(text, sizes=sizes, sparse=flag) for flag in (False, True))
    (step,) = proofs.verify(sparse).verified.certificate.proof.lower
    assert isinstance(step, Dual)
    assert sparse.order == plain.order
    assert len(sparse.dual) <= len(plain.dual)
    require_dual(sparse, sparse.dual)


def test_a_hidden_parity_gives_the_least_dual():
    result = proofs.order("(a + b + c + d + e + f >= 3) ^ (g + h + i + j + k >= 3)", sparse=True)
    assert [abs(weight) for _, weight in result.dual] == [Fraction(1, 4)] * 4


def test_nothing_is_abridged(cli):
    _, out, _ = cli("order", "parity(90)", "--witnesses")
    assert str(comb(90, 45)) in out
    _, out, _ = cli("order", "parity(90)", "--witnesses", "--json")
    weights = [abs(entry["weight"]) for entry in json.loads(out)["witnesses"]["dual"]]
    assert weights == [comb(90, t) for t in range(91)]


@pytest.mark.parametrize("suffix", ["html", "md", "tex"])
def test_files_have_every_row_and_the_convention(cli, tmp_path, suffix):
    certificate = tmp_path / "parity.json"
    proofs.order("parity(90)").save(certificate)
    page = tmp_path / f"parity.{suffix}"
    for _ in range(2):  # The page is known as ours, and so can be replaced.
        assert cli("report", certificate, "--form", "fourier", "--out", page)[0] == 0
    text = page.read_text("utf-8").replace("\\penalty500{}", "")
    assert "In the fourier form" in text
    assert all(str(comb(90, t)) in text for t in range(91))


def test_a_small_sub_box_gives_a_short_dual():
    result = proofs.order("connectedness(4, 3)", sparse=True)
    assert [abs(weight) for _, weight in result.dual] == [Fraction(1, 8)] * 8


@pytest.mark.parametrize(
    ("text", "rule"),
    [("bipartite(6)", "invariant"), ("all(x[i] == y[i] for i in range(14))", "gates")],
)
def test_a_polynomial_comes_from_orbits_and_from_lemmas(text, rule):
    result = proofs.order(text)
    assert rule in [step.rule for step in result.verified.certificate.proof.upper]
    assert sympy.Poly(result.polynomial).total_degree() == result.order


def test_a_dual_on_orbits_is_written_out():
    result = proofs.order("bipartite(6)")
    assert result.verified.certificate.proof.lower[-1].rule == "orbits"
    assert proofs.order("bipartite(6)", dual=result.dual).lower == result.order


def test_a_dual_on_many_cells_can_be_short():
    result = proofs.order("all(x[i] == y[i] for i in range(14))", sparse=True)
    assert len(result.dual) == 4


def test_a_polynomial_on_many_large_blocks_needs_no_long_cover(monkeypatch):
    names = "abcdefg"
    result = proofs.order("(a > b) ^ (c > d) ^ (e + f > g)", sizes=dict.fromkeys(names, 10**6))
    monkeypatch.setattr(scans, "cover", lambda *_: pytest.fail("the search has no budget"))
    polynomial = sympy.expand_func(result.polynomial)
    for a, b, c, d, e, f, g in np.random.default_rng(0).integers(4, size=(30, 7)).tolist():
        value = polynomial.subs(dict(zip(names, (a, b, c, d, e, f, g), strict=True)))
        assert bool(value >= 0) == (a > b) ^ (c > d) ^ (e + f > g)


def test_a_dual_whose_weights_would_be_huge_is_left_out():
    result = proofs.order("(a > b) ^ (c > d) ^ (e + f > g)", sizes=dict.fromkeys("abcdefg", 10**6))
    assert "36 terms and 0 points" in repr(result.witnesses("boolean"))
