"""Dummies, vetoes and interchangeable members, read from a verified voting rule."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from certificates.arithmetic.binomial import terms_up_to
from certificates.checker import Verified
from certificates.errors import Rejected, TooLarge
from certificates.meaning.predicate import Block, Predicate
from certificates.order.upper import Perceptron
from certificates.weights.tallies import Halved, Tallied, halved, tallied
from proofs.explanations.voters import rule

GREEDY_TRIES = 2**5  # for a coalition that tells two members apart
COMPARISONS = 2**4  # by the checker, each of which may take as long as the upper bound did


@dataclass(frozen=True)
class Roles:
    """All that is listed holds. Unless `complete`, there may be more dummies and likenesses."""

    dummies: tuple[str, ...]
    vetoes: tuple[str, ...]
    interchangeable: tuple[tuple[str, ...], ...]
    complete: bool


def roles(verified: Verified) -> Roles | None:
    """None unless the predicate is a voting rule: no promise, no negative weight, not constant."""
    statement, voting = verified.certificate.statement, rule(verified)
    if voting is None or statement.predicate.given != 1:
        return None
    members: Counter[int] = Counter()
    for name, weight in voting.weights.items():
        members[weight] += voting.sizes[name]
    total = sum(weight * count for weight, count in members.items())
    if min(members, default=0) < 0 or not 0 < voting.quota <= total:
        return None
    comparisons = COMPARISONS if statement.lower == statement.upper else 0
    lightest_alike, complete = likenesses(members, voting.quota, comparisons)
    classes: dict[int, list[str]] = {}
    for name, weight in voting.weights.items():
        classes.setdefault(lightest_alike[weight], []).append(name)
    dummies = classes.pop(0, [])
    vetoes = [name for name, weight in voting.weights.items() if total - weight < voting.quota]
    alike = [own for own in classes.values() if sum(voting.sizes[name] for name in own) > 1]
    return Roles(tuple(dummies), tuple(vetoes), tuple(map(tuple, alike)), complete)


def likenesses(members: Counter[int], quota: int, comparisons: int) -> tuple[dict[int, int], bool]:
    """For each weight the lightest that does as well, and whether all that was decided.

    `members` counts those of each weight. A member that is like two others is like all between
    them, so only neighbours are compared. A dummy is like a member of weight 0.
    """
    lightest_alike, complete = {0: 0}, True
    for light, heavy in pairwise(sorted({0, *members})):
        others = members - Counter([light, heavy])
        alike: bool | None = False
        if not greedily_differ(others, light, heavy, quota):
            alike = swap_keeps_rule(others, light, heavy, quota) if comparisons > 0 else None
            comparisons -= 1
        lightest_alike[heavy] = lightest_alike[light] if alike else heavy
        complete &= alike is not None
    return lightest_alike, complete


def greedily_differ(others: Mapping[int, int], light: int, heavy: int, quota: int) -> bool:
    """Whether a coalition is quickly found that wins with the heavy member but not the light."""
    falling = sorted((weight for weight in others if weight), reverse=True)
    for start in range(min(len(falling) + 1, GREEDY_TRIES)):
        tally = 0
        for weight in falling[start:] + falling[:start]:
            room = max(quota - 1 - light - tally, 0)
            tally += weight * min(others[weight], room // weight)
        if tally + light < quota <= tally + heavy:
            return True
    return False


def swap_keeps_rule(others: Mapping[int, int], light: int, heavy: int, quota: int) -> bool | None:
    """The checker's verdict on the rule with the two weights swapped; None past its limits."""
    retina = tuple(Block(f"x{i}", size) for i, size in enumerate([1, 1, *others.values()]))
    votes = zip([light, heavy, *others], retina, strict=True)
    tally = ("add", *(("mul", weight, block.name) for weight, block in votes))
    predicate = Predicate(retina, ("ge", tally, quota))
    terms = zip(terms_up_to(predicate.box, 1), [-quota, heavy, light, *others], strict=True)
    nonzero = {term: weight for term, weight in terms if weight}
    swapped = Perceptron(tuple(nonzero), tuple(nonzero.values()))
    with suppress(TooLarge):
        try:
            if quota**2 < predicate.box.count:  # There are fewer tallies than points in a half.
                tallied(predicate, Tallied(swapped))
            else:
                halved(predicate, Halved(swapped))
        except Rejected:
            return False
        return True
    return None
