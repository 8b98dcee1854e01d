"""What a claim shows beside its evidence. These are plain data: the reports draw them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

Number: TypeAlias = int | Fraction


@dataclass(frozen=True)
class Equation:
    """SymPy expressions or relations, one to a line."""

    caption: str
    lines: tuple[Any, ...]


@dataclass(frozen=True)
class Listing:
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str | Number, ...], ...]


@dataclass(frozen=True)
class Figures:
    """Labelled pictures, each written as rows of # and . with / between them."""

    caption: str
    pictures: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Graph:
    """A SymPy expression in one symbol, drawn over the range of the marked values of that symbol."""

    caption: str
    expression: Any
    marks: tuple[Number, ...]


@dataclass(frozen=True)
class Walk:
    """A robot's positions (x, y) on a picture."""

    caption: str
    picture: str
    path: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Run:
    """Points in the plane with labels +1 and -1, and the weights (bias, w_x, w_y) after each update."""

    caption: str
    points: tuple[tuple[Number, Number], ...]
    labels: tuple[int, ...]
    weights: tuple[tuple[Number, Number, Number], ...]


Exhibit: TypeAlias = Equation | Listing | Figures | Graph | Walk | Run


@dataclass(frozen=True)
class Explanation:
    """What proofs.explanations.KIND.explain(verified) gives: the answer in a line, and the argument for a reader."""

    headline: str
    argument: tuple[str | Exhibit, ...]
