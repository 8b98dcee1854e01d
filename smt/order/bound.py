"""What every search method returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from certificates.arrays import Array
from certificates.meaning.predicate import Predicate
from certificates.order.lower import Dual
from certificates.order.steps import Step
from certificates.order.upper import Perceptron


@dataclass(frozen=True)
class Bound:
    """A candidate bound on the order, and the steps that should prove it."""

    side: Literal["lower", "upper"]
    order: int
    steps: tuple[Step, ...]

    def after(self, reductions: tuple[Step, ...]) -> "Bound":
        return Bound(self.side, self.order, (*reductions, *self.steps))


Search: TypeAlias = Callable[[Predicate], Iterator[Bound]]  # ever better bounds, until they meet


def sparse(
    numbers: Iterable[int], weights: Iterable[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The non-zero weights and their places, in order."""
    pairs = sorted(
        (int(number), int(weight))
        for number, weight in zip(numbers, weights, strict=True)
        if weight
    )
    return tuple(number for number, _ in pairs), tuple(weight for _, weight in pairs)


def nonzero(weights: Array) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The same, from a weight for every point of a box."""
    (places,) = weights.nonzero()
    return tuple(places.tolist()), tuple(weights[places].tolist())


def dual_bound(degree: int, weights: Array) -> Bound:
    """These weights on all points rule out this degree."""
    return Bound("lower", degree + 1, (Dual(*nonzero(weights)),))


def perceptron_bound(degree: int, weights: Array) -> Bound:
    """These weights on all terms reach this degree."""
    return Bound("upper", degree, (Perceptron(*nonzero(weights)),))
