"""What a sweep can measure. A further question about a predicate is one more row of MEASURES."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import Any

from certificates.checker import Certificate
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from proofs.api.approx import ApproxResult, approx, read_error
from proofs.api.inputs import Question
from proofs.api.numbers import ratio
from proofs.api.order import OrderResult, order
from proofs.api.results import Bounds
from proofs.api.weights import WeightsResult, weights, whole_order
from proofs.storage.names import chosen_options
from proofs.storage.slots import at_own_order
from proofs.storage.subjects import subject


@dataclass(frozen=True)
class Measure:
    """A question with certified bounds on one number, and the options chosen for it."""

    name: str  # of its command
    question: Callable[..., Bounds]
    result: type[Bounds]
    column: str  # the number's heading
    quantity: str  # the number in words
    readers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)  # of its options
    details: tuple[str, ...] = ()  # further columns, from the result's summary
    at_most_cells: bool = True  # Otherwise there is no upper bound without a search.
    linked: bool = False  # whether a `monotone` certificate passes its bounds between rows
    provable: bool = False  # whether `prove` has rules for it at all sizes
    options: Mapping[str, object] = field(default_factory=dict)  # but for defaults

    def ask(self, asked: Question, seconds: float | None) -> Bounds:
        return self.question(asked, time_limit=seconds, **self.options)

    def ceiling(self, predicate: Predicate) -> int | float:
        return predicate.cells if self.at_most_cells else inf

    def answers(self, certificate: Certificate, unsearched: Certificate) -> bool:
        """Whether a certificate of that kind and predicate is for these options."""
        if certificate.kind == "weights" and "order" not in self.options:
            return at_own_order(certificate.statement)
        return subject(certificate) == subject(unsearched)

    @property
    def label(self) -> str:
        """Tells its journal and files from those of other measures. That of order is empty."""
        if self.name == "order":
            return ""
        options = (f"{name}={option_text(value)}" for name, value in sorted(self.options.items()))
        return " ".join([self.name, *options])


def option_text(value: object) -> str:
    return ratio(value) if isinstance(value, Fraction) else str(value)


ORDER = Measure("order", order, OrderResult, "order", "order", linked=True, provable=True)
APPROX = Measure(
    "approx",
    approx,
    ApproxResult,
    "degree",
    "approximate degree",
    {"error": read_error, "unbounded": bool},
    ("best_error",),
)
WEIGHTS = Measure(
    "weights",
    weights,
    WeightsResult,
    "weight",
    "least weight",
    {"order": whole_order},
    ("order",),
    at_most_cells=False,
)
MEASURES = {measure.name: measure for measure in (ORDER, APPROX, WEIGHTS)}


def measure_named(name: str) -> Measure:
    if not isinstance(name, str) or name not in MEASURES:
        raise InputError(f"the measure is one of {', '.join(MEASURES)}, found {brief(name)}")
    return MEASURES[name]


def with_options(measure: Measure, keywords: Mapping[str, Any]) -> Measure:
    """The measure, with those of the keywords that are its options."""
    values = {
        name: read(keywords[name])
        for name, read in measure.readers.items()
        if keywords.get(name) is not None
    }
    chosen = chosen_options(measure.question, **values)
    return replace(measure, options=chosen) if chosen else measure
