"""Finds the mathematics in the claims' own sentences, which are typed in ASCII. It is never given a user's text."""

import re
from dataclasses import replace

from proofs.explanations.exhibits import (
    Equation,
    Exhibit,
    Figures,
    Graph,
    Listing,
    Run,
    Staircase,
    Walk,
)
from proofs.notation import Prose, Span, Text, maths, say, signs

WORDS = {"theta": "θ", "gamma": "γ", "Omega": "Ω"}
TYPED = WORDS | {">=": "≥", "<=": "≤", "!=": "≠", "+-": "±", "->": "→"}

LETTER = rf"(?:{'|'.join(WORDS)}|(?![A-Za-z]{{2}}|Z3)[A-Za-z]\d*+(?:'(?!s))?)"
INSIDE = rf"(?:{LETTER}|[\d +\-*/^_,.!|])"
GROUP = rf"\((?:{INSIDE}|\({INSIDE}+\))+\)"
FACTOR = rf"(?:{LETTER}|\d++(?:\.\d++)?|{GROUP}|\|{LETTER}\|)(?:[_^](?:\d++|{LETTER}|{GROUP}))*(?:!(?!=))?"
TERM = rf"(?:\+-|[+-])?(?>{FACTOR})(?:(?:/|\.\.|\*)?(?>{FACTOR}))*"
FORMULA = re.compile(
    rf"(?<![\w'.#/^-]){TERM}(?:(?: (?:[-+*/=<>x.]|[<>!]=|->) |=){TERM})*(?![\w^/(#]|\.\w|'(?!s))"
)
NO_FORMULA = re.compile(r"[aAI]|0[bx]\w+|\(?[+-]?[\d.,]+\)?")
SCRIPT = r"[_^](?:\{[^{}]*\}|\w)"
BAD_SCRIPTS = re.compile(
    rf"(?=([_^])){SCRIPT}(?:{SCRIPT})?\1|[_^](?![^\W_]|\{{)"
)  # doubled, or with nothing to raise
NAMED_A = re.compile(r"[aA](?:[,.']| and | or )")  # No article is followed by these.


def typeset_words(text: Text) -> Text:
    if not isinstance(text, str):
        return text
    found, end = [], 0
    for match in FORMULA.finditer(text):
        if not NO_FORMULA.fullmatch(match[0]) or NAMED_A.match(text, match.start()):
            found += [
                Span("plain", typed(text[end : match.start()], r"(?<= )[<>]=(?= )")),
                formula(match[0]),
            ]
            end = match.end()
    return Prose((*found, Span("plain", typed(text[end:], r"(?<= )[<>]=(?= )"))))


def typed(text: str, pattern: str = "|".join(map(re.escape, TYPED))) -> str:
    return re.sub(pattern, lambda match: TYPED[match[0]], text)


def formula(text: str) -> Span:
    text = re.sub(r"(?<=\d)x(?=\d)|(?<=[\w)] )x(?= [\w(])", "×", typed(text))
    tex = re.sub(r"(?<=[A-Za-z])(\d+)(?![\d_])", r"_\1", text)
    tex = re.sub(
        r"([_^])(?:\(([^()]*)\)|(\d+))", lambda match: f"{match[1]}{{{match[2] or match[3]}}}", tex
    )
    tex = (
        re.sub(r"\*(?![\d-])", r"\\,", tex)
        .replace("*", "·")
        .replace(" . ", "·")
        .replace("..", ",…,")
    )
    return maths(text, None if BAD_SCRIPTS.search(tex) else signs(tex).detail)


def typeset_step(step: str | Exhibit) -> str | Exhibit:
    """A step of an argument, with the mathematics in its words or its caption found."""
    if isinstance(step, Equation):
        lines = [
            line.replace(" ** ", "^").replace("==", "=")
            for line in step.lines
            if isinstance(line, str)
        ]
        if len(lines) == len(step.lines) and all(map(FORMULA.fullmatch, lines)):
            step = replace(step, lines=tuple(map(formula, lines)))
    if isinstance(step, Listing):
        step = replace(step, header=tuple(map(typeset_words, step.header)))
    if isinstance(step, Equation | Listing | Figures | Graph | Walk | Run | Staircase):
        return replace(step, caption=typeset_words(step.caption)) if step.caption else step
    return say("{}", typeset_words(step)) if isinstance(step, str) else step
