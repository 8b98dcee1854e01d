"""The parameters' values, and the predicate at each."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice, product
from math import prod
from operator import index
from typing import TypeAlias

from certificates import limits
from certificates.costs.monotone import size
from certificates.errors import InputError, brief, within
from certificates.meaning.formula import names_in
from certificates.meaning.predicate import Predicate
from proofs.api.inputs import shortened
from symbolic.language.formulas import parse
from symbolic.language.sizes import Sizes
from symbolic.language.text import Given, given_text, read
from symbolic.language.tokens import KEYWORDS

Ranges: TypeAlias = str | Mapping[str, int | str | Iterable[int]]
Setting: TypeAlias = Mapping[str, int]

ROWS = 100_000
PARTS = 2**21  # the number of rows times the size of the largest
STRETCH = re.compile(r"(-?[0-9]{1,18})(?:\.\.(-?[0-9]{1,18})(?::([0-9]{1,18}))?)?")


def setting_text(setting: Setting) -> str:
    return " ".join(f"{name}={value}" for name, value in setting.items())


def read_ranges(*sources: Ranges) -> dict[str, tuple[int, ...]]:
    """n=2..200, n=1..99:2 with a step, or n=1,2,4..8. Each parameter's values come sorted."""
    ranges: dict[str, tuple[int, ...]] = {}
    for name, given in chain.from_iterable(map(items, sources)):
        is_reserved = name.lower() in (*KEYWORDS, "true", "false")
        if not name.isidentifier() or is_reserved or given == "":
            item = brief(name if given == "" else f"{name}=")
            raise InputError(f"expected a range such as n=2..200, found {item}")
        if name in ranges:
            raise InputError(f"the parameter {name} has two ranges")
        with within(f"range of {name}"):
            ranges[name] = values(given)
    if not ranges:
        raise InputError("expected a range such as n=2..200, found none")
    limits.require("rows of a sweep", prod(map(len, ranges.values())), ROWS)
    return ranges


def items(source: Ranges) -> Iterable[tuple[str, int | str | Iterable[int]]]:
    if not isinstance(source, str):
        return source.items()
    texts = re.split(r"[\s,;]+(?=[^\s,;=]+\s*=)", source)
    pairs = (text.partition("=") for text in texts if text.strip())
    return [(name.strip(), rest.strip()) for name, _, rest in pairs]


def values(given: int | str | Iterable[int]) -> tuple[int, ...]:
    if isinstance(given, str):
        given = chain.from_iterable([stretch(part) for part in given.split(",")])
    elif not isinstance(given, Iterable):
        given = [given]
    try:
        numbers = [index(value) for value in islice(given, ROWS + 1)]
    except TypeError as error:
        raise InputError(f"expected whole numbers: {error}") from None
    if len(numbers) > ROWS:
        raise InputError(f"there are more values than the limit of {ROWS:,}")
    if not numbers:
        raise InputError("there are no values")
    return tuple(sorted(set(numbers)))


def stretch(text: str) -> range:
    match = STRETCH.fullmatch(re.sub(r"\s*(\.\.|:)\s*", r"\1", text.strip()))
    if not match:
        raise InputError(
            f"expected a whole number, FIRST..LAST or FIRST..LAST:STEP, found {brief(text)}"
        )
    first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
    if first > last or not step:
        raise InputError(f"expected FIRST <= LAST and a step >= 1, found {brief(text)}")
    return range(first, last + 1, step)


def settings(ranges: Mapping[str, tuple[int, ...]], where: str) -> list[Setting]:
    """Every combination that meets the condition. The first parameter changes most slowly."""
    combinations = product(*ranges.values())
    rows: list[Setting] = [dict(zip(ranges, chosen, strict=True)) for chosen in combinations]
    if not where.strip():
        return rows
    with within("where"):
        if strangers := sorted(names_in(parse(where, {}, rows[0]))):
            known = ", ".join(ranges)
            raise InputError(f"{brief(strangers[0])} is no parameter; the parameters are {known}")
        rows = [setting for setting in rows if parse(where, {}, setting)]
        if not rows:
            raise InputError("no values meet the condition")
    return rows


class Watched(dict[str, int]):
    """Values that note which of them were never looked up."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.unused = set(setting)

    def __getitem__(self, name: str) -> int:
        self.unused.discard(name)
        return super().__getitem__(name)


@dataclass(frozen=True)
class Template:
    """A predicate's text, with parameters in it."""

    text: str
    sizes: Sizes
    given: Given
    in_options: frozenset[str] = frozenset()  # the parameters that the measure's options use

    @property
    def title(self) -> str:
        sizes = self.sizes
        if not isinstance(sizes, str):
            sizes = ",".join(f"{name}={size}" for name, size in sizes.items())
        words = self.text
        if given := given_text(self.given):
            words += f" given {given}"
        if sizes.strip():
            words += f" with {sizes}"
        return " ".join(words.split())

    def title_at(self, setting: Setting) -> str:
        return f"{shortened(self.title)} at {setting_text(setting)}"

    def at(self, setting: Setting) -> Predicate:
        watched = Watched(setting)
        with within(setting_text(setting)):
            predicate = read(self.text, self.sizes, self.given, watched)
        if unused := watched.unused - self.in_options:
            cause = "appears nowhere in the predicate, its sizes or its promise"
            raise InputError(f"the parameter {min(unused)} {cause}")
        return predicate

    def over(self, chosen: list[Setting]) -> list[Predicate]:
        predicates = []
        for setting in [chosen[-1], *chosen]:  # Most often it is the last that is past a limit.
            predicates.append(self.at(setting))
            parts = len(chosen) * size(predicates[-1])
            limits.require("rows times the size of a row's formula", parts, PARTS)
        return predicates[1:]
