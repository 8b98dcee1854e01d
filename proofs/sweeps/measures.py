"""What a sweep can measure. A further question about a predicate is one more row of MEASURES."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any

from certificates.checker import Certificate
from certificates.errors import InputError, brief
from proofs.api.approx import approx, read_error
from proofs.api.dimension import dimension
from proofs.api.inputs import Question
from proofs.api.masks import masks
from proofs.api.numbers import ratio
from proofs.api.order import order
from proofs.api.results import Bounds
from proofs.api.weights import weights
from proofs.storage.names import chosen_options
from proofs.storage.slots import at_own_order
from proofs.storage.subjects import subject
from proofs.sweeps.options import Varying, features_option, number_option, value_at, window_option


@dataclass(frozen=True)
class Measure:
    """A question with certified bounds on one number, and the options chosen for it."""

    name: str  # of its command
    question: Callable[..., Bounds]
    column: str  # the number's heading
    quantity: str  # the number in words
    readers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)  # of its options
    details: tuple[str, ...] = ()  # further columns, from the result's summary
    at_most_cells: bool = True  # Otherwise there is no upper bound without a search.
    is_whole: bool = True  # Fractions have no thresholds and no closed forms.
    linked: bool = False  # whether a `monotone` certificate passes its bounds between rows
    provable: bool = False  # whether `prove` has rules for it at all sizes
    options: Mapping[str, object] = field(default_factory=dict)  # but for defaults

    def ask(self, asked: Question, seconds: float | None) -> Bounds:
        setting = asked.parameters
        options = {name: value_at(name, own, setting) for name, own in self.options.items()}
        return self.question(asked, time_limit=seconds, **options)

    def uses(self, parameter: str) -> bool:
        varying = (own for own in self.options.values() if isinstance(own, Varying))
        return any(own.mentions(parameter) for own in varying)

    def ceiling(self, cells: int) -> int | float:
        return cells if self.at_most_cells else inf

    def answers(self, certificate: Certificate, unsearched: Certificate) -> bool:
        """Whether a certificate of that kind and predicate is for these options."""
        if certificate.kind == "weights" and "order" not in self.options:
            same_objective = certificate.statement.objective == unsearched.statement.objective
            return same_objective and at_own_order(certificate.statement)
        return subject(certificate) == subject(unsearched)

    @property
    def label(self) -> str:
        """Tells its journal and files from those of other measures. That of order is empty."""
        if self.name == "order" and not self.options:
            return ""
        options = (f"{name}={option_text(value)}" for name, value in sorted(self.options.items()))
        return " ".join([self.name, *options])


def option_text(value: object) -> str:
    return ratio(value) if isinstance(value, Fraction) else str(value)


ORDER_OPTION = partial(number_option, "order")
ORDER = Measure(
    "order",
    order,
    "order",
    "order",
    {"window": window_option, "features": features_option},
    linked=True,
    provable=True,
)
APPROX = Measure(
    "approx",
    approx,
    "degree",
    "approximate degree",
    {
        "error": read_error,
        "degree": partial(number_option, "degree"),
        "one_sided": bool,
        "unbounded": bool,
    },
    ("best_error",),
)
WEIGHTS = Measure(
    "weights",
    weights,
    "weight",
    "least weight",
    {"order": ORDER_OPTION},
    ("order",),
    at_most_cells=False,
)
MASKS = Measure(
    "masks",
    masks,
    "masks",
    "fewest masks",
    {"order": ORDER_OPTION, "basis": str},
    at_most_cells=False,
)
DIMENSION = Measure(
    "dimension", dimension, "dimension", "dimension", {"connective": str}, at_most_cells=False
)
MEASURES = {measure.name: measure for measure in (ORDER, APPROX, WEIGHTS, MASKS, DIMENSION)}

# An option that makes another question of a command, and what the sweep then measures.
LIMITED_ORDER = replace(ORDER, at_most_cells=False, linked=False, provable=False)
VARIANTS = {
    "window": LIMITED_ORDER,
    "features": LIMITED_ORDER,
    "degree": replace(
        APPROX,
        column="best_error",
        quantity="best error",
        details=(),
        at_most_cells=False,
        is_whole=False,
    ),
}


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
    variant = next((VARIANTS[name] for name in chosen if name in VARIANTS), measure)
    return replace(variant, options=chosen) if chosen else measure
