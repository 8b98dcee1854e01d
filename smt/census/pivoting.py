"""Both witnesses for thousands of small truth tables at once, by pivoting all their tableaux in step.

A polynomial of degree d is fixed by its values on a basis of figures, at first those of at most d cells. A tableau
gives its values on the other figures, all multiplied by the predicate's signs. If every row has a positive sum, values
of 1 on the basis make a perceptron; a row with no positive entry is a dual. Pivots are fraction-free, and on five cells
Hadamard's inequality keeps every entry within 128, so single-precision floats hold each step exactly.
"""

from functools import cache
from itertools import count

import numpy as np

from certificates.arrays import Array
from certificates.census import Batch, Proof, Statement, masks, members, truth
from certificates.checker import Certificate

GREEDY_PIVOTS = 30  # After these, the least-index rule rules out a cycle.


def certificate(cells: int, tables: Array) -> Certificate:
    """A candidate for the part of the census that these classes make up."""
    batches, counts = [], [0] * (cells + 1)
    signs = 2 * truth(cells, tables).astype(np.int64) - 1
    duals = signs * (np.arange(2**cells) == 0)
    for order in range(cells + 1):
        represented, vectors = decide(cells, order, signs)
        if represented.any():
            basis, _, inverse = start(cells, order)
            weights = primitive(vectors[represented][:, basis] @ inverse)
            parts = (tables[represented], weights, primitive(duals[represented]))
            batches.append(Batch(order, *(tuple(part.ravel().tolist()) for part in parts)))
            counts[order] = members(cells, tables[represented])
        tables, signs, duals = tables[~represented], signs[~represented], vectors[~represented]
    return Certificate(Statement(cells, tuple(counts), complete=False), Proof(tuple(batches)))


def primitive(rows: Array) -> Array:
    return np.asarray(rows // np.gcd.reduce(np.abs(rows), axis=1, keepdims=True))


@cache
def start(cells: int, degree: int) -> tuple[Array, Array, Array]:
    """The first basis, the other figures, and the matrix from values on that basis to the weights of masks."""
    small = np.bitwise_count(np.arange(2**cells)) <= degree
    inverse = np.rint(np.linalg.inv(masks(cells, degree)[:, small])).astype(np.int64)
    return np.flatnonzero(small), np.flatnonzero(~small), inverse


def decide(cells: int, degree: int, signs: Array) -> tuple[Array, Array]:
    """For each row of signs: whether a perceptron of this degree has them, and its values or else a dual's weights."""
    basis, others, inverse = start(cells, degree)
    first = (inverse @ masks(cells, degree))[:, others].T.astype(np.float32)
    tableaux = (
        first * signs[:, others, None].astype(np.float32) * signs[:, None, basis].astype(np.float32)
    )
    columns, rows = np.tile(basis, (len(signs), 1)), np.tile(others, (len(signs), 1))
    left, determinants = np.arange(len(signs)), np.ones(len(signs), np.float32)
    represented, vectors = np.zeros(len(signs), bool), np.zeros(signs.shape, np.int64)
    ones = np.ones(len(basis), np.float32)
    for step in count():
        sums, hopeless = tableaux @ ones, np.maximum(tableaux, 0) @ ones == 0
        good, bad = (sums > 0).all(axis=1), hopeless.any(axis=1)
        represented[left[good]] = True
        vectors[left[good, None], columns[good]] = determinants[good, None]
        vectors[left[good, None], rows[good]] = sums[good]
        if bad.any():
            row = hopeless[bad].argmax(axis=1)
            vectors[left[bad, None], columns[bad]] = -tableaux[bad, row]
            vectors[left[bad], rows[bad, row]] = determinants[bad]
        going = ~(good | bad)
        if not going.any():
            break
        state = (tableaux, columns, rows, left, determinants, sums)
        tableaux, columns, rows, left, determinants, sums = (part[going] for part in state)
        each = np.arange(len(left))
        if step < GREEDY_PIVOTS:
            row = sums.argmin(axis=1)
            column = tableaux[each, row].argmax(axis=1)
        else:
            row = np.where(sums < determinants[:, None], rows, 2**cells).argmin(axis=1)
            column = np.where(tableaux[each, row] > 0, columns, 2**cells).argmin(axis=1)
        determinants = pivot(tableaux, determinants, row, column)
        rows[each, row], columns[each, column] = columns[each, column], rows[each, row]
    return represented, vectors * signs


def pivot(tableaux: Array, determinants: Array, row: Array, column: Array) -> Array:
    """Exchange one row's figure with one column's in each tableau, in place. Returns the new determinants."""
    each = np.arange(len(tableaux))
    across, down, pivots = (
        tableaux[each, row],
        tableaux[each, :, column],
        tableaux[each, row, column],
    )
    tableaux *= pivots[:, None, None]
    tableaux -= down[:, :, None] * across[:, None, :]
    tableaux /= determinants[:, None, None]
    tableaux[each, row], tableaux[each, :, column] = -across, down
    tableaux[each, row, column] = determinants
    return np.asarray(pivots)
