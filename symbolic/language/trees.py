"""The syntax tree of a text. No name has a meaning yet, so a parameter in it is symbolic."""

from typing import NamedTuple

from symbolic.language.tokens import Token


class Node(NamedTuple):
    """A part of a text. By kind, its parts are:

    number, name, quoted, rule   none: the token says all
    an infix operator            its operands; `+` also holds subtractions, as `minus`
    not, ~, minus                the operand
    compare                      the first operand, then a `relation` with each further one
    if                           test, value, test, value, ..., and the value otherwise
    call                         the arguments, some inside a `keyword` or a `spread`
    index                        what is indexed, then the indices; a `slice` has three
    list                         the items
    comprehension                the item, then each `for` (target, list) and `filter` (test)
    let                          target, value, and the rest of a definition
    assert                       test, message, and the rest of a definition
    """

    kind: str
    token: Token
    parts: tuple["Node", ...] = ()
    bracketed: bool = False


class Parameter(NamedTuple):
    name: str
    is_size: bool  # `n: size` takes only a whole number >= 1.
    gathers: bool  # `*cells` takes all the arguments, as one list.


class Definition(NamedTuple):
    name: str
    parameters: tuple[Parameter, ...]
    body: Node


class Program(NamedTuple):
    """Definitions, assignments (target, value) and a result, which may be `F = ...` too."""

    definitions: dict[str, list[Definition]]
    assignments: list[tuple[Node, Node]]
    head: Node | None
    result: Node | None


def sides_of(comparison: Node) -> list[Node]:
    first, *relations = comparison.parts
    return [first, *(relation.parts[0] for relation in relations)]
