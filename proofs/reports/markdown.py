"""A report as one Markdown file, with mathematics as GitHub and GitLab write it."""

import re
from collections.abc import Iterator
from fractions import Fraction

from certificates.errors import printable
from proofs.explanations.exhibits import Drawing, Equation, Listing
from proofs.notation import Prose, Span, Text, counted, plain, spans
from proofs.reports.document import Block, Contents, Facts, Section, numeric, shown_rows
from proofs.reports.sketches import sketch
from proofs.reports.typesetting import pieces, typeset

ROWS = 32  # A longer table is abridged.
WIDTH, FORMULA_WIDTH = 88, 140  # characters of a picture, and of TeX, that fit GitHub's column


def render(section: Section) -> str:
    return "\n\n".join(filter(None, blocks(section, 0))) + "\n"


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#!]", r"\\\g<0>", printable(text))


def fence(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))


def inline(span: Span) -> str:
    text = printable(span.text)
    match span.style:
        case "math":
            return f"$`{span.detail.strip()}`$"
        case "code":
            space = " " if "`" in text else ""
            return fence(text, 1) + space + text + space + fence(text, 1)
        case "link":
            return f"[{escaped(text)}](#{span.detail})"
        case "strong":
            return f"**{escaped(text.strip())}**"
    return escaped(text)


def line(text: Text | int | Fraction) -> str:
    return "".join(inline(span) for span in spans(text) if span.text)


def paragraph(text: Text) -> str:
    """Its first characters start no list, rule or block of code."""
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line(text).lstrip())


def caption(text: Text) -> str:
    return f"*{words}*" if (words := line(text).strip()) else ""


def blocks(block: Block, level: int) -> Iterator[str]:
    match block:
        case str() | Span() | Prose():
            yield paragraph(block)
        case Section():
            yield from section_blocks(block, level + 1)
        case Contents():
            yield " · ".join(map(line, block.links))
        case Facts():
            yield "\n".join(
                f"- **{line(label)}:** {line(text)}" if label else f"  - {paragraph(text)}"
                for label, text in block.rows
            )
        case Equation():
            yield caption(block.caption)
            yield from (display(typeset(formula)) for formula in block.lines)
        case Listing():
            yield caption(block.caption)
            yield from table(block)
        case _ if isinstance(block, Drawing):
            words, rows = sketch(block, WIDTH)
            drawing = "\n".join(printable(plain(row)).rstrip() for row in rows)
            yield caption(words)
            yield f"{fence(drawing, 3)}text\n{drawing}\n{fence(drawing, 3)}"


def section_blocks(section: Section, level: int) -> Iterator[str]:
    if section.anchor:
        yield f'<a id="{section.anchor}"></a>'
    verdict = f"{section.verdict.text.capitalize()}: " if section.verdict else ""
    yield f"{'#' * level} {verdict}{line(section.title)}"
    for block in section.body:
        yield from blocks(block, level)


def display(formula: Span) -> str:
    if formula.style != "math":
        return line(formula)
    rows = [""]
    for piece in pieces(formula.detail):
        if rows[-1] and len(rows[-1] + piece) > FORMULA_WIDTH:
            rows.append(r"\quad{}")
        rows[-1] += piece
    aligned = "\\begin{aligned}\n&" + " \\\\\n&".join(rows) + "\n\\end{aligned}"
    return f"```math\n{aligned if len(rows) > 1 else rows[0]}\n```"


def table(listing: Listing) -> Iterator[str]:
    def cell(text: Text | int | Fraction) -> str:
        parts = ((span.style, inline(span)) for span in spans(text) if span.text)
        return "".join(
            part.replace("|", r"\|") if style in ("math", "code") else part for style, part in parts
        )

    shown, more = shown_rows(listing, ROWS)
    rule = ["--:" if right else "---" for right in numeric(listing)]
    rows = [[*map(cell, listing.header)], rule, *([*map(cell, row)] for row in shown)]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if more:
        yield f"… and {counted(more, 'more row')}."
