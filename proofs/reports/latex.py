"""A report for pdflatex. The body defines no macro, so any part of it can be pasted into a paper."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import median

from proofs.explanations.exhibits import (
    Balance,
    Equation,
    Figures,
    Graph,
    Listing,
    Regions,
    Run,
    Staircase,
    Walk,
)
from proofs.notation import SIGNS, Prose, Span, Text, counted, plain, say, spans
from proofs.reports.charts import Axis, Chart, chart
from proofs.reports.document import (
    Block,
    Contents,
    Facts,
    Section,
    abridged,
    black_runs,
    numeric,
    shown_rows,
    visible,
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
\setcounter{tocdepth}{1}
\emergencystretch=3em
\makeatletter\@beginparpenalty=10000 \makeatother
"""
ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {sign: f"{{{sign}}}" for sign in "[]*"}
ESCAPES |= {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
}
ESCAPES |= {
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
}
ESCAPES |= {sign: f"\\ensuremath{{{forms[0]}}}" for sign, forms in SIGNS.items()} | {
    "…": r"\ldots{}"
}
ESCAPES |= {"–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''"}
COLOURS = {
    "accepted": "green!45!black",
    "rejected": "red!75!black",
    "ink": "black",
    "faint": "black!40",
}
COLOURS |= {"good": COLOURS["accepted"], "bad": COLOURS["rejected"], "open": "orange!70!black"}
ROWS, PICTURES, TABLE_WIDTH, CENTIMETRES = 32, 32, 95, 14
INK = 800  # cells in a shelf of pictures, so that it fits a page


def render(section: Section) -> str:
    body = [f"\\section*{{{line(section.title)}}}"]
    body += [part for block in section.body for part in blocks(block)]
    return (
        PREAMBLE
        + "\\begin{document}\n\n"
        + "\n\n".join(filter(None, body))
        + "\n\n\\end{document}\n"
    )


def character(sign: str) -> str:
    """What pdflatex's fonts lack is written as its code point."""
    if sign in ESCAPES or sign <= "ÿ":
        return ESCAPES.get(sign, sign)
    if "α" <= sign <= "ω" and sign not in "ος":
        return f"\\ensuremath{{\\{unicodedata.name(sign).split()[-1].lower().replace('lamda', 'lambda')}}}"
    return f"{{[U+{ord(sign):04X}]}}"


def escaped(text: str, code: bool = False) -> str:
    """No two signs join in a ligature, and a long word may break anywhere."""
    words = []
    for word in visible(text).split(" "):
        signs = [
            r"\textquotesingle{}" if code and sign == "'" else character(sign) for sign in word
        ]
        words.append((r"\penalty500{}" if len(word) > 24 else "").join(signs))
    return (
        re.sub(r"([-,'])(?=\1)", r"\1{}", " ".join(words))
        if re.search("--|,,|''", text)
        else " ".join(words)
    )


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
    words = f"\\noindent\\emph{{{line(caption)}}}\\par\\nopagebreak\n" * bool(plain(caption))
    return f"{words}{body}"


def centred(caption: Text, body: str) -> str:
    """No page breaks between the two."""
    words = [rf"\emph{{{line(caption)}}}\par\smallskip"] * bool(plain(caption))
    return environment(
        "center", [environment("minipage", [r"\centering", *words, body], r"{\linewidth}")]
    )


def environment(name: str, lines: Sequence[str], arguments: str = "") -> str:
    return "\n".join([f"\\begin{{{name}}}{arguments}", *lines, f"\\end{{{name}}}"])


def blocks(block: Block) -> Iterator[str]:
    match block:
        case str() | Prose():
            yield line(block)
        case Section():
            if block.verdict:
                verdict = line(block.verdict._replace(text=f"{block.verdict.text.capitalize()}."))
                yield f"\\medskip\\noindent\\textbf{{{verdict}}} \\textsl{{{line(block.title)}}}\\par\\nopagebreak"
            else:
                yield f"\\section{{{line(block.title)}}}"
            for part in block.body:
                yield from blocks(part)
        case Contents():
            yield r"\tableofcontents"
        case Facts():
            items = [f"\\item[{{{line(label)}}}] {line(text)}" for label, text in block.rows]
            layout = r"{}{\leftmargin=6em \labelwidth=5em \labelsep=1em \itemsep=0pt \parsep=0pt}\small\raggedright"
            yield environment("list", items, layout)
        case Equation():
            formulas = [line(typeset(formula)) for formula in block.lines]
            shown = [re.sub(r"^\$", r"$\\displaystyle ", formula) + r"\par" for formula in formulas]
            yield captioned(
                block.caption, environment("quote", [r"\raggedright\lineskip=4pt\relax", *shown])
            )
        case Listing():
            yield table(block)
        case Figures():
            yield captioned(block.caption, environment("flushleft", shelf(block, "ink")))
        case Balance():
            yield balance(block)
        case Walk():
            drawing = grid(block.picture, "faint", block.path)
            yield centred(say("{} (from the circle to the square)", block.caption), drawing)
        case Regions() | Graph() | Run() | Staircase():
            drawn = chart(block)
            yield centred(drawn.caption, plot(drawn))


def specifications(
    rows: Sequence[Sequence[Text | int | Fraction]], right: Sequence[bool]
) -> list[str]:
    """Where a table would be too wide, its wide columns share what the others leave, by their usual lengths."""
    lengths = [[len(plain(cell)) + 3 for cell in column] for column in zip(*rows, strict=True)]
    longest, found = [*map(max, lengths)], ["lr"[flush] for flush in right]
    wide = [
        i for i, length in enumerate(longest) if sum(longest) > TABLE_WIDTH < length * len(longest)
    ]
    room = TABLE_WIDTH - sum(longest) + sum(longest[i] - 3 for i in wide)
    usual = {i: median(lengths[i]) + 8 for i in wide}
    for i in wide:
        share = max(0.02, room * usual[i] / sum(usual.values()) / TABLE_WIDTH)
        found[i] = rf">{{\raggedright\arraybackslash}}p{{{share:.3f}\linewidth}}"
    return found


def table(listing: Listing) -> str:
    shown, more = shown_rows(listing, ROWS)
    columns = specifications([listing.header, *shown], numeric(listing))
    header, *rows = (" & ".join(map(line, row)) + r" \\" for row in [listing.header, *shown])
    rows += [
        rf"\multicolumn{{{len(columns)}}}{{l}}{{\ldots{{}} and {counted(more, 'more row')}}} \\"
    ] * bool(more)
    kind = "longtable" if len(shown) > ROWS or listing.whole else "tabular"
    lines = [
        r"\toprule",
        header,
        r"\midrule" + r"\endhead" * (kind == "longtable"),
        *rows,
        r"\bottomrule",
    ]
    body = environment("small", [environment(kind, lines, f"{{{''.join(columns)}}}")])
    return (
        captioned(listing.caption, body) if kind == "longtable" else centred(listing.caption, body)
    )


def grid(picture: str, tone: str, path: Sequence[tuple[int, int]] = ()) -> str:
    rows = picture.split("/")
    width, height = len(rows[0]), len(rows)
    side = min(0.6 if path else 0.3, CENTIMETRES / max(width, height))
    lines = [
        rf"\fill[{COLOURS[tone]}] ({x},{y}) rectangle +({length},1);"
        for x, y, length in black_runs(rows)
    ]
    lines.append(
        rf"\draw[black!40,very thin] (0,0) grid[xstep={side:.4f}cm,ystep={side:.4f}cm] ({width},{height});"
    )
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
    area = max([len(picture) for _, picture in figures.pictures[:1]], default=1)
    shown, more = abridged(figures.pictures, max(4, min(PICTURES, INK // area)))
    lines = [r"\lineskip=6pt\relax"]
    for label, picture in shown:
        column = (
            r"{@{}>{\centering\arraybackslash}p{3cm}@{}}"
            if len(label) > 24 and picture.find("/") < 10
            else "{@{}c@{}}"
        )
        parts = [grid(picture, tone) + r" \\", rf"\footnotesize {escaped(label)}"]
        lines.append(environment("tabular", parts, f"[b]{column}") + r"\quad")
    return lines + [rf"\ldots{{}} and {more:,} more"] * bool(more)


def balance(exhibit: Balance) -> str:
    sides = (("accepted", exhibit.accepted), ("rejected", exhibit.rejected))
    narrow = all(
        len(picture.partition("/")[0]) <= 20
        for _, side in sides
        for _, picture in side.pictures[:1]
    )
    share = 0.47 if narrow else 1
    halves = [
        environment(
            "minipage",
            [rf"\raggedright\emph{{{line(side.caption)}}}\par\smallskip", *shelf(side, tone)],
            rf"[t]{{{share}\linewidth}}",
        )
        for tone, side in sides
    ]
    return r"\noindent" + (r"\hfill" if narrow else r"\par\noindent").join(halves)


def plot(drawn: Chart) -> str:
    """Coordinates are shares of the frame, which keeps them within TeX's arithmetic."""

    def share(value: float, axis: Axis) -> str:
        return f"{(value - axis.low) / (axis.high - axis.low):.4f}"

    square = any(series.shape == "area" for series in drawn.series)
    options = [
        "width=8cm,height=8cm" if square else "width=10cm,height=6cm",
        "axis lines*=left,axis on top",
    ]
    options.append(
        r"font=\small,legend style={draw=none},legend pos=outer north east,legend cell align=left"
    )
    for name, axis in (("x", drawn.x), ("y", drawn.y)):
        places = ",".join(share(place, axis) for place, _ in axis.ticks)
        labels = ",".join(f"{{{escaped(label.replace('-', '−'))}}}" for _, label in axis.ticks)
        options.append(f"{name}min=0,{name}max=1,{name}label={{{escaped(axis.name)}}}")
        options.append(f"{name}tick={{{places}}},{name}ticklabels={{{labels}}}")
    lines = []
    for shape, tone, points, label in sorted(
        (s for s in drawn.series if s.points), key=lambda s: s.shape != "area"
    ):
        places_at = [f"({share(x, drawn.x)},{share(y, drawn.y)})" for x, y in points]
        if shape == "area":
            corners = " ".join(
                f"{a} rectangle {b}" for a, b in zip(places_at[::2], places_at[1::2], strict=True)
            )
            lines.append(rf"\fill[{COLOURS[tone]}!15] {corners};")
            continue
        look = (
            f"only marks,mark={'o' if tone == 'rejected' else '*'}"
            if shape == "points"
            else "no marks"
        )
        style = (
            f"{COLOURS[tone]},{look}{',thick' * (tone != 'faint')}{',forget plot' * (not label)}"
        )
        lines.append(rf"\addplot[{style}] coordinates {{{' '.join(places_at)}}};")
        lines += [rf"\addlegendentry{{{escaped(label)}}}"] * bool(label)
    return environment(
        "tikzpicture", [environment("axis", lines, "[" + ",\n  ".join(options) + "]")]
    )
