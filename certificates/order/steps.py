"""What every rule for an order is made of."""

from typing import ClassVar, NamedTuple

from certificates.meaning.predicate import Predicate


class Step:
    """The base of each rule's dataclass. A field of type `tuple[Step, ...]` holds a sub-proof."""

    rule: ClassVar[str]


class Claim(NamedTuple):
    """These steps show that the order is at least (side "lower") or at most ("upper") the bound."""

    predicate: Predicate
    side: str
    bound: int
    steps: tuple[Step, ...]


class Conditional(NamedTuple):
    """What a rule with sub-proofs returns: a bound that holds if its premises do."""

    bound: int
    premises: tuple[Claim, ...]
