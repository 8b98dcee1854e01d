"""The nearest point of a convex hull, exactly: Wolfe's method in integers.

A good guess needs one linear solve. From a bad one it still ends, as the distance falls at every step.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from flint import fmpz_mat

from certificates.arrays import Array
from smt.lp import frames
from smt.lp.simplex import primitive
from smt.separation.floating import native
from smt.separation.systems import System

Corral = dict[int, int]  # multipliers on affinely independent vectors, by number


def vectors(system: System, corral: Corral) -> Array:
    return system.vectors(np.array(list(corral)))


def combined(system: System, corral: Corral) -> Array:
    return np.asarray(np.array(list(corral.values()), object) @ vectors(system, corral))


def approach(system: System, start: Corral) -> Iterator[Corral]:
    """Ever nearer points. The last is the nearest."""
    corral = settled(system, independent(system, start))
    pool = np.array(list(start))
    while True:
        yield corral
        point = combined(system, corral)
        if not point.any():
            return
        numbers, values = system.lowest(point, 3 * system.unknowns + 64)
        if values[0] * sum(corral.values()) >= point @ point:
            return
        pool = np.union1d(pool, numbers)
        matrix = fmpz_mat(system.vectors(pool).tolist())
        while point.any():
            products = (matrix * fmpz_mat(len(point), 1, point.tolist())).entries()
            best = min(range(len(pool)), key=products.__getitem__)
            if products[best] * sum(corral.values()) >= point @ point:
                break
            corral = settled(system, corral | {int(pool[best]): 0})
            point = combined(system, corral)


def independent(system: System, start: Corral) -> Corral:
    """What is independent modulo a prime is independent."""
    numbers = list(start)
    lifted = np.array([*vectors(system, start).T.tolist(), [1] * len(start)], object)
    return {numbers[j]: start[numbers[j]] for j in frames.independent(lifted)}


def settled(system: System, corral: Corral) -> Corral:
    """Move towards the nearest point of the affine hull, dropping each vector whose multiplier reaches zero."""
    while True:
        target = native(system, partial(affine_nearest, vectors(system, corral)))
        if min(target) >= 0:
            return {number: share for number, share in zip(corral, target, strict=True) if share}
        pairs = list(zip(corral.values(), target, strict=True))
        step = min(Fraction(share, -aim) for share, aim in pairs if aim < 0)
        moved = primitive([share * step.denominator + aim * step.numerator for share, aim in pairs])
        corral = {number: share for number, share in zip(corral, moved, strict=True) if share}


def affine_nearest(rows: Array) -> list[int]:
    """Multipliers with a positive sum, whose combination has the same product with every row."""
    lifted = fmpz_mat([[*row, 1] for row in rows.tolist()])
    numerators, _ = (lifted * lifted.transpose()).solve(fmpz_mat([[1]] * len(rows))).numer_denom()
    return primitive(numerators.entries())
