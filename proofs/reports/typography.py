"""Signs and scripts in a claim's plain-text sentences. It is never given a user's text.

A claim's statements are plain text, as JSON and JUnit files quote them too. Two fixed conventions
make them read well: a sign may be typed in ASCII, and a word with a script is mathematics. Any
other mathematics is marked where its sentence is written, with `proofs.notation.say`.
"""

from proofs.notation import Span, Text, listed, say, typed, with_signs

PUNCTUATION = ".,;:"


def typeset_words(text: Text) -> Text:
    """A sentence that has marked its own mathematics stays as it is."""
    if not isinstance(text, str):
        return text
    words = text.split(" ")
    if not any(map(has_script, words)):
        return with_signs(text)
    return listed([typeset_word(word) for word in words], len(words), " ")


def has_script(word: str) -> bool:
    """As in 4m^2, or in b_k, where a single letter has a subscript."""
    power = word.count("^") == 1 and "^" in word.rstrip(PUNCTUATION)[1:-1]
    subscript = word.count("_") == 1 and word[1:2] == "_" and len(word.rstrip(PUNCTUATION)) > 2
    return power or subscript


def typeset_word(word: str) -> Text:
    if not has_script(word):
        return Span("plain", with_signs(word))
    formula = word.rstrip(PUNCTUATION)
    return say("{}{}", typed(formula), word.removeprefix(formula))
