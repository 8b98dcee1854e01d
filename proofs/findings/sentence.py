"""A statement that is both quoted as plain text and typeset in reports."""

from proofs.notation import Prose, say


class Sentence(str):
    """Written with its mathematics between $ and $, as for `proofs.notation.say`.

    As a string it is plain ASCII without the marks, which is what JSON and baselines quote.
    """

    prose: Prose

    def __new__(cls, marked: str) -> "Sentence":
        sentence = super().__new__(cls, marked.replace("$", "").replace("×", "x"))
        sentence.prose = say(marked)
        return sentence
