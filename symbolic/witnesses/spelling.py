"""Names, numbers and TeX, as they are typed in a witness."""

import json
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from numbers import Rational
from unicodedata import normalize

from certificates.errors import InputError, brief
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import abridge, name_text

SIMPLE_DENOMINATOR = 10**6  # A float stands for a fraction with a denominator up to this.
NUMBER = re.compile(r"([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([-+]?\d{1,4}))?", re.ASCII)
QUOTED = re.compile(r"""\"(?:[^"\\]|\\.)*"|'[^']*'""")
SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
TEX_TEXT = (
    (r"\\penalty\d+\{\}", ""),
    (r"\\textquotedbl\{\}", '"'),
    (r"\\textless\{\}", "<"),
    (r"\\textgreater\{\}", ">"),
    (r"\{([\[\]*])\}", r"\1"),
    (r"\\texttt\{((?:\\.|[^{}\\])*)\}", r"\1"),
    (r"\\([_#%])", r"\1"),
)
TEX_FORMULAS = (
    (r"\\(?:mathit|mathrm|text)\{([^{}]*)\}", r"\1"),
    (r"_\{(\d+,\d+)\}", r"[\1]"),
    (r"_\{(\w+)\}", r"_\1"),
    (r"\^\{(\d+)\}", r"^\1"),
    (r"\\[dt]?binom\{([^{}]*)\}\{(\d+)\}", r"C(\1,\2)"),
    (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\,(?=\s*[\w(])", "*"),
    (r"\\left\b|\\right\b|\\allowbreak\b(\{\})?|\\[,;!]|\\\\\s*$|\$", ""),
    (r"\\([{}])", r"\1"),
)


def without_tex(line: str) -> str:
    """A line as it would be typed. Within quotes, only what TeX escapes is changed."""
    if "\\" in line:
        for pattern, replacement in TEX_TEXT:
            line = re.sub(pattern, replacement, line)
    parts = re.split(r'("[^"]*")', line)
    for place in range(0, len(parts), 2):
        text = SUPERSCRIPTS.sub(lambda power: "^" + normalize("NFKC", power[0]), parts[place])
        for pattern, replacement in TEX_FORMULAS:
            text = re.sub(pattern, replacement, text)
        parts[place] = text.replace("−", "-")
    return "".join(parts)


def rational(value: object) -> Fraction | None:
    """A float stands for the simple fraction that rounds to it, so that 1/3 is a third."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float) and NUMBER.fullmatch(str(value)):
        simple = Fraction(value).limit_denominator(SIMPLE_DENOMINATOR)
        return simple if float(simple) == value else Fraction(str(value))
    above, slash, below = str(value).partition("/")
    numerator, denominator = decimal_value(above), decimal_value(below if slash else "1")
    return None if numerator is None or not denominator else numerator / denominator


def decimal_value(text: str) -> Fraction | None:
    from flint import fmpz  # Python reads no integer past 4,300 digits.

    if not (match := NUMBER.fullmatch(text.strip())):
        return None
    sign, whole, places, exponent = match.groups()
    size = int(fmpz(whole + places)) * Fraction(10) ** (int(exponent or 0) - len(places))
    return -size if sign == "-" else size


def loose(name: str) -> str:
    """What x1, x_1, x₁ and x[1] have in common."""
    return re.sub(r"[_\[\]\s]", "", normalize("NFKC", name))


def unquoted(text: str) -> str:
    if not QUOTED.fullmatch(text):
        return text
    with suppress(ValueError):
        return str(json.loads(text))
    return text[1:-1]


class Names:
    """The axes of a retina, by name. A loose spelling counts if it fits only one."""

    def __init__(self, predicate: Predicate) -> None:
        self.predicate, self.sizes = predicate, predicate.box.sizes
        exact = {name: axis for axis, name in enumerate(predicate.axes)}
        sharing = Counter(map(loose, exact))
        self.exact = exact
        self.loose = {loose(name): exact[name] for name in exact if sharing[loose(name)] == 1}

    def find(self, name: str) -> int | None:
        return self.exact.get(name, self.loose.get(loose(name)))

    def axis(self, name: str) -> int:
        axis = self.find(name)
        if axis is None:
            raise InputError(self.stranger(name))
        return axis

    def stranger(self, name: str) -> str:
        known = abridge(", ".join(map(name_text, self.exact)))
        return f"{brief(name)} is no cell or block of the predicate, which has {known}"

    def factors(self, word: str) -> list[str]:
        """The names that are run together in xy or x1x2. Empty unless there is one way to cut."""
        ways: list[list[list[str]]] = [[[]]]  # At most two are kept for each prefix.
        for end in range(1, len(word) + 1):
            starts = (start for start in range(end) if ways[start])
            known = [start for start in starts if self.find(word[start:end]) is not None]
            cuts = [[*way, word[start:end]] for start in known for way in ways[start]]
            ways.append([cut for cut in cuts if not cut[-1].endswith("_")][:2])
        return ways[-1][0] if len(ways[-1]) == 1 else []
