"""The library, against plain Python and against known counts."""

from collections import Counter

import pytest

import proofs
from certificates.meaning.formula import canonical, substitute
from symbolic.language import library
from symbolic.language.text import read


def number(bits):
    return sum(bit << i for i, bit in enumerate(bits))


def words(bits, length):
    return [number(bits[i : i + length]) for i in range(0, len(bits), length)]


def collision(bits):
    return {(1,): False, (2,): True}.get(tuple(set(Counter(words(bits, 2)).values())))


def hastad(bits):
    signs = [2 * bit - 1 for bit in bits]
    for subset in (3, 1, 2, 0):
        if coefficient := sum(s * (-1) ** (subset & j).bit_count() for j, s in enumerate(signs)):
            return coefficient > 0
    raise AssertionError("the Fourier transform is invertible")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("and_or(2, 3)", lambda x: all(words(x, 3))),
        ("tribes(3, 2)", lambda x: 3 in words(x, 2)),
        ("and_or_tree(3, 2)", lambda x: all(3 in words(x[i : i + 4], 2) for i in (0, 4))),
        ("recursive_majority(2)", lambda x: sum(w in (3, 5, 6, 7) for w in words(x, 3)) > 1),
        ("compose(parity, majority, 2, 3)", lambda x: (sum(x[:3]) > 1) != (sum(x[3:]) > 1)),
        ("inner_product(3)", lambda x: (number(x[:3]) & number(x[3:])).bit_count() % 2),
        ("equality(3)", lambda x: x[:3] == x[3:]),
        ("greater_than(3)", lambda x: number(x[:3]) > number(x[3:])),
        ("disjointness(3)", lambda x: not number(x[:3]) & number(x[3:])),
        ("address(2)", lambda x: x[2 + number(x[:2])]),
        ("odd_max_bit(5)", lambda x: number(x).bit_length() % 2),
        ("hastad(4)", hastad),
        ("element_distinctness(3, 2)", lambda x: len(set(words(x, 2))) == 3),
        ("surjectivity(5, 2)", lambda x: len(set(words(x, 2))) == 4),
        ("collision(4, 2)", collision),
        ("exactly(2, x[:4])", lambda x: sum(x) == 2),
    ],
)
def test_functions(text, meaning):
    predicate = read(text)
    expected = proofs.questions(meaning, cells=predicate.cells)[0].predicate
    assert predicate.table.tolist() == expected.table.tolist()


# The numbers of labelled graphs.
GRAPHS = [
    ("connected_graph", 5, 728),
    ("bipartite", 5, 376),
    ("perfect_matching", 6, 24823),
    ("has_triangle", 5, 1024 - 388),
    ("has_isolated_vertex", 5, 1024 - 768),
    ("has_cycle", 5, 1024 - 291),
    ("hamiltonian", 5, 218),
    ("even_degrees", 5, 64),
    ("regular", 5, 14),
]


@pytest.mark.parametrize(("name", "vertices", "graphs"), GRAPHS)
def test_graph_properties(name, vertices, graphs):
    predicate = getattr(library, name)(vertices)
    assert (predicate.table > 0).sum() == graphs
    for image in ([1, 0, *range(2, vertices)], [*range(1, vertices), 0]):
        relabelled = {
            f"e[{i},{j}]": "e[{},{}]".format(*sorted((image[i], image[j])))
            for j in range(vertices)
            for i in range(j)
        }
        assert canonical(substitute(predicate.formula, relabelled)) == canonical(predicate.formula)


@pytest.mark.parametrize("name", ["connected_graph", "bipartite", "has_triangle"])
def test_nine_vertices_fit(name):
    assert getattr(library, name)(9).cells == 36


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("rectangle(4, 3)", 10 * 6 + 1),
        ("convex(5, 1)", 15 + 1),
        ("convex(3, 2)", 7 * 7),
        ("symmetric(3, 2)", 2**4),
        ('holds(3, 2, "##/#.")', 4 + 4),
        ('holds(2, 2, "#?")', 16 - 4),
    ],
)
def test_figures(text, figures):
    assert (read(text).table > 0).sum() == figures


def test_a_diagonal_is_a_line():
    assert read("convex(X)", "X=3x3").table[[0b100000001, 0b100010001]].tolist() == [-1, 1]


def test_the_families_are_those_of_python():
    assert read("one_in_a_box(1, 3)") == library.one_in_a_box(1, 3) == proofs.one_in_a_box(1, 3)
    assert read("parity(1)") == proofs.parity(1)
    assert read("connectedness(3, 2)") == proofs.connectedness(3, 2)
    assert read("parity(3) and x").axes == {"t": 3, "x": 1}


def test_on_the_command_line(cli):
    assert cli("order", "inner_product(3)", "--expect", 3)[0] == 0


def test_a_promise_adds_no_cell_to_the_librarys():
    assert read("equality(2)", given="sum(x) == 1").cells == 4
    with pytest.raises(proofs.InputError, match="has no name 'x0'"):
        read("equality(2)", given="x0")
