"""A report as text for a terminal or a pipe."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from io import StringIO
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Line

from certificates.errors import printable
from proofs.explanations.exhibits import Drawing, Equation, Listing
from proofs.notation import SIGNS, Prose, Span, Text, counted, plain, spans
from proofs.reports import sketches
from proofs.reports.document import Block, Facts, Section, Verbatim, numeric, shown_rows
from proofs.reports.typesetting import typeset

STYLES = {
    "math": "cyan",
    "strong": "bold",
    "good": "bold green",
    "bad": "bold red",
    "open": "bold yellow",
}
ASCII = str.maketrans({sign: forms[1] for sign, forms in SIGNS.items()} | sketches.ASCII)
# A space at which no line breaks. It is not printable, so no text that is shown holds it.
GLUE = "\ue000"
UNBROKEN = 24  # A formula or verdict of so few characters stays on one line.
NARROWEST, WIDEST = 30, 100  # columns of a report, whatever the terminal's width
ROWS = 16  # A longer table is abridged.
LABEL, INDENT = 10, 4  # columns for a fact's label, and before an exhibit


def render(section: Section) -> str:
    """Plain text, 80 columns wide."""
    console = Console(file=StringIO(), width=80, force_terminal=False, force_jupyter=False)
    return laid_out(section, console)


def for_standard_output(section: Section) -> str:
    """In its width and encoding, and in colour if it shows colour."""
    return laid_out(section, Console(force_jupyter=False))


def laid_out(section: Section, console: Console) -> str:
    lines = list(Page(console).section(section))
    for line in lines:
        line.rstrip()
    if not console.is_terminal:
        return "".join(f"{line.plain}\n" for line in lines)
    with console.capture() as captured:
        console.print(Line("\n").join(lines), soft_wrap=True)
    return captured.get()


class Page:
    """Lays blocks out as lines, for one console's width and encoding."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.width = max(NARROWEST, min(console.width, WIDEST))
        self.encoding, self.ascii = console.encoding, console.options.ascii_only

    def line(self, text: Text | int | Fraction, style: str = "") -> Line:
        line = Line()
        for span in spans(text):
            shown = printable(span.text)
            if self.ascii:
                shown = shown.translate(ASCII)
            encodable = shown.encode(self.encoding, "backslashreplace").decode(self.encoding)
            line.append(encodable, STYLES.get(span.style))
        line.stylize_before(style)
        return line

    def broken(self, line: Line, width: int) -> list[Line]:
        if line.cell_len <= width:
            return [line]
        parts = list(glued(line).wrap(self.console, width))
        for part in parts:
            part.plain = part.plain.replace(GLUE, " ")
            part.rstrip()
        return parts

    def wrapped(self, line: Line, indent: int, label: Line | None = None) -> Iterator[Line]:
        for part in self.broken(line, max(10, self.width - indent)):
            margin, label = label or Line(), None
            yield margin + " " * (indent - margin.cell_len) + part

    def section(self, section: Section) -> Iterator[Line]:
        title = self.line(section.title, "bold")
        if section.verdict:
            yield from self.wrapped(title, LABEL, self.line(section.verdict))
        elif title:
            yield from self.wrapped(title, 0)
            yield self.line("─" * self.width, "dim")
        first = not section.verdict
        for block in section.body:
            if lines := list(self.block(block, 2 if section.verdict else 0)):
                if not first and not (section.verdict and len(section.body) == 1):
                    yield Line()
                yield from lines
                first = False

    def block(self, block: Block, indent: int) -> Iterator[Line]:
        match block:
            case Prose() if any(isinstance(span, Verbatim) for span in block.spans):
                yield Line(" " * indent) + self.line(block)
            case str() | Span() | Prose():
                yield from self.wrapped(self.line(block), indent)
            case Section():
                yield from self.section(block)
            case Facts():
                yield from self.facts(block, indent)
            case Equation():
                yield from self.caption(block.caption, indent)
                for formula in block.lines:
                    yield from self.wrapped(self.line(typeset(formula)), INDENT)
            case Listing():
                yield from self.caption(block.caption, indent)
                yield from self.table(block, 0 if block.whole else INDENT)
            case _ if isinstance(block, Drawing):
                caption, rows = sketches.sketch(block, self.width - INDENT)
                yield from self.caption(caption, indent)
                yield from (Line(" " * INDENT) + self.line(row) for row in rows)

    def facts(self, facts: Facts, indent: int) -> Iterator[Line]:
        labels = [self.line(name, "dim" if isinstance(name, str) else "") for name, _ in facts.rows]
        width = max(LABEL, *(label.cell_len + 1 for label in labels))
        for label, (_, text) in zip(labels, facts.rows, strict=True):
            margin = Line(" " * indent) + label + " " * (width - label.cell_len)
            if isinstance(text, Verbatim):
                yield margin + self.line(text)
            else:
                yield from self.wrapped(self.line(text), indent + width, margin)

    def caption(self, text: Text, indent: int) -> Iterator[Line]:
        if plain(text):
            yield from self.wrapped(self.line(text, "italic"), indent)

    def table(self, listing: Listing, indent: int) -> Iterator[Line]:
        shown, more = shown_rows(listing, ROWS)
        rows = [[self.line(cell) for cell in row] for row in shown]
        header = [self.line(cell, "bold") for cell in listing.header]
        if any(isinstance(cell, Verbatim) for row in shown[:1] for cell in row):
            columns = zip(header, *rows, strict=True)
            widths = [max(cell.cell_len for cell in column) for column in columns]
        else:
            widths = fitted([header, *rows], self.width - indent)
        right = numeric(listing)
        for row in [header, [self.line("─" * width, "dim") for width in widths], *rows]:
            for parts in zip_longest(*map(self.broken, row, widths)):
                cells = [part or Line() for part in parts]
                for cell, width, flush in zip(cells, widths, right, strict=True):
                    cell.align("right" if flush else "left", width)
                yield Line(" " * indent) + Line("  ").join(cells)
        if more:
            yield self.line(f"{' ' * indent}… and {counted(more, 'more row')}", "dim")


def fitted(rows: Sequence[Sequence[Line]], room: int) -> list[int]:
    """The columns' widths. Until they fit, the column that suffers least loses one character."""
    columns = list(zip(*rows, strict=True))
    widths = [max(1, min(room, max(cell.cell_len for cell in column))) for column in columns]

    def harm(i: int) -> tuple[int, int, int]:
        """Cutting a word is worst; then come added lines; and the widest column goes first."""
        tight = [cell for cell in columns[i] if cell.cell_len >= widths[i]]
        words = [word for cell in tight for word in glued(cell).plain.split(" ")]
        cuts_word = any(cell_len(word) >= widths[i] for word in words)
        added_lines = sum(cell.cell_len // widths[i] for cell in tight)
        return room - widths[i] if cuts_word else 0, added_lines, -widths[i]

    while sum(widths) + 2 * len(widths) - 2 > room and max(widths) > 2:
        widths[min((i for i, width in enumerate(widths) if width > 2), key=harm)] -= 1
    return widths


def glued(line: Line) -> Line:
    """A short formula or verdict stays on one line, and a long one breaks only before a sign."""
    text = line.plain
    for start, end, style in line.spans:
        if style in STYLES.values() and style != STYLES["strong"]:
            spaces = " " if end - start <= UNBROKEN else r"(?<=[-+=]) | (?=\(\d|digits|terms)"
            short_group = r"\([^()]{0,16}\)"
            formula = re.sub(short_group, lambda part: part[0].replace(" ", GLUE), text[start:end])
            text = text[:start] + re.sub(spaces, GLUE, formula) + text[end:]
    joined = line.copy()
    joined.plain = text
    return joined
