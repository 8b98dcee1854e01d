"""What a claim shows beside its evidence. These are plain data: the reports draw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from proofs.notation import Prose, Text, say

Number: TypeAlias = int | Fraction
Edge: TypeAlias = tuple[int, int]
Item = TypeVar("Item")


class Lazy(Sequence[Item]):
    """Rows or pictures, each made from its index only if a report shows it."""

    def __init__(self, length: int, make: Callable[[int], Item]) -> None:
        self.indices, self.make = range(length), make

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self.indices[index]
        return [*map(self.make, chosen)] if isinstance(chosen, range) else self.make(chosen)


@dataclass(frozen=True)
class Equation:
    """SymPy expressions or relations, or mathematics from `proofs.notation`, one to a line."""

    caption: Text
    lines: tuple[Any, ...]


@dataclass(frozen=True)
class Listing:
    """A table. Reports abridge a long one, unless it is `whole`."""

    caption: Text
    header: tuple[Text, ...]
    rows: Sequence[tuple[Text | Number, ...]]
    whole: bool = False


@dataclass(frozen=True)
class Figures:
    """Labelled pictures, each as rows of # and . with / between. Any other sign is a free cell."""

    caption: Text
    pictures: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Balance:
    """Figures for and against, side by side."""

    accepted: Figures
    rejected: Figures


@dataclass(frozen=True)
class Graph:
    """A SymPy expression in one symbol, drawn from the least marked value to the greatest."""

    caption: Text
    expression: Any
    marks: tuple[Number, ...]


@dataclass(frozen=True)
class Walk:
    """A robot's positions (x, y) on a picture."""

    caption: Text
    picture: str
    path: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Run:
    """Points in the plane, labelled +1 or -1, and the weights (bias, w_x, w_y) at each update."""

    caption: Text
    points: tuple[tuple[Number, Number], ...]
    labels: tuple[int, ...]
    weights: tuple[tuple[Number, Number, Number], ...]
    names: tuple[str, str] = ("x", "y")


@dataclass(frozen=True)
class Staircase:
    """A sweep: rows (value of the parameter, lower bound, upper bound), by rising value."""

    caption: Text
    parameter: str
    rows: tuple[tuple[int, int, int], ...]
    quantity: str = "order"


@dataclass(frozen=True)
class Regions:
    """A predicate's sign at (xs[i], ys[j]) is signs[j][i]. The marks are pairs (i, j)."""

    caption: Text
    names: tuple[str, str]
    xs: tuple[int, ...]
    ys: tuple[int, ...]
    signs: tuple[tuple[int, ...], ...]
    marks: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Networks:
    """Labelled graphs on the same vertices, each as its edges."""

    caption: Text
    vertices: tuple[int, ...]
    graphs: Sequence[tuple[str, Sequence[Edge]]]


@dataclass(frozen=True)
class Folded:
    """Detail that only HTML has room for, behind its caption. It is made only then."""

    caption: Text
    make: Callable[[], Sequence[Any]]


Plot: TypeAlias = Graph | Run | Staircase | Regions | Networks  # drawn as lines and points
Drawing: TypeAlias = Figures | Balance | Walk | Plot
Exhibit: TypeAlias = Prose | Equation | Listing | Drawing | Folded


@dataclass(frozen=True)
class Explanation:
    """What `explain` gives for a certificate: the answer in a line, and the argument."""

    headline: str
    argument: tuple[str | Exhibit, ...]


def headed(heading: str, first: str | Exhibit, *rest: str | Exhibit) -> list[str | Exhibit]:
    """Steps of an argument under a heading, which runs into the first if that is words."""
    if isinstance(first, str | Prose):
        return [say("*{}* {}", heading, first), *rest]
    return [say("*{}*", heading), first, *rest]
