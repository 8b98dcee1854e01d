"""From what a user types to a predicate: a formula, a truth table or a list of minterms."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TypeAlias

from certificates.errors import InputError, within
from certificates.meaning.predicate import Predicate
from symbolic.language.families import FAMILIES
from symbolic.language.formulas import from_formula, with_promises
from symbolic.language.sizes import Sizes as Sizes
from symbolic.language.sizes import read_sizes
from symbolic.language.tables import from_literal

Given: TypeAlias = str | Sequence[str]
NONE: Mapping[str, int] = MappingProxyType({})

HEAD = re.compile(r"(?:assign\s+)?([^\W\d]\w*)\s*(?:\(([\w\s,]*)\)\s*)?:?=(?![=>])\s*")
TABLE = re.compile(r"(?:0[xXbB]|\d+'[bBoOdDhH])\w*")


def read(
    text: str, sizes: Sizes = "", given: Given = "", constants: Mapping[str, int] = NONE
) -> Predicate:
    """`constants` gives values to names, in the text, the sizes and the promise alike."""
    text, promises = text.strip(), promise_texts(given)
    with within("sizes"):
        blocks = read_sizes(sizes, constants)
    with within("predicate"):
        table = tabulated(text)
    if table is None and not has_own_retina(text):
        return from_formula(text, blocks, promises, constants)
    if blocks:
        raise InputError("sizes belong to formulas: a family, table or voting rule has its own")
    return promised(table or from_formula(text, {}, [], constants), given, constants)


def promised(predicate: Predicate, given: Given, constants: Mapping[str, int] = NONE) -> Predicate:
    """The predicate, left undefined where a formula on its own names fails."""
    promises = promise_texts(given)
    return with_promises(predicate, promises, constants) if promises else predicate


def promise_texts(given: Given) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        kind = type(given).__name__
        raise InputError(f"given is the text of a formula, or a list of such, found {kind}")
    return [text.strip() for text in texts if text.strip()]


def given_text(given: Given) -> str:
    """Several promises as one text, which holds where they all do."""
    promises = promise_texts(given)
    return promises[0] if len(promises) == 1 else " and ".join(f"({text})" for text in promises)


def title_of(text: str) -> str:
    """F for `F = A & B`; otherwise the text."""
    head = HEAD.match(text := text.strip())
    if not head:
        return text
    body = text[head.end() :].rstrip(";")
    is_test = re.match(r"[\d.]+(?![\w'.])\s*($|[^\s*+\-/(<>])", body)
    has_statements = re.search(r"[;\n]", re.sub(r"[\[{][^\[\]{}]*[\]}]", "", body))
    return text if is_test or has_statements else head[1]


def tabulated(text: str) -> Predicate | None:
    """A truth table or a list of minterms, if the text is one."""
    head = HEAD.match(text)
    body = text[head.end() :].rstrip("; ") if head else text
    cells = re.findall(r"\w+", head[2] or "") if head else []
    if TABLE.fullmatch(body):
        if cells:
            raise InputError(
                "the order of the cells in the table is not clear: write table(0xe8, a, b, c),"
                " with the lowest bit first"
            )
        return from_literal(body)
    if re.match(r"(?i)[Σ∑Π∏]|(sum|sigma|prod|pi|m(in|ax)terms?|m)\s*m?\s*[({]", body):
        from symbolic.language.minterms import from_minterms

        return from_minterms(body, cells)
    return None


def has_own_retina(text: str) -> bool:
    """Whether the text is one voting rule, or one family with its sizes."""
    if re.fullmatch(r"\[[^\[\];:]*\]", text):
        raise InputError(
            "predicate: expected a voting rule such as [12; 4,4,4,2,2,1]:"
            " the quota, a semicolon, the weights"
        )
    family = re.fullmatch(r"(\w+)\s*\([\d\s,*+-]*\)", text)
    is_rule = re.fullmatch(r"[\[{][^\[\]{}]*[\]}]", text)
    return bool(is_rule or (family and family[1].lower() in FAMILIES))
