"""A report for pdflatex. The body defines no macro, so any part can be pasted into a paper."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import median

from certificates.errors import printable
from proofs.explanations.exhibits import Balance, Drawing, Equation, Figures, Listing, Walk
from proofs.notation import SIGNS, Prose, Span, Text, counted, plain, say, spans
from proofs.reports.charts import Chart, Point, Series, chart
from proofs.reports.document import (
    Block,
    Contents,
    Facts,
    Row,
    Section,
    abridged,
    black_runs,
    numeric,
    shown_rows,
)
from proofs.reports.typesetting import pieces, typeset

PREAMBLE = r"""\documentclass{article}
\usepackage[margin=1in]{geometry}
\usepackage{parskip}
% To paste the body into a paper, load these:
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,array,booktabs,longtable,pgfplots}
\pgfplotsset{compat=1.16}
\setcounter{secnumdepth}{0}
\setcounter{tocdepth}{2}
\emergencystretch=3em
\makeatletter\@beginparpenalty=10000 \makeatother
"""
ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {sign: f"{{{sign}}}" for sign in "[]*"}
ESCAPES |= {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
}
ESCAPES |= {sign: f"\\ensuremath{{{forms[0]}}}" for sign, forms in SIGNS.items()}
ESCAPES |= {
    "…": r"\ldots{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "‘": "`",
    "’": "'",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
}
PANEL = 2.4  # centimetres
COLOURS = {
    "accepted": "green!45!black",
    "rejected": "red!75!black",
    "ink": "black",
    "faint": "black!40",
}
COLOURS |= {"good": COLOURS["accepted"], "bad": COLOURS["rejected"], "open": "orange!70!black"}
ROWS, PICTURES = 32, 32  # More are abridged.
TABLE_WIDTH, CENTIMETRES = 95, 14  # the width of the text, in small characters and in length
LONG_WORD = 24  # A longer word may break anywhere.
LABEL_COLUMN_CELLS = 10  # A narrower picture fits the column in which a long label wraps.
HALF_PAGE_CELLS = 20  # Pictures up to this wide leave room for both sides of a balance.
INK = 800  # cells in a shelf of pictures, so that it fits a page


def render(section: Section) -> str:
    body = [f"\\section*{{{line(section.title)}}}"]
    body += [part for block in section.body for part in blocks(block)]
    text = "\n\n".join(filter(None, body))
    return f"{PREAMBLE}\\begin{{document}}\n\n{text}\n\n\\end{{document}}\n"


def character(sign: str) -> str:
    """What pdflatex's fonts lack is written as its code point."""
    if sign in ESCAPES or sign <= "ÿ":
        return ESCAPES.get(sign, sign)
    if "α" <= sign <= "ω" and sign not in "ος":
        letter = unicodedata.name(sign).split()[-1].lower().replace("lamda", "lambda")
        return f"\\ensuremath{{\\{letter}}}"
    return f"{{[U+{ord(sign):04X}]}}"


def escaped(text: str, code: bool = False) -> str:
    """No two signs join in a ligature, and a long word may break anywhere."""
    words = []
    for word in printable(text).split(" "):
        signs = [
            r"\textquotesingle{}" if code and sign == "'" else character(sign) for sign in word
        ]
        words.append((r"\penalty500{}" if len(word) > LONG_WORD else "").join(signs))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", " ".join(words))


def inline(span: Span) -> str:
    match span.style:
        case "math":
            return "$" + r"\allowbreak ".join(pieces(span.detail)) + "$"
        case "code" | "link":
            return f"\\texttt{{{escaped(span.text, code=True)}}}"
        case "strong":
            return f"\\textbf{{{escaped(span.text)}}}"
        case "plain":
            return escaped(span.text)
    return f"\\textcolor{{{COLOURS[span.style]}}}{{{escaped(span.text).replace(' ', '~')}}}"


def line(text: Text | int | Fraction) -> str:
    return "".join(inline(span) for span in spans(text) if span.text)


def captioned(caption: Text, body: str) -> str:
    if not plain(caption):
        return body
    return f"\\noindent\\emph{{{line(caption)}}}\\par\\nopagebreak\n{body}"


def centred(caption: Text, body: str) -> str:
    """No page breaks between the two."""
    words = [rf"\emph{{{line(caption)}}}\par\smallskip"] if plain(caption) else []
    box = environment("minipage", [r"\centering", *words, body], r"{\linewidth}")
    return environment("center", [box])


def environment(name: str, lines: Sequence[str], arguments: str = "") -> str:
    return "\n".join([f"\\begin{{{name}}}{arguments}", *lines, f"\\end{{{name}}}"])


def blocks(block: Block, nested: bool = False) -> Iterator[str]:
    match block:
        case str() | Span() | Prose():
            yield line(block)
        case Section():
            yield heading(block, nested)
            for part in block.body:
                yield from blocks(part, nested=True)
        case Contents():
            yield r"\tableofcontents"
        case Facts():
            yield facts(block)
        case Equation():
            yield equation(block)
        case Listing():
            yield table(block)
        case _ if isinstance(block, Drawing):
            yield drawing(block)


def heading(section: Section, nested: bool) -> str:
    title = line(section.title)
    if section.verdict is None:
        return rf"\subsection{{{title}}}" if nested else rf"\section{{{title}}}"
    verdict = line(section.verdict._replace(text=f"{section.verdict.text.capitalize()}."))
    return rf"\medskip\noindent\textbf{{{verdict}}} \textsl{{{title}}}\par\nopagebreak"


def facts(block: Facts) -> str:
    items = [rf"\item[{{{line(label)}}}] {line(text)}" for label, text in block.rows]
    lengths = r"\leftmargin=6em \labelwidth=5em \labelsep=1em \itemsep=0pt \parsep=0pt"
    return environment("list", items, rf"{{}}{{{lengths}}}\small\raggedright")


def equation(block: Equation) -> str:
    formulas = [line(typeset(formula)) for formula in block.lines]
    shown = [re.sub(r"^\$", r"$\\displaystyle ", formula) + r"\par" for formula in formulas]
    body = environment("quote", [r"\raggedright\lineskip=4pt\relax", *shown])
    return captioned(block.caption, body)


def drawing(exhibit: Drawing) -> str:
    match exhibit:
        case Figures():
            return captioned(exhibit.caption, environment("flushleft", shelf(exhibit, "ink")))
        case Balance():
            return balance(exhibit)
        case Walk():
            caption = say("{} (from the circle to the square)", exhibit.caption)
            return centred(caption, grid(exhibit.picture, "faint", exhibit.path))
    drawn = chart(exhibit)
    return centred(drawn.caption, plot(drawn))


def specifications(rows: Sequence[Row], right: Sequence[bool]) -> list[str]:
    """In a table that is too wide, the wide columns share the rest by their usual lengths."""
    lengths = [[len(plain(cell)) + 3 for cell in column] for column in zip(*rows, strict=True)]
    longest = [*map(max, lengths)]
    columns = ["r" if flush else "l" for flush in right]
    wide = [
        i for i, length in enumerate(longest) if sum(longest) > TABLE_WIDTH < length * len(longest)
    ]
    room = TABLE_WIDTH - sum(longest) + sum(longest[i] - 3 for i in wide)
    usual = {i: median(lengths[i]) + 8 for i in wide}
    for i in wide:
        share = max(0.02, room * usual[i] / sum(usual.values()) / TABLE_WIDTH)
        columns[i] = rf">{{\raggedright\arraybackslash}}p{{{share:.3f}\linewidth}}"
    return columns


def table(listing: Listing) -> str:
    shown, more = shown_rows(listing, ROWS)
    columns = specifications([listing.header, *shown], numeric(listing))
    header, *rows = (" & ".join(map(line, row)) + r" \\" for row in [listing.header, *shown])
    if more:
        note = rf"\ldots{{}} and {counted(more, 'more row')}"
        rows.append(rf"\multicolumn{{{len(columns)}}}{{l}}{{{note}}} \\")
    kind, rule, placed = "tabular", r"\midrule", centred
    if listing.whole:  # It may run over several pages.
        kind, rule, placed = "longtable", r"\midrule\endhead", captioned
    lines = [r"\toprule", header, rule, *rows, r"\bottomrule"]
    body = environment(kind, lines, f"{{{''.join(columns)}}}")
    return placed(listing.caption, environment("small", [body]))


def grid(picture: str, tone: str, path: Sequence[tuple[int, int]] = ()) -> str:
    rows = picture.split("/")
    width, height = len(rows[0]), len(rows)
    side = min(0.6 if path else 0.3, CENTIMETRES / max(width, height))
    lines = [
        rf"\fill[{COLOURS[tone]}] ({x},{y}) rectangle +({length},1);"
        for x, y, length in black_runs(rows)
    ]
    steps = f"xstep={side:.4f}cm,ystep={side:.4f}cm"
    lines.append(rf"\draw[black!40,very thin] (0,0) grid[{steps}] ({width},{height});")
    free = [
        (x, y, cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell not in "#. "
    ]
    lines += [
        rf"\node[font=\tiny,inner sep=0] at ({x}.5,{y}.5) {{{escaped(cell)}}};"
        for x, y, cell in free
    ]
    if path:
        places = [f"({x + 0.5},{y + 0.5})" for x, y in path]
        lines.append(
            rf"\draw[blue,thick] {places[0]} circle (4pt) plot coordinates {{{' '.join(places)}}};"
        )
        lines.append(rf"\node[fill=blue,inner sep=2.5pt] at {places[-1]} {{}};")
    return environment("tikzpicture", lines, f"[x={side:.4f}cm,y=-{side:.4f}cm]")


def shelf(figures: Figures, tone: str) -> list[str]:
    area = len(figures.pictures[0][1]) if figures.pictures else 1
    shown, more = abridged(figures.pictures, max(4, min(PICTURES, INK // area)))
    lines = [r"\lineskip=6pt\relax"]
    for label, picture in shown:
        column = (
            r"{@{}>{\centering\arraybackslash}p{3cm}@{}}"
            if len(label) > LONG_WORD and picture.find("/") < LABEL_COLUMN_CELLS
            else "{@{}c@{}}"
        )
        parts = [grid(picture, tone) + r" \\", rf"\footnotesize {escaped(label)}"]
        lines.append(environment("tabular", parts, f"[b]{column}") + r"\quad")
    if more:
        lines.append(rf"\ldots{{}} and {more:,} more")
    return lines


def balance(exhibit: Balance) -> str:
    sides = (("accepted", exhibit.accepted), ("rejected", exhibit.rejected))
    firsts = [side.pictures[0][1] for _, side in sides if side.pictures]
    side_by_side = all(len(picture.partition("/")[0]) <= HALF_PAGE_CELLS for picture in firsts)
    share, between = (0.47, r"\hfill") if side_by_side else (1, r"\par\noindent")
    halves = []
    for tone, side in sides:
        caption = rf"\raggedright\emph{{{line(side.caption)}}}\par\smallskip"
        width = rf"[t]{{{share}\linewidth}}"
        halves.append(environment("minipage", [caption, *shelf(side, tone)], width))
    return r"\noindent" + between.join(halves)


def plot(drawn: Chart) -> str:
    """Coordinates are shares of the frame, which keeps them within TeX's arithmetic."""

    def place(point: Point) -> str:
        return f"({drawn.x.share(point[0]):.4f},{drawn.y.share(point[1]):.4f})"

    options = [
        "width=8cm,height=8cm" if drawn.square else "width=10cm,height=6cm",
        "axis lines*=left,axis on top",
        r"font=\small,legend style={draw=none},legend pos=outer north east,legend cell align=left",
    ]
    for name, axis in (("x", drawn.x), ("y", drawn.y)):
        places = ",".join(f"{axis.share(value):.4f}" for value, _ in axis.ticks)
        labels = ",".join(f"{{{escaped(label.replace('-', '−'))}}}" for _, label in axis.ticks)
        options.append(f"{name}min=0,{name}max=1,{name}label={{{escaped(axis.name)}}}")
        options.append(f"{name}tick={{{places}}},{name}ticklabels={{{labels}}}")
    lines = [layer(series, [*map(place, series.points)]) for series in drawn.layers]
    if drawn.panels:
        width, height = (PANEL * (axis.high - axis.low) for axis in (drawn.x, drawn.y))
        options.append(f"hide axis,scale only axis,width={width:g}cm,height={height:g}cm")
        lines += [rf"\node at {place(spot)} {{{escaped(label)}}};" for spot, label in drawn.panels]
    frame = environment("axis", lines, "[" + ",\n  ".join(options) + "]")
    return environment("tikzpicture", [frame])


def layer(series: Series, places: Sequence[str]) -> str:
    colour = COLOURS[series.tone]
    if series.shape == "area":
        corners = zip(places[::2], places[1::2], strict=True)
        return rf"\fill[{colour}!15] {' '.join(f'{a} rectangle {b}' for a, b in corners)};"
    mark = "o" if series.tone == "rejected" else "*"
    style = [colour, f"only marks,mark={mark}" if series.shape == "points" else "no marks"]
    if series.tone != "faint":
        style.append("thick")
    if not series.label:
        style.append("forget plot")
    command = rf"\addplot[{','.join(style)}] coordinates {{{' '.join(places)}}};"
    return f"{command}\n\\addlegendentry{{{escaped(series.label)}}}" if series.label else command
