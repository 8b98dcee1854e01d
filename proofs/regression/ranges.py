"""A theorem implies the same theorem over narrower ranges, so a baseline records those apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from certificates.checker import Certificate


@dataclass(frozen=True)
class Range:
    """The ends of a parameter's range that are numbers."""

    of: str
    low: int | None = None
    high: int | None = None

    def covers(self, other: "Range") -> bool:
        from_below = self.low is None or (other.low is not None and self.low <= other.low)
        from_above = self.high is None or (other.high is not None and self.high >= other.high)
        return self.of == other.of and from_below and from_above


def covers(known: Sequence[Range], wanted: Sequence[Range]) -> bool:
    """For two statements on one subject."""
    return len(known) == len(wanted) and all(map(Range.covers, known, wanted))


def without_ranges(certificate: Certificate) -> tuple[Certificate, tuple[Range, ...]]:
    """A theorem of one sentence gives up its ranges. An end that is a formula stays in it."""
    if certificate.kind != "theorem" or len(certificate.statement.sentences) != 1:
        return certificate, ()
    (sentence,) = certificate.statement.sentences
    ranges, parameters = [], []
    for parameter in sentence.parameters:
        ends = {"low": parameter.low, "high": parameter.high}
        numbers = {side: end for side, end in ends.items() if isinstance(end, int)}
        ranges.append(Range(parameter.name, **numbers))
        parameters.append(replace(parameter, **dict.fromkeys(numbers)))
    unbounded = replace(sentence, parameters=tuple(parameters))
    statement = replace(certificate.statement, sentences=(unbounded,))
    return replace(certificate, statement=statement), tuple(ranges)
