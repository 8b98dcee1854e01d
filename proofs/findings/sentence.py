"""Statements that are both quoted as plain text and typeset in reports."""

from proofs.notation import Prose, Span, Text, say


class Sentence(str):
    """Written with its mathematics between $ and $, as for `proofs.notation.say`.

    As a string it is plain ASCII without the marks, which is what JSON and baselines quote.
    """

    prose: Prose

    def __new__(cls, marked: str) -> "Sentence":
        sentence = super().__new__(cls, marked.replace("$", "").replace("×", "x"))
        sentence.prose = say(marked)
        return sentence


class Formal(str):
    """A statement in our statement language or in Lean's, which reports show as code."""


def typeset(statement: str) -> Text:
    """With the mathematics that its writer marked, if any."""
    if isinstance(statement, Formal):
        return Span("code", str(statement))
    return statement.prose if isinstance(statement, Sentence) else statement
