"""How truth values are spelled."""

import re

# As spreadsheets write them in the main European languages.
TRUE_VALUES = "true wahr vrai verdadero verdadeiro vero waar sant prawda истина"
FALSE_VALUES = "false falsch faux falso onwaar falskt fałsz ложь"
TRUTH_VALUES = dict.fromkeys(TRUE_VALUES.split(), True) | dict.fromkeys(FALSE_VALUES.split(), False)

# What else textbooks and data sheets put in a truth table.
TRUTHS = {
    **TRUTH_VALUES,
    **dict.fromkeys(["t", "w", "v", "⊤", "yes", "y", "ja", "oui", "on", "high", "h"], True),
    **dict.fromkeys(["f", "⊥", "no", "n", "nein", "non", "off", "low", "l"], False),
}
DONT_CARES = {"-", "–", "—", "x", "×", "*", "d", "dc", "?", "φ", "∅"}
BITS = re.compile(r"[01xX-]+")  # several columns written as one


def is_entry(word: str) -> bool:
    word = word.casefold()
    return word in TRUTHS or word in DONT_CARES or bool(BITS.fullmatch(word.removeprefix("+")))
