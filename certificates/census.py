"""The statement that so many predicates on N cells have each order.

A predicate is its truth table: bit i is its value on figure i, whose lowest bit is cell 0. Permuting cells, negating
cells and negating the predicate keep the order, so one pair of witnesses serves a whole class.
"""

from dataclasses import dataclass

import numpy as np

from certificates import limits
from certificates.arrays import Array
from certificates.errors import InputError, Rejected, brief

CELLS = 5  # A table fits in 32 bits.
CLASSES = 2**20
BATCHES = 2**12
WEIGHT = 2**57  # A sum of 32 weights fits in 64 bits.


@dataclass(frozen=True)
class Statement:
    """counts[k] predicates have order k. Unless the census is complete, there may be more."""

    cells: int
    counts: tuple[int, ...]
    complete: bool = True


@dataclass(frozen=True)
class Batch:
    """Classes of one order, each given by its least table.

    For each table in turn, `perceptrons` has a weight for every mask of at most `order` cells, and `duals` has a weight
    for every figure.
    """

    order: int
    tables: tuple[int, ...]
    perceptrons: tuple[int, ...]
    duals: tuple[int, ...]


@dataclass(frozen=True)
class Proof:
    batches: tuple[Batch, ...]


def describe(statement: Statement) -> str:
    counts = ", ".join(f"{count} of order {order}" for order, count in enumerate(statement.counts))
    cells = f"{statement.cells} cell{'s' * (statement.cells != 1)}"
    return f"the predicates on {cells} {'are' if statement.complete else 'include'} {counts}"


def require_cells(cells: int) -> None:
    if cells < 0:
        raise InputError(f"expected a number of cells >= 0, found {brief(cells)}")
    limits.require("cells in a census", cells, CELLS)


def check(statement: Statement, proof: Proof) -> None:
    cells = statement.cells
    require_cells(cells)
    limits.require("batches", len(proof.batches), BATCHES)
    limits.require("classes", sum(len(batch.tables) for batch in proof.batches), CLASSES)
    if len(statement.counts) != cells + 1:
        raise Rejected(f"expected a count for each order 0..{cells}, found {len(statement.counts)}")
    tables = [table for batch in proof.batches for table in batch.tables]
    if not tables:
        raise Rejected("there are no classes")
    if min(tables) < 0 or max(tables) >= 2**2**cells:
        raise Rejected(f"a table is outside 0..{2**2**cells - 1}")
    if len(set(tables)) < len(tables):
        raise Rejected("a class is listed twice")
    counts = [0] * (cells + 1)
    for batch in proof.batches:
        witnesses(cells, batch)
        counts[batch.order] += members(cells, np.array(batch.tables, np.uint32))
    for order, (claimed, found) in enumerate(zip(statement.counts, counts, strict=True)):
        if claimed != found:
            raise Rejected(
                f"the classes of order {order} hold {found} predicates, but {brief(claimed)} are claimed"
            )
    if statement.complete and sum(counts) != 2**2**cells:
        raise Rejected(f"the classes hold {sum(counts)} of the {2**2**cells} predicates")


def witnesses(cells: int, batch: Batch) -> None:
    """Each perceptron has its table's signs; so has each dual, which sums every smaller mask to zero."""
    if not 0 <= batch.order <= cells:
        raise Rejected(f"expected an order in 0..{cells}, found {brief(batch.order)}")

    def reject(wrong: Array, cause: str) -> None:
        for row in np.flatnonzero(wrong.any(axis=1))[:1]:
            raise Rejected(f"table {batch.tables[row]:#x}: {cause}")

    accepted, terms = truth(cells, np.array(batch.tables, np.uint32)), masks(cells, batch.order)
    values = matrix(batch.perceptrons, len(accepted), len(terms)) @ terms
    reject((values >= 0) != accepted, "the perceptron has a wrong sign")
    duals = matrix(batch.duals, len(accepted), 2**cells)
    reject(np.where(accepted, duals < 0, duals > 0), "the dual has a wrong sign")
    reject(np.abs(duals).sum(axis=1)[:, None] == 0, "the dual is zero")
    reject(
        duals @ masks(cells, batch.order - 1).T != 0,
        "the dual does not sum every smaller mask to zero",
    )


def matrix(weights: tuple[int, ...], rows: int, columns: int) -> Array:
    if len(weights) != rows * columns:
        raise Rejected(
            f"expected {columns} weights for each of {rows} tables, found {len(weights)} in all"
        )
    limits.require(
        "size of a weight", max(max(weights, default=0), -min(weights, default=0)), WEIGHT
    )
    return np.array(weights, np.int64).reshape(rows, columns)


def truth(cells: int, tables: Array) -> Array:
    """A row for each table: whether it accepts each figure."""
    return np.asarray(tables[:, None] >> np.arange(2**cells, dtype=np.uint32) & 1 == 1)


def masks(cells: int, order: int) -> Array:
    """A row for each mask of at most `order` cells, by number: its value on each figure."""
    figures = np.arange(2**cells)
    chosen = figures[np.bitwise_count(figures) <= order, None]
    return np.asarray(figures & chosen == chosen, np.int64)


def members(cells: int, tables: Array) -> int:
    """The total size of these classes. A class's size is the group's, divided by that of a member's stabiliser."""
    total = 0
    for start in range(0, len(tables), 64):
        own = tables[start : start + 64]
        moved = images(cells, own)
        for table in own[moved.min(axis=0) != own][:1]:
            raise Rejected(f"table {int(table):#x} is not the least of its class")
        total += int((2 * len(moved) // (moved == own).sum(axis=0, dtype=np.uint16)).sum())
    return total


def images(cells: int, tables: Array) -> Array:
    """A row for each way to permute and negate the cells: the lesser of each moved table and its negation."""
    moved = tables[None, :]
    for j in range(
        cells
    ):  # A permutation of cells 0..j is one of 0..j-1, and then at most one swap with j.
        moved = np.concatenate([moved, *(exchanged(moved, 1 << i, 1 << j) for i in range(j))])
    for j in range(cells):
        moved = np.concatenate([moved, exchanged(moved, 0, 1 << j)])
    return np.asarray(np.minimum(moved, moved ^ (2**2**cells - 1)))


def exchanged(tables: Array, low: int, high: int) -> Array:
    """Swap the cells whose bits are low < high; with low = 0, negate the cell `high`."""
    figures = sum(1 << figure for figure in range(2**CELLS) if figure & (low | high) == low)
    differing = (tables ^ tables >> (high - low)) & figures
    return np.asarray(tables ^ differing ^ differing << (high - low))
