"""The library's predicates from Python: `library.inner_product(12)`."""

from collections.abc import Callable
from typing import SupportsIndex

from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from symbolic.language import definitions
from symbolic.language.families import FAMILIES
from symbolic.language.text import read


def __dir__() -> list[str]:
    return sorted({*FAMILIES, *definitions.library()})


def __getattr__(name: str) -> Callable[..., Predicate]:
    if name not in __dir__():
        raise AttributeError(f"the library has no predicate {name!r}")

    def predicate(*arguments: int | str) -> Predicate:
        return read(f"{name}({', '.join(map(_spelled, arguments))})")

    predicate.__name__ = name
    return predicate


def _spelled(argument: int | str) -> str:
    """A size, or a pattern."""
    if isinstance(argument, str) and '"' not in argument:
        return f'"{argument}"'
    if isinstance(argument, bool) or not isinstance(argument, SupportsIndex):
        raise InputError(f"expected a whole number or a pattern, found {brief(argument)}")
    return hex(argument)
