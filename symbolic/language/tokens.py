"""A formula's text as tokens, with errors that point at the place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from certificates import limits
from certificates.errors import InputError, TooLarge

TEXT_LIMIT = 2**22
TOKEN = re.compile(
    r"""(?P<number>\d[\w.]*)|(?P<name>[^\W\d]\w*)|(?P<quoted>"[^"\n]*"|'[^'\n]*')"""
    r"|(?P<symbol>\*\*|//|<<|>>|[<>=!]=|&&|\|\||\S)"
)
ADVICE = {
    "=": "==", "&&": "and", "||": "or", "!": "not", "/": "// (integer division)", "xor": "^", "≥": ">=", "≤": "<=",
    "AND": "and", "OR": "or", "NOT": "not", "XOR": "^", "∧": "and", "∨": "or", "¬": "not", "⊕": "^", "−": "-",
    "≠": "!=", "×": "*", "·": "*", "is": "==",
}  # fmt: skip


class Token(NamedTuple):
    kind: str
    text: str
    start: int


class Tokens:
    def __init__(self, text: str) -> None:
        limits.require("characters in a formula", len(text), TEXT_LIMIT)
        self.text, self.room = text, limits.FORMULA_NODES
        self.stream = (
            Token(str(found.lastgroup), found[0], found.start()) for found in TOKEN.finditer(text)
        )
        self.next = Token("start", "", 0)
        self.take()

    def take(self) -> Token:
        taken, self.next = self.next, next(self.stream, Token("end", "", len(self.text)))
        self.spend(taken, 1)
        return taken

    def spend(self, token: Token, symbols: int) -> None:
        """Count symbols as they are read, and as a short text stands for many: a grid, or an operand used twice."""
        self.room -= symbols
        if self.room < 0:
            cause = (
                f"written out, the formula is past the limit of {limits.FORMULA_NODES:,} symbols"
            )
            raise self.error(token, cause, TooLarge)

    def skip(self, text: str) -> bool:
        """Take the next token if it is this one."""
        return self.next.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.skip(text):
            raise self.unexpected(repr(text) if text else "an operator or the end")

    def unexpected(self, wanted: str) -> InputError:
        found = repr(self.next.text[:30]) if self.next.text else "the end"
        advice = f"; write {ADVICE[self.next.text]}" if self.next.text in ADVICE else ""
        return self.error(self.next, f"expected {wanted}, found {found}{advice}")

    def error(self, token: Token, cause: str, kind: type[InputError] = InputError) -> InputError:
        start = max(0, token.start - 40)
        excerpt = re.sub(r"\s", " ", self.text[start : token.start + 25])
        line, column = (
            self.text.count("\n", 0, token.start) + 1,
            token.start - self.text.rfind("\n", 0, token.start),
        )
        place = f"line {line}, " * ("\n" in self.text) + f"column {column}"
        return kind(f"{place}: {cause}\n    {excerpt}\n    {' ' * (token.start - start)}^")

    @contextmanager
    def at(self, token: Token) -> Iterator[None]:
        """Give a failure this token's place."""
        try:
            yield
        except InputError as error:
            raise self.error(token, str(error), type(error)) from None
