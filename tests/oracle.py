"""The exact order of a small predicate, by a textbook simplex method in integers.

It uses no code of the product, and looks at no witness. A predicate is a JSON value, as in a
certificate, and the second checker reads it.
"""

from functools import cache, cmp_to_key
from itertools import product
from math import comb, prod

from tests.second_checker import TooLarge, predicate_of

MOST_POINTS = 128


def order(source):
    """None if the promise holds nowhere."""
    predicate = predicate_of(source)
    if prod(size + 1 for size in predicate.axes.values()) > MOST_POINTS:
        raise TooLarge("a box")
    return order_of_signs(
        tuple(predicate.axes.values()), tuple(map(predicate.sign, predicate.box()))
    )


@cache
def order_of_signs(sizes, signs):
    """Gordan: no polynomial has these signs just if 0 is in the hull of the signed monomials.

    Binomial coefficients span the same polynomials as powers, and keep the determinants short.
    """
    box = list(product(*(range(size + 1) for size in sizes)))
    sign_at = dict(zip(box, signs, strict=True))
    for axis, size in enumerate(sizes):  # A count that never matters can be held at 0.
        face = {t: sign for t, sign in sign_at.items() if t[axis] == 0}
        if size and all(sign == face[*t[:axis], 0, *t[axis + 1 :]] for t, sign in sign_at.items()):
            return order_of_signs((*sizes[:axis], 0, *sizes[axis + 1 :]), tuple(face.values()))
    defined = [(t, sign) for t, sign in zip(box, signs, strict=True) if sign]
    for degree in range(sum(sizes) + 1) if defined else ():
        terms = [k for k in box if sum(k) <= degree]
        matrix = [[sign * prod(map(comb, t, k)) for t, sign in defined] for k in terms]
        if not hull_holds_zero(matrix):
            return degree
    return None


def hull_holds_zero(matrix):
    """Whether some y >= 0 with sum 1 has matrix * y = 0.

    This is phase one, with the lexicographic rule against cycling.
    """
    width, height = len(matrix[0]), len(matrix) + 1
    equations = [*matrix, [1] * width]
    rows = [
        [int(i == height - 1), *(int(i == j) for j in range(height)), *row]
        for i, row in enumerate(equations)
    ]
    gain, scale = list(map(sum, zip(*rows, strict=True))), 1
    while gain[0]:
        column = max(range(height + 1, len(gain)), key=gain.__getitem__)
        if gain[column] <= 0:
            return False

        def compare(a, b, column=column):
            return next(
                filter(None, (x * b[column] - y * a[column] for x, y in zip(a, b, strict=True)))
            )

        pivot = min((row for row in rows if row[column] > 0), key=cmp_to_key(compare))
        *rows, gain = (
            row
            if row is pivot
            else [
                (x * pivot[column] - y * row[column]) // scale
                for x, y in zip(row, pivot, strict=True)
            ]
            for row in [*rows, gain]
        )
        scale = pivot[column]
    return True
