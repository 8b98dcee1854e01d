"""A report as text for a terminal or a pipe."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Line

from proofs.exhibits import Balance, Equation, Figures, Graph, Listing, Regions, Run, Staircase, Walk
from proofs.notation import SIGNS, Prose, Span, Text, counted, plain, spans
from proofs.reports import sketches
from proofs.reports.document import Block, Facts, Section, numeric, shown_rows, visible
from proofs.reports.typesetting import typeset

STYLES = {"math": "cyan", "strong": "bold", "good": "bold green", "bad": "bold red", "open": "bold yellow"}
ASCII = str.maketrans({sign: forms[1] for sign, forms in SIGNS.items()} | sketches.ASCII)
GLUE = "\ue000"  # A space at which no line breaks. It is not printable, so no visible text holds it.
WIDEST, ROWS, LABEL, INDENT = 100, 16, 10, 4


def render(section: Section) -> str:
    """Plain text, 80 columns wide."""
    return laid_out(section, Console(file=StringIO(), width=80, force_terminal=False, force_jupyter=False))


def for_standard_output(section: Section) -> str:
    """In its width and encoding, and in colour if it shows colour."""
    return laid_out(section, Console(force_jupyter=False))


def laid_out(section: Section, console: Console) -> str:
    lines = list(Page(console).section(section, 0))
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
        self.console, self.width = console, max(30, min(console.width, WIDEST))
        self.encoding, self.ascii = console.encoding, console.options.ascii_only

    def line(self, text: Text | int | Fraction, style: str = "") -> Line:
        line = Line()
        for span in spans(text):
            shown = visible(span.text).translate(ASCII) if self.ascii else visible(span.text)
            line.append(shown.encode(self.encoding, "backslashreplace").decode(self.encoding), STYLES.get(span.style))
        line.stylize_before(style)
        return line

    def wrapped(self, line: Line, indent: int, label: Line | None = None) -> Iterator[Line]:
        fits = line.cell_len <= self.width - indent
        for part in [line] if fits else glued(line).wrap(self.console, max(10, self.width - indent)):
            part.plain = part.plain.replace(GLUE, " ")
            margin, label = label or Line(), None
            yield margin + " " * (indent - margin.cell_len) + part

    def section(self, section: Section, depth: int) -> Iterator[Line]:
        title = self.line(section.title, "bold")
        if section.verdict:
            yield from self.wrapped(title, LABEL, self.line(section.verdict))
        elif title:
            yield from self.wrapped(title, 0)
            yield self.line("─" * self.width, "dim")
        first = not section.verdict
        for block in section.body:
            if lines := list(self.block(block, depth, 2 if section.verdict else 0)):
                if not first and not (section.verdict and len(section.body) == 1):
                    yield Line()
                yield from lines
                first = False

    def block(self, block: Block, depth: int, indent: int) -> Iterator[Line]:
        match block:
            case str() | Prose():
                yield from self.wrapped(self.line(block), indent)
            case Section():
                yield from self.section(block, depth + 1)
            case Facts():
                labels = [self.line(label, "dim" * isinstance(label, str)) for label, _ in block.rows]
                margin = indent + max(LABEL, *(label.cell_len + 1 for label in labels))
                for label, (name, text) in zip(labels, block.rows, strict=True):
                    if name == "recheck" and isinstance(text, Span):  # A broken command cannot be copied.
                        yield Line(" " * indent) + label + " " * (margin - indent - label.cell_len) + self.line(text)
                    else:
                        yield from self.wrapped(self.line(text), margin, Line(" " * indent) + label)
            case Equation():
                yield from self.caption(block.caption, indent)
                for formula in block.lines:
                    yield from self.wrapped(self.line(typeset(formula)), INDENT)
            case Listing():
                yield from self.caption(block.caption, indent)
                yield from self.table(block, 0 if block.whole else INDENT)
            case Figures() | Balance() | Walk() | Regions() | Graph() | Run() | Staircase():
                caption, rows = sketches.sketch(block, self.width - INDENT)
                yield from self.caption(caption, indent)
                yield from (Line(" " * INDENT) + self.line(row) for row in rows)

    def caption(self, text: Text, indent: int) -> Iterator[Line]:
        if plain(text):
            yield from self.wrapped(self.line(text, "italic"), indent)

    def table(self, listing: Listing, indent: int) -> Iterator[Line]:
        shown, more = shown_rows(listing, ROWS)
        rows = [[self.line(cell) for cell in row] for row in shown]
        header = [self.line(cell, "bold") for cell in listing.header]
        widths = [max(cell.cell_len for cell in column) for column in zip(header, *rows, strict=True)]
        right = numeric(listing)
        if sum(widths) + 2 * len(widths) - 2 <= self.width - indent:
            rule = [self.line("─" * width, "dim") for width in widths]
            lines = [aligned(row, widths, right) for row in [header, rule, *rows]]
        else:
            lines = self.squeezed(header, rows, right, self.width - indent)
        yield from (Line(" " * indent) + line for line in lines)
        if more:
            yield self.line(f"{' ' * indent}… and {counted(more, 'more row')}", "dim")

    def squeezed(self, header: list[Line], rows: list[list[Line]], right: list[bool], width: int) -> list[Line]:
        """A table whose cells must wrap."""
        from rich import box
        from rich.table import Table

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False, border_style="dim")
        for i, name in enumerate(header):
            longest = max(cell_len(word) for row in [header, *rows] for word in row[i].plain.split(" "))
            whole = max(row[i].cell_len for row in [header, *rows]) == longest <= width // 3
            table.add_column(name, justify="right" if right[i] else "left", overflow="fold", no_wrap=whole)
        for row in rows:
            table.add_row(*row)
        rendered = self.console.render_lines(table, self.console.options.update_width(width), pad=False)
        return [Line.assemble(*((segment.text, segment.style or "") for segment in line)) for line in rendered]


def aligned(row: Sequence[Line], widths: Sequence[int], right: Sequence[bool]) -> Line:
    for cell, width, flush in zip(row, widths, right, strict=True):
        cell.align("right" if flush else "left", width)
    return Line("  ").join(row)


def glued(line: Line) -> Line:
    """A short formula stays on one line, and a long one breaks only before a sign."""
    text = line.plain
    for start, end, style in line.spans:
        if style == STYLES["math"]:
            spaces = " " if end - start <= 24 else r"(?<=[-+=]) | (?=\(\d|digits|terms)"
            text = text[:start] + re.sub(spaces, GLUE, text[start:end]) + text[end:]
    line.plain = text
    return line
