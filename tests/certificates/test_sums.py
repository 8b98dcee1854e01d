"""The numbering of points, and every fast way of summing terms, against the definition."""

import random
from fractions import Fraction
from itertools import product
from math import comb, factorial, prod

import numpy as np
import pytest

from certificates.errors import Rejected
from certificates.meaning.binomial import accepted, basis, gain, limbs, transform
from certificates.meaning.box import Box
from certificates.order.cover import bernstein, settled, termwise
from certificates.order.lower import Dual, Factor, annihilates, vanishes
from certificates.order.swaps import descend, falling
from tests.certificates.cases import built, on, points, term

SHAPES = [(), (1,), (6,), (1, 1, 1), (3, 1, 2), (4, 4)]


def boxed(sizes):
    return built(on(" ".join(f"a{i}={size}" for i, size in enumerate(sizes)), 1))


def value(weights, point):
    return sum(weight * term(powers, point) for powers, weight in weights.items())


def near_a_tie(chance, sizes, top, bits):
    """Random weights, with the constant chosen so that the polynomial is 0 or -1 somewhere."""
    weights = {k: chance.randint(-(2**bits), 2**bits) for k in points(sizes) if 0 < sum(k) <= top}
    return weights | {
        points(sizes)[0]: -value(weights, chance.choice(points(sizes))) - chance.randint(0, 1)
    }


@pytest.mark.parametrize("sizes", SHAPES)
def test_the_first_axis_counts_fastest(sizes):
    box, every = Box(sizes), points(sizes)
    assert [*map(tuple, box.points(range(box.count)).tolist())] == every
    assert box.numbers(every) == tuple(range(len(every)))
    assert box.totals(range(2, 2 + len(sizes))).tolist() == [
        sum(i * t for i, t in enumerate(p, 2)) for p in every
    ]
    for most in (1, 2, 4, 5, 9, 12, 17, 100):
        slabs = [np.array(np.broadcast_arrays(*slab, [0]))[:-1].T for slab in box.slabs(most)]
        assert [*map(tuple, np.concatenate(slabs).tolist())] == every
        assert max(map(len, slabs)) <= most
        assert len(slabs) <= 2 * box.count // most + 1


@pytest.mark.parametrize(
    "sizes", [(1,) * 62, (1,) * 63, (1,) * 64, (2,) * 130, (2**36,) * 5, (2**32 - 1,) * 5]
)
def test_long_numbers_of_points(sizes):
    chance, box = random.Random(0), Box(sizes)
    chosen = [[0] * len(sizes), list(sizes), [chance.randint(0, size) for size in sizes]]
    numbers = tuple(
        sum(t * prod(size + 1 for size in sizes[:i]) for i, t in enumerate(point))
        for point in chosen
    )
    assert (box.numbers(chosen), box.points(numbers).tolist(), box.points([]).shape) == (
        numbers,
        chosen,
        (0, len(sizes)),
    )


@pytest.mark.parametrize("sizes", SHAPES)
@pytest.mark.parametrize("top", [0, 1, 2, 8])
def test_terms_and_their_sums(sizes, top):
    box, every, chance = Box(sizes), points(sizes), random.Random(top)
    low = [k for k in every if sum(k) <= top]
    matrix = [[term(k, point) for k in low] for point in every]
    assert basis(np.array(every, int), np.array(low, int)).tolist() == matrix
    assert max(map(max, matrix)) <= gain(box, top)
    weights = np.array([chance.randint(-9, 9) for _ in every])
    assert (
        transform(weights.copy(), box, top, transposed=True)[list(box.numbers(low))].tolist()
        == (weights @ matrix).tolist()
    )


@pytest.mark.parametrize("size", [64, 65, 66, 67, 68, 200])
def test_terms_past_64_bits(size):
    assert basis(np.array([[size], [3]]), np.array([[size // 2], [2]])).tolist() == [
        [comb(size, size // 2), comb(size, 2)],
        [0, 3],
    ]


@pytest.mark.parametrize("bits", [3, 50, 56, 59, 62, 130, 3000])
@pytest.mark.parametrize(
    ("sizes", "top"), [((1, 1, 1), 3), ((3, 1, 2), 2), ((40,), 40), ((57,), 57), ((70,), 70)]
)
def test_signs_of_a_polynomial(sizes, top, bits):
    weights = near_a_tie(random.Random(bits), sizes, top, bits)
    found = accepted(Box(sizes), Box(sizes).numbers(list(weights)), list(weights.values()), top)
    assert found.tolist() == [value(weights, point) >= 0 for point in points(sizes)]


@pytest.mark.parametrize("bound", [1, 7, 2**30 - 1, 2**57, 2**58, 2**59])
def test_limbs_make_up_the_weights_and_cannot_overflow(bound):
    for weights in ([sign * (2**bits - 1)] * 2 + [1] for bits in range(1, 130) for sign in (1, -1)):
        rows, bits = limbs(weights, bound)
        assert sum(row.astype(object) << i * bits for i, row in enumerate(rows)).tolist() == weights
        assert rows.dtype == object or all(
            sum(map(abs, row)) * bound < 2**62 for row in rows.tolist()
        )


@pytest.mark.parametrize("sizes", [(5,), (1, 1, 1, 1), (2, 1, 3)])
def test_both_ways_of_summing_a_dual_find_its_exact_degree(sizes):
    """The finite difference of orders k sums to zero the polynomials of degree below the sum of k, and no more."""
    for orders in points(sizes):
        chosen = np.array(points(orders))
        weights = tuple((-1) ** sum(point) * term(point, orders) for point in points(orders))
        factors = [
            Factor(f"a{i}", column, 1, size)
            for i, (column, size) in enumerate(zip(chosen.T, sizes, strict=True))
        ]
        step = Dual(Box(sizes).numbers(chosen), weights)
        for way, arguments in (
            (annihilates, (boxed(sizes), step, chosen)),
            (vanishes, (factors, weights)),
        ):
            way(*arguments, sum(orders) - 1)
            with pytest.raises(Rejected, match="do not sum the term"):
                way(*arguments, sum(orders))


@pytest.mark.parametrize("bits", [3, 70, 3000])
@pytest.mark.parametrize(
    ("sizes", "classes"),
    [
        ((3,), [[0]]),
        ((3, 3), [[0, 1]]),
        ((2, 1, 2, 1, 2), [[0, 2, 4], [1, 3]]),
        ((3, 2, 2), [[1, 2], [0]]),
    ],
)
def test_descent_visits_each_falling_point_once(sizes, classes, bits):
    weights = near_a_tie(random.Random(bits), sizes, 3, bits)
    batches = descend(boxed(sizes), np.array(list(weights)), list(weights.values()), classes)
    found = [
        (tuple(p), sign)
        for chosen, signs in batches
        for p, sign in zip(chosen.tolist(), signs, strict=True)
    ]
    wanted = [
        p
        for p in points(sizes)
        if all([p[i] for i in c] == sorted(p[i] for i in c)[::-1] for c in classes)
    ]
    assert sorted(found) == sorted((point, value(weights, point) >= 0) for point in wanted)
    assert falling(sizes, classes) == len(wanted)


def test_descent_in_several_batches():
    batches = list(
        descend(boxed((700, 700)), np.array([[0, 0], [1, 0], [0, 1]]), [-700, 1, 1], [[0, 1]])
    )
    assert len(batches) > 1
    assert sum(len(chosen) for chosen, _ in batches) == comb(702, 2)
    assert all(((chosen.sum(axis=1) >= 700) == signs).all() for chosen, signs in batches)


def test_descent_of_one_point_that_fills_a_batch():
    ((chosen, signs),) = descend(boxed((500000,)), np.array([[0]]), [1], [[0]])
    assert len(chosen) == signs.sum() == 500001


def test_falling_points_on_the_first_axes():
    assert [falling((2, 3, 2)[:axes], [[0, 2], [1]]) for axes in range(4)] == [1, 3, 12, 24]


def test_a_factor_may_be_negative():
    with pytest.raises(Rejected, match="the term f to zero"):
        vanishes([Factor("f", np.array([0, -1]), 1, 1)], [1, -1], 1)


def test_bernstein_past_64_bits():
    """2^31 t - C(t, 2) is 0 at t = 2^32 + 1, and negative after."""
    low, high = np.array([[2**32], [2**32 + 2], [0]]), np.array([[2**32 + 1], [2**36], [2**36]])
    found = bernstein(np.array([[1], [2]]), np.array([2**31, -1], object), low, high)
    assert np.array(found).tolist() == [[True, False, False], [False, True, False]]
    at = np.array([[29], [30]])
    found = bernstein(np.array([[0], [30]]), np.array([-1, 1], object), at, at)
    assert np.array(found).tolist() == [[False, True], [True, False]]


def test_a_term_of_many_blocks_past_64_bits():
    assert basis(np.array([[2**30] * 3]), np.array([[1, 1, 1]])).tolist() == [[2**90]]
    assert basis(np.array([[2**36]]), np.zeros((0, 1), int)).shape == (1, 0)


def bernstein_coefficients(k, top, low, high):
    """Those of C(t, k), of degree `top` on low..high: the values of its blossom at the ends."""
    powers = [Fraction(1, factorial(k))]
    for root in range(k):  # Times t - root, with t = low + (high - low) * u.
        powers = [
            (low - root) * a + (high - low) * b
            for a, b in zip([*powers, 0], [0, *powers], strict=True)
        ]
    return [
        sum(c * Fraction(comb(j, i), comb(top, i)) for i, c in enumerate(powers))
        for j in range(top + 1)
    ]


@pytest.mark.parametrize(
    ("sizes", "top", "seed"),
    [((6,), 3, 0), ((6,), 4, 1), ((3, 2), 2, 2), ((2, 1, 2), 2, 3), ((2,), 0, 4)],
)
def test_bounds_on_a_polynomial_over_every_sub_box(sizes, top, seed):
    weights = near_a_tie(random.Random(seed), sizes, top, 2)
    boxes = list(
        product(*([(i, j) for j in range(size + 1) for i in range(j + 1)] for size in sizes))
    )
    arguments = (
        np.array(list(weights)),
        np.array(list(weights.values()), object),
        *np.moveaxis(np.array(boxes), 2, 0),
    )
    tops = [min(top, size) for size in sizes]
    for box, *found in zip(boxes, *termwise(*arguments), *bernstein(*arguments), strict=True):
        ends = [
            [w * term(k, corner) for corner in zip(*box, strict=True)] for k, w in weights.items()
        ]
        factors = {
            k: [bernstein_coefficients(k[i], tops[i], *box[i]) for i in range(len(k))]
            for k in weights
        }
        mixed = sum(w * np.array([*map(prod, product(*factors[k]))]) for k, w in weights.items())
        assert found == [
            sum(map(min, ends)) >= 0,
            sum(map(max, ends)) < 0,
            min(mixed) >= 0,
            max(mixed) < 0,
        ]
        signs = {
            value(weights, point) >= 0 for point in product(*(range(i, j + 1) for i, j in box))
        }
        assert not (any(found[::2]) and False in signs)
        assert not (any(found[1::2]) and True in signs)


def test_boxes_in_several_batches():
    corners, predicate = np.arange(70000)[:, None], built(on("a=70000", ["lt", "a", 69999]))
    found = settled(predicate, np.array([[0]]), np.array([1], object), "terms", corners, corners)
    assert found.tolist() == [True] * 69999 + [False]
