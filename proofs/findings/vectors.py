"""Vectors of unknowns, for claims that state linear algebra in the predicate language.

A vector is the list of its coordinates' texts, each of which may stand as a factor.
"""

from collections.abc import Sequence


def vector(letter: str, dimension: int) -> list[str]:
    """w1, w2, ..."""
    return [f"{letter}{i}" for i in range(1, dimension + 1)]


def matrix(letter: str, rows: int, columns: int) -> list[list[str]]:
    """x[1,1], x[1,2], ..., row by row."""
    return [[f"{letter}[{m},{i}]" for i in range(1, columns + 1)] for m in range(1, rows + 1)]


def plus(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [f"({a} + {b})" for a, b in zip(left, right, strict=True)]


def minus(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [f"({a} - {b})" for a, b in zip(left, right, strict=True)]


def times(factor: str, coordinates: Sequence[str]) -> list[str]:
    return [f"{factor}*{a}" for a in coordinates]


def inner(left: Sequence[str], right: Sequence[str]) -> str:
    return " + ".join(f"{a}*{b}" for a, b in zip(left, right, strict=True))


def squared_length(coordinates: Sequence[str]) -> str:
    return " + ".join(f"{a}**2" for a in coordinates)
